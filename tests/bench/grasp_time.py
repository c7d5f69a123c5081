"""The daemon's processor time for a step, with and without two hands that grasp."""
import math
import statistics
import unittest

from space import RoomTest, at, turned, within
from step_time import microseconds_a_step

ROUNDS = 3
SIDES = ("left", -0.3, 1), ("right", 0.3, -1)

# Every tick is a step in which the player walks, and both hands squeeze by another amount.
SCRIPT = """
local time = 0
function startup()
  interact.action("walk", "vec2")
  interact.locomotion { walk = "walk" }
  for _, side in ipairs { "left", "right" } do
    interact.action("select_" .. side, "button")
    interact.action("VERB_" .. side, "axis")
    interact.interactor(side, { pose = "/dev/spatial/input/" .. side .. "/aim",
      select = "select_" .. side, hand = HAND, grip = "/dev/spatial/input/" .. side .. "/grip" })
  end
end
function poll(dt)
  time = time + dt
  interact.set("/action/VERB_left", 0.5 + 0.5 * math.sin(7 * time))
  interact.set("/action/VERB_right", 0.5 + 0.5 * math.cos(7 * time))
end
"""
BINDINGS = """[xr]
walk = left/thumbstick
select_left = left/trigger/value
select_right = right/trigger/value
[settings]
walk_speed = 0.01
"""


def ball(rings):
    """A mesh of 4 rings² triangles, 3 cm in radius."""
    def at_grid(ring, slice_):
        up, round_ = math.pi * ring / rings, math.pi * slice_ / rings
        return [0.03 * math.sin(up) * math.cos(round_), 0.03 * math.cos(up),
                0.03 * math.sin(up) * math.sin(round_)]
    width = 2 * rings + 1
    return {"vertices": [c for ring in range(rings + 1) for i in range(width) for c in at_grid(ring, i)],
            "triangles": [ring * width + i + corner for ring in range(rings) for i in range(width - 1)
                          for corner in (0, 1, width, 1, width + 1, width)]}


class Step(RoomTest):
    def cost(self, hands, shape=None, watch=()):
        """Without hands, the interactors belong to none and the actions have other names."""
        script = SCRIPT.replace("VERB", "grasp" if hands else "other")
        script = script.replace("HAND", "side" if hands else '"none"')
        self.start(script=script, bindings=BINDINGS)
        self.game.call("scene.mesh", mesh=1, **ball(50))
        self.game.call("path.watch", paths=list(watch) if hands else [])
        for node, (side, x, sign) in enumerate(SIDES, 1):
            grip = at(x, 1.2, 0, pitch=15)
            self.game.set("spatial", {f"{side}/aim": grip, f"{side}/grip": grip})
            if shape:
                self.game.call("scene.add", id=node, role="interactable", **shape,
                               pose=within(grip, [0.02 * sign, -0.03, 0, *turned(90, 0)]))
                self.trigger(True, side)
                self.assertEqual(self.get("select", side), node)
        self.stick(0, 1, "left")
        cost = microseconds_a_step(self)
        if hands and shape:
            self.wait_for(lambda: self.wait(0.1) or self.get("/grasp/left/force/middle"))
        self.game.close()
        return cost

    def report(self, what, **case):
        costs = [(self.cost(False, **case), self.cost(True, **case)) for _ in range(ROUNDS)]
        without, grasping = map(statistics.median, zip(*costs))
        print(f"{what}: a step takes {grasping:.1f} us, which is {grasping - without:.1f} us more "
              f"than without grasps, or {grasping / without:.2f} times")

    def test_two_hands(self):
        box = {"box": [0.02, 0.04, 0.025]}
        self.report("Two empty hands, with no path watched")
        self.report("Two hands squeeze boxes, with no path watched", shape=box)
        self.report("Two hands squeeze boxes, with every path sent", shape=box, watch=["/grasp"])
        self.report("The same with meshes of 10,000 triangles", shape={"mesh": 1}, watch=["/grasp"])


if __name__ == "__main__":
    unittest.main()
