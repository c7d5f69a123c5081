"""A real sway without a screen, and a virtual keyboard to type into it."""
import os
import shlex
import socket
import struct
import subprocess

from evdev import ecodes

from focus_desk import FocusTest

KEYMAP = """xkb_keymap {{
    xkb_keycodes {{ include "evdev" }};
    xkb_types {{ include "complete" }};
    xkb_compat {{ include "complete" }};
    xkb_symbols {{ include "pc+{}+inet(evdev)" }};
}};\0"""


def text(string):
    data = string.encode() + b"\0"
    return struct.pack("I", len(data)) + data + b"\0" * (-len(data) % 4)


class VirtualKeyboard:
    """It speaks Wayland's wire format itself, since wtype brings a keymap of its own making."""
    DISPLAY, REGISTRY = 1, 2

    def __init__(self, path, layout):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.reader = self.socket.makefile("rb")
        self.last_id = self.REGISTRY
        self.globals = {}
        self.send(self.DISPLAY, 1, struct.pack("I", self.REGISTRY))
        self.round_trip()
        seat = self.bind("wl_seat")
        manager = self.bind("zwp_virtual_keyboard_manager_v1")
        self.keyboard = self.new_id()
        self.send(manager, 0, struct.pack("II", seat, self.keyboard))
        self.set_layout(layout)

    def close(self):
        self.reader.close()
        self.socket.close()

    def new_id(self):
        self.last_id += 1
        return self.last_id

    def send(self, target, request, arguments, fds=()):
        header = struct.pack("IHH", target, request, 8 + len(arguments))
        socket.send_fds(self.socket, [header + arguments], fds)

    def bind(self, interface):
        bound = self.new_id()
        self.send(self.REGISTRY, 0, struct.pack("I", self.globals[interface]) + text(interface) +
                  struct.pack("II", 1, bound))
        return bound

    def round_trip(self):
        callback = self.new_id()
        self.send(self.DISPLAY, 0, struct.pack("I", callback))
        while True:
            source, event, size = struct.unpack("IHH", self.reader.read(8))
            body = self.reader.read(size - 8)
            if source == callback:
                return
            if (source, event) == (self.REGISTRY, 0):
                name, length = struct.unpack("II", body[:8])
                self.globals[body[8:7 + length].decode()] = name

    def set_layout(self, layout):
        keymap = KEYMAP.format(layout).encode()
        with open(os.memfd_create("keymap"), "wb", buffering=0) as file:
            file.write(keymap)
            self.send(self.keyboard, 0, struct.pack("II", 1, len(keymap)), [file.fileno()])
        self.round_trip()

    def tap(self, *keys):
        for key in keys:
            for state in 1, 0:
                code = ecodes.ecodes["KEY_" + key.upper()]
                self.send(self.keyboard, 1, struct.pack("III", 0, code, state))
        self.round_trip()


class SwayTest(FocusTest):
    backends = "x11"
    sway_backends = "headless"
    sway_config = ""
    hides_sways_socket = False
    compositor = shlex.split(os.environ.get("SWAY", "sway"))

    def configure(self, runtime, startup):
        """Returns the command that starts the compositor."""
        config = self.write("config", f'{self.sway_config}\nexec "{startup}"\n', runtime)
        return [*self.compositor, "-c", config]

    def start_sway(self, runtime=None):
        runtime = runtime or self.scratch()
        # Debian 12's sway refuses to run as root.
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        runtime.chmod(0o777)
        variables = runtime / "variables"
        startup = f"xhost +si:localuser:root >/dev/null; env >{variables}"
        env = {"PATH": os.environ["PATH"], "HOME": str(runtime), "XDG_RUNTIME_DIR": str(runtime),
               "WLR_BACKENDS": self.sway_backends, "WLR_RENDERER": "pixman"}
        if self.hides_sways_socket:
            env["SWAYSOCK"] = str(runtime / "elsewhere")
        with open(runtime / "sway-log", "w") as log:
            self.sway = self.spawn_group(self.configure(runtime, startup), env=env, stderr=log, **user)
        try:
            self.wait_for(lambda: variables.exists() and "WAYLAND_DISPLAY" in variables.read_text())
        except AssertionError:
            self.fail(f"the compositor has not started:\n{(runtime / 'sway-log').read_text()}")
        found = dict(line.split("=", 1) for line in variables.read_text().splitlines())
        self.sway_socket = found.get("SWAYSOCK")
        self.display_path = runtime / found["WAYLAND_DISPLAY"]
        return {name: found[name] for name in ("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "DISPLAY")
                if name in found}

    def start_desk(self, daemon_knows_display=True):
        desktop = self.start_sway()
        known = desktop if daemon_knows_display else {"XDG_RUNTIME_DIR": desktop["XDG_RUNTIME_DIR"]}
        self.daemon = self.start_daemon(self.backends, known)
        self.env = {**self.daemon.env, **desktop, "SDL_VIDEODRIVER": "wayland", "LANG": "C.UTF-8"}
        self.add_pad()

    def add_keyboard(self, layout="us"):
        self.keyboard = VirtualKeyboard(self.display_path, layout)
        self.addCleanup(self.keyboard.close)

    def tell_sway(self, command):
        return subprocess.run(["swaymsg", "-s", self.sway_socket, command], check=False,
                              capture_output=True).returncode == 0

    def focus(self, title):
        self.wait_for(lambda: self.tell_sway(f'[title="^{title}$"] focus'))

    def return_to(self, game):
        self.focus(game.app)
        game.wait_until(focused=True, place="focused window")

    def start_focused_game(self, *words, **options):
        game = self.start_game(*words, **options)
        self.return_to(game)
        return game

    def start_terminal(self, script, title="terminal"):
        terminal = self.spawn_group(["foot", "-T", title, "sh", "-mc", script],
                                    stderr=subprocess.DEVNULL)
        self.focus(title)
        self.wait_for_focus(program="foot")
        # XWayland learns later than the compositor that its window has lost the focus.
        self.wait_for(lambda: all(session.get("place") != "focused window"
                                  for session in self.status()["sessions"]))
        return terminal

    def type_in_terminal(self, word):
        path, reader = self.typed_file()
        terminal = self.start_terminal(reader, path.name)
        self.keyboard.tap(*word)
        self.wait_until_equal(path.read_text, word)
        return terminal
