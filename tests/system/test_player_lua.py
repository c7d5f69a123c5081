"""A player's own Lua: when it runs, following its files, its errors, and the tools."""
import json
import unittest

from harness import SOURCE, DaemonTest, actions
from manual import samples
from rpc_client import Client

USER = "profiles/player1/user.lua"
APP = "profiles/player1/apps/test.lua"
EXAMPLES = SOURCE / "scripts/examples"
RUMBLE = "/dev/gamepad/output/rumble"

ACTIONS = actions(jump="button", fire="button", level="integer", lean="axis", seen="integer")
# It says when it starts, and shows what it finds in "level".
GAME = ACTIONS + """print("started")
function poll() interact.set("/action/seen", interact.get("/action/level")) end"""
BINDINGS = "[gamepad]\njump = a\n"
PRESSED = 'interact.get("/dev/gamepad/input/b")'


def poll(body):
    """The body is on line 2."""
    return f"function poll(dt)\n{body}\nend\n"


def level(value):
    return poll(f'interact.set("/action/level", {value})')


COUNTER = "local steps = 0\n" + poll('steps = steps + 1 interact.set("/action/level", steps)')


class PlayerLuaTest(DaemonTest):
    def save(self, name, text):
        return self.write(name, text, self.daemon.settings)

    def game(self, **parameters):
        if "stock" not in parameters:
            parameters = {"script": GAME, "bindings": BINDINGS, **parameters}
        game = self.open(profiles=True, **parameters)
        game.add("gamepad")
        return game

    def expect_level(self, game, value, player=1):
        self.wait_until_equal(lambda: game.get("/action/level", player), value)

    def problems(self, client, **scope):
        return client.call("binding.list", **scope)["problems"]

    def history(self, game, path):
        game.sync()
        return [(round(body["t"], 6), body["values"][path]) for body in game.changes(path)]

    def assert_game_was_told_nothing(self, game):
        self.assertEqual(game.events("script.error") + game.events("settings.error"), [])
        self.assertEqual([event["text"] for event in game.events("script.print")], ["started"])


class Running(PlayerLuaTest):
    def test_the_order_is_bindings_then_user_then_app_then_game(self):
        self.save(USER, level('interact.get("/action/jump") and 3 or 0'))
        self.save(APP, level('interact.get("/action/level") * 10'))
        game = self.game()
        game.set("gamepad", a=True)
        self.assertEqual(game.get("/action/seen"), 30)
        other = self.game(app="other")
        other.set("gamepad", a=True)
        self.assertEqual(other.get("/action/seen"), 3)

    def test_it_ticks_in_a_game_without_poll_and_follows_the_timing(self):
        self.save("user.ini", "[settings]\ntiming = 2\n")
        self.save(USER, 'local hold = require("filters").hold(0.1)\n' +
                  poll(f'interact.set("/action/fire", hold({PRESSED}, dt))'))
        game = self.game(script=ACTIONS)
        game.call("clock.advance", t=1)
        game.set("gamepad", b=True)
        game.call("clock.advance", t=2)
        game.set("gamepad", b=False)
        self.assertEqual(self.history(game, "/action/fire"), [(1.2, True), (2, False)])

    def test_a_script_without_poll_or_that_has_failed_needs_no_ticks(self):
        self.save(USER, "local nothing = 1")
        self.save(APP, poll("error('stop')"))
        game = self.game(script=ACTIONS, clock="real")
        self.wait_for(lambda: self.problems(game))
        self.daemon.settled_wake_ups()

    def test_an_action_that_the_game_lacks_reads_nil_and_takes_anything(self):
        self.save(USER, """print(interact.has_action("jump"), interact.has_action("/action/jump"),
            interact.has_action("fly"), interact.has_action("lean", "axis"),
            interact.has_action("lean", "button"))\n""" + poll("""
            interact.set("/action/fly", true)
            print(interact.get("/action/fly"), interact.get("/action/jump/prompt"))
            interact.set("/action/level", 1)"""))
        game = self.game()
        self.assertEqual(game.get("/action/level"), 1)
        path = self.daemon.settings / USER
        self.assertEqual(self.daemon.log().splitlines(), [
            f"interactd: {path}: true true false true false", f"interactd: {path}: nil A"])
        self.assert_game_was_told_nothing(game)

    def test_losing_the_focus_is_an_interruption_and_rests_what_it_sets(self):
        self.save(USER, 'local tap, taps = require("filters").tap(1), 0\n' + poll(f"""
            if tap({PRESSED}, dt) then taps = taps + 1 end
            interact.set("/action/level", 10 + taps)"""))
        game = self.game()
        game.set("gamepad", b=True)
        game.call("session.focus", focused=False)
        self.assertEqual(game.get("/action/level"), 0)
        game.set("gamepad", b=False)
        game.call("session.focus", focused=True)
        game.set("gamepad", b=True)
        game.set("gamepad", b=False)
        self.assertEqual(game.get("/action/level"), 11)

    def test_it_stops_only_its_own_effects_and_they_end_with_it(self):
        self.save(USER, 'local press = require("filters").press()\n' + poll(f"""
            if press({PRESSED}) then interact.haptic {{ amplitude = 0.5, duration = 60 }} end
            if interact.get("/action/jump") then
              for id = 0, 200 do interact.stop_haptic(id) end
            end"""))
        game = self.game()
        game.call("haptic.play", amplitude=0.25, duration=60)
        for values, amplitude in ({"b": True}, 0.75), ({"b": False, "a": True}, 0.25), (
                {"a": False, "b": True}, 0.75):
            game.set("gamepad", values)
            self.assertEqual(max(game.get(RUMBLE)), amplitude)
        (self.daemon.settings / USER).unlink()
        self.wait_until_equal(lambda: max(game.get(RUMBLE)), 0.25)

    def test_prints_are_bounded(self):
        path = self.save(USER, "local n = 0\n" + poll("n = n + 1 print(n // 2)"))
        game = self.game()
        game.call("clock.advance", t=1)
        self.assertEqual(self.daemon.log().splitlines(), [
            f"interactd: {path}: {line}"
            for line in [*range(20), "past 20 printed lines in 30 s; leaving out the rest"]])


class Saving(PlayerLuaTest):
    def test_making_changing_and_deleting_apply_while_the_games_script_runs_on(self):
        game = self.game()
        for name in USER, APP:
            path = self.save(name, level(1))
            self.expect_level(game, 1)
            self.write("draft", level(2), path.parent).rename(path)
            self.expect_level(game, 2)
            path.unlink()
            self.expect_level(game, 0)
        self.assert_game_was_told_nothing(game)

    def test_only_its_own_file_or_a_setting_that_it_kept_restarts_it(self):
        self.save(USER, 'print("user", interact.setting("timing"))\n' + COUNTER)
        game = self.game()
        self.save("user.ini", "[gamepad]\njump = x\n[settings]\nhaptics = 0.5\n")
        self.save(APP, poll('interact.set("/action/fire", true)'))
        self.wait_for(lambda: game.get("/action/fire") and game.get("/action/jump/prompt") == "X")
        self.assertEqual(self.daemon.log().count(": user "), 1)
        self.save("user.ini", "[settings]\ntiming = 2\n")
        self.wait_for(lambda: ": user 2.0" in self.daemon.log())
        self.assert_game_was_told_nothing(game)

    def test_each_player_runs_the_scripts_of_their_profile(self):
        self.save(USER, level("interact.player"))
        self.save("profiles/sam/user.lua", level("interact.player * 10"))
        game = self.game(players=2)
        game.call("clock.advance", t=0.004)
        self.assertEqual([game.get("/action/level", player) for player in (1, 2)], [1, 0])
        for player, profile, value in (2, "sam", 20), (1, "sam", 10), (1, "player2", 0):
            game.call("player.profile", player=player, profile=profile)
            self.expect_level(game, value, player)

    def test_they_start_again_with_a_new_script_of_the_games(self):
        self.save(USER, 'local has = interact.has_action("fly")\n' + level("has and 2 or 1"))
        game = self.game()
        self.expect_level(game, 1)
        game.call("session.reload", script=actions(level="integer", fly="button", jump="button"))
        self.expect_level(game, 2)

    def test_a_bom_and_other_line_ends_change_nothing(self):
        text = '-- "/action/no"\n' + poll('interact.set("/action/jmup", 1)\nerror("here")')
        for end in "\n", "\r\n", "\r":
            with self.subTest(end=end):
                path = self.save(APP, "\ufeff" + text.replace("\n", end))
                self.assertEqual(self.problems(self.game()), [
                    f'{path}:3: the game has no action "jmup"; did you mean "jump"?',
                    f"{path}:4: here"])


class Errors(PlayerLuaTest):
    def check_harmless(self, text, message):
        path = self.save(APP, text)
        game = self.game()
        game.set("gamepad", a=True)
        game.call("clock.advance", t=0.1)
        self.assertEqual(game.values("/action/jump"), [True])
        self.assertEqual(game.values("/action/fire"), [])
        self.assertEqual(game.get("/action/seen"), 7)
        self.assert_game_was_told_nothing(game)
        (problem,) = self.problems(game)
        self.assertTrue(problem.startswith(f"{path}:{message}"), problem)
        self.assertIn(problem, self.daemon.log())
        game.close()

    def test_no_failure_reaches_the_game_or_the_other_script(self):
        self.save(USER, level(7))
        spoil = 'interact.set("/action/fire", true) interact.set("/action/level", 1) '
        hoard = "local t = {} for i = 1, 1000 do t[i] = ('x'):rep(60000) .. i end"
        for text, message in [
            (poll("if then"), "2: unexpected symbol near 'then'"),
            ("\nwhile true do end", "2: startup ran past the limit of"),
            ("\nlocal t = {} while true do t = { t, 1, 2, 3, 4, 5, 6, 7, 8 } end",
             "2: the script needs more than the limit of 16 MiB"),
            (poll(spoil + "local x = nil + 1"), "2: attempt to perform arithmetic"),
            (poll(spoil + "while true do end"), "2: poll ran past the limit of"),
            (poll(spoil + hoard), "2: "),
            (poll('interact.set("/action/lean", 1e300)'), '2: a number for "/action/lean" is past'),
            (poll('interact.set("/action/lean", true)'), "2: bad argument #2"),
            (poll('interact.set("/dev/gamepad/output/light_bar", 1, 0, 0)'),
             '2: "/dev/gamepad/output/light_bar" is not an action'),
            ('interact.action("fly", "button")', "1: only the game's script can declare"),
            ('interact.setting("x", "boolean")', "1: only the game's script can declare"),
            ('interact.interactor("x", {})', "1: only the game's script can declare"),
            ('interact.get("/action/jump")', "1: interact.get works only inside poll"),
            ("function startup() interact.haptic {} end", "1: interact.haptic works only inside"),
            ("-" * (2**20 + 1), "1: the file is larger than the limit of 1 MiB"),
            (level(1).encode("utf-16"), " it holds NUL bytes; save it as text, in UTF-8"),
        ]:
            with self.subTest(message):
                self.check_harmless(text, message)

    def test_what_it_held_is_released_when_it_fails_and_a_save_mends_it(self):
        self.save(USER, poll(f"""interact.set("/action/fire", true) assert(not {PRESSED})"""))
        game = self.game(script=ACTIONS)
        game.set("gamepad", b=True)
        self.assertEqual(game.values("/action/fire"), [True, False])
        self.save(USER, level(1))
        self.expect_level(game, 1)
        self.assertEqual(self.problems(game), [])

    def test_it_has_a_budget_apart_from_the_games(self):
        # 250 polls of 60,000 instructions are 15 million. Two such pass a session's 20 million.
        work = "for _ = 1, 60000 do end"
        self.save(USER, poll(work))
        game = self.game(script=ACTIONS + poll(work))
        game.call("clock.advance", t=0.999)
        self.assertEqual(game.events("script.error") + self.problems(game), [])

    def test_tools_hear_of_an_error_in_a_running_game(self):
        path = self.save(USER, poll(f"assert(not {PRESSED}, 'oh no')"))
        game = self.game(remember=True)
        tool = self.connect()
        tool.call("service.follow")
        self.assertEqual(self.problems(tool, app="test"), [])
        self.daemon.settled_wake_ups()
        tool.take()
        game.set("gamepad", b=True)
        self.wait_for(lambda: tool.events("service.changed"))
        message = f"{path}:2: oh no"
        self.assertEqual(self.problems(tool, app="test"), [message])
        self.assertEqual(self.problems(tool, app="test", profile="player2"), [])
        self.assertIn(message, self.ctl("status").stderr)
        self.assertEqual(self.ctl("doctor", status=1).stdout.count(message), 1)

    def test_an_error_outlasts_its_game_until_that_runs_again_or_the_file_changes(self):
        path = self.save(USER, poll(f"assert(not {PRESSED}, 'oh no')"))
        tool = self.connect()
        for mend in lambda: self.game(remember=True).close(), lambda: self.save(USER, level(1)):
            game = self.game(remember=True)
            game.set("gamepad", b=True)
            game.close()
            self.wait_for(lambda: not tool.call("status")["sessions"])
            self.assertEqual(self.problems(tool, app="test"), [f"{path}:2: oh no"])
            self.assertEqual(self.problems(tool, app="other"), [])
            self.assertIn("oh no", self.ctl("doctor", status=1).stdout)
            mend()
            self.wait_until_equal(lambda: self.problems(tool, app="test"), [])

    def test_tools_hear_of_a_broken_file_while_no_game_runs(self):
        path = self.save(USER, "\n\nend")
        self.assertEqual(self.problems(self.connect()), [f"{path}:3: <eof> expected near 'end'"])

    def test_a_sandboxed_game_learns_no_path_and_writes_no_script(self):
        self.save(USER, poll("error('oh no')"))
        game = Client(self.daemon.sandbox_socket)
        self.addCleanup(game.close)
        game.call("session.open", app="x.lua", stock="platformer")
        game.add("gamepad")
        self.wait_until_equal(lambda: self.problems(game), [f"{USER}:2: oh no"])
        game.call("binding.set", action="jump", inputs="b", **{"class": "gamepad"})
        told = json.dumps([game.call("status"), game.take()])
        self.assertIn("oh no", told)
        self.assertNotIn(str(self.daemon.settings), told)
        self.assertEqual(list(self.daemon.settings.rglob("*.lua")), [self.daemon.settings / USER])


class Tools(PlayerLuaTest):
    def check(self, *arguments, status=0, **run):
        return self.ctl("check", *arguments, status=status, **run).stderr.splitlines()

    def test_check_names_slips_but_not_comments_pieces_or_tested_names(self):
        path = self.save(USER, poll("""interact.set("/action/jmup", true) -- "/action/fier"
            --[==[ ]] "/action/lena" ]==] local text = [["/action/levle"]] .. "\\"/action/x"
            interact.get("/dev/gamepad/input/strat")
            interact.get("/dev/gamepad/input/dpad" .. "/up") interact.get('/action/jump/prompt')
            if interact.has_action "fire2" then interact.set("/action/fire2", true) end
            interact.set("/action/Fire", true) interact.set("/action/parachute", true)"""))
        self.game(remember=True)
        places = [line.split(": warning: ")[0] for line in self.check(path, "--app", "test")]
        self.assertEqual(places, [f"{path}:{line}" for line in (2, 4, 7)])
        self.assertIn(f'{path}:7: warning: no game that has run has the action "parachute"',
                      self.check(path))
        self.assertIn(f'{path}:2: warning: the game has no action "jmup"; did you mean "jump"?',
                      self.daemon.log())

    def test_check_knows_a_script_for_one_game_by_its_folder(self):
        path = self.save(APP, poll('interact.set("/action/parachute", true)'))
        self.assertEqual(self.check(path),
                         [f'{path}:1: warning: no game with the id "test" has run'])
        self.game(remember=True)
        self.assertEqual(self.check("test.lua", cwd=path.parent, status=1),
                         [f'{path}:2: the game has no action "parachute"'])

    def test_check_warns_of_a_missing_poll(self):
        path = self.write("user.lua", "local function poll() end")
        self.assertEqual(self.check(path), [
            f'{path}:1: warning: there is no global function "poll", so this script does nothing'])

    def test_doctor_finds_broken_and_misplaced_scripts(self):
        broken = self.save("profiles/sam/apps/other.lua", "\nend")
        stray = self.save("user.lua", level(1))
        output = self.ctl("doctor", status=1).stdout
        self.assertIn(f"{broken}:2: <eof> expected", output)
        self.assertIn(f"nothing reads {stray}", output)

    def test_scripts_go_with_a_profile_and_outlast_a_reset(self):
        texts = {"user.lua": "--[[\n[gamepad]\njump = x\n]]\r\n" + level(1),
                 "apps/test.lua": level(2)}
        for name, text in texts.items():
            self.save(f"profiles/sam/{name}", text)
        self.ctl("profile", "copy", "sam", "kim")
        self.connect().call("binding.reset", profile="kim")
        self.ctl("profile", "remove", "sam")
        for folder in "profiles/kim", "removed-profiles/sam":
            for name, text in texts.items():
                self.assertEqual((self.daemon.settings / folder / name).read_bytes(), text.encode())

    def test_a_replay_runs_them_only_with_profiles_and_tells_their_errors(self):
        path = self.save(USER, "local time = 0\n" + poll("""time = time + dt
            assert(time < 0.21, "late")
            interact.set("/action/run", time > 0.101)"""))
        recording = self.write("case.jsonl", '{"t": 1}\n')
        command = ["replay", recording, "--stock", "platformer", "--json"]
        done = self.ctl(*command, "--profiles")
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        # These are the first ticks, on the grid of 4 ms, after 0.101 and 0.21.
        self.assertEqual([(line["t"], line["value"]) for line in lines if "path" in line],
                         [(0.104, True), (0.212, False)])
        self.assertIn(f"{path}:4: late", done.stderr)
        self.assertEqual(self.ctl(*command).stdout, "")


class Examples(PlayerLuaTest):
    def play(self, example, name, stock):
        path = self.save(name, (EXAMPLES / example).read_text())
        game = self.game(stock=stock, remember=True)
        self.assertEqual(self.ctl("check", path).stdout, "No mistakes.\n")
        self.addCleanup(lambda: self.assertEqual(self.problems(game), []))
        return game

    def test_the_guides_samples(self):
        crouch, halve = samples("player-lua.md", "lua")
        self.save(USER, crouch)
        self.save(APP, halve)
        game = self.game(stock="shooter")
        game.add("mouse")
        game.set("mouse", {"button/right": True, "relative_move": [10, -6]})
        self.assertEqual(game.values("/action/crouch"), [True])
        self.assertEqual(game.values("/action/look"), [[10, -3]])

    def test_auto_sprint(self):
        for stock, action in ("shooter", "/action/sprint"), ("platformer", "/action/run"):
            game = self.play("auto-sprint.lua", USER, stock)
            game.call("clock.advance", t=1)
            game.set("gamepad", thumbstick_left=[0, 1])
            game.call("clock.advance", t=2)
            game.set("gamepad", thumbstick_left=[0, 0.5])
            self.assertEqual(self.history(game, action), [(1.5, True), (2, False)])
        self.play("auto-sprint.lua", USER, "racing").call("clock.advance", t=1)

    def test_steady_aim(self):
        game = self.play("steady-aim.lua", USER, "shooter")
        game.add("mouse")
        game.set("mouse", relative_move=[10, -5])
        game.set("mouse", {"button/right": True})
        game.set("mouse", relative_move=[10, -5])
        self.assertEqual(game.values("/action/look"), [[10, -5], [4, -2]])
        self.play("steady-aim.lua", USER, "menu").call("clock.advance", t=1)

    def test_cruise_control(self):
        game = self.play("cruise-control.lua", APP, "racing")
        game.set("gamepad", trigger_right=1)
        game.set("gamepad", {"thumbstick_left/click": True})
        self.assertGreater(max(game.get(RUMBLE)), 0)
        game.set("gamepad", {"thumbstick_left/click": False, "trigger_right": 0})
        game.call("clock.advance", t=2)
        game.set("gamepad", trigger_left=1)
        self.assertEqual(self.history(game, "/action/throttle"), [(0, 1), (2, 0)])


if __name__ == "__main__":
    unittest.main()
