"""What the tests of the focus share, whatever the desktop: games that tell what they have heard."""
import itertools
import os
import pathlib
import shlex
import signal

from harness import BIN, Test

GAME = BIN.parent / "tests/printing-window"
KEYS, MOUSE, CURSOR = "/dev/keyboard/input/", "/dev/mouse/input/", "/dev/cursor/input/"
BUTTONS, PAD = MOUSE + "button/", "/dev/gamepad/input/"
SANDBOX = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"]


class Listener:
    """A client that writes each change of its inputs as a line of a file."""

    def __init__(self, test, app):
        self.test = test
        self.app = app
        self.path = test.write(app, "")

    def session(self):
        sessions = self.test.status()["sessions"]
        return next((session for session in sessions if session["app"] == self.app), {})

    def wait_until(self, **facts):
        self.test.wait_until_equal(lambda: {key: self.session().get(key) for key in facts}, facts)

    def send_signal(self, number):
        os.kill(self.session()["pid"], number)

    def changes(self):
        return [tuple(line.split(" ", 1)) for line in self.path.read_text().splitlines()
                if " " in line]

    def values(self, path):
        return [value for changed, value in self.changes() if changed == path]

    def presses(self, prefix=KEYS):
        return [path[len(prefix):] for path, value in self.changes()
                if path.startswith(prefix) and value not in ("0", "false")]

    def hears(self, presses, prefix=KEYS):
        """All that it has ever heard there. End with a press that is due, to see the rest come."""
        self.test.wait_until_equal(lambda: self.presses(prefix), presses)


class Watcher(Listener):
    """`interactctl watch`, which has no window."""
    SIGN = "/dev/mouse/input/button/left/description"  # which it prints once it is watching

    def command(self):
        return (f"{shlex.quote(str(BIN / 'interactctl'))} watch --app {self.app} "
                f"/dev/keyboard /dev/gamepad {self.SIGN} >{self.path}")

    def wait_until(self, **facts):
        self.test.wait_for(lambda: self.SIGN in self.path.read_text())
        super().wait_until(**facts)

    def changes(self):
        lines = [line.split() for line in self.path.read_text().splitlines()]
        return [(words[-3], words[-1]) for words in lines if words[-2:-1] == ["="]]


class FocusTest(Test):
    """A subclass sets `daemon` and `env`, the environment of the desktop's programs."""

    env = None
    numbers = itertools.count()

    def status(self):
        client = self.connect()
        status = client.call("status", focus=True)
        client.close()
        return status

    def wait_for_focus(self, **facts):
        self.wait_until_equal(lambda: {key: self.status()["focus"].get(key) for key in facts},
                              facts)

    def spawn_group(self, command, **popen):
        """Also ends what it starts, and what has been stopped."""
        process = self.spawn(command, start_new_session=True, **{"env": self.env, **popen})
        self.addCleanup(self.end_group, process)
        return process

    def end_group(self, process):
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def start_game(self, *words, app="game", prefix=(), env=None, program=GAME):
        game = Listener(self, app)
        with open(game.path, "a") as output:
            game.process = self.spawn_group([*prefix, program, app, *words], stdout=output,
                                            env={**self.env, **(env or {})})
        self.wait_for(lambda: "ready\n" in game.path.read_text())
        return game

    def add_pad(self):
        self.pads = self.connect()
        self.pads.add("gamepad", shared=True)

    def tap(self, button):
        self.pads.set("gamepad", {button: True})
        self.pads.set("gamepad", {button: False})

    def typed_file(self):
        """A file, and the shell's command that fills it with what is typed."""
        path = pathlib.Path(self.write(f"typed{next(self.numbers)}", ""))
        return path, f"stty -icanon; cat >{path}"
