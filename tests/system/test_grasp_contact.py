"""Fingers that close on a thing: where they stop, and the forces and the rumble that result."""
import itertools
import math
import unittest

from closing_hands import GRIP, IN_PALM, POWER, HandTest
from grasp_maths import REAL, SAME, degrees_between, inverse
from harness import needs_data
from space import at, rotate, turned, within

FINGER_RADIUS, SINKING = 0.008, 0.0008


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
