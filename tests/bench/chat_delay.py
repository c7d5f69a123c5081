"""What a chat server at its worst costs a pad: the round trips of its reports meanwhile."""
import multiprocessing
import statistics
import time
import unittest

import test_chat
from harness import actions

ROUNDS = 10
TRIPS = 300

# Each is sent again and again, as fast as the bridge takes it.
STREAMS = {
    "says nothing": b"",
    "never ends its line": b"x" * 65536,
    "sends junk": b"\xff\xfe\r\n@\r\n:\r\na\0b\r\n" * 4096,
    "floods votes and commands": "".join(
        f"@user-id={viewer} :a!a@a PRIVMSG #show :{('!left', '!right', '!jump')[viewer % 3]}\r\n"
        for viewer in range(100_000)).encode(),
}


def pour(connection, stream, stop):
    while stream and not stop.is_set():
        connection.sendall(stream)


class Delay(test_chat.ChatTest):
    def trips_beside(self, game, stream):
        stop = multiprocessing.Event()
        server = multiprocessing.Process(target=pour, args=(self.chat.socket, stream, stop))
        server.start()
        delays = []
        for trip in range(TRIPS):
            time.sleep(0.001)
            start = time.monotonic()
            game.set("gamepad", a=trip % 2 == 0)
            delays.append((time.monotonic() - start) * 1e6)
        stop.set()
        server.join()
        self.chat.send("")
        self.chat.sync()
        return delays

    def test_print(self):
        self.join()
        self.game.close()
        game = self.open(clock="real", script=actions(hop="button", jump="button", way="axis"),
                         bindings="[gamepad]\nhop = a\n[chat]\njump = command/jump\nway = vote/way")
        game.call("path.watch", paths=["/dev/chat"])
        game.add("gamepad")
        delays = {what: [] for what in STREAMS}
        for _ in range(ROUNDS):
            for what, stream in STREAMS.items():
                delays[what] += self.trips_beside(game, stream)
        self.assertIn(True, game.values("/action/jump"))
        print("\nA pad's round trip (median, 99th percentile), while a chat server")
        cuts = {what: statistics.quantiles(trips, n=100) for what, trips in delays.items()}
        quiet = cuts["says nothing"]
        for what, cut in cuts.items():
            print(f"  {what:26}", *(f"{cut[i]:6.0f} us, {cut[i] / quiet[i]:.2f} times" for i in (49, 98)))


if __name__ == "__main__":
    unittest.main()
