"""A Windows program plays with the virtual pad under Wine. This runs as root in the kernel rig."""
import os
import subprocess
import unittest

import uinput_devices as models
from emulating import EmulateTest

A, B = 0x1000, 0x2000  # XInput's bits


class Wine(EmulateTest):
    def test_it_gets_a_remapped_button_and_a_stick_and_rumbles_the_real_pad(self):
        pad = self.plug(models.RUMBLING_XBOX, kind=models.RumblePad, port="usb-1")
        self.start(files={"user.ini": "[remap]\ngamepad/a = gamepad/shoulder_right\n"})
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], check=False)
        game = self.spawn_emulate("--", "wine", os.environ["WINDOWS_GAME"])

        def read_state():
            words = game.stdout.readline().split()
            self.assertTrue(words, self.log.read_text())
            return int(words[1], 16), int(words[3])

        def expect(buttons, left):
            while (state := read_state())[0] != buttons or abs(state[1] - left) > 256:
                pass

        read_state()  # once Wine has found the pad
        pad.report(BTN_B=1, ABS_X=32767)
        expect(B, 32767)
        pad.report(BTN_B=0, ABS_X=0, BTN_TR=1)
        expect(A, 0)
        # Wine passes the levels through a HID report, which may round them.
        self.wait_until_equal(lambda: [round(level, -3) for level in pad.motors()], [40000, 20000])
        pad.report(BTN_TR=0)
        expect(0, 0)
        self.wait_until_equal(pad.motors, (0, 0))


if __name__ == "__main__":
    unittest.main()
