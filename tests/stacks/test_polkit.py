"""The settings app's button installs a udev rule through the real pkexec, polkit, udev and logind.

This starts as root in the kernel rig. It logs a user in, and then runs its test as that user.
"""
import os
import pathlib
import shutil
import subprocess
import sys
import unittest

from settings_window import SettingsTest
from test_systemd import AS_USER, ENV, Login

GAMES = "[game knight]\nname = Hollow Knight\nprogram = knight\n"
RULE = pathlib.Path("/etc/udev/rules.d/70-interact-uinput.rules")

# This stands in for an administrator who types their password.
CONSENT = """polkit.addRule(function (action, subject) {
    if (action.id == "org.freedesktop.policykit.exec" && subject.user == "player")
        return polkit.Result.YES;
});
"""


def has_virtual_pad():
    return "interact-emulate" in pathlib.Path("/proc/bus/input/devices").read_text()


class Allow(SettingsTest):
    backends = "x11"

    def focus_game(self):
        self.x.do("search --sync --onlyvisible --name ^knight$ windowfocus --sync")

    def test_a_running_game_gets_its_pad_once_the_rule_is_allowed(self):
        self.serve({"games.ini": GAMES})
        self.plug()
        game = shutil.copy(shutil.which("xterm"), self.home / "knight")
        self.spawn([game, "-T", "knight", "-e", "sleep", "infinity"], env=self.daemon.env)
        self.focus_game()
        self.wait_for(lambda: "/dev/uinput" in self.daemon.log())
        self.assertFalse(has_virtual_pad())

        self.launch()
        self.click("Allow virtual devices")
        self.see(f"Allowed. To take it back, remove {RULE} and /etc/modules-load.d/interact-uinput.conf, "
                 "and restart the machine.")
        self.assertNotIn("Allow virtual devices", self.names("push button"))
        self.assertEqual(RULE.stat().st_uid, 0)
        self.wait_for(has_virtual_pad)


def run_as_player():
    Login().setUp()
    pathlib.Path("/etc/polkit-1/rules.d/50-consent.rules").write_text(CONSENT)
    as_player = {**AS_USER, "env": {**os.environ, **ENV}}
    return subprocess.run([sys.executable, "-B", *sys.argv], check=False, **as_player).returncode


if __name__ == "__main__":
    if os.geteuid() == 0:
        sys.exit(run_as_player())
    unittest.main(defaultTest="Allow")
