"""interactctl doctor, and interactctl service where there is no systemd."""
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import unittest

from harness import BIN, BUILD, Test, copy_as_older_daemon, environment


class Doctor(Test):
    def findings(self, level, status):
        (found,) = self.ctl_json("doctor", status=status)
        return {(item["check"], item["message"], item.get("fix")) for item in found
                if item["level"] == level and item["check"] != "devices"}

    def test_an_absent_service_is_reported_and_not_started(self):
        self.daemon = self.start_daemon(files={"user.ini": "[keyboard]\njump = spcae\n"})
        self.daemon.stop()
        self.assertEqual(self.findings("problem", 1), {
            ("service", f"interactd is not running: nothing listens on {self.daemon.socket}",
             "interactctl service enable"),
            ("settings", f'{self.daemon.settings}/user.ini:2: "spcae" is not a keyboard input; '
             'did you mean "space"?', "correct that, or take it out")})
        self.assertIn("not running", self.ctl("status", status=1).stderr)
        self.assertFalse(self.daemon.socket.exists())

    def test_a_missing_runtime_folder_is_named_and_games_still_work(self):
        self.daemon = self.start_daemon()
        self.daemon.env["INTERACT_SOCKET"] = ""
        self.assertRegex(self.ctl("doctor", status=1).stdout,
                         r"problem +service: .*XDG_RUNTIME_DIR.*\n +fix: export XDG_RUNTIME_DIR=")
        self.assertEqual(self.ctl_json("get", "/action/jump", "--stock", "platformer"), [False])

    def test_each_file_is_checked_against_its_game(self):
        self.daemon = self.start_daemon(files={
            "interactd.ini": "[player 0]\nprofile = sam\n",
            "profiles/sam/user.ini": "a\0b",
            "profiles/sam/apps/game.ini": "[keyboard]\nmove = w\n"})
        self.open(app="game", stock="platformer", clock="real").close()
        messages = sorted(message for _, message, _ in self.findings("problem", 1))
        self.assertEqual(len(messages), 4)
        for message, part in zip(messages, ["interactd.ini:2: ", "game.ini:2: ", "NUL", "no pad"]):
            self.assertIn(part, message)

    @unittest.skipIf(os.access("/dev/uinput", os.W_OK), "the rule is not missing here")
    def test_a_rule_that_listed_games_need_is_one_problem(self):
        def of_games():
            return [(item["level"], item["message"].split(".")[0], item["fix"])
                    for item in self.ctl_json("doctor", status=1)[0] if item["check"] == "games"]

        self.daemon = self.start_daemon(files={
            "games.ini": "[game idle]\non = no\n[game kart]\nname = Kart\n[game golf]\nstart = keys\n"})
        self.assertEqual(of_games(),
                         [("problem", 'Kart needs the udev rule "uinput"', "interactctl allow uinput")])
        self.assertEqual(re.findall("fix: (.*uinput.*)", self.ctl("doctor", status=1).stdout),
                         ["interactctl allow uinput"])
        self.assertEqual(re.findall(".*uinput.*", self.ctl("games").stdout),
                         ["Kart cannot be played through Interact until you run `interactctl allow uinput`."])
        for game in "kart", "golf":
            self.ctl("games", "set", game, "on", "no")
        self.assertEqual(of_games(), [])
        self.assertNotIn("uinput", self.ctl("games").stdout)

    def test_only_a_build_without_libsystemd_is_told_to_get_that(self):
        self.daemon = self.start_daemon(env={"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.scratch()}/none"})
        (fix,) = [fix for check, _, fix in self.findings("note", 1) if check == "lock"]
        self.assertEqual("libsystemd" in fix, "INTERACT_SYSTEMD:BOOL=ON" not in (BUILD / "CMakeCache.txt").read_text())


class Autostart(Test):
    def setUp(self):
        self.home = self.scratch()
        self.write("interactd.ini", "[service]\nbackends = none\n", self.home / ".config/interact")
        self.entry = self.home / ".config/autostart/interactd.desktop"
        self.prefix = self.install("my games/$HOME 100%")

    def install(self, name):
        prefix = self.home / name
        shutil.copytree(BIN, prefix / "bin")
        shutil.copytree(BUILD / "lib", prefix / "lib", symlinks=True)
        return prefix

    def service(self, verb, status=0):
        done = subprocess.run([self.prefix / "bin/interactctl", "service", verb], text=True,
                              env=environment(self.home, PATH="/nonexistent"), capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def end_daemon(self):
        """Returns the program that was serving."""
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(self.home / "socket"))
            pid, _, _ = struct.unpack("3i", client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        program = os.readlink(f"/proc/{pid}/exe")
        os.kill(pid, signal.SIGTERM)
        self.wait_for(lambda: not (self.home / "socket").exists())
        return program

    def test_enable_starts_it_now_and_the_entry_starts_it_again(self):
        self.assertIn("autostart entry", self.service("enable").stdout)
        self.service("enable")
        self.assertEqual(self.end_daemon(), f"{self.prefix}/bin/interactd")
        subprocess.run(["desktop-file-validate", self.entry], check=True)

        # GLib reads the entry as a desktop does.
        launch = ("import sys; from gi.repository import GLib; f = GLib.KeyFile();"
                  "f.load_from_file(sys.argv[1], 0);"
                  "print(*GLib.shell_parse_argv(f.get_string('Desktop Entry', 'Exec'))[1], sep='|')")
        self.assertEqual(subprocess.check_output(["/usr/bin/python3", "-c", launch, self.entry],
                                                 text=True).replace("%%", "%"),
                         f"{self.prefix}/bin/interactd|--log-to-file\n")
        self.service("disable")
        self.assertFalse(self.entry.exists())
        self.service("disable")

    def test_enable_replaces_the_service_of_an_earlier_version(self):
        daemon = self.prefix / "bin/interactd"
        copy_as_older_daemon(daemon)
        self.service("enable")
        daemon.unlink()
        shutil.copy(BIN / "interactd", daemon)
        self.service("enable")
        self.assertEqual(self.end_daemon(), str(daemon))

    def test_the_log_is_kept_in_a_private_file_of_limited_size(self):
        log = self.home / ".local/state/interact/interactd.log"
        self.write("interactd.ini", "[service]\nbackends = none\nslip = 1\n",
                   self.home / ".config/interact")
        self.service("enable")
        self.addCleanup(self.end_daemon)
        self.assertRegex(log.read_text(), r"(?m)^[-\d]{10} [:\d]{8} interactd: .*interactd.ini:3: ")
        self.assertEqual(log.stat().st_mode & 0o777, 0o600)

        # The running daemon logs each client that it drops.
        os.truncate(log, 1 << 20)
        with socket.socket(socket.AF_UNIX) as client:
            client.connect(str(self.home / "socket"))
            client.sendall(b"\xc1")
            self.wait_for(log.with_suffix(".log.old").exists)
        self.wait_for(lambda: log.exists() and "interactd: " in log.read_text())
        self.assertLess(log.stat().st_size, 1000)

    def test_the_users_own_entry_is_neither_replaced_nor_removed(self):
        self.write(self.entry.name, "mine", self.entry.parent)
        self.assertIn("keeping your own", self.service("enable").stderr)
        self.end_daemon()
        self.assertIn("remove it yourself", self.service("disable", status=1).stderr)
        self.assertEqual(self.entry.read_text(), "mine")

    def test_a_path_that_could_add_a_line_is_refused(self):
        self.prefix = self.install("a\nExec=b")
        self.assertIn("control character", self.service("enable", status=1).stderr)
        self.assertFalse(self.entry.exists())
        self.service("restart", status=2)


if __name__ == "__main__":
    unittest.main()
