"""The list of games, as tools see and change it."""
import json
import re
import unittest

from harness import DaemonTest, actions


class GamesTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.tool = self.connect()
        self.file = self.daemon.settings / "games.ini"

    def listed(self):
        return {game["app"]: game for game in self.tool.call("game.list")["games"]}

    def save(self, text):
        self.write("games.ini", text, self.daemon.settings)
        self.wait_for(self.listed)


class Methods(GamesTest):
    def test_a_game_is_added_changed_and_removed_and_each_can_be_undone(self):
        added = self.tool.call("game.add", name="Ōkami's Café #2;0", start="keys", program="okami")
        self.assertEqual(added["app"], "kamis-cafe-2-0")
        first = ("[game kamis-cafe-2-0]\nname = Ōkami's Café#2;0\nstart = keys\n"
                 "program = okami\n")
        self.assertEqual(self.file.read_text(), first)

        self.tool.call("game.set", app=added["app"], name="Okami", on=False, program="", folder="o")
        game = self.listed()[added["app"]]
        self.assertEqual((game["name"], game["start"], game["on"], game["match"]),
                         ("Okami", "keys", False, {"folder": "o"}))
        self.assertNotIn(";", self.file.read_text())

        self.tool.call("game.remove", app=added["app"])
        self.assertEqual(self.file.read_text(), "")
        self.tool.call("settings.undo")
        self.tool.call("settings.undo")
        self.assertEqual(self.file.read_text(), first)
        self.assertTrue(self.listed()[added["app"]]["on"])

    def test_removing_keeps_other_games_comments_and_the_bindings(self):
        bindings = self.write("profiles/player1/apps/a.ini", "[gamepad]\na = b\n",
                              self.daemon.settings)
        self.save("# mine\r\n[Game A]\r\nprogram = a\r\n\r\n# b is slow\r\n[game b]\r\nprogram = b")
        self.tool.call("game.remove", app="a")
        self.assertEqual(self.file.read_bytes(), b"# mine\r\n# b is slow\r\n[game b]\r\nprogram = b")
        self.assertTrue(bindings.exists())

    def test_two_games_of_one_name_get_two_ids(self):
        ids = [self.tool.call("game.add", name="Doom", program=path)["app"] for path in "ab"]
        self.assertEqual(ids, ["doom", "doom-2"])

    def test_bad_calls_are_refused_and_change_nothing(self):
        self.tool.call("game.add", app="doom", program="doom")
        before = self.file.read_text()
        for method, parameters, cause in [
            ("game.add", {"app": "doom"}, "is listed already"),
            ("game.add", {"name": "Again", "program": "doom"}, "listed already, as doom"),
            ("game.add", {"app": "org.example.Game"}, "kept for sandboxed games"),
            ("game.add", {"app": "a--sandbox"}, "kept for sandboxed games"),
            ("game.add", {"app": "a]\n[game b"}, "is no id for a game"),
            ("game.add", {"app": "a", "program": "a\non = no"}, "without control characters"),
            ("game.add", {"app": "a", "program": "a ;b"}, "a comment sign after a space"),
            ("game.add", {"app": "a", "folder": "/usr"}, "holds other programs too"),
            ("game.add", {"app": "desktop", "program": "a"}, "it takes no program"),
            ("game.set", {"app": "dom", "on": False}, 'did you mean "doom"?'),
            ("game.remove", {"app": "quake"}, "no listed game has the id"),
        ]:
            with self.subTest(parameters):
                self.assertIn(cause, str(self.refusal(self.tool, method, **parameters)))
        self.assertEqual(self.file.read_text(), before)

    def test_apps_have_real_names_and_listed_games_are_among_them(self):
        self.write(".local/share/applications/org.example.Flyer.desktop",
                   "[Desktop Entry]\nGenericName=Game\nName[de]=Flieger\nName = The Flyer\n",
                   self.daemon.socket.parent)
        self.open("org.example.Flyer", clock="real", script=actions(jump="button"))
        self.tool.call("game.add", name="Hollow Knight", program="hk")
        self.assertEqual(self.tool.call("app.list"), [
            {"app": "hollow-knight", "name": "Hollow Knight", "running": False, "listed": True},
            {"app": "org.example.Flyer", "name": "The Flyer", "running": True}])

    def test_a_game_names_itself_in_plain_text_and_that_is_remembered(self):
        self.open("hop", clock="real", stock="platformer", name="Hüpf <b>\x1b[2J\n\u202e\"").close()
        self.tool.call("app.list")  # it waits for the saves under way
        self.daemon.stop()
        self.daemon = self.start_daemon(home=self.daemon.socket.parent)
        shown = 'Hüpf <b>?[2J??"'
        self.assertEqual(self.connect().call("app.list"),
                         [{"app": "hop", "name": shown, "running": False, "names_itself": True}])
        self.assertRegex(self.ctl("apps").stdout, rf"\nhop +{re.escape(shown)} ")
        self.assertIn("128", self.refusal(self.connect(), "session.open", app="hop", name="é" * 65).message)

    def test_a_name_that_is_empty_or_damaged_gives_way_to_the_id(self):
        self.open("empty", clock="real", stock="platformer", name="")
        self.write("known-apps/long.json", json.dumps({"name": "x" * 129}), self.daemon.settings)
        self.write("known-apps/number.json", json.dumps({"name": 1}), self.daemon.settings)
        self.assertEqual([app["name"] for app in self.tool.call("app.list")], ["empty", "long", "number"])


class Watching(DaemonTest):
    def test_the_first_file_is_noticed_with_no_client_and_no_folder(self):
        idle = self.daemon.settled_wake_ups()
        self.write(".config/interact/games.ini", "[game a]\nprogram = a\n",
                   self.daemon.socket.parent)
        self.wait_for(lambda: self.daemon.wake_ups() > idle)
        idle = self.daemon.settled_wake_ups()
        self.write(".config/another-program", "", self.daemon.socket.parent)
        self.assertEqual(self.daemon.settled_wake_ups(), idle)
        self.assertEqual([game["app"] for game in self.connect().call("game.list")["games"]], ["a"])

    def test_saves_of_other_programs_do_not_wake_a_service_without_a_folder(self):
        other = self.write("another-program", "", self.daemon.socket.parent)
        idle = self.daemon.settled_wake_ups()
        other.write_text("changed")
        self.assertEqual(self.daemon.settled_wake_ups(), idle)


class KeysOnButtons(DaemonTest):
    def presses(self, lines, button):
        """Returns the actions that come on for a quick press, and for a long one."""
        self.write("user.ini", lines, self.daemon.settings)
        game = self.open(stock="gamepad", profiles=True)
        game.add("gamepad")
        found = []
        for start, end in (1, 1.1), (2, 3):
            for t, down in (start, True), (end, False):
                game.call("clock.advance", t=t)
                game.set("gamepad", {button: down})
            game.call("clock.advance", t=end + 0.5)
            found.append([path.removeprefix("/action/") for _, body in game.take()
                          for path, value in body.get("values", {}).items() if value is True])
        game.close()
        self.wait_until_equal(lambda: self.connect().call("status")["sessions"], [])
        return found

    def test_a_hold_and_a_double_leave_the_quick_press_and_a_tap_takes_it(self):
        for kind, expected in [("hold", [["y"], ["keyboard/i"]]), ("double", [["y"], ["y"]]),
                               ("tap", [["keyboard/i"], []])]:
            self.assertEqual(self.presses(f"[gamepad]\nkeyboard/i = y {kind}", "y"), expected, kind)

    def test_a_key_with_a_hold_still_types(self):
        lines = "[remap]\nkeyboard/f1 = gamepad/misc\n[keyboard]\nkeyboard/f2 = f1 hold"
        self.assertEqual(self.presses(lines, "misc"), [["keyboard/f1"], ["keyboard/f2"]])


if __name__ == "__main__":
    unittest.main()
