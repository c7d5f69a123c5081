"""What the daemon tells a service manager's watchdog. tests/rigs has the real systemd."""
import os
import pathlib
import select
import signal
import socket
import unittest

from harness import TICKING, Test

ON, OFF = "WATCHDOG_USEC=400000", "WATCHDOG_USEC=0"


class Watchdog(Test):
    def setUp(self):
        path = self.scratch() / "notify"
        self.manager = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.manager.bind(str(path))
        self.heard = []
        self.daemon = self.start_daemon(env={"NOTIFY_SOCKET": str(path), "WATCHDOG_USEC": "400000"})
        self.wait_for(self.is_settled_off)

    def hear(self, seconds):
        """Returns whether anything came."""
        came = select.select([self.manager], [], [], seconds)[0]
        if came:
            self.heard.append(self.manager.recv(4096).decode())
        return bool(came)

    def is_settled_off(self):
        return not self.hear(0.5) and self.heard[-1:] == [OFF]

    def test_it_is_on_only_while_there_is_work(self):
        before = self.daemon.settled_wake_ups()
        self.assertFalse(self.hear(1))
        self.assertEqual(self.daemon.wake_ups(), before)

        self.heard.clear()
        game = self.open(script=TICKING, clock="real")
        self.wait_for(lambda: self.hear(1) and self.heard[-3:] == [ON] * 3)
        game.close()
        self.wait_for(self.is_settled_off)

    def test_work_for_a_daemon_that_was_stopped_while_idle_leaves_it_on(self):
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        os.waitpid(self.daemon.process.pid, os.WUNTRACED)
        self.connect()
        self.wait_for(lambda: self.hear(1))
        self.assertEqual(self.heard[-1], ON)
        self.assertFalse(self.hear(1))

    def test_the_daemon_turns_it_off_if_its_child_is_lost(self):
        pid = self.daemon.process.pid
        child = int(pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text())
        self.heard.clear()
        os.kill(child, signal.SIGKILL)
        self.wait_for(self.is_settled_off)
        self.assertIn("interactd-watchdog has ended", self.daemon.log())


if __name__ == "__main__":
    unittest.main()
