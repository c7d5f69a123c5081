"""What it costs that a press on X11 waits to see whether a shortcut has grabbed it."""
import ctypes
import statistics
import time

from harness import Test, actions
from x_server import XServer

SPACE = 65  # X's key code
ROUNDS = 2000


def main():
    test = Test()
    server = XServer(test)
    test.daemon = test.start_daemon("x11", server.env)
    game = test.open(clock="real", script=actions(jump="button"),
                     bindings="[keyboard]\njump = space")
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(server.env["DISPLAY"].encode()))
    test.addCleanup(x11.XCloseDisplay, display)

    delays = {True: [], False: []}
    for down in [True, False] * ROUNDS:
        time.sleep(0.001)
        game.notifications.clear()
        start = time.perf_counter()
        xtest.XTestFakeKeyEvent(display, SPACE, down, ctypes.c_ulong(0))
        x11.XFlush(display)
        while not game.changes("/action/jump"):
            game.receive()
        delays[down].append(time.perf_counter() - start)
    test.doCleanups()
    press, release = (statistics.median(delays[down]) * 1e6 for down in (True, False))
    print(f"A press on X11: {press:.0f} us, {press / release:.2f} times a release's {release:.0f} us")


if __name__ == "__main__":
    main()
