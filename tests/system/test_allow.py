"""How `interactctl allow` deals with pkexec, which a script stands in for.

test_systemd.py runs the command against the real udev and logind.
"""
import os
import shlex
import subprocess
import unittest

from harness import BIN, SOURCE, Test


class Allow(Test):
    def allow(self, rule, pkexec=None, others=()):
        """Root would need no pkexec, so it runs as another user, with nothing else on its PATH."""
        folder = self.scratch()
        folder.chmod(0o777)
        if pkexec:
            self.write("pkexec", f"#!/bin/sh\n{pkexec}\n", folder).chmod(0o755)
        for name in others:
            self.write(name, "", folder).chmod(0o755)
        user = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        with open(BIN / "interactctl", "rb") as program:
            return subprocess.run([f"/proc/self/fd/{program.fileno()}", "allow", rule], text=True,
                                  pass_fds=[program.fileno()], env={"PATH": str(folder)},
                                  capture_output=True, check=False, **user)

    def test_the_cost_comes_before_the_password_and_a_refusal_is_explained(self):
        for pkexec, cause in [
            ("exit 126", "No password was given"),
            ("echo 'Error executing command as another user: Not authorized' >&2; exit 127",
             "polkit has not allowed it"),
            ("echo 'modprobe: not found' >&2; exit 127", "has not taken effect: modprobe"),
            ("echo 'No authentication agent found.' >&2; exit 127", "in a terminal"),
            (None, "pkexec is not installed"),
        ]:
            with self.subTest(cause):
                done = self.allow("keyboards", pkexec)
                self.assertEqual(done.returncode, 1)
                self.assertIn("passwords too", done.stdout)
                self.assertIn(cause, done.stderr)

    def test_every_failure_but_cancelling_names_a_command_for_root(self):
        wanted = [str((BIN / "interactctl").resolve()), "allow", "uinput"]

        def command(pkexec, *others):
            return shlex.split(self.allow("uinput", pkexec, others).stderr.partition("in a terminal: ")[2])

        for pkexec in [
            None, "exit 1", "echo 'Error getting authority: Could not connect' >&2; exit 127",
            "echo 'No authentication agent found.' >&2; exit 127",
            "echo 'No session for cookie. Error executing command as another user' >&2; exit 127",
        ]:
            with self.subTest(pkexec):
                self.assertEqual(command(pkexec, "sudo"), ["sudo", *wanted])
        su, option, line = command(None)
        self.assertEqual([su, option, shlex.split(line)], ["su", "-c", wanted])
        self.assertEqual(command("exit 126", "sudo"), [])

    def test_root_is_handed_our_own_rule_and_no_word_of_the_users(self):
        shown = self.allow("pads", 'printf %s "$6" >&2; exit 1').stderr
        self.assertIn(" ".join((SOURCE / "config/udev/70-interact-pads.rules").read_text()
                               .strip().split("\n")), shown)
        refused = self.allow("pads; id", "echo asked >&2")
        self.assertEqual(refused.returncode, 2)
        self.assertNotIn("asked", refused.stderr)


if __name__ == "__main__":
    unittest.main()
