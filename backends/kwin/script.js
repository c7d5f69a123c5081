/*
 * Runs in KWin, and tells one daemon which process has the focus and which have windows. kwin.c puts
 * the constants DAEMON and SCRIPT_NAME before it. Plasma 5 must be able to parse it.
 */

/* These take the keyboard while the active window stays the same. No signal tells of them. */
const GRABBING_EFFECTS = ['overview', 'windowview', 'tileseditor', 'cube'];
const EFFECT_CHECK_MILLISECONDS = 50;
const DAEMON_CHECK_MILLISECONDS = 2000;

/** @type {QTimer[]} KWin would collect a timer that nothing refers to. */
const timers = [];
let lastSent = '';
let wasEffectActive = false;

/**
 * @param {string} state
 * @param {number} focused
 * @param {boolean} isClaimed
 * @param {number[]} pids
 */
function send(state, focused, isClaimed, pids) {
    const text = JSON.stringify([state, focused, isClaimed, pids]);
    if (text === lastSent)
        return;
    lastSent = text;
    callDBus(DAEMON, '/interact/Focus1', 'interact.Focus1', 'Changed', state, focused, isClaimed,
             pids);
}

/** @returns {boolean} */
function isEffectActive() {
    return GRABBING_EFFECTS.some(name => workspace.isEffectActive(name));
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
    const windows = workspace.windowList().filter(window => window !== closed && !window.deleted);
    const pids = Array.from(new Set(windows.map(window => window.pid))).sort();
    const active = workspace.activeWindow;
    wasEffectActive = isEffectActive();
    if (wasEffectActive || windows.some(isOwnPopup))
        send('grabbed', 0, false, pids);
    else if (active)
        send('known', active.pid, isOfClass(active, 'X11Window'), pids);
    else
        send('known', 0, false, pids);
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

const isPlasma6 = typeof workspace.windowList === 'function';
if (isPlasma6) {
    workspace.windowActivated.connect(() => report(null));
    workspace.windowAdded.connect(() => report(null));
    workspace.windowRemoved.connect(report);
    repeat(EFFECT_CHECK_MILLISECONDS, checkEffects);
    report(null);
} else {
    send('unknown', 0, false, []);
}
repeat(DAEMON_CHECK_MILLISECONDS, checkDaemon);
