"""Taps, holds, modes, macros and profile switches in the user's files, and the tools for them.

The replay cases cover what they do over time.
"""
import signal
import time
import unittest

from harness import DaemonTest, actions

USER_FILE = "profiles/player1/user.ini"


class UserTest(DaemonTest):
    def save(self, text, name=USER_FILE):
        return self.write(name, text, self.daemon.settings)

    def game(self, **parameters):
        game = self.open(**{"app": "game", "stock": "shooter", "profiles": True, **parameters})
        game.add("gamepad")
        return game

    def press(self, game, start, *buttons, length=0.1):
        game.call("clock.advance", t=start)
        game.set("gamepad", dict.fromkeys(buttons, True))
        game.call("clock.advance", t=start + length)
        game.set("gamepad", dict.fromkeys(buttons, False))


class Editing(UserTest):
    def setUp(self):
        super().setUp()
        self.running = self.game()

    def bind(self, *words, **run):
        done = self.ctl("bind", "--app", "game", *words, **run)
        return done.stdout + done.stderr

    def line(self, section, action):
        listing = self.running.call("binding.list", details=True)
        return next(line for line in listing["bindings"] + listing["commands"]
                    if (line["class"], line["action"]) == (section, action))

    def test_bind_makes_a_mode_and_a_macro_that_work_at_once(self):
        self.assertIn('[modes] has no line for "items"',
                      self.bind("--mode", "items", "gamepad", "next_weapon", "a"))
        self.bind("modes", "items", "gamepad/paddle/1")
        self.bind("macros", "combo", "crouch", "0.1,", "jump", "0.1")
        self.bind("gamepad", "macro/combo", "paddle/2")
        self.press(self.running, 1, "paddle/1", "a")
        self.press(self.running, 2, "paddle/2", length=1)
        self.running.sync()
        self.assertEqual(self.running.values("/action/next_weapon"), [True, False])
        self.assertEqual(self.running.values("/action/jump"), [True, False])
        table = self.ctl("bindings", "--app", "game").stdout
        for row in (r"next_weapon +gamepad in items +a ", r"macro/combo +gamepad +paddle/2 ",
                    r"items +modes +gamepad/paddle/1 ", r"combo +macros +crouch 0.1, jump 0.1 "):
            self.assertRegex(table, row)

    def test_reset_takes_a_modes_lines_only_with_their_whole_class_or_by_name(self):
        for words in ["gamepad", "jump"], ["keyboard"], ["gamepad", "--mode", "other"]:
            self.bind("--mode", "items", "gamepad", "jump", "x")
            self.ctl("reset", *words)
            self.assertEqual(self.line("gamepad in items", "jump")["mode"], "items")
        for words in ["gamepad", "jump", "--mode", "items"], ["gamepad"], []:
            self.bind("--mode", "items", "gamepad", "jump", "x")
            self.assertIn("jump = x", self.ctl("reset", *words).stdout)

    def test_only_the_same_kind_of_press_in_the_same_mode_conflicts(self):
        for words, rival in [
                (["gamepad", "use", "x hold"], None),
                (["gamepad", "sprint", "x hold 2"], "use is also bound to x hold"),
                (["gamepad", "pause", "a & b"], None),
                (["gamepad", "aim", "b & a"], "pause is also bound to a & b"),
                (["gamepad in items", "fire", "a"], None),
                (["modes", "items", "gamepad/b toggle"], "crouch is also bound to b"),
                (["gamepad in items", "reload", "b"], "items is also bound to gamepad/b toggle"),
                (["gamepad", "gyro/on", "trigger_right"], None),
                (["gamepad", "profile/player2", "shoulder_left"], "previous_weapon is also")]:
            with self.subTest(words):
                output = self.bind(*words)
                self.assertEqual(output.count("Conflict"), rival is not None)
                self.assertIn(rival or "Saved", output)

    def test_a_slot_is_replaced_without_the_other_and_keeps_its_hold(self):
        for slot, inputs, result in [(2, "x", "leftctrl, x"), (1, "ctrl + z", "ctrl + z, x"),
                                     (2, "v hold 1", "ctrl + z, v hold 1"),
                                     (2, "b", "ctrl + z, b hold 1"),
                                     (9, "n", "ctrl + z, b hold 1, n"), (1, "", "b hold 1, n")]:
            self.running.call("binding.set", action="crouch", inputs=inputs, slot=slot,
                              **{"class": "keyboard"})
            self.assertEqual(self.line("keyboard", "crouch")["inputs"], result)
        self.assertEqual(self.line("keyboard", "crouch")["slots"],
                         [{"inputs": "b", "press": "hold", "seconds": 1}, {"inputs": "n"}])
        self.assertEqual(self.running.get("/action/crouch/prompt/keyboard/1"), "Hold B")

    def test_a_slot_needs_a_game_whose_other_inputs_it_can_keep(self):
        done = self.ctl("bind", "--slot", "2", "gamepad", "jump", "x", status=1)
        self.assertIn("a slot needs a game", done.stderr)
        self.assertIn("jump = a, x", self.bind("--slot", "2", "gamepad", "jump", "x"))

    def test_check_names_each_slip(self):
        for text, message in [
                ("[modes]\nitems = gamepad/y\n[gamepad in itmes]\njump = a", 'did you mean "items"'),
                ("[modes]\nitems = gamepad/y\n[remap in itmes]\ngamepad/a = gamepad/b",
                 'did you mean "items"'),
                ("[macros]\ncombo = jump 1\n[gamepad]\nmacro/comob = a", 'did you mean "combo"'),
                ("[macros]\ncombo = jump 1, crouhc 1", 'did you mean "crouch"'),
                ("[macros]\ncombo = look 1", 'such as "look.up"'),
                ("[gamepad]\nprofile/one-hnaded = a", 'did you mean "one-handed"'),
                ("[gamepad]\ngyro/offf = a", 'did you mean "gyro/off"'),
                ("[modes]\nm = gamepad/y toggle\n[remap in m]\ngamepad/a = gamepad/y",
                 "could not be left"),
                ("[modes]\nm = gamepad/y toggle\n[remap]\ngamepad/y = gamepad/b\n"
                 "[remap in m]\ngamepad/a = gamepad/b", "could not be left"),
                ("[remap]\ngamepad/a = gamepad/b hold", "a remap takes no tap"),
                ("[gamepad]\nmove.last_wins = yes", "has no effect")]:
            with self.subTest(text):
                done = self.ctl("check", self.write("some.ini", text), "--app", "game", status=1)
                self.assertIn(message, done.stdout + done.stderr)


class Playing(UserTest):
    def test_a_macro_for_another_game_does_nothing_and_delays_nothing(self):
        self.save("[macros]\nm = jump 1, fly 1\n[gamepad]\nmacro/m = b hold")
        game = self.game()
        self.press(game, 1, "b", length=1)
        game.sync()
        self.assertEqual([change["t"] for change in game.changes("/action/crouch")], [1, 2])
        self.assertEqual(game.values("/action/jump"), [])
        self.assertEqual(game.events("settings.error"), [])

    def test_a_binding_switches_the_profile_there_and_back_with_a_pulse(self):
        self.save("[gamepad]\nprofile/sniper = select + dpad/up\n"
                  "profile/player1 = select + dpad/down\nprofile/nobody = paddle/1", "user.ini")
        self.save("[gamepad]\njump = y\n[settings]\nsimulate_xr = yes", "profiles/Sniper/user.ini")
        game = self.game()
        motor = "/dev/gamepad/output/rumble"
        game.call("path.watch", paths=[motor])
        for start, button, profile, prompt in (1, "up", "Sniper", "Y"), (3, "down", "player1", "A"):
            game.take()
            self.press(game, start, "select", f"dpad/{button}", length=0)
            self.wait_for(lambda: any(any(levels) for levels in game.values(motor)))
            self.assertEqual(game.events("bindings.changed")[-1]["profile"], profile)
            self.assertEqual(game.get("/action/jump/prompt"), prompt)
            game.call("clock.advance", t=start + 1)
            self.assertFalse(any(game.values(motor)[-1]))

        game.take()
        self.press(game, 5, "paddle/1")
        self.wait_for(lambda: game.events("settings.error"))
        self.assertIn('"nobody"', game.events("settings.error")[0]["message"])
        self.assertEqual((game.values(motor), game.events("bindings.changed")), ([], []))

    def test_one_hand_reaches_every_button_and_both_sticks(self):
        game = self.game(stock="gamepad")
        game.call("player.profile", profile="one-handed")
        left_side = ["dpad/up", "dpad/down", "dpad/left", "dpad/right", "shoulder_left", "select",
                     "thumbstick_left/click"]
        clock = iter(range(1, 1000, 2))

        def try_everything():
            for button in left_side:
                self.press(game, next(clock), button)
            game.call("clock.advance", t=next(clock))
            game.set("gamepad", trigger_left=1, thumbstick_left=[1, 0])
            game.set("gamepad", trigger_left=0, thumbstick_left=[0, 0])

        def switch_both_modes():
            start = next(clock)
            self.press(game, start, "thumbstick_left/click")
            self.press(game, start + 0.2, "thumbstick_left/click")
            self.press(game, next(clock), "select", length=1)
            return [game.get("/mode/looking"), game.get("/mode/others")]

        try_everything()
        self.assertEqual(switch_both_modes(), [True, True])
        try_everything()
        self.assertEqual(switch_both_modes(), [False, False])
        names = [action["name"] for action in game.call("binding.list")["actions"]
                 if not action["name"].startswith(("keyboard/", "mouse/"))]
        self.assertEqual({name for name in names if not game.values(f"/action/{name}")},
                         {"guide", "trigger_left/click", "trigger_right/click"})

    def test_a_hold_that_was_due_comes_before_a_late_release(self):
        game = self.open(script=actions(use="button", reload="button"), clock="real",
                         bindings="[gamepad]\nuse = x hold 0.3\nreload = x")
        game.add("gamepad")
        game.set("gamepad", x=True)
        game.sync()
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        game.notify("device.set", device="gamepad", values={"x": False})
        time.sleep(0.35)
        self.daemon.process.send_signal(signal.SIGCONT)
        game.sync()
        self.assertEqual(game.values("/action/use"), [True, False])
        self.assertEqual(game.values("/action/reload"), [])


if __name__ == "__main__":
    unittest.main()
