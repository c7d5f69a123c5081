/* What the extension uses of GNOME Shell, for the type checker. */

interface Emitter {
    connectObject(...signalsHandlersAndOwner: (string | (() => void) | object)[]): void;
    disconnectObject(owner: object): void;
}

interface MetaWindow extends Emitter {
    get_pid(): number;
    get_stable_sequence(): number;
}

interface DBusInvocation {
    get_sender(): string;
    return_value(value: object): void;
    return_dbus_error(name: string, message: string): void;
}

declare const global: {
    display: Emitter & {focus_window: MetaWindow | null, list_all_windows(): MetaWindow[]},
    stage: Emitter & {get_key_focus(): object | null},
};

declare module 'gi://GLib' {
    namespace GLib {
        class Variant {
            constructor(type: string, value: unknown);
            equal(other: Variant): boolean;
        }
        const PRIORITY_DEFAULT: number;
        const SOURCE_REMOVE: boolean;
        function idle_add(priority: number, callback: () => boolean): number;
    }
    export default GLib;
}

declare module 'gi://Gio' {
    import GLib from 'gi://GLib';

    interface ExportedObject {
        export(connection: object, path: string): void;
        unexport(): void;
    }
    interface Connection {
        call(name: string, path: string, interfaceName: string, method: string,
             parameters: GLib.Variant, replyType: null, flags: number, timeout: number,
             cancellable: null, callback: (bus: Connection, result: object) => void): void;
        call_finish(result: object): {deepUnpack(): [string[]]};
        emit_signal(destination: string, path: string, interfaceName: string, name: string,
                    parameters: GLib.Variant): void;
    }
    const Gio: {
        DBus: {session: Connection},
        DBusCallFlags: {NONE: number},
        DBusExportedObject: {wrapJSObject(xml: string, methods: object): ExportedObject},
    };
    export default Gio;
}

declare module 'gi://Meta' {
    const Meta: {is_wayland_compositor?: () => boolean};
    export default Meta;
}

declare module 'resource:///org/gnome/shell/ui/main.js' {
    const modalCount: number;
    const sessionMode: Emitter & {isLocked: boolean};
}
