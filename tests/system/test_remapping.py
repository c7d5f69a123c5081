"""The user's files: their layers, following them live, and writing them."""
import concurrent.futures
import fcntl
import os
import resource
import shutil
import unittest

from harness import SOURCE, DaemonTest, Test, actions

APP_FILE = "profiles/player1/apps/test.ini"
GUID = "0123456789abcdef0123456789abcdef"


class RemappingTest(DaemonTest):
    def save(self, name, text):
        return self.write(name, text, self.daemon.settings)

    def game(self, **parameters):
        return self.open(**{"stock": "platformer", "profiles": True, **parameters})

    def jump_keys(self, game, player=1):
        inputs = game.get("/action/jump/inputs/keyboard", player)
        return [path.split("/")[-1] for path in inputs.split(";") if path]

    def expect_jump(self, game, *keys, player=1):
        self.wait_until_equal(lambda: self.jump_keys(game, player), list(keys))


class Layers(RemappingTest):
    def test_each_layer_goes_over_the_last_for_that_player_only(self):
        game = self.game(players=2)
        for name, key, other in [("user.ini", "1", "1"), ("profiles/player1/user.ini", "2", "1"),
                                 (APP_FILE, "3", "1"), ("profiles/player2/user.ini", "4", "4")]:
            self.save(name, f"[keyboard]\njump = {key}\nfly = f\n")
            self.expect_jump(game, other, player=2)
            self.expect_jump(game, min(key, "3"))
        self.assertEqual(game.events("settings.error"), [])
        self.assertEqual(self.jump_keys(self.game(app="other")), ["2"])
        self.assertEqual(self.jump_keys(self.game(profiles=False)), ["space"])

    def test_every_way_of_saving_is_noticed(self):
        game = self.game()
        path = self.save(APP_FILE, "[keyboard]\njump = 1")
        self.expect_jump(game, "1")
        for key in "23":
            self.write("draft", f"[keyboard]\njump = {key}", path.parent).rename(path)
            self.expect_jump(game, key)

        elsewhere = self.write("dotfiles.ini", "[keyboard]\njump = 4")
        path.unlink()
        path.symlink_to(elsewhere)
        self.expect_jump(game, "4")
        self.write("draft", "[keyboard]\njump = 5", elsewhere.parent).rename(elsewhere)
        self.expect_jump(game, "5")

        shutil.rmtree(self.daemon.settings)
        self.expect_jump(game, "space")
        self.save(APP_FILE, "[keyboard]\njump = 6")
        self.expect_jump(game, "6")

    def test_a_bad_line_is_named_and_the_rest_holds(self):
        game = self.game(players=2)
        path = self.save("user.ini", "[keyboard]\nrun = spcae\njump = j\njump.togle = yes\n")
        self.expect_jump(game, "j")
        messages = [f'{path}:2: "spcae" is not a keyboard input; did you mean "space"?',
                    f'{path}:4: "togle" is neither a part nor an option; did you mean "toggle"?']
        self.assertEqual([event["message"] for event in game.events("settings.error")], messages)
        self.assertEqual(self.daemon.log().splitlines(),
                         [f"interactd: {line}" for line in messages])
        self.assertEqual(game.get("/action/run/inputs/keyboard"), "/dev/keyboard/input/leftshift")

    def test_a_file_that_cannot_be_read_keeps_its_last_lines(self):
        self.save("user.ini", "[keyboard]\njump = j")
        game = self.game()
        self.write("draft", "[keyboard]\njump = k".encode("utf-16")).rename(
            self.daemon.settings / "user.ini")
        self.assertIn("UTF-8", self.wait_for(lambda: game.events("settings.error"))[0]["message"])
        self.assertEqual(self.jump_keys(game), ["j"])

    def test_a_script_starts_afresh_only_when_its_settings_change(self):
        game = self.game(stock=None, script="""
            function startup(user)
              interact.action("jump", "button")
              print(user.settings.difficulty, user.settings.lives)
            end""", bindings="[settings]\ndifficulty = easy\nlives = 3")
        self.save("user.ini", "[keyboard]\njump = j\n[settings]\njump.toggle = yes")
        self.expect_jump(game, "j")
        self.save("user.ini", "[keyboard]\njump = k\n[settings]\nDifficulty = Hard")
        self.expect_jump(game, "k")
        self.assertEqual([event["text"] for event in game.events("script.print")],
                         ["easy\t3", "Hard\t3"])

    def test_a_save_leaves_alone_what_it_does_not_change(self):
        self.save("interactd.ini", "[device mine]\nmatch = gamepad\nplayer = 1")
        game = self.game(players=2)
        game.add("gamepad")
        game.set("gamepad", a=True)
        game.call("profile.use", profile="left-handed", player=2)
        game.call("binding.set", action="keyboard/q", inputs="keyboard/e", **{"class": "remap"})
        self.assertEqual(game.values("/action/jump"), [True])

    def test_a_prompt_that_a_reload_empties_is_told(self):
        game = self.game()
        game.call("path.watch", paths=["/action/jump/prompt", "/action/run/prompt"])
        game.call("session.reload", bindings="[keyboard]\njump =\nrun = r\n[gamepad]\njump =")
        self.assertEqual([game.values(f"/action/{name}/prompt")[-1] for name in ("jump", "run")],
                         ["", "R"])

    def test_a_profile_comes_from_the_game_else_a_device_else_the_slot(self):
        for profile in "abc":
            self.save(f"profiles/{profile}/user.ini", f"[keyboard]\njump = {profile}")
        self.save("interactd.ini",
                  "[player 1]\nprofile = a\n[device mine]\nmatch = pad\nprofile = b")
        game = self.game()
        steps = [
            lambda: game.add("gamepad", "pad"), lambda: game.call("player.profile", profile="c"),
            lambda: game.call("player.profile"), lambda: game.call("device.remove", device="pad")
        ]
        self.assertEqual([step() or self.jump_keys(game)[0] for step in steps], list("bcba"))

    def test_every_stock_script_runs_with_every_stock_profile(self):
        for script in (SOURCE / "scripts/actions").glob("*.lua"):
            profiles = list((SOURCE / "config/profiles").glob("*.ini"))
            game = self.game(stock=script.stem, players=len(profiles))
            for player, profile in enumerate(profiles, 1):
                game.call("player.profile", player=player, profile=profile.stem)
                game.add("gamepad", profile.stem)
                game.set(profile.stem, {"b": True, "dpad/down": True, "trigger_right": 1,
                                        "thumbstick_left/x": 1, "thumbstick_right/x": 1})
                game.add("xr", f"xr-{player}", player=player)
                game.set(f"xr-{player}", {"left/thumbstick/x": 1})
            game.call("clock.advance", t=1)
            with self.subTest(script.stem):
                self.assertEqual(game.events("script.error") + game.events("settings.error"), [])
                moved = {body["player"] for _, body in game.notifications
                         if any(path.startswith("/action") for path in body.get("values", ()))}
                self.assertEqual(len(moved), len(profiles))

    def test_with_nintendo_labels_the_button_marked_a_jumps(self):
        game = self.game()
        game.call("player.profile", profile="nintendo-labels")
        game.add("gamepad", layout="switch")
        game.set("gamepad", b=True)
        self.assertEqual((game.get("/action/jump"), game.get("/action/jump/prompt")), (True, "A"))

    def test_key_labels_follow_the_layout_in_the_settings(self):
        game = self.game()
        game.call("path.watch", paths=["/dev/keyboard/input/y/description"])
        self.save("interactd.ini", "[service]\nkeyboard_layout = de")
        self.wait_until_equal(lambda: game.values("/dev/keyboard/input/y/description")[-1], "Z")
        self.assertEqual(game.get("/dev/keyboard/input/semicolon/description"), "Ö")


class Devices(RemappingTest):
    def players(self, game):
        return {device["device"]: device["players"] for device in game.call("device.list")}

    def test_a_pin_comes_before_the_mode_and_applies_live(self):
        self.save("interactd.ini", "[device mine]\nmatch = AA:BB\nplayer = 1")
        games = [self.game(players=2, assign=mode) for mode in ("auto", "join", "manual")]
        for game in games:
            game.add("gamepad", "early")
            game.add("gamepad", "pinned", serial="aa:bb")
        self.assertEqual([self.players(game) for game in games],
                         [{"early": [2], "pinned": [1]}] + [{"early": [], "pinned": [1]}] * 2)
        self.save("interactd.ini", "[device mine]\nmatch = AA:BB\nplayer = 2")
        self.wait_until_equal(lambda: self.players(games[0]), {"early": [1], "pinned": [2]})
        alone = self.game()
        alone.add("gamepad", "pinned", serial="aa:bb")
        self.assertEqual(self.players(alone), {"pinned": [1]})

    def test_two_pads_can_be_one_player(self):
        self.save("interactd.ini",
                  "[device a]\nmatch = a\nplayer = 2\n[device b]\nmatch = b\nplayer = 2")
        game = self.game(players=2)
        for pad, values in ("a", {"a": True}), ("b", {"thumbstick_left/x": 1}):
            game.add("gamepad", pad)
            game.set(pad, values)
        self.assertEqual([game.get("/action/jump", 2), game.get("/action/move", 2)], [True, [1, 0]])

    def test_an_idle_device_leaves_without_disturbing_the_others(self):
        self.save("user.ini", "[settings]\nrun.toggle = yes")
        game = self.game()
        for pad in "abc":
            game.add("gamepad", pad)
        game.set("a", b=True)
        game.call("device.remove", device="b")
        self.assertEqual(game.values("/action/run"), [True])
        capture = game.request("binding.capture")
        game.call("device.remove", device="c")
        game.set("a", {"thumbstick_left/x": 1})
        self.assertEqual(game.reply(capture)["inputs"], "+thumbstick_left/x")

    def test_two_players_share_a_keyboard(self):
        self.save("interactd.ini", "[device keys]\nmatch = keyboard\nplayer = 1, 2")
        self.save("profiles/player2/user.ini", "[keyboard]\njump = enter")
        game = self.game(players=2)
        game.add("keyboard")
        game.set("keyboard", enter=True)
        game.set("keyboard", space=True, enter=False)
        self.assertEqual([game.values("/action/jump", player) for player in (1, 2)],
                         [[True], [True, False]])

    def test_names_tell_identical_sticks_apart_and_ranges_calibrate(self):
        self.save("interactd.ini", "[device left]\nmatch = usb-1\naxis/2.range = 1, -1\n"
                                   "[device right]\nmatch = usb-2\naxis/2.range = -0.8, 0.1, 0.6")
        game = self.game(stock=None, script=actions(left="axis", right="axis", both="button"),
                         bindings="[sdl-joystick]\nleft = left/axis/2\nright = right/axis/2\n"
                                  f"both = {GUID}/button/0")
        game.add("sdl-joystick", "one", guid=GUID, port="usb-1")
        game.add("sdl-joystick", "two", guid=GUID, port="usb-2")
        for position in 1, 0, -1:
            game.set("one", {"axis/2": position})
        for position in 0.1, 0.35, -1:
            game.set("two", {"axis/2": position, "button/0": True})
        self.assertEqual(game.values("/action/left"), [0.5, 1])
        self.assertEqual([round(value, 6) for value in game.values("/action/right")], [0.5, -1])
        self.assertIs(game.get("/action/both"), True)

    def test_a_pads_lights_follow_its_slot(self):
        game = self.game(players=2, clock="real")
        bridge = self.connect()
        bridge.add("gamepad", shared=True)
        self.wait_for(lambda: bridge.events("device.output"))
        game.call("player.assign", device="gamepad", player=2)
        self.wait_until_equal(
            lambda: [(e["output"], e["value"]) for e in bridge.events("device.output")],
            [("player_led", 1), ("player_led", 2)])


class Saving(RemappingTest):
    def bind(self, client, action="jump", inputs="j", device_class="keyboard", **scope):
        return client.call("binding.set", action=action, inputs=inputs, **{"class": device_class},
                           **scope)

    def test_a_binding_holds_for_that_player_for_good(self):
        game = self.game(players=2)
        self.bind(game, player=2, inputs=["j", "k"])
        self.assertEqual([event["player"] for event in game.seen_events("bindings.changed")], [2])
        self.daemon.stop()
        self.daemon = self.start_daemon(home=self.daemon.socket.parent)
        game = self.game(players=2)
        self.assertEqual([self.jump_keys(game, player) for player in (1, 2)],
                         [["space"], ["j", "k"]])
        game.call("binding.reset", player=2)
        self.assertEqual(self.jump_keys(game, 2), ["space"])

    def test_a_closed_game_can_be_listed_checked_and_remapped(self):
        self.game().close()
        self.daemon.stop()
        self.daemon = self.start_daemon(home=self.daemon.socket.parent)
        tool = self.connect()
        self.assertEqual(tool.call("app.list"), [{"app": "test", "name": "test", "running": False}])
        self.assertIn(
            'did you mean "jump"',
            self.refusal(tool, "binding.set", app="test", action="jmp", inputs="j", **{
                "class": "keyboard"
            }).message)
        self.bind(tool, app="test")
        self.assertEqual([(line["class"], line["inputs"], line["custom"]) for line in
                          tool.call("binding.list", app="test", action="jump")["bindings"]],
                         [("keyboard", "j", True), ("gamepad", "a", False)])

    def test_what_a_game_sends_as_it_quits_is_saved(self):
        game = self.game()
        names = ["jump", "run", "attack", "pause"]
        for name in names:
            game.notify("binding.set", action=name, inputs="j", **{"class": "keyboard"})
        game.close()
        self.wait_until_equal(lambda: self.connect().call("status")["sessions"], [])
        self.assertEqual((self.daemon.settings / APP_FILE).read_text().splitlines()[1:],
                         [f"{name} = j" for name in names])

    def test_conflicts_are_named(self):
        game = self.game()
        for device_class, inputs, expected in [
            ("keyboard", "W", ["move.up"]), ("keyboard", "ctrl + w", []), ("keyboard", "space", []),
            ("gamepad", "-thumbstick_left/y, start", ["move", "pause"]),
            ("keyboard", "/dev/mouse/input/button/left", ["attack"]),
        ]:
            conflicts = self.bind(game, inputs=inputs, device_class=device_class)["conflicts"]
            self.assertEqual([conflict["action"] for conflict in conflicts], expected)
            game.call("binding.reset")
        self.bind(game)
        (hidden,) = self.bind(self.connect(), inputs="k")["conflicts"]
        self.assertEqual((hidden["app"], hidden["inputs"], hidden["overrides"]),
                         ("test", "j", True))

    def test_actions_of_different_sets_do_not_conflict(self):
        game = self.game(stock=None, bindings="[keyboard]\naccept = j", script="""
            function startup()
              interact.action("jump", "button")
              interact.action("accept", "button", { set = "menu" })
            end""")
        self.assertEqual(self.bind(game)["conflicts"], [])

    def test_a_save_keeps_comments_symlinks_and_modes(self):
        target = self.write("dotfile", "; mine\r\n[keyboard]\r\nmove.up = i ; reach\r\nrun = r\r\n")
        target.chmod(0o640)
        link = self.save(APP_FILE, "")
        link.unlink()
        link.symlink_to(target)
        self.bind(self.game(), action="move", inputs="")
        self.assertTrue(link.is_symlink())
        self.assertEqual(target.read_bytes(),
                         b"; mine\r\n[keyboard]\r\n; reach\r\nrun = r\r\nmove =\r\n")
        self.assertEqual((target.stat().st_mode & 0o777, os.listdir(target.parent)),
                         (0o640, ["dotfile"]))

    def test_users_text_stays_text(self):
        game = self.game()
        for scope in [{"inputs": "j\n[remap]"}, {"action": "jump = k\nrun"}, {"profile": "../x"},
                      {"app": "../x"}, {"class": "settings", "action": "a", "inputs": "b ; c"}]:
            self.refusal(game, "binding.set",
                         **{"class": "keyboard", "action": "jump", "inputs": "j", **scope})
        self.assertEqual(os.listdir(self.daemon.settings), ["known-apps"])

    def test_a_replay_cannot_change_the_users_files(self):
        replay = self.game(profiles=False)
        self.bind(replay)
        for method, parameters in [("profile.remove", {"profile": "player1"}),
                                   ("binding.reset", {"profile": "player1"})]:
            self.assertIn("cannot change", self.refusal(replay, method, **parameters).message)
        self.assertFalse(self.daemon.settings.exists())

    def test_a_full_disk_leaves_the_old_file_whole(self):
        old = "[keyboard]\njump = k\n" + "; padding\n" * 100
        path = self.save(APP_FILE, old)
        game = self.game()
        game.call("app.list")
        resource.prlimit(self.daemon.process.pid, resource.RLIMIT_FSIZE, (500, 500))
        refusal = self.refusal(game, "binding.set", action="jump", inputs="j",
                               **{"class": "keyboard"})
        self.assertIn(f"cannot save {path}", refusal.message)
        self.assertEqual((path.read_text(), os.listdir(path.parent)), (old, ["test.ini"]))
        self.assertEqual(self.jump_keys(game), ["k"])

    def test_a_save_that_has_to_wait_holds_up_no_game(self):
        game = self.game()
        game.add("keyboard")
        game.call("app.list")
        lock = os.open(self.daemon.settings, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        tool = self.connect()
        saving = tool.request("binding.set", action="jump", inputs="j", **{"class": "keyboard"})
        game.set("keyboard", space=True)
        self.assertIs(game.get("/action/jump"), True)
        os.close(lock)
        tool.reply(saving)
        self.assertEqual(self.jump_keys(game), ["j"])


class Crowds(Test):
    def test_a_kill_during_saves_leaves_a_whole_file(self):
        home = self.scratch()
        padding = "; padding\n" * 50000
        path = self.write(".config/interact/profiles/player1/user.ini", padding, home)
        for _ in range(5):
            self.daemon = self.start_daemon(home=home)
            tool = self.connect()
            for i in range(200):
                tool.notify("binding.set", action="jump", inputs="jk"[i % 2],
                            **{"class": "keyboard"})
            draft = path.with_name(".user.ini.new")
            draft.unlink(missing_ok=True)
            self.wait_for(lambda: any(draft.exists() for _ in range(2000)))
            self.daemon.kill()
            self.assertRegex(path.read_text().removeprefix(padding),
                             r"^(\n\[keyboard\]\njump = [jk]\n)?$")

    def test_tools_that_write_at_once_lose_no_edit(self):
        """With no service, each has a daemon of its own."""
        self.daemon = self.start_daemon()
        self.daemon.stop()
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda i: self.ctl("bind", "keyboard", f"action{i}", "j"), range(24)))
        lines = (self.daemon.settings / "profiles/player1/user.ini").read_text().splitlines()
        self.assertEqual(set(lines), {"[keyboard]"} | {f"action{i} = j" for i in range(24)})


if __name__ == "__main__":
    unittest.main()
