"""The virtual keyboard and mouse, the grabs of real ones, and what is left of both after a hang.

This runs as root in the kernel rig.
"""
import json
import os
import pathlib
import signal
import subprocess
import unittest

import evdev
from evdev import ecodes as e

import desk_models
import uinput_devices as models
from emulating import EmulateTest, Reader
from harness import BIN, environment
from kernel_desk import NOBODY
from x_server import XServer

KEYBOARD = models.Model("Keyboard", (3, 1, 1, 1), {**models.KEYBOARD.codes, e.EV_LED: [e.LED_CAPSL]})
WITH_MOUSE = models.Model("Keyboard with a ball", (3, 1, 5, 1), {
    **models.MOUSE.codes, e.EV_KEY: KEYBOARD.codes[e.EV_KEY] + models.MOUSE.codes[e.EV_KEY]})
# The kernel gives these to a keyboard that declares all of HID's consumer controls.
WITH_DIAL = models.Model("Keyboard with a dial", (3, 1, 6, 1), {
    e.EV_KEY: models.KEYBOARD.codes[e.EV_KEY] + [e.BTN_0], e.EV_REL: [e.REL_HWHEEL],
    e.EV_ABS: [(e.ABS_VOLUME, models.TRIGGER)]})
MOUSE_WITH_DIAL = models.Model("Mouse with a dial", (3, 1, 7, 1), {
    **models.MOUSE.codes, e.EV_REL: models.MOUSE.codes[e.EV_REL] + [e.REL_DIAL]})
TOUCHPAD = desk_models.like(desk_models.SONY_TOUCHPAD, name="Touchpad", ids=(0x18, 0x6cb, 1, 1))
BINDINGS = """
[gamepad]
keyboard/c = y
keyboard/leftctrl = y
mouse/button/16 = x
[keyboard]
keyboard/f2 = f1
keyboard/f3 = key/256
[mouse]
mouse/button/left = button/right
keyboard/m = button/forward
mouse/scroll.x = dial/7
"""


def find_node(port):
    for path in pathlib.Path("/sys/class/input").glob("event*"):
        if (path / "device/phys").read_text() == f"interact-emulate/{port}\n":
            return f"/dev/input/{path.name}"
    return None


def reports(reader):
    """Each is a list of (code, value)."""
    reader.values("KEY_A")
    found = [[]]
    for event in reader.events:
        if event.type == e.EV_SYN:
            found.append([])
        elif event.type in (e.EV_KEY, e.EV_REL):
            found[-1].append((event.code, event.value))
    return found[:-1]


def total(reader, code):
    reader.values("KEY_A")
    return sum(event.value for event in reader.events if (event.type, event.code) == (e.EV_REL, code))


class Desk(EmulateTest):
    def start_emulation(self, **more):
        self.start(files={"user.ini": BINDINGS}, **more)
        (self.virtual_pad,) = self.emulate("--keyboard", "--players", "1")
        self.keys, self.pointer = (Reader(self, self.wait_for(lambda: find_node(port)))
                                   for port in ("keyboard", "mouse"))

    def wait_for_grab(self, device, is_wanted=True):
        """A key that no binding has shows whether the desktop still hears the device."""
        desktop = Reader(self, device.node)
        name = "KEY_F9" if e.KEY_F9 in desktop.device.capabilities()[e.EV_KEY] else "BTN_SIDE"

        def is_silent():
            desktop.events.clear()
            self.wait_until_idle()  # an earlier tap may make the daemon give the grab back
            device.tap(name)
            self.wait_until_idle()
            return not desktop.values(name)

        self.wait_for(lambda: is_silent() == is_wanted)

    def test_what_is_grabbed_and_when_and_what_comes_out(self):
        pad, keyboard, mouse, with_mouse, with_dial = (
            self.plug(model, port=model.name)
            for model in (models.XBOX, KEYBOARD, models.MOUSE, WITH_MOUSE, WITH_DIAL))
        desktop = Reader(self, keyboard.node)
        keyboard.report(KEY_ENTER=1)  # which starts the game
        self.start_emulation()
        for device in mouse, with_mouse, with_dial:
            self.wait_for_grab(device)
        dial = Reader(self, with_dial.node)
        with_dial.report(REL_HWHEEL=1)
        self.wait_for(lambda: "a dial\" itself: it has a dial" in self.daemon.log())
        self.wait_for_grab(with_dial, False)
        self.assertEqual(total(dial, e.REL_HWHEEL), 1)
        keyboard.report(KEY_ENTER=0)
        self.expect_values(desktop, "KEY_ENTER", [1, 0])
        self.wait_for_grab(keyboard)

        models.settle()
        for reader, kinds in (self.keys, {"KEY", "KEYBOARD"}), (self.pointer, {"MOUSE"}):
            lines = subprocess.check_output(["udevadm", "info", reader.device.path], text=True)
            self.assertEqual({line[len("E: ID_INPUT_"):-2] for line in lines.splitlines()
                              if line.startswith("E: ID_INPUT_")}, kinds)
        self.assertEqual([device for device in self.connect().call("device.list")
                          if "virtual" in device["name"]], [])

        keyboard.tap("KEY_F1")
        keyboard.tap("KEY_Q")
        self.expect_values(self.keys, "KEY_Q", [1, 0])
        self.assertEqual([self.keys.values("KEY_F2"), self.keys.values("KEY_F1"),
                          self.keys.values("KEY_ENTER"), desktop.values("KEY_Q")],
                         [[1, 0], [], [], []])
        keyboard.report(KEY_G=1)
        self.expect_values(self.keys, "KEY_G", [1])
        with_dial.tap("KEY_H")  # which the game hears by itself
        with_dial.tap("KEY_F1")
        self.expect_values(self.keys, "KEY_F2", [1, 0, 1, 0])
        self.assertEqual([self.keys.values("KEY_G"), self.keys.values("KEY_H")], [[1], []])
        keyboard.report(KEY_G=0)
        self.expect_values(self.keys, "KEY_G", [1, 0])

        self.keys.events.clear()
        pad.tap("BTN_Y")
        self.wait_until_equal(lambda: reports(self.keys), [
            [(e.KEY_LEFTCTRL, 1)], [(e.KEY_C, 1)], [(e.KEY_C, 0)], [(e.KEY_LEFTCTRL, 0)]])

        # Five turns of 50 steps are two notches, and 10 steps towards the third.
        for _ in range(5):
            mouse.report(REL_X=3, REL_Y=-2, REL_WHEEL_HI_RES=50)
        self.wait_until_equal(lambda: [total(self.pointer, code) for code in (
            e.REL_X, e.REL_Y, e.REL_WHEEL_HI_RES, e.REL_WHEEL)], [15, -10, 250, 2])
        mouse.report(REL_WHEEL_HI_RES=110)
        self.wait_until_equal(lambda: total(self.pointer, e.REL_WHEEL), 3)
        pad.report(BTN_X=1)
        self.wait_until_equal(self.pointer.device.active_keys, [e.BTN_MOUSE + 15])

        self.keys.device.set_led(e.LED_CAPSL, 1)
        self.wait_until_equal(desktop.device.leds, [e.LED_CAPSL])
        self.keys.device.set_led(e.LED_CAPSL, 0)
        self.wait_until_equal(desktop.device.leds, [])
        before = self.daemon.settled_wake_ups(1)  # the guard's last question comes after 0.2 s
        self.assertEqual(self.daemon.settled_wake_ups(), before)

    def test_the_use_of_an_unusual_control_that_ends_a_grab_counts_once_for_everybody(self):
        keyboard, mouse = self.plug(WITH_DIAL), self.plug(MOUSE_WITH_DIAL, port="mouse")
        self.start_emulation()
        self.wait_for_grab(keyboard)
        self.wait_for_grab(mouse)
        desktop = Reader(self, keyboard.node)
        keyboard.report(BTN_0=1)
        keyboard.tap("KEY_F1")
        self.expect_values(self.keys, "KEY_F2", [1, 0])
        self.wait_until_idle()
        self.assertEqual(self.keys.values("KEY_F3"), [1])
        keyboard.report(BTN_0=0)
        self.expect_values(desktop, "BTN_0", [1, 0])
        keyboard.tap("KEY_F1")
        self.expect_values(self.keys, "KEY_F2", [1, 0, 1, 0])
        self.assertEqual(self.keys.values("KEY_F3"), [1, 0])
        keyboard.tap("BTN_0")
        self.expect_values(desktop, "BTN_0", [1, 0, 1, 0])
        self.expect_values(self.keys, "KEY_F3", [1, 0, 1, 0])

        desktop = Reader(self, mouse.node)
        mouse.report(REL_DIAL=1)
        self.wait_until_equal(lambda: total(desktop, e.REL_DIAL), 1)
        mouse.tap("BTN_EXTRA")
        self.expect_values(self.keys, "KEY_M", [1, 0])
        self.wait_until_equal(lambda: total(self.pointer, e.REL_HWHEEL), 1)

    def test_mice_are_grabbed_beside_a_touchpad_which_is_heard_through_the_x_server(self):
        """Xvfb reads no device, so xdotool clicks in the touchpad's place."""
        x = XServer(self)
        keyboard, mouse, with_mouse, _ = (self.plug(model, port=model.name)
                                          for model in (KEYBOARD, models.MOUSE, WITH_MOUSE, TOUCHPAD))
        mouse.report(BTN_LEFT=1)  # which keeps it from being grabbed
        self.start_emulation(backends="evdev,x11", env=x.env)
        tool = self.connect()
        self.wait_until_equal(lambda: [device["backend"] for device in tool.call("device.list")
                                       if device["class"] == "mouse"], ["x11"])
        self.wait_for_grab(with_mouse)
        self.wait_for_grab(keyboard)

        # Until the grab, this click would come through the X server too.
        mouse.tap("BTN_EXTRA")
        with_mouse.tap("KEY_Q")
        self.expect_values(self.keys, "KEY_Q", [1, 0])
        self.assertEqual(self.keys.values("KEY_M"), [])

        mouse.report(BTN_LEFT=0)
        self.wait_for_grab(mouse)
        mouse.tap("BTN_EXTRA")
        mouse.report(REL_X=7)
        self.wait_until_equal(lambda: total(self.pointer, e.REL_X), 7)
        self.expect_values(self.keys, "KEY_M", [1, 0])
        self.wait_for(lambda: x.do("click 9") or len(self.keys.values("KEY_M")) > 2)
        self.assertEqual(self.pointer.values("BTN_EXTRA"), [])

    def test_the_doctor_asks_for_access_to_the_virtual_pad_alone(self):
        self.start_emulation()
        home = self.scratch()
        os.chown(home, NOBODY, NOBODY)
        doctor = subprocess.run([BIN / "interactctl", "doctor", "--json"], env=environment(home),
                                user=NOBODY, group=NOBODY, extra_groups=[], capture_output=True)
        refused = [finding["message"].split(" (")[0] for finding in json.loads(doctor.stdout)
                   if (finding["check"], finding["level"]) == ("devices", "problem")]
        self.assertEqual(refused, [f"you may not open {self.virtual_pad.device.path}"])

    def test_no_key_stays_down_and_no_grab_stays_whatever_hangs_or_dies(self):
        pad = self.plug(models.RUMBLING_XBOX, kind=models.RumblePad, port="1")
        keyboard = self.plug(KEYBOARD, port="2")
        self.start_emulation()

        def hold_things():
            self.wait_for_grab(keyboard)
            self.wait_for(lambda: self.is_grabbed(pad))
            keyboard.report(KEY_W=1)
            pad.report(BTN_A=1, BTN_X=1, ABS_RX=32767)
            self.wait_until_equal(held, [[e.KEY_W], [e.BTN_MOUSE + 15], [e.BTN_A], 32767])

        def let_go():
            keyboard.report(KEY_W=0)
            pad.report(BTN_A=0, BTN_X=0, ABS_RX=0)

        def held():
            return [*(reader.device.active_keys() for reader in (
                self.keys, self.pointer, self.virtual_pad)),
                self.virtual_pad.device.absinfo(e.ABS_RX).value]

        def expect_no_grabs():
            desktop = Reader(self, keyboard.node)
            self.wait_for(lambda: keyboard.tap("KEY_Z") or desktop.values("KEY_Z"))
            self.wait_for(lambda: not self.is_grabbed(pad))

        hold_things()
        (guard,) = self.guards()
        os.kill(guard, signal.SIGKILL)
        self.wait_for(lambda: "another has taken its place" in self.daemon.log())
        let_go()

        hold_things()
        self.daemon.settled_wake_ups()
        with self.frozen_daemon():
            self.wait_until_equal(held, [[], [], [], 0])
            expect_no_grabs()
            self.wait_for_end_of_release()
            let_go()
            keyboard.tap("KEY_F1")

        hold_things()
        self.assertEqual(self.keys.values("KEY_Z") + self.keys.values("KEY_F2"), [])
        self.process.send_signal(signal.SIGSTOP)  # or it would start another daemon
        self.daemon.kill()
        expect_no_grabs()
        self.wait_until_equal(models.event_nodes, sorted([pad.node, keyboard.node]))

    def test_the_devices_come_as_soon_as_uinput_is_allowed(self):
        home = self.scratch()
        self.write(".config/interact/games.ini", "[game desktop]\n", home)
        subprocess.run(["chown", "-R", f"{NOBODY}:{NOBODY}", home], check=True)
        log = self.scratch() / "log"
        self.addCleanup(self.wait_until_equal, models.event_nodes, [])
        with open(log, "w") as stderr:
            self.spawn([BIN / "interactd", "--backends", "none"], env=environment(home),
                       stderr=stderr, user=NOBODY, group=NOBODY, extra_groups=[])
        self.wait_for(lambda: "cannot open /dev/uinput" in log.read_text())
        self.addCleanup(subprocess.run, ["setfacl", "-b", "/dev/uinput"], check=True)
        subprocess.run(["setfacl", "-m", f"u:{NOBODY}:rw", "/dev/uinput"], check=True)
        self.find_virtual("interact-emulate/mouse")

    def test_devices_and_the_guard_go_while_a_game_keeps_uploading_effects(self):
        self.start_emulation()
        self.assertEqual(len(self.guards()), 1)
        effect = evdev.ff.Effect(e.FF_RUMBLE, -1, 0, evdev.ff.Trigger(), evdev.ff.Replay(),
                                 evdev.ff.EffectType(ff_rumble_effect=evdev.ff.Rumble(1, 1)))
        effect.id = self.virtual_pad.device.upload_effect(effect)
        self.process.terminate()
        with self.assertRaisesRegex(Exception, "No such device"):
            self.wait_for(lambda: self.virtual_pad.device.upload_effect(effect) < 0)
        self.wait_until_equal(models.event_nodes, [])
        self.wait_until_equal(self.guards, [])


if __name__ == "__main__":
    unittest.main()
