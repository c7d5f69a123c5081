"""Grasps that are made from a hand's animation in a glTF file."""
import math
import unittest

from closing_hands import HandTest
from grasp_maths import SAME, degrees_between
from model_files import Gltf, add_bending, add_hand, animated_hand
from space import turned


class FromAnimation(HandTest):
    def new(self, gltf, *words, status=0):
        return self.ctl("grasp", "new", "fist", "--force", "--from", self.write("my hand.glb", gltf.binary()),
                        *words, status=status)

    def play(self, gltf, *words):
        self.new(gltf, *words)
        self.assertEqual(self.ctl("grasp", "check", "fist").stderr, "")
        self.start(profiles=True)
        for side in "left", "right":
            self.select("fist", side)

    def assert_bends(self, bone, bends, side="right"):
        for amount, degrees in bends.items():
            self.squeeze(amount, side)
            self.assertLess(degrees_between(self.grasp(f"bone/{bone}", side)[3:], turned(degrees, 0)), 0.02)

    def test_a_game_gets_the_files_own_bones_and_rotations_and_the_other_hand_mirrored(self):
        self.play(animated_hand())
        self.assertEqual(self.grasp("skeleton"), "my_hand")
        self.assert_bends("Index2_R", {0: 0, 0.25: 15, 1: 60})
        self.assert_bends("Pinky3_L", {0.5: 30}, "left")
        self.assertLess(degrees_between(self.grasp("bone/Thumb1_R")[3:], turned(-45, 2)), 0.02)
        self.assertLess(degrees_between(self.grasp("bone/Thumb1_L", "left")[3:], turned(45, 2)), 0.02)

    def test_the_fingers_of_any_rig_bend_toward_the_palm(self):
        """In a right grip the fingers point along -Y, the palm faces -X, and the thumb is at -Z."""
        expected = [[-math.sin(bend), -math.cos(bend), 0] for bend in map(math.radians, (60, 120, 180))]
        for rig in ({}, {"metacarpals": True}, {"left": True, "name": "rig:LeftHand{finger}{number}"},
                    {"tip": "_end", "name": "f_{finger}.0{number}.R"}):
            with self.subTest(**rig):
                self.play(animated_hand(**rig))
                self.squeeze(1)
                thumb, *fingers = self.fingers()
                for finger in fingers:
                    for start, end, direction in zip(finger, finger[1:], expected):
                        actual = [(b - a) / math.dist(start, end) for a, b in zip(start, end)]
                        self.assertLess(math.dist(actual, direction), 0.001)
                self.assertLess(thumb[3][2], thumb[0][2] - 0.03)

    def test_a_thumb_may_hang_from_the_index_fingers_bone_in_the_palm(self):
        gltf = animated_hand(metacarpals=True)
        nodes = {node["name"]: node for node in gltf.json["nodes"]}
        nodes["Index0_R"]["children"].append(nodes["wrist"]["children"].pop(0))
        for number, finger in enumerate(("Index", "Middle", "Ring", "Pinky"), 1):
            nodes[f"{finger}0_R"]["name"] = f"palm.0{number}.R"
        self.play(gltf)
        self.assert_bends("Pinky1_R", {1: 60})
        self.assert_bends("palm.04.R", {1: 0})

    def test_the_steps_run_from_most_open_to_most_closed_whatever_else_it_does(self):
        for what, bends in (("pauses", {0: 10, 1: 10, 2: 70, 5: 70}), ("loops", {0: 10, 1: 70, 3: 10}),
                            ("opens", {0: 70, 2: 70, 3: 10}), ("winds up", {0: 30, 1: 10, 2: 70})):
            with self.subTest(what):
                self.play(animated_hand(bends))
                self.assert_bends("Ring1_R", {0: 10, 0.5: 40, 1: 70})

    def test_it_keeps_the_animations_timing(self):
        self.play(animated_hand({0: 0, 1: 50, 2: 60}), "--steps", 5)
        self.assert_bends("Ring1_R", {0.25: 25, 0.5: 50, 0.75: 55})

    def test_a_single_pose_is_reached_from_the_rest_pose(self):
        self.play(animated_hand({0: 80}))
        self.assert_bends("Ring1_R", {0: 0, 0.5: 40, 1: 80})

    def test_one_of_two_hands_and_of_several_animations_is_chosen(self):
        gltf = Gltf()
        right, left = add_hand(gltf), add_hand(gltf, "{finger}{number}_L", left=True)
        add_bending(gltf, "Both", right[3:] + left[3:], {0: 0, 1: 20})
        add_bending(gltf, "Left", left[3:], {0: 0, 1: 50})
        self.assertIn('name one of its animations: "Both", "Left"', self.new(gltf, status=1).stderr)
        self.assertIn("do not close", self.new(gltf, "--animation", "Left", status=1).stderr)
        self.play(gltf, "--animation", "Left", "--hand", "left", "--skeleton", "Robot")
        self.assert_bends("Ring1_L", {1: 50}, "left")
        self.assertEqual(self.grasp("skeleton", "left"), "Robot")

    def test_what_cannot_be_a_grasp_is_refused_with_the_cause(self):
        still = Gltf()
        add_hand(still)
        unordered = animated_hand()
        unordered.json["nodes"][1]["name"] = "Thumb9_R"
        for gltf, words, cause in (
                (Gltf({"mesh": 0}), [], "it has no hand"), (still, [], "it has no animation"),
                (animated_hand(), ["--animation", "Wave"], 'no animation "Wave", only "Fist"'),
                (animated_hand(), ["--hand", "left"], "it has 0 left hands"),
                (animated_hand(), ["--steps", 1], "from 2 to 256 steps"),
                (animated_hand(name="{finger}{number}\n[x]"), [], "rename the bone"),
                (animated_hand(name="{finger}{number}", left=True), [], "it is a left hand"),
                (unordered, [], '"Thumb9_R" is out of order')):
            with self.subTest(cause):
                self.assertIn(cause, self.new(gltf, *words, status=1).stderr)
        self.assertFalse((self.daemon.settings / "grasps").exists())

    def test_the_method_names_what_a_bone_lacks(self):
        self.start(profiles=True)
        bone = {"name": "a", "finger": 1, "type": 1, "rotations": [SAME, SAME]}
        for wrong, cause in (({"name": 1}, '"name"'), ({"finger": 6}, '"finger"'), ({"type": None}, '"type"'),
                             ({"rotations": [SAME] * 3}, "as many"), ({"rotations": [[0] * 4] * 2}, "quaternions")):
            with self.assertRaisesRegex(Exception, f"bone 1 .*{cause}"):
                self.game.call("grasp.new", name="n", skeleton="s", bone_axis=[0, 1, 0],
                               bones=[bone, {**bone, **wrong}])


if __name__ == "__main__":
    unittest.main()
