"""interactctl emulate on a real kernel. This runs as root in the kernel rig."""
import glob
import json
import os
import pathlib
import pty
import select
import shlex
import signal
import struct
import subprocess
import time
import unittest

from evdev import ecodes as e
from evdev import ff

import dualshock
import uinput_devices as models
from emulating import GAME, EmulateTest, Game, Reader
from harness import BIN, SOURCE, environment
from kernel_desk import NOBODY, PAD
from manual import samples
from rpc_client import TIMEOUT
from test_pads import FULL, MARGIN, STILL
from test_wheels import BACKENDS, G29, WHEEL, tap
from uhid_device import ON_SDL3


class PlainGame(EmulateTest):
    def test_it_sees_a_pad_per_player_gets_a_remapped_press_and_rumbles_the_source(self):
        pads = [self.plug(models.RUMBLING_XBOX, kind=models.RumblePad, port=port) for port in "12"]
        self.start(files={
            "interactd.ini": "".join(f"[device pad{n}]\nmatch = {n}\nplayer = {n}\n" for n in "12"),
            "profiles/player2/apps/plain.ini": "[remap]\ngamepad/y = gamepad/a\n"})
        game = self.start_game("--players", "2", "--app", "plain")
        self.assertEqual(game.said("-", "started"), ["2"])
        nodes = [self.wait_for(lambda: game.said(number, "added"))[0] for number in (0, 1)]
        self.assertEqual([Reader(self, node).device.phys for node in nodes],
                         ["interact-emulate/1", "interact-emulate/2"])
        self.assertEqual(len(self.connect().call("device.list")), 2)

        for pad in pads:
            pad.tap("BTN_A")
        self.wait_until_equal(lambda: [game.said(0, "a"), game.said(1, "y")], [["1", "0"]] * 2)
        self.assertEqual([game.said(0, "y"), game.said(1, "a")], [[], []])

        game.rumble(1, 40000, 10000, 60000)
        self.wait_until_equal(pads[1].motors, (40000, 10000))
        game.rumble(1, 123, 65535, 60000)
        self.wait_until_equal(pads[1].motors, (123, 65535))
        self.process.stdin.close()
        self.assertEqual(self.process.wait(TIMEOUT), 0)
        self.wait_until_equal(pads[1].motors, STILL)
        self.assertEqual([levels for _, levels in pads[1].history],
                         [(40000, 10000), (123, 65535), STILL])
        self.assertEqual((pads[0].history, self.log.read_text(), self.daemon.log()), ([], "", ""))

    def test_a_button_stays_down_while_another_players_pad_leaves_and_returns(self):
        first, second = [self.plug(models.XBOX, port=port) for port in "12"]
        self.start()
        one, two = self.emulate("--players", "2")
        self.wait_for(lambda: self.is_grabbed(first))
        self.wait_for(lambda: self.is_grabbed(second))
        second.report(BTN_A=1)
        self.expect_values(two, "BTN_A", [1])
        first.report(BTN_A=1)
        self.expect_values(one, "BTN_A", [1])
        first.close()
        self.expect_values(one, "BTN_A", [1, 0])
        again = self.plug(models.XBOX, port="1")
        self.wait_for(lambda: self.is_grabbed(again))
        second.tap("BTN_B")
        self.expect_values(two, "BTN_B", [1, 0])
        self.assertEqual(two.values("BTN_A"), [1])

    def test_every_control_has_its_name_in_the_game(self):
        pad = self.plug(models.XBOX)
        self.start()
        game = self.start_game()
        names = "a b x y leftshoulder rightshoulder back start guide leftstick rightstick".split()
        for code, name in zip(models.XBOX_BUTTONS, names, strict=True):
            for value in 1, 0:
                pad.write(e.EV_KEY, code, value)
                pad.syn()
            self.wait_until_equal(lambda: game.said(0, name), ["1", "0"])
        for code, value, name, seen in [
                ("ABS_HAT0X", -1, "dpleft", 1), ("ABS_HAT0X", 1, "dpright", 1),
                ("ABS_HAT0Y", -1, "dpup", 1), ("ABS_HAT0Y", 1, "dpdown", 1),
                ("ABS_X", 32767, "leftx", 32767), ("ABS_Y", -32768, "lefty", -32768),
                ("ABS_RX", -32768, "rightx", -32768), ("ABS_RY", 32767, "righty", 32767),
                ("ABS_Z", 255, "lefttrigger", 32767), ("ABS_RZ", 255, "righttrigger", 32767)]:
            pad.report(**{code: value})
            self.wait_until_equal(lambda: game.said(0, name)[-1:], [str(seen)])

    def test_a_pad_on_hidraw_is_hidden_too_and_its_gyro_aims(self):
        dualshock.allow_generic_driver(self)
        self.start(files={"user.ini": "[settings]\ngyro = on\n"})
        game = self.start_game()
        before = set(models.event_nodes())
        pad = dualshock.DualShock(wired=False)
        self.addCleanup(pad.close)
        self.wait_for(lambda: glob.glob("/dev/hidraw*"))
        models.settle()
        self.wait_for_devices(self.connect(), "gamepad")
        (node,) = set(models.event_nodes()) - before
        reader = Reader(self, node)

        pad.degrees_a_second = (0, -90, 0)
        half_a_push = 16384 + (0 if ON_SDL3 else 128)  # SDL 2 has its stick half a step off centre
        self.wait_for(lambda: [x for x in game.said(0, "rightx") if abs(int(x) - half_a_push) < 50])
        pad.cross = True
        self.wait_until_equal(lambda: game.said(0, "a"), ["1"])
        game.rumble(0, 0xffff, 0, 60000)
        self.wait_until_equal(pad.motors, (255, 0))
        self.assertEqual(game.said(1, "added"), [])
        self.assertRaises(OSError, reader.device.grab)
        self.process.stdin.close()
        self.process.wait(TIMEOUT)
        self.wait_until_idle()
        reader.device.grab()


class WithoutFlags(EmulateTest):
    def test_a_second_pad_and_the_keyboard_each_get_a_pad_and_a_second_emulate_adds_none(self):
        first, second = [self.plug(models.XBOX, port=port) for port in "12"]
        keyboard = self.plug(models.KEYBOARD)
        self.start()
        self.emulate()
        (one,) = self.emulate("--keyboard")
        self.wait_for(lambda: self.is_grabbed(first))
        first.tap("BTN_A")
        self.expect_values(one, "BTN_A", [1, 0])
        second.report(BTN_B=1)
        two = self.find_virtual("interact-emulate/2")
        keyboard.report(KEY_R=1)
        three = self.find_virtual("interact-emulate/3")
        self.wait_until_equal(lambda: [pad.device.active_keys() for pad in (one, two, three)],
                              [[], [e.BTN_B], [e.BTN_X]])
        self.assertEqual((len(models.event_nodes()), one.values("BTN_A")), (6, [1, 0]))

    def test_a_pad_types_and_points_and_an_unknown_one_is_left_to_the_game(self):
        pad, unknown = self.plug(models.XBOX), self.plug(models.JOYSTICK)
        self.start(files={"games.ini": "[game typing]\nprogram = none\nstart = keys\n"})
        self.assertEqual(self.emulate("--app", "typing"), [])
        keys, mouse = self.find_virtual("virtual keyboard"), self.find_virtual("virtual mouse")
        self.wait_for(lambda: self.is_grabbed(pad))
        pad.report(BTN_A=1, ABS_RZ=255)
        self.expect_values(keys, "KEY_SPACE", [1])
        self.expect_values(mouse, "BTN_LEFT", [1])
        direct = Reader(self, unknown.node)
        unknown.tap("BTN_TRIGGER")
        self.assertEqual(direct.values("BTN_TRIGGER"), [1, 0])
        self.assertIn("is no pad that Interact knows", self.log.read_text())


class Wheel(EmulateTest):
    def test_it_is_not_grabbed_and_can_work_the_virtual_pad(self):
        self.start(BACKENDS, files={"user.ini": "[wheel]\na = button/19\n"})
        game = self.listen()
        (virtual,) = self.emulate()
        wheel = self.plug(G29)
        self.wait_for_devices(game, "wheel")
        direct = Reader(self, wheel.node)
        tap(wheel, 19)
        self.expect(game, WHEEL + "button/19", [True, False])
        self.expect_values(virtual, "BTN_A", [1, 0])
        self.assertEqual(direct.values("BTN_TRIGGER_HAPPY4"), [1, 0])


class WithOnePad(EmulateTest):
    def setUp(self):
        self.pad = self.plug(models.RUMBLING_XBOX, kind=models.RumblePad, port="usb-1")
        self.start()
        (self.virtual,) = self.emulate("--keyboard", "--players", "1")


class Input(WithOnePad):
    def test_sticks_pass_unchanged_and_no_tap_is_lost(self):
        for x, y in (30000, 32767), (300, -700):
            self.pad.report(ABS_X=x, ABS_Y=y)
            self.wait_for(lambda: [abs(a - b) <= 1 for a, b in zip(
                self.virtual.values("ABS_X")[-1:] + self.virtual.values("ABS_Y")[-1:], (x, y))
            ] == [True, True])
        self.process.send_signal(signal.SIGSTOP)  # no press goes by way of it
        self.addCleanup(self.process.send_signal, signal.SIGCONT)
        other = self.listen()
        for _ in range(3):
            self.pad.tap("BTN_B")
        self.expect(other, PAD + "b", [True, False] * 3)
        self.expect_values(self.virtual, "BTN_B", [1, 0] * 3)
        self.daemon.settled_wake_ups()

    def test_the_real_pad_is_silent_on_both_of_its_nodes_until_emulate_is_killed(self):
        (js,) = glob.glob(f"/sys/class/input/{os.path.basename(self.pad.node)}/device/js*")
        legacy = os.open(f"/dev/input/{os.path.basename(js)}", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, legacy)
        os.read(legacy, 4096)  # its state
        real = Reader(self, self.pad.node)
        self.pad.report(BTN_A=1)
        self.expect_values(self.virtual, "BTN_A", [1])
        self.assertEqual(real.values("BTN_A"), [])
        self.assertRaises(BlockingIOError, os.read, legacy, 8)

        self.process.kill()
        # The kernel gives the event node back a moment before the other.
        self.wait_for(lambda: not self.is_grabbed(self.pad)
                      and select.select([legacy], [], [], 0)[0])
        self.assertEqual(struct.unpack("<IhBB", os.read(legacy, 8))[2:], (1, 10))
        self.wait_until_equal(models.event_nodes, [self.pad.node])

    def test_a_killed_daemon_leaves_nothing_held_and_the_next_goes_on(self):
        self.pad.report(BTN_A=1)
        self.expect_values(self.virtual, "BTN_A", [1])
        self.daemon.kill()
        self.wait_for(self.virtual.is_gone)
        self.pad.report(BTN_A=0)  # a grab waits for that
        self.wait_for(lambda: self.is_grabbed(self.pad))  # by the stand-in
        self.start(home=self.daemon.socket.parent)
        self.wait_until_it_plays()
        self.virtual = self.find_virtual("interact-emulate/1")
        self.expect_service_to_go_on()

    def test_a_frozen_daemon_leaves_nothing_held_and_goes_on_when_it_thaws(self):
        self.pad.report(BTN_A=1, ABS_X=32767)
        self.expect_values(self.virtual, "BTN_A", [1])
        with self.frozen_daemon():
            start = time.time()
            self.expect_rest()
            print(f" {(self.virtual.events[-1].timestamp() - start) * 1000:.0f} ms ", end="")
            self.wait_for_end_of_release()
            self.pad.report(BTN_A=0)  # a grab waits for that
        self.expect_service_to_go_on()

    def test_a_held_button_stays_down_while_the_daemon_opens_a_new_pad(self):
        # udev is busy with the pad too, on the one processor. That must not make it look hung.
        os.setpriority(os.PRIO_PROCESS, self.daemon.process.pid, -20)
        self.pad.report(BTN_A=1)
        self.expect_values(self.virtual, "BTN_A", [1])
        dualshock.plug(self, wired=False)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.pad.tap("BTN_B")
        self.expect_values(self.virtual, "BTN_B", [1, 0])
        self.assertEqual((self.virtual.values("BTN_A"), self.log.read_text()), ([1], ""))

    def expect_rest(self):
        self.wait_until_equal(lambda: self.virtual.values("BTN_A")[:2], [1, 0])
        self.wait_until_equal(lambda: self.virtual.values("ABS_X")[:2], [32767, 0])

    def expect_service_to_go_on(self):
        self.wait_until_it_plays()
        self.wait_for(lambda: self.is_grabbed(self.pad))
        self.pad.tap("BTN_B")
        self.expect_values(self.virtual, "BTN_B", [1, 0])

    def test_an_overflow_under_the_grab_leaves_no_button_down(self):
        for extra in range(8):
            with self.frozen_daemon():
                for _ in range(200 + extra * 3):
                    self.pad.tap("BTN_A")
                self.pad.report(ABS_RX=(extra + 1) * 1000)
            self.wait_for(lambda: [x for x in self.virtual.values("ABS_RX")
                                   if abs(x - (extra + 1) * 1000) <= 1])
            self.daemon.settled_wake_ups()
            self.assertEqual(self.virtual.device.active_keys(), [])
            self.assertTrue(self.is_grabbed(self.pad))

    def test_a_pad_is_grabbed_while_it_plays_and_leaves_at_rest(self):
        late = self.plug(models.DUALSHOCK)
        self.wait_for(lambda: self.is_grabbed(late))
        self.ctl("assign", self.connect().call("device.list")[1]["device"], "none")
        self.wait_for(lambda: not self.is_grabbed(late))
        self.pad.report(BTN_X=1)
        self.expect_values(self.virtual, "BTN_X", [1])
        self.pad.close()
        self.expect_values(self.virtual, "BTN_X", [1, 0])
        self.daemon.settled_wake_ups()

    def test_the_manuals_settings_apply_while_it_runs(self):
        self.write("user.ini", samples("emulate.md", "ini")[-1], self.daemon.settings)

        def toggles():
            self.pad.tap("BTN_THUMBL")
            self.wait_until_idle()
            return self.virtual.device.active_keys() == [e.BTN_THUMBL]

        self.wait_for(toggles)
        self.pad.report(ABS_RZ=255)
        self.wait_for(lambda: self.virtual.values("ABS_RZ")[:6] == [1023, 0] * 3)
        self.assertEqual(self.log.read_text(), "")

    def test_the_stock_keys_play_only_without_a_pad_and_the_players_own_always(self):
        keyboard = self.plug(models.KEYBOARD)
        self.ctl("bind", "--app", "emulate", "keyboard", "y", "f1")
        typed = self.find_virtual("virtual keyboard")
        desktop = Reader(self, keyboard.node)
        self.wait_for(lambda: keyboard.tap("KEY_F2") or typed.values("KEY_F2"))
        self.wait_until_idle()
        keyboard.tap("KEY_SPACE")
        keyboard.tap("KEY_F1")
        self.expect_values(self.virtual, "BTN_Y", [1, 0])
        self.assertEqual([self.virtual.values("BTN_A"), desktop.values("KEY_SPACE"),
                          typed.values("KEY_SPACE"), typed.values("KEY_F1")], [[], [], [1, 0], []])

        self.pad.close()
        self.wait_for_devices(self.connect(), "keyboard")
        self.wait_until_idle()
        keyboard.tap("KEY_SPACE")
        keyboard.report(KEY_W=1, KEY_O=1)
        self.expect_values(self.virtual, "BTN_A", [1, 0])
        self.expect_values(self.virtual, "ABS_Y", [-32768])
        self.expect_values(self.virtual, "ABS_RZ", [1023])


class Rumble(WithOnePad):
    def upload(self, heavy, light, length=0, delay=0):
        return self.virtual.device.upload_effect(ff.Effect(
            e.FF_RUMBLE, -1, 0, ff.Trigger(), ff.Replay(length, delay),
            ff.EffectType(ff_rumble_effect=ff.Rumble(heavy, light))))

    def control(self, code, value, motors=None):
        self.virtual.device.write(e.EV_FF, code, value)
        if motors:
            self.wait_until_equal(self.pad.motors, motors)

    def test_effects_add_up_follow_the_gain_and_stop(self):
        first, second = self.upload(30000, 0), self.upload(6000, 9000)
        self.control(first, 1, (30000, 0))
        self.control(second, 1, (36000, 9000))
        self.control(e.FF_GAIN, 0xffff // 3, (12000, 3000))
        self.control(first, 0, (2000, 3000))
        self.virtual.device.erase_effect(second)
        self.wait_until_equal(self.pad.motors, STILL)
        self.assertEqual((len(self.pad.history), self.virtual.device.ff_effects_count), (5, 10))

    def test_an_effect_keeps_its_delay_length_and_repeats(self):
        effect = self.upload(*FULL, length=2500, delay=1000)
        asked = time.monotonic()
        self.control(effect, 2)
        self.wait_until_equal(lambda: [levels for _, levels in self.pad.history], [FULL, STILL] * 2)
        for (when, _), due in zip(self.pad.history, (1, 3.5, 4.5, 7)):
            self.assertTrue(0 <= when - asked - due < MARGIN, (asked, self.pad.history))

    def test_a_wave_rises_and_falls_with_its_envelope(self):
        wave = ff.Periodic(e.FF_SINE, 50, 0x7fff, 0, 0, ff.Envelope(1000, 0, 1000, 0))
        self.control(self.virtual.device.upload_effect(ff.Effect(
            e.FF_PERIODIC, -1, 0, ff.Trigger(), ff.Replay(3000, 0),
            ff.EffectType(ff_periodic_effect=wave))), 1, FULL)
        self.wait_until_equal(self.pad.motors, STILL)
        heavy = [levels[0] for _, levels in self.pad.history]
        peak = heavy.index(0xffff)
        self.assertTrue(0 < peak < len(heavy) - 2, heavy)
        self.assertEqual(heavy, sorted(heavy[:peak]) + sorted(heavy[peak:], reverse=True))

    def test_it_stops_when_the_game_goes_or_emulate_dies(self):
        node = self.virtual.device.path
        for end in lambda: self.virtual.device.close(), self.process.kill:
            self.virtual = Reader(self, node)
            self.control(self.upload(*FULL), 1, FULL)
            end()
            self.wait_until_equal(self.pad.motors, STILL)
        self.assertEqual(self.pad.run_outs, 0)


class Command(EmulateTest):
    def setUp(self):
        self.start()

    def test_its_status_passes_through(self):
        for command, status in [(["sh", "-c", "exit 7", "--help"], 7), (["/nowhere"], 127),
                                (["/dev/null"], 126), (["sh", "-c", "kill -SEGV $$"], -11)]:
            done = self.ctl("emulate", "--", *command, status=status)
            self.assertEqual((done.stdout, "cannot run" in done.stderr), ("", status > 100))
        self.wait_until_equal(models.event_nodes, [])

    def test_a_game_plays_on_after_its_launcher_has_exited(self):
        pad = self.plug(models.XBOX)
        launcher = self.spawn_emulate("--", "sh", "-c", f"exec 3<&0; {GAME} <&3 & echo - gone $$")
        game = Game(launcher)
        self.wait_for(lambda: game.said(0, "added") and game.said("-", "gone"))
        self.wait_for(lambda: not os.path.exists(f"/proc/{game.said('-', 'gone')[0]}"))
        pad.tap("BTN_A")
        self.wait_until_equal(lambda: game.said(0, "a"), ["1", "0"])
        launcher.stdin.close()
        self.assertEqual(launcher.wait(TIMEOUT), 0)

    def test_the_manuals_lines_run(self):
        folder = self.scratch()
        self.write("game", "grep -c Phys=interact /proc/bus/input/devices", folder).chmod(0o755)
        for line, said in zip(samples("emulate.md", "sh")[-1].splitlines(),
                              (b"1\n", b"2\n", b"Player 1 has the virtual pad /dev/"), strict=True):
            self.spawn_emulate(*shlex.split(line, comments=True)[2:], cwd=folder)
            self.assertIn(said, self.process.stdout.readline())
            if "--" not in line:
                self.process.send_signal(signal.SIGINT)
            self.assertEqual(self.process.wait(TIMEOUT), 0)

    def test_a_signal_is_passed_on_and_ctrl_c_comes_once(self):
        script = """if True:
            import signal, sys
            signal.pthread_sigmask(signal.SIG_BLOCK, [2, 15])
            print(flush=True)
            while signal.sigwait([2, 15]) == 2:
                print("interrupted", flush=True)
            sys.exit(3)"""
        keys, terminal = pty.openpty()
        self.addCleanup(os.close, keys)
        self.addCleanup(os.close, terminal)
        self.spawn_emulate("--", "/usr/bin/python3", "-c", script, start_new_session=True,
                           preexec_fn=lambda: os.close(os.open(os.ttyname(terminal), os.O_RDWR)))
        self.process.stdout.readline()
        self.process.send_signal(signal.SIGSTOP)  # so that two would not merge into one
        os.waitpid(self.process.pid, os.WUNTRACED)
        os.write(keys, b"\3")
        self.assertEqual(self.process.stdout.readline(), b"interrupted\n")
        self.process.terminate()
        self.process.send_signal(signal.SIGCONT)
        self.assertEqual((self.process.stdout.read(), self.process.wait(TIMEOUT)), (b"", 3))

    def test_without_one_a_signal_ends_it_and_without_the_service_it_starts_its_own(self):
        self.daemon.stop()
        pad = self.plug(models.XBOX)
        (virtual,) = self.emulate()
        pad.tap("BTN_A")
        self.expect_values(virtual, "BTN_A", [1, 0])
        self.process.terminate()
        self.assertEqual(self.process.wait(TIMEOUT), 0)
        self.wait_for(lambda: not self.is_grabbed(pad))

    def test_without_access_it_names_the_fix_as_the_doctor_does(self):
        home = self.scratch()
        os.chown(home, NOBODY, NOBODY)
        refused, doctor = (
            subprocess.run([BIN / "interactctl", *words], env=environment(home), user=NOBODY,
                           group=NOBODY, extra_groups=[], text=True, capture_output=True)
            for words in (["emulate", "--", "echo", "ran"], ["doctor", "--json"]))
        (finding,) = [item for item in json.loads(doctor.stdout) if item["check"] == "emulate"]
        self.assertEqual((refused.returncode, refused.stdout, finding["level"]), (1, "", "note"))
        self.assertIn(finding["fix"], refused.stderr)
        self.assertEqual(shlex.split(finding["fix"], comments=True), ["interactctl", "allow", "uinput"])
        rule = SOURCE / "config/udev/70-interact-uinput.rules"

        # It is logind that turns the tag into access, for the user at the seat.
        self.addCleanup(self.write(rule.name, rule.read_text(),
                                   pathlib.Path("/run/udev/rules.d")).unlink)
        self.assertRegex(subprocess.check_output(
            "udevadm control --reload && udevadm trigger --settle /dev/uinput && "
            "udevadm info /dev/uinput", shell=True, text=True), "CURRENT_TAGS=.*:uaccess:")


if __name__ == "__main__":
    unittest.main()
