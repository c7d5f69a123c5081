"""The processor time of the daemon and its OpenXR child, while two hands move under a game."""
import math
import pathlib
import time
import unittest

from harness import actions
from monado import MonadoTest

SECONDS = 10


def processor_seconds(pid):
    return sum(int(task.read_text().split()[0]) / 1e9
               for task in pathlib.Path(f"/proc/{pid}/task").glob("*/schedstat"))


class Load(MonadoTest):
    def test_two_hands(self):
        self.monado.start()
        self.start_xr_daemon()
        game = self.open(clock="real", script=actions(wrist="pose"), bindings="[hand]\nwrist = left/wrist")
        game.call("path.watch", paths=["/dev/hand", "/dev/spatial", "/dev/xr"])
        self.wait_for(lambda: game.get("/action/wrist"))
        game.take()
        processes = [self.daemon.process.pid, *self.children()]
        before = list(map(processor_seconds, processes))
        start = time.monotonic()
        frames = 0
        while (elapsed := time.monotonic() - start) < SECONDS:
            for side in "left", "right":
                self.monado.set(side, position=(math.sin(elapsed), 1, 0),
                                curl=(abs(math.sin(elapsed * 3)),) * 5)
            game.receive()
            frames += len(game.changes("/dev/hand/input/left/wrist"))
            game.notifications.clear()
        daemon, child = (100 * (processor_seconds(pid) - earlier) / SECONDS
                         for pid, earlier in zip(processes, before))
        self.assertGreater(frames, 0)
        print(f"Two hands at {frames / SECONDS:.0f} Hz, all joints watched: the daemon takes "
              f"{daemon:.1f}% of a core, and its child {child:.1f}%")


if __name__ == "__main__":
    unittest.main()
