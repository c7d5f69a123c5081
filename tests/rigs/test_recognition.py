"""Whether each device is found, and what it is taken for. This runs as root in the kernel rig."""
import json
import math
import os
import subprocess
import unittest

import evdev
from evdev import ecodes as e

import desk_models as desk
import dualshock
import switch_pad
import uinput_devices as models
from harness import BIN, actions, environment
from kernel_desk import KEYS, MOUSE, NOBODY, PAD, SwitchPadTest
from test_pads import ACCEL, GRAVITY, GYRO, TOUCHPAD
from test_wheels import BACKENDS, G29, RESTING, WHEEL
from uhid_device import WIRED_BUS, UhidDevice
from untidy_desk import TAP, DeskTest
from x_server import XServer


class Pads(DeskTest):
    def test_a_pad_that_has_keys_is_a_pad_and_a_keyboard(self):
        self.start()
        game = self.listen()
        for keys in [e.KEY_SPACE], range(e.KEY_ESC, e.KEY_F10):  # udev tags only the first
            pad = self.plug(desk.with_keys(models.XBOX, *keys))
            self.wait_for_devices(game, "gamepad", "keyboard")
            self.assertEqual(self.pressed_by(game, pad, e.BTN_SOUTH), [PAD + "a"])
            self.assertEqual(self.pressed_by(game, pad, e.KEY_SPACE), [KEYS + "space"])
            pad.close()
            self.wait_for_devices(game)

    def test_a_mapping_that_does_not_fit_gives_way_to_the_kernels_codes(self):
        game, pad = self.start_with(desk.XBOX_ONE_S_ON_XPADNEO)
        self.assertEqual([game.get(PAD + name) for name in ("thumbstick_right", "trigger_left")],
                         [[0, 0], 0])
        for code, name in (e.BTN_X, "x"), (e.BTN_TL, "shoulder_left"), (e.BTN_START, "start"):
            self.assertEqual(self.pressed_by(game, pad, code), [PAD + name])
        pad.report(ABS_RX=32767, ABS_Z=1023)
        self.expect(game, PAD + "trigger_left", [1])
        self.assertEqual(game.get(PAD + "thumbstick_right"), [1, 0])

    def test_the_log_says_when_the_users_own_mapping_does_not_fit(self):
        pad = self.plug(models.XBOX)
        self.start(files={"gamecontrollerdb.txt":
                          "030000005e0400008e02000014010000,Mine,a:b1,b:b0,rightx:a2,righty:a3\n"})
        self.assertEqual(self.pressed_by(self.listen(), pad, e.BTN_A), [PAD + "a"])
        self.assertRegex(self.daemon.log(), r"^.*gamecontrollerdb.txt: .* is not used .* stick .*\n$")

    def test_a_wireless_360_pads_dpad_points_where_it_is_pressed(self):
        game, pad = self.start_with(desk.WIRELESS_360)
        for name in "up", "down", "left", "right":
            self.assertEqual(self.pressed_by(game, pad, e.ecodes["BTN_DPAD_" + name.upper()]),
                             [f"{PAD}dpad/{name}"])

    def test_a_wii_classic_controller_is_as_labelled(self):
        game, pad = self.start_with(desk.WII_CLASSIC)
        for code, name, label in [
                (e.BTN_A, "b", "A"), (e.BTN_B, "a", "B"), (e.BTN_X, "y", "X"), (e.BTN_Y, "x", "Y"),
                (e.KEY_NEXT, "start", "Plus"), (e.KEY_PREVIOUS, "select", "Minus"),
                (e.BTN_MODE, "guide", "Home"), (e.BTN_TL, "shoulder_left", "L"),
                (e.BTN_TR2, "trigger_right", "ZR"), (e.KEY_LEFT, "dpad/left", "D-pad Left")]:
            self.assertEqual(self.pressed_by(game, pad, code), [PAD + name])
            self.assertEqual(game.get(f"{PAD}{name}/description"), label)
        pad.report(ABS_HAT1Y=30, ABS_HAT2X=-30)
        self.expect(game, PAD + "thumbstick_left/y", [1])
        self.assertEqual(game.get(PAD + "thumbstick_right/x"), -1)

    def test_both_codes_of_guide_are_guide(self):
        game, pad = self.start_with(desk.XBOX_ONE_S)
        self.assertEqual(game.get(PAD + "thumbstick_left"), [0, 0])  # 0 is its far left
        for code, name in (e.KEY_HOMEPAGE, "guide"), (e.BTN_MODE, "guide"), (e.KEY_BACK, "select"):
            self.assertEqual(self.pressed_by(game, pad, code), [PAD + name])

    def test_leftovers_and_a_second_node_have_paths_at_the_pads_player(self):
        self.start()
        game = self.listen(players=2)
        other = self.plug(models.DUALSHOCK, port="usb-2")
        more = self.plug(desk.XBOX_SECOND_NODE, port="usb-1/input1")
        pad = self.plug(desk.with_keys(models.XBOX, e.BTN_TRIGGER_HAPPY20), port="usb-1/input0")
        self.wait_for_devices(game, "gamepad", "gamepad")
        other.tap("BTN_SOUTH")
        self.expect(game, PAD + "a", TAP)
        pad.tap("BTN_TRIGGER_HAPPY20")
        more.tap("KEY_F12")
        more.tap("KEY_RECORD")
        for name in "button/11", "button/12", "misc":
            self.expect(game, PAD + name, TAP, player=2)
        more.report(KEY_RECORD=1)
        self.expect(game, PAD + "misc", [*TAP, True], player=2)
        pad.close()
        self.expect(game, PAD + "misc", TAP * 2, player=2)

    def test_the_kernels_nodes_for_motion_and_touch_are_parts_of_the_pad(self):
        motion = self.plug(desk.SONY_MOTION, port="usb-1")
        touchpad = self.plug(desk.SONY_TOUCHPAD, port="usb-1")
        game, _ = self.start_with(models.DUALSHOCK, port="usb-1")
        self.wait_for_devices(game, "gamepad")
        motion.report(ABS_Y=8192, ABS_RX=90 * 1024)
        touchpad.report(BTN_TOUCH=1, BTN_LEFT=1, ABS_X=480, ABS_Y=470)
        self.expect(game, TOUCHPAD, [[0.25, 0.5]])
        self.expect(game, PAD + "touchpad/click", [True])
        self.assertLess(math.dist(game.get(GYRO), [math.pi / 2, 0, 0]), 1e-6)
        self.assertLess(math.dist(game.get(ACCEL), [0, GRAVITY, 0]), 1e-6)

    def test_an_unknown_pad_and_one_with_signed_triggers_rest_until_they_are_touched(self):
        self.start()
        game = self.listen()
        generic = models.Model("Rig pad", (3, 1, 14, 1), {
            e.EV_KEY: list(range(e.BTN_GAMEPAD, e.BTN_THUMBR + 1)),
            e.EV_ABS: desk.axes(models.TRIGGER._replace(value=128), e.ABS_X, e.ABS_Y, e.ABS_Z, e.ABS_RZ)})
        signed = desk.like(generic, ids=(3, 1, 15, 1), codes={
            e.EV_KEY: models.XBOX_BUTTONS, e.EV_ABS: desk.axes(models.STICK, *range(6))})
        pads = [self.plug(model) for model in (generic, signed)]
        self.wait_for_devices(game, "gamepad", "gamepad")
        pads[0].report(ABS_Z=255)
        pads[1].report(ABS_X=-32768)
        self.wait_until_equal(lambda: [game.get(f"{PAD}thumbstick_{side}/x") for side in ("left", "right")],
                              [-1, 1])
        self.assertEqual(game.values(PAD + "trigger_left"), [])

    def test_what_is_held_when_the_daemon_starts_reads_its_position(self):
        pad, stick, wheel = map(self.plug, (models.XBOX, desk.FLIGHT_STICK, G29))
        pad.report(ABS_RZ=255)
        stick.report(ABS_THROTTLE=255)
        wheel.report(**{**RESTING, "ABS_Z": 0})  # which the kernel cannot tell from no report
        self.start()
        game = self.listen()
        (guid,) = [d["guid"] for d in game.call("device.list") if d["class"] == "sdl-joystick"]
        self.assertEqual([game.get(path) for path in (
            PAD + "trigger_right", f"/dev/sdl-joystick/input/{guid}/axis/2", WHEEL + "throttle",
            WHEEL + "brake")], [1, 1, 1, 0])


class SwitchPads(SwitchPadTest):
    def test_the_gyro_streams_from_the_kernels_node_as_it_does_from_hidraw(self):
        pad = self.connect_pad(switch_pad.PRO)
        for hidraw in "1", "0":
            self.start("sdl", env={"SDL_JOYSTICK_HIDAPI": hidraw})
            game = self.listen()
            for turn, expected in ((0, 0, 1), (0, 1, 0)), ((1, 0, 0), (0, 0, -1)), ((0, 1, 0), (-1, 0, 0)):
                pad.radians_a_second = turn
                self.wait_until_equal(lambda: [round(n, 1) + 0 for n in game.get(GYRO)], list(expected))
            self.daemon.stop()

    def test_two_joycons_on_hidraw_are_one_pad(self):
        self.connect_pad(switch_pad.JOYCON_LEFT)
        right = self.connect_pad(switch_pad.JOYCON_RIGHT, serial="02:00:00:00:00:02")
        self.start("sdl")
        game = self.listen()
        self.wait_for_devices(game, "gamepad")
        right.held = {"B"}
        self.expect(game, PAD + "a", [True])
        self.assertEqual(game.values(PAD + "x"), [])


class KeysAndMice(DeskTest):
    def test_each_of_eight_mouse_buttons_is_an_input_of_its_own(self):
        game, mouse = self.start_with(desk.GAMING_MOUSE)
        self.assertEqual([self.pressed_by(game, mouse, code) for code in range(272, 280)],
                         [[f"{MOUSE}button/{name}"] for name in
                          ("left", "right", "middle", "back", "forward", 6, 7, 8)])

    def test_x11_gives_those_buttons_the_same_names(self):
        x = XServer(self)
        self.start("x11", env=x.env)
        game = self.listen()
        self.wait_for_devices(game, "keyboard", "mouse", "cursor")
        x.do("click 10")
        self.expect(game, MOUSE + "button/6", TAP)

    def test_a_notch_counts_once_with_or_without_its_fine_steps(self):
        game, mouse = self.start_with(desk.GAMING_MOUSE)
        mouse.report(REL_WHEEL=1)
        mouse.report(REL_WHEEL_HI_RES=-120)
        mouse.report(REL_WHEEL=-1)
        mouse.report(REL_WHEEL=1)
        self.expect(game, MOUSE + "scroll/y", [1, -1, 1])

    def test_a_keyboards_media_keys_and_nameless_keys_have_paths(self):
        media = self.plug(desk.MEDIA_NODE, port="usb-1/input1")
        game, _ = self.start_with(models.KEYBOARD, port="usb-1/input0")
        self.wait_for_devices(game, "keyboard")
        self.assertEqual([self.pressed_by(game, media, code) for code in (e.KEY_PLAYPAUSE, e.BTN_0)],
                         [[KEYS + "playpause"], [KEYS + "key/256"]])

    def test_rudder_pedals_and_a_foot_switch_are_listed_and_can_be_bound(self):
        pedals, switch = self.plug(desk.RUDDER_PEDALS), self.plug(desk.FOOT_SWITCH)
        pedals.report(ABS_X=255, ABS_Y=255, ABS_Z=128)
        self.start()
        game = self.listen(script=actions(rudder="axis", talk="button"), profiles=False)
        self.wait_for_devices(game, "sdl-joystick", "keyboard")
        for action, kind, move in (("rudder", "axis", lambda: pedals.report(ABS_Z=255)),
                                   ("talk", "button", lambda: switch.tap("KEY_F15"))):
            capture = game.request("binding.capture", type=kind, timeout=60)
            game.sync()
            move()
            found = game.reply(capture)
            game.call("binding.set", action=action, inputs=found["inputs"], **{"class": found["class"]})
        pedals.report(ABS_Z=0)
        switch.tap("KEY_F15")
        self.expect(game, "/action/talk", TAP)
        self.assertEqual(game.get("/action/rudder"), -1)

    def test_a_foot_switch_silences_neither_x11_nor_a_window(self):
        x = XServer(self)
        switch = self.plug(desk.FOOT_SWITCH)
        self.start("evdev,x11", env=x.env)
        game = self.listen()
        self.wait_for_devices(game, "keyboard", "keyboard", "mouse", "cursor")
        x.do("key x")
        self.expect(game, KEYS + "x", TAP)
        game.call("device.add", device="window", fallback=True, wayland=True, **{"class": "keyboard"})
        game.call("device.set", device="window", values={"w": True})
        switch.tap("KEY_F14")
        for name, values in ("w", [True]), ("f14", TAP):
            self.expect(game, KEYS + name, values)

    def test_two_mice_stay_two_beside_a_pads_touchpad_or_a_gun_but_not_a_laptops_touchpad(self):
        x = XServer(self)
        for port in "usb-1", "usb-2":
            self.plug(models.MOUSE, port=port)
        self.start("evdev,cursor,x11,sdl", env=x.env)
        game = self.listen()

        def mice():
            return [d["backend"] for d in game.call("device.list") if d["class"] == "mouse"]

        self.plug(desk.SONY_TOUCHPAD, port="usb-3")
        self.plug(models.Model("Unknown SindenLightgun Mouse", (3, 0x16c0, 0x0f01, 1), {
            e.EV_KEY: [e.BTN_LEFT], e.EV_ABS: desk.axes(desk.WORD, e.ABS_X, e.ABS_Y)}))
        self.wait_for(lambda: "cursor" in [d["backend"] for d in game.call("device.list")])
        self.assertEqual(mice(), ["evdev", "evdev"])
        self.plug(desk.like(desk.SONY_TOUCHPAD, ids=(0x18, 0x6cb, 1, 1)))
        self.wait_until_equal(mice, ["x11"])

    def test_the_doctor_names_each_node_that_is_left_alone_and_why(self):
        reasons = {self.plug(model).node: words for model, words in [
            (desk.SYSTEM_CONTROL, "system keys"), (desk.LED_CONTROLLER, "known to be none"),
            (desk.TABLET_BUTTONS, "tablet"), (models.MOTION_SENSOR, "motion sensor"),
            (models.MEDIA_KEYS, "media"), (models.MOUSE, "the evdev backend is not running")]}
        read = self.plug(models.XBOX).node
        self.start("sdl")
        told = {finding["message"].split()[0]: finding["message"] for finding in self.doctor()
                if "is left alone: " in finding["message"]}
        self.assertEqual(set(told), set(evdev.list_devices()) - {read})
        for node, words in reasons.items():
            self.assertIn(words, told[node])


class Logitech(UhidDevice):
    """A G29 for the generic driver: a wheel, three pedals and eight buttons."""

    def __init__(self):
        self.commands = []
        super().__init__(G29.name.encode(), 0x46d, 0xc24f, bytes.fromhex(
            "0501 0904 a101 0930 0931 0932 0935 1500 26ff00 7508 9504 8102"
            "0509 1901 2908 2501 7501 9508 8102 0600ff 0902 7508 9507 9102 c0"), bus=WIRED_BUS)

    def send_state(self):
        self.send_report(bytes([255, 255, 0, 255, 0]))

    def take_output(self, report):
        self.commands.append(report)


class Wheels(DeskTest):
    def test_a_t300rs_on_the_kernels_own_driver_is_a_wheel(self):
        self.start()
        game = self.listen()
        for product in 0xb66e, 0xb66f:
            wheel = self.plug(desk.t300rs(product))
            self.wait_for_devices(game, "wheel")
            wheel.report(ABS_X=32768, ABS_Y=1023, ABS_RZ=1023, ABS_THROTTLE=1023)
            for axis, expected in ("ABS_RZ", [1, 0, 0]), ("ABS_Y", [1, 1, 0]):
                wheel.report(**{axis: 0})
                self.wait_until_equal(lambda: [game.get(WHEEL + name) for name in (
                    "throttle", "brake", "clutch")], expected)
            wheel.close()
            self.wait_for_devices(game)

    def test_sdl_sends_a_logitech_wheel_nothing_and_its_floored_pedal_reads_so(self):
        dualshock.allow_generic_driver(self)
        wheel = Logitech()
        self.addCleanup(models.settle)
        self.addCleanup(wheel.close)
        self.wait_for(lambda: os.path.exists("/dev/hidraw0"))
        models.settle()
        self.start()
        game = self.listen()
        self.wait_for_devices(game, "wheel")
        self.wait_until_equal(lambda: [game.get(WHEEL + name) for name in ("throttle", "brake")], [1, 0])
        self.assertEqual(wheel.commands, [])


class Access(DeskTest):
    def test_devices_are_opened_once_access_is_granted_without_a_word_from_udev(self):
        home = self.scratch()
        os.chown(home, NOBODY, NOBODY)
        as_nobody = {"env": environment(home), "user": NOBODY, "group": NOBODY, "extra_groups": []}
        self.spawn([BIN / "interactd", "--backends", BACKENDS], stderr=subprocess.DEVNULL, **as_nobody)
        self.wait_for((home / "socket").exists)

        def listed():
            devices = json.loads(subprocess.check_output([BIN / "interactctl", "devices", "--json"],
                                                         **as_nobody))
            return sorted((d["class"], d["layout"], d["outputs"]) for d in devices)

        nodes = [self.plug(model).node for model in (models.XBOX, G29)]
        dualshock.plug(self, wired=True)
        self.assertEqual(listed(), [])
        subprocess.run(["setfacl", "-m", f"u:{NOBODY}:rw", *nodes, "/dev/hidraw0"], check=True)
        self.wait_until_equal(listed, [("gamepad", "playstation", ["light_bar"]),
                                       ("gamepad", "xbox360", []), ("wheel", "playstation", [])])

    def test_a_daemon_in_a_sandbox_sees_pads_come_and_go(self):
        """udev's messages do not reach another network namespace."""
        for hidden in ["/run/udev"], ["/run/udev", "/sys"], []:
            hide = "".join(f"mount -t tmpfs none {folder} && " for folder in hidden)
            self.start(prefix=["unshare", "--mount", "--net", "sh", "-c", hide + 'exec "$@"', "sh"])
            game = self.listen()
            self.plug(desk.SYSTEM_CONTROL)
            pad = self.plug(models.XBOX)
            self.wait_for_devices(game, "gamepad")
            self.assertEqual(self.pressed_by(game, pad, e.BTN_A), [PAD + "a"])
            pad.close()
            self.wait_for_devices(game)
            self.daemon.settled_wake_ups()
            self.daemon.stop()


if __name__ == "__main__":
    unittest.main()
