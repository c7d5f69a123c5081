"""Motors, motion sensors and touchpads on a real kernel. This runs as root in the kernel rig."""
import math
import signal
import statistics
import time
import unittest

import dualshock
import switch_pad
import uinput_devices as models
from kernel_desk import KEYS, PAD, KernelTest, SwitchPadTest
from uhid_device import ON_SDL3

GYRO, ACCEL = "/dev/spatial/input/gamepad/gyro", "/dev/spatial/input/gamepad/accel"
TOUCHPAD = "/dev/cursor/input/touchpad"
STILL, FULL = (0, 0), (0xffff, 0xffff)
HEAVY_HERTZ, LIGHT_HERTZ = 80, 320
GRAVITY = 9.80665

# In seconds. The margin is for a loaded, emulated machine, and less than the time after which an
# effect that nobody stops runs out.
MARGIN = 1.5
FOR_EVER = 3600
UINPUT_PATIENCE = 30


class MotorTest(KernelTest):
    def play(self, game, duration=FOR_EVER, **more):
        return game.call("haptic.play", target="gamepad", duration=duration, **more)

    def time_stop(self, motors, still):
        start = time.monotonic()
        self.wait_until_equal(motors, still)
        print(f" {(time.monotonic() - start) * 1000:.0f} ms ", end="", flush=True)

    def plug_pad(self, **more):
        return self.plug(models.RUMBLING_XBOX, kind=models.RumblePad, **more)


class Rumble(MotorTest):
    def setUp(self):
        self.pad = self.plug_pad()
        self.start()
        self.game = self.listen()
        self.wait_for_devices(self.game, "gamepad")

    def start_rumble(self):
        self.play(self.game)
        self.wait_until_equal(self.pad.motors, FULL)

    def expect_stop(self):
        """By the daemon's doing: an effect that runs out does not count."""
        self.wait_until_equal(self.pad.motors, STILL)
        self.assertEqual(self.pad.run_outs, 0)

    def test_only_a_pad_with_motors_is_listed_with_them(self):
        self.plug(models.DUALSHOCK)
        listed = self.wait_for_devices(self.game, "gamepad", "gamepad")
        self.assertEqual({d["layout"]: d["motors"] for d in listed},
                         {"xbox360": True, "playstation": False})

    def test_each_motor_gets_its_own_magnitude(self):
        heavy = self.play(self.game, amplitude=0.8, frequency=HEAVY_HERTZ)
        self.wait_until_equal(self.pad.motors, (52428, 0))
        light = self.play(self.game, amplitude=0.2, frequency=LIGHT_HERTZ)
        self.wait_until_equal(self.pad.motors, (52428, 13107))
        self.game.call("haptic.stop", id=heavy)
        self.wait_until_equal(self.pad.motors, (0, 13107))
        self.game.call("haptic.stop", id=light)
        self.expect_stop()

    def test_effects_end_on_time(self):
        duration, late, excess = 0.25, [], []
        for _ in range(20):
            self.pad.history.clear()
            asked = time.monotonic()
            self.play(self.game, duration)
            time.sleep(duration + 0.05)  # polling would take the one processor from the daemon
            self.wait_until_equal(lambda: [levels for _, levels in self.pad.history], [FULL, STILL])
            (start, _), (end, _) = self.pad.history
            late.append(end - asked - duration)
            excess.append(end - start - duration)
        for name, times in ("end, after the request's", late), ("length, over the asked", excess):
            print(f"\n  {name}: least {min(times) * 1000:.1f} ms,",
                  f"median {statistics.median(times) * 1000:.1f}, most {max(times) * 1000:.1f}")
        self.assertGreaterEqual(min(late), 0)
        self.assertLess(max(late), MARGIN)

    def test_a_long_effect_has_no_gap(self):
        duration = 7
        asked = time.monotonic()
        self.play(self.game, duration)
        self.wait_until_equal(lambda: [levels for _, levels in self.pad.history], [FULL, STILL])
        self.assertTrue(0 <= self.pad.history[-1][0] - asked - duration < MARGIN, self.pad.history)

    def test_it_stops_when_focus_goes_and_the_daemon_sleeps_again(self):
        self.start_rumble()
        self.game.call("session.focus", focused=False)
        self.expect_stop()
        self.pad.tap("BTN_A")
        before = self.daemon.settled_wake_ups()
        for _ in range(20):
            self.pad.tap("BTN_A")
        self.assertEqual(self.daemon.settled_wake_ups(), before)

    def test_it_stops_when_the_game_goes(self):
        self.start_rumble()
        self.game.close()
        self.expect_stop()

    def test_it_stops_when_the_daemon_is_told_to_end(self):
        self.start_rumble()
        self.daemon.stop()
        self.expect_stop()

    def test_it_stops_when_the_daemon_is_killed(self):
        self.start_rumble()
        self.daemon.kill()
        self.expect_stop()

    def test_it_runs_out_while_the_daemon_is_frozen_and_then_goes_on(self):
        self.start_rumble()
        with self.frozen_daemon():
            self.time_stop(self.pad.motors, STILL)
            self.assertTrue(all(0 < effect.ff_replay.length < 1000
                                for effect in self.pad.effects.values()))
        self.wait_until_equal(self.pad.motors, FULL)

    def test_it_stays_with_the_player_and_not_the_pad(self):
        self.start_rumble()
        (listed,) = self.game.call("device.list")
        self.game.call("player.assign", device=listed["device"], player=0)
        self.expect_stop()

    def test_unplugging_in_mid_effect_leaves_nothing_behind(self):
        def unplug():
            self.pad.close()
            self.wait_for_devices(self.game)
            self.game.call("haptic.stop")

        def holdings():
            return self.daemon.descriptors(), self.daemon.status_field("Threads")

        unplug()
        self.daemon.settled_wake_ups()
        before = holdings()
        for _ in range(3):
            self.pad = self.plug_pad()
            self.wait_for_devices(self.game, "gamepad")
            self.start_rumble()
            unplug()
        self.wait_until_equal(holdings, before)
        self.assertEqual(self.daemon.log(), "")

    def test_a_refused_upload_leaves_no_effect_playing(self):
        self.start_rumble()
        self.pad.refuses = True
        self.play(self.game)
        self.wait_for(lambda: self.pad.refusals)
        self.game.call("haptic.stop")
        self.expect_stop()
        self.pad.refuses = False
        self.start_rumble()
        self.assertEqual(len(self.pad.effects), 1)


class DeafPad(MotorTest):
    """The kernel holds an unanswered upload, and whoever else opens or closes the node."""

    def setUp(self):
        self.keyboard = self.plug(models.KEYBOARD)
        self.sound = self.plug_pad(port="sound")
        self.deaf = self.plug_pad(port="deaf")
        self.deaf.answers = False
        self.start()
        self.game = self.listen()
        self.wait_for_devices(self.game, "gamepad", "gamepad", "keyboard")
        self.play(self.game)
        self.wait_for(lambda: self.deaf.uploads)
        self.held_since = time.monotonic()
        self.wait_until_equal(self.sound.motors, FULL)

    def assert_still_held(self):
        self.assertLess(time.monotonic() - self.held_since, UINPUT_PATIENCE / 2)

    def test_presses_and_the_other_pads_motors_go_on(self):
        for taps in 1, 2:
            self.deaf.tap("BTN_A")
            self.sound.tap("BTN_B")
            self.keyboard.tap("KEY_W")
            for path in PAD + "a", PAD + "b", KEYS + "w":
                self.expect(self.game, path, [True, False] * taps)
            self.game.call("session.focus", focused=False)
            self.wait_until_equal(self.sound.motors, STILL)
            for position in range(1000):  # more than the kernel's queue holds
                self.deaf.report(ABS_RX=position % 2 * 20000)
                if position % 10 == 0:
                    self.game.sync()
            self.game.call("session.focus", focused=True)
            self.play(self.game)
            self.wait_until_equal(self.sound.motors, FULL)
        self.assert_still_held()

    def test_unplugging_it_frees_the_daemon(self):
        self.deaf.close()
        self.wait_for_devices(self.game, "gamepad", "keyboard")
        self.daemon.stop()
        self.assert_still_held()

    def test_a_daemon_that_is_told_to_end_does_not_wait_for_it(self):
        self.daemon.process.send_signal(signal.SIGTERM)
        while self.game.receive():
            pass
        self.wait_until_equal(self.sound.motors, STILL)
        self.assertEqual((self.daemon.socket.exists(), self.sound.run_outs), (False, 0))
        self.assertEqual(self.daemon.process.wait(UINPUT_PATIENCE), 0)
        self.assert_still_held()
        print(f"\n  ended {time.monotonic() - self.held_since:.1f} s after the upload")

    def test_it_is_asked_only_once(self):
        def log_after_a_press():
            self.deaf.tap("BTN_A")
            time.sleep(0.2)
            return self.daemon.log()

        self.assertRegex(self.wait_for(log_after_a_press), r"^.*360.* rumble.*\n$")
        self.game.call("haptic.stop")
        self.play(self.game, amplitude=0.2)
        self.wait_until_equal(self.sound.motors, (13107, 13107))
        told = time.monotonic()
        self.daemon.stop()
        self.assertLess(time.monotonic() - told, UINPUT_PATIENCE / 2)
        self.assertEqual((self.deaf.uploads, self.daemon.log().count("\n")), (1, 1))


class WirelessDualShock(MotorTest):
    wired = False

    def setUp(self):
        self.start()
        self.game = self.listen(players=2)
        self.pad = dualshock.plug(self, self.wired)
        (self.listed,) = self.wait_for_devices(self.game, "gamepad")

    def expect_near(self, path, expected, player=1):
        def is_near():
            value = self.game.get(path, player)
            return expected if math.dist(value, expected) < 0.001 else value

        self.wait_until_equal(is_near, expected)

    def fill_the_kernels_queue(self):
        for _ in range(100):
            self.pad.send_state()

    def expect_no_complaint(self):
        """SDL prints a line of its own when it finds out that a pad is wireless."""
        self.assertEqual([line for line in self.daemon.log().splitlines()
                          if self.wired or "GFEATURE" not in line], [])

    def use_everything(self):
        self.pad.degrees_a_second, self.pad.fingers = (0, 180, 0), ((960, 230), None)

    def expect_everything(self, player):
        self.expect_near(GYRO, [0, math.pi, 0], player)
        self.expect_near(ACCEL, [0, GRAVITY, 0], player)
        self.expect_near(TOUCHPAD, [0.5, 0.25], player)
        self.assertIs(self.game.get(TOUCHPAD + "/active", player), True)

    def expect_nothing(self, player):
        self.assertEqual(
            [self.game.values(path, player)[-1] for path in (GYRO, ACCEL, TOUCHPAD + "/active")],
            [[0, 0, 0], [0, 0, 0], False])

    def test_it_is_one_device_with_one_press(self):
        self.use_everything()
        self.expect_everything(1)
        self.pad.cross = True
        self.expect(self.game, PAD + "a", [True])
        self.assertEqual(self.game.values(PAD + "a", 2), [])
        self.assertEqual([self.listed[key] for key in ("layout", "motors", "player")],
                         ["playstation", True, 1])
        self.assertEqual([event["class"] for event in self.game.events("device.added")],
                         ["gamepad"])
        self.assertEqual(self.game.values("/active-dev"), ["gamepad"])
        self.expect_no_complaint()

    def test_a_stick_that_is_held_when_the_daemon_starts_reads_its_position(self):
        self.daemon.stop()
        self.pad.stick_x = 192
        self.start()
        self.game = self.listen()
        self.expect(self.game, PAD + "thumbstick_left/x", [(192 * 257 - 32768) / 32767])

    def test_motion_is_in_radians_and_metres(self):
        self.pad.degrees_a_second, self.pad.g = (90, -180, 45), (-0.5, 1, 2)
        self.expect_near(GYRO, [math.pi / 2, -math.pi, math.pi / 4])
        self.expect_near(ACCEL, [-GRAVITY / 2, GRAVITY, 2 * GRAVITY])

    def test_its_gyro_and_its_touchpad_push_sticks(self):
        """Upright, its z points down. 90 degrees a second are half a push, as is a tenth of its width."""
        self.game = self.open(stock="gamepad", clock="real", bindings=(
            "[settings]\ngyro = on\n[gamepad]\nthumbstick_left = touchpad/stick\n"
            "thumbstick_right.dead_zone = 0.1"))
        self.pad.degrees_a_second, self.pad.g = (0, 0, 90), (0, 0, -1)
        self.expect_near("/action/thumbstick_right", [0.5, 0])
        self.pad.degrees_a_second = (0, 0, 0)
        self.expect_near("/action/thumbstick_right", [0, 0])

        width, _ = dualshock.TOUCHPAD_SIZE
        self.pad.fingers = (width // 2, 230), None
        self.expect_near(TOUCHPAD, [0.5, 0.25])
        self.expect_near("/action/thumbstick_left", [0, 0])
        self.pad.fingers = (width * 6 // 10, 230), None
        self.expect_near("/action/thumbstick_left", [0.5, 0])
        self.pad.fingers = None, None
        self.expect_near("/action/thumbstick_left", [0, 0])

    def test_the_first_finger_is_a_cursor_from_the_top_left(self):
        width, height = dualshock.TOUCHPAD_SIZE
        self.pad.fingers = (width // 4, height * 3 // 4), None
        self.expect_near(TOUCHPAD, [0.25, 0.75])
        self.pad.fingers = (width // 2, 0), (width - 1, height - 1)
        self.expect_near(TOUCHPAD, [0.5, 0])
        self.pad.fingers = None, None
        self.expect(self.game, TOUCHPAD + "/active", [True, False])
        self.expect_near(TOUCHPAD, [0.5, 0])

    def test_its_parts_follow_it_to_another_player_and_leave_with_it(self):
        self.use_everything()
        self.expect_everything(1)
        self.game.call("player.assign", device=self.listed["device"], player=2)
        self.expect_everything(2)
        self.expect_nothing(1)
        self.pad.close()
        self.wait_for_devices(self.game)
        self.expect_nothing(2)
        self.assertEqual(len(self.game.events("device.removed")), 1)

    def test_a_long_rumble_is_in_its_reports_until_it_ends(self):
        duration = 5
        asked = time.monotonic()
        self.play(self.game, duration, amplitude=0.8, frequency=HEAVY_HERTZ)
        self.wait_until_equal(self.pad.motors, (204, 0))
        light = self.play(self.game, amplitude=0.2, frequency=LIGHT_HERTZ)
        self.wait_until_equal(self.pad.motors, (0, 51))
        self.assertTrue(0 <= time.monotonic() - asked - duration < MARGIN)
        self.game.call("haptic.stop", id=light)
        self.wait_until_equal(lambda: self.pad.history,
                              [STILL, (204, 0), (204, 51), (0, 51), STILL])

    def test_a_stop_is_not_lost_between_two_colours(self):
        bar = "/dev/gamepad/output/light_bar"
        for _ in range(5):
            effect = self.play(self.game)
            self.wait_until_equal(self.pad.motors, (255, 255))
            self.game.notify("output.set", values={bar: [1, 0, 0]})
            self.game.notify("haptic.stop", id=effect)
            self.game.call("output.set", values={bar: [0, 1, 0]})
            self.wait_until_equal(self.pad.motors, STILL)

    def test_rumble_stops_with_the_game_and_with_the_daemon(self):
        self.play(self.game)
        self.wait_until_equal(self.pad.motors, (255, 255))
        self.game.close()
        self.wait_until_equal(self.pad.motors, STILL)
        self.daemon.settled_wake_ups()
        self.play(self.listen())
        self.wait_until_equal(self.pad.motors, (255, 255))
        self.daemon.stop()
        self.wait_until_equal(self.pad.motors, STILL)

    def test_rumble_stops_while_the_daemon_is_frozen_and_when_it_is_killed(self):
        if self.wired and not ON_SDL3:
            self.skipTest("for SDL 2, the rig's wired pad has to claim that it is on Bluetooth")
        self.play(self.game)
        self.wait_until_equal(self.pad.motors, (255, 255))
        color = self.wait_for(self.pad.color)
        with self.frozen_daemon():
            self.time_stop(self.pad.motors, STILL)
            self.assertEqual(self.pad.color(), color)
        self.wait_until_equal(self.pad.motors, (255, 255))
        self.daemon.kill()
        self.time_stop(self.pad.motors, STILL)

    def test_unplugging_in_mid_effect_lets_the_daemon_sleep(self):
        self.play(self.game)
        self.wait_until_equal(self.pad.motors, (255, 255))
        self.pad.close()
        self.wait_for_devices(self.game)
        self.daemon.settled_wake_ups()
        self.expect_no_complaint()

    def test_the_next_game_starts_from_the_present_and_not_from_the_kernels_backlog(self):
        rounds, false_presses = 9, 0
        for _ in range(rounds):
            self.pad.cross = False
            self.game.close()
            self.daemon.settled_wake_ups()
            self.fill_the_kernels_queue()
            self.pad.cross = True
            self.game = self.listen(stock="platformer")
            self.pad.degrees_a_second = 0, 0, 90
            self.expect_near(GYRO, [0, 0, math.pi / 2])
            self.pad.degrees_a_second = 0, 0, 0
            false_presses += len(self.game.values("/action/jump"))
        # A loaded machine may now and then hold up the pad for longer than the daemon waits.
        self.assertLess(false_presses, rounds / 2)
        self.pad.cross = False
        self.pad.degrees_a_second = 180, 0, 0  # which shows that the release has come too
        self.expect_near(GYRO, [math.pi, 0, 0])
        self.game.take()
        self.pad.cross = True
        self.expect(self.game, "/action/jump", [True])

    def test_a_pad_that_has_gone_quiet_is_not_left_with_an_old_push(self):
        self.pad.stick_x = 255
        self.wait_until_equal(lambda: self.game.get(PAD + "thumbstick_left/x"), 1)
        self.game.close()
        self.pad.streams = False
        self.daemon.settled_wake_ups()
        self.fill_the_kernels_queue()
        self.pad.stick_x = 0
        self.pad.send_state()
        self.game = self.listen()
        self.assertEqual(self.game.get(PAD + "thumbstick_left/x"), 0)
        self.pad.send_state()
        self.wait_until_equal(lambda: self.game.get(PAD + "thumbstick_left/x"), -1)


class WiredDualShock(WirelessDualShock):
    wired = True


class SwitchRumble(MotorTest, SwitchPadTest):
    def check(self, *kinds):
        pads = [self.connect_pad(kind, serial=f"02:00:00:00:00:0{number}")
                for number, kind in enumerate(kinds, 1)]
        self.start()
        game = self.listen()
        self.wait_for_devices(game, "gamepad")

        def motors():
            return {pad.rumbles for pad in pads}

        self.play(game)
        self.wait_until_equal(motors, {True})
        with self.frozen_daemon():
            self.time_stop(motors, {False})
        self.wait_until_equal(motors, {True})

    def test_a_pro_controller_stops_while_the_daemon_is_frozen(self):
        self.check(switch_pad.PRO)

    @unittest.skipUnless(ON_SDL3, "SDL 2.26 does not rumble Joy-Cons")
    def test_both_joycons_of_a_pair_stop_while_the_daemon_is_frozen(self):
        self.check(switch_pad.JOYCON_LEFT, switch_pad.JOYCON_RIGHT)


if __name__ == "__main__":
    unittest.main()
