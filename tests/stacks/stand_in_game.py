"""stand_in_game.py TEST_SOCKET window|hidden|none: a game that always claims the focus.

It connects to the service and hands that connection to the test, so that the service takes the
test's calls for this process's. Then it only keeps its window open.
"""
import ctypes
import os
import signal
import socket
import sys

INIT_VIDEO, WINDOW_HIDDEN = 0x20, 0x8


def keep_window(is_shown):
    # The root has no plugin for libdecor, and KWin's effects need its compositor to stay on.
    os.environ.update(SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR="0",
                      SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR="0")
    sdl = ctypes.CDLL("libSDL2-2.0.so.0")
    sdl.SDL_CreateWindow.restype = sdl.SDL_GetWindowSurface.restype = ctypes.c_void_p
    sdl.SDL_GetError.restype = ctypes.c_char_p
    assert sdl.SDL_Init(INIT_VIDEO) == 0, sdl.SDL_GetError()
    window = ctypes.c_void_p(sdl.SDL_CreateWindow(b"game", 0, 0, 160, 120, WINDOW_HIDDEN))
    # SDL makes the window anew for its surface. If it showed by then, the focus would go and come.
    assert sdl.SDL_GetWindowSurface(window), sdl.SDL_GetError()
    if is_shown:
        sdl.SDL_ShowWindow(window)
    event = ctypes.create_string_buffer(64)
    while True:
        sdl.SDL_UpdateWindowSurface(window)
        sdl.SDL_WaitEventTimeout(event, 500)


def main():
    service, test = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
    service.connect(os.environ["INTERACT_SOCKET"])
    test.connect(sys.argv[1])
    socket.send_fds(test, [b"."], [service.fileno()])
    service.close()
    if sys.argv[2] == "none":
        signal.pause()
    keep_window(sys.argv[2] == "window")


if __name__ == "__main__":
    main()
