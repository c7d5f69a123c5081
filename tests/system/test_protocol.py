"""The protocol, from a client that shares no code with ours."""
import random
import socket
import unittest

import msgpack

from harness import TICKING, DaemonTest, actions
from rpc_client import Refusal

JUMP = {"script": actions(jump="button", look="delta2"),
        "bindings": "[gamepad]\njump = a\n[mouse]\nlook = relative_move\n"}


class Sessions(DaemonTest):
    def test_open_lists_the_actions_and_status_lists_the_session(self):
        game = self.open(app="org.example.game", stock="platformer", players=2)
        self.assertEqual(game.opened["protocol"], 1)
        self.assertIn({"name": "jump", "path": "/action/jump", "type": "button", "label": "Jump",
                       "set": "default"}, game.opened["actions"])
        status = self.connect().call("status")
        self.assertEqual((status["protocol"], status["backends"]), (1, []))
        self.assertEqual([(s["app"], s["players"]) for s in status["sessions"]],
                         [("org.example.game", 2)])
        game.close()
        self.wait_until_equal(lambda: self.connect().call("status")["sessions"], [])

    def test_changes_and_events_come_before_the_reply(self):
        game = self.open(**JUMP)
        game.add("gamepad")
        self.assertEqual([kind for kind, _ in game.notifications], ["changes", "event", "event"])
        game.take()
        game.call("clock.advance", t=0.25)
        game.set("gamepad", a=True)
        self.assertEqual(game.notifications,
                         [("changes", {"t": 0.25, "player": 1, "values": {"/action/jump": True}})])

    def test_a_real_clock_ticks_by_itself(self):
        game = self.open(stock="platformer", clock="real")
        game.add("gamepad")
        game.set("gamepad", x=True)
        self.wait_for(lambda: game.values("/action/smash"))
        held = game.changes("/action/smash")[0]["t"] - game.changes("/action/attack")[0]["t"]
        self.assertGreaterEqual(held, 0.5 - 1e-6)

    def test_a_manual_clock_runs_every_tick_up_to_and_at_its_time(self):
        game = self.open(script="""
            local ticks, time = 0, 0
            function startup() interact.action("ticks", "vec2") end
            function poll(dt)
              ticks, time = ticks + 1, time + dt
              interact.set("/action/ticks", ticks, time)
            end""")
        game.call("clock.advance", t=60)
        values = game.values("/action/ticks")
        self.assertEqual([ticks for ticks, _ in values], list(range(1, 15001)))
        self.assertAlmostEqual(values[-1][1], 60)

    def test_a_game_that_needs_a_later_revision_is_refused(self):
        self.assertIn("revision", self.refusal(self.connect(), "session.open", app="new", revision=2,
                                               **JUMP).message)
        self.open(revision=1, **JUMP)

    def test_a_long_advance_holds_up_nobody_else(self):
        slow = self.open(script=TICKING, players=64)
        request = slow.request("clock.advance", t=3600)
        other = self.open(**JUMP)
        other.add("gamepad")
        other.set("gamepad", a=True)
        self.assertEqual(other.values("/action/jump"), [True])
        slow.socket.setblocking(False)
        with self.assertRaises(BlockingIOError):
            slow.reply(request)
        slow.close()
        self.wait_until_equal(lambda: len(other.call("status")["sessions"]), 1)

    def test_paths_are_listed_and_watched_by_whole_segments(self):
        game = self.open(**JUMP)
        game.add("gamepad", inputs=["a", "x", "thumbstick_left"])
        game.set("gamepad", {"a": True, "thumbstick_left/x": 0.5})
        self.assertEqual(
            [(p["path"], p["type"]) for p in game.call("path.list", path="/dev/")],
            [("/dev/gamepad/input/a", "button"), ("/dev/gamepad/input/thumbstick_left", "vec2"),
             ("/dev/gamepad/input/thumbstick_left/x", "axis"),
             ("/dev/gamepad/input/thumbstick_left/y", "axis"), ("/dev/gamepad/input/x", "button"),
             ("/dev/gamepad/output/rumble", "vec2"),
             ("/dev/gamepad/output/trigger_rumble", "vec2")])
        game.take()
        game.call("path.watch", paths=["/dev/game", "/dev/gamepad/input/thumbstick_left"])
        self.assertEqual([body["values"] for _, body in game.take()],
                         [{"/dev/gamepad/input/thumbstick_left": [0.5, 0],
                           "/dev/gamepad/input/thumbstick_left/x": 0.5}])
        self.assertIs(game.get("/dev/keyboard/input/space"), False)


class Devices(DaemonTest):
    def test_a_shared_device_reaches_every_game_and_ends_with_its_client(self):
        one = self.open(**JUMP, clock="real")
        four = self.open(**JUMP, clock="real", players=4)
        replay = self.open(**JUMP)
        bridge = self.connect()
        for name in "first", "second":
            bridge.add("gamepad", name, shared=True)
        bridge.set("second", a=True)
        bridge.close()
        self.wait_until_equal(lambda: one.values("/action/jump"), [True, False])
        self.assertEqual(four.values("/action/jump", player=2), [True, False])
        self.assertEqual(four.values("/action/jump", player=1), [])
        self.assertEqual(replay.take(), [])

    def test_a_games_own_devices_are_its_alone(self):
        games = [self.open(**JUMP, clock="real") for _ in range(2)]
        for game in games:
            game.add("gamepad")
        games[0].set("gamepad", a=True)
        self.assertEqual([game.get("/action/jump") for game in games], [True, False])
        stranger = self.connect()
        self.assertEqual(stranger.call("device.list"), [])
        self.assertEqual(
            self.refusal(stranger, "device.remove", device="gamepad").code, "not_found")

    def test_a_button_that_is_down_when_a_game_starts_is_no_press(self):
        bridge = self.connect()
        bridge.add("gamepad", shared=True)
        bridge.set("gamepad", a=True)
        game = self.open(**JUMP, clock="real")
        self.assertIs(game.get("/dev/gamepad/input/a"), True)
        bridge.set("gamepad", a=False)
        self.assertEqual(game.values("/action/jump"), [])
        bridge.set("gamepad", a=True)
        self.assertEqual(game.values("/action/jump"), [True])

    def test_what_a_client_sent_before_it_left_still_counts(self):
        game = self.open(**JUMP, clock="real")
        bridge = self.connect()
        bridge.add("gamepad", shared=True)
        bridge.socket.sendall(b"".join(
            msgpack.packb([2, "device.set", [{"device": "gamepad", "values": {"a": i % 2 == 0}}]])
            for i in range(2000)))
        bridge.close()
        self.wait_for(lambda: game.events("device.removed"))
        self.assertEqual(game.values("/action/jump"), [True, False] * 1000)

    def test_a_seat_passes_between_the_windows_keyboard_and_a_real_one(self):
        for was_windows in True, False:
            game = self.connect()
            game.call("assignment.restore", device="other", players=[2], fallback=was_windows,
                      **{"class": "keyboard"})
            game.call("session.open", app="game", stock="platformer", players=2, assign="join")
            game.add("keyboard", fallback=not was_windows)
            game.set("keyboard", space=True)
            self.assertEqual(game.values("/action/jump", 2), [True])


class StalledClients(DaemonTest):
    def play(self, presses, moves_per_press):
        stalled = self.open(**JUMP, clock="real")
        bridge = self.connect()
        bridge.add("gamepad", shared=True)
        bridge.add("mouse", shared=True)
        for i in range(2 * presses):
            bridge.notify("device.set", device="gamepad", values={"a": i % 2 == 0})
            for _ in range(moves_per_press):
                bridge.notify("device.set", device="mouse", values={"relative_move/x": 3})
        bridge.sync()
        self.assertEqual(sum(x for x, _ in stalled.values("/action/look")),
                         2 * presses * moves_per_press * 3)
        return stalled

    def test_movement_merges_while_presses_stay_in_order(self):
        stalled = self.play(presses=200, moves_per_press=100)
        self.assertEqual(stalled.values("/action/jump"), [True, False] * 200)
        self.assertLess(len(stalled.changes("/action/look")), 20000)

    def test_past_the_backlog_presses_merge_into_edges(self):
        changes = self.play(presses=10000, moves_per_press=1).changes("/action/jump")
        self.assertTrue(any("edges" in body for body in changes))
        edges = [body["edges"]["/action/jump"] if "edges" in body else
                 [body["values"]["/action/jump"], not body["values"]["/action/jump"]]
                 for body in changes]
        self.assertEqual([sum(column) for column in zip(*edges)], [10000, 10000])

    def test_past_the_second_limit_the_client_is_dropped_with_a_reason(self):
        stalled = self.open(**JUMP)
        stalled.add("keyboard")
        for _ in range(800):
            stalled.request("path.list", path="/")
        other = self.connect()
        self.wait_until_equal(lambda: other.call("status")["sessions"], [])
        while stalled.receive():
            pass
        self.assertIn("16 MiB", stalled.seen_events("connection.dropped")[0]["message"])


class BadInput(DaemonTest):
    def setUp(self):
        super().setUp()
        self.bystander = self.open(**JUMP)
        self.bystander.add("gamepad")
        self.bystander.take()

    def tearDown(self):
        self.bystander.set("gamepad", a=True)
        self.assertEqual([body["values"] for _, body in self.bystander.take()],
                         [{"/action/jump": True}])

    def assert_refused(self, client, code, text, method, /, **parameters):
        refusal = self.refusal(client, method, **parameters)
        self.assertEqual(refusal.code, code, refusal.message)
        self.assertIn(text, refusal.message)

    def test_a_wrong_call_names_its_cause(self):
        game = self.open(**JUMP)
        game.add("gamepad")
        game.call("clock.advance", t=1)
        pad = {"device": "gamepad"}
        for code, text, method, parameters in [
            ("unknown_method", 'did you mean "path.get"', "path.gte", {}),
            ("invalid", 'unknown parameter "pth"; did you mean "path"', "path.get", {"pth": "/"}),
            ("invalid", '"path" is missing', "path.get", {}),
            ("invalid", '"path" must be a string', "path.get", {"path": 5}),
            ("invalid", "from 1 to 1", "path.get", {"path": "/active-dev", "player": 2}),
            ("not_found", 'did you mean "/action/jump"', "path.get", {"path": "/action/jmup"}),
            ("not_found", "not a gamepad input", "path.get", {"path": "/dev/gamepad/input/q"}),
            ("limit", "512 bytes", "path.get", {"path": "/" + "x" * 512}),
            ("invalid", "UTF-8", "path.get", {"path": "/a\0b"}),
            ("invalid", "finite", "clock.advance", {"t": float("nan")}),
            ("invalid", "cannot go back", "clock.advance", {"t": 0.5}),
            ("limit", "3600", "clock.advance", {"t": 1e300}),
            ("invalid", "finite", "device.set", {**pad, "values": {"trigger_left": float("inf")}}),
            ("invalid", "from 0 to 1", "device.set", {**pad, "values": {"trigger_left": 255}}),
            ("invalid", "true or false", "device.set", {**pad, "values": {"a": 1}}),
            ("exists", "gamepad", "device.add", {**pad, "class": "gamepad"}),
            ("invalid", 'did you mean "gamepad"', "device.add", {"device": "x", "class": "gampad"}),
            ("invalid", "guid", "device.add", {"device": "x", "class": "sdl-joystick"}),
            ("not_found", "default", "session.sets", {"sets": {"defualt": False}}),
            ("exists", "already has a session", "session.open", {"app": "again"}),
        ]:
            with self.subTest(method=method, parameters=parameters):
                self.assert_refused(game, code, text, method, **parameters)

    def test_a_call_does_all_or_nothing(self):
        game = self.open(**JUMP)
        game.add("gamepad")
        game.take()
        self.refusal(game, "device.set", device="gamepad", values={"a": True, "q": True})
        self.refusal(game, "session.sets", sets={"default": False, "none": True})
        self.refusal(game, "path.watch", paths=["/dev", "dev"])
        game.set("gamepad", b=True)
        self.assertEqual([body["values"] for _, body in game.take()], [])
        game.set("gamepad", a=True)
        self.assertEqual(game.values("/action/jump"), [True])

    def test_a_failed_open_names_file_and_line_and_can_be_tried_again(self):
        client = self.connect()
        for code, text, parameters in [
            ("script", "script.lua:2: ", {"script": "local x\nx = = 1"}),
            ("script", "my.lua:3: boom", {"script": "\nfunction startup()\nerror('boom') end",
                                          "script_name": "my.lua"}),
            ("script", '"startup"', {"script": "function Startup() end"}),
            ("bindings", 'bindings.ini:2: "spcae" is not a keyboard input; did you mean "space"?',
             {**JUMP, "bindings": "[keyboard]\njump = spcae"}),
            ("bindings", 'bindings.ini:2: the game declares no action "jmp"',
             {**JUMP, "bindings": "[keyboard]\njmp = space"}),
            ("limit", "1 MiB", {"script": "-" * ((1 << 20) + 1)}),
            ("not_found", "platformer", {"stock": "../platformer"}),
            ("invalid", "from 1 to 64", {"players": 65}),
            ("invalid", "letters", {"app": "../escape"}),
        ]:
            with self.subTest(text):
                self.assert_refused(client, code, text, "session.open", **{
                    "app": "a",
                    **parameters
                })
        self.assert_refused(client, "no_session", "session.open", "path.get", path="/active-dev")
        self.assertEqual(len(client.call("session.open", app="a", **JUMP)["actions"]), 2)

    def test_a_failed_notification_becomes_an_event(self):
        game = self.open(**JUMP)
        game.notify("device.remove", device="ghost")
        (event,) = game.events("call.failed")
        self.assertEqual((event["method"], event["code"]), ("device.remove", "not_found"))

    def test_a_message_of_the_wrong_shape_is_answered(self):
        client = self.connect()
        for message in [0, 7, "status"], [0, 7, 5, []], [0, 7, "status", {}], [0, 7, "status", [1]]:
            client.send(message)
            with self.assertRaises(Refusal) as caught:
                client.reply(7)
            self.assertEqual(caught.exception.code, "protocol")
        client.socket.sendall(b"\x94\x00\x07\xa3\xff\xfe\xfd\x90")
        with self.assertRaisesRegex(Refusal, r'unknown method "\?\?\?"'):
            client.reply(7)

    def test_what_cannot_be_framed_ends_the_connection_with_a_reason(self):
        for data, text in [
            (b"GET / HTTP/1.1\r\n\r\n", "at byte 0 of a message: this is not MessagePack-RPC"),
            (b"\x94\x00\x01\xc1", "at byte 3"),
            (b"\xdd\xff\xff\xff\xff", "64 MiB"),
            (b"\x94\x00\x01\xdb\x04\x00\x00\x00", "64 MiB"),
            (b"\x91" * 17, "limit of 16"),
        ]:
            with self.subTest(text):
                client = self.connect()
                client.socket.sendall(data)
                while client.receive():
                    pass
                self.assertIn(text, client.seen_events("connection.dropped")[0]["message"])

    def test_messages_may_arrive_in_pieces_and_before_a_half_close(self):
        client = self.connect()
        for byte in msgpack.packb([0, 1, "status", [{}]]):
            client.socket.sendall(bytes([byte]))
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual(client.reply(1)["protocol"], 1)
        self.assertIsNone(client.receive())

    def test_damaged_messages_never_hurt_the_daemon(self):
        generator = random.Random(1)
        calls = [("session.open", {
            "app": "a",
            "clock": "manual",
            **JUMP
        }), ("device.add", {
            "device": "p",
            "class": "gamepad",
            "inputs": ["a"]
        }), ("device.set", {
            "device": "p",
            "values": {
                "a": True
            }
        }), ("path.watch", {
            "paths": ["/dev"]
        }), ("session.sets", {
            "sets": {
                "default": False
            }
        }), ("player.assign", {
            "device": "p",
            "player": 0
        }), ("clock.advance", {
            "t": 0.1
        })]
        stream = b"".join(msgpack.packb([0, 1, method, [body]]) for method, body in calls)
        outcomes = set()
        for _ in range(500):
            damaged = bytearray(stream)
            for _ in range(generator.randint(1, 4)):
                damaged[generator.randrange(len(damaged))] = generator.randrange(256)
            client = self.connect()
            client.socket.sendall(damaged)
            client.socket.shutdown(socket.SHUT_WR)
            for message in iter(client.receive, None):
                if message[0] == 1:
                    outcomes.add("done" if message[2] is None else "refused")
            client.close()
        self.assertEqual(outcomes, {"done", "refused"})
        # Their sessions have gone with them. tearDown() checks that the bystander still plays.
        self.wait_until_equal(lambda: len(self.bystander.call("status")["sessions"]), 1)


if __name__ == "__main__":
    unittest.main()
