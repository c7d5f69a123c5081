"""Grabs the keyboard as a locker or a launcher does, or confines the pointer as Wine does.

It prints a line once it holds the grab, and keeps that until it is ended.
"""
import ctypes
import signal
import sys
import time
from ctypes import c_int, c_long, c_ulong, c_void_p

ASYNC, INPUT_OUTPUT, INPUT_ONLY, OVERRIDE_REDIRECT = 1, 1, 2, 1 << 9


class WindowAttributes(ctypes.Structure):
    _fields_ = [("before", c_ulong * 11), ("override_redirect", c_int), ("after", c_ulong * 2)]


x = ctypes.CDLL("libX11.so.6")
x.XOpenDisplay.restype = c_void_p
display = c_void_p(x.XOpenDisplay(None))
root = c_ulong(x.XDefaultRootWindow(display))


def cover(window_class, left, top, width, height):
    attributes = WindowAttributes(override_redirect=1)
    window = c_ulong(x.XCreateWindow(display, root, left, top, width, height, 0, 0, window_class,
                                     None, c_ulong(OVERRIDE_REDIRECT), ctypes.byref(attributes)))
    x.XMapRaised(display, window)
    x.XSync(display, 0)
    return window


def grab_keyboard(window):
    while x.XGrabKeyboard(display, window, 0, ASYNC, ASYNC, c_ulong(0)) != 0:
        time.sleep(0.01)


kind = sys.argv[1]
if kind == "keyboard":
    grab_keyboard(root)
elif kind == "focusing-locker":
    screen = cover(INPUT_OUTPUT, 0, 0, 4000, 4000)
    x.XSetInputFocus(display, screen, 1, c_ulong(0))
    grab_keyboard(screen)
elif kind == "part":  # as Tk does; the server does not say that we are not the game
    part = c_ulong(x.XCreateSimpleWindow(display, c_ulong(int(sys.argv[2])), 0, 0, 9, 9, 0,
                                         c_ulong(0), c_ulong(0)))
    x.XMapWindow(display, part)
    grab_keyboard(part)
elif kind == "invisible":
    invisible = cover(INPUT_ONLY, *map(int, sys.argv[2:]))
    assert x.XGrabPointer(display, invisible, 0, c_long(0), ASYNC, ASYNC, invisible, c_ulong(0),
                          c_ulong(0)) == 0
else:
    cover(INPUT_OUTPUT, *map(int, sys.argv[2:]))
print("holding", flush=True)
signal.pause()
