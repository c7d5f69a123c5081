"""The desktops on the session bus, when they or the bus misbehave. The stacks run the real ones."""
import os
import signal
import subprocess
import unittest

from gi.repository import Gio, GLib

from harness import Test

BUS = """<busconfig><listen>unix:path={0}/bus</listen><auth>EXTERNAL</auth><servicedir>{0}</servicedir>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
SHELL, KWIN, UNKNOWN = "org.gnome.Shell", "org.kde.KWin", {"state": "unknown"}


class SessionBus(Test):
    def setUp(self):
        self.runtime = self.scratch()
        for name in SHELL, KWIN:
            self.write(f"{name}.service", f"[D-BUS Service]\nName={name}\n"
                       f"Exec=/usr/bin/touch {self.runtime}/activated\n", self.runtime)
        config = self.write("bus.conf", BUS.format(self.runtime))
        self.bus = self.spawn(["dbus-daemon", "--config-file", config, "--print-address"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.address = self.bus.stdout.readline().strip()
        self.daemon = self.start_daemon(env={"XDG_RUNTIME_DIR": str(self.runtime)})
        self.window = self.spawn(["sleep", "600"]).pid

    def play(self):
        self.game = self.open(stock="platformer", clock="real")

    def focus(self):
        return self.game.call("status")["focus"]

    def take_name(self, name):
        """It refuses every call, as a Shell without the extension does."""
        flags = Gio.DBusConnectionFlags
        connection = Gio.DBusConnection.new_for_address_sync(
            self.address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)
        bus = "org.freedesktop.DBus"
        connection.call_sync(bus, "/", bus, "RequestName", GLib.Variant("(su)", (name, 0)), None,
                             Gio.DBusCallFlags.NONE, -1, None)
        return connection

    def find_daemons(self, connection):
        bus = "org.freedesktop.DBus"
        try:
            return connection.call_sync(bus, "/", bus, "ListQueuedOwners",
                                        GLib.Variant("(s)", ("interact.Service1",)), None,
                                        Gio.DBusCallFlags.NONE, -1, None)[0]
        except GLib.Error:
            return []

    def say(self, connection, *arguments, types="(siibav)"):
        """As the extension does, it speaks only to a daemon that has asked for the name."""
        (daemon,) = self.wait_for(lambda: self.find_daemons(connection))
        connection.emit_signal(daemon, "/interact/Focus1", "interact.Focus1", "Changed",
                               GLib.Variant(types, arguments))

    def focus_window(self, shell):
        windows = [GLib.Variant("i", self.window)]
        self.say(shell, "known", self.window, 1, False, windows)
        self.wait_until_equal(self.focus, {"state": "known", "source": "gnome", "pid": self.window,
                                           "program": "sleep"})

    def test_a_compositor_that_is_not_running_is_not_waited_for_or_started(self):
        self.play()
        self.assertEqual(self.focus(), UNKNOWN)
        self.assertNotIn("has not said", self.daemon.log())
        self.assertFalse((self.runtime / "activated").exists())

    def test_a_frozen_bus_holds_up_no_game_and_is_heard_when_it_goes_on(self):
        shell = self.take_name(SHELL)
        self.bus.send_signal(signal.SIGSTOP)
        self.play()
        self.assertEqual(self.focus(), UNKNOWN)
        self.bus.send_signal(signal.SIGCONT)
        self.wait_for(lambda: self.say(shell, "grabbed", 0, 1, False, [])
                      or self.focus()["state"] == "grabbed")

    def test_a_message_of_another_shape_means_that_it_cannot_tell(self):
        shell = self.take_name(SHELL)
        self.play()
        for types, arguments in [("()", ()), ("(siib)", ("known", 1, 1, False)),
                                 ("(siibai)", ("known", 1, 1, False, [1])),
                                 ("(siibav)", ("newer", 1, 1, False, [])),
                                 ("(siibav)", ("known", 1, 1, False, [GLib.Variant("s", "1")]))]:
            self.focus_window(shell)
            self.say(shell, *arguments, types=types)
            self.wait_until_equal(self.focus, UNKNOWN)

    def test_the_compositors_own_window_is_nobodys(self):
        shell = self.take_name(SHELL)
        self.play()
        self.say(shell, "known", os.getpid(), 1, False, [GLib.Variant("i", os.getpid())])
        self.wait_until_equal(self.focus, {"state": "known", "source": "gnome"})
        self.assertFalse(self.game.call("status")["sessions"][0]["focused"])

    def test_gnomes_screen_saver_counts_only_without_the_extension(self):
        shell = self.take_name(SHELL)
        self.play()
        shell.emit_signal(None, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver", "ActiveChanged",
                          GLib.Variant("(b)", (True,)))
        self.wait_until_equal(self.focus, {"state": "locked", "source": "gnome"})
        self.focus_window(shell)

    def test_a_second_daemon_waits_for_the_name_that_the_extension_looks_for(self):
        shell = self.take_name(SHELL)
        self.play()
        self.daemon = self.start_daemon(env={"XDG_RUNTIME_DIR": str(self.runtime)})
        self.play()
        self.wait_until_equal(lambda: len(self.find_daemons(shell)), 2)

    def test_the_focus_is_forgotten_when_the_bus_ends(self):
        shell = self.take_name(SHELL)
        self.play()
        self.focus_window(shell)
        self.bus.kill()
        self.wait_until_equal(self.focus, UNKNOWN)

    def test_a_kwin_that_refuses_the_script_is_named_in_the_log(self):
        kwin = self.take_name(KWIN)
        self.play()
        self.wait_for(lambda: "KWin does not load the script" in self.daemon.log())
        self.assertEqual(self.focus(), UNKNOWN)
        self.game.close()
        self.wait_until_equal(lambda: list(self.runtime.glob("interact-kwin*")), [])
        kwin.close_sync()


if __name__ == "__main__":
    unittest.main()
