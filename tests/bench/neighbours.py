"""What one client at its worst costs another: the round trips of a game's reports meanwhile."""
import itertools
import multiprocessing
import struct
import time
import unittest

import msgpack

from harness import BUILD, TICKING, Test, actions
from rpc_client import Client, Refusal

SECONDS = 2
NODES = range(3, 262144 + 1)
CONTROLS = range(1, 16384)
MANY = actions(**{f"a{i}": "button" for i in range(1024)})
BINDINGS = "[keyboard]\n" + "".join(f"a{i} = w, ctrl + a, f1, f2\n" for i in range(1024))


def place(node, shift):
    return [node % 64 + shift, node // 64 % 64, node // 4096, 0, 0, 0, 1]


def session(path, **parameters):
    client = Client(path)
    client.call("session.open", app="neighbour", **parameters)
    return client


def does_nothing(path):
    return lambda: time.sleep(0.1)


def stalls_with_every_path_watched(path):
    client = session(path, stock="shooter")
    client.call("path.watch", paths=["/"])
    return lambda: time.sleep(0.1) or client


def floods_reports(path):
    client = session(path, stock="shooter", assign="manual")
    client.add("mouse", player=1)
    burst = msgpack.packb([2, "device.set", [{"device": "mouse", "values": {"scroll/x": 1}}]]) * 999
    return lambda: client.socket.sendall(burst)


def sends_junk_and_reconnects(path):
    return lambda: Client(path).socket.sendall(b"\xc1" * 4096)


def sends_messages_of_16_million_values(path):
    client = Client(path)
    message = msgpack.packb([0, 1, "status", [{"x": [0] * 16_000_000}]])
    return lambda: client.socket.sendall(message) or client.reply(1)


def starts_scripts_that_hang(path):
    return lambda: session(path, script="while true do end")


def opens_64_players_of_1024_actions(path):
    return lambda: session(path, script=MANY, bindings=BINDINGS, players=64)


def rebinds_64_players_of_1024_actions(path):
    client = session(path, script=MANY, bindings=BINDINGS, players=64, assign="manual")
    for player in range(1, 65):
        client.call("player.profile", player=player, profile="all")
    return lambda: client.call("binding.set", action="a1", **{"class": "keyboard"},
                               inputs=f"f{time.monotonic_ns() % 24 + 1}")


def spends_its_whole_lua_budget(path):
    client = session(path, players=64, assign="manual", script=actions(a="button") + """
        local time = 0
        function poll(dt)
          time = time + dt
          if time > 0.4 then time = 0; for i = 1, 95000 do end end
        end""")
    return lambda: time.sleep(0.1) or client


def advances_a_clock_by_hours(path):
    return lambda: session(path, script=TICKING, players=64, clock="manual").call(
        "clock.advance", t=3600)


def with_every_node_under_one(path):
    client = session(path, stock="xr")
    client.call("scene.add", id=1)
    client.call("scene.add", id=2, parent=1, control={"type": "lever", "action": "a"})
    client.socket.sendall(b"".join(msgpack.packb([2, "scene.add", [{
        "id": node, "parent": 1, "box": [0.4] * 3, "pose": place(node, 0)}]]) for node in NODES))
    client.sync()
    return client


def moves_the_parent_of_262144_nodes(path):
    client = with_every_node_under_one(path)
    return lambda: client.call("scene.move", ids=[1], poses=[place(0, time.monotonic() % 100)])


def moves_each_of_them(path):
    client = with_every_node_under_one(path)
    moves = itertools.cycle([msgpack.packb([0, 0, "scene.move", [{
        "ids": [*NODES], "poses": [place(node, shift) for node in NODES]}]]) for shift in (0, 1)])
    return lambda: client.socket.sendall(next(moves)) or client.reply(0)


def removes_them(path):
    client = with_every_node_under_one(path)
    return lambda: time.sleep(0.5) or client.call("scene.remove", id=1)


def with_every_control(path):
    client = session(path, stock="xr")
    for node in CONTROLS:
        client.notify("scene.add", id=node, pose=place(node, 0), control={
            "type": "knob", "action": f"c{node};0.01;100;0;0;1;0;3"})
    client.sync()
    return client


def keeps_65536_values_of_controls_moving(path):
    client = with_every_control(path)
    client.socket.sendall(b"".join(
        msgpack.packb([2, "control.set", [{"action": f"c{node}{channel}", "value": 1}]])
        for node in CONTROLS for channel in ("", "/1", "/2", "/3")))
    client.sync()
    return lambda: time.sleep(0.1) or client


def watches_them_all(path):
    client = with_every_control(path)
    return lambda: time.sleep(0.1) or client.call("path.watch", paths=["/"])


def lists_their_paths(path):
    client = with_every_control(path)
    return lambda: client.call("path.list")


def misbehave(prepare, path, ready):
    act = prepare(path)
    ready.set()
    while True:
        try:
            act()
        except (Refusal, OSError):
            pass


class Neighbours(Test):
    def setUp(self):
        self.turn = self.write("turn", bytes(8))
        self.daemon = self.start_daemon(env={"LD_PRELOAD": str(BUILD / "tests/libtime-turns.so"),
                                             "LONGEST_TURN": str(self.turn)})

    def take_longest_turn(self):
        with open(self.turn, "r+b") as file:
            (turn,) = struct.unpack("q", file.read())
            file.seek(0)
            file.write(bytes(8))
        return turn / 1e6

    def delays_beside(self, game, prepare):
        ready = multiprocessing.Event()
        neighbour = multiprocessing.Process(target=misbehave,
                                            args=(prepare, self.daemon.socket, ready))
        neighbour.start()
        self.assertTrue(ready.wait(60))
        delays = []
        end = time.monotonic() + SECONDS
        while (start := time.monotonic()) < end:
            game.set("gamepad", a=len(delays) % 2 == 0)
            delays.append((time.monotonic() - start) * 1000)
            time.sleep(0.001)
        neighbour.kill()
        neighbour.join()
        game.take()
        self.daemon.settled_wake_ups()
        return sorted(delays)

    def test_print(self):
        game = self.open(script=actions(jump="button"), bindings="[gamepad]\njump = a", clock="real")
        game.add("gamepad", shared=True)
        print("\nIn ms, a game's round trip (median, 99th percentile, longest), and the loop's"
              " longest turn,\nwhile another client")
        self.take_longest_turn()
        for prepare in (does_nothing, stalls_with_every_path_watched, floods_reports,
                        sends_junk_and_reconnects, sends_messages_of_16_million_values,
                        starts_scripts_that_hang, opens_64_players_of_1024_actions,
                        rebinds_64_players_of_1024_actions, spends_its_whole_lua_budget,
                        advances_a_clock_by_hours, moves_the_parent_of_262144_nodes,
                        moves_each_of_them, removes_them, keeps_65536_values_of_controls_moving,
                        watches_them_all, lists_their_paths):
            delays = self.delays_beside(game, prepare)
            print(f"  {prepare.__name__.replace('_', ' '):38} {delays[len(delays) // 2]:6.2f}"
                  f" {delays[len(delays) * 99 // 100]:6.2f} {delays[-1]:6.2f}"
                  f" {self.take_longest_turn():6.2f}", flush=True)


if __name__ == "__main__":
    unittest.main(warnings="ignore")
