"""A user's login under the real systemd, logind and udev. This runs as root inside the kernel rig."""
import fcntl
import json
import os
import pathlib
import shutil
import signal
import socket
import subprocess
import time
import unittest

import uinput_devices as models
from focus_desk import PAD, Watcher
from harness import BUILD, Test, actions, copy_as_older_daemon
from x11_desk import X11Test

KDSETMODE, KD_TEXT, KD_GRAPHICS = 0x4B3A, 0, 1
USER = 4242
WATCHDOG_SECONDS = 5
HOME = pathlib.Path("/var/player")
ENV = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": str(HOME),
       "XDG_RUNTIME_DIR": f"/run/user/{USER}"}
AS_USER = {"env": ENV, "user": USER, "group": USER, "extra_groups": []}


def run(*command, check=True, **more):
    done = subprocess.run(list(map(str, command)), text=True, capture_output=True, **more)
    assert done.returncode == 0 or not check, (
        f"{command}: {done.stdout}{done.stderr}{run('journalctl', '-n', 30, check=False)}")
    return done.stdout.strip()


def log_in(user, terminal, command=("sleep", "infinity")):
    run("systemd-run", "-p", "PAMName=login", "-p", f"User={user}", "-p", "StandardInput=tty", "-p",
        f"TTYPath=/dev/tty{terminal}", *command)


def session_of(user):
    rows = json.loads(run("loginctl", "list-sessions", "-o", "json") or "[]")
    return next((row["session"] for row in rows if row["user"] == user and row["seat"]), None)


def unit(name, of="interactd.service"):
    return run("systemctl", "--user", "show", "--value", "-p", name, of, **AS_USER)


class Login(Test):
    def setUp(self):
        if not session_of("player"):
            run("/usr/sbin/useradd", "-u", USER, "-U", "-m", "-d", HOME, "player")
            log_in("player", 2)
            log_in("root", 3)
            self.wait_for(lambda: session_of("player") and session_of("root"))
            run("systemctl", "start", f"user@{USER}")
        run("loginctl", "activate", session_of("player"))

    def status(self):
        return json.loads(run(self.ctl_path, "status", "--json", **AS_USER))

    def doctor(self):
        found = json.loads(run(self.ctl_path, "doctor", "--json", check=False, **AS_USER))
        return [finding for finding in found if finding["level"] != "ok"]

    def enable(self, ctl_path):
        self.ctl_path = ctl_path
        self.assertIn("systemd", run(ctl_path, "service", "enable", **AS_USER))
        self.assertEqual((unit("ActiveState"), unit("UnitFileState")), ("active", "enabled"))

    def disable(self):
        run(self.ctl_path, "service", "disable", **AS_USER)
        self.assertEqual(unit("ActiveState"), "inactive")
        self.assertFalse(os.path.exists(f"/run/user/{USER}/interact/socket"))
        self.assertEqual([path for path in HOME.glob("**/interactd.*")], [])

    def presses_seen(self, press):
        game = self.spawn([BUILD / "tests/counting-game", actions(jump="button"),
                           "[gamepad]\njump = a\n[keyboard]\njump = space", "/action/jump"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **AS_USER)
        self.assertEqual(game.stdout.readline(), "ready\n")
        press()
        self.status()
        return int(game.communicate()[0].split()[1])

    def plug(self, model):
        device = models.Device(model)
        self.addCleanup(device.close)
        return device

    def test_a_copy_in_any_folder_starts_by_its_socket_and_again_after_a_crash(self):
        folder = HOME / "my games $HOME 100%"
        shutil.copytree(BUILD / "bin", folder / "bin")
        self.enable(folder / "bin/interactctl")
        pad = self.plug(models.XBOX)
        run("systemctl", "--user", "stop", "interactd.service", **AS_USER)
        self.assertEqual(self.presses_seen(lambda: pad.tap("BTN_A")), 1)

        def crash_and_press():
            os.kill(int(unit("MainPID")), 9)
            self.wait_for(lambda: unit("NRestarts") == "1" or unit("ActiveState") == "active")
            self.wait_for(lambda: [s for s in self.status()["sessions"] if s["focused"]])
            pad.tap("BTN_A")

        first = unit("MainPID")
        self.assertEqual(self.presses_seen(crash_and_press), 1)
        self.assertNotEqual(unit("MainPID"), first)
        process = pathlib.Path(f"/proc/{unit('MainPID')}")
        self.assertRegex((process / "status").read_text(), r"NoNewPrivs:\t1\nSeccomp:\t2")
        self.assertEqual(os.readlink(process / "exe"), f"{folder}/bin/interactd")
        self.assertTrue(list(HOME.glob(".config/interact/known-apps/counting-game.json")))
        self.disable()

    def test_enable_replaces_the_service_of_an_earlier_version(self):
        folder = HOME / "upgraded"
        shutil.copytree(BUILD / "bin", folder)
        copy_as_older_daemon(folder / "interactd")
        self.ctl_path = folder / "interactctl"
        run(self.ctl_path, "service", "enable", **AS_USER)
        self.assertEqual(self.status()["version"], "0.0.1")
        (folder / "interactd").unlink()
        shutil.copy(BUILD / "bin/interactd", folder)
        self.enable(self.ctl_path)
        self.assertNotEqual(self.status()["version"], "0.0.1")
        self.disable()

    def test_the_watchdog_restarts_a_frozen_service_and_lets_an_idle_one_sleep(self):
        shutil.copytree(BUILD / "bin", HOME / "watched")
        self.enable(HOME / "watched/interactctl")
        pad = self.plug(models.XBOX)
        first = unit("MainPID")

        def wake_ups():
            return [line for path in pathlib.Path(f"/proc/{first}/task").glob("*/status")
                    for line in path.read_text().splitlines() if line.startswith("voluntary")]

        def sleeps_for(seconds):
            before = wake_ups()
            time.sleep(seconds)
            return wake_ups() == before

        self.wait_for(lambda: sleeps_for(3))
        self.assertTrue(sleeps_for(2 * WATCHDOG_SECONDS))
        self.assertEqual(unit("MainPID"), first)

        # Frozen while idle, it is found out when the next client comes.
        os.kill(int(first), signal.SIGSTOP)
        self.spawn([self.ctl_path, "status"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                   **AS_USER)
        self.expect_restart(first)

        def freeze_and_press():
            second = unit("MainPID")
            pad.report(BTN_A=1)
            self.status()
            os.kill(int(second), signal.SIGSTOP)
            self.expect_restart(second)
            self.wait_for(lambda: [s for s in self.status()["sessions"] if s["focused"]])
            pad.report(BTN_A=0)
            pad.tap("BTN_A")

        self.assertEqual(self.presses_seen(freeze_and_press), 2)
        self.wait_until_equal(lambda: run("journalctl").count("Failed with result 'watchdog'"), 2)
        self.disable()

    def expect_restart(self, pid):
        self.wait_for(lambda: unit("MainPID") not in (pid, "0") and unit("ActiveState") == "active")

    def test_a_pad_that_came_while_another_user_had_the_seat_is_opened_on_the_way_back(self):
        shutil.copytree(BUILD / "bin", HOME / "bin")
        self.enable(HOME / "bin/interactctl")
        run("loginctl", "activate", session_of("root"))
        self.wait_until_equal(lambda: self.status().get("paused"), "switched_away")
        pad = self.plug(models.XBOX)

        def devices():
            return json.loads(run(self.ctl_path, "devices", "--json", **AS_USER))

        self.assertEqual(devices(), [])
        run("loginctl", "activate", session_of("player"))
        self.wait_for(devices)
        self.wait_until_equal(lambda: self.status().get("paused"), None)
        self.assertEqual(self.presses_seen(lambda: pad.tap("BTN_A")), 1)
        self.disable()

    def test_with_allow_the_user_at_the_seat_gets_devices_at_once(self):
        """Its name puts it last, since the access that it gives stays."""
        shutil.copytree(BUILD / "bin", HOME / "allowing")
        ctl = HOME / "allowing/interactctl"
        run("sh", "-c", "rm -f /etc/udev/rules.d/70-interact-* && udevadm control --reload && "
            "udevadm trigger --settle /dev/uinput && chmod 600 /dev/uinput")
        self.plug(models.KEYBOARD)
        models.settle()

        def allowed():
            rules = json.loads(run(ctl, "allow", "--json", **AS_USER))
            return [rule["rule"] for rule in rules if rule["works"]]

        self.assertEqual(allowed(), [])
        for rule, more in ("uinput", " and /etc/modules-load.d/interact-uinput.conf"), ("keyboards", ""):
            self.assertIn(f"remove /etc/udev/rules.d/70-interact-{rule}.rules{more}, and restart",
                          run(ctl, "allow", rule))
        self.assertEqual(allowed(), ["uinput", "keyboards"])
        self.assertEqual(pathlib.Path("/etc/modules-load.d/interact-uinput.conf").read_text(),
                         "uinput\n")

    def test_the_package_and_each_fix_of_the_doctor(self):
        run("dpkg", "--no-triggers", "-i", *BUILD.glob("rig-package/*.deb"), env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})
        self.ctl_path = "interactctl"
        keyboard = self.plug(models.KEYBOARD)
        before = self.doctor()
        self.assertEqual([finding["check"] for finding in before],
                         ["service", "login", "devices", "emulate"])
        self.assertIn(keyboard.node, before[2]["message"])
        self.assertIn("every key", before[2]["fix"])
        self.enable("interactctl")
        self.assertEqual(list(HOME.glob(".config/systemd/user/interactd.*")), [])
        self.assertEqual(self.presses_seen(lambda: keyboard.tap("KEY_SPACE")), 0)

        for finding in before[2:]:
            run("sh", "-c", finding["fix"])
        models.settle()
        self.wait_until_equal(self.doctor, [])
        self.assertEqual(self.presses_seen(lambda: keyboard.tap("KEY_SPACE")), 1)

        def lock(locked):
            run("busctl", "call", "org.freedesktop.login1",
                json.loads(run("busctl", "-j", "call", "org.freedesktop.login1",
                               "/org/freedesktop/login1", "org.freedesktop.login1.Manager",
                               "GetSession", "s", session_of("player")))["data"][0],
                "org.freedesktop.login1.Session", "SetLockedHint", "b", locked)

        def press_while_away_and_back():
            for reason, move in [("locked", lambda: lock(True)), (None, lambda: lock(False)),
                                 ("switched_away",
                                  lambda: run("loginctl", "activate", session_of("root"))),
                                 (None, lambda: run("loginctl", "activate", session_of("player")))]:
                move()
                self.wait_until_equal(lambda: self.status().get("paused"), reason)
                keyboard.tap("KEY_SPACE")

        self.assertEqual(self.presses_seen(press_while_away_and_back), 2)
        self.start_each_bridge()
        self.disable()

    def start_each_bridge(self):
        """Under their units' restrictions, they resolve a name, connect, and begin TLS."""
        for name, lines, greeting in (("chat", "nick = me\nchannel = mine\n", b"\x16\x03"),
                                      ("openrgb", "", b"ORGB")):
            with socket.create_server(("127.0.0.1", 0)) as server:
                server.settimeout(60)
                run("sh", "-c", f"umask 077; cat > ~/.config/interact/{name}.ini", **AS_USER,
                    input=f"[server]\nhost = localhost\nport = {server.getsockname()[1]}\n{lines}")
                run("systemctl", "--user", "start", f"interact-{name}", **AS_USER)
                with server.accept()[0] as connection:
                    self.assertEqual(connection.recv(len(greeting), socket.MSG_WAITALL), greeting)
        run("systemctl", "--user", "start", "interact-cards", **AS_USER)
        self.wait_for(lambda: "pcscd is not running" in run("journalctl", "-t", "interact-cards"))
        for name in "chat", "openrgb", "cards":
            run("systemctl", "--user", "stop", f"interact-{name}", **AS_USER)
            self.assertEqual(unit("Result", f"interact-{name}"), "success")


class TextConsole(X11Test):
    """An X server stands for the desktop of one login. The same user has another, in text."""
    backends = "evdev,x11"
    DESKTOP, CONSOLE = 8, 9  # logind starts a getty on the first six

    def start_daemon(self, backends, env, files):
        bus = {"DBUS_SYSTEM_BUS_ADDRESS": "unix:path=/run/dbus/system_bus_socket"}
        return super().start_daemon(backends, {**env, **bus}, files,
                                    prefix=["setpriv", "--bounding-set=-dac_override"])

    def session_on(self, terminal):
        rows = json.loads(run("loginctl", "list-sessions", "-o", "json"))
        return next((row["session"] for row in rows if row["tty"] == f"tty{terminal}"), None)

    def switch_to(self, terminal):
        """A real desktop also sets its terminal to graphics, and lets the kernel leave it."""
        with open(f"/dev/tty{self.DESKTOP}", "wb", buffering=0,
                  opener=lambda path, flags: os.open(path, flags | os.O_NOCTTY)) as desktop:
            fcntl.ioctl(desktop, KDSETMODE, KD_GRAPHICS if terminal == self.DESKTOP else KD_TEXT)
        run("loginctl", "activate", self.wait_for(lambda: self.session_on(terminal)))

    def test_keys_go_to_the_console_s_program_and_not_to_the_desktop_s_game(self):
        keyboard = models.Device(models.KEYBOARD)
        self.addCleanup(keyboard.close)
        models.settle()
        watcher = Watcher(self, "watcher")
        variables = [f"{name}={value}" for name, value in self.env.items()]
        log_in("root", self.DESKTOP)
        log_in("root", self.CONSOLE, ["env", *variables, "sh", "-c", f"exec {watcher.command()}"])
        self.switch_to(self.DESKTOP)
        game = self.start_focused_game()
        watcher.wait_until(place="no window")
        self.addCleanup(watcher.send_signal, signal.SIGTERM)
        keyboard.tap("KEY_A")
        game.hears(["a"])

        # Just after a login, the console is not yet the user's own.
        shutil.chown(f"/dev/tty{self.CONSOLE}", "nobody", "nogroup")
        self.switch_to(self.CONSOLE)
        watcher.wait_until(place="focused terminal")
        keyboard.tap("KEY_S")
        self.tap("b")
        watcher.hears(["s"])
        watcher.hears(["b"], PAD)

        self.switch_to(self.DESKTOP)
        watcher.wait_until(place="no window")
        keyboard.tap("KEY_D")
        self.tap("x")
        game.hears(["a", "d"])
        game.hears(["x"], PAD)
        watcher.hears(["b", "x"], PAD)
        watcher.hears(["s"])


if __name__ == "__main__":
    unittest.main()
