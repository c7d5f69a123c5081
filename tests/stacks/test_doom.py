"""A real game that knows nothing of Interact. This runs as root inside the kernel rig."""
import itertools
import struct
import subprocess
import time
import unittest

import evdev

import desk_models as desk
import uinput_devices as models
from emulating import EmulateTest
from test_wheels import BACKENDS

# It chooses the first joystick, as a player would in chocolate-setup, and starts the game.
LAUNCHER = """
import ctypes, os, sys

class Guid(ctypes.Structure):
    _fields_ = [("data", ctypes.c_ubyte * 16)]

sdl = ctypes.CDLL("libSDL2-2.0.so.0")
sdl.SDL_Init(0x200)
sdl.SDL_JoystickGetDeviceGUID.restype = Guid
with open("default.cfg", "w") as file:
    file.write("use_joystick 1\\njoyb_fire 0\\n")
with open("extra.cfg", "w") as file:
    file.write(f'joystick_guid "{bytes(sdl.SDL_JoystickGetDeviceGUID(0).data).hex()}"\\n')
    file.write("joystick_index 0\\nshow_endoom 0\\n")
os.execv("/usr/games/chocolate-doom", ["chocolate-doom", *sys.argv[1:]])
"""

# The game ends when its recording is full, which 1 KiB is after seven seconds.
OPTIONS = ("-iwad freedoom1.wad -config default.cfg -extraconfig extra.cfg -warp 1 1 -nomonsters "
           "-nosound -nogui -window -geometry 320x240 -record run -maxdemo 1").split()
HEADER_SIZE, ATTACK = 13, 1


class ChocolateDoom(EmulateTest):
    def test_the_pad_in_hand_plays_player_1_beside_every_idle_device(self):
        for model in desk.IDLE_DEVICES:
            self.plug(model)
        remapper = evdev.InputDevice(self.plug(models.DUALSHOCK, port="usb-1").node)
        self.addCleanup(remapper.close)
        remapper.grab()
        self.plug(models.KEYBOARD)
        pad = self.plug(models.XBOX, port="usb-2")
        self.start(BACKENDS, files={"user.ini": "[remap]\ngamepad/a = gamepad/shoulder_right\n"})

        folder = self.scratch()
        no_window = {"SDL_VIDEODRIVER": "dummy", "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}
        game = self.spawn_emulate("--players", "2", "--", "/usr/bin/python3", "-c", LAUNCHER, *OPTIONS,
                                  cwd=folder, env={**self.daemon.env, **no_window},
                                  stdout=subprocess.DEVNULL)
        moves = itertools.cycle([("ABS_Y", -32768), ("ABS_X", 32767), ("BTN_TR", 1)])
        while game.poll() is None:
            code, value = next(moves)
            pad.report(**{code: value})
            time.sleep(0.5)  # the game looks once a frame, and misses a shorter press
            pad.report(**{code: 0})

        self.assertIn("recorded", self.log.read_text())
        tics = struct.iter_unpack("bbbB", (folder / "run.lmp").read_bytes()[HEADER_SIZE:-1])
        done = {(forward > 0, turn < 0, buttons == ATTACK) for forward, _, turn, buttons in tics}
        self.assertLessEqual({(True, False, False), (False, True, False), (False, False, True)}, done)


if __name__ == "__main__":
    unittest.main()
