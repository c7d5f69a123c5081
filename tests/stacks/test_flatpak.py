"""rebinding-game as a Flatpak. tests/stacks/flatpak runs this, with a /run of its own."""
import os
import pathlib
import re
import shutil
import subprocess
import unittest

from harness import BUILD, environment
from manual import samples
from rpc_client import TIMEOUT
from sandboxed_games import SandboxedGameTest

GAME = BUILD / "tests/rebinding-game"
RUNTIME_DIR = pathlib.Path(f"/run/user/{os.getuid()}")
APPS = "org.example.Game", "org.example.Other"


class Flatpak(SandboxedGameTest):
    def setUp(self):
        self.home = RUNTIME_DIR / "interact"
        self.home.mkdir()  # which fails on a real desktop that has the service
        self.addCleanup(shutil.rmtree, self.home)
        self.start_service()

        self.work = self.scratch()
        self.env = environment(self.work, XDG_RUNTIME_DIR=str(RUNTIME_DIR),
                               FLATPAK_SYSTEM_DIR=str(self.work / "system"))
        del self.env["INTERACT_SOCKET"]
        self.start_bus()
        self.install()

    def start_service(self):
        self.daemon = self.start_daemon(home=self.home, env={"XDG_RUNTIME_DIR": str(RUNTIME_DIR)})

    def start_bus(self):
        """Flatpak wants a session bus, and asks the system's about parental controls."""
        bus = self.spawn(["dbus-daemon", "--session", "--nofork", "--print-address"], env=self.env,
                         stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        address = bus.stdout.readline().strip()
        self.env.update(DBUS_SESSION_BUS_ADDRESS=address, DBUS_SYSTEM_BUS_ADDRESS=address)

    def run_line(self, line):
        done = subprocess.run(["sh", "-c", line], env=self.env, cwd=self.work, text=True,
                              capture_output=True, timeout=TIMEOUT)
        self.assertEqual(done.returncode, 0, done.stderr)

    def copy(self, source, name):
        (self.work / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, self.work / name)

    def install(self):
        """The runtime has only the libraries that the game needs."""
        self.write("runtime/metadata", "[Runtime]\nname=org.example.Platform\n", self.work)
        (self.work / "runtime/files").mkdir()
        self.copy("/sbin/ldconfig", "runtime/usr/bin/ldconfig")
        for library in re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", GAME], text=True)):
            folder = "lib64" if library.startswith("/lib64") else "lib"
            self.copy(library, f"runtime/usr/{folder}/{os.path.basename(library)}")
        self.run_line("flatpak build-export --runtime repo runtime")

        for app in APPS:
            self.write(f"{app}/metadata", f"[Application]\nname={app}\ncommand=game\n"
                       f"runtime=org.example.Platform/{os.uname().machine}/master\n", self.work)
            (self.work / app / "export").mkdir()
            self.copy(GAME, f"{app}/files/bin/game")
            self.run_line(f"flatpak build-export repo {app}")
        self.run_line("flatpak --user remote-add --no-gpg-verify here $PWD/repo")
        self.run_line(f"flatpak --user install --noninteractive here {' '.join(APPS)}")

    def allow(self, flatpak):
        (line,) = samples("sandboxes.md", "sh")
        self.run_line(line.replace("org.example.Game", flatpak))

    def start(self, flatpak, app):
        return self.start_game(
            ["flatpak", "run", "--user", "--no-a11y-bus", "--no-documents-portal", flatpak, app],
            self.env)

    def test_the_manuals_line_lets_a_game_play_rebind_and_outlive_the_service(self):
        self.expect(self.start("org.example.Game", "org.example.Game"), "no_service")
        self.allow("org.example.Game")
        self.play_through(self.start("org.example.Game", "org.example.Game"), self.start_service)
        self.assertEqual(self.saved_bindings(), {"org.example.Game": "[gamepad]\njump = y\n"})

    def test_a_flatpak_that_claims_anothers_id_gets_bindings_of_its_own(self):
        self.plug_in_pad()
        for flatpak, button in zip(APPS, "xy"):
            self.allow(flatpak)
            game = self.start(flatpak, "org.example.Game")
            self.expect(game, "ready")
            self.rebind(game, button)
            game.stdin.close()
            game.wait(TIMEOUT)
        self.assertEqual(self.saved_bindings(),
                         {"org.example.Game": "[gamepad]\njump = x\n",
                          "org.example.Game--org.example.Other": "[gamepad]\njump = y\n"})


if __name__ == "__main__":
    unittest.main()
