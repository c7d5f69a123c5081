"""What the tests of virtual devices share: interactctl emulate, and readers of what it makes."""
import json
import os
import pathlib
import re
import select
import subprocess

import evdev
from evdev import ecodes as e

import uinput_devices as models
from harness import BIN, BUILD, is_at_work
from kernel_desk import KernelTest

EMULATE = [BIN / "interactctl", "emulate"]
GAME = BUILD / "tests/plain-game"


def name_of(pid):
    """Empty if the process has just ended."""
    try:
        return pathlib.Path(f"/proc/{pid}/comm").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


class Reader:
    """An event node, as any program would read it."""

    def __init__(self, test, node):
        self.device = evdev.InputDevice(node)
        test.addCleanup(self.device.close)
        self.events = []

    def values(self, name):
        while event := self.device.read_one():
            self.events.append(event)
        kind = e.EV_ABS if name.startswith("ABS") else e.EV_KEY
        return [event.value for event in self.events
                if (event.type, event.code) == (kind, e.ecodes[name])]

    def is_gone(self):
        try:
            self.values("BTN_A")
        except OSError:
            return True
        return False


class Game:
    """What plain-game has printed."""

    def __init__(self, process):
        self.process = process
        self.text = ""

    def said(self, pad, what):
        while select.select([self.process.stdout], [], [], 0)[0] and (
                more := os.read(self.process.stdout.fileno(), 4096)):
            self.text += more.decode()
        lines = [line.split() for line in self.text.split("\n")[:-1]]
        return [value for who, name, value in lines if (who, name) == (str(pad), what)]

    def rumble(self, *numbers):
        self.process.stdin.write(f"{' '.join(map(str, numbers))}\n".encode())


class EmulateTest(KernelTest):
    def spawn_emulate(self, *arguments, **popen):
        self.addCleanup(models.settle)
        self.log = self.scratch() / "log"
        with open(self.log, "w") as log:
            self.process = self.spawn([*EMULATE, *arguments], **{
                "env": self.daemon.env, "bufsize": 0, "stdin": subprocess.PIPE,
                "stdout": subprocess.PIPE, "stderr": log, **popen})
        return self.process

    def emulate(self, *arguments):
        """Returns a reader of each virtual pad."""
        line = self.spawn_emulate("--json", *arguments).stdout.readline()
        self.assertTrue(line, self.log.read_text())
        if self.daemon.process.returncode is None:
            self.wait_until_it_plays()
        return [Reader(self, pad["node"]) for pad in json.loads(line)["pads"]]

    def start_game(self, *arguments):
        game = Game(self.spawn_emulate(*arguments, "--", GAME))
        self.wait_for(lambda: game.said(0, "added"))
        self.wait_until_it_plays()
        return game

    def wait_until_it_plays(self):
        """The players get the focus one by one. Until then, a press counts as held from before."""
        client = self.connect()
        self.wait_for(lambda: [session for session in client.call("status")["sessions"]
                               if "pads" in session["hears"]])
        client.close()
        self.wait_until_idle()

    def guards(self):
        pid = self.daemon.process.pid
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [int(child) for child in children if name_of(child).startswith("interactd-watch")]

    def wait_for_end_of_release(self):
        """Call once the guard has begun to release things. It tells the daemon last of all."""
        (guard,) = self.guards()
        self.wait_for(lambda: not is_at_work(guard))

    def find_virtual(self, name_or_port):
        def only_node():
            blocks = pathlib.Path("/proc/bus/input/devices").read_text().split("\n\n")
            nodes = ["/dev/input/" + re.search(r"event\d+", block)[0] for block in blocks
                     if name_or_port in block and "event" in block]
            return len(nodes) == 1 and os.path.exists(nodes[0]) and nodes[0]

        return Reader(self, self.wait_for(only_node))

    def expect_values(self, reader, name, values):
        self.wait_until_equal(lambda: reader.values(name), values)

    def is_grabbed(self, node):
        """A grab of our own would get in the daemon's way, so this looks at what gets through."""
        reader = Reader(self, node.node)
        node.tap("BTN_THUMBR")
        return not reader.values("BTN_THUMBR")
