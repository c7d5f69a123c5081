"""A wrapper such as `emulate` follows the windows of a program that Wine starts for it."""
import os
import pathlib
import shutil
import subprocess
import sys
import unittest

from focus_desk import BUTTONS, Listener
from x11_desk import X11Test

# What `emulate` does, but for the virtual pad, which would need the slow kernel rig.
WRAPPER = """
import ctypes, os, subprocess, sys
from rpc_client import Client
PR_SET_CHILD_SUBREAPER = 36
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
client = Client(os.environ["INTERACT_SOCKET"])
client.socket.settimeout(None)
client.call("session.open", app="wrapper")
client.call("session.keys", scope="children")
client.call("path.watch", paths=["/dev/keyboard", "/dev/mouse/input/button"])
subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
while message := client.receive():
    for path, value in message[2][0].get("values", {}).items():
        print(path, str(value).lower(), flush=True)
"""


class Wine(X11Test):
    def assert_is_followed(self, title, *arguments):
        wrapper = Listener(self, "wrapper")
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], check=False)
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], check=False)
        with open(wrapper.path, "w") as output:
            self.spawn_group([sys.executable, "-c", WRAPPER, "wine", *arguments], stdout=output)
        self.focus(title)
        wrapper.wait_until(place="focused window")
        self.type_in_terminal("secret")
        wrapper.wait_until(place="background window")
        self.focus(title)
        self.point(title, 100, 100)
        wrapper.wait_until(place="focused window")
        self.x.do("key z click 1")
        wrapper.hears(["z"])
        wrapper.hears(["left"], BUTTONS)

    def test_a_program_whose_launcher_has_ended(self):
        self.assert_is_followed("Untitled - Notepad", "start", "notepad")

    def test_a_listed_folder_is_found_behind_a_drive_letter_in_any_letter_case(self):
        prefix, library = pathlib.Path(os.environ["WINEPREFIX"]), self.scratch() / "steamapps"
        (library / "common/My Game").mkdir(parents=True)
        shutil.copy(prefix / "drive_c/windows/notepad.exe", library / "common/My Game/Game.exe")
        (prefix / "dosdevices/s:").symlink_to(library)
        self.addCleanup((prefix / "dosdevices/s:").unlink)
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], check=False)
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], check=False)
        tool = self.connect()
        tool.call("game.add", app="by-folder", folder="steamapps/common/My Game")
        tool.call("game.add", app="by-name", program="game.exe")
        tool.call("game.add", app="another", folder="steamapps/common/My")
        self.spawn_group(["wine", r"S:\COMMON\my game\GAME.EXE"])
        self.focus("Untitled - Notepad")
        self.wait_until_equal(lambda: [game["focused"] for game in tool.call("game.list")["games"]],
                              [True, True, False])

    def test_a_program_in_a_virtual_desktop(self):
        self.assert_is_followed("shown - Wine [dD]esktop", "explorer", "/desktop=shown,400x250",
                                "notepad")


if __name__ == "__main__":
    unittest.main()
