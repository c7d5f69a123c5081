"""The wizard for an unknown pad in interact-settings. This runs as root in the kernel rig."""
import unittest

import test_unknown_pads
from settings_window import SettingsTest
from uinput_devices import Device


class Wizard(SettingsTest):
    backends = "sdl"

    def mapping(self):
        return [device["mapping"] for device in self.supplier.call("device.list")]

    def test_an_unknown_pad_is_offered_set_up_and_forgotten(self):
        pad = Device(test_unknown_pads.CHEAP_PAD)
        self.addCleanup(pad.close)
        self.serve()
        self.launch()
        self.click("Set up " + self.supplier.call("device.list")[0]["name"])
        self.wait_for(lambda: any("Press the bottom face" in name for name in self.names("label")))
        pad.tap("BTN_THUMB2")
        self.wait_for(lambda: any("Press the right face" in name for name in self.names("label")))
        self.click("Skip the rest", "Save")
        self.wait_until_equal(self.mapping, ["own"])
        self.assert_no_dialog()
        self.keys("ctrl+z")
        self.wait_until_equal(self.mapping, ["missing"])


if __name__ == "__main__":
    unittest.main()
