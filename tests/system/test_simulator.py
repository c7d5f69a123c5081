"""The simulator: a keyboard and mouse, or a pad, on the paths of a headset."""
import unittest

from harness import DaemonTest, actions

SCRIPT = actions(fire="button", head="pose")
BINDINGS = "[xr]\nfire = right/trigger/click\n[spatial]\nhead = head\n"
ON = "[settings]\nsimulate_xr = true\n"
FINGERS = ("index", "middle", "ring", "little")


class Simulator(DaemonTest):
    def start(self, more=""):
        self.game = self.open(script=SCRIPT, bindings=BINDINGS + ON + more)
        for device in "keyboard", "mouse", "gamepad":
            self.game.add(device)
        self.time = 0

    def wait(self, seconds):
        self.time += seconds
        self.game.call("clock.advance", t=self.time)

    def hold(self, device, values, seconds):
        self.game.set(device, values)
        self.wait(seconds)
        self.game.set(device, {name: [0, 0] if isinstance(value, list) else type(value)()
                               for name, value in values.items()})

    def pose(self, name):
        pose = self.game.get(f"/dev/spatial/input/{name}")
        return pose and [round(number, 3) for number in pose]

    def test_keys_walk_where_the_mouse_has_turned_and_the_hands_come_along(self):
        self.start()
        self.assertEqual(self.pose("head"), [0, 1.7, 0, 0, 0, 0, 1])
        self.game.set("mouse", relative_move=[900, 0])
        self.hold("keyboard", {"w": True}, 2)
        self.wait(1)
        self.assertEqual(self.pose("head"), [3, 1.7, 0, 0, -0.707, 0, 0.707])
        self.assertEqual(self.game.get("/action/head"), self.game.get("/dev/spatial/input/gaze"))
        self.assertEqual(self.pose("right/aim"), [3.4, 1.45, 0.2, 0, -0.707, 0, 0.707])
        self.hold("keyboard", {"r": True}, 0.1)
        self.assertEqual(self.pose("head"), [0, 1.7, 0, 0, 0, 0, 1])

    def test_a_hand_has_the_velocity_of_the_walk_whatever_a_real_headset_says(self):
        self.start()
        velocity = "/dev/spatial/input/right/grip/velocity"
        self.game.call("path.watch", paths=[velocity])
        self.game.add("spatial")
        self.game.set("keyboard", w=True)
        self.wait(0.5)
        self.game.set("spatial", {"right/grip/velocity": [9, 0, 0]})
        self.assertEqual(self.pose("right/grip/velocity"), [0, 0, -1.5])
        self.game.set("keyboard", w=False)
        self.wait(0.1)
        self.assertEqual(self.game.get(velocity), [0, 0, 0])

    def test_a_prompt_names_the_xr_input_unless_the_device_in_hand_has_one(self):
        self.start("[gamepad]\nfire = y\n")
        self.hold("keyboard", {"f9": True}, 0.1)
        self.assertEqual(self.game.get("/action/fire/prompt"), "Right Trigger")
        self.hold("gamepad", {"guide": True}, 0.1)
        self.assertEqual(self.game.get("/action/fire/prompt"), "Y")

    def test_the_mouse_looks_up_as_it_moves_away(self):
        self.start()
        self.game.set("mouse", relative_move=[0, 600])
        self.assertEqual(self.pose("head")[3:], [0.5, 0, 0, 0.866])

    def test_a_held_key_steers_one_hand_which_then_has_the_buttons(self):
        self.start()
        self.hold("keyboard", {"leftshift": True, "e": True}, 1)
        self.game.set("mouse", {"scroll/y": 5})
        self.assertEqual([self.pose(name)[:3] for name in ("head", "left/aim", "right/aim")],
                         [[0, 1.7, 0], [-0.2, 1.85, -0.5], [0.2, 1.45, -0.4]])
        self.game.set("mouse", {"button/left": True})
        self.assertEqual(self.game.get("/dev/xr/input/left/trigger/value"), 1)
        self.assertEqual(self.game.values("/action/fire"), [])
        self.hold("keyboard", {"space": True}, 0.1)
        self.assertEqual(self.game.values("/action/fire"), [True])

    def test_a_pad_does_it_all_too(self):
        self.start()
        self.hold("gamepad", {"thumbstick_left": [0, 1]}, 1)
        self.hold("gamepad", {"thumbstick_right": [1, 0]}, 0.5)
        self.assertEqual(self.pose("head")[:3], [0, 1.7, -1.5])
        self.assertLess(self.pose("head")[4], -0.1)
        self.game.set("gamepad", x=True)
        self.game.set("gamepad", thumbstick_left=[1, 0], trigger_right=1.0, a=True)
        self.wait(1)
        self.assertEqual(self.pose("head")[:3], [0, 1.7, -1.5])
        self.assertEqual([self.game.get(f"/dev/xr/input/{name}") for name in (
            "left/thumbstick", "right/a/click", "right/trigger/value")], [[1, 0], True, 1])

    def test_each_bare_hand_opens_points_pinches_and_makes_a_fist(self):
        self.start()
        self.assertIsNone(self.game.get("/dev/hand/input/right/wrist"))
        self.hold("keyboard", {"h": True}, 0.1)
        for side, key in ("left", "leftshift"), ("right", "space"):
            self.hold("keyboard", {key: True}, 0.1)
            aim = self.pose(f"{side}/aim")
            hand = f"/dev/hand/input/{side}/"
            self.game.call("path.watch", paths=[hand + "pinch/click", hand + "grab/click"])
            for device, name, curled in (("keyboard", "f", [False, True, True, True]),
                                         ("mouse", "button/left", [True, False, False, False]),
                                         ("mouse", "button/right", [True] * 4)):
                for down in True, False:
                    self.game.set(device, {name: down})
                    self.wait(0.2)
                    self.assertEqual([self.game.get(f"{hand}curl/{f}") > 0.4 for f in FINGERS],
                                     [down and finger for finger in curled])
                    self.assertEqual(self.pose(f"{side}/aim"), aim)
            for click in "pinch/click", "grab/click":
                self.assertEqual(self.game.values(hand + click), [True, False])
        self.assertEqual(self.game.values("/action/fire"), [])

    def test_each_bare_hand_opens_the_menu_teleports_and_drags_its_stick(self):
        self.start()
        self.hold("keyboard", {"h": True}, 0.1)
        for side, key, sideways in ("left", "leftshift", "l"), ("right", "space", "right"):
            self.hold("keyboard", {key: True}, 0.1)
            hand = f"/dev/hand/input/{side}/"
            clicks = [f"{hand}{name}/click" for name in ("menu", "teleport", "pinch", "grab")]
            self.game.call("path.watch", paths=clicks)
            for gesture in "3", "t":
                self.hold("keyboard", {gesture: True}, 0.3)
                self.wait(0.5)
            self.game.set("keyboard", {sideways: True})
            self.wait(0.3)
            self.game.set("mouse", relative_move=[300, 0])
            self.assertEqual([round(n, 3) for n in self.game.get(hand + "stick")], [1, 0])
            self.game.set("keyboard", {sideways: False})
            self.wait(0.3)
            self.assertEqual(self.game.get(hand + "stick/x"), 0)
            self.assertEqual([self.game.values(click) for click in clicks],
                             [[True, False], [True, False], [], []])

    def test_a_bare_hand_that_points_can_pinch(self):
        self.start()
        self.hold("keyboard", {"h": True}, 0.1)
        self.game.set("keyboard", f=True)
        self.wait(0.2)
        self.assertTrue(self.game.get("/dev/hand/input/right/point/click"))
        self.game.set("mouse", {"button/left": True})
        self.wait(0.2)
        self.assertTrue(self.game.get("/dev/hand/input/right/pinch/click"))

    def test_its_bindings_are_remapped_like_any_other(self):
        self.start("[keyboard]\nsimulator/trigger = enter\nsimulator/move.up = t\n")
        self.hold("keyboard", {"enter": True, "w": True}, 1)
        self.assertEqual(self.game.values("/action/fire"), [True, False])
        self.hold("keyboard", {"t": True}, 1)
        self.assertEqual(self.pose("head")[:3], [0, 1.7, -1.5])

    def test_it_rests_without_focus_and_stays_where_it_was(self):
        self.start()
        self.game.set("mouse", {"button/left": True})
        self.game.set("keyboard", s=True)
        self.wait(1)
        self.game.call("session.focus", focused=False)
        self.assertEqual((self.game.values("/action/fire"), self.pose("head")),
                         ([True, False], None))
        self.wait(5)
        self.game.set("keyboard", s=False)
        self.game.call("session.focus", focused=True)
        self.assertEqual(self.pose("head")[:3], [0, 1.7, 1.5])

    def test_a_real_headset_has_no_say_while_it_is_on(self):
        self.start()
        for device in "spatial", "xr":
            self.game.add(device)
        self.game.set("spatial", head=[9, 9, 9, 0, 0, 0, 1])
        self.game.set("xr", {"right/trigger/click": True})
        self.game.call("device.remove", device="spatial")
        self.assertEqual(self.game.values("/action/fire"), [])
        self.assertEqual(len(self.game.values("/action/head")), 1)

    def test_a_user_turns_it_on_and_off_under_a_running_game(self):
        game = self.open(clock="real", script=SCRIPT, bindings=BINDINGS)
        self.assertIsNone(game.get("/action/head"))
        self.ctl("bind", "settings", "simulate_xr", "true", "--app", "test")
        self.wait_for(lambda: game.get("/action/head"))
        self.daemon.settled_wake_ups()
        self.ctl("bind", "keyboard", "simulator/trigger", "enter", "--app", "test")
        game.add("keyboard")
        self.wait_for(lambda: game.set("keyboard", enter=False) or game.set("keyboard", enter=True)
                      or game.get("/action/fire"))
        self.ctl("bind", "settings", "simulate_xr", "false", "--app", "test")
        self.wait_until_equal(lambda: (game.get("/action/head"), game.get("/action/fire")),
                              (None, False))


if __name__ == "__main__":
    unittest.main()
