"""Unknown pads and batteries on a real kernel. This runs as root in the kernel rig."""
import glob
import subprocess
import threading
import unittest

import dualshock
import switch_pad
import uinput_devices as models
from emulating import EmulateTest
from evdev import AbsInfo
from evdev import ecodes as e
from harness import BIN, TIMEOUT
from kernel_desk import PAD, KernelTest, SwitchPadTest
from uhid_device import UhidDevice

BYTE = AbsInfo(128, 0, 255, 0, 0, 0)
CHEAP_PAD = models.Model("Rig, USB: Joystick", (3, 1, 9, 1), {
    e.EV_KEY: list(range(e.BTN_TRIGGER, e.BTN_TRIGGER + 8)) + [e.BTN_THUMBR],
    e.EV_ABS: [(e.ABS_X, BYTE), (e.ABS_Y, BYTE), (e.ABS_Z, BYTE), (e.ABS_HAT0X, models.HAT),
               (e.ABS_HAT0Y, models.HAT)]})
LEVEL = "/dev/battery/input/{}/level"


class Wizard(KernelTest):
    def start_wizard(self):
        self.wizard = self.spawn([BIN / "interactctl", "map"], env=self.daemon.env, text=True,
                                 stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE)
        alarm = threading.Timer(3 * TIMEOUT, self.wizard.kill)
        alarm.start()
        self.addCleanup(alarm.cancel)

    def read_until(self, words):
        seen = ""
        while words not in (line := self.wizard.stderr.readline()):
            seen += line
            self.assertTrue(line, seen)

    def type(self, request, line=""):
        self.read_until(request)
        print(line, file=self.wizard.stdin, flush=True)

    def push(self, pad, request, code, value=1, rest=0):
        self.read_until(request)
        pad.report(**{code: value})
        pad.report(**{code: rest})

    def mappings(self, game):
        return sorted((d["class"], d["mapping"]) for d in game.call("device.list"))

    def test_an_unknown_pad_becomes_a_gamepad_in_a_running_game(self):
        self.plug(models.JOYSTICK)
        pad = self.plug(CHEAP_PAD)
        self.start("sdl")
        game = self.listen()
        self.assertEqual(self.ctl("devices").stdout.count("`interactctl map`"), 1)
        self.start_wizard()
        self.push(pad, "Press the bottom face", "BTN_THUMB2")
        self.push(pad, "Press the right face", "BTN_THUMB")
        self.read_until("Press the left face")
        pad.close()
        self.read_until("has gone")
        pad = self.plug(CHEAP_PAD)
        self.type("Press the left face")
        self.type("Press the top face")
        for way, code, value in [("up", "Y", -1), ("down", "Y", 1), ("left", "X", -1),
                                 ("right", "X", 1)]:
            self.push(pad, f"Press {way} on", "ABS_HAT0" + code, value)
        self.type("Press the left shoulder")
        self.type("Press the right shoulder")
        self.push(pad, "Pull the left", "ABS_Z", 255, 128)
        self.push(pad, "Pull the right", "ABS_Z", 0, 128)
        self.type("left of the middle")
        self.type("right of the middle")
        self.push(pad, "way right", "ABS_X", 255, 128)
        self.push(pad, "way down", "ABS_Y", 0, 128)
        self.type("until it clicks", "d")
        self.push(pad, "That is all", "BTN_THUMB2")
        self.assertEqual(self.wizard.wait(TIMEOUT), 0)

        self.assertEqual(self.mappings(game), [("gamepad", "own"), ("sdl-joystick", "none")])
        pad.report(BTN_THUMB2=1, ABS_HAT0X=-1, ABS_Z=0, ABS_Y=255)
        inputs = "a", "dpad/left", "trigger_left", "trigger_right", "thumbstick_left/y"
        self.wait_until_equal(lambda: [game.get(PAD + name) for name in inputs],
                              [True, True, 0, 1, 1])
        file = self.daemon.settings / "gamecontrollerdb.txt"
        line = file.read_text()
        self.ctl("undo")
        self.wait_until_equal(lambda: self.mappings(game)[0], ("sdl-joystick", "missing"))
        self.write(file, line)
        self.wait_until_equal(lambda: self.mappings(game)[0], ("gamepad", "own"))
        self.assertEqual(self.daemon.log(), "")

    def test_a_known_pad_is_mapped_anew_and_forgotten(self):
        pad = self.plug(models.XBOX)
        self.start("sdl")
        game = self.listen()
        self.start_wizard()
        self.push(pad, "Press a button on the pad", "BTN_X")
        self.push(pad, "Press the bottom face", "BTN_START")
        self.assertEqual(self.mappings(game), [("sdl-joystick", "none")])
        self.type("Press the right face", "d")
        self.type("That is all")
        self.assertEqual(self.wizard.wait(TIMEOUT), 0)
        pad.tap("BTN_START")
        self.expect(game, PAD + "a", [True, False])
        self.ctl("map", "--forget")
        self.assertEqual(self.mappings(game), [("gamepad", "stock")])
        pad.tap("BTN_START")
        self.expect(game, PAD + "start", [True, False])


class Emulation(EmulateTest):
    def test_a_pad_plays_once_it_has_a_mapping(self):
        pad = self.plug(CHEAP_PAD)
        self.start()
        self.emulate()
        tool = self.connect()
        (unknown,) = tool.call("device.list")
        self.assertFalse(self.is_grabbed(pad))
        tool.call("mapping.save", guid=unknown["guid"], controls={"b": "b0"})
        self.wait_for(lambda: self.is_grabbed(pad))
        pad.report(BTN_TRIGGER=1)
        virtual = self.find_virtual("interact-emulate/1")
        self.wait_until_equal(virtual.device.active_keys, [e.BTN_B])


class Mouse(UhidDevice):
    """The kernel has to ask it for its battery, which is a feature report."""

    def __init__(self):
        self.percent, self.requests = 80, 0
        self.may_answer = threading.Event()
        self.may_answer.set()
        super().__init__(b"Rig mouse", 1, 7, bytes.fromhex(
            "0501 0902 a101 8501 0509 1901 2908 1500 2501 7501 9508 8102"
            "0501 0930 0931 1581 257f 7508 9502 8106"
            "8502 0506 0920 1500 2564 7508 9501 b102 c0"))

    def send_state(self):
        pass

    def read_feature(self, number):
        self.requests += 1
        self.may_answer.wait(TIMEOUT)
        return bytes([number, self.percent])


class Batteries(SwitchPadTest):
    def test_a_pad_tells_when_it_is_charging(self):
        pad = self.connect_pad(switch_pad.PRO)
        self.start("sdl")
        game = self.listen()

        def read():
            game.call("device.list", fresh=True)
            return game.get(LEVEL.format("gamepad")), game.get("/dev/battery/input/gamepad/charging")

        self.wait_until_equal(read, (1, False))
        pad.power = 0x31
        self.wait_until_equal(read, (0.2, True))

    def test_a_slow_battery_holds_up_nobody_and_is_not_read_while_idle(self):
        mouse = Mouse()
        self.addCleanup(models.settle)
        self.addCleanup(mouse.close)
        self.wait_for(lambda: glob.glob("/sys/class/power_supply/hid-*"))
        pad = self.plug(models.XBOX)
        asked = mouse.requests
        self.start()
        self.daemon.settled_wake_ups()
        self.assertEqual(mouse.requests, asked)

        game = self.listen()
        self.wait_until_equal(lambda: game.get(LEVEL.format("mouse")), 0.8)
        self.assertEqual(game.get(LEVEL.format("gamepad")), 0)
        self.assertRegex(self.ctl("devices").stdout, "Rig mouse +80%")
        game.call("service.follow")
        mouse.may_answer.clear()
        mouse.percent = 35
        self.assertIn(0.8, [d.get("battery") for d in game.call("device.list", fresh=True)])
        pad.tap("BTN_A")
        self.expect(game, PAD + "a", [True, False])
        changes = len(game.events("service.changed"))
        mouse.may_answer.set()
        self.wait_until_equal(lambda: game.get(LEVEL.format("mouse")), 0.35)
        self.wait_for(lambda: len(game.events("service.changed")) > changes)
        self.assertEqual(game.get("/active-dev"), "gamepad")

    def test_a_pad_on_hidraw_has_sdls_level_and_can_be_mapped(self):
        pad = dualshock.plug(self, wired=False)
        pad.battery = 5
        self.start("sdl")
        game = self.listen()
        self.wait_until_equal(lambda: game.get(LEVEL.format("gamepad")), 0.55)
        wizard = self.connect()
        raw = wizard.call("mapping.begin", device=game.call("device.list")[0]["device"])
        self.wait_for_devices(game, "sdl-joystick")
        wizard.call("mapping.save", guid=raw["guid"], controls={"y": "b0"})
        self.assertEqual([d["mapping"] for d in game.call("device.list")], ["own"])
        pad.cross = True
        self.wait_for(lambda: game.get(PAD + "y"))
        wizard.call("mapping.begin", device=game.call("device.list")[0]["device"])
        wizard.close()
        self.wait_for_devices(game, "gamepad")


if __name__ == "__main__":
    unittest.main()
