"""What the tests of grasps share: a hand that can hold a thing and close on it."""
import itertools
import math

from grasp_maths import FINGERS, SAME, STOCK
from space import RoomTest, at, within

POWER = (STOCK / "power.ini").read_text()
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
