/*
 * Runs in KWin, and tells one daemon which process has the focus and which have windows. kwin.c puts
 * the constants DAEMON and SCRIPT_NAME before it.
 */

/* Plasma 5 calls a window a client, and tells a script nothing of effects or its own windows. */
const isPlasma6 = typeof workspace.windowList === 'function';

/* These take the keyboard while the active window stays the same. No signal tells of them. */
const GRABBING_EFFECTS = ['overview', 'windowview', 'tileseditor', 'cube'];
const EFFECT_CHECK_MILLISECONDS = 50;
const DAEMON_CHECK_MILLISECONDS = 2000;

/* What the versions of KWin call an X client's window. */
const X_CLASSES = ['X11Window', 'XwaylandWindow', 'X11Client', 'XwaylandClient'];

/** @type {QTimer[]} KWin would collect a timer that nothing refers to. */
const timers = [];
let lastSent = '';
let wasEffectActive = false;

/**
 * @param {KWinWindow} window
 * @returns {number} the first 28 bits of its random id, which is "{xxxxxxxx-...}", plus 1
 */
function numberOf(window) {
    return parseInt(String(window.internalId).slice(1, 8), 16) + 1;
}

/**
 * @param {string} state
 * @param {KWinWindow | null} focused
 * @param {number[]} pids
 */
function send(state, focused, pids) {
    let details = [0, 0, false];
    if (focused) {
        const isClaimed = X_CLASSES.some(name => isOfClass(focused, name));
        details = [focused.pid, numberOf(focused) | 0, isClaimed];
    }
    const text = JSON.stringify([state, details, pids]);
    if (text === lastSent)
        return;
    lastSent = text;
    callDBus(DAEMON, '/interact/Focus1', 'interact.Focus1', 'Changed', state, ...details, pids);
}

/** @returns {boolean} */
function isEffectActive() {
    return isPlasma6 && GRABBING_EFFECTS.some(name => workspace.isEffectActive(name));
}

/**
 * @param {KWinWindow} window
 * @param {string} className
 * @returns {boolean}
 */
function isOfClass(window, className) {
    return String(window).startsWith(`KWin::${className}(`);
}

/**
 * @param {KWinWindow} window
 * @returns {boolean} true for the list of Alt+Tab, and for the window menu
 */
function isOwnPopup(window) {
    return window.popupWindow && !window.hidden && isOfClass(window, 'InternalWindow');
}

/** @param {KWinWindow | null} closed a window that KWin may still list */
function report(closed) {
    const listed = isPlasma6 ? workspace.windowList() : workspace.clientList();
    const windows = listed.filter(window => window !== closed && !window.deleted);
    const pids = Array.from(new Set(windows.map(window => window.pid))).sort();
    wasEffectActive = isEffectActive();
    if (wasEffectActive || windows.some(isOwnPopup))
        send('grabbed', null, pids);
    else
        send('known', isPlasma6 ? workspace.activeWindow : workspace.activeClient, pids);
}

function checkEffects() {
    if (isEffectActive() !== wasEffectActive)
        report(null);
}

/* A daemon that has crashed cannot unload its script. */
function checkDaemon() {
    const bus = 'org.freedesktop.DBus';
    callDBus(bus, '/org/freedesktop/DBus', bus, 'NameHasOwner', DAEMON, unloadUnless);
}

/** @param {boolean} isWanted */
function unloadUnless(isWanted) {
    if (!isWanted)
        callDBus('org.kde.KWin', '/Scripting', 'org.kde.kwin.Scripting', 'unloadScript',
                 SCRIPT_NAME);
}

/**
 * @param {number} milliseconds
 * @param {() => void} callback
 */
function repeat(milliseconds, callback) {
    const timer = new QTimer();
    timer.interval = milliseconds;
    timer.timeout.connect(callback);
    timer.start();
    timers.push(timer);
}

if (isPlasma6) {
    workspace.windowActivated.connect(() => report(null));
    workspace.windowAdded.connect(() => report(null));
    workspace.windowRemoved.connect(report);
    repeat(EFFECT_CHECK_MILLISECONDS, checkEffects);
} else {
    workspace.clientActivated.connect(() => report(null));
    workspace.clientAdded.connect(() => report(null));
    workspace.clientRemoved.connect(report);
}
report(null);
repeat(DAEMON_CHECK_MILLISECONDS, checkDaemon);
