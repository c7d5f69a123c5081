"""Hands that close: their bones, and their choice of grasp."""
import math
import unittest

from closing_hands import POWER, HandTest
from grasp_maths import REAL, SAME, Grasp, degrees_between, in_our_space, rerigged
from harness import actions, needs_data
from space import multiply, turned
from test_hands import hand


class Posing(HandTest):
    def check_bones(self, grasp):
        for amount in 0, 0.13, 0.5, 0.77, 1:
            self.squeeze(amount)
            self.squeeze(amount, "left")
            self.assertEqual(self.grasp("amount"), amount)
            for bone in grasp.bones:
                x, y, z, w = in_our_space(grasp.local(bone, amount))
                self.assertLess(degrees_between(self.grasp(f"bone/{bone}")[3:], [x, y, z, w]), 0.01)
                self.assertLess(degrees_between(self.grasp(f"bone/{bone[:-1]}l", "left")[3:],
                                                [x, -y, -z, w]), 0.01)

    def test_bones_blend_as_quaternions_and_the_left_hand_is_mirrored(self):
        self.start()
        self.check_bones(Grasp(POWER))
        self.assertEqual([self.grasp("skeleton", side) for side in ("left", "right")],
                         ["LeftHand", "RightHand"])
        self.assertSameFingers([[[-x, y, z] for x, y, z in finger] for finger in self.fingers("left")],
                               self.fingers())

    def test_the_stock_grasps_are_what_they_are_called(self):
        self.start()
        shapes = {}
        for name in self.grasp("names").split("\n"):
            self.squeeze(0)
            self.select(name)
            self.squeeze(1)
            shapes[name] = self.fingers()
        self.assertEqual(list(shapes), ["lateral", "pinch", "point", "power", "tripod"])

        def at_thumb(name, joint=3):
            return [math.dist(shapes[name][0][3], finger[joint]) < 0.021 for finger in shapes[name][1:]]

        def curled(name):
            return [math.dist(finger[0], finger[3]) < 0.045 for finger in shapes[name][1:]]
        self.assertEqual(curled("power"), [True] * 4)
        self.assertEqual(curled("point"), [False, True, True, True])
        self.assertEqual(at_thumb("pinch"), [True, False, False, False])
        self.assertEqual(at_thumb("tripod"), [True, True, False, False])
        self.assertEqual(at_thumb("lateral"), [False] * 4)
        self.assertTrue(at_thumb("lateral", 1)[0] or at_thumb("lateral", 2)[0])

    def test_any_rigs_axes_and_names_give_the_same_hand(self):
        rigs = {
            "y_along": dict(bone_frame=turned(-90, 2), wrist_frame=turned(90, 0)),
            "minus_y": dict(bone_frame=turned(90, 2), name="rig:Right{finger}{number}"),
            "bends_about_z": dict(bone_frame=turned(90, 0), wrist_frame=turned(180, 2)),
            "y_and_z": dict(bone_frame=multiply(turned(-90, 2), turned(90, 1))),
            "minus_x": dict(bone_frame=turned(180, 2), name="f_{finger}.0{number}.R"),
            "for_the_left": dict(bone_frame=SAME, mirrored=True, name="{finger}_0{number}_l"),
        }
        self.start_with({f"{name}/{name}": rerigged(POWER, **rig) for name, rig in rigs.items()})
        self.squeeze(0.4)
        expected = self.fingers()
        for name in rigs:
            with self.subTest(name):
                self.select(name)
                self.assertSameFingers(self.fingers(), expected)

    def test_a_file_with_one_bone_a_finger_has_straight_fingers(self):
        self.start_with({"Five/five": rerigged(POWER, turned(90, 2), numbers=[1])})
        self.squeeze(0.5)
        knuckles = [finger[:2] for finger in self.fingers()]
        self.select("five")
        self.assertSameFingers([finger[:2] for finger in self.fingers()], knuckles)
        for finger in self.fingers():
            self.assertAlmostEqual(math.dist(finger[0], finger[3]),
                                   sum(map(math.dist, finger, finger[1:])), 5)
        self.assertIsNone(self.grasp("bone/index_02_r"))

    def test_without_grasp_actions_the_squeeze_or_the_bare_hand_closes_it(self):
        self.start(script=actions(jump="button"))
        self.game.call("path.watch", paths=["/grasp/right/amount"])
        self.squeeze(0.25)
        self.game.set("hand", hand(bend=80))
        self.assertEqual(self.game.values("/grasp/right/amount"), [0.25, 1])

    def test_its_paths_come_to_be_by_being_asked_for(self):
        self.start()
        self.assertEqual([row for row in self.game.call("path.list") if "/grasp/" in row["path"]], [])
        listed = [row["path"] for row in self.game.call("path.list", path="/grasp/left/bone")]
        self.assertEqual(len(listed), 15)
        self.assertIn('"/grasp/left/bone/index_01_l"', self.refusal(
            self.game, "path.get", path="/grasp/left/bone/index_01l").message)

    def test_a_script_reads_them_from_its_startup_on(self):
        self.start(script="""
            function startup()
              assert(interact.get("/grasp/left/name") == "power")
              interact.action("grasp_left", "axis")
              interact.action("echo", "axis")
            end
            function poll() interact.set("/action/echo", interact.get("/grasp/left/amount")) end
            """, bindings="[xr]\ngrasp_left = left/trigger/value")
        self.trigger(True, "left")
        self.wait(0.01)
        self.assertEqual(self.game.get("/action/echo"), 1)

    @needs_data
    def test_the_real_files_curl_toward_the_palm(self):
        self.start_with({f"SK_RightHand/{path.stem}": path.read_text() for path in REAL.iterdir()})
        for name in "Lateral", "Tripod":
            self.squeeze(0)
            self.squeeze(0, "left")
            self.select(name)
            self.select(name, "left")
            thumb, *others = self.fingers()
            self.assertLess(thumb[3][2], others[0][3][2] - 0.02)
            for finger in others:
                self.assertLess(finger[3][1], finger[0][1] - 0.055)
                self.assertLess(abs(finger[3][0] - finger[0][0]), 0.015)
            self.check_bones(Grasp((REAL / f"{name}.ini").read_text()))
            for finger in self.fingers()[1:]:
                self.assertLess(finger[1][0], finger[0][0] - 0.025)
            self.assertEqual(self.grasp("skeleton", "left"), "SK_LeftHand")


class Choosing(HandTest):
    def press(self, button, side="right"):
        for down in True, False:
            self.game.set("xr", {f"{side}/{button}/click": down})

    def test_each_hand_has_its_own_and_the_actions_go_round(self):
        self.start()
        self.select("pinch", "left")
        self.select("PINCH", "left")
        for button in "a", "a", "thumbstick":
            self.press(button)
        self.assertEqual(self.changes(), [("left", "pinch"), ("right", "tripod"),
                                          ("right", "lateral"), ("right", "tripod")])
        self.assertEqual([self.grasp("name", "left"), self.grasp("name")], ["pinch", "tripod"])

    def test_a_change_waits_until_the_hand_has_let_go(self):
        self.start()
        self.hold(sphere=0.03)
        self.select("pinch")
        self.press("a")
        self.squeeze(1)
        self.trigger(False)
        self.assertEqual([self.grasp("name"), self.grasp("chosen"), self.changes()],
                         ["power", "point", []])
        self.squeeze(0)
        self.assertEqual([self.grasp("name"), self.changes()], ["point", [("right", "point")]])

    def test_a_wrong_choice_says_why(self):
        self.start_with({"A/broken": POWER.replace("BoneName3=", "Name3="), "B/other": POWER},
                        bindings="[settings]\ngrasp_skeleton = LeftHand\ngrasp_first = pinch")
        for name, cause in (("tripd", 'did you mean "tripod"'), ("broken", "lacks BoneName3"),
                            ("other", "grasp_skeleton"), ("../x", "name")):
            self.assertIn(cause, self.refusal(self.game, "grasp.select", hand="left", name=name).message)
        self.assertIn("left", self.refusal(self.game, "grasp.select", hand="up", name="pinch").message)
        self.assertEqual([self.grasp("name"), self.changes()], ["pinch", []])
        self.assertIn("broken.ini", self.game.events("settings.error")[0]["message"])

    def test_a_strength_out_of_range_is_told(self):
        for strength in "-0.5", "50":
            self.write("user.ini", f"[settings]\ngrasp_haptics = {strength}", self.daemon.settings)
            self.start(profiles=True)
            self.assertIn(f"grasp_haptics must be from 0 to 1, not {strength}",
                          self.game.events("settings.error")[0]["message"])

    def test_a_hand_prefers_its_own_file_to_a_mirrored_one(self):
        self.start_with({"SK_Left/cup": rerigged(POWER, SAME, mirrored=True, name="L{finger}{number}",
                                                 skeleton="SK_Left"),
                         "SK_Right/cup": rerigged(POWER, SAME, name="R{finger}{number}")},
                        bindings="[settings]\ngrasp_first = cup")
        self.assertIsNotNone(self.grasp("bone/Lindex1", "left"))
        self.assertIsNotNone(self.grasp("bone/Rindex1"))
        self.assertEqual(self.changes(), [])

    def test_the_choice_outlasts_a_new_script(self):
        self.start()
        self.select("lateral")
        self.game.call("path.watch", paths=["/grasp"])
        self.game.call("session.reload", stock="xr")
        self.assertEqual(self.game.values("/grasp/right/name")[-1], "lateral")
        self.assertEqual(self.changes(), [("right", "lateral")])

    def test_a_replay_has_only_the_stock_grasps(self):
        self.write("grasps/A/mine.ini", POWER, self.daemon.settings)
        self.start()
        self.assertNotIn("mine", self.grasp("names"))
        self.assertIn("profiles", self.refusal(self.game, "grasp.new", name="other").message)

    def test_files_reach_a_running_game_and_a_broken_save_keeps_the_last(self):
        self.start(profiles=True)
        self.game.call("path.watch", paths=["/grasp/right"])
        bone = "/grasp/right/bone/index_02_r"
        self.connect().call("grasp.set", grasp="power", step=0, bone="index_02_r", space="before",
                            pitch=-90, yaw=0, roll=0)
        self.wait_for(lambda: degrees_between(self.game.values(bone)[-1][3:], turned(-90, 0)) < 0.01)

        mine = self.write("grasps/New/mine.ini", POWER, self.daemon.settings)
        self.wait_for(lambda: "mine" in self.grasp("names"))
        self.select("mine")
        self.wait_for(lambda: mine.write_text(POWER[:2000]) and self.game.events("settings.error"))
        self.assertEqual(self.grasp("name"), "mine")
        mine.unlink()
        self.wait_until_equal(self.changes, [("right", "mine"), ("right", "power")])


if __name__ == "__main__":
    unittest.main()
