"""Each limit at its value and one past it, on a daemon whose memory and CPU time are capped."""
import resource
import unittest

import msgpack

from harness import SANITIZED, Test, actions
from rpc_client import Refusal

KIB, MIB = 1 << 10, 1 << 20


def startup(body):
    return f"function startup() interact.action('a', 'button')\n{body} end"


class Limits(Test):
    def setUp(self):
        self.daemon = self.start_daemon()
        self.cap(memory=160 * MIB)
        self.bystander = self.open(stock="platformer")
        self.bystander.add("gamepad")

    def tearDown(self):
        self.bystander.set("gamepad", a=True)
        self.assertEqual(self.bystander.values("/action/jump"), [True])

    def cap(self, memory):
        """The kernel ends a daemon that passes either. The sanitizers reserve terabytes."""
        pid = self.daemon.process.pid
        resource.prlimit(pid, resource.RLIMIT_CPU, (120 if SANITIZED else 20, 120))
        if not SANITIZED:
            resource.prlimit(pid, resource.RLIMIT_DATA, (memory, resource.RLIM_INFINITY))

    def assert_past(self, text, attempt, /, *arguments, **parameters):
        with self.assertRaisesRegex(Refusal, text):
            attempt(*arguments, **parameters)

    def assert_dropped(self, text, client):
        while client.receive():
            pass
        self.assertRegex(client.seen_events("connection.dropped")[0]["message"], text)

    def test_connections(self):
        clients = [self.connect() for _ in range(255)]
        clients[-1].sync()
        self.assert_dropped("256 connections", self.connect())
        self.assertIn("256 connections", self.ctl("status", status=1).stderr)
        clients[0].close()
        clients[1].sync()
        self.connect().sync()

    def test_sessions(self):
        for _ in range(63):
            self.open(stock="shooter")
        self.assert_past("64 sessions", self.open)

    def test_players(self):
        game = self.open(stock="platformer", players=64)
        game.add("gamepad", player=64)
        game.set("gamepad", a=True)
        self.assertEqual(game.values("/action/jump", player=64), [True])
        self.assert_past("from 1 to 64", self.open, players=65)

    def test_devices_of_a_client(self):
        game = self.open(stock="platformer")
        for i in range(256):
            game.add("keyboard", f"keys{i}")
        self.assert_past("256 devices", game.add, "keyboard")

    def test_outputs_of_a_clients_devices(self):
        game = self.open()
        zones = [f"{kind}/zone/{zone}" for kind in ("lamp", "mouse") for zone in range(16)]
        for i in range(128):
            game.add("lighting", f"lamp{i}", outputs=zones * 2)
        self.assert_past("4096 outputs", game.add, "lighting", outputs=["all"])

    def test_actions(self):
        def script(count):
            return actions(**{f"a{i}": "button" for i in range(count)})

        self.assertEqual(len(self.open(script=script(1024)).opened["actions"]), 1024)
        self.assert_past("1024 actions", self.open, script=script(1025))

    def test_watches(self):
        game = self.open()
        game.call("path.watch", paths=[f"/{i}" for i in range(1023)])
        game.call("path.watch", paths=["/7", "/last", "/last/"])
        self.assert_past("1024 watches", game.call, "path.watch", paths=["/more"])
        self.assert_past("1024", self.open().call, "path.watch", paths=["/"] * 1025)

    def test_names(self):
        name = "n" * 128
        game = self.open(app=name, clock="real", script=actions(**{name: "button"}))
        game.add("gamepad", name)
        game.call("binding.set", action=name, inputs="a", profile=name, **{"class": "gamepad"})
        game.call("player.profile", profile=name)
        game.set(name, a=True)
        self.assertEqual(game.values(f"/action/{name}"), [True])
        name += "n"
        self.assert_past("128 bytes", self.open, app=name)
        self.assert_past("128 bytes", self.open, script=actions(**{name: "button"}))
        self.assert_past("128 bytes", game.add, "gamepad", name)
        self.assert_past("128 bytes", game.call, "player.profile", profile=name)

    def test_paths(self):
        game = self.open()
        game.call("path.watch", paths=["/" + "p" * 511])
        self.assert_past("512 bytes", game.call, "path.watch", paths=["/" + "p" * 512])

    def test_a_message(self):
        def message(size):
            empty = len(msgpack.packb([0, 1, "status", [{"filler": "x" * MIB}]])) - MIB
            return msgpack.packb([0, 1, "status", [{"filler": "x" * (size - empty)}]])

        self.cap(memory=256 * MIB)
        client = self.connect()
        client.socket.sendall(message(64 * MIB))
        self.assert_past('unknown parameter "filler"', client.reply, 1)
        client.sync()
        client.socket.sendall(message(64 * MIB + 1)[:100])
        self.assert_dropped("64 MiB", client)

    def test_values_in_a_message(self):
        def message(count):
            return b"\x94\x00\x01\xa6status\x91\x81\xa1x\xdd" + (count - 7).to_bytes(4, "big")

        self.cap(memory=640 * MIB)
        client = self.connect()
        client.socket.sendall(message(1 << 24) + bytes((1 << 24) - 7))
        self.assert_past('unknown parameter "x"', client.reply, 1)
        client.socket.sendall(message((1 << 24) + 1))
        self.assert_dropped("16,777,216", client)

    def test_large_messages_keep_their_order_among_small_ones(self):
        game = self.open(stock="platformer")
        game.add("gamepad")
        game.socket.sendall(b"".join(
            msgpack.packb([2, "device.set", [{"device": "gamepad", "values": {"a": i % 2 == 0}}]]) +
            msgpack.packb([2, "status", [{f"x{i}": [0] * 4000 * i}]]) for i in range(20)))
        self.assertEqual(game.values("/action/jump"), [True, False] * 10)
        self.assertEqual([event["message"].split('"')[1] for event in game.events("call.failed")],
                         [f"x{i}" for i in range(20)])

    def test_nesting(self):
        def nested(depth):
            return [nested(depth - 1)] if depth else 0

        client = self.connect()
        self.assert_past("unknown parameter", client.call, "status", x=nested(13))
        self.assert_past("limit of 16", client.call, "status", x=nested(14))

    def test_a_script_and_an_ini_file(self):
        script = startup("")
        self.open(script=script.ljust(MIB), bindings="[gamepad]\na = a".ljust(MIB, "\n"))
        self.assert_past("1 MiB", self.open, script=script.ljust(MIB + 1))
        self.assert_past("1 MiB", self.open, bindings="\n" * (MIB + 1))

    def test_a_users_file(self):
        for size, problems in (MIB, 0), (MIB + 1, 1):
            self.write("user.ini", "[gamepad]\njump = b".ljust(size, "\n"), self.daemon.settings)
            game = self.open(stock="platformer", profiles=True)
            self.assertEqual(["1 MiB" in event["message"] for event in game.events("settings.error")],
                             [True] * problems)

    def test_an_ini_line(self):
        def bindings(length):
            return "[gamepad]\n" + "a = ".ljust(length - 1) + "b\n"

        game = self.open(script=startup(""), bindings=bindings(4 * KIB))
        self.assertEqual(game.get("/action/a/inputs"), "/dev/gamepad/input/b")
        self.assert_past("bindings.ini:2: .*4 KiB", self.open, bindings=bindings(4 * KIB + 1))

    def test_lua_memory(self):
        fill = "t = {} local s = ('x'):rep(32000) for i = 1, %d do t[i] = s .. i end"
        self.open(script=startup(fill % (15.5 * MIB // 32000)))
        self.assert_past("16 MiB", self.open, script=startup(fill % (16 * MIB // 32000 + 1)))

    def test_a_lua_string(self):
        self.open(script=startup("local s = ('x'):rep(65536)"))
        self.assert_past("64 KiB", self.open, script=startup("local s = ('x'):rep(65537)"))
        self.assert_past("64 KiB", self.open, script=startup("local s = ('x'):rep(65536) .. 'x'"))

    def test_instructions_of_startup(self):
        self.open(script=startup("for i = 1, 9990000 do end"))
        self.assert_past("10000000 instructions", self.open,
                         script=startup("for i = 1, 10001000 do end"))

    def errors_of_poll(self, body, seconds, players=1):
        game = self.open(script=startup("") + f"\nfunction poll() {body} end", players=players)
        game.call("clock.advance", t=seconds)
        return [event["message"] for event in game.events("script.error")]

    def test_instructions_of_a_step(self):
        self.assertEqual(self.errors_of_poll("for i = 1, 99700 do end", 0.1), [])
        self.assertIn("100000 instructions", *self.errors_of_poll("for i = 1, 100300 do end", 0.1))

    def test_instructions_of_a_second(self):
        self.assertEqual(self.errors_of_poll("for i = 1, 39700 do end", 2, players=2), [])
        self.assertIn("20000000 instructions a second",
                      self.errors_of_poll("for i = 1, 40500 do end", 2, players=2)[0])

    def test_slow_instructions(self):
        slow = "local s = ('0'):rep(60000) while true do local n = tonumber(s) end"
        self.assert_past("250 ms of CPU time", self.open, script=startup(slow))
        self.assertIn("20 ms of CPU time", *self.errors_of_poll(slow, 0.1))

    def test_a_startup_that_hangs_holds_up_nobody_else(self):
        slow = self.connect()
        request = slow.request("session.open", app="slow", players=64,
                               script=startup("for i = 1, 9900000 do end"))
        for _ in range(200):
            self.bystander.sync()
        slow.socket.setblocking(False)
        self.assertRaises(BlockingIOError, slow.reply, request)
        slow.close()

    def backlog_after(self, size):
        """A client that has asked for about that much, and not read it."""
        client = self.open()
        client.add("keyboard")
        each = len(msgpack.packb(client.call("path.list"), use_single_float=False)) + 600 * 4
        for _ in range(size // each):
            client.request("path.list")
        client.notify("device.add", device="done", shared=True, **{"class": "mouse"})
        return client

    def test_the_backlog(self):
        client = self.backlog_after(15 * MIB)
        self.wait_for(lambda: self.connect().call("device.list"))
        client.sync()
        client = self.backlog_after(17 * MIB)
        self.wait_for(lambda: "16 MiB" in self.daemon.log())
        self.assert_dropped("16 MiB", client)

    def test_presses_merge_only_past_their_backlog(self):
        game = self.open(script=actions(a="button"), bindings="[gamepad]\na = a", clock="real")
        bridge = self.connect()
        bridge.add("gamepad", shared=True)
        for i in range(40000):
            bridge.notify("device.set", device="gamepad", values={"a": i % 2 == 0})
        bridge.sync()
        game.sync()
        changes = game.changes("/action/a")
        single = [body for body in changes if "edges" not in body]
        on_the_wire = len(msgpack.packb([2, "changes", [single[0]]])) + 8  # two long map headers
        self.assertGreater(len(single) * on_the_wire, 256 * KIB)
        self.assertLess(len(single) * on_the_wire, 512 * KIB)  # the socket holds some too
        self.assertEqual(len(single) + sum(changes[-1]["edges"]["/action/a"]), 40000)

    def test_one_advance(self):
        game = self.open(stock="platformer")
        game.call("clock.advance", t=3600)
        self.assert_past("3600 s", game.call, "clock.advance", t=7200.001)


if __name__ == "__main__":
    unittest.main()
