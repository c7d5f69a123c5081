"""The tests of pads once more, with sdl2-compat over SDL 3 in place of SDL 2."""
import pathlib
import unittest

from kernel_desk import KernelTest

OTHER_TESTS = ["test_kernel.Pads", "test_kernel.SwitchPads", "test_pads.WirelessDualShock",
               "test_pads.WiredDualShock", "test_emulate.PlainGame", "test_lights.WirelessLightBar",
               "test_pads.SwitchRumble", "test_wheels.Inputs"]


class Library(KernelTest):
    def test_the_daemon_runs_on_sdl_3(self):
        self.start("sdl")
        self.assertIn("libSDL3.so", pathlib.Path(f"/proc/{self.daemon.process.pid}/maps").read_text())


def load_tests(loader, tests, pattern):
    tests.addTests(loader.loadTestsFromNames(OTHER_TESTS))
    return tests


if __name__ == "__main__":
    unittest.main()
