"""Actions that a game declares in its bindings, and stock scripts that it combines."""
import unittest

from harness import BUILD, DaemonTest, actions

GAME = "[actions]\nJump = button, Jump high\n[keyboard]\njump = space\n"


class ActionsTest(DaemonTest):
    def declared(self, **texts):
        listed = self.connect().call("session.open", app="test", clock="manual", **texts)["actions"]
        return [(row["name"], row["type"], row["label"], row["set"]) for row in listed]

    def complaint(self, **texts):
        return self.refusal(self.connect(), "session.open", app="test", **texts).message


class Declaring(ActionsTest):
    def test_names_keep_their_capitals_and_labels_their_text(self):
        text = ('\ufeff[Actions]\r\n  MoveLeft = AXIS\r\nui/ok: button Say "yes", then go ; why\r\n'
                'slot = button, "Slot #1; "big"" ; a "comment"\r\n'
                "[actions  Car]\r\nhorn = button, \u201cHup\u00e9\u201d\r\n[ACTIONS car]\r\ngear = integer,")
        self.assertEqual(self.declared(bindings=text), [
            ("MoveLeft", "axis", "MoveLeft", "default"),
            ("ui/ok", "button", 'Say "yes", then go', "default"),
            ("slot", "button", 'Slot #1; "big"', "default"),
            ("horn", "button", "Hup\u00e9", "Car"),
            ("gear", "integer", "gear", "Car")])

    def test_any_quotes_keep_a_label_whole(self):
        for written, label in [('"Tir\u00a0; vis\u00e9e"', "Tir\u00a0; vis\u00e9e"),
                               ("\u201cSlot #1\u201d\u00a0; why", "Slot #1"), ("'It's #1'", "It's #1")]:
            self.assertEqual(self.declared(bindings=f"[actions]\na = button, {written}")[0][2], label)

    def test_check_helps_with_a_misspelt_header(self):
        for header, hint in [("actoins", 'did you mean "actions"?'), ("Action", "under [actions]"),
                             ("actions: menu", "[actions SET]")]:
            checked = self.ctl("check", self.write("game.ini", f"[{header}]\njump = button"), status=1)
            self.assertIn(hint, checked.stdout + checked.stderr)

    def test_a_mistake_names_its_line(self):
        for text, message in [
                ("[actions]\njump = buton", '2: "buton" is not a type of action; did you mean "button"?'),
                ("[actions]\njump = points", '2: "points" is not a type of action'),
                ("[actions]\njump =", "2: an action needs a type"),
                ("[actions]\nMove Left = axis", '2: "Move Left" cannot name an action; use letters'),
                ("[actions]\nJump = axis\njump = axis", '3: the action "jump" is already declared as "Jump"'),
                ("[actions]\na = axis, " + "x" * 129, "2: the label is longer than the limit of 128"),
                ("[actions my menu]\na = axis", '2: "my menu" cannot name an action set'),
                ("[actions in menu]\na = axis", "1: the actions of a set go under [actions menu]"),
                ("[action jump]\ntype = button", "1: [action jump] is neither a device class, [actions]"),
                ("[actions menu]\na = axis\n[sets]\nmneu = off",
                 '4: the game declares no action set "mneu"; did you mean "menu"?'),
                ("[actions]\na = axis\n[sets]\ndefault = on\ndefault = off", "5: line 4 has this key too"),
                ("[actions]\na = axis\n[sets]\ndefault = maybe", '4: "maybe"'),
                ("[actions]\n" + "".join(f"a{i} = axis\n" for i in range(2000)),
                 "1026: past the limit of 1024 actions")]:
            with self.subTest(message):
                self.assertIn("game.ini:" + message,
                              self.complaint(bindings=text, bindings_name="game.ini"))

    def test_a_players_file_declares_nothing(self):
        path = self.write("user.ini", "[actions]\nfly = button\n[sets]\ndefault = off",
                          self.daemon.settings)
        game = self.open(bindings=GAME, profiles=True)
        self.assertEqual([row["name"] for row in game.call("session.reload")["actions"]], ["Jump"])
        game.add("keyboard")
        game.set("keyboard", space=True)
        self.assertTrue(game.get("/action/Jump"))
        checked = self.ctl("check", path, status=1)
        self.assertIn("user.ini:1: [actions] belongs in a game's own bindings",
                      checked.stdout + checked.stderr)

    def test_check_knows_a_games_file_and_tries_a_players_on_it(self):
        game = self.write("game.ini", GAME)
        self.assertEqual(self.ctl("check", game).stdout, "No mistakes.\n")
        self.assertIn("bad.ini:5:", self.ctl("check", self.write("bad.ini", GAME + "fly = f"),
                                             status=1).stderr)
        checked = self.ctl("check", self.write("mine.ini", "[keyboard]\njmup = j"), "--bindings", game,
                           status=1)
        self.assertIn('did you mean "Jump"?', checked.stdout + checked.stderr)

    def test_a_closed_game_can_be_remapped(self):
        self.open(stock="menu", bindings=GAME, profiles=True).close()
        self.wait_for((self.daemon.settings / "known-apps/test.json").exists)
        self.ctl("bind", "--app", "test", "keyboard", "jump", "j")
        game = self.open(stock="menu", bindings=GAME, profiles=True)
        self.assertEqual(game.get("/action/Jump/prompt"), "J")
        self.assertEqual(game.events("settings.error"), [])

    def test_other_actions_need_a_restart(self):
        game = self.open(bindings=GAME)
        game.call("session.reload", restart=False, bindings=GAME.replace("space", "j"))
        more = GAME + "[actions]\nfly = button"
        self.assertIn("[actions] needs",
                      self.refusal(game, "session.reload", restart=False, bindings=more).message)
        self.assertEqual(game.get("/action/Jump/prompt"), "J")
        self.assertEqual(len(game.call("session.reload", bindings=more)["actions"]), 2)


class Combining(ActionsTest):
    def sets(self, **texts):
        return {name: in_set for name, _, _, in_set in self.declared(**texts)}

    def test_the_menu_has_its_own_set_unless_it_is_alone(self):
        self.assertEqual(self.sets(stock="menu")["accept"], "default")
        for texts in [{"stock": "Menu + shooter"}, {"stock": "menu", "bindings": GAME.lower()},
                      {"stock": "menu", "script": actions(jump="button")}]:
            sets = self.sets(**texts)
            self.assertEqual((sets["accept"], sets["jump"]), ("menu", "default"))

    def test_a_game_can_start_in_its_menu(self):
        game = self.open(stock="shooter, menu", bindings="[sets]\nmenu = on\ndefault = off")
        game.add("keyboard")
        game.set("keyboard", space=True)
        self.assertEqual((game.get("/action/accept"), game.get("/action/jump")), (True, False))

    def test_each_keeps_its_settings(self):
        path = self.write("mine.ini", "[settings]\nkey_steering = 11")
        checked = self.ctl("check", path, "--stock", "menu,racing", status=1)
        self.assertIn("0 to 10", checked.stdout + checked.stderr)

    @unittest.skipIf("INTERACT_XR:BOOL=OFF" in (BUILD / "CMakeCache.txt").read_text(), "no XR")
    def test_xr_goes_with_the_others(self):
        for other in "platformer", "shooter", "racing", "flight":
            self.assertLessEqual({"recenter", "pause", "back"}, set(self.sets(stock=f"xr,{other},menu")))

    def test_a_clash_names_both_sides(self):
        for texts, message in [
                ({"stock": "shooter, racing"}, r'^racing.lua:\d+: .*"pause" is already declared in shooter.lua'),
                ({"stock": "shooter", "bindings": GAME}, r'^bindings.ini:2: .* as "jump" in shooter.lua'),
                ({"bindings": GAME, "script": actions(Jump="axis")}, r"^script.lua:\d+: .* in bindings.ini"),
                ({"stock": "menu, menu"}, "named twice"),
                ({"stock": "gamepad, menu"}, "goes with no other"),
                ({"stock": "menu, shoter"}, 'no stock script "shoter"')]:
            with self.subTest(message):
                self.assertRegex(self.complaint(**texts), message)

    def test_a_reload_keeps_the_stock_scripts_and_their_bindings(self):
        game = self.open(stock="shooter, menu")
        game.call("session.reload", script=actions(wave="button"))
        game.call("session.reload", bindings="[keyboard]\nwave = v")
        self.assertEqual([game.get(f"/action/{name}/prompt") for name in ("wave", "reload", "back")],
                         ["V", "R", "Esc"])

    def test_a_script_replaces_a_stock_script_that_was_alone(self):
        game = self.open(stock="menu")
        listed = game.call("session.reload", script=actions(up="button"), bindings="")["actions"]
        self.assertEqual([row["name"] for row in listed], ["up"])


if __name__ == "__main__":
    unittest.main()
