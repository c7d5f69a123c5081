"""Games in bubblewrap, which Flatpak and Steam's container are both built on."""
import os
import subprocess
import sys
import unittest

from harness import BIN, BUILD, SOURCE, Test
from manual import samples
from rpc_client import TIMEOUT
from sandboxed_games import SandboxedGameTest

GAME = BUILD / "tests/rebinding-game"
REBOUND = "[gamepad]\njump = y\n"


def bubblewrap(daemon, grants=True):
    """It has the system's programs and ours, and no other file. Its user has another id."""
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--uid", "1234", "--proc", "/proc",
               "--dev", "/dev"]
    for path in "/usr", "/bin", "/lib", "/lib64", "/etc", SOURCE, BUILD:
        command += ["--ro-bind-try", path, path]
    if grants:
        command += ["--ro-bind", *[daemon.sandbox_socket.parent] * 2]
    return command


class Bubblewrap(SandboxedGameTest):
    def setUp(self):
        self.runtime = self.scratch()
        self.home = self.runtime / "interact"
        self.home.mkdir()
        self.start_service()

    def start_service(self):
        self.daemon = self.start_daemon(home=self.home, env={"XDG_RUNTIME_DIR": str(self.runtime)})

    def sandbox(self, *options, grants=True):
        """Its game has only XDG_RUNTIME_DIR to go by, and a display that it will offer."""
        return [*bubblewrap(self.daemon, grants), "--unsetenv", "INTERACT_SOCKET",
                "--setenv", "DISPLAY", ":987", *options]

    def start(self, app, *options, **more):
        return self.start_game([*self.sandbox(*options, **more), GAME, app], self.daemon.env)

    def test_steams_line_names_the_folder(self):
        (line,) = samples("sandboxes.md", "steam")
        command = line.replace("%command%", "printenv PRESSURE_VESSEL_FILESYSTEMS_RO")
        self.assertEqual(subprocess.check_output(["sh", "-c", command], env=self.daemon.env, text=True),
                         f"{self.daemon.sandbox_socket.parent}\n")

    def test_without_the_folder_there_is_no_service(self):
        self.expect(self.start("game", grants=False), "no_service")

    def test_a_game_plays_rebinds_and_outlives_the_service(self):
        self.play_through(self.start("game"), self.start_service)
        self.assertEqual(self.saved_bindings(), {"game--sandbox": REBOUND})

    def test_the_same_game_outside_is_not_confined(self):
        game = self.start_game([GAME, "game"], self.daemon.env)
        self.expect(game, "ready")
        game.stdin.write(b"f")
        self.expect(game, "device.add: done")

    def test_the_python_client_finds_the_socket(self):
        program = "import interact; print(interact.Client().call('status')['sandbox'])"
        printed = subprocess.check_output(
            [*self.sandbox(), sys.executable, "-B", "-c", program], text=True, timeout=TIMEOUT,
            env={**self.daemon.env, "PYTHONPATH": str(SOURCE / "client/python")})
        self.assertEqual(printed, "sandbox\n")

    def app_given_to(self, *options):
        game = self.start("org.example.Victim", *options)
        self.expect(game, "ready")
        return self.connect().call("status")["sessions"][-1]["app"]

    def test_a_made_up_flatpak_info_gives_no_flatpaks_id(self):
        claim = "[Application]\nname=org.example.Victim\n[Instance]\ninstance-id={}\n"
        self.write(".flatpak/1234/info", claim.format(1234), self.runtime)
        self.write("info", claim.format(".."), self.runtime)
        for instance in "99", "..", "../.flatpak/1234", "":
            with self.subTest(instance):
                forged = self.write("forged", claim.format(instance))
                self.assertEqual(self.app_given_to("--ro-bind", forged, "/.flatpak-info"),
                                 "org.example.Victim--unknown")

    def test_a_flatpak_info_that_is_a_link_or_a_pipe_is_not_read(self):
        real = self.write(".flatpak/1234/info",
                          "[Application]\nname=org.example.Victim\n[Instance]\ninstance-id=1234\n",
                          self.runtime)
        pipe = self.scratch() / "pipe"
        os.mkfifo(pipe)
        self.assertEqual(self.app_given_to("--ro-bind", real, "/.flatpak-info"), "org.example.Victim")
        for options in ["--symlink", real], ["--ro-bind", pipe]:
            with self.subTest(options[0]):
                self.assertEqual(self.app_given_to(*options, "/.flatpak-info"),
                                 "org.example.Victim--unknown")

    def test_one_sandbox_cannot_keep_another_out(self):
        info = self.write(".flatpak/7/info",
                          "[Application]\nname=org.example.Game\n[Instance]\ninstance-id=7\n",
                          self.runtime)
        as_flatpak = ["--ro-bind", info, "/.flatpak-info"]
        for options in [], as_flatpak:
            for _ in range(16):
                self.expect(self.start("game", *options), "ready")
            self.expect(self.start("game", *options), "limit")
        self.expect(self.start("game", "--symlink", "nowhere", "/.flatpak-info"), "limit")
        self.expect(self.start_game([GAME, "game"], self.daemon.env), "ready")


class ReadOnlySettings(Test):
    @unittest.skipUnless((BIN / "interact-chat").exists(), "this build has no interact-chat")
    def test_chat_refuses_a_token_that_it_cannot_hide_from_other_users(self):
        path = self.write("chat.ini", "[server]\nhost = localhost\nnick = a\nchannel = b\ntoken = c\n")
        for mode, status in (0o644, 1), (0o640, 0):
            path.chmod(mode)
            done = subprocess.run(["bwrap", "--dev-bind", "/", "/", "--ro-bind", path, path,
                                   BIN / "interact-chat", "--check", "--config-dir", path.parent],
                                  capture_output=True, text=True, timeout=TIMEOUT, check=False)
            self.assertEqual((done.returncode, "every user can read the token" in done.stderr),
                             (status, bool(status)), done.stderr)


if __name__ == "__main__":
    unittest.main()
