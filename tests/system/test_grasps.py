"""Hands that close: their bones, their choice of grasp, and what they meet."""
import itertools
import math
import unittest

from grasp_maths import (FINGERS, REAL, SAME, STOCK, Grasp, degrees_between, in_our_space, inverse,
                         rerigged)
from harness import actions, needs_data
from space import RoomTest, at, multiply, rotate, turned, within
from test_hands import hand

POWER = (STOCK / "power.ini").read_text()
FINGER_RADIUS, SINKING = 0.008, 0.0008
GRIP = at(0.3, 1.2, -0.4, yaw=40, pitch=25, roll=-70)

# In a right grip's frame the palm faces -X, the fingers point along -Y, and the thumb is at -Z.
IN_PALM = [-0.02, -0.03, 0]


class HandTest(RoomTest):
    def squeeze(self, amount, side="right"):
        self.game.set("xr", {f"{side}/squeeze/value": amount})

    def select(self, name, side="right"):
        self.game.call("grasp.select", hand=side, name=name)

    def grasp(self, path, side="right"):
        return self.game.get(f"/grasp/{side}/{path}")

    def fingers(self, side="right"):
        """Each finger's four joints, from the grip."""
        numbers = self.grasp("joints", side)
        return [[numbers[3 + 12 * finger + 3 * i:][:3] for i in range(4)] for finger in range(5)]

    def tips(self, side="right"):
        return [finger[3] for finger in self.fingers(side)]

    def forces(self, side="right"):
        return [self.grasp(f"force/{finger}", side) for finger in FINGERS]

    def hold(self, pose=(*IN_PALM, *SAME), side="right", node=1, **shape):
        self.game.call("scene.add", id=node, role="interactable", pose=within(GRIP, pose), **shape)
        self.game.set("spatial", {f"{side}/grip": GRIP, f"{side}/aim": GRIP})
        self.trigger(True, side)
        self.assertEqual(self.get("select", side), node)

    def drop(self, side="right"):
        self.trigger(False, side)
        self.squeeze(0, side)
        self.game.call("scene.remove", id=1)

    def start_with(self, files, **parameters):
        for name, text in files.items():
            self.write(f"grasps/{name}.ini", text, self.daemon.settings)
        self.start(profiles=True, **parameters)

    def changes(self):
        return [(body["hand"], body["name"]) for body in self.game.events("grasp.changed")]

    def assertSameFingers(self, actual, expected, metres=1e-4):
        for a, b in zip(itertools.chain(*actual), itertools.chain(*expected), strict=True):
            self.assertLess(math.dist(a, b), metres)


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


def box_distance(half):
    return lambda point: math.hypot(*(max(abs(p) - h, 0) for p, h in zip(point, half)))


def capsule_distance(radius, half_height):
    return lambda p: math.hypot(p[0], max(abs(p[1]) - half_height, 0), p[2]) - radius


CUBE = dict(vertices=[c for corner in itertools.product((-1, 1), repeat=3) for c in corner],
            triangles=[0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6,
                       0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3])
ACROSS_PALM = [*IN_PALM, *turned(90, 0)]
HALF = [0.02, 0.04, 0.025]

SHAPES = {
    "sphere": (dict(sphere=0.03), capsule_distance(0.03, 0)),
    "scaled sphere": (dict(sphere=3, scale=0.01), capsule_distance(0.03, 0)),
    "capsule": (dict(capsule=[0.02, 0.05]), capsule_distance(0.02, 0.05)),
    "box": (dict(box=HALF), box_distance(HALF)),
    "scaled box": (dict(box=[1, 1, 1], scale=[0.02, -0.04, 0.025]), box_distance(HALF)),
    "scaled mesh": (dict(mesh=1, scale=HALF), box_distance(HALF)),
}


class Squeezing(HandTest):
    def gaps(self, distance, pose, side="right"):
        """Between each finger's skin and the shape, by brute force."""
        def gap(point):
            return distance(rotate(inverse(pose[3:]), [a - b for a, b in zip(point, pose)]))
        return [min(gap([a + (b - a) * i / 20 for a, b in zip(start, end)])
                    for start, end in zip(finger, finger[1:]) for i in range(21)) - FINGER_RADIUS
                for finger in self.fingers(side)]

    def test_fingers_close_on_the_part_of_a_whole_that_has_snapped_into_the_hand(self):
        self.start()
        self.hold(ACROSS_PALM, capsule=[0.015, 0.06])
        self.squeeze(1)
        alone = self.fingers()
        self.drop()

        for node, keys in enumerate((
            {"role": "interactable", "whole": True, "pull": True, "pose": within(GRIP, [0, 0, -2, *SAME])},
            {"parent": 1, "box": [0.2, 0.2, 0.01]},
            {"parent": 1, "attach": "right", "pose": [0, 0, -0.5, *SAME]},
            {"parent": 3, "capsule": [0.015, 0.06], "pose": ACROSS_PALM},
        ), 1):
            self.game.call("scene.add", id=node, **keys)
        self.trigger(True)
        self.wait(1)
        self.squeeze(1)
        self.assertEqual(self.get("part"), 4)
        self.assertSameFingers(self.fingers(), alone, 0.001)
        self.assertTrue(any(self.forces()))

    def check_stops_at_each_shape(self, side="right"):
        self.game.call("scene.mesh", mesh=1, **CUBE)
        pose = [ACROSS_PALM[0] * (1 if side == "right" else -1), *ACROSS_PALM[1:]]
        for name, (shape, distance) in SHAPES.items():
            with self.subTest(name):
                self.hold(pose, side, **shape)
                at_rest = self.gaps(distance, pose, side)
                self.squeeze(1, side)
                gaps, forces = self.gaps(distance, pose, side), self.forces(side)
                self.drop(side)
                self.assertTrue(all(forces[1:3]), forces)
                for gap, start, force in zip(gaps, at_rest, forces):
                    self.assertGreater(gap, min(start, 0) - 2.5 * SINKING)
                    self.assertEqual(gap < 0.0001, force > 0)

    def test_fingers_stop_at_every_shape(self):
        self.start()
        self.check_stops_at_each_shape()

    def test_so_do_those_of_the_left_hand(self):
        self.start()
        self.check_stops_at_each_shape("left")

    @needs_data
    def test_and_those_of_the_real_files(self):
        self.start_with({f"SK_RightHand/{path.stem}": path.read_text() for path in REAL.iterdir()})
        for name in "Lateral", "Tripod":
            self.select(name)
            self.check_stops_at_each_shape()

    def test_the_force_is_how_far_the_input_is_past_the_touch_and_the_finger_wraps(self):
        self.start()
        self.hold(ACROSS_PALM, capsule=[0.03, 0.05])
        amounts = [i / 100 for i in range(101)]
        forces, knuckles, ends = zip(*(self.squeeze(amount) or (
            self.grasp("force/middle"), self.grasp("bone/middle_01_r"), self.grasp("bone/middle_03_r"))
            for amount in amounts))
        first = next(i for i, force in enumerate(forces) if force)
        self.assertTrue(5 < first < 80)
        touch = amounts[first] - forces[first]
        self.assertTrue(amounts[first - 1] <= touch + 1e-6 < amounts[first] + 1e-6)
        for amount, force in zip(amounts[first:], forces[first:]):
            self.assertAlmostEqual(force, amount - touch, 4)
        self.assertEqual({tuple(pose) for pose in knuckles[first:]}, {tuple(knuckles[first])})
        self.assertNotEqual(ends[first], ends[-1])
        self.assertEqual(ends[-5], ends[-1])

    def test_the_fingers_that_stop_are_those_of_the_hand_that_the_interactor_is_now_in(self):
        self.start()
        self.game.call("interactor.update", interactor="left", enabled=False)
        self.game.call("interactor.update", interactor="right", hand="left")
        for reloaded in False, True:
            with self.subTest(reloaded=reloaded):
                if reloaded:
                    self.game.call("session.reload")
                self.game.set("spatial", {"left/grip": GRIP})
                self.hold([0.02, -0.03, 0, *SAME], sphere=0.03)
                self.squeeze(1, "left")
                self.squeeze(1)
                touches = [any(self.forces(side)) for side in ("left", "right")]
                self.drop()
                self.assertEqual(touches, [True, False])

    def test_the_fastest_squeeze_stops_at_a_single_triangle_as_the_slowest_does(self):
        self.start()
        self.game.call("scene.mesh", mesh=1, vertices=[0, -1, -1, 0, -1, 1, 0, 1, 0], triangles=[0, 1, 2])
        shapes = []
        for amounts in [1], [i / 50 for i in range(51)]:
            self.hold([-0.025, 0, 0, *SAME], mesh=1)
            for amount in amounts:
                self.squeeze(amount)
            shapes.append(self.fingers())
            self.drop()
        self.assertSameFingers(*shapes, metres=1e-6)
        for finger in shapes[0][1:]:
            self.assertAlmostEqual(min(joint[0] for joint in finger), -0.025 + FINGER_RADIUS,
                                   delta=SINKING)

    def test_they_keep_their_hold_as_the_player_moves_and_feel_a_thing_shrink(self):
        self.start()
        self.hold(sphere=0.03)
        self.squeeze(1)
        fingers, forces = self.fingers(), self.forces()
        self.game.set("spatial", {"right/grip": at(1, 0.5, 2, yaw=170, roll=30)})
        self.game.call("origin.set", pose=at(40, 3, -20, yaw=77))
        self.assertEqual([self.fingers(), self.forces()], [fingers, forces])
        self.game.call("scene.update", id=1, scale=0.5)
        self.assertLess(self.forces()[2], forces[2])
        self.game.call("scene.remove", id=1)
        self.assertEqual(self.forces(), [0] * 5)

    def test_they_catch_up_with_a_thing_that_has_kept_changing(self):
        self.start()
        self.hold(sphere=0.03)
        self.squeeze(1)
        fingers = self.fingers()
        for size in [*range(50, 100), 100]:
            self.game.notify("scene.update", id=1, scale=0.4 if size % 2 else size / 100)
        self.wait(0.3)
        self.assertSameFingers(self.fingers(), fingers)

    def test_what_a_ray_holds_and_what_lies_on_the_back_of_the_hand_stop_nothing(self):
        self.start()
        self.squeeze(1)
        free = self.fingers()
        for pose, size in ([0, 0, -2, *SAME], 0.1), ([0.05, -0.04, 0, *SAME], 0.02):
            self.hold(pose, box=[size] * 3)
            self.squeeze(1)
            self.assertEqual([self.fingers(), self.forces()], [free, [0] * 5])
            self.drop()

    def test_half_a_squeeze_closes_every_finger_on_a_hilt_3_cm_thick(self):
        self.start()
        opened = self.tips()
        for place in [0, 0, 0], [0, -0.015, 0], [0, -0.03, 0]:
            with self.subTest(place):
                pose = [*place, *turned(90, 0)]
                self.hold(pose, capsule=[0.015, 0.06])
                self.squeeze(0.5)
                moved = list(map(math.dist, self.tips(), opened))
                gaps, forces = self.gaps(capsule_distance(0.015, 0.06), pose), self.forces()
                self.drop()
                self.assertGreater(min(moved), 0.04)
                self.assertGreater(min(forces), 0.05)
                self.assertLess(max(map(abs, gaps[1:])), 2.5 * SINKING)

    def test_each_type_of_control_has_its_shape_whatever_its_collider(self):
        """Which of the four fingers are curled, and which reach for the thumb."""
        self.start()
        shapes = {"button": "-ccc", "slider": "t---", "knob": "ttcc", "lever": "cccc", "shaft": "cccc",
                  "pedal": "cccc"}
        for (kind, expected), size in itertools.product(shapes.items(), (0.005, 0.015, 0.1)):
            with self.subTest(kind, size=size):
                self.hold(box=[size] * 3, name="c", control={"type": kind})
                bends = [degrees_between(self.grasp(f"bone/{finger}_02_r")[3:], SAME)
                         for finger in ("index", "middle", "ring", "pinky")]
                self.drop()
                ranges = {"-": (0, 28.1), "t": (27.9, 48.1), "c": (47.9, 95.1)}
                for bend, letter in zip(bends, expected):
                    self.assertTrue(ranges[letter][0] <= bend <= ranges[letter][1], bends)

    def test_a_skeleton_without_that_grasp_closes_in_its_own(self):
        self.start_with({"Mine/fist": POWER}, bindings="[settings]\ngrasp_skeleton = Mine")
        self.hold(sphere=0.01, name="c", control={"type": "lever"})
        self.assertGreater(degrees_between(self.grasp("bone/pinky_02_r")[3:], SAME), 60)

    def test_a_hand_closes_on_a_control_in_the_grasp_that_the_game_has_for_it(self):
        self.start(bindings="[settings]\ngrasp_slider = point")
        self.hold(sphere=0.02, name="horn", control={"type": "slider", "action": "", "animation": ""})
        self.assertLess(degrees_between(self.grasp("bone/index_02_r")[3:], SAME), 10)
        self.assertGreater(degrees_between(self.grasp("bone/pinky_02_r")[3:], SAME), 60)
        self.assertEqual([self.grasp("name"), self.changes()], ["power", []])
        self.trigger(False)
        self.assertLess(degrees_between(self.grasp("bone/pinky_02_r")[3:], SAME), 10)


class Feeling(HandTest):
    def motor(self, side="right"):
        self.wait(1)
        levels = [body["value"][0] for body in self.game.events("device.output")
                  if body["output"] == f"{side}/haptic"]
        return levels[-1] if levels else 0

    def test_the_forces_drive_that_hands_motor_until_the_hold_ends(self):
        self.start()
        endings = (lambda: self.trigger(False), lambda: self.game.call("scene.remove", id=node),
                   lambda: self.game.call("session.reload", stock="xr"),
                   lambda: self.game.call("session.focus", focused=False))
        for node, end in enumerate(endings, 1):
            self.trigger(False)
            self.hold(node=node, sphere=0.03 + node / 1000)
            self.squeeze(0)
            self.assertEqual(self.motor(), 0)
            self.squeeze(0.8)
            level = self.motor()  # the first time, nobody has asked for a path
            self.assertGreater(level, 0.05)
            self.assertAlmostEqual(level, 0.5 * sum(self.forces()) / 5, 5)
            self.assertEqual(self.motor("left"), 0)
            end()
            self.assertEqual(self.motor(), 0)

    def test_the_squeeze_that_keeps_a_thing_has_forces_and_drives_no_motor(self):
        self.start()
        self.hold(sphere=0.03)
        self.trigger(False)
        self.squeeze(1)
        self.assertGreater(max(self.forces()), 0.1)
        self.assertEqual(self.motor(), 0)

    def test_the_players_strength_scales_it(self):
        self.write("user.ini", "[settings]\nhaptics = 0.25\ngrasp_haptics = 1", self.daemon.settings)
        self.start(profiles=True)
        self.hold(sphere=0.03)
        self.squeeze(0.9)
        self.assertAlmostEqual(self.motor(), 0.25 * sum(self.forces()) / 5, 5)
        self.assertGreater(self.motor(), 0)
        self.game.call("binding.set", **{"class": "settings"}, action="haptics", inputs="0")
        self.assertEqual(self.motor(), 0)


if __name__ == "__main__":
    unittest.main()
