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
    def test_two_hands_and_an_arc(self):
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
        self.stick(0, 1)
        self.stick(0, 1, "left")  # walking makes every step change every line
        cost = microseconds_a_step(self)
        self.assertEqual(self.get("mode"), "teleport")
        print(f"A step with two hands and a teleport arc among 10,000 boxes: {cost:.1f} us")


if __name__ == "__main__":
    unittest.main()
