"""No command loses a line: each says what it removes, and `undo` takes that back."""
import unittest

from harness import DaemonTest

PROFILE = "profiles/player1/user.ini"
APP_FILE = "profiles/player1/apps/game.ini"
MINE = ("; Mine\r\n[keyboard]\r\njump = j  ; the best key\r\njump.toggle = yes\r\n\r\n"
        "[gamepad]\r\nrun = y\r\n*.dead_zone = 0.2\r\n\r\n[settings]\r\ntiming = 2\r\n")


class UndoTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.save(PROFILE, MINE)
        self.save(APP_FILE, "[keyboard]\nattack = k\n")
        self.game = self.open(app="game", stock="platformer", players=2, clock="real")
        self.bridge = self.connect()

    def save(self, name, text):
        self.write(name, text, self.daemon.settings)

    def read(self, name):
        return (self.daemon.settings / name).read_bytes().decode()

    def lines(self, name):
        return [line.split(";")[0].strip() for line in self.read(name).splitlines()
                if "=" in line and not line.startswith(";")]

    def files(self):
        """Those that say something, and are the user's."""
        folder = self.daemon.settings
        names = [str(path.relative_to(folder)) for path in folder.rglob("*.ini")]
        return {name: self.read(name) for name in names
                if not name.startswith("removed-profiles") and self.lines(name)}


class Commands(UndoTest):
    def test_each_says_what_it_takes_away_and_is_taken_back_to_the_byte(self):
        self.bridge.add("gamepad", "pad", shared=True)
        self.ctl("profile", "create", "sam")
        self.ctl("bind", "--profile", "sam", "keyboard", "jump", "s")
        self.ctl("profile", "use", "left-handed", "--player", "2")
        self.ctl("assign", "pad", "2")
        before = self.files()
        for command, said in [
            ("reset", "[keyboard] jump = j"), ("reset", "[gamepad] run = y"),
            ("reset --options", "[gamepad] *.dead_zone = 0.2"),
            ("reset --app game", "[keyboard] attack = k"), ("reset settings timing", "timing = 2"),
            ("bind keyboard jump l", "[keyboard] jump = j"), ("unbind gamepad run", "run = y"),
            ("bind settings timing 3", "timing = 2"), ("assign pad 1", "player = 2"),
            ("assign pad auto", "player = 2"), ("profile use sam --player 2", "profile = left-handed"),
            ("profile remove sam", "removed-profiles"),
        ]:
            with self.subTest(command):
                printed = self.ctl(*command.split()).stdout
                self.assertIn(said, printed)
                self.assertIn("interactctl undo", printed)
                self.assertNotEqual(self.files(), before)
                self.ctl("undo")
                self.assertEqual(self.files(), before)

    def test_resetting_bindings_leaves_options_and_settings(self):
        self.ctl("reset")
        self.assertEqual(self.lines(PROFILE), ["jump.toggle = yes", "*.dead_zone = 0.2", "timing = 2"])
        self.assertEqual(self.lines(APP_FILE), [])
        self.assertRegex(self.ctl("reset").stdout, "[Nn]othing")

    def test_changes_go_back_one_by_one_also_after_a_restart_and_reach_the_game(self):
        for key in "123":
            self.ctl("bind", "keyboard", "jump", key)
        self.ctl("undo")
        self.assertEqual(self.game.get("/action/jump/inputs/keyboard"), "/dev/keyboard/input/2")
        self.daemon.stop()
        self.assertIn("jump = 1", self.ctl("undo").stdout)
        self.ctl("undo")
        self.assertEqual(self.read(PROFILE), MINE)
        self.assertIn("nothing to undo", self.ctl("undo", status=1).stderr)

    def test_an_undo_keeps_what_was_typed_since(self):
        self.ctl("reset")
        self.save(PROFILE, self.read(PROFILE) + "[keyboard]\njump = m\npause = p\n")
        printed = self.ctl("undo").stdout
        self.assertRegex(printed, r"Not put back.*\n  \[keyboard\] jump = j\n")
        self.assertEqual(sorted(self.lines(PROFILE)), ["*.dead_zone = 0.2", "jump = m", "jump.toggle = yes",
                                                       "pause = p", "run = y", "timing = 2"])

    def test_a_games_own_rebind_screen_can_be_undone_too(self):
        self.game.call("binding.set", action="attack", inputs="l", **{"class": "keyboard"})
        self.ctl("undo")
        self.assertEqual(self.lines(APP_FILE), ["attack = k"])

    def test_only_the_latest_changes_are_kept(self):
        for number in range(210):
            self.game.call("binding.set", action="timing", inputs=str(1 + number / 100),
                           **{"class": "settings"})
        self.assertEqual(len(list((self.daemon.settings / "history").iterdir())), 200)


class Continued(UndoTest):
    def set(self, action, inputs, client=None, **more):
        (client or self.bridge).call("binding.set", action=action, inputs=inputs, **{"class": "keyboard"}, **more)

    def test_lines_in_several_files_are_one_change_with_one_record_for_each_file(self):
        before = self.files()
        self.set("pause", "p")
        for key in "abcdefghiklm":
            self.set("jump", key, continues=True)
        self.set("jump", "n", app="other", continues=True)
        self.set("run", "r", app="other", continues=True)
        self.bridge.call("binding.reset", app="game", action="attack", exact=True, continues=True,
                         **{"class": "keyboard"})
        self.assertEqual(len(list((self.daemon.settings / "history").iterdir())), 3)
        self.assertRegex(self.ctl("undo").stdout, r"(?s)jump = m\n.*Put back.*jump = j\n")
        self.assertEqual(self.files(), before)
        self.assertFalse((self.daemon.settings / "profiles/player1/apps/other.ini").exists())
        self.assertIn("nothing to undo", self.ctl("undo", status=1).stderr)

    def test_whatever_has_come_between_is_not_taken_back_with_it(self):
        other = self.connect()
        for name, interrupt in {
            "a line that changes nothing": lambda: self.set("pause", "p"),
            "another client": lambda: self.set("run", "r", other),
            "another client after an undo": lambda: (self.ctl("undo"), self.set("run", "t", other)),
            "a text editor": lambda: self.save(PROFILE, self.read(PROFILE) + "; typed\r\n"),
        }.items():
            with self.subTest(name):
                self.set("pause", "o")
                self.set("pause", "p")
                interrupt()
                before = self.files()
                self.set("jump", "m", continues=True)
                self.ctl("undo")
                self.assertEqual(self.files(), before)

    def test_a_reset_of_many_lines_cannot_continue(self):
        refused = self.ctl("call", "binding.reset", '{"continues": true}', status=1)
        self.assertIn('needs "exact"', refused.stderr)


class Twins(UndoTest):
    def setUp(self):
        super().setUp()
        self.save("profiles/sam/user.ini", "")
        self.save("interactd.ini", "[device pads]\nmatch = Twin pad\nplayer = 1\nprofile = sam\n")
        for name in "pad1", "pad2":
            self.bridge.add("gamepad", name, name="Twin pad", shared=True)
        self.expect_players(1, 1)

    def expect_players(self, *players):
        self.wait_until_equal(lambda: [device["player"] for device in self.game.call("device.list")],
                              list(players))

    def test_one_of_two_pads_that_share_a_section_moves_alone_and_keeps_the_rest_of_it(self):
        self.ctl("assign", "pad2", "2")
        self.expect_players(1, 2)
        self.assertEqual([seat["profile"] for seat in self.game.call("player.list")], ["sam", "sam"])
        self.ctl("undo")
        self.expect_players(1, 1)

    def test_a_name_that_both_have_moves_neither(self):
        self.save("interactd.ini", "")
        self.assertRegex(self.ctl("assign", "Twin pad", "2", status=1).stderr, "pad1.*pad2")
        self.assertEqual(self.read("interactd.ini"), "")


if __name__ == "__main__":
    unittest.main()
