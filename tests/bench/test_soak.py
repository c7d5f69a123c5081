"""An 8 kHz mouse into 8 games, for $SOAK_SECONDS: 2 unless set."""
import os
import random
import subprocess
import time
import unittest

import msgpack

from harness import BUILD, DaemonTest, actions

RATE = 8000
SECONDS = float(os.environ.get("SOAK_SECONDS", 2))


class Soak(DaemonTest):
    def start_game(self):
        game = self.spawn([BUILD / "tests/counting-game", actions(look="delta2", fire="button"),
                           "[mouse]\nlook = relative_move\nfire = button/left", "/action/look",
                           "/action/fire"], env=self.daemon.env, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True)
        self.assertEqual(game.stdout.readline(), "ready\n")
        return game

    def test_no_count_is_lost_and_nothing_grows(self):
        games = [self.start_game() for _ in range(8)]
        mouse = self.connect()
        mouse.add("mouse", shared=True)
        generator = random.Random(1)
        moves = [[generator.randint(-9, 12), generator.randint(-12, 9)] for _ in range(RATE // 4)]
        reports = [msgpack.packb([2, "device.set", [{"device": "mouse", "values": {
            "relative_move": move, "button/left": i < len(moves) / 2}}]])
            for i, move in enumerate(moves)]

        rounds = int(SECONDS * 4)
        samples = []
        start = time.monotonic()
        for done in range(rounds):
            for i, report in enumerate(reports, done * len(reports)):
                if (early := start + i / RATE - time.monotonic()) > 0:
                    time.sleep(early)
                mouse.socket.sendall(report)
            samples.append((self.daemon.status_field("RssAnon"), self.daemon.descriptors()))
        mouse.sync()
        rate = rounds * len(reports) / (time.monotonic() - start)

        x, y = (rounds * sum(column) for column in zip(*moves))
        for game in games:
            self.assertEqual(game.communicate()[0],
                             f"/action/look 0 0 {x} {y}\n/action/fire {rounds} {rounds} 0 0\n")
        memory, descriptors = zip(*samples[len(samples) // 10 + 1:])
        print(f"\n  soak: {rounds * len(reports)} reports at {rate:.0f} a second; private memory "
              f"{memory[0]} to {max(memory)} KiB; descriptors {descriptors[0]} to {max(descriptors)}")
        self.assertEqual(len(set(descriptors)), 1)
        self.assertLess(max(memory) - memory[0], 1024)


if __name__ == "__main__":
    unittest.main()
