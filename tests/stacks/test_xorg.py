"""A listed game under the real Xorg, which reads real and virtual devices alike through libinput.

This runs as root in the kernel rig.
"""
import shutil
import subprocess
import unittest

import uinput_devices as models
from kernel_desk import KernelTest
from test_focus_kernel import KEYBOARD
from x11_desk import X11Test
from x_server import XServer

CONFIG = """
Section "Device"
    Identifier "none"
    Driver "dummy"
    VideoRam 16384
EndSection
Section "Screen"
    Identifier "screen"
    Device "none"
EndSection
"""

# What the first line of each section puts out would set off the next line, if it came back.
BINDINGS = """
[gamepad]
keyboard/1 = a
[keyboard]
keyboard/2 = 1
[mouse]
mouse/button/forward = button/back
keyboard/m = button/forward
"""


class Xorg(XServer):
    def command(self):
        (self.folder / "xorg.conf").write_text(CONFIG)
        return ["Xorg", "-config", self.folder / "xorg.conf", "-logfile", self.folder / "log",
                "-sharevts", "-novtswitch", "-extension", "GLX"]


class OnXorg(X11Test, KernelTest):
    def setUp(self):
        self.pad, self.keyboard, self.mouse = map(self.plug, (models.XBOX, KEYBOARD, models.MOUSE))
        models.settle()
        self.x = Xorg(self)
        # With x11 first, the X server stands in for the keyboard and the mouse, as on a laptop.
        self.start("x11,evdev,sdl", env=self.x.env, files={
            "games.ini": "[game game]\nprogram = game\nstart = keys\n",
            "profiles/player1/apps/game.ini": BINDINGS})
        self.env = self.daemon.env
        self.start_window_manager()

    def ask(self, *command):
        return subprocess.check_output(command, env=self.env, text=True)

    def test_each_press_reaches_the_game_once_and_none_comes_back(self):
        path, reader = self.typed_file()
        game = shutil.copy(shutil.which("xterm"), self.scratch() / "game")
        self.spawn_group([game, "-T", "game", "-e", "sh", "-c", reader], stderr=subprocess.DEVNULL)
        self.focus("game")
        self.point("game", 20, 20)
        self.wait_for(lambda: self.ask("xinput", "list").count("Interact virtual") >= 2)

        self.pad.tap("BTN_A")
        self.wait_until_equal(path.read_text, "1")
        self.keyboard.tap("KEY_1")
        self.wait_until_equal(path.read_text, "12")
        self.mouse.tap("BTN_SIDE")
        self.mouse.tap("BTN_EXTRA")
        self.wait_until_equal(path.read_text, "12m")
        before = self.ask("xdotool", "getmouselocation")
        self.mouse.report(REL_X=10)
        self.wait_for(lambda: self.ask("xdotool", "getmouselocation") != before)
        self.keyboard.tap("KEY_Z")
        self.wait_until_equal(path.read_text, "12mz")


if __name__ == "__main__":
    unittest.main()
