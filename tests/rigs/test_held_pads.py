"""What the user is told of a listed game that holds a real pad open. It runs in the kernel rig."""
import glob
import unittest

import dualshock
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


if __name__ == "__main__":
    unittest.main()
