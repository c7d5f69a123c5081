"""Keyboards and mice that are read from the kernel, and virtual pads, under a real sway.

This runs as root in the kernel rig. sway reads the same devices through libinput.
"""
import glob
import os
import shlex
import subprocess
import unittest

from evdev import ecodes as e

import uinput_devices as models
from emulating import EMULATE, Reader
from focus_desk import GAME, KEYS, MOUSE, Listener, Watcher
from harness import BUILD
from sway_desk import SwayTest

KEYBOARD = models.Model("Keyboard", models.KEYBOARD.ids, {e.EV_KEY: list(range(1, 128))})
SEAT = "/run/seatd.sock"


class KernelKeyboard:
    def __init__(self, device):
        self.device = device

    def tap(self, *keys):
        for key in keys:
            self.device.tap("KEY_" + key.upper())

    def chord(self, modifier, key):
        self.device.report(**{modifier: 1})
        self.tap(key)
        self.device.report(**{modifier: 0})


class KernelDesk(SwayTest):
    """sway takes long to start here, so each test goes through several things."""
    backends = "evdev"
    sway_backends = "headless,libinput"
    sway_config = """xwayland disable
        output * resolution 640x400
        focus_follows_mouse no
        bindsym Mod1+Tab nop
        bindsym Mod4+d nop"""

    def plug(self, model):
        device = models.Device(model)
        self.addCleanup(device.close)
        models.settle()
        return device

    def setUp(self):
        self.keyboard = KernelKeyboard(self.plug(KEYBOARD))
        self.mouse = self.plug(models.MOUSE)
        self.spawn_group([BUILD / "servers/usr/sbin/seatd", "-u", "nobody"],
                         env={"SEATD_VTBOUND": "0"}, stderr=subprocess.DEVNULL)
        self.wait_for(lambda: os.path.exists(SEAT))
        self.addCleanup(os.remove, SEAT)
        self.start_desk()
        self.pads.call("device.remove", device="gamepad")


class Desk(KernelDesk):
    def test_keys_and_clicks_reach_only_the_program_that_they_are_for(self):
        watcher = Watcher(self, "watcher")
        self.start_terminal(watcher.command())
        watcher.wait_until(place="focused terminal")
        self.keyboard.tap("a")
        watcher.hears(["a"])

        game = self.start_focused_game()
        self.keyboard.chord("KEY_LEFTALT", "tab")
        self.keyboard.chord("KEY_LEFTMETA", "d")
        self.keyboard.tap("b")
        game.hears(["leftalt", "leftmeta", "b"])

        self.tell_sway("seat - cursor set 500 200")  # the game is the right half
        self.wait_for(lambda: self.mouse.report(REL_X=1) or game.values(MOUSE + "relative_move/x"))
        self.tell_sway("seat - cursor set 100 200")
        self.wait_for(lambda: self.scrolls_nothing(game))
        self.assertEqual(game.session()["place"], "focused window")

        silent = self.start_focused_game("silent", app="silent")
        self.type_in_terminal("secret")
        self.return_to(silent)
        self.keyboard.tap("z")
        silent.hears(["z"])
        self.assertEqual(watcher.presses(), ["a"])
        self.assertEqual(set(game.presses()) - {"q"}, {"leftalt", "leftmeta", "b"})

    def scrolls_nothing(self, game):
        """The game takes a moment to hear that the pointer has left. A key marks the time."""
        scrolls, marks = len(game.values(MOUSE + "scroll/y")), len(game.values(KEYS + "q"))
        self.mouse.report(REL_WHEEL=1, REL_WHEEL_HI_RES=120)
        self.wait_until_idle()
        self.keyboard.tap("q")
        self.wait_for(lambda: len(game.values(KEYS + "q")) == marks + 2)
        return len(game.values(MOUSE + "scroll/y")) == scrolls

    def virtual_pad(self, app, *arguments):
        def nodes():
            return set(glob.glob("/dev/input/event*"))

        before = nodes()
        process = self.spawn_group([*EMULATE, "--app", app, *arguments], stdout=subprocess.DEVNULL)
        emulate = Listener(self, app)
        self.wait_for(lambda: "pads" in emulate.session().get("hears", []))
        self.wait_until_idle()
        (node,) = self.wait_for(lambda: nodes() - before)
        return process, emulate, Reader(self, node)

    def test_virtual_pads_get_only_the_keys_of_their_commands_window(self):
        for app, options, presses in ("plain", [], []), ("everywhere", ["--keyboard"], [1, 0]):
            process, _, pad = self.virtual_pad(app, *options)
            self.type_in_terminal("c")  # which is B
            self.wait_until_idle()
            self.wait_until_equal(lambda pad=pad: pad.values("BTN_B"), presses)
            process.terminate()
            self.wait_for(lambda pad=pad: not os.path.exists(pad.device.path))

        game = shlex.quote(str(GAME))
        # A launcher that leaves its game behind, in a pid namespace
        launcher = f"(bwrap --dev-bind / / --unshare-pid {game} game &); sleep 900"
        _, wrapper, wrapped = self.virtual_pad("wrapper", "--", "sh", "-c", launcher)
        wrapper.wait_until(place="focused window")

        self.type_in_terminal("c")
        self.focus("game")
        wrapper.wait_until(place="focused window")
        self.wait_until_idle()
        self.keyboard.tap("space")
        self.wait_until_equal(lambda: wrapped.values("BTN_A"), [1, 0])
        self.assertEqual(wrapped.values("BTN_B"), [])


if __name__ == "__main__":
    unittest.main()
