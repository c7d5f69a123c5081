"""A service that has no client sleeps, with the backends that users get."""
import time
import unittest

from harness import Test, actions

FILES = {"interactd.ini": "", "user.ini": "[gamepad]\njump = a\n", "gamecontrollerdb.txt": "",
         "devices.ini": "[wheel]\nmatch = 046d:c24f\nforce_gain = 0.5\n",
         "games.ini": "[game a]\nprogram = a\n"}


class Idle(Test):
    def assert_sleeps(self):
        before = self.daemon.settled_wake_ups()
        time.sleep(0.3)
        self.assertEqual(self.daemon.wake_ups(), before)

    def test_it_sleeps_from_the_start_after_a_game_and_after_a_save(self):
        self.daemon = self.start_daemon(backends=None, files=FILES)
        self.assert_sleeps()
        self.open(clock="real", script=actions(jump="button")).close()
        self.assert_sleeps()
        self.write("devices.ini", "", self.daemon.settings)
        self.assert_sleeps()

    def test_it_sleeps_without_a_settings_folder(self):
        self.daemon = self.start_daemon(backends=None)
        self.assert_sleeps()

    def test_a_new_file_beside_the_missing_folder_is_no_change_of_settings(self):
        home = self.scratch()
        (home / ".config").mkdir()
        self.daemon = self.start_daemon(home=home)
        tool = self.connect()
        tool.call("service.follow")
        self.daemon.settled_wake_ups()
        tool.take()
        self.write(".config/another-program/file", "", home)
        self.daemon.settled_wake_ups()
        self.assertEqual(tool.events("service.changed"), [])
        self.write("user.ini", "", self.daemon.settings)
        self.wait_for(lambda: tool.events("service.changed"))


if __name__ == "__main__":
    unittest.main()
