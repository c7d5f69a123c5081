"""The evdev and sdl backends on a real kernel and udev. This runs as root inside the kernel rig."""
import ctypes
import glob
import json
import os
import pathlib
import select
import subprocess
import time
import unittest

from evdev import ecodes as e

import switch_pad
import uinput_devices as models
from harness import BIN, BUILD, DATA, actions, environment, needs_data
from kernel_desk import KEYS, MOUSE, NOBODY, PAD, KernelTest, SwitchPadTest
from rpc_client import Client
from uhid_device import ON_SDL3
from x_server import XServer

PIDFD_GETFD = 438


class EndToEnd(KernelTest):
    @needs_data
    def test_recorded_devices_reach_a_c_game_with_nothing_lost(self):
        pad_file = f"{DATA}/evemu/joysticks/Mad Catz Wired Xbox 360 Controller.events"
        mouse_file = f"{DATA}/evemu/mice/PS2 Generic Mouse"
        pad_events = models.read_events(pad_file)
        mouse_events = models.read_events(mouse_file + ".events")
        self.start()
        pad = self.plug(models.read_model(pad_file))
        mouse = self.plug(models.read_model(mouse_file + ".desc"))
        keyboard = self.plug(models.KEYBOARD)
        self.wait_for_devices(self.connect(), "gamepad", "mouse", "keyboard")

        buttons = {"a": (pad_events, e.EV_KEY, e.BTN_A, 1), "b": (pad_events, e.EV_KEY, e.BTN_B, 1),
                   "up": (pad_events, e.EV_ABS, e.ABS_HAT0Y, -1),
                   "down": (pad_events, e.EV_ABS, e.ABS_HAT0Y, 1),
                   "left": (mouse_events, e.EV_KEY, e.BTN_LEFT, 1)}
        script = actions(**dict.fromkeys(buttons, "button"), jump="button", push="button",
                         look="delta2", mirrored="delta2") + """
            function poll()
              local x, y = interact.get("/action/look")
              interact.set("/action/mirrored", -x, -y)
            end"""
        bindings = """
            [gamepad]
            a = a
            b = b
            up = dpad/up
            down = dpad/down
            push = +thumbstick_left/y
            push.dead_zone = 0
            [mouse]
            left = button/left
            look = relative_move
            [keyboard]
            jump = space"""
        expected = {name: [sum(event[1:] == tuple(press) for event in events)] * 2 + [0, 0]
                    for name, (events, *press) in buttons.items()}
        x, y = (sum(value for _, kind, code, value in mouse_events
                    if (kind, code) == (e.EV_REL, axis)) for axis in (e.REL_X, e.REL_Y))
        pushes, pushed = [0, 0], False
        for up in (-value / 32768 for _, *code, value in pad_events if code == [e.EV_ABS, e.ABS_Y]):
            if up <= 0.375 if pushed else up >= 0.5:
                pushes[pushed] += 1
                pushed = not pushed
        expected.update(jump=[25, 25, 0, 0], look=[0, 0, x, -y], mirrored=[0, 0, -x, y],
                        push=pushes + [0, 0])

        game = self.spawn([BUILD / "tests/counting-game", script, bindings,
                           *(f"/action/{name}" for name in expected)], env=self.daemon.env,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.assertEqual(game.stdout.readline(), "ready\n")
        pad.play(pad_events)
        mouse.play(mouse_events)
        keyboard.play([
            event for i in range(50) for event in [(i * 0.002, e.EV_KEY, e.KEY_SPACE,
                                                    1 - i % 2), (i * 0.002, e.EV_SYN, 0, 0)]
        ])
        self.wait_until_idle()
        counted = {path.removeprefix("/action/"): list(map(float, numbers))
                   for path, *numbers in map(str.split, game.communicate()[0].splitlines())}
        print(f"\n  counted: {counted}")
        self.assertEqual(counted, expected)

    def test_input_does_not_wake_a_daemon_without_a_game_nor_reach_the_next(self):
        keyboard, mouse, pad = map(self.plug, (models.KEYBOARD, models.MOUSE, models.XBOX))
        self.start()
        self.listen().close()
        before = self.daemon.settled_wake_ups()
        for _ in range(100):
            keyboard.tap("KEY_SPACE")
            mouse.report(REL_X=5)
            pad.tap("BTN_A")
        pad.report(ABS_X=32767)
        self.assertEqual(self.daemon.settled_wake_ups(), before)

        game = self.listen(stock="platformer")
        self.assertEqual(game.get("/action/move"), [1, 0])
        self.assertEqual(game.values("/action/jump") + game.values(MOUSE + "relative_move"), [])

    def test_a_pad_wakes_the_daemon_only_when_it_reports(self):
        pad = self.plug(models.XBOX)
        self.start()
        game = self.listen()
        self.daemon.settled_wake_ups()
        pad.tap("BTN_MODE")
        pad.tap("BTN_MODE")
        self.expect(game, PAD + "guide", [True, False] * 2)

    def test_what_is_no_way_to_play_takes_no_slot(self):
        self.start()
        game = self.listen(players=2)
        others = [models.MEDIA_KEYS, models.MOTION_SENSOR]
        if DATA:
            others += map(models.read_model, glob.glob(f"{DATA}/evemu/misc/*Headset.desc"))
        media_keys, sensor, *_ = map(self.plug, others)
        pad = self.plug(models.DUALSHOCK)
        (listed,) = self.wait_for_devices(game, "gamepad")
        media_keys.tap("KEY_VOLUMEUP")
        sensor.report(ABS_X=30000)
        pad.tap("BTN_SOUTH")
        self.expect(game, PAD + "a", [True, False])
        self.assertEqual((listed["player"], game.values("/active-dev")), (1, ["gamepad"]))


class KeyboardsAndMice(KernelTest):
    def test_a_keyboard_comes_types_and_goes(self):
        self.start()
        game = self.listen()
        keyboard = self.plug(models.KEYBOARD)
        self.wait_for_devices(game, "keyboard")
        for value in 1, 2, 2:
            keyboard.report(KEY_W=value)
        self.expect(game, KEYS + "w", [True])
        keyboard.close()
        self.wait_for_devices(game)
        self.assertEqual(game.values(KEYS + "w"), [True, False])

    def test_keys_are_not_even_queued_without_a_focused_game_and_never_logged(self):
        keyboard = self.plug(models.KEYBOARD)
        self.start("evdev")
        self.daemon.settled_wake_ups()  # so that no descriptor closes while they are listed
        pid = self.daemon.process.pid
        (number,) = [int(link.name) for link in pathlib.Path(f"/proc/{pid}/fd").iterdir()
                     if os.readlink(link) == keyboard.node]
        process = os.pidfd_open(pid)
        daemons_own = ctypes.CDLL(None).syscall(PIDFD_GETFD, process, number, 0)
        self.addCleanup(os.close, process)
        self.addCleanup(os.close, daemons_own)
        game = self.listen()
        for focused in False, True, False:
            game.call("session.focus", focused=focused)
            with self.frozen_daemon():
                keyboard.tap("KEY_P")
                queued = bool(select.select([daemons_own], [], [], 0)[0])
            self.assertEqual(queued, focused)
            self.daemon.settled_wake_ups()
        self.assertEqual(game.values(KEYS + "p"), [True, False])
        self.assertEqual(self.daemon.log(), "")

    def test_presses_keep_the_kernels_times_while_the_daemon_is_stopped(self):
        devices = {KEYS + "p": (self.plug(models.KEYBOARD), "KEY_P"),
                   PAD + "a": (self.plug(models.XBOX), "BTN_A")}
        self.start()
        game = self.listen()
        self.wait_for_devices(game, "gamepad", "keyboard")
        (started,) = game.events("session.started")
        for path, (device, code) in devices.items():
            self.daemon.settled_wake_ups()
            spans = []
            with self.frozen_daemon():
                for _ in range(3):
                    before = time.monotonic()
                    device.tap(code)
                    spans.append((before, time.monotonic()))
                    time.sleep(0.3)
            self.expect(game, path, [True, False] * 3)
            for press, (earliest, latest) in zip(game.changes(path)[::2], spans):
                self.assertTrue(earliest <= started["time"] + press["t"] <= latest, (press, spans))

    def test_a_notch_in_both_resolutions_counts_once(self):
        mouse = self.plug(models.MOUSE)
        self.start()
        game = self.listen()
        for _ in range(3):
            mouse.report(REL_WHEEL=1, REL_WHEEL_HI_RES=120)
        mouse.report(REL_WHEEL_HI_RES=-30, REL_HWHEEL=1)
        mouse.tap("BTN_SIDE")
        self.expect(game, MOUSE + "button/back", [True, False])
        mouse.tap("BTN_EXTRA")
        self.expect(game, MOUSE + "button/forward", [True, False])
        self.assertEqual(game.values(MOUSE + "scroll"), [[0, 1]] * 3 + [[1, -0.25]])

    def test_keys_are_right_after_the_kernels_queue_overflows(self):
        keyboard = self.plug(models.KEYBOARD)
        self.start()
        game = self.listen()
        keyboard.report(KEY_A=1)
        self.expect(game, KEYS + "a", [True])
        with self.frozen_daemon():
            keyboard.report(KEY_A=0, KEY_B=1)
            for _ in range(500):
                keyboard.tap("KEY_F1")
        self.expect(game, KEYS + "b", [True])
        self.assertEqual(game.values(KEYS + "a"), [True, False])

        # Here the changes are among the events that the queue still has.
        with self.frozen_daemon():
            for _ in range(500):
                keyboard.tap("KEY_F1")
            keyboard.report(KEY_B=0, KEY_C=1)
        self.expect(game, KEYS + "c", [True])
        self.assertEqual(game.values(KEYS + "b"), [True, False])

    def test_unreadable_devices_get_one_line_and_pads_still_work(self):
        self.plug(models.KEYBOARD)
        os.chmod(self.plug(models.XBOX).node, 0o666)
        home = self.scratch()
        os.chown(home, NOBODY, NOBODY)
        as_nobody = {"env": environment(home), "user": NOBODY, "group": NOBODY, "extra_groups": []}
        with open(home / "log", "w") as log:
            self.spawn([BIN / "interactd", "--backends", "evdev,sdl"], stderr=log, **as_nobody)
        self.wait_for((home / "socket").exists)
        self.plug(models.MOUSE)
        listed = subprocess.run([BIN / "interactctl", "devices", "--json"], check=True,
                                stdout=subprocess.PIPE, **as_nobody).stdout
        self.assertEqual([device["class"] for device in json.loads(listed)], ["gamepad"])
        self.assertRegex((home / "log").read_text(), r'^.*skipping /dev/input/event.*"input".*\n$')

        # Root gets past the socket's mode, and is still another user.
        stranger = Client(home / "socket")
        self.addCleanup(stranger.close)
        self.assertIsNone(stranger.receive())
        self.assertIn("another user", (home / "log").read_text())
        self.assertIn("another user's",
                      self.ctl("status", "--socket", home / "socket", status=1).stderr)

    def test_of_two_backends_the_first_gives_the_one_press(self):
        x = XServer(self)
        keyboard = self.plug(models.KEYBOARD)
        for order in "evdev,x11", "x11,evdev":
            self.start(order, env=x.env)
            game = self.listen()
            listed = self.wait_for_devices(game, "keyboard", "mouse", "cursor")
            first = order.split(",")[0]
            self.assertEqual([d["backend"] for d in listed if d["class"] == "keyboard"], [first])
            # Xvfb reads no devices, so each key goes in both ways, as a desktop's server has it.
            keyboard.tap("KEY_SPACE")
            keyboard.tap("KEY_E")
            x.do("key space key x")
            self.expect(game, KEYS + first[0], [True, False])
            self.assertEqual(game.values(KEYS + "space"), [True, False])
            self.assertEqual(game.values(KEYS + order.split(",")[1][0]), [])


class Pads(KernelTest):
    def start_with(self, model, **more):
        self.start(**more)
        game = self.listen()
        device = self.plug(model)
        self.wait_for(lambda: game.call("device.list"))
        return game, device

    def test_an_xbox_pad_reads_by_position_with_up_positive(self):
        game, pad = self.start_with(models.XBOX)
        self.assertEqual([game.get(PAD + f"trigger_{side}") for side in ("left", "right")], [0, 0])
        pad.report(BTN_X=1, ABS_Y=-32768, ABS_RX=32767, ABS_RZ=128, ABS_HAT0Y=1)
        self.expect(game, PAD + "x", [True])
        self.assertEqual(
            [game.get(PAD + name) for name in ("thumbstick_left", "thumbstick_right", "dpad/down")],
            [[0, 1], [1, 0], True])
        self.assertAlmostEqual(game.get(PAD + "trigger_right"), 128 / 255, places=3)

    def test_a_dualshock_reads_by_position(self):
        game, pad = self.start_with(models.DUALSHOCK)
        for code, name, printed in [("BTN_SOUTH", "a", "Cross"), ("BTN_WEST", "x", "Square"),
                                    ("BTN_NORTH", "y", "Triangle"),
                                    ("BTN_SELECT", "select", "Share")]:
            pad.tap(code)
            self.expect(game, PAD + name, [True, False])
            self.assertEqual(game.get(f"{PAD}{name}/description"), printed)

    def test_unplugging_is_no_tap(self):
        self.start()
        game = self.listen(bindings="[gamepad]\ndodge = a\n[keyboard]\ndodge = a",
                           script=actions(dodge="button") + """
            local tap = require("filters").tap(1000)
            function poll(dt)
              interact.set("/action/dodge", tap(interact.get("/action/dodge"), dt))
            end""")
        pad, keyboard = map(self.plug, (models.XBOX, models.KEYBOARD))
        self.wait_for_devices(game, "gamepad", "keyboard")
        pad.report(BTN_A=1, ABS_Z=255, ABS_X=32767)
        self.expect(game, PAD + "a", [True])
        pad.close()
        self.wait_for_devices(game, "keyboard")
        keyboard.tap("KEY_A")
        keyboard.report(KEY_A=1)
        self.expect(game, KEYS + "a", [True, False, True])
        keyboard.close()
        self.wait_for_devices(game)
        self.assertEqual(
            [game.values(PAD + name) for name in ("a", "trigger_left", "thumbstick_left/x")],
            [[True, False], [1, 0], [1, 0]])
        self.assertEqual(game.values("/action/dodge"), [True, False])  # the one real tap

    def test_a_pad_is_right_after_the_kernels_queue_overflows(self):
        game, pad = self.start_with(models.XBOX)
        for round_number in range(1, 9):
            pad.report(BTN_A=1, BTN_B=0)
            self.wait_for(lambda: game.get(PAD + "a"))
            game.take()
            with self.frozen_daemon():
                for i in range(300 + 17 * round_number):
                    pad.report(ABS_RX=i % 2 * 20000, BTN_Y=i % 2)
                pad.report(BTN_A=0, BTN_B=1, BTN_Y=0, ABS_RX=-32768)
            self.expect(game, PAD + "b", [True])
            self.assertEqual(game.values(PAD + "a"), [False])
            self.assertEqual((game.get(PAD + "thumbstick_right/x"), game.get(PAD + "y")),
                             (-1, False))

    def test_a_raw_joystick_has_axes_a_ball_buttons_and_a_hat(self):
        game, stick = self.start_with(models.JOYSTICK)
        (listed,) = self.wait_for_devices(game, "sdl-joystick")
        root = f"/dev/sdl-joystick/input/{listed['guid']}/"
        stick.report(BTN_THUMB=1, ABS_Y=32767, REL_X=4, REL_Y=2)
        self.expect(game, root + "button/1", [True])
        self.assertEqual((game.get(root + "axis/1"), game.values(root + "ball/0")), (1, [[4, -2]]))
        self.assertEqual(game.values(root + "axis/2"), [1])  # the throttle, at its far end
        stick.report(ABS_THROTTLE=0)
        self.wait_until_equal(lambda: game.get(root + "axis/2"), -1)

        game.take()
        for x, y, name in (-1, 0, "west"), (1, 0, "east"), (-1, 1, "southwest"), (1, -1,
                                                                                  "northeast"):
            stick.report(ABS_HAT0X=x, ABS_HAT0Y=y)
            self.wait_for(lambda: game.get(f"{root}hat/0/{name}"))
        self.assertEqual([{path.split("/")[-1]: on
                           for path, on in body["values"].items()}
                          for _, body in game.take()], [{
                              "west": True
                          }, {
                              "west": False,
                              "east": True
                          }, {
                              "east": False,
                              "southwest": True
                          }, {
                              "southwest": False,
                              "northeast": True
                          }])

    def test_identical_pads_return_to_their_players_by_port(self):
        self.start()
        game = self.listen(players=2)
        ports = "usb-0000:00:14.0-1", "usb-0000:00:14.0-2"
        for order in ports, ports[::-1]:
            pads = [self.plug(models.XBOX, port=port + "/input0") for port in order]
            listed = self.wait_for_devices(game, "gamepad", "gamepad")
            self.assertEqual({d["port"]: d["player"] for d in listed}, {ports[0]: 1, ports[1]: 2})
            for pad in pads:
                pad.close()
            self.wait_for_devices(game)

    def test_a_pedal_at_its_far_end_is_not_captured_and_can_be_calibrated(self):
        self.start()
        stick = self.plug(models.JOYSTICK, port="usb-1/input0")
        game = self.listen(script=actions(gas="axis"),
                           bindings="[sdl-joystick]\ngas = pedals/axis/2")
        self.wait_for_devices(game, "sdl-joystick")
        capture = game.request("binding.capture", timeout=600)
        game.sync()
        for position in 250, 255, 248:
            stick.report(ABS_THROTTLE=position)
        stick.tap("BTN_THUMB")
        self.assertRegex(game.reply(capture)["inputs"], "/button/1$")

        stick.report(ABS_THROTTLE=255)
        tool = self.spawn([BIN / "interactctl", "calibrate", "usb-1", "--name", "pedals"],
                          env=self.daemon.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE)
        tool.stderr.readline()
        for position in 150, 51, 255:
            stick.report(ABS_THROTTLE=position)
        self.wait_until_idle()
        tool.communicate(b"\n")
        self.assertIn("axis/2.range = 1, -0.6\n",
                      (self.daemon.settings / "interactd.ini").read_text())
        self.wait_until_equal(lambda: game.call("device.list")[0]["alias"], "pedals")
        self.wait_until_idle()
        stick.report(ABS_THROTTLE=153)
        self.wait_until_equal(lambda: [round(n, 3) for n in game.values("/action/gas")], [0.5])

    def test_the_users_mapping_makes_a_joystick_a_gamepad(self):
        mapping = ("\ufeff# mine\r\nnot a mapping\r\n"
                   "  03000000010000000300000001000000,Mine,a:b2,leftx:a0,lefty:a1,platform: Linux\r\n"
                   "03000000010000000300000001000000,Theirs,a:b0,platform:Windows,\r\n")
        game, stick = self.start_with(models.JOYSTICK, files={"gamecontrollerdb.txt": mapping})
        stick.tap("BTN_THUMB2")
        self.expect(game, PAD + "a", [True, False])
        self.assertRegex(self.daemon.log(), r"^.*gamecontrollerdb.txt:2: .*GUID.*\n$")

    @needs_data
    def test_the_communitys_mappings_load_without_complaint(self):
        database = pathlib.Path(DATA, "gamepads/gamecontrollerdb.txt").read_bytes()
        game, pad = self.start_with(models.XBOX, files={"gamecontrollerdb.txt": database})
        pad.tap("BTN_A")
        self.expect(game, PAD + "a", [True, False])
        self.assertEqual(self.daemon.log(), "")


class SwitchPads(SwitchPadTest):
    """Each runs through the kernel's driver, as for most users, and through SDL's own on hidraw."""

    def check(self, kind, buttons, stick_up, absent=()):
        pad = self.connect_pad(kind)
        for hidraw in "0", "1":
            with self.subTest(hidraw=hidraw):
                self.start("sdl", env={"SDL_JOYSTICK_HIDAPI": hidraw,
                                       "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "1"})
                game = self.listen()
                self.wait_for_devices(game, "gamepad")
                for held, name, printed in buttons:
                    pad.held = {held}
                    self.wait_until_equal(
                        lambda:
                        [p["path"] for p in game.call("path.list", path=PAD) if p["value"] is True],
                        [PAD + name])
                    self.assertEqual(game.get(f"{PAD}{name}/description"), printed)
                pad.held, pad.stick = set(), stick_up
                self.wait_until_equal(lambda: [round(n) for n in game.get(PAD + "thumbstick_left")],
                                      [0, 1])
                pad.stick = (0, 0)
                listed = {p["path"].removeprefix(PAD) for p in game.call("path.list", path=PAD)}
                self.assertEqual(listed & set(absent), set())
                self.daemon.stop()

    MISSING = ("trigger_left", "trigger_right", "select", "thumbstick_right")

    def test_the_bottom_button_of_a_pro_pad_is_a_and_says_b(self):
        self.check(switch_pad.PRO, [("B", "a", "B"), ("A", "b", "A"), ("Y", "x", "Y"),
                                    ("Minus", "select", "Minus")], (0, 1))

    def test_identical_pads_return_to_their_players_by_serial_number(self):
        self.start("sdl", env={"SDL_JOYSTICK_HIDAPI": "0"})
        game = self.listen(players=2)
        serials = "02:00:00:00:00:01", "02:00:00:00:00:02"
        for order in serials, serials[::-1]:
            pads = []
            for serial in order:
                pads.append(self.connect_pad(switch_pad.PRO, serial=serial))
                listed = self.wait_for_devices(game, *["gamepad"] * len(pads))
            self.assertEqual({d["serial"]: d["player"] for d in listed}, dict(zip(serials, (1, 2))))
            for pad in pads:
                pad.close()
            self.wait_for_devices(game)

    def test_the_lights_follow_the_slot(self):
        pad = self.connect_pad(switch_pad.PRO)
        self.start("sdl")
        game = self.listen(stock="platformer", players=4)
        (listed,) = self.wait_for_devices(game, "gamepad")
        for player in 3, 2:  # SDL 3 lights as many lamps, and SDL 2 that one
            game.call("player.assign", device=listed["device"], player=player)
            self.wait_until_equal(lambda: pad.lights, (1 << player) - 1 if ON_SDL3 else 1 << player - 1)

    def test_a_left_joycon_is_a_small_pad_held_sideways(self):
        self.check(switch_pad.JOYCON_LEFT,
                   [("Left", "a", "Down"), ("Down", "b", "Right"), ("Up", "x", "Left"),
                    ("Right", "y", "Up"), ("left SL", "shoulder_left", "SL"),
                    ("left SR", "shoulder_right", "SR"), ("Minus", "start", "Minus"),
                    ("ZL", "paddle/4", "ZL")], (1, 0), self.MISSING)

    def test_a_right_joycon_is_a_small_pad_held_sideways(self):
        self.check(switch_pad.JOYCON_RIGHT,
                   [("A", "a", "A"), ("X", "b", "X"), ("B", "x", "B"), ("Y", "y", "Y"),
                    ("right SL", "shoulder_left", "SL"), ("right SR", "shoulder_right", "SR"),
                    ("Plus", "start", "Plus"), ("ZR", "paddle/3", "ZR")], (-1, 0), self.MISSING)


if __name__ == "__main__":
    unittest.main()
