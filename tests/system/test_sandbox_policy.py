"""What the socket for sandboxes allows. tests/rigs/test_bubblewrap.py has real sandboxes."""
import os
import socket
import stat
import unittest

from harness import Daemon, DaemonTest, Test
from rpc_client import Client, Refusal

# Every method is in one of these, so that a new one has to be judged.
FORBIDDEN = set("""
    app.list mapping.begin mapping.forget mapping.save
    device.configure device.record grasp.capture grasp.check grasp.list grasp.new grasp.set
    grasp.show method.list profile.create profile.remove profile.use service.follow settings.check
    settings.undo game.list game.add game.set game.remove window.list session.emulate
    settings.export settings.import
""".split())
ALLOWED = set("""
    assignment.follow assignment.restore binding.capture binding.list binding.reset binding.set
    class.list clock.advance control.restore control.set device.add device.list device.remove
    device.set display.offer haptic.list haptic.play haptic.stop input.list interactor.update
    keyboard.hide keyboard.show grasp.select body.set origin.move origin.recenter origin.set
    key.list output.set path.describe
    path.get path.list path.watch player.assign player.list player.profile profile.list scene.add
    scene.mesh scene.move scene.raycast scene.remove scene.sweep scene.update session.exclusive
    session.focus session.headset session.keys session.layout session.open session.reload
    session.sets session.typing
    control.follow ping settings.list status
""".split())

JUMP = {"class": "gamepad", "action": "jump"}
OWN_FILE = "profiles/player1/apps/game--sandbox.ini"


class SandboxTest(DaemonTest):
    def enter(self):
        client = Client(self.daemon.sandbox_socket)
        self.addCleanup(client.close)
        return client

    def play(self, app="game", stock="platformer", **parameters):
        client = self.enter()
        client.call("session.open", app=app, stock=stock, **parameters)
        return client

    def files(self):
        self.connect().call("app.list")  # it waits for the saves under way
        return {str(path.relative_to(self.daemon.settings)): path.read_text()
                for path in self.daemon.settings.rglob("*") if path.is_file()
                and path.parent.name != "history"}

    def assert_forbidden(self, client, method, /, **parameters):
        refusal = self.refusal(client, method, **parameters)
        self.assertEqual(refusal.code, "forbidden", refusal.message)
        self.assertIn("a sandboxed game cannot", refusal.message)


class Methods(SandboxTest):
    def test_every_method_is_allowed_or_forbidden(self):
        methods = {row["method"] for row in self.connect().call("method.list")}
        self.assertEqual(methods - ALLOWED, FORBIDDEN)
        for client in self.enter(), self.play():
            forbidden = set()
            for method in methods:
                try:
                    client.call(method, no_such_parameter=1)
                except Refusal as refusal:
                    if refusal.code == "forbidden":
                        forbidden.add(method)
            self.assertEqual(forbidden, FORBIDDEN)

    def test_it_cannot_save_a_line_that_would_type(self):
        game = self.play()
        for section, key, value in [("gamepad", "Keyboard/leftmeta", "a"),
                                    ("gamepad in m", "mouse/button/left", "a"),
                                    ("remap", "/dev/keyboard/input/enter", "gamepad/a"),
                                    ("macros", "m", "jump 1, KEYBOARD/enter 1")]:
            self.assert_forbidden(game, "binding.set", action=key, inputs=value, **{"class": section})
        game.call("binding.set", action="gamepad/a", inputs="keyboard/enter", **{"class": "remap"})

    def test_a_forbidden_notification_is_told_and_does_nothing(self):
        game = self.play()
        game.notify("device.record", keys="all")
        game.add("keyboard")
        game.set("keyboard", space=True)
        self.assertEqual([(event["method"], event["code"]) for event in game.events("call.failed")],
                         [("device.record", "forbidden")])
        self.assertEqual(game.events("record"), [])

    def test_it_cannot_ask_for_the_keys_of_other_windows(self):
        game = self.play()
        self.assert_forbidden(game, "session.keys", scope="anywhere")
        game.call("session.keys", scope="none")

    def test_what_is_about_every_game_needs_a_session(self):
        client = self.enter()
        for method in "player.list", "binding.list", "binding.set", "binding.reset":
            self.assertEqual(self.refusal(client, method).code, "no_session")

    def test_status_and_players_are_only_its_own(self):
        self.open(app="secret", stock="platformer", clock="real")
        game = self.play()
        self.assertIn("focus", self.connect().call("status", focus=True))
        status = game.call("status", focus=True)
        self.assertEqual(set(status),
                         {"version", "protocol", "backends", "sandbox", "follows_login", "sessions"})
        self.assertEqual([session["app"] for session in status["sessions"]], ["game--sandbox"])
        self.assertEqual([player["app"] for player in game.call("player.list")], ["game--sandbox"])
        self.assertEqual(self.enter().call("status")["sessions"], [])


class Devices(SandboxTest):
    def test_its_devices_reach_no_other_game(self):
        other = self.open(stock="platformer", clock="real")
        game = self.play()
        for client in game, self.enter():
            self.assert_forbidden(client, "device.add", device="d", shared=True, **{"class": "gamepad"})
        game.add("gamepad")
        game.add("keyboard", fallback=True)
        game.set("gamepad", a=True)
        game.set("keyboard", x=True)
        self.assertEqual((game.get("/action/jump"), game.get("/action/attack")), (True, True))
        self.assertEqual(other.call("device.list"), [])
        self.assertEqual(other.values("/action/jump"), [])

    def test_it_cannot_work_or_remove_anothers_device(self):
        self.connect().add("gamepad", shared=True)
        game = self.play()
        self.assertEqual(self.refusal(game, "device.set", device="gamepad", values={}).code, "not_found")
        self.assertEqual(self.refusal(game, "device.remove", device="gamepad").code, "not_found")

    def test_it_hears_and_drives_a_pad_only_while_it_has_the_focus(self):
        pad = self.connect()
        pad.add("gamepad", shared=True)
        game = self.play(focused=False)

        def try_everything():
            pad.take()
            game.call("output.set", values={"/dev/gamepad/output/light_bar": [1, 0, 0]})
            game.call("haptic.play", duration=30, target="gamepad")
            pad.set("gamepad", a=True)
            pad.set("gamepad", a=False)
            return game.values("/action/jump"), {event["output"] for event in pad.events("device.output")}

        self.assertEqual(try_everything(), ([], set()))
        self.assertEqual(self.refusal(game, "binding.capture").code, "invalid")
        game.call("session.focus", focused=True)
        game.call("output.set", values={"/dev/gamepad/output/light_bar": None})
        self.assertEqual(try_everything(), ([True, False], {"light_bar", "rumble"}))


class SerialNumbers(SandboxTest):
    SERIALS = ["a4:ae:12:00:00:01", "a4:ae:12:00:00:02"]

    def plug_in(self, serials):
        pads = self.connect()
        for serial in serials:
            pads.add("gamepad", f"pad-{serial}", name=f"Pad ({serial})", serial=serial,
                     port="a4:ae:12:ff:ff:ff", shared=True)
        return pads

    def ids(self, client):
        return [device["device"] for device in client.call("device.list")]

    def test_no_answer_or_event_has_one(self):
        game = self.play(players=2)
        game.call("assignment.follow")
        pads = self.plug_in(self.SERIALS)
        pads.set(f"pad-{self.SERIALS[1]}", a=True)
        told = [game.call("device.list"), game.call("player.list"), game.call("status"),
                self.enter().call("device.list")]
        pads.call("device.remove", device=f"pad-{self.SERIALS[0]}")
        for name in "device.added", "player.joined", "assignment", "device.removed", "player.left":
            told.append(game.events(name))
        self.assertTrue(all(told), told)
        self.assertNotIn("a4:ae", repr(told))
        self.assertEqual([device["serial"] for device in pads.call("device.list")], self.SERIALS[1:])

    def test_the_ids_that_it_gets_instead_work_and_outlast_the_daemon(self):
        self.plug_in(self.SERIALS)
        game = self.play(players=2, assign="manual")
        first, second = self.ids(game)
        game.call("player.assign", device=first, player=2)
        self.assertEqual([player["devices"] for player in game.call("player.list")], [[], [first]])

        self.daemon.kill()
        self.daemon = self.start_daemon(home=self.daemon.socket.parent)
        self.plug_in(reversed(self.SERIALS))
        game = self.enter()
        game.call("assignment.restore", device=first, players=[2], assigned=True)
        game.call("session.open", app="game", stock="platformer", players=2, assign="manual")
        self.assertEqual([(device["device"], device["player"]) for device in game.call("device.list")],
                         [(second, 0), (first, 2)])

    def test_devices_with_one_serial_number_have_different_ids(self):
        pads = self.connect()
        for name in "one", "two":
            pads.add("gamepad", name, serial="0", shared=True)
        self.assertEqual(len(set(self.ids(self.enter()))), 2)


class Bindings(SandboxTest):
    def test_it_saves_and_resets_its_own(self):
        game = self.play()
        for app in None, "game", "game--sandbox":
            game.call("binding.set", app=app, inputs="y", **JUMP)
            self.assertEqual(self.files()[OWN_FILE], "[gamepad]\njump = y\n")
            self.assertEqual(game.call("binding.list", app=app, **JUMP)["bindings"][0]["inputs"], "y")
            game.call("binding.reset", app=app)
            self.assertEqual(self.files()[OWN_FILE], "[gamepad]\n")

    def test_the_player_rebinds_it_from_outside(self):
        game = self.play()
        game.add("gamepad")
        self.connect().call("binding.set", app="game--sandbox", inputs="y", **JUMP)
        game.set("gamepad", y=True)
        self.assertTrue(game.get("/action/jump"))

    def test_it_cannot_name_another_game_or_a_profile(self):
        game = self.play()
        before = self.files()
        for scope in {"app": "other"}, {"profile": "player1"}, {"app": "game", "profile": "sam"}:
            self.assert_forbidden(game, "binding.list", **scope)
            self.assert_forbidden(game, "binding.set", inputs="y", **JUMP, **scope)
            self.assert_forbidden(game, "binding.reset", **scope)
        self.assertEqual(self.files(), before)

    def test_claiming_another_games_id_neither_reads_nor_changes_its_files(self):
        self.open(app="game", stock="platformer", clock="real").call("binding.set", inputs="b", **JUMP)
        before = self.files()
        impostor = self.play(stock="shooter")
        self.assertEqual([line for line in impostor.call("binding.list")["bindings"] if line["custom"]], [])
        impostor.call("binding.reset")
        impostor.call("binding.set", inputs="y", **JUMP)
        after = self.files()
        self.assertEqual(set(after) - set(before), {OWN_FILE, "known-apps/game--sandbox.json"})
        self.assertEqual({name: after[name] for name in before}, before)

    def test_no_id_escapes_the_suffix(self):
        for app in "sandbox", "game--sandbox", "game--org.example.Game":
            self.assertEqual(self.play(app).call("binding.list")["app"], f"{app}--sandbox")
        self.play("a" * 119)
        refusal = self.refusal(self.enter(), "session.open", app="a" * 120)
        self.assertEqual(refusal.code, "limit")
        self.assertIn("--sandbox", refusal.message)

    def test_it_cannot_change_what_the_player_allows_it(self):
        self.write(OWN_FILE, "[settings]\ngame_lights = no\nbackground_pads = no\ntiming = 2\n",
                   self.daemon.settings)
        game = self.play()
        for key in "game_lights", "background_pads", " Background_Pads ":
            line = {"class": " Settings", "action": key}
            self.assert_forbidden(game, "binding.set", inputs="yes", **line)
            self.assert_forbidden(game, "binding.reset", **line)
            self.assert_forbidden(game, "binding.reset", exact=True, **line)
        game.call("binding.reset", action="game_lights")
        game.call("binding.reset", **{"class": "settings"})
        self.assertEqual(self.files()[OWN_FILE], "[settings]\ngame_lights = no\nbackground_pads = no\n")

    def test_its_defaults_cannot_keep_the_pads_but_the_player_can(self):
        game = self.play(focused=False, bindings="[settings]\nbackground_pads = yes")
        self.assertEqual(game.call("status")["sessions"][0]["hears"], [])
        self.connect().call("binding.set", app="game--sandbox", action="background_pads",
                            inputs="yes", **{"class": "settings"})
        self.assertEqual(game.call("status")["sessions"][0]["hears"], ["pads"])

    def test_it_chooses_among_profiles_but_makes_none(self):
        self.connect().call("profile.create", profile="sam")
        game = self.play()
        self.assertIn("sam", [row["profile"] for row in game.call("profile.list")])
        self.assertEqual(self.refusal(game, "player.profile", profile="new").code, "not_found")
        game.call("player.profile", profile="sam")
        game.call("binding.set", inputs="y", **JUMP)
        self.assertIn("profiles/sam/apps/game--sandbox.ini", self.files())

    def test_it_learns_no_path_of_the_users(self):
        self.write("user.ini", "[gamepad]\njump = nonsense\nrun = y\n", self.daemon.settings)
        game = self.play()
        self.assertEqual(game.call("binding.set", inputs="y", **JUMP)["file"], OWN_FILE)
        listing = game.call("binding.list", details=True)
        self.assertEqual({line["file"] for line in listing["bindings"] if line["custom"]},
                         {"user.ini", OWN_FILE})
        self.assertRegex(listing["problems"][0], "^user.ini:2: ")
        self.assertRegex(game.events("settings.error")[0]["message"], "^user.ini:2: ")
        self.write(OWN_FILE, b"\0", self.daemon.settings)
        self.assertRegex(self.refusal(game, "binding.set", inputs="x", **JUMP).message, f"^{OWN_FILE}: ")
        self.assertNotIn(str(self.daemon.settings), str([listing, game.take()]))

    def test_without_profiles_its_changes_last_for_the_session(self):
        game = self.play(profiles=False)
        game.call("binding.set", inputs="y", **JUMP)
        self.assertEqual(game.call("binding.list", **JUMP)["bindings"][0]["inputs"], "y")
        self.assertEqual(self.files(), {})


class Limits(SandboxTest):
    def test_a_sandbox_cannot_use_up_the_connections(self):
        games = [self.play() for _ in range(16)]
        late = self.enter()
        self.assertIn("16 connections", late.receive()[2][0]["message"])
        self.open(stock="platformer")
        games[0].close()
        self.wait_until_equal(lambda: len(self.connect().call("status")["sessions"]), 16)
        self.play()

    def test_a_sandbox_cannot_fill_the_settings_with_games(self):
        for number in range(255):
            self.write(f"known-apps/{number}--sandbox.json", "{}", self.daemon.settings)
        self.play("last").call("binding.set", inputs="y", **JUMP)
        self.play("last").call("binding.set", inputs="x", **JUMP)
        before = self.files()
        for game in self.play("one-more"), self.play("last", remember=False):
            self.assert_forbidden(game, "binding.set", inputs="y", **JUMP)
        self.assertEqual(self.files(), before)
        self.assertIn("one-more--sandbox cannot save bindings", self.daemon.log())


class TheSocket(Test):
    def sandbox_of(self, path):
        client = Client(path)
        self.addCleanup(client.close)
        return client.call("status").get("sandbox")

    def test_it_is_alone_in_a_private_folder_that_outlasts_the_daemon(self):
        daemon = self.start_daemon()
        folder = daemon.sandbox_socket.parent
        self.assertEqual(os.listdir(folder), ["socket"])
        self.assertEqual([stat.S_IMODE(path.stat().st_mode) for path in (folder, daemon.sandbox_socket)],
                         [0o700, 0o600])
        self.assertIsNone(self.sandbox_of(daemon.socket))
        daemon.stop()
        self.assertEqual(os.listdir(folder), [])

    def test_it_is_made_beside_a_socket_that_a_manager_passes(self):
        home = self.scratch()
        with socket.socket(socket.AF_UNIX) as passed:
            passed.bind(str(home / "passed"))
            passed.listen()
            daemon = Daemon(home, ["--backends", "none"], {"LISTEN_FDS": "1"}, stdin=passed,
                            prefix=["sh", "-c", 'LISTEN_PID=$$ exec "$@" 3<&0', "sh"])
            self.addCleanup(daemon.stop)
            self.assertIsNone(self.sandbox_of(home / "passed"))
            self.assertEqual(self.sandbox_of(home / "sandbox/passed"), "sandbox")

    def test_the_daemon_runs_without_it_and_says_why(self):
        linked, elsewhere = self.scratch(), self.scratch()
        (linked / "sandbox").symlink_to(elsewhere)
        self.assertIn("not a folder of yours", self.start_daemon(home=linked).log())
        self.assertEqual(os.listdir(elsewhere), [])

        deep = self.scratch()
        deep /= "d" * (100 - len(f"{deep}//socket"))
        deep.mkdir()
        self.assertIn("at most 99 bytes", self.start_daemon(home=deep).log())

    def test_a_client_takes_it_only_where_there_is_no_main_socket(self):
        self.daemon = self.start_daemon()
        self.daemon.socket.unlink()
        self.assertEqual(self.ctl_json("status")[0]["sandbox"], "sandbox")
        with socket.socket(socket.AF_UNIX) as dead:
            dead.bind(str(self.daemon.socket))
            self.assertIn("not running", self.ctl("status", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
