"""Untidy desks: who plays, and what each device is. This runs as root inside the kernel rig."""
import json
import math
import os
import shutil
import subprocess
import unittest

import evdev
from evdev import ecodes as e

import desk_models as desk
import dualshock
import switch_pad
import uinput_devices as models
from harness import BIN, SOURCE, actions, environment
from test_emulate import EmulateTest
from kernel_desk import KEYS, MOUSE, NOBODY, PAD, KernelTest, SwitchPadTest
from test_pads import ACCEL, GRAVITY, GYRO, TOUCHPAD
from test_wheels import BACKENDS, G29, RESTING, WHEEL
from uhid_device import WIRED_BUS, UhidDevice
from x_server import XServer

JUMP = "/action/jump"
TAP = [True, False]


class DeskTest(KernelTest):
    def start(self, backends=BACKENDS, **more):
        super().start(backends, **more)

    def start_with(self, model, **more):
        device = self.plug(model, **more)
        self.start()
        return self.listen(), device

    def pressed_by(self, game, device, code):
        """The paths that a tap of that code presses."""
        game.take()
        for value in 1, 0:
            device.write(e.EV_KEY, code, value)
            device.syn()
        self.wait_until_idle()
        return [path for kind, body in game.take() if kind == "changes"
                for path, value in body["values"].items() if value and path.startswith("/dev")]

    def doctor(self):
        return json.loads(subprocess.run([BIN / "interactctl", "doctor", "--json"],
                                         env=self.daemon.env, stdout=subprocess.PIPE).stdout)


class WhoPlays(DeskTest):
    def start_game(self, **more):
        self.start(**more)
        return self.listen(stock="platformer", players=2)

    def jumps(self, game):
        return [game.values(JUMP, player).count(True) for player in (1, 2)]

    def expect_jumps(self, game, *counts):
        self.wait_until_equal(lambda: self.jumps(game), list(counts))

    def test_pads_are_players_in_the_order_of_picking_up_whatever_else_is_there(self):
        for model in desk.IDLE_DEVICES:
            self.plug(model)
        second, first = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        game = self.start_game()
        self.wait_for_devices(game, *["gamepad"] * 4)
        first.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 1, 1)
        self.assertEqual(game.events("player.left"), [])

    def test_a_pin_comes_first(self):
        self.plug(desk.REMAPPERS_PAD, port="pinned")
        pad = self.plug(models.XBOX, port="usb-1")
        game = self.start_game(files={"interactd.ini": "[device a]\nmatch = pinned\nplayer = 1\n"})
        pad.tap("BTN_A")
        self.expect_jumps(game, 0, 1)

    def test_the_copy_of_a_grabbed_pad_plays_in_its_place(self):
        original = self.plug(models.XBOX, port="usb-1")
        remapper = evdev.InputDevice(original.node)
        self.addCleanup(remapper.close)
        remapper.grab()
        copy = self.plug(desk.REMAPPERS_PAD)
        second = self.plug(models.XBOX, port="usb-2")
        game = self.start_game()
        for device in original, copy:
            device.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 1, 1)

    def test_a_remapper_that_starts_in_mid_game_keeps_its_pads_player(self):
        original, second = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        game = self.start_game()
        original.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        remapper = evdev.InputDevice(original.node)
        self.addCleanup(remapper.close)
        remapper.grab()
        copy = self.plug(desk.REMAPPERS_PAD)
        self.wait_for_devices(game, *["gamepad"] * 3)
        copy.tap("BTN_A")
        self.expect_jumps(game, 2, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 2, 1)

    def test_a_pad_and_steams_copy_are_one_player_whichever_is_read_first(self):
        pad, copy = self.plug(models.XBOX, port="usb-1"), self.plug(desk.STEAMS_PAD)
        second = self.plug(models.DUALSHOCK, port="usb-2")
        self.start()
        for order in (pad, copy), (copy, pad):
            game = self.listen(stock="platformer", players=2)
            for _ in range(4):
                with self.frozen_daemon():  # so that a slow machine does not part the two
                    for device in order:
                        device.tap("BTN_A")
                self.wait_until_idle()
            second.tap("BTN_SOUTH")
            self.expect_jumps(game, 4, 1)
            listed = {device["name"]: device for device in game.call("device.list")}
            self.assertEqual([device["port"] for device in listed.values() if device["player"] == 1],
                             ["usb-1"])
            game.close()

    def test_steams_pad_plays_where_it_is_the_only_one(self):
        game = self.start_game()
        pad = self.plug(desk.STEAMS_PAD)
        self.wait_for_devices(game, "gamepad")
        pad.tap("BTN_A")
        self.expect_jumps(game, 1, 0)

    def test_a_recording_of_such_a_desk_replays_with_the_same_players(self):
        self.plug(desk.REMAPPERS_PAD)
        pad = self.plug(models.DUALSHOCK, port="usb-1")
        self.start()
        recorder = self.listen(assign="manual")
        recorder.call("device.record")
        pad.report(BTN_SOUTH=1, BTN_TL2=1)
        self.wait_for(lambda: [line for line in recorder.events("record")
                               if line.get("values", {}).get("a")])
        lines = "".join(json.dumps({key: value for key, value in line.items() if key != "event"}) + "\n"
                        for line in recorder.events("record"))
        played = self.ctl_json("replay", self.write("desk.jsonl", lines), "--stock", "platformer",
                               "--players", 2)
        self.assertEqual([line["player"] for line in played if line.get("path") == JUMP], [1])


class Emulating(EmulateTest):
    def wait_until_space_does_nothing(self, keyboard, pad, virtual):
        """A tap of the pad follows each tap of the key, to show that the key has been read."""
        def does_nothing():
            presses, marks = (len(virtual.values(name)) for name in ("BTN_A", "BTN_X"))
            keyboard.tap("KEY_SPACE")
            pad.tap("BTN_X")
            self.wait_until_equal(lambda: len(virtual.values("BTN_X")), marks + 2)
            return len(virtual.values("BTN_A")) == presses
        self.wait_for(does_nothing)

    def test_players_keep_their_pads_when_the_daemon_comes_back(self):
        late, early = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        self.start()
        one, _ = self.emulate("--players", "2")
        early.tap("BTN_A")
        self.expect_values(one, "BTN_A", [1, 0])
        self.wait_until_idle()  # the press goes out before emulate is told whose pad that is
        self.daemon.kill()
        self.start(home=self.daemon.socket.parent)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.wait_until_it_plays()
        one, two = (self.find_virtual(f"interact-emulate/{player}") for player in (1, 2))
        late.tap("BTN_B")
        early.tap("BTN_X")
        self.expect_values(two, "BTN_B", [1, 0])
        self.expect_values(one, "BTN_X", [1, 0])

    def test_the_keyboard_plays_beside_a_remappers_pad_until_that_is_used(self):
        copy, keyboard = self.plug(desk.REMAPPERS_PAD), self.plug(models.KEYBOARD)
        self.start()
        (virtual,) = self.emulate("--keyboard")
        keyboard.tap("KEY_SPACE")
        self.expect_values(virtual, "BTN_A", [1, 0])
        copy.tap("BTN_B")
        self.expect_values(virtual, "BTN_B", [1, 0])
        self.wait_until_space_does_nothing(keyboard, copy, virtual)

    def test_the_keyboard_takes_the_free_pad_at_its_first_press_until_a_pad_is_picked_up(self):
        self.plug(desk.REMAPPERS_PAD)
        pad, keyboard = self.plug(models.XBOX, port="usb-1"), self.plug(models.KEYBOARD)
        self.start()
        one, two = self.emulate("--players", "2", "--keyboard")
        pad.report(BTN_B=1)
        self.expect_values(one, "BTN_B", [1])
        keyboard.tap("KEY_SPACE")
        self.expect_values(two, "BTN_A", [1, 0])

        late = self.plug(models.XBOX, port="usb-2")
        self.wait_for_devices(self.connect(), *["gamepad"] * 3, "keyboard")
        late.report(BTN_Y=1)
        self.expect_values(two, "BTN_Y", [1])
        self.wait_until_space_does_nothing(keyboard, late, two)
        self.assertEqual(one.values("BTN_A"), [])
        self.assertEqual([one.values("BTN_B"), two.values("BTN_Y")], [[1], [1]])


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


class StoredSettings(DeskTest):
    """Release 0.3.0 wrote these files for FLIGHT_STICK on the port usb-1, under SDL 2.26."""

    def start_game(self):
        home = self.scratch()
        shutil.copytree(SOURCE / "tests/rigs/settings-0.3.0", home / ".config/interact")
        self.start(home=home)
        return self.listen(app="flyer", script=actions(thrust="axis", fire="button"))

    def aliases(self, game):
        return {device["port"]: device["alias"] for device in game.call("device.list")}

    def test_a_named_stick_is_followed_to_another_port_while_it_is_the_only_one(self):
        stick = self.plug(desk.FLIGHT_STICK, port="usb-2")
        game = self.start_game()
        stick.report(ABS_THROTTLE=255)
        stick.report(ABS_THROTTLE=51)
        self.wait_until_equal(lambda: round(game.get("/action/thrust"), 2), 0.8)

        second = self.plug(desk.FLIGHT_STICK, port="usb-1")
        self.wait_until_equal(lambda: self.aliases(game), {"usb-1": "hotas", "usb-2": ""})
        second.close()
        self.wait_until_equal(lambda: self.aliases(game), {"usb-2": ""})

    def test_each_interface_follows_its_own_section_but_no_pad_follows_one_that_shuts_it_out(self):
        for port in "usb-2/input0", "usb-2/input1":
            self.plug(desk.FLIGHT_STICK, port=port)
        self.plug(models.XBOX, port="usb-3")
        self.start(files={"interactd.ini": """
            [device stick]
            match = sdl-joystick-0001-000d-usb-1
            [device throttle]
            match = sdl-joystick-0001-000d-usb-1_input1
            [device broken]
            match = gamepad-045e-028e-usb-1
            player = none"""})
        self.assertEqual(self.aliases(self.listen()),
                         {"usb-2": "stick", "usb-2/input1": "throttle", "usb-3": ""})

    def test_a_second_stick_can_be_named_while_the_first_is_away(self):
        self.plug(desk.FLIGHT_STICK, port="usb-2")
        game = self.start_game()
        game.call("device.configure", device="usb-2", name="right", settings={})
        self.wait_until_equal(lambda: self.aliases(game), {"usb-2": "right"})

    def test_a_binding_by_guid_works_also_where_sdl_gives_the_stick_another(self):
        stick = self.plug(desk.FLIGHT_STICK, port="usb-1")
        game = self.start_game()
        stick.tap("BTN_THUMB")
        self.expect(game, "/action/fire", TAP)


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
