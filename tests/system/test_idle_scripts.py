"""Scripts that go without ticks, or without polls, while nothing moves."""
import random
import re
import unittest

from harness import SOURCE, DaemonTest

KEYS = "w", "a", "s", "d", "e", "j", "x", "up", "left", "leftshift", "leftctrl"
BUTTONS = "a", "x", "y", "dpad/up", "dpad/left", "shoulder_left", "shoulder_right"
AXES = "thumbstick_left/x", "thumbstick_left/y", "thumbstick_right/x"
SHOOTER_WITH_FLICK = "[keyboard]\nuse = e\n[gamepad]\nflick = thumbstick_right\nuse = y\n"


class Saving(DaemonTest):
    def open_counting_polls(self, last_line):
        game = self.open(script=f"""
            function startup() interact.action("polls", "integer") end
            local polls = 0
            function poll()
              polls = polls + 1
              interact.set("/action/polls", polls)
              {last_line}
            end""")
        game.add("gamepad", "pad")
        return game

    def test_a_sleeping_script_is_not_polled_until_a_setting_changes(self):
        game = self.open_counting_polls('if interact.setting("timing") == 1 then interact.sleep() end')
        game.set("pad", a=True)
        game.call("clock.advance", t=1)
        self.assertEqual(game.values("/action/polls"), [1, 0])  # what poll sets lasts for one step
        game.call("binding.set", action="timing", inputs="2", **{"class": "settings"})
        game.set("pad", a=False)
        self.assertEqual(game.get("/action/polls"), 3)

    def test_an_idle_script_gets_no_tick_until_something_happens(self):
        game = self.open_counting_polls('if not interact.get("/dev/gamepad/input/a") then interact.idle() end')
        game.call("clock.advance", t=0.1)
        before = game.get("/action/polls")
        game.call("clock.advance", t=1)
        self.assertEqual(game.get("/action/polls"), before)
        game.set("pad", a=True)
        game.call("clock.advance", t=1.04)
        self.assertEqual(game.get("/action/polls"), before + 1 + 10)

    def test_a_sleeping_script_is_polled_while_one_of_its_paths_is_not_at_rest(self):
        game = self.open_counting_polls('interact.sleep("/dev/gamepad/input/a", "/dev/gamepad/input/b")')
        game.set("pad", x=True)
        game.call("clock.advance", t=1)
        game.set("pad", b=True)
        game.set("pad", x=False)
        game.set("pad", b=False)
        game.set("pad", x=True)
        self.assertEqual(game.values("/action/polls"), [1, 0, 2, 3, 0])

    def test_a_path_that_cannot_wake_a_script_is_an_error(self):
        for paths, cause in (('"/action/pols"', 'no path "/action/pols"'),
                             ('"/control/door"', "cannot wake a script"),
                             (", ".join(['"/action/polls"'] * 17), "limit of 16 paths")):
            game = self.open_counting_polls(f"interact.sleep({paths})")
            self.assertIn(cause, game.events("script.error")[0]["message"])

    def test_a_player_s_script_may_wait_for_an_action_that_the_game_lacks(self):
        self.write("profiles/player1/user.lua", """
            function poll()
              interact.set("/action/smash", true)
              interact.sleep("/action/absent", "/action/jump")
            end""", self.daemon.settings)
        game = self.open(stock="platformer", profiles=True)
        game.add("gamepad", "pad")
        game.set("pad", guide=True)
        self.assertEqual(game.values("/action/smash"), [True, False])
        game.set("pad", a=True)
        self.assertEqual(game.values("/action/smash"), [True, False, True])


class StockScripts(DaemonTest):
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
                ticking, count = re.subn(r"interact\.(idle|sleep)\(.*\)", "", script)
                self.assertEqual(count, 1)
                changes = self.play(script, bindings)
                self.assertGreater(len(changes), 30)
                self.assertEqual(changes, self.play(ticking, bindings))


if __name__ == "__main__":
    unittest.main()
