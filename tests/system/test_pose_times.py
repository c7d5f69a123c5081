"""The time and the velocities of poses, where their supplier gives them and where it does not."""
import math
import time
import unittest

from space import RoomTest, at
from test_hands import hand

GRIP = "/dev/spatial/input/right/grip"


class Rates(RoomTest):
    def start(self, **parameters):
        super().start(**parameters)
        self.game.call("path.watch", paths=[GRIP])

    def move(self, seconds, pose, **given):
        self.wait(seconds)
        self.game.set("spatial", {"right/grip": pose, **{f"right/grip/{key}": given[key] for key in given}})

    def rates(self):
        return [self.get(f"{GRIP}/{name}") for name in ("velocity", "angular_velocity")]

    def test_they_are_worked_out_and_come_to_rest_by_themselves(self):
        self.start()
        for frame in range(10):
            self.move(0.01, at(0, 1, -0.02 * frame, yaw=math.degrees(0.03 * frame)))
        self.assertEqual(self.rates(), [[0, 0, -2], [0, 3, 0]])
        self.wait(0.06)
        self.assertEqual(self.rates(), [[0] * 3] * 2)
        self.assertAlmostEqual(self.game.get(f"{GRIP}/time"), 0.1e9, delta=1)

    def test_the_suppliers_times_count_however_unevenly_its_reports_come(self):
        self.start()
        for frame, gap in enumerate((0.01, 0.002, 0.019, 0.001)):
            self.move(gap, at(0.01 * frame, 1, 0), time=(500 + frame) * 10**7)
        self.assertEqual([self.rates()[0], self.game.get(f"{GRIP}/time")], [[1, 0, 0], 503 * 10**7])

    def test_times_that_go_back_or_are_absurd_give_no_absurd_velocity(self):
        self.start()
        for frame, nanoseconds in enumerate((2 * 10**9, 10**9, 2**63 - 1, -5, 2 * 10**9)):
            self.move(1, at(0.01 * frame, 1, 0), time=nanoseconds)
            self.assertLess(abs(self.rates()[0][0]), 0.02)

    def test_a_pose_that_is_found_again_has_not_moved(self):
        self.start()
        self.move(0.01, at(0, 1, 0))
        self.move(0.01, at(0.01, 1, 0))
        self.move(0.01, None)
        self.assertEqual([self.rates()[0], self.game.get(f"{GRIP}/time")], [[0] * 3, 0])
        self.move(0.01, at(1, 1, 0))
        self.assertEqual(self.rates()[0], [0] * 3)

    def test_a_bare_hands_grip_has_the_time_of_its_joints(self):
        self.start()
        self.game.set("hand", {**hand(), "right/time": 7 * 10**9})
        self.assertEqual(self.game.get(f"{GRIP}/time"), 7 * 10**9)

    def test_a_remapped_pose_has_the_velocity_of_what_it_shows(self):
        self.start(bindings="[remap]\nspatial/right/grip = spatial/left/grip")
        for frame in range(3):
            self.wait(0.01)
            self.game.set("spatial", {"left/grip": at(0.01 * frame, 1, 0), "right/grip/velocity": [0, 9, 0]})
        self.assertEqual(self.rates()[0], [1, 0, 0])

    def test_on_a_real_clock_the_time_is_the_systems(self):
        self.start(clock="real")
        before = time.monotonic_ns()
        self.game.set("spatial", {"right/grip": at(0, 1, 0)})
        self.assertTrue(before <= self.game.get(f"{GRIP}/time") <= time.monotonic_ns())


if __name__ == "__main__":
    unittest.main()
