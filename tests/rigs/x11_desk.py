"""A real X server with openbox, and the hands to open terminals and move the focus there."""
import pathlib
import subprocess
import sys

from focus_desk import FocusTest
from x_server import XServer


class X11Test(FocusTest):
    backends = "x11"
    files = None

    def setUp(self):
        self.x = XServer(self)
        # At the first key of a new keyboard, a window manager lets go of its shortcuts for a moment.
        self.x.do("key shift")
        self.daemon = self.start_daemon(self.backends, self.x.env, self.files)
        self.env = {**self.daemon.env, "SHELL": "/bin/sh"}
        self.start_window_manager()
        self.add_pad()

    def start_window_manager(self):
        started = self.scratch() / "started"
        self.spawn_group(["openbox", "--startup", f"touch {started}"],
                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait_for(started.exists)

    def window(self, title):
        found = subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name",
                                f"^{title}$"], env=self.env, capture_output=True, text=True,
                               check=True, timeout=60)
        return found.stdout.split()[0]

    def focus(self, title):
        self.x.do(f"windowactivate --sync {self.window(title)}")

    def point(self, title, x, y):
        self.x.do(f"mousemove --window {self.window(title)} {x} {y}")

    def start_focused_game(self, *words, **options):
        game = self.start_game(*words, **options)
        self.x.do(f"windowmove --sync {self.window(game.app)} 10 30")
        self.return_to(game)
        return game

    def return_to(self, game):
        self.focus(game.app)
        self.point(game.app, 20, 20)
        game.wait_until(focused=True, place="focused window")

    def start_terminal(self, script, title="terminal"):
        terminal = self.spawn_group(
            ["xterm", "-T", title, "-geometry", "40x6+450+300", "-e", "sh", "-mc", script],
            stderr=subprocess.DEVNULL)
        self.focus(title)
        self.wait_for_focus(pid=terminal.pid)
        return terminal

    def type_in_terminal(self, text, first=""):
        """In a new one, which runs that first."""
        path, reader = self.typed_file()
        terminal = self.start_terminal(first + reader, path.name)
        self.type_into(path, text)
        return terminal

    def type_into(self, path, text):
        before = path.read_text()
        self.x.do(f"type {text}")
        self.wait_until_equal(path.read_text, before + text)

    def grab(self, *words):
        script = pathlib.Path(__file__).with_name("x_grabber.py")
        grabber = self.spawn_group([sys.executable, script, *map(str, words)],
                                   stdout=subprocess.PIPE)
        self.assertEqual(grabber.stdout.readline(), b"holding\n")
        return grabber
