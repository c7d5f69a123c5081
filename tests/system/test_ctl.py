"""interactctl, as people and programs use it."""
import json
import os
import pty
import select
import signal
import stat
import subprocess
import termios
import unittest

from harness import BIN, SOURCE, DaemonTest, Test

DEMO = SOURCE / "client/examples/two-players.jsonl"
COMMANDS = [
    "status", "devices", "tree", "get", "watch", "call", "record", "replay", "apps", "players",
    "assign", "profile", "bindings", "bind", "unbind", "reset", "calibrate", "check"
]
ADD_PAD = '{"t": 0, "call": "device.add", "device": "pad", "class": "gamepad"}\n'


class WithoutService(Test):
    def test_help_and_wrong_usage(self):
        overview = self.ctl("--help").stdout
        for command in COMMANDS:
            self.assertIn(command, overview)
            self.assertIn("--json", self.ctl(command, "--help").stdout)
        for arguments in [[], ["frobnicate"], ["get"], ["status", "extra"], ["status", "--live"],
                          ["replay", DEMO, "--players", "0"], ["replay", DEMO, "--assign", "x"],
                          ["call", "status", "{"]]:
            with self.subTest(arguments):
                self.assertIn("interactctl", self.ctl(*arguments, status=2).stderr)

    def test_status_reports_the_absence(self):
        self.assertIn("not running", self.ctl("status", status=1).stderr)

    def test_replay_needs_no_set_up(self):
        self.assertIn({"t": 0.5, "player": 2, "path": "/action/jump", "value": True},
                      self.ctl_json("replay", DEMO, "--stock", "platformer", "--players", "2"))


class Inspecting(DaemonTest):
    def setUp(self):
        super().setUp()
        self.bridge = self.connect()
        self.bridge.add("gamepad", "pad", name="Pad \x1b[2J é", shared=True)
        self.bridge.set("pad", {"a": True, "thumbstick_left/x": 1})

    def test_tables_for_people(self):
        self.open(app="my-game")
        self.assertRegex(self.ctl("status").stdout, r"APP +PLAYERS.*\nmy-game +1 ")
        self.assertEqual(self.ctl("devices").stdout,
                         "DEVICE  CLASS    NAME        BACKEND\n"
                         "pad     gamepad  Pad ?[2J é  client\n")
        self.assertRegex(self.ctl("tree", "/dev").stdout, r"/dev/gamepad/input/a +button +true\n")
        self.assertEqual(self.ctl("get", "/action/move", "--stock", "platformer").stdout, "1, 0\n")

    def test_json_for_programs(self):
        self.assertEqual(self.ctl_json("status")[0]["protocol"], 1)
        self.assertEqual(self.ctl_json("devices")[0][0]["name"], "Pad \x1b[2J é")
        self.assertIn({"path": "/active-dev", "type": "text", "value": "gamepad"},
                      self.ctl_json("tree")[0])
        self.assertEqual(self.ctl_json("get", "/dev/gamepad/input/a"), [True])
        self.assertEqual(self.ctl_json("call", "path.get", '{"path": "/active-dev"}'), ["gamepad"])
        self.assertIn("not a gamepad input",
                      self.ctl("get", "/dev/gamepad/input/q", status=1).stderr)

    def test_watch_prints_lines_into_a_pipe(self):
        watch = self.spawn([BIN / "interactctl", "watch", "--json", "/dev/gamepad/input/b"],
                           env=self.daemon.env, stdout=subprocess.PIPE)
        watch.stdout.readline()
        self.bridge.set("pad", b=True)
        line = next(line for line in map(json.loads, watch.stdout)
                    if line.get("path") == "/dev/gamepad/input/b")
        self.assertIs(line["value"], True)
        self.daemon.stop()
        self.assertEqual(watch.wait(60), 1)

    def test_watch_is_live_on_a_terminal_and_restores_it(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        watch = self.spawn([BIN / "interactctl", "watch"], env=self.daemon.env, stdout=theirs)
        screen = bytearray()

        def shows(text):
            if select.select([ours], [], [], 0)[0]:
                screen.extend(os.read(ours, 1 << 16))
            return text in screen

        self.wait_for(lambda: shows(b"thumbstick_left/x"))
        self.bridge.set("pad", trigger_left=0.625)
        self.wait_for(lambda: shows(b"0.625"))
        self.assertNotIn(b"\x1b[2J", screen)
        watch.send_signal(signal.SIGINT)
        self.wait_for(lambda: shows(b"\x1b[?1049l"))
        self.assertEqual(watch.wait(60), 0)
        self.assertTrue(termios.tcgetattr(theirs)[3] & termios.ECHO)


class Recording(DaemonTest):
    def record(self, *flags):
        bridge = self.connect()
        bridge.add("keyboard", shared=True)
        bridge.add("mouse", shared=True)
        path = self.scratch() / "out.jsonl"
        recorder = self.spawn([BIN / "interactctl", "record", path, *flags], env=self.daemon.env,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.assertIn(b"Recording", recorder.stderr.readline())
        for key in "p", "space":
            bridge.set("keyboard", {key: True})
            bridge.set("keyboard", {key: False})
        bridge.set("mouse", relative_move=[3, -4])
        recorder.terminate()
        self.assertEqual(recorder.wait(60), 0)
        return path

    def reports(self, path):
        return [line["values"] for line in map(json.loads, path.open()) if "values" in line]

    def test_a_recording_leaves_out_unbound_keys_and_replays(self):
        self.open(stock="platformer", clock="real")
        path = self.record()
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.assertEqual(self.reports(path), [{"space": True}, {"space": False},
                                              {"relative_move/x": 3, "relative_move/y": -4}])
        self.assertEqual([
            line["value"] for line in self.ctl_json("replay", path, "--stock", "platformer")
            if line.get("path") == "/action/jump"
        ], [True, False])

    def test_all_keys_are_recorded_on_request(self):
        self.assertIn({"p": True}, self.reports(self.record("--all-keys")))

    def test_an_existing_file_is_kept(self):
        path = self.write("old.jsonl", "precious")
        self.assertIn("--force", self.ctl("record", path, "--seconds", "0.01", status=1).stderr)
        self.assertEqual(path.read_text(), "precious")
        self.ctl("record", path, "--seconds", "0.01", "--force")
        self.assertEqual(list(json.loads(path.read_text())), ["t"])


class Replaying(DaemonTest):
    def test_the_output_is_the_same_every_time(self):
        script = self.write("random.lua", """
            function startup()
              for name in pairs({ a = 1, b = 1, c = 1, d = 1, e = 1, f = 1 }) do
                interact.action(name, "axis")
                print(name)
              end
            end
            function poll() interact.set("/action/a", math.random()) end""")
        recording = self.write("wait.jsonl", '{"t": 30}')
        outputs = {
            self.ctl("replay", recording, "--script", script, "--json").stdout
            for _ in range(3)
        }
        self.assertEqual([len(output.splitlines()) for output in outputs], [6 + 7500])

    def test_a_file_as_windows_saves_it_reads_the_same(self):
        saved = b"\xef\xbb\xbf" + DEMO.read_bytes().replace(b"\n", b"\r\n\r\n  ")
        flags = ["--stock", "platformer", "--players", "2"]
        self.assertEqual(self.ctl_json("replay", self.write("saved.jsonl", saved), *flags),
                         self.ctl_json("replay", "-", *flags, input=DEMO.read_text()))

    def test_a_bad_line_stops_it_with_file_line_and_cause(self):
        for line, text in [
            ('{"t": 1, "call": }', "column 18"),
            ('[1]', "one JSON object"),
            ('{"call": "status"}', 'needs "t"'),
            ('{"t": -1}', "goes back"),
            ('{"t": 1.7e9}', "limit"),
            ('{"t": 1, "device": "pad"}', 'needs "call"'),
            ('{"t": 1, "call": "device.set", "device": "pad", "values": {"strat": true}}',
             'device.set: "strat" is not a gamepad input; did you mean "start"?'),
            ('{"t": 1, "call": "status", "x": ' + "[" * 30 + "]" * 30 + "}", "limit of 16"),
        ]:
            with self.subTest(text):
                path = self.write("bad.jsonl", ADD_PAD + line)
                done = self.ctl("replay", path, status=1)
                self.assertIn(f"{path}:2: ", done.stderr)
                self.assertIn(text, done.stderr)
                self.assertIn("device.added", done.stdout)

    def test_a_bad_script_or_bindings_file_is_named(self):
        for flag, name, content, text in [
            ("--script", "broken.lua", "\n\nfunction (", ":3: "),
            ("--script", "latin.lua", b"\n-- caf\xe9", ":2: the line is not UTF-8"),
            ("--script", "wide.lua", "x = 1".encode("utf-16"), ": it holds NUL bytes"),
            ("--bindings", "typo.ini", "[keybord]\njump = space", ':1: [keybord] is neither'),
        ]:
            path = self.write(name, content)
            self.assertIn(f"{path}{text}", self.ctl("replay", DEMO, flag, path, status=1).stderr)

    def test_only_a_live_replay_reaches_running_games(self):
        game = self.open(stock="platformer", clock="real")
        self.connect().add("gamepad", "pad", shared=True)
        path = self.write(
            "tap.jsonl",
            ADD_PAD.replace("}", ', "shared": true}') + "".join(
                json.dumps({
                    "t": t,
                    "call": "device.set",
                    "device": "pad",
                    "values": {
                        "a": down
                    }
                }) + "\n" for t, down in [(0, True), (0.2, False)]))
        self.ctl("replay", path)
        self.assertEqual(game.values("/action/jump"), [])
        self.ctl("replay", path, "--live")
        self.assertEqual(game.values("/action/jump"), [True, False])
        started = game.changes("/active-dev")[0]["t"]
        self.assertGreater(game.changes("/action/jump")[1]["t"] - started, 0.2)


if __name__ == "__main__":
    unittest.main()
