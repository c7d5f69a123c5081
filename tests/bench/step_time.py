"""The daemon's processor time for a step with two hands among 10,000 boxes."""
import random
import unittest

from space import RoomTest, at

SECONDS = 40
TICKS_A_SECOND = 250


def microseconds_a_step(room):
    before = room.daemon.cpu_seconds()
    for _ in range(SECONDS):
        room.wait(1)
        room.game.notifications.clear()
    return (room.daemon.cpu_seconds() - before) * 1e6 / (SECONDS * TICKS_A_SECOND)


class Step(RoomTest):
    def setUp(self):
        super().setUp()
        self.start(bindings="[settings]\nwalk_speed = 1")
        chance = random.Random(1)
        for node in range(1000, 11000):
            self.game.notify("scene.add", id=node, box=[0.25] * 3, role="interactable",
                             pose=at(chance.uniform(-50, 50), chance.uniform(0, 20),
                                     chance.uniform(-50, 50), *chance.sample(range(360), 3)))
        for side, x in ("left", -0.2), ("right", 0.2):
            self.game.set("spatial", {f"{side}/{name}": at(x, 1.2, 0, pitch=15)
                                      for name in ("aim", "grip")})
        self.game.call("path.watch", paths=["/interactor", "/origin"])

    def measure(self, what):
        self.stick(0, 1, "left")  # walking makes every step change every line
        cost = microseconds_a_step(self)
        self.assertAlmostEqual(self.get("/origin")[2], -SECONDS, delta=0.1)
        print(f"A step with {what} among 10,000 boxes: {cost:.1f} us")

    def test_two_hands_and_an_arc(self):
        self.stick(0, 1)
        self.measure("two hands and a teleport arc")
        self.assertEqual(self.get("mode"), "teleport")

    def test_a_body_that_scrapes_along_a_wall_over_a_bumpy_mesh(self):
        """One mesh has both the ground and the wall, which leans in by 5 cm in each metre walked."""
        chance = random.Random(3)
        rows, columns = 400, 26
        vertices = []
        for row in range(rows):
            z = 2 - row / 8
            wall = 0.2 + z / 20
            for column in range(columns - 1):
                vertices += [wall - (columns - 2 - column) / 4, chance.uniform(0, 0.03), z]
            vertices += [wall, 3, z]
        corners = [row * columns + column for row in range(rows - 1) for column in range(columns - 1)]
        self.game.call("scene.mesh", mesh=1, vertices=vertices, triangles=[
            corner + step for corner in corners for step in (0, 1, columns, 1, columns + 1, columns)])
        self.game.call("scene.add", id=1, mesh=1, role="teleport")
        self.game.set("spatial", {"head": at(0, 1.7, 0), "right/aim": at(0, 1.2, 0, yaw=10)})
        self.game.call("path.watch", paths=["/body"])
        self.stick(0, 1)
        self.stick(0, 1, "left")
        cost = microseconds_a_step(self)
        self.assertAlmostEqual(self.get("/origin")[0], -2, delta=0.05)
        print(f"A step with two hands, an arc and a body that scrapes along a mesh of 20,000 triangles, "
              f"among 10,000 boxes: {cost:.1f} us")

    def test_two_rays_that_forgive_a_miss(self):
        self.measure("two rays and their cones")

    def test_two_rays_before_a_wall_with_a_store_behind_it(self):
        chance = random.Random(2)
        for node in range(1000, 11000):
            self.game.notify("scene.update", id=node, scale=0.1, pose=at(
                chance.uniform(2.1, 5), chance.uniform(0, 3), chance.uniform(-SECONDS, 0)))
        self.game.call("scene.add", id=1, box=[0.01, 3, 50], pose=at(2, 0, 0))
        for side in "left", "right":
            self.aim(at(0, 1.2, 0, yaw=-90), side)
        self.measure("two rays on a wall that hides a crowded store")

    def test_two_hands_on_a_rifle_in_reach_of_a_socket(self):
        self.game.call("scene.add", id=1, pose=at(0.2, 1.2, 0, yaw=90), role="interactable",
                       whole=True, max_select=2)
        for node in range(10, 15):
            self.game.call("scene.add", id=node, parent=1, box=[0.02, 0.02, 0.05],
                           pose=at(0, 0, (10 - node) / 10))
        self.game.call("scene.add", id=2, parent=1, attach="right")
        self.game.call("scene.add", id=3, parent=1, attach="support", pose=at(0, 0, -0.4))
        self.game.call("scene.add", id=4, socket=2 * SECONDS, pose=at(0, 1, 0))
        for side in "right", "left":
            self.trigger(True, side)
        self.measure("two hands on a rifle, in reach of a socket,")
        self.assertEqual([self.get("socket", side) for side in ("left", "right")], [4, 4])

    def test_a_ray_that_drags_on_a_panel(self):
        self.game.call("scene.add", id=1, box=[0.01, 1, 50], pose=at(1, 1, 0), role="panel")
        self.aim(at(0.2, 1.2, 0, yaw=-90))
        self.trigger(True)
        self.measure("one ray dragging on a panel and one searching")
        self.assertAlmostEqual(self.get("drag")[2], -SECONDS, delta=0.1)


if __name__ == "__main__":
    unittest.main()
