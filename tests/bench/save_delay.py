"""The time from saving a user file until a running game hears that its bindings have changed."""
import statistics
import time

from harness import Test

SAVES = 100


def main():
    test = Test()
    test.daemon = test.start_daemon()
    game = test.open(stock="platformer", clock="real")
    delays = []
    for i in range(SAVES):
        time.sleep(0.03)
        game.take()
        start = time.monotonic()
        test.write("profiles/player1/user.ini", f"[keyboard]\njump = {'jk'[i % 2]}\n",
                   test.daemon.settings)
        while not game.seen_events("bindings.changed"):
            game.receive()
        delays.append((time.monotonic() - start) * 1000)
    test.doCleanups()
    print(f"From a save to the game: median {statistics.median(delays):.0f} ms, "
          f"longest of {SAVES} {max(delays):.0f} ms")


if __name__ == "__main__":
    main()
