"""Light guns, pens and touch screens on a real kernel. This runs as root inside the kernel rig."""
import errno
import itertools
import json
import os
import pathlib
import subprocess
import time
import unittest

import evdev
from evdev import AbsInfo
from evdev import ecodes as e

import uinput_devices as models
from harness import BIN, BUILD, DATA, actions, environment, needs_data
from kernel_desk import MOUSE, NOBODY
from test_wheels import WheelTest
from x_server import XServer

CURSOR = "/dev/cursor/input/"
PLACE = [(e.ABS_X, AbsInfo(0, 0, 1000, 0, 0, 0)), (e.ABS_Y, AbsInfo(0, 0, 2000, 0, 0, 0))]
GUN = models.Model("Unknown SindenLightgun Mouse", (3, 0x16c0, 0x0f01, 1),
                   {e.EV_KEY: [e.BTN_LEFT, e.BTN_RIGHT, e.BTN_MIDDLE], e.EV_ABS: PLACE})
PEN = models.Model("Rig pen", (3, 1, 5, 1), {
    e.EV_KEY: [e.BTN_TOOL_PEN, e.BTN_TOOL_RUBBER, e.BTN_TOUCH, e.BTN_STYLUS, e.BTN_STYLUS2],
    e.EV_ABS: PLACE})
OLD_SCREEN = models.Model("Rig screen", (3, 1, 6, 1), {e.EV_KEY: [e.BTN_TOUCH], e.EV_ABS: PLACE},
                          (e.INPUT_PROP_DIRECT,))
SCREEN = models.Model(OLD_SCREEN.name, OLD_SCREEN.ids, {e.EV_KEY: [e.BTN_TOUCH], e.EV_ABS: PLACE + [
    (e.ABS_MT_SLOT, AbsInfo(0, 0, 15, 0, 0, 0)), (e.ABS_MT_TRACKING_ID, AbsInfo(0, 0, 99, 0, 0, 0)),
    (e.ABS_MT_POSITION_X, PLACE[0][1]), (e.ABS_MT_POSITION_Y, PLACE[1][1])]}, OLD_SCREEN.properties)

PEDALS = models.Model("Rig pedals", (3, 1, 8, 1), {e.EV_ABS: PLACE + [(e.ABS_Z, PLACE[0][1])]})

SHOOTER = {"script": actions(aim="vec2", fire="button", reload="button"), "bindings": """
    [cursor]
    aim = lightgun
    fire = lightgun/trigger
    reload = lightgun/offscreen + lightgun/trigger"""}


def is_grabbed(device):
    node = evdev.InputDevice(device.node)
    try:
        node.grab()
        return False
    except OSError as error:
        assert error.errno == errno.EBUSY
        return True
    finally:
        node.close()


class Guns(WheelTest):
    def test_two_guns_are_two_players_and_off_screen_reloads(self):
        self.start()
        game = self.listen(players=2, **SHOOTER)
        one, two = (self.plug(GUN, port=port) for port in "ab")
        self.wait_until_equal(lambda: self.players(game), {"a": 1, "b": 2})
        one.report(ABS_X=250, ABS_Y=1500)
        two.report(ABS_X=500, ABS_Y=250)
        one.tap("BTN_LEFT")
        self.expect(game, "/action/fire", [True, False])
        two.report(ABS_X=1000, ABS_Y=300)
        two.tap("BTN_LEFT")
        two.tap("BTN_RIGHT")
        self.expect(game, CURSOR + "lightgun/button/1", [True, False], player=2)
        self.assertEqual([game.values("/action/aim", player) for player in (1, 2)],
                         [[[0.25, 0.75]], [[0.5, 0.125]]])
        self.assertEqual([game.values(path, 2) for path in (
            "/action/fire", "/action/reload", CURSOR + "lightgun/active")],
            [[], [True, False], [True, False]])
        self.assertEqual(game.values("/action/reload"), [])

        one.report(BTN_LEFT=1)
        self.expect(game, "/action/fire", [True, False, True])
        one.close()
        self.expect(game, "/action/fire", [True, False] * 2)
        self.plug(GUN, port="a")
        self.wait_until_equal(lambda: self.players(game), {"a": 1, "b": 2})

    def test_a_guns_joystick_node_takes_no_slot_of_its_own(self):
        self.start()
        game = self.listen(players=2)
        self.plug(models.JOYSTICK, port="usb-1-1/input2")
        self.wait_for_devices(game, "sdl-joystick")
        for port in "usb-1-1", "usb-1-11":
            self.plug(GUN, port=port + "/input0")
        self.wait_until_equal(lambda: self.players(game), {"usb-1-1": 1, "usb-1-11": 2})

    def test_a_gun_is_kept_from_the_desktop_only_while_a_game_with_focus_reads_it(self):
        gun = self.plug(GUN)
        self.start()
        other = self.listen(stock="menu")
        gun.report(ABS_X=100, ABS_Y=100)
        self.expect(other, CURSOR + "lightgun/active", [True])
        self.assertFalse(is_grabbed(gun))
        gun.report(BTN_LEFT=1)  # the click that starts the game
        self.expect(other, CURSOR + "lightgun/trigger", [True])
        other.close()

        game = self.listen(**SHOOTER)
        gun.report(ABS_X=500)
        self.expect_near(game, CURSOR + "lightgun/x", 0.5)
        self.assertFalse(is_grabbed(gun))
        gun.report(BTN_LEFT=0, ABS_X=750)
        self.expect_near(game, CURSOR + "lightgun/x", 0.75)
        self.assertTrue(is_grabbed(gun))
        game.call("session.focus", focused=False)
        self.assertFalse(is_grabbed(gun))

    def test_a_gun_goes_back_to_the_desktop_while_another_program_listens_on(self):
        gun = self.plug(GUN)
        self.start()
        other = self.listen(stock="menu")
        game = self.listen(**SHOOTER)
        for x, focused in (250, True), (500, False), (750, True):
            game.call("session.focus", focused=focused)
            gun.report(ABS_X=x, ABS_Y=100)
            self.expect_near(other, CURSOR + "lightgun/x", x / 1000)
            self.assertEqual(is_grabbed(gun), focused)

    def test_a_described_gun_that_is_a_joystick_takes_one_slot_and_is_calibrated(self):
        self.start(files={"devices.ini": """
            [cursor Old gun]
            match = 0001:0007
            lightgun/x = axis/0
            lightgun/x.range = -0.5, 0.5
            lightgun/y = axis/1
            lightgun/trigger = BTN_TRIGGER
            lightgun/offscreen = button/1"""})
        game = self.listen(players=2, **SHOOTER)
        gun = self.plug(models.Model("Rig gun", (3, 1, 7, 1),
                                     {e.EV_KEY: [e.BTN_TRIGGER, e.BTN_THUMB], e.EV_ABS: PLACE}))
        self.wait_for_devices(game, "cursor")
        gun.report(ABS_X=375, ABS_Y=1000)
        gun.report(BTN_THUMB=1)
        gun.tap("BTN_TRIGGER")
        self.expect(game, "/action/reload", [True, False])
        self.assertEqual(game.values("/action/aim"), [[0.25, 0.5]])
        self.assertFalse(is_grabbed(gun))


class PensAndScreens(WheelTest):
    @needs_data
    def test_the_wacom_recording_arrives_whole(self):
        path = f"{DATA}/evemu/tablets/Wacom Cintiq 13HD touch Pen.events"
        events = models.read_events(path)
        model = models.read_model(path)
        # The recording has been through the kernel's filter once already.
        axes = {code: info._replace(fuzz=0) for code, info in model.codes[e.EV_ABS]}
        model.codes[e.EV_ABS] = list(axes.items())

        state = {}
        frames = {"pen/x": [], "pen/y": [], "pen/pressure": [], "pen/tip": [], "pen/active": []}
        for _, kind, code, value in events:
            state[kind, code] = value
            if kind != e.EV_SYN:
                continue
            near = state.get((e.EV_KEY, e.BTN_TOOL_PEN), 0)
            for name, axis in ("x", e.ABS_X), ("y", e.ABS_Y):
                if near:
                    frames["pen/" + name].append((state[e.EV_ABS, axis] - axes[axis].min) /
                                                 (axes[axis].max - axes[axis].min))
            frames["pen/pressure"].append(state.get((e.EV_ABS, e.ABS_PRESSURE), 0) / 2047)
            frames["pen/tip"].append(state.get((e.EV_KEY, e.BTN_TOUCH), 0))
            frames["pen/active"].append(near)

        self.start()
        game = self.listen()
        pen = self.plug(model)
        self.wait_for_devices(game, "cursor")
        pen.play(events)
        self.expect(game, CURSOR + "pen/active", [True, False])
        for name, values in frames.items():
            expected = [value for value, _ in itertools.groupby([0] + values)][1:]
            got = game.values(CURSOR + name)
            print(f"\n  {name}: {len(got)} values", end="")
            self.assertEqual(len(got), len(expected), name)
            for a, b in zip(got, expected):
                self.assertAlmostEqual(a, b, places=6, msg=name)

    def test_a_pen_has_an_eraser_and_buttons_and_takes_no_slot(self):
        self.start()
        game = self.listen(players=2)
        pen = self.plug(PEN, port="pen")
        self.plug(models.XBOX, port="pad")
        self.wait_until_equal(lambda: self.players(game), {"pen": 1, "pad": 1})
        pen.report(BTN_TOOL_RUBBER=1, ABS_X=500, ABS_Y=500)
        pen.tap("BTN_STYLUS2")
        pen.report(BTN_TOUCH=1)
        self.expect(game, CURSOR + "pen/tip", [True])
        pen.close()
        for name in "eraser", "active", "tip", "button/2":
            self.expect(game, CURSOR + "pen/" + name, [True, False])

    def test_fingers_keep_their_slots_and_the_first_hands_over(self):
        screen = self.plug(SCREEN)
        self.start()
        game = self.listen()
        screen.report(ABS_MT_SLOT=1, ABS_MT_TRACKING_ID=7, ABS_MT_POSITION_X=250,
                      ABS_MT_POSITION_Y=500)
        screen.report(ABS_MT_SLOT=0, ABS_MT_TRACKING_ID=8, ABS_MT_POSITION_X=750,
                      ABS_MT_POSITION_Y=2000)
        screen.report(ABS_MT_SLOT=1, ABS_MT_TRACKING_ID=-1)
        screen.report(ABS_MT_SLOT=0, ABS_MT_TRACKING_ID=-1)
        self.expect(game, CURSOR + "touch/active", [True, False])
        self.assertEqual([game.values(CURSOR + name) for name in ("touch", "touch/0", "touch/1")],
                         [[[0.25, 0.25], [0.75, 1]], [[0.75, 1]], [[0.25, 0.25]]])

    def test_a_screen_without_slots_has_one_finger(self):
        self.start()
        game = self.listen()
        screen = self.plug(OLD_SCREEN)
        self.wait_for_devices(game, "cursor")
        screen.report(ABS_X=500, ABS_Y=500, BTN_TOUCH=1)
        screen.report(BTN_TOUCH=0)
        self.expect(game, CURSOR + "touch/0/active", [True, False])
        self.assertEqual(game.values(CURSOR + "touch"), [[0.5, 0.25]])

    def test_udevs_calibration_moves_a_pen_and_a_finger_unless_it_is_malformed(self):
        rule = 'ATTRS{{phys}}=="{}", ENV{{LIBINPUT_CALIBRATION_MATRIX}}="{}"\n'
        rules = self.write("udev/rules.d/99-rig.rules", rule.format("turned", "0 -1 1 2 0 0") +
                           rule.format("malformed", "0 -1 1 2 0"), pathlib.Path("/run"))
        self.addCleanup(rules.unlink)
        subprocess.run(["udevadm", "control", "--reload"], check=True)
        self.start()
        game = self.listen()
        pen, screen, other = (self.plug(model, port=port) for model, port in (
            (PEN, "turned"), (OLD_SCREEN, "turned"), (OLD_SCREEN, "malformed")))
        self.wait_for_devices(game, "cursor", "cursor", "cursor")
        pen.report(BTN_TOOL_PEN=1, ABS_X=250, ABS_Y=500)
        self.expect(game, CURSOR + "pen", [[0.75, 0.5]])
        screen.report(BTN_TOUCH=1, ABS_X=750, ABS_Y=1500)
        self.expect(game, CURSOR + "touch", [[0.25, 1]])
        other.report(BTN_TOUCH=1, ABS_X=750, ABS_Y=1500)
        self.expect(game, CURSOR + "touch", [[0.25, 1], [0.75, 0.75]])
        self.assertIn("must be six numbers", self.daemon.log())

    def test_beside_x11_a_tap_is_the_pens_or_else_the_mouses_but_never_both(self):
        x = XServer(self)
        # Xvfb reads no devices, so the pen takes the name of the one that xdotool clicks with.
        pen = self.plug(models.Model("Virtual core XTEST", PEN.ids, PEN.codes))
        self.start("evdev,cursor,x11", env=x.env)
        for bindings, clicks in ("[mouse]\ndraw = button/left", 1), (
                "[mouse]\ndraw = button/left\n[cursor]\ndraw = pen/tip", 0):
            game = self.listen(script=actions(draw="button"), bindings=bindings)
            self.wait_for_devices(game, "keyboard", "mouse", "cursor", "cursor")
            pen.report(BTN_TOOL_PEN=1)
            pen.tap("BTN_TOUCH")
            x.do("click 1 key z")
            self.expect(game, "/dev/keyboard/input/z", [True, False])
            self.expect(game, "/action/draw", [True, False])
            self.assertEqual(game.values(MOUSE + "button/left"), [True, False] * clicks)
            game.close()

    def test_a_click_that_a_window_makes_of_a_press_is_left_out_and_a_later_one_is_not(self):
        self.start()
        game = self.listen(script=actions(draw="button"), bindings="[cursor]\ndraw = pen/tip")
        game.add("mouse", "window", fallback=True)
        pen = self.plug(PEN)
        self.wait_for_devices(game, "mouse", "cursor")

        def click_counts(when):
            before = game.values(MOUSE + "button/left")
            for down in True, False:
                game.call("device.set", device="window", values={"button/left": down}, time=when)
            return game.values(MOUSE + "button/left") != before

        def tap():
            """Returns the time of the press, or None if the machine was too slow to tell."""
            strokes, start = len(game.values("/action/draw")), time.monotonic()
            pen.tap("BTN_TOUCH")
            end = time.monotonic()
            self.wait_until_equal(lambda: len(game.values("/action/draw")), strokes + 2)
            return end if end - start < 0.1 else None

        pen.report(BTN_TOOL_PEN=1)
        pressed = self.wait_for(tap)
        self.wait_for(lambda: time.monotonic() > pressed + 0.3)
        self.assertEqual([click_counts(pressed + delay) for delay in (0.1, 0.11)], [False, True])
        pressed = self.wait_for(tap)
        self.wait_for(lambda: time.monotonic() > pressed + 0.3)
        self.assertTrue(click_counts(pressed + 0.3))


class Access(WheelTest):
    def test_the_doctor_names_rules_that_let_the_seat_read_these_and_no_more(self):
        rules = {"cursors": (GUN, PEN, SCREEN), "pedals": (PEDALS,)}
        os.makedirs("/run/udev/rules.d", exist_ok=True)
        for name in rules:
            link = f"/run/udev/rules.d/70-interact-{name}.rules"
            os.symlink(BUILD / "share/interact/udev" / os.path.basename(link), link)
            self.addCleanup(os.unlink, link)
        subprocess.run(["udevadm", "control", "--reload"], check=True)
        nodes = {self.plug(model).node: name for name in rules for model in rules[name]}
        nodes.update({self.plug(model).node: None
                      for model in (models.KEYBOARD, models.MOUSE, models.MOTION_SENSOR)})

        home = self.scratch()
        os.chown(home, NOBODY, NOBODY)
        findings = json.loads(subprocess.run(
            [BIN / "interactctl", "doctor", "--json"], stdout=subprocess.PIPE,
            env=environment(home), user=NOBODY, group=NOBODY, extra_groups=[]).stdout)
        for node, name in nodes.items():
            properties = subprocess.check_output(["udevadm", "info", node], text=True)
            self.assertEqual("uaccess" in properties, name is not None, properties)
            self.assertEqual([rule for rule in rules for finding in findings
                              if node + " " in finding["message"] and rule in finding.get("fix", "")],
                             [name] if name else [])


if __name__ == "__main__":
    unittest.main()
