/*
 * Tells the Interact input service which process has the focus, and which have windows. It sees no
 * keys and no titles. It stays on behind the lock screen, so that it can say that it is locked.
 */
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Meta from 'gi://Meta';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';

const PATH = '/interact/Focus1';
const BUS = 'org.freedesktop.DBus';

/* Each daemon owns this name or waits for it. A Flatpak can do neither, so it is told nothing. */
const SERVICE_NAME = 'interact.Service1';

const INTERFACE = `
<node>
  <interface name="interact.Focus1">
    <method name="Get">
      <arg name="state" type="s" direction="out"/>
      <arg name="focused" type="i" direction="out"/>
      <arg name="window" type="i" direction="out"/>
      <arg name="is_claimed" type="b" direction="out"/>
      <arg name="windows" type="av" direction="out"/>
    </method>
    <signal name="Changed">
      <arg name="state" type="s"/>
      <arg name="focused" type="i"/>
      <arg name="window" type="i"/>
      <arg name="is_claimed" type="b"/>
      <arg name="windows" type="av"/>
    </signal>
  </interface>
</node>`;

/** @returns {boolean} true in the overview, a dialog, a menu or the top bar */
function shellTakesKeys() {
    // If no actor has the keys, older versions name the stage, and newer ones nothing.
    const actor = global.stage.get_key_focus();
    return Main.modalCount > 0 || (actor !== null && actor !== global.stage);
}

/** @returns {'locked' | 'grabbed' | 'unknown' | 'known'} */
function currentState() {
    if (Main.sessionMode.isLocked)
        return 'locked';
    if (shellTakesKeys())
        return 'grabbed';
    // In an X session the service asks the X server, which knows of other programs' grabs too.
    if (Meta.is_wayland_compositor && !Meta.is_wayland_compositor())
        return 'unknown';
    return 'known';
}

/**
 * @param {string} state
 * @returns {GLib.Variant} the result of Get, and the arguments of Changed
 */
function describe(state) {
    const focused = global.display.focus_window;
    const pids = new Set(global.display.list_all_windows().map(window => window.get_pid()));
    const windows = [...pids].sort().map(pid => new GLib.Variant('i', pid));
    return new GLib.Variant('(siibav)',
        [state, focused?.get_pid() ?? 0, focused?.get_stable_sequence() ?? 0, false, windows]);
}

/** @returns {Promise<string[]>} the connections of the daemons that follow the focus */
function findDaemons() {
    return new Promise(resolve => {
        Gio.DBus.session.call(
            BUS, '/org/freedesktop/DBus', BUS, 'ListQueuedOwners',
            new GLib.Variant('(s)', [SERVICE_NAME]), null, Gio.DBusCallFlags.NONE, -1, null,
            (bus, result) => {
                try {
                    resolve(bus.call_finish(result).deepUnpack()[0]);
                } catch {
                    resolve([]); // nobody has the name
                }
            });
    });
}

export default class FocusExtension {
    _exported = Gio.DBusExportedObject.wrapJSObject(INTERFACE, this);
    _isEnabled = false;
    _isExported = false;
    _isUpdateDue = false;

    /** @type {Set<MetaWindow>} those whose end we will hear of */
    _windows = new Set();

    /** @type {GLib.Variant | null} */
    _lastSent = null;

    /** @type {string[]} the connections that get Changed, of which some may have ended */
    _daemons = [];

    enable() {
        this._isEnabled = true;
        const changed = () => this._updateSoon();
        global.display.connectObject(
            'notify::focus-window', changed,
            'window-created', changed, this);
        global.stage.connectObject(
            'notify::is-grabbed', changed,
            'notify::key-focus', changed, this);
        Main.sessionMode.connectObject('updated', changed, this);
        changed();
    }

    disable() {
        this._isEnabled = false;
        for (const source of [global.display, global.stage, Main.sessionMode, ...this._windows])
            source.disconnectObject(this);
        this._windows.clear();
        this._updateSoon();
    }

    /**
     * A daemon calls Get as it begins to follow the focus.
     *
     * @param {unknown[]} _parameters
     * @param {DBusInvocation} call
     */
    async GetAsync(_parameters, call) {
        this._daemons = await findDaemons();
        if (this._daemons.includes(call.get_sender()))
            call.return_value(this._describe());
        else
            call.return_dbus_error(`${BUS}.Error.AccessDenied`, 'This is only for Interact');
    }

    /** @returns {GLib.Variant} */
    _describe() {
        return describe(this._isEnabled ? currentState() : 'unknown');
    }

    /* Daemons that run already have called Get in vain. */
    async _greetDaemons() {
        this._daemons = await findDaemons();
        this._lastSent = null;
        this._send(this._describe());
    }

    /*
     * Signals come in the middle of a change, so the state is read once that is complete. The Shell
     * also disables and enables us in one go when another extension stops, which must not show.
     */
    _updateSoon() {
        if (this._isUpdateDue)
            return;
        this._isUpdateDue = true;
        GLib.idle_add(GLib.PRIORITY_DEFAULT, () => {
            this._isUpdateDue = false;
            this._update();
            return GLib.SOURCE_REMOVE;
        });
    }

    _update() {
        if (this._isEnabled && !this._isExported) {
            this._exported.export(Gio.DBus.session, PATH);
            this._greetDaemons();
        } else if (!this._isEnabled && this._isExported) {
            this._exported.unexport();
        }
        this._isExported = this._isEnabled;
        if (this._isEnabled)
            global.display.list_all_windows().forEach(window => this._follow(window));
        this._send(this._describe());
    }

    /** @param {MetaWindow} window */
    _follow(window) {
        if (this._windows.has(window))
            return;
        this._windows.add(window);
        window.connectObject('unmanaged', () => {
            window.disconnectObject(this);
            this._windows.delete(window);
            this._updateSoon();
        }, this);
    }

    /** @param {GLib.Variant} state */
    _send(state) {
        if (this._lastSent?.equal(state))
            return;
        this._lastSent = state;
        for (const daemon of this._daemons)
            Gio.DBus.session.emit_signal(daemon, PATH, 'interact.Focus1', 'Changed', state);
    }
}
