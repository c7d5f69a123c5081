"""The commands of interactctl with which a player changes things."""
import subprocess
import unittest

from harness import BIN, DaemonTest

GUID = "0123456789abcdef0123456789abcdef"


class Commands(DaemonTest):
    def setUp(self):
        super().setUp()
        self.game = self.open(app="game", stock="platformer", players=2, clock="real")
        self.bridge = self.connect()
        self.bridge.add("gamepad", "pad", shared=True)

    def inputs(self, action, player=1):
        return self.game.get(f"/action/{action}/inputs/gamepad",
                             player).replace("/dev/gamepad/input/", "")

    def interactive(self, *arguments):
        tool = self.spawn([BIN / "interactctl", *arguments], env=self.daemon.env, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        tool.stderr.readline()
        return tool

    def test_bind_unbind_and_reset_reach_the_running_game(self):
        done = self.ctl("bind", "--player", "2", "--app", "game", "gamepad", "jump", "x,", "y")
        self.assertIn("Conflict in game: attack is also bound to x", done.stdout)
        self.ctl("bind", "gamepad", "run", "-thumbstick_right/y", "--profile", "player2")
        self.ctl("unbind", "--player", "2", "gamepad", "pause")
        self.assertEqual([self.inputs(action, 2) for action in ("jump", "run", "pause")],
                         ["x;y", "thumbstick_right/y", ""])
        self.assertEqual(self.inputs("jump"), "a")
        self.assertRegex(self.ctl("bindings", "--player", "2").stdout,
                         r"\njump +gamepad +x, y +/.*/player2/apps/game.ini:2\n")
        self.ctl("reset", "--player", "2", "gamepad", "run")
        self.assertEqual([self.inputs("jump", 2), self.inputs("run", 2)],
                         ["x;y", "trigger_right;b"])
        self.ctl("reset", "--player", "2")
        self.assertEqual([self.inputs("jump", 2), self.inputs("pause", 2)], ["a", "start"])

    def test_mistakes_change_nothing(self):
        for arguments, text in [
            (["bind", "gamepad", "jump", "strat"], 'did you mean "start"'),
            (["bind", "gampad", "jump", "a"], 'did you mean "gamepad"'),
            (["bind", "gamepad", "move", "a"], "move.up"),
            (["bind", "settings", "haptics", "50"], "from 0 to 2"),
            (["bind", "gamepad", "jump", "--seconds", "0.05"], "nothing was pressed"),
            (["assign", "ghost", "1"], "no device"),
            (["assign", "pad", "many"], "numbers from 1 to 64"),
            (["profile", "create", "one-handed"], "already"),
            (["profile", "use", "nobody"], "no profile"),
            (["profile", "create", "../up"], "letters"),
        ]:
            with self.subTest(arguments):
                self.assertIn(text, self.ctl(*arguments, status=1).stderr)
        self.assertEqual([path.name for path in self.daemon.settings.iterdir()], ["known-apps"])
        self.assertIn('did you mean "jump"?', self.ctl("bind", "gamepad", "jmup", "a").stderr)

    def test_bind_takes_what_is_pressed_in_the_shape_of_the_action(self):
        for action, expected in ("jump", "+thumbstick_right/x"), ("move", "thumbstick_right"):
            tool = self.interactive("bind", "gamepad", action)
            self.bridge.set("pad", {"thumbstick_right/x": 1})
            self.bridge.set("pad", {"thumbstick_right/x": 0})
            self.assertIn(f"[gamepad] {action} = {expected}\n", tool.communicate()[0])

    def test_bind_sees_a_press_through_that_players_remaps(self):
        self.ctl("profile", "use", "nintendo-labels", "--player", "2")
        self.ctl("bind", "remap", "keyboard/j", "gamepad/start")
        for player, button, expected in [("1", "a", "a"), ("2", "a", "b"),
                                         ("1", "start", "/dev/keyboard/input/j")]:
            tool = self.interactive("bind", "--player", player, "gamepad", "jump")
            self.bridge.set("pad", {button: True})
            self.bridge.set("pad", {button: False})
            self.assertIn(f"[gamepad] jump = {expected}\n", tool.communicate()[0])

    def test_profiles_are_made_worn_copied_and_removed(self):
        self.ctl("profile", "copy", "one-handed", "sam")
        self.ctl("profile", "use", "sam", "--player", "2")
        self.ctl("bind", "--player", "2", "--app", "game", "gamepad", "jump", "guide")
        self.ctl("profile", "copy", "sam", "alex")
        self.ctl("profile", "use", "alex")
        self.ctl("profile", "create", "empty")
        self.assertIn("already", self.ctl("profile", "create", "sam", status=1).stderr)
        self.assertEqual([self.inputs("jump", player) for player in (1, 2)], ["guide", "guide"])
        self.assertEqual(self.game.get("/action/attack/prompt"), "D-pad Left")
        self.assertRegex(
            self.ctl("profile", "list").stdout, r"\nsam +false +2\n(.*\n)*one-handed +true")

        self.ctl("profile", "remove", "sam")
        self.assertEqual(self.inputs("jump", 2), "a")
        self.assertTrue((self.daemon.settings / "removed-profiles/sam/apps/game.ini").exists())
        self.ctl("profile", "copy", "sam", status=2)

    def test_assign_pins_a_device_and_players_shows_it(self):
        self.assertEqual(self.ctl_json("apps"), [[{"app": "game", "name": "game", "running": True}]])
        for pin, owners in ("2", [2]), ("1,2", [1, 2]), ("none", []), ("auto", [1]):
            self.ctl("assign", "pad", pin)
            self.assertEqual([row["player"] for row in self.ctl_json("players")[0]
                              if row.get("app") == "game" and row["devices"] == ["pad"]], owners)
        self.assertEqual((self.daemon.settings / "interactd.ini").read_text(),
                         "[device gamepad1]\nmatch = pad\n")

    def test_calibrate_tells_pedals_from_sticks(self):
        self.bridge.add("sdl-joystick", "rig", guid=GUID, shared=True)
        self.bridge.set("rig", {"axis/0": 0.05, "axis/1": 0, "axis/2": 0.98})
        tool = self.interactive("calibrate", "rig", "--name", "Cockpit")
        for positions in (-0.9, 0.02, -0.75), (0.8, -0.02, 1), (0.05, 0, 0.98):
            self.bridge.set("rig", {f"axis/{i}": position for i, position in enumerate(positions)})
        tool.communicate("\n")
        self.assertEqual((self.daemon.settings / "interactd.ini").read_text(),
                         "[device cockpit]\nmatch = rig\naxis/0.range = -0.9, 0.05, 0.8\n"
                         "axis/2.range = 0.98, -0.75\n")

    def test_check_names_each_mistake(self):
        for name, text, causes in [
            ("user.ini", "[gamepad]\njump = a\nfire = b\n*.dead_zone = 0.2\n", []),
            ("user.ini", "[gamepad]\nfly = strat\nmove.curve = 1,500\n[remap]\ngamepad/a = b\n",
             [':2: "strat"', ':3: "1,500" could be 1500 or 1.500',
              ':5: "b" needs']),
            ("user.ini", "[sdl-joystick]\nfire = stik/button/0", [":2: \"stik\" is no GUID"]),
            ("apps/game.ini", "[keyboard]\nmove = w", [':2: "w" (button) does not fit']),
            ("interactd.ini",
             "[device x]\nplyer = 1\naxis/2.range = 0,5, 1\n[player 0]\nprofile = player1", [
                 ':1: the section needs "match"', ':2: "plyer"', ":3: a range",
                 ":5: a player's section"
             ]),
            ("game.lua", "function startup()\ninteract.action('a', 'buton') end", [':2: "buton"']),
        ]:
            with self.subTest(text):
                path = self.write(name, text)
                lines = self.ctl("check", path, status=int(bool(causes))).stderr.splitlines()
                self.assertEqual(len(lines), len(causes), lines)
                for line, cause in zip(lines, causes):
                    self.assertIn(f"{path}{cause}", line)


if __name__ == "__main__":
    unittest.main()
