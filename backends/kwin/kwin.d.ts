/* What the script uses of KWin, for the type checker. */

declare const DAEMON: string;
declare const SCRIPT_NAME: string;

interface Signal<Argument> {
    connect(handler: (argument: Argument) => void): void;
}

interface KWinWindow {
    pid: number;
    internalId: object;
    deleted: boolean;
    hidden: boolean;
    popupWindow: boolean;
}

declare const workspace: {
    activeWindow: KWinWindow | null,
    windowActivated: Signal<KWinWindow | null>,
    windowAdded: Signal<KWinWindow>,
    windowRemoved: Signal<KWinWindow>,
    windowList(): KWinWindow[],
    isEffectActive(name: string): boolean,

    /* The same in Plasma 5. */
    activeClient: KWinWindow | null,
    clientActivated: Signal<KWinWindow | null>,
    clientAdded: Signal<KWinWindow>,
    clientRemoved: Signal<KWinWindow>,
    clientList(): KWinWindow[],
};

declare class QTimer {
    interval: number;
    timeout: Signal<void>;
    start(): void;
}

/* A function after the arguments gets the reply. */
declare function callDBus(service: string, path: string, interfaceName: string, method: string,
                          ...parameters: unknown[]): void;
