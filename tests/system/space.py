"""Poses for tests, and a game with a headset and a scene."""
import math

from harness import DaemonTest

UPRIGHT = [0, 0, 0, 1]


def multiply(a, b):
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return [aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
            aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz]


def rotate(q, vector):
    return multiply(multiply(q, [*vector, 0]), [-q[0], -q[1], -q[2], q[3]])[:3]


def within(parent, child):
    return [*(a + b for a, b in zip(parent, rotate(parent[3:], child[:3]))),
            *multiply(parent[3:], child[3:])]


def turned(degrees, axis):
    half = math.radians(degrees) / 2
    return [*(math.sin(half) * (i == axis) for i in range(3)), math.cos(half)]


def at(x, y, z, yaw=0, pitch=0, roll=0):
    return [x, y, z, *multiply(multiply(turned(yaw, 1), turned(pitch, 0)), turned(roll, 2))]


def looking(eye, point):
    x, y, z = (b - a for a, b in zip(eye, point))
    return at(*eye, math.degrees(math.atan2(-x, -z)), math.degrees(math.atan2(y, math.hypot(x, z))))


def rounded(value):
    if isinstance(value, list):
        return [rounded(number) for number in value]
    return round(value, 3) + 0 if isinstance(value, float) else value


class RoomTest(DaemonTest):
    """The stock script "xr" unless told, with a floor to teleport on, whose id is 100."""

    def start(self, **parameters):
        self.game = self.open(**({} if "script" in parameters else {"stock": "xr"}), **parameters)
        for device in "xr", "spatial", "hand":
            self.game.add(device)
        self.game.call("scene.add", id=100, box=[50, 0.5, 50], pose=at(0, -0.5, 0), role="teleport")
        self.time = 0

    def box(self, node, *position, size=0.1, **more):
        self.game.call("scene.add", id=node, box=[size] * 3, pose=at(*position),
                       **{"role": "interactable", **more})

    def wait(self, seconds):
        self.time += seconds
        self.game.call("clock.advance", t=self.time)

    def aim(self, pose, side="right"):
        self.game.set("spatial", {f"{side}/aim": pose})

    def trigger(self, down, side="right"):
        self.game.set("xr", {f"{side}/trigger/value": float(down)})

    def stick(self, x, y, side="right"):
        self.game.set("xr", {f"{side}/thumbstick": [x, y]})

    def finger(self, *position):
        self.game.set("hand", {"right/index_tip": at(*position) if position else None})

    def get(self, path, interactor="right", player=1):
        return rounded(self.game.get(path if path[0] == "/" else f"/interactor/{interactor}/{path}",
                                     player))

    def take_events(self):
        self.last_events = [body for kind, body in self.game.take()
                            if kind == "event" and "interactor" in body]
        return self.last_events

    def happened(self):
        return [f"{body['interactor']} {body['event']} {body['id']}" for body in self.take_events()]


class BodyTest(RoomTest):
    """A player whose head is tracked, 1.7 m over the scene's zero."""

    def start(self, **parameters):
        super().start(**parameters)
        self.head(0, 1.7, 0)

    def head(self, *position):
        self.game.set("spatial", head=at(*position))

    def block(self, node, x=(-10, 10), y=(0, 3), z=(-10, 10), **more):
        """Adds a box that spans these ranges."""
        self.game.call("scene.add", id=node, box=[(high - low) / 2 for low, high in (x, y, z)],
                       pose=at(*((low + high) / 2 for low, high in (x, y, z))), **more)

    def walk(self, seconds, right=0, ahead=1):
        self.stick(right, ahead, "left")
        self.wait(seconds)
        self.stick(0, 0, "left")

    def feet(self):
        """The point under the head, at the origin's height."""
        x, _, z = self.game.get("/dev/spatial/input/head")[:3]
        return within(self.game.get("/origin"), at(x, 0, z))[:3]

    def assert_feet(self, *expected, within=0.001):
        feet = self.feet()
        self.assertLess(math.dist(feet, expected), within, f"the feet are at {feet}")
