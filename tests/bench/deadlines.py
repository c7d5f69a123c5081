"""How late a hold fires, and how soon another game's profile plays after a change of focus."""
import ctypes
import statistics
import subprocess
import sys
import time
import unittest

from harness import Test, actions
from test_game_windows import WINDOW
from x11_desk import X11Test

ROUNDS = 200
HOLD = 0.02  # seconds
REVERT_TO_POINTER_ROOT = 1


def print_beside(what, delays, baseline, baseline_delays):
    median, other = statistics.median(delays), statistics.median(baseline_delays)
    print(f"\n{what}: median {median * 1e6:.0f} us, 99th percentile "
          f"{statistics.quantiles(delays, n=100)[-1] * 1e6:.0f} us; "
          f"{median / other:.2f} times {baseline}, {other * 1e6:.0f} us")


class Hold(Test):
    def test_print(self):
        self.daemon = self.start_daemon()
        game = self.open(clock="real", script=actions(jump="button"),
                         bindings=f"[gamepad]\njump = a hold {HOLD}")
        game.add("gamepad")
        holds, sleeps = [], []
        for _ in range(ROUNDS):
            game.take()
            pressed = time.monotonic()
            game.notify("device.set", device="gamepad", values={"a": True}, time=pressed)
            while not game.changes("/action/jump"):
                game.receive()
            holds.append(time.monotonic() - pressed - HOLD)
            game.set("gamepad", a=False)

            start = time.monotonic()
            time.sleep(HOLD)
            sleeps.append(time.monotonic() - start - HOLD)
        print_beside("A hold reaches the game after its deadline", holds, "a sleep's lateness", sleeps)


class Switch(X11Test):
    def show_game(self, name):
        script = self.write(f"{name}/main.py", WINDOW)
        self.connect().call("game.add", app=name, program=str(script))
        self.spawn_group([sys.executable, script, name], stderr=subprocess.DEVNULL)
        return ctypes.c_ulong(int(self.window(name)))

    def test_print(self):
        windows = [self.show_game(name) for name in ("one", "two")]
        self.focus("two")
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.x.env["DISPLAY"].encode()))
        self.addCleanup(x11.XCloseDisplay, display)
        service = self.connect()
        service.call("service.follow")

        switches, trips = [], []
        for turn in range(ROUNDS):
            time.sleep(0.02)
            service.take()
            start = time.monotonic()
            x11.XSetInputFocus(display, windows[turn % 2], REVERT_TO_POINTER_ROOT, ctypes.c_ulong(0))
            x11.XFlush(display)
            while True:
                service.receive()
                told = time.monotonic()
                if service.call("game.list")["games"][turn % 2]["focused"]:
                    break
            switches.append(told - start)

            time.sleep(0.02)
            start = time.monotonic()
            x11.XSync(display, False)
            trips.append(time.monotonic() - start)
        print_beside("A profile follows the focus", switches, "a round trip to the X server", trips)


if __name__ == "__main__":
    unittest.main(verbosity=0)
