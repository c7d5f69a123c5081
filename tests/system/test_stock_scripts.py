"""The stock scripts go without ticks while nothing moves. That must change none of their results."""
import random
import unittest

from harness import SOURCE, DaemonTest

KEYS = "w", "a", "s", "d", "e", "j", "x", "up", "left", "leftshift", "leftctrl"
BUTTONS = "a", "x", "y", "dpad/up", "dpad/left", "shoulder_left", "shoulder_right"
AXES = "thumbstick_left/x", "thumbstick_left/y", "thumbstick_right/x"
SHOOTER_WITH_FLICK = "[keyboard]\nuse = e\n[gamepad]\nflick = thumbstick_right\nuse = y\n"


class Idling(DaemonTest):
    def play(self, script, bindings):
        """Returns all changes of the actions, for input that is the same each time."""
        game = self.open(script=script, bindings=bindings)
        game.add("keyboard")
        game.add("gamepad")
        dice = random.Random(1)
        time = 0
        for _ in range(400):
            time += dice.choice([0, 0.001, 0.03, 0.7])
            game.call("clock.advance", t=time)
            is_down = dice.random() < 0.25
            game.set(*dice.choice([("keyboard", {dice.choice(KEYS): is_down}),
                                   ("gamepad", {dice.choice(BUTTONS): is_down}),
                                   ("gamepad", {dice.choice(AXES): dice.choice([0, 0, -1, 1])})]))
        return game.take()

    def test_each_gives_the_same_as_with_every_tick(self):
        for stock in "flight", "menu", "platformer", "racing", "shooter":
            with self.subTest(stock):
                script = (SOURCE / f"scripts/actions/{stock}.lua").read_text()
                bindings = (SOURCE / f"config/bindings/{stock}.ini").read_text()
                if stock == "shooter":
                    bindings = SHOOTER_WITH_FLICK
                self.assertIn("interact.idle()", script)
                changes = self.play(script, bindings)
                self.assertGreater(len(changes), 30)
                self.assertEqual(changes, self.play(script.replace("interact.idle()", ""), bindings))


if __name__ == "__main__":
    unittest.main()
