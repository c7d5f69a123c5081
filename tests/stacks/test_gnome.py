"""The focus under GNOME Shell, and its extension's setup. Run it through tests/stacks/gnome."""
import ast
import json
import os
import pathlib
import subprocess
import sys
import time
import unittest

from desktop_cases import ALT, ESCAPE, F2, SPACE, SUPER, Cases, DesktopTest
from gi.repository import GLib
from harness import BIN

SHELL, REMOTE = "org.gnome.Shell", "org.gnome.Mutter.RemoteDesktop"
BUS = "org.freedesktop.DBus"
UUID = "focus@interact"
S, H = 31, 35

# The Shell has a lock screen only where GDM tells its version, and systemd has seats.
GDM = """import sys
from gi.repository import Gio, GLib
manager = Gio.DBusNodeInfo.new_for_xml('''<node><interface name="org.gnome.DisplayManager.Manager">
    <property name="Version" type="s" access="read"/></interface></node>''').interfaces[0]
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
bus.register_object("/org/gnome/DisplayManager/Manager", manager, None,
                    lambda *question: GLib.Variant("s", "48.0"), None)
Gio.bus_own_name_on_connection(bus, "org.gnome.DisplayManager", 0, None, None)
GLib.MainLoop().run()"""

OTHER_EXTENSION = """import GLib from 'gi://GLib';
export default class {
    enable() {
        const variables = ['DISPLAY', 'XAUTHORITY'].map(name => [name, GLib.getenv(name)]);
        GLib.file_set_contents(`${GLib.get_home_dir()}/x-display`,
                               JSON.stringify(Object.fromEntries(variables)));
    }
    disable() {}
}"""


class GnomeTest(DesktopTest):
    source, bus_name = "gnome", SHELL

    def setUp(self):
        super().setUp()
        desktop = {"GSETTINGS_BACKEND": "keyfile", "XDG_CURRENT_DESKTOP": "GNOME"}
        self.env.update(desktop)
        self.extensions = self.home / ".local/share/gnome-shell/extensions"
        self.setting("welcome-dialog-last-shown-version", "'999'")
        self.start_service()
        self.daemon.env.update(desktop)

        # The user has an extension already. This one tells us the Shell's X display.
        metadata = {"uuid": "other@test", "name": "Other", "description": "Another",
                    "shell-version": [str(version) for version in range(45, 60)],
                    "session-modes": ["user"]}
        self.write("other@test/metadata.json", json.dumps(metadata), self.extensions)
        self.write("other@test/extension.js", OTHER_EXTENSION, self.extensions)
        self.setting("enabled-extensions", "['other@test']")

    def setting(self, key, *value):
        verb = "set" if value else "get"
        return subprocess.check_output(["gsettings", verb, "org.gnome.shell", key, *value],
                                       env=self.env, text=True)

    def listed(self, key="enabled-extensions"):
        return ast.literal_eval(self.setting(key).removeprefix("@as "))

    def service(self, verb):
        (result,) = self.ctl_json("service", verb)
        return [(item["name"], item["state"]) for item in result["desktops"]]

    def start_compositor(self):
        os.makedirs("/run/systemd/seats", exist_ok=True)
        (self.home / "x-display").unlink(missing_ok=True)
        self.run_on_desktop(sys.executable, "-c", GDM)
        self.wait_for(lambda: self.answers("org.gnome.DisplayManager", "/",
                                           "org.freedesktop.DBus.Peer.Ping"))
        log = pathlib.Path(self.log.name)
        starts = log.read_text().count("GNOME Shell started")
        self.compositor = self.run_on_desktop(
            "gnome-shell", "--headless", "--wayland", "--virtual-monitor", "640x480",
            "--wayland-display", "wayland",
            DBUS_SYSTEM_BUS_ADDRESS=self.env["DBUS_SESSION_BUS_ADDRESS"])
        self.wait_for(lambda: log.read_text().count("GNOME Shell started") > starts)
        self.wait_for((self.home / "x-display").exists)
        self.env.update(json.loads((self.home / "x-display").read_text()),
                        WAYLAND_DISPLAY="wayland")
        self.x_authority = {"authority": self.env["XAUTHORITY"]}
        (self.remote,) = self.bus_call(REMOTE, "/org/gnome/Mutter/RemoteDesktop",
                                       REMOTE + ".CreateSession")
        self.bus_call(REMOTE, self.remote, REMOTE + ".Session.Start")
        # The first key makes the keyboard, and is lost.
        self.tap(ESCAPE)
        self.bus_call(SHELL, "/org/gnome/Shell", "org.freedesktop.DBus.Properties.Set", "ssv",
                      SHELL, "OverviewActive", GLib.Variant("b", False))

    def key(self, code, is_down):
        self.bus_call(REMOTE, self.remote, REMOTE + ".Session.NotifyKeyboardKeycode", "ub", code,
                      is_down)

    def choose_layout(self, name):
        subprocess.run(["gsettings", "set", "org.gnome.desktop.input-sources", "sources",
                        repr([("xkb", name)])], env=self.env, check=True)

    def minimize(self):
        self.tap(SUPER, H)

    def lock(self):
        self.bus_call(SHELL, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver.Lock")

    def unlock(self):
        self.bus_call(SHELL, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver.SetActive", "b", False)


class Focus(Cases, GnomeTest):
    def setUp(self):
        super().setUp()
        self.service("enable")
        self.start_compositor()
        self.expect_state("known")

    def test_each_part_of_the_shell_that_takes_the_keys_takes_the_input(self):
        game = self.start_focused_game("game")
        for part, keys in [("overview", [SUPER]), ("run dialog", [ALT, F2]),
                           ("quick settings", [SUPER, S]), ("window menu", [ALT, SPACE])]:
            with self.subTest(part):
                self.tap(*keys)
                self.expect_state("grabbed")
                self.expect_input([game])
                self.wait_for(lambda: self.tap(ESCAPE) or self.focus()["state"] == "known")
                self.expect_input([game], "game")

    def test_input_returns_after_a_lock_that_ends_at_once(self):
        game = self.start_focused_game("game")
        self.lock()
        self.unlock()
        # The Shell then still fades to black, which takes 0.6 s, and calls its screen saver active.
        time.sleep(1.5)
        self.expect_input([game], "game")

    def test_a_window_that_closes_in_the_background_is_forgotten(self):
        terminal = self.run_on_desktop("foot", "sleep", "600")
        self.expect_focus(terminal.pid)
        game = self.start_focused_game("game")
        heard = []
        self.bus.signal_subscribe(SHELL, "interact.Focus1", "Changed", None, None, 0,
                                  lambda *signal: heard.append(signal[-1].unpack()[-1]))
        self.bus_call(BUS, "/", BUS + ".RequestName", "su", "interact.Service1", 0)
        self.assertTrue(self.answers(SHELL, "/interact/Focus1", "interact.Focus1.Get"))
        self.end(terminal)
        self.wait_for(lambda: GLib.MainContext.default().iteration(False) and [game.pid] in heard)

    def test_a_program_without_the_services_name_is_told_nothing(self):
        heard = []
        self.bus.signal_subscribe(SHELL, "interact.Focus1", None, None, None, 0,
                                  lambda *signal: heard.append(signal))
        self.start_focused_game("game")
        with self.assertRaisesRegex(GLib.Error, "AccessDenied"):
            self.bus_call(SHELL, "/interact/Focus1", "interact.Focus1.Get")
        while GLib.MainContext.default().iteration(False):
            pass
        self.assertEqual(heard, [])

    def test_the_extension_can_go_and_come_while_a_game_runs(self):
        self.start_game("game", window="none")
        self.assertEqual(self.service("disable"), [("gnome", "removed")])
        self.wait_until_equal(self.keys_go_to, ["game"])
        self.service("enable")
        self.wait_until_equal(self.keys_go_to, [])
        self.assertEqual(self.service("enable"), [("gnome", "active")])


class Setup(GnomeTest):
    def advice(self):
        done = subprocess.run([BIN / "interactctl", "doctor", "--json"], env=self.daemon.env,
                              capture_output=True)
        return [item["fix"] for item in json.loads(done.stdout) if item["check"] == "gnome"]

    def test_enable_and_disable_leave_the_other_extensions(self):
        for others in [], ["a@b"], ["it's@b", "x" + UUID]:
            self.setting("enabled-extensions", repr(others))
            self.setting("disabled-extensions", repr([UUID, *others]))
            for _ in range(2):
                self.assertEqual(self.service("enable"), [("gnome", "next_login")])
            self.assertEqual([self.listed(), self.listed("disabled-extensions")],
                             [[*others, UUID], others])
            self.assertEqual(self.service("disable"), [("gnome", "removed")])
            self.assertEqual(self.listed(), others)
            self.assertEqual(os.listdir(self.extensions), ["other@test"])
        self.assertEqual(self.service("disable"), [])

    def test_what_keeps_the_extension_from_running_is_named(self):
        self.setting("disable-user-extensions", "true")
        self.assertEqual(self.service("enable"), [("gnome", "blocked")])
        self.assertIn("disable-user-extensions false", *self.advice())
        self.daemon.env["GSETTINGS_BACKEND"] = "memory"
        self.assertIn("`gsettings` cannot change", self.ctl("service", "enable").stdout)

    def test_an_old_shell_gets_no_extension(self):
        shell = self.write("gnome-shell", "#!/bin/sh\necho GNOME Shell 43.9\n")
        shell.chmod(0o755)
        self.daemon.env["PATH"] = f"{shell.parent}:/usr/bin"
        self.assertEqual(self.service("enable"), [("gnome", "too_old")])
        self.assertEqual(self.listed(), ["other@test"])
        self.assertIn("GNOME on Xorg", *self.advice())

    def test_a_new_extension_runs_from_the_next_login_and_the_lock_is_known_without_it(self):
        self.start_compositor()
        game = self.start_game("game", window="none")
        self.assertEqual(self.focus(), {"state": "unknown"})
        self.assertIn("service enable", *self.advice())
        self.assertIn("only at login", self.ctl("service", "enable").stdout)
        self.assertIn("log out and in again", *self.advice())
        self.lock()
        self.expect_input([game])
        self.unlock()
        self.expect_input([game], "game")

        self.end(self.compositor)
        self.start_compositor()
        self.wait_until_equal(self.keys_go_to, [])
        self.assertEqual(self.advice(), [])


if __name__ == "__main__":
    unittest.main()
