"""The Python client that comes with Interact."""
import os
import signal
import sys
import time
import unittest
from unittest import mock

from harness import SOURCE, DaemonTest, actions

sys.path.insert(0, str(SOURCE / "client/python"))
import interact  # noqa: E402


class PythonClient(DaemonTest):
    def setUp(self):
        super().setUp()
        self.client = self.enterContext(interact.Client(str(self.daemon.socket)))

    def test_what_comes_during_calls_is_kept_in_order(self):
        self.client.call("session.open", app="a", stock="platformer", clock="manual")
        self.client.call("device.add", device="pad", class_="gamepad")
        for turn in range(2000):
            self.client.call("device.set", device="pad", values={"a": turn % 2 == 0})
        news = list(self.client.notifications(0))
        self.assertIn("device.added", [body["event"] for kind, body in news if kind == "event"])
        self.assertEqual([body["values"]["/action/jump"] for kind, body in news
                          if "/action/jump" in body.get("values", {})], [True, False] * 1000)

    def test_it_waits_as_long_as_it_is_told(self):
        start = time.monotonic()
        self.assertEqual(list(self.client.notifications(0.2)), [])
        self.assertGreaterEqual(time.monotonic() - start, 0.2)

    def test_a_refusal_has_its_code_and_the_connection_goes_on(self):
        with self.assertRaisesRegex(interact.Error, "did you mean") as caught:
            self.client.call("statos")
        self.assertEqual(caught.exception.code, "unknown_method")
        self.assertEqual(self.client.call("status")["protocol"], 1)

    def open_with_keyboard(self):
        self.client.call("session.open", app="a", script=actions(jump="button", look="delta2"),
                         bindings="[keyboard]\njump = space\n[mouse]\nlook = relative_move")
        for name in "keyboard", "mouse":
            self.client.call("device.add", device=name, class_=name)

    def test_a_service_that_hangs_in_mid_press_is_named(self):
        self.open_with_keyboard()
        self.client.call("device.set", device="keyboard", values={"space": True})
        self.assertEqual({kind for kind, _ in self.client.notifications(1.5)}, {"changes", "event"})
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        with self.assertRaisesRegex(ConnectionError, "hangs"):
            list(self.client.notifications(5))
        self.assertRaises(ConnectionError, self.client.call, "status")

    def test_with_nothing_held_it_lets_the_service_sleep(self):
        self.open_with_keyboard()
        self.client.call("device.set", device="mouse", values={"relative_move": [3, 4]})
        for down in True, False:
            self.client.call("device.set", device="keyboard", values={"space": down})
        before = self.daemon.settled_wake_ups()
        list(self.client.notifications(1))
        self.assertEqual(self.daemon.wake_ups(), before)

    def test_a_service_that_is_gone_or_absent_is_named(self):
        self.daemon.stop()
        with self.assertRaises(ConnectionError):
            list(self.client.notifications())
        folder = self.scratch()
        for env, cause in ({}, "XDG_RUNTIME_DIR"), ({"XDG_RUNTIME_DIR": str(folder)},
                                                    f"{folder}/interact/socket"):
            with mock.patch.dict(os.environ, env, clear=True):
                self.assertRaisesRegex(ConnectionError, cause, interact.Client)


if __name__ == "__main__":
    unittest.main()
