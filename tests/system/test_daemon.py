"""interactd as a process: its command line, socket and settings."""
import os
import resource
import socket
import stat
import subprocess
import time
import unittest

from harness import BIN, Daemon, Test, actions, environment
from rpc_client import Client

NOBODY = 65534


class Process(Test):
    def run_daemon(self, *arguments, env=None):
        return subprocess.run([BIN / "interactd", *arguments], text=True, capture_output=True,
                              env=env or environment(self.scratch()), timeout=60)

    def test_the_socket_is_private_and_goes_with_the_daemon(self):
        daemon = self.start_daemon()
        self.assertEqual(stat.S_IMODE(daemon.socket.stat().st_mode), 0o600)
        daemon.stop()
        self.assertFalse(daemon.socket.exists())

    @unittest.skipUnless(os.geteuid() == 0, "only root can be two users")
    def test_another_user_is_turned_away_even_if_the_socket_lets_them_in(self):
        daemon = self.start_daemon()
        daemon.socket.parent.chmod(0o711)
        daemon.socket.chmod(0o666)
        os.seteuid(NOBODY)
        try:
            stranger = Client(daemon.socket)
        finally:
            os.seteuid(0)
        self.addCleanup(stranger.close)
        self.assertTrue(daemon.answers())  # so it has dealt with the stranger, who came first
        stranger.socket.setblocking(False)
        self.assertIsNone(stranger.receive())
        self.assertIn(f"another user (uid {NOBODY})", daemon.log())

    def test_a_second_daemon_exits_and_leaves_the_first_alone(self):
        daemon = self.start_daemon()
        second = self.run_daemon("--backends", "none", env=daemon.env)
        self.assertEqual(second.returncode, 1)
        self.assertIn("already running", second.stderr)
        self.assertTrue(daemon.answers())

    def test_a_dead_daemons_socket_is_replaced(self):
        first = self.start_daemon()
        first.kill()
        self.assertTrue(first.socket.exists())
        self.assertTrue(self.start_daemon(home=first.socket.parent).answers())

    def test_a_socket_that_a_manager_passes_is_served_and_left_in_place(self):
        home = self.scratch()
        with socket.socket(socket.AF_UNIX) as listener, socket.socket(
                socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            listener.bind(str(home / "socket"))
            listener.listen()
            manager.bind(str(home / "notify"))
            manager.settimeout(60)
            rival = self.run_daemon("--backends", "none", env=environment(home))
            self.assertEqual(rival.returncode, 1)
            self.assertIn("already running", rival.stderr)

            self.daemon = Daemon(home, ["--backends", "none"],
                                 {"LISTEN_FDS": "1", "NOTIFY_SOCKET": str(home / "notify")},
                                 prefix=["sh", "-c", 'LISTEN_PID=$$ exec "$@" 3<&0', "sh"],
                                 stdin=listener)
            self.addCleanup(self.daemon.stop)
            self.assertEqual(manager.recv(99), b"READY=1")
            self.assertTrue(self.daemon.answers())
            self.daemon.stop()
            self.assertEqual(manager.recv(99), b"STOPPING=1")
        self.assertTrue((home / "socket").is_socket())

    def test_a_daemon_leaves_a_socket_that_has_replaced_its_own(self):
        daemon = self.start_daemon()
        with socket.socket(socket.AF_UNIX) as newer:
            newer.bind(f"{daemon.socket}.new")
            os.rename(f"{daemon.socket}.new", daemon.socket)
            daemon.stop()
        self.assertTrue(daemon.socket.is_socket())

    def test_without_descriptors_a_client_is_told_why_and_the_others_go_on(self):
        self.daemon = self.start_daemon()
        game = self.open(stock="platformer")
        game.add("gamepad")
        pid = self.daemon.process.pid
        usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (self.daemon.descriptors(), usual[1]))
        for _ in range(3):
            self.connect()
        self.assertIn("no descriptor left", self.ctl("status", status=1).stderr)
        self.daemon.settled_wake_ups()
        game.set("gamepad", a=True)
        self.assertEqual(game.values("/action/jump"), [True])
        resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)
        self.ctl("status")

    def test_a_client_that_fails_in_a_loop_cannot_fill_the_log(self):
        self.daemon = self.start_daemon()
        for _ in range(500):
            client = self.connect()
            client.socket.sendall(b"junk")
            while client.receive():
                pass
            client.close()
        self.assertLess(len(self.daemon.log().splitlines()), 250)
        self.assertIn("leaving out", self.daemon.log())

    def test_a_file_in_the_sockets_place_is_kept(self):
        notes = self.write("notes", "mine")
        done = self.run_daemon("--backends", "none", "--socket", notes)
        self.assertEqual((done.returncode, notes.read_text()), (1, "mine"))
        self.assertIn("in the way", done.stderr)

    def test_the_socket_defaults_to_the_runtime_folder(self):
        home = self.scratch()
        env = environment(home, INTERACT_SOCKET="", XDG_RUNTIME_DIR=str(home))
        self.spawn([BIN / "interactd", "--backends", "none"], env=env)
        self.wait_for((home / "interact/socket").is_socket)

    def test_wrong_starts_say_why(self):
        for arguments, status, text in [
            (["--backends", "evdve"], 2, 'did you mean "evdev"'),
            (["--frobnicate"], 2, "--help"),
            (["--socket", "/tmp/" + "x" * 120], 1, "107 bytes"),
            ([], 1, "XDG_RUNTIME_DIR"),
        ]:
            with self.subTest(text):
                done = self.run_daemon(*arguments,
                                       env=environment(self.scratch(), INTERACT_SOCKET=""))
                self.assertEqual(done.returncode, status)
                self.assertIn(text, done.stderr)

    def test_the_backends_come_from_the_settings(self):
        self.daemon = self.start_daemon(
            backends=None,
            files={"interactd.ini": "\ufeff[Service]\r\n  Backends = None\r\nhm\r\n"})
        self.assertEqual(self.connect().call("status")["backends"], [])
        self.assertIn("interactd.ini:3: expected", self.daemon.log())


class Flood(Test):
    def test_the_last_movement_arrives_though_nothing_follows_it(self):
        self.daemon = self.start_daemon()
        game = self.open(script=actions(look="delta2"), bindings="[mouse]\nlook = relative_move", clock="real")
        mouse = self.connect()
        mouse.add("mouse", shared=True)
        game.sync()
        for burst in range(1, 21):
            for _ in range(100):
                mouse.notify("device.set", device="mouse", values={"relative_move/x": 1})
                time.sleep(0.00005)
            while sum(change["values"]["/action/look"][0] for change in game.changes("/action/look")) < 100 * burst:
                game.receive()
        self.assertEqual(sum(x for x, _ in game.values("/action/look")), 2000)
        before = self.daemon.settled_wake_ups()
        time.sleep(0.05)
        self.assertEqual(self.daemon.wake_ups(), before)


if __name__ == "__main__":
    unittest.main()
