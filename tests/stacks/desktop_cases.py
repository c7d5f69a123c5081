"""What must hold under both KWin and GNOME. The games never say that they have lost the focus."""
import os
import pathlib
import signal
import socket
import subprocess
import sys
import time

from gi.repository import Gio, GLib

from harness import Test, environment
from rpc_client import TIMEOUT, Client

GAME = pathlib.Path(__file__).with_name("stand_in_game.py")
SANDBOX = ["bwrap", "--die-with-parent", "--unshare-pid", "--dev-bind", "/", "/"]
ESCAPE, TAB, ENTER, ALT, SPACE, F2, F3, SUPER = 1, 15, 28, 56, 57, 60, 61, 125

# It starts no services, so nothing outlives a test.
BUS = """<busconfig><listen>unix:path={}</listen><auth>EXTERNAL</auth><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Game(Client):
    """A session on a connection that another process has made."""

    def __init__(self, service, connection, pid, app):
        super().__init__(service)
        self.socket.close()
        self.socket = connection
        self.socket.settimeout(TIMEOUT)
        self.pid = pid
        self.app = app
        self.call("session.open", app=app, stock="platformer", clock="real")


class DesktopTest(Test):
    """A subclass names its `source`, starts its compositor, and knows how to type and to lock."""

    def setUp(self):
        self.home = self.scratch()
        self.runtime = self.home / "run"
        self.runtime.mkdir(0o700)
        address = f"unix:path={self.runtime}/bus"
        # As a service that systemd has started before the desktop, it knows of no display.
        self.service_env = {"XDG_RUNTIME_DIR": str(self.runtime)}
        self.env = environment(self.home, **self.service_env, DBUS_SESSION_BUS_ADDRESS=address)
        config = self.write("bus.conf", BUS.format(self.runtime / "bus"))
        self.bus_daemon = self.spawn(["dbus-daemon", "--config-file", config, "--print-address"],
                                     stdout=subprocess.PIPE)
        self.bus_daemon.stdout.readline()
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)
        self.log = self.enterContext(open(self.home / "desktop-log", "ab"))

    def fail(self, msg=None):
        logs = [path.read_text(errors="replace")[-1500:] for path in self.home.glob("*log")]
        super().fail("\n".join([msg, *logs]))

    def run_on_desktop(self, *command, **env):
        """It is in a process group of its own, as a program that a launcher has started."""
        process = self.spawn(command, env={**self.env, **env}, start_new_session=True,
                             stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log)
        self.addCleanup(self.end, process)
        return process

    def end(self, process):
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def bus_call(self, name, path, method, types=None, *arguments):
        interface, _, member = method.rpartition(".")
        parameters = GLib.Variant(f"({types})", arguments) if types else None
        return self.bus.call_sync(name, path, interface, member, parameters, None,
                                  Gio.DBusCallFlags.NONE, TIMEOUT * 1000, None).unpack()

    def answers(self, *call):
        try:
            self.bus_call(*call)
        except GLib.Error:
            return False
        return True

    def tap(self, *keys):
        for key in keys:
            self.key(key, True)
        for key in reversed(keys):
            self.key(key, False)

    def switch_windows(self):
        """GNOME now and then ignores an Alt+Tab that is this quick, so it may be typed again."""
        before = self.focus().get("pid")
        for _ in range(3):
            self.tap(ALT, TAB)
            deadline = time.monotonic() + 5
            while time.monotonic() < deadline:
                if self.focus().get("pid") not in (before, None):
                    return
                time.sleep(0.01)
        self.fail("Alt+Tab does not move the focus")

    def start_service(self, **env):
        self.daemon = self.start_daemon("x11", {**self.service_env, **env}, home=self.home)
        self.pad = self.connect()
        self.pad.add("gamepad", shared=True)

    def offer_displays(self):
        """As libinteract does for a game that is in no sandbox."""
        self.pad.call("display.offer", display=self.env["DISPLAY"],
                      wayland=self.env["WAYLAND_DISPLAY"], **self.x_authority)

    def start_game(self, app, window="window", driver="wayland", wrapper=()):
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(self.home / app))
            listener.listen()
            listener.settimeout(TIMEOUT)
            process = self.run_on_desktop(*wrapper, sys.executable, "-B", GAME, self.home / app,
                                          window, SDL_VIDEODRIVER=driver,
                                          SDL_VIDEO_WAYLAND_WMCLASS=app, SDL_VIDEO_X11_WMCLASS=app)
            with listener.accept()[0] as link:
                _, (descriptor,), _, _ = socket.recv_fds(link, 1, 1)
                pid = link.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED)
        game = Game(self.daemon.socket, socket.socket(fileno=descriptor), pid, app)
        game.process = process
        self.addCleanup(game.close)
        return game

    def start_focused_game(self, app, **options):
        game = self.start_game(app, **options)
        self.expect_focus(game.pid)
        return game

    def focus(self):
        return self.pad.call("status", focus=True)["focus"]

    def expect_focus(self, pid):
        self.wait_until_equal(lambda: [self.focus().get(key) for key in ("source", "state", "pid")],
                              [self.source, "known", pid])

    def expect_state(self, state):
        self.wait_until_equal(lambda: self.focus()["state"], state)

    def keys_go_to(self):
        return [session["app"] for session in self.pad.call("status")["sessions"]
                if "keyboard" in session["hears"]]

    def pad_reaches(self, *games):
        for game in games:
            game.take()
        self.pad.set("gamepad", a=True)
        self.pad.set("gamepad", a=False)
        return [game.app for game in games if True in game.values("/action/jump")]

    def expect_input(self, games, *apps):
        """Of these games, just those that are named get the pad and may hear keys."""
        self.wait_until_equal(lambda: (self.pad_reaches(*games), self.keys_go_to()),
                              (list(apps), list(apps)))


class Cases:
    """For a DesktopTest whose compositor and service are running."""

    def test_input_follows_the_focus_between_two_games_and_a_terminal(self):
        games = [self.start_focused_game("one"), self.start_focused_game("two")]
        self.expect_input(games, "two")
        self.switch_windows()
        self.expect_input(games, "one")
        terminal = self.run_on_desktop("foot", "sleep", "600")
        self.expect_focus(terminal.pid)
        self.assertEqual(self.focus()["program"], "foot")
        self.expect_input(games)
        self.end(terminal)
        self.expect_input(games, "one")

    def test_a_held_button_is_released_when_the_focus_leaves(self):
        game = self.start_focused_game("game")
        self.pad.set("gamepad", a=True)
        self.expect_focus(self.run_on_desktop("foot", "sleep", "600").pid)
        self.assertEqual(game.values("/action/jump"), [True, False])

    def test_a_game_whose_window_never_shows_hears_no_keys(self):
        shown = self.start_focused_game("shown")
        self.start_game("hidden", window="hidden")
        self.assertEqual(self.keys_go_to(), ["shown"])
        self.end(shown.process)
        self.expect_focus(None)
        self.assertEqual(self.keys_go_to(), [])

    def test_a_minimized_game_hears_nothing(self):
        game = self.start_focused_game("game")
        self.minimize()
        self.expect_input([game])

    def test_a_job_without_a_window_hears_keys_while_its_terminal_has_the_focus(self):
        job = self.start_game("job", window="none", wrapper=["foot"])
        self.expect_focus(job.process.pid)
        background = self.start_game("background", window="none")
        self.assertEqual(self.keys_go_to(), ["job"])
        self.start_focused_game("game")
        self.assertEqual(self.keys_go_to(), ["game"])
        self.assertEqual(self.pad_reaches(job, background), ["job", "background"])

    def test_a_job_hears_nothing_in_another_window_of_its_terminal(self):
        server = self.run_on_desktop("foot", "--server")
        self.wait_for(lambda: list(self.runtime.glob("foot-*.sock")))
        self.start_game("job", window="none", wrapper=["footclient"])
        self.expect_focus(server.pid)
        self.assertEqual(self.keys_go_to(), ["job"])
        time.sleep(1)  # until then, a window that opens is taken for the job's own
        self.run_on_desktop("footclient", "sleep", "600")
        self.wait_until_equal(self.keys_go_to, [])
        self.expect_focus(server.pid)  # no window may have had it in between
        self.assertEqual(self.keys_go_to(), [])

    def check_game_beside_another(self, **options):
        other = self.start_focused_game("other")
        game = self.start_game("game", **options)
        self.wait_until_equal(lambda: self.pad_reaches(other), [])
        self.expect_input([other, game], "game")
        self.switch_windows()
        self.expect_input([other, game], "other")

    def test_a_game_under_xwayland(self):
        self.check_game_beside_another(driver="x11")

    def test_a_key_under_xwayland_reaches_only_the_focused_game(self):
        self.offer_displays()
        games = [self.start_focused_game(app, driver="x11") for app in ("one", "two")]
        self.expect_input(games, "two")
        for game in games:
            game.take()
        self.wait_for(lambda: self.tap(SPACE) or games[1].values("/action/jump"))
        self.assertEqual(games[0].values("/action/jump"), [])

    def test_prompts_follow_the_compositors_layout(self):
        self.end(self.compositor)
        self.choose_layout("fr")
        self.start_compositor()
        self.offer_displays()
        game = self.start_focused_game("game")
        game.add("keyboard")
        game.set("keyboard", space=True)
        self.wait_until_equal(lambda: game.get("/action/move/prompt"), "Z/Q/S/D")

    def test_a_game_with_process_ids_of_its_own(self):
        self.check_game_beside_another(wrapper=SANDBOX)

    def test_a_game_under_xwayland_with_process_ids_of_its_own(self):
        self.offer_displays()
        self.check_game_beside_another(driver="x11", wrapper=SANDBOX)

    def test_such_a_game_is_not_deaf_when_the_service_knows_no_x_display(self):
        other = self.start_focused_game("other")
        game = self.start_game("game", driver="x11", wrapper=SANDBOX)
        self.expect_input([other, game], "game")

    def test_the_list_of_alt_tab_takes_the_input(self):
        games = [self.start_focused_game("one"), self.start_focused_game("two")]
        self.key(ALT, True)
        self.tap(TAB)
        self.expect_state("grabbed")
        self.expect_input(games)
        self.key(ALT, False)
        self.expect_input(games, "one")

    def test_the_lock_screen_stops_input_without_logind(self):
        game = self.start_focused_game("game")
        self.lock()
        self.expect_state("locked")
        self.assertFalse(self.pad.call("status")["follows_login"])
        self.expect_input([game])
        self.unlock()
        self.expect_input([game], "game")

    def test_a_game_that_starts_behind_the_lock_hears_nothing(self):
        self.lock()
        game = self.start_game("game", window="none")
        self.assertEqual(self.pad_reaches(game), [])
        self.unlock()
        self.wait_until_equal(lambda: self.pad_reaches(game), ["game"])

    def test_no_other_program_can_speak_for_the_compositor(self):
        games = [self.start_focused_game("one"), self.start_focused_game("two")]
        bus = "org.freedesktop.DBus"
        lie = GLib.Variant("(siibav)", ("known", games[0].pid, 1, False, []))
        takeover = GLib.Variant("(sss)", (self.bus_name, "", self.bus.get_unique_name()))
        connections = [name for name in self.bus_call(bus, "/", bus + ".ListNames")[0]
                       if self.bus_call(bus, "/", bus + ".GetConnectionUnixProcessID", "s", name)
                       == (self.daemon.process.pid,)]
        self.assertTrue(connections)
        for name in connections:
            self.bus.emit_signal(name, "/org/freedesktop/DBus", bus, "NameOwnerChanged", takeover)
            self.bus.emit_signal(name, "/interact/Focus1", "interact.Focus1", "Changed", lie)
            self.assertFalse(self.answers(name, "/interact/Focus1", "interact.Focus1.Changed",
                                          "siibav", *lie.unpack()))
        self.assertEqual(self.pad_reaches(*games), ["two"])

    def test_a_second_daemon_follows_too_and_an_idle_one_never_wakes(self):
        idle = self.start_daemon(env=self.service_env)
        visitor = Client(idle.socket)
        visitor.call("session.open", app="visitor", stock="platformer", clock="real")
        game = self.start_focused_game("one")
        self.wait_until_equal(lambda: visitor.call("status")["focus"].get("pid"), game.pid)
        visitor.close()
        before = idle.settled_wake_ups()
        self.start_focused_game("two")
        self.switch_windows()
        self.expect_focus(game.pid)
        self.assertEqual(idle.wake_ups(), before)

    def test_clients_that_leave_at_once_leave_nothing_behind(self):
        terminal = self.run_on_desktop("foot", "sleep", "600")
        self.expect_focus(terminal.pid)
        self.daemon.settled_wake_ups()
        descriptors = self.daemon.descriptors()
        for _ in range(30):
            hasty = Client(self.daemon.socket)
            hasty.request("status", focus=True)
            hasty.close()
        self.expect_focus(terminal.pid)
        self.wait_until_equal(self.daemon.descriptors, descriptors)
        self.assertEqual(list(self.runtime.glob("interact-*")), [])

    def test_a_frozen_compositor_delays_no_game_for_long_and_is_heard_afterwards(self):
        terminal = self.run_on_desktop("foot", "sleep", "600")
        self.expect_focus(terminal.pid)
        self.compositor.send_signal(signal.SIGSTOP)
        self.start_game("game", window="none")
        self.assertEqual(self.focus()["state"], "unknown")
        self.compositor.send_signal(signal.SIGCONT)
        self.wait_until_equal(self.keys_go_to, [])

    def test_a_restart_of_the_compositor_is_followed(self):
        self.start_game("lasting", window="none")
        self.lock()
        self.end(self.compositor)
        self.expect_state("unknown")
        self.start_compositor()
        self.start_focused_game("game")
        self.assertEqual(self.keys_go_to(), ["game"])

    def test_the_games_word_counts_once_the_bus_is_gone(self):
        self.start_game("game", window="none")
        self.wait_until_equal(self.keys_go_to, [])
        self.bus_daemon.kill()
        self.wait_until_equal(self.keys_go_to, ["game"])

    def test_a_daemon_with_process_ids_of_its_own_cannot_tell(self):
        self.expect_focus(self.run_on_desktop("foot", "sleep", "600").pid)
        inside = self.start_daemon(env=self.service_env, prefix=SANDBOX)
        self.addCleanup(inside.kill)
        client = Client(inside.socket)
        self.addCleanup(client.close)
        self.assertEqual(client.call("status", focus=True)["focus"], {"state": "unknown"})
