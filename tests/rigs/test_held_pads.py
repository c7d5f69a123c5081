"""Games that hold a real pad open, listed or not. This runs in the kernel rig."""
import glob
import shutil
import subprocess
import sys
import unittest

import dualshock
import uinput_devices as models
from emulating import EmulateTest
from focus_desk import FocusTest
from kernel_desk import KernelTest
from x_server import XServer


class HeldPads(FocusTest, KernelTest):
    def test_a_notice_names_the_pad_and_the_remedy(self):
        dualshock.plug(self, wired=True)
        self.start("x11,sdl", env=XServer(self).env,
                   files={"games.ini": "[game old]\nname = Old Game\nprogram = xterm\n"})
        self.env = self.daemon.env
        client = self.connect()
        self.wait_for(lambda: "gamepad" in [d["class"] for d in client.call("device.list")])

        def game():
            return client.call("game.list")["games"][0]

        def notice_while_holding(node):
            process = self.spawn_group(["sh", "-c", f"exec xterm -e cat 7<{node}"])
            self.wait_for(lambda: game()["running"])
            notice = game().get("notice")
            self.end_group(process)
            self.wait_for(lambda: not game()["running"])
            return notice

        (event,) = glob.glob("/sys/class/hidraw/hidraw*/device/input/input*/event*")
        self.assertIsNone(notice_while_holding("/dev/null"))
        self.assertRegex(notice_while_holding(glob.glob("/dev/hidraw*")[0]),
                         "Old Game reads .* directly.*interactctl emulate --app old -- %command%$")
        self.assertIn("may take it for player 1",
                      notice_while_holding("/dev/input/" + event.split("/")[-1]))


# It becomes the owner of a window that has the focus, and opens or closes the pad at each line.
PROGRAM = """
import ctypes, mmap, sys
x11 = ctypes.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(x11.XOpenDisplay(None))
window = x11.XCreateSimpleWindow(display, x11.XDefaultRootWindow(display), 0, 0, 99, 99, 0, 0, 0)
x11.XMapWindow(display, window)
x11.XSetInputFocus(display, window, 1, 0)
x11.XSync(display, 0)
for line in sys.stdin:
    pad = open(sys.argv[1], "rb") if line == "open\\n" else None
    if line.endswith(".dll\\n"):
        library = mmap.mmap((file := open(line.strip(), "r+b")).fileno(), 0)
    print(flush=True)
"""


class BesideTheDesktop(FocusTest, EmulateTest):
    def start_program(self, name):
        program = shutil.copy(sys.executable, self.scratch() / name)
        process = self.spawn_group([program, "-c", PROGRAM, self.pad.node], bufsize=0,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.wait_for_focus(program=name)
        return process

    def tell(self, process, line):
        process.stdin.write(line)
        process.stdout.readline()

    def expect_pointer(self, is_pointer):
        """Opening a node makes the service look again, so this opens none while it waits."""
        self.wait_until_equal(lambda: "pads" in self.status()["sessions"][0]["hears"], is_pointer)
        self.wait_until_idle()
        self.wait_until_equal(lambda: self.is_grabbed(self.pad), is_pointer)

    def test_a_game_that_is_not_listed_gets_the_pad_while_it_has_it_open(self):
        self.pad = self.plug(models.XBOX)
        self.start("x11,sdl", env=XServer(self).env, files={"games.ini": "[game desktop]\n"})
        self.env = self.daemon.env
        self.find_virtual("Interact virtual mouse")
        game = self.start_program("game")
        self.expect_pointer(True)
        for line, is_pointer in (b"open\n", False), (b"close\n", True), (b"open\n", False):
            self.tell(game, line)
            self.expect_pointer(is_pointer)

        browser = self.start_program("firefox")
        self.expect_pointer(True)
        self.tell(browser, b"open\n")
        self.daemon.settled_wake_ups()
        self.expect_pointer(True)

        # Wine's driver holds the pad for an installer too, and a game also loads XInput.
        with open(self.pad.node, "rb") as pad:
            self.spawn([shutil.copy("/bin/sleep", self.scratch() / "winedevice.exe"), "600"], stdin=pad)
        windows_program = self.start_program("wine64")
        self.daemon.settled_wake_ups()
        self.expect_pointer(True)
        self.tell(windows_program, bytes(self.write("xinput1_3.dll", "MZ")) + b"\n")
        open(self.pad.node, "rb").close()
        self.expect_pointer(False)


if __name__ == "__main__":
    unittest.main()
