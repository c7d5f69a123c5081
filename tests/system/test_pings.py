"""What the daemon tells a client that checks whether it hangs, and what it spares the others."""
import fcntl
import os
import unittest

from harness import DaemonTest, Test, actions


def busy_notices(client):
    return [body["blocking"] for kind, body in client.take() if kind == "busy"]


class Pings(DaemonTest):
    def test_only_a_client_that_has_pinged_hears_that_its_call_is_under_way(self):
        plain, pinging = self.connect(), self.connect()
        pinging.call("ping")
        self.daemon.settings.mkdir(parents=True)
        folder = os.open(self.daemon.settings, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX)  # which saves wait for
        plain.notify("profile.create", profile="ann")
        pinging.notify("profile.create", profile="sam")
        while len(pinging.notifications) < 2:
            self.assertTrue(pinging.receive())
        os.close(folder)
        self.assertEqual(set(busy_notices(pinging)), {False})
        self.assertEqual(busy_notices(plain), [])
        self.daemon.settled_wake_ups()

    def test_the_answer_says_whether_a_cursor_is_all_that_is_off_its_rest(self):
        game = self.open(script=actions(), clock="real")
        game.add("cursor")
        game.add("gamepad")

        def only_pointing():
            return game.call("ping")["only_pointing"]

        self.assertFalse(only_pointing())
        game.set("cursor", mouse=[0.5, 0.5])
        self.assertTrue(only_pointing())
        game.set("gamepad", trigger_left=0.5)
        self.assertFalse(only_pointing())
        game.set("gamepad", trigger_left=0.1)
        self.assertTrue(only_pointing())


class SlowWork(Test):
    def test_a_warning_comes_before_the_backends_catch_up_and_ends_after(self):
        self.daemon = self.start_daemon(backends="evdev")
        plain, pinging = self.connect(), self.connect()
        if not pinging.call("status")["backends"]:
            self.skipTest("this build has no evdev backend")
        pinging.call("ping")
        self.open(script=actions(), clock="real")
        self.assertEqual(busy_notices(pinging)[-2:], [True, False])
        self.assertEqual(busy_notices(plain), [])


if __name__ == "__main__":
    unittest.main()
