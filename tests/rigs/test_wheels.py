"""Wheels and pedals on a real kernel and udev. This runs as root inside the kernel rig."""
import json
import os
import signal
import subprocess
import time
import unittest

from evdev import AbsInfo
from evdev import ecodes as e

import uinput_devices as models
from harness import BIN, DATA, actions, needs_data
from kernel_desk import KEYS, KernelTest
from test_pads import UINPUT_PATIENCE

WHEEL, OUTPUT = "/dev/wheel/input/", "/dev/wheel/output/"
BACKENDS = "evdev,wheel,cursor,sdl"

# As the kernel has them before a device's first report: 0, which is a Logitech pedal's full travel.
PEDAL = AbsInfo(0, 0, 255, 0, 0, 0)
BUTTONS = [*range(e.BTN_JOYSTICK, e.BTN_GAMEPAD), *range(e.BTN_TRIGGER_HAPPY1, e.BTN_TRIGGER_HAPPY10)]
AXES = [(e.ABS_X, AbsInfo(0, 0, 65535, 0, 0, 0)), (e.ABS_Y, PEDAL), (e.ABS_Z, PEDAL),
        (e.ABS_RZ, PEDAL), (e.ABS_HAT0X, models.HAT), (e.ABS_HAT0Y, models.HAT)]
G29 = models.Model("Logitech G29 Driving Force Racing Wheel", (3, 0x46d, 0xc24f, 0x111),
                   {e.EV_KEY: BUTTONS, e.EV_ABS: AXES})
FORCE_G29 = models.Model(G29.name, G29.ids,
                         {**G29.codes, e.EV_FF: [e.FF_CONSTANT, e.FF_SPRING, e.FF_DAMPER]})
UNKNOWN = models.Model("Rig wheel", (3, 1, 9, 1), G29.codes)
PEDALS = models.Model("Heusinkveld Sim Pedals Ultimate", (3, 0x30b7, 0x1003, 1), {
    e.EV_ABS: [(code, AbsInfo(0, 0, 4095, 15, 0, 0)) for code in (e.ABS_RX, e.ABS_RY, e.ABS_RZ)]})
SHIFTER = models.Model("Thrustmaster T500 RS Gear Shift", (3, 0x44f, 0xb660, 1),
                       {e.EV_KEY: BUTTONS[:10], e.EV_ABS: AXES[:2]})
RESTING = {"ABS_X": 32768, "ABS_Y": 255, "ABS_Z": 255, "ABS_RZ": 255}


def tap(device, number):
    for down in 1, 0:
        device.write(e.EV_KEY, BUTTONS[number], down)
        device.syn()


class WheelTest(KernelTest):
    def start(self, backends=BACKENDS, **more):
        super().start(backends, **more)

    def players(self, game):
        return {device["port"]: device["player"] for device in game.call("device.list")}

    def expect_near(self, game, path, value, player=1):
        self.wait_until_equal(lambda: round(game.get(path, player), 3), round(value, 3))


class Inputs(WheelTest):
    def test_the_racing_bindings_work_and_nothing_fires_before_it_is_touched(self):
        self.start()
        game = self.listen(stock="racing")
        wheel = self.plug(G29)
        self.wait_for_devices(game, "wheel")
        tap(wheel, 4)
        self.expect(game, "/action/shift_up", [True, False])
        wheel.report(**RESTING)
        tap(wheel, 5)
        self.expect(game, "/action/shift_down", [True, False])
        for action in "steer", "throttle", "brake", "clutch":
            self.assertEqual(game.values("/action/" + action), [])

        wheel.report(ABS_X=0, ABS_Z=0, ABS_RZ=204, ABS_Y=102, ABS_HAT0Y=1, BTN_TRIGGER_HAPPY3=1)
        for action, value in {"steer": -1, "throttle": 1, "brake": 0.2, "clutch": 0.6,
                              "look_back": True, "gear": -1}.items():
            self.expect_near(game, "/action/" + action, value)
        tap(wheel, 19)
        self.expect(game, WHEEL + "button/19", [True, False])
        self.assertEqual(game.values(WHEEL + "button/4"), [])
        self.assertEqual(game.values("/active-dev"), ["wheel"])
        self.assertEqual([game.get(f"/action/{name}/prompt") for name in ("shift_up", "pause")],
                         ["Right Paddle", "Options"])

        wheel.close()
        self.expect(game, "/action/throttle", [1, 0])
        self.wait_for_devices(game)
        self.assertEqual([len(game.events("device." + name)) for name in ("added", "removed")],
                         [1, 1])

    def test_a_game_starts_from_the_present_and_none_wakes_no_daemon(self):
        wheel = self.plug(G29)
        self.start()
        before = self.daemon.settled_wake_ups()
        for position in range(200):
            wheel.report(**{**RESTING, "ABS_X": position})
        wheel.report(ABS_X=65535, BTN_TRIGGER_HAPPY1=1, BTN_TOP2=1)
        self.assertEqual(self.daemon.settled_wake_ups(), before)
        game = self.listen(stock="racing")
        self.expect_near(game, "/action/gear", 5)
        self.assertEqual([game.get("/action/" + name) for name in ("steer", "throttle", "shift_up")],
                         [1, 0, False])

    def test_rebinding_takes_the_wheels_input_and_no_resting_pedal(self):
        wheel = self.plug(G29)
        self.start()
        game = self.listen(stock="racing")
        request = game.request("binding.capture", timeout=60)
        game.sync()
        wheel.report(**RESTING)
        wheel.report(ABS_RZ=0)
        wheel.report(ABS_RZ=255)
        result = game.reply(request)
        self.assertEqual((result["class"], result["inputs"]), ("wheel", "brake"))

    def test_bindings_to_the_raw_joystick_and_its_rule_go_on_working(self):
        wheel = self.plug(G29, port="seat")
        self.start("sdl")
        (old,) = self.wait_for_devices(self.connect(), "sdl-joystick")
        self.daemon.stop()
        wheel.close()

        rule = f"[device mine]\nmatch = {old['device']}\nplayer = 2\naxis/2.range = 1, -1\n"
        self.start(files={"interactd.ini": rule})
        game = self.listen(players=2, script=actions(gas="axis", horn="button"), bindings=(
            f"[sdl-joystick]\ngas = mine/axis/2\nhorn = {old['guid']}/button/3"))
        wheel = self.plug(G29, port="seat")
        self.wait_until_equal(lambda: self.players(game), {"seat": 2})
        self.plug(models.XBOX, port="pad")
        self.wait_until_equal(lambda: self.players(game), {"seat": 2, "pad": 1})
        wheel.report(**RESTING)
        wheel.report(ABS_Z=0)
        tap(wheel, 3)
        self.expect(game, "/action/horn", [True, False], player=2)
        self.expect_near(game, "/action/gas", 1, player=2)
        self.assertEqual(game.get("/action/horn/prompt", 2), "Button 3")

    def test_with_sdl_first_it_is_only_a_joystick(self):
        self.start("sdl,wheel")
        self.plug(G29)
        self.wait_for_devices(self.connect(), "sdl-joystick")

    def test_pedals_and_shifters_go_to_their_wheels_and_take_no_slot(self):
        self.start()
        game = self.listen(players=3)
        pedals = [self.plug(PEDALS, port="pedals1")]
        self.plug(models.XBOX, port="pad")
        self.plug(G29, port="wheel1")
        shifter = self.plug(SHIFTER, port="shifter")
        self.plug(G29, port="wheel2")
        pedals.append(self.plug(PEDALS, port="pedals2"))
        self.wait_until_equal(lambda: self.players(game), {
            "pad": 1, "wheel1": 2, "pedals1": 2, "shifter": 2, "wheel2": 3, "pedals2": 3})
        pedals[1].report(ABS_RY=4095)
        pedals[1].report(ABS_RY=25)
        for _ in range(8):  # the kernel's filter leaves it short of 0
            pedals[1].report(ABS_RY=0)
        tap(shifter, 2)
        self.expect(game, WHEEL + "gear/3", [True, False], player=2)
        self.wait_for(lambda: game.values(WHEEL + "brake", 3)[-1:] == [0])
        self.assertEqual((game.values(WHEEL + "brake", 3)[0], game.values(WHEEL + "brake", 2)),
                         (1, []))


class Describing(WheelTest):
    def test_an_unknown_wheel_is_described_and_works_in_a_running_game(self):
        wheel = self.plug(UNKNOWN)
        wheel.report(**RESTING)
        self.start()
        game = self.listen(stock="racing", players=2)
        (listed,) = self.wait_for_devices(game, "sdl-joystick")
        ctl = self.spawn([BIN / "interactctl", "describe", listed["device"]], env=self.daemon.env,
                         text=True, bufsize=1, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                         stderr=subprocess.PIPE)
        moves = {"wheel to the right": ("ABS_X", 0), "throttle": ("ABS_Y", 0),
                 "brake all": ("ABS_RZ", 51), "right paddle": ("BTN_THUMB", 1),
                 "reverse": ("BTN_BASE", 1), "gear 1": ("BTN_BASE2", 1)}
        for request in iter(ctl.stderr.readline, ""):
            if request.startswith((" ", "Press Enter")):
                continue
            for name, value in (move for words, move in moves.items()
                                if words in request and "handbrake" not in request):
                wheel.report(**{name: value})
                wheel.report(**{name: RESTING.get(name, 0)})
                self.wait_until_idle()
            ctl.stdin.write("\n")
        section = ctl.stdout.read()
        self.assertEqual(section.strip().splitlines(), [
            "[wheel 0001:0009]", "match = 0001:0009", "steering = axis/0",
            "steering.range = 1, 0, -1", "throttle = axis/1", "throttle.range = 1, -1",
            "brake = axis/3", "brake.range = 1, -0.6", "gear/up = button/1",
            "gear/reverse = button/6", "gear/1 = button/7"])

        path = self.write("devices.ini", section, self.daemon.settings)
        self.ctl("check", path)
        self.assertEqual(self.wait_for_devices(game, "wheel")[0]["player"], 1)
        wheel.report(ABS_X=0, ABS_Y=0, ABS_RZ=153, BTN_BASE2=1)
        for action, value in {"steer": 1, "throttle": 1, "brake": 0.5, "gear": 1}.items():
            self.expect_near(game, "/action/" + action, value)
        path.unlink()
        self.assertEqual(self.wait_for_devices(game, "sdl-joystick")[0]["player"], 1)

    def test_the_users_word_comes_first_and_is_read_for_the_next_client(self):
        self.plug(G29)
        self.plug(UNKNOWN)
        self.start()
        self.daemon.settled_wake_ups()
        self.write("devices.ini", "[wheel off]\nmatch = 046D:C24F\n"
                   "[wheel wrong]\nmatch = rig wh*\nsteering = ABS_WHEEL\n"
                   "[wheel right]\nmatch = rig wh*\nsteering = abs_x\n", self.daemon.settings)
        self.assertEqual({d["name"]: d["class"] for d in self.ctl_json("devices")[0]},
                         {G29.name: "sdl-joystick", UNKNOWN.name: "wheel"})
        self.assertRegex(self.daemon.log(), r'devices.ini:5: "Rig wheel" .* has no such axis')


class ForceWheel(models.RumblePad):
    """Its motors are what plays: the force to the right, the spring and the damper."""

    def motors(self):
        return self.history[-1][1] if self.history else (0, 0, 0)

    def note(self, when):
        levels = dict.fromkeys([e.FF_CONSTANT, e.FF_SPRING, e.FF_DAMPER], 0)
        for effect in (self.effects[number] for number in self.ends):
            if effect.type == e.FF_CONSTANT:
                to_the_right = {0x4000: -1, 0xc000: 1}[effect.direction]  # see linux/input.h
                levels[effect.type] += to_the_right * effect.u.ff_constant_effect.level
            else:
                condition = effect.u.ff_condition_effect[0]
                levels[effect.type] += min(condition.left_coeff, condition.right_coeff)
        levels = tuple(round(level / 32767, 2) for level in levels.values())
        if levels != self.motors():
            self.history.append((when, levels))


STILL, TURNING = (0, 0, 0), (0.5, 0.25, 1)
TURN = actions() + f"""
    function poll()
      interact.set("{OUTPUT}force", 0.5)
      interact.set("{OUTPUT}spring", 0.25)
      interact.set("{OUTPUT}damper", 1)
    end"""


class Forces(WheelTest):
    def begin(self, script=TURN, model=FORCE_G29, expected=TURNING, **more):
        self.wheel = self.plug(model, kind=ForceWheel)
        self.start(**more)
        self.game = self.listen(script=script)
        self.wait_until_equal(self.wheel.motors, expected)

    def stops(self, cause):
        """Returns the seconds that it takes."""
        self.wait_until_equal(self.wheel.motors, TURNING)
        start = time.monotonic()
        cause()
        self.wait_until_equal(self.wheel.motors, STILL)
        return self.wheel.history[-1][0] - start

    def expect_stop_by(self, cause):
        """By somebody's doing: an effect that runs out does not count."""
        self.wheel.run_outs = 0
        print(f" {self.stops(cause) * 1000:.0f} ms ", end="", flush=True)
        self.assertEqual(self.wheel.run_outs, 0)

    def test_they_stop_without_focus_and_with_the_game_and_the_daemon_sleeps_again(self):
        self.begin()
        self.expect_stop_by(lambda: self.game.call("session.focus", focused=False))
        self.daemon.settled_wake_ups()
        self.game.call("session.focus", focused=True)
        self.expect_stop_by(self.game.close)
        self.daemon.settled_wake_ups()

    def test_they_stop_when_the_daemon_ends(self):
        self.begin()
        self.expect_stop_by(self.daemon.stop)

    def test_they_stop_when_the_daemon_is_killed(self):
        self.begin()
        self.expect_stop_by(self.daemon.kill)

    def test_they_run_out_while_the_daemon_is_frozen_and_then_go_on(self):
        self.begin()
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        seconds = self.stops(lambda: self.daemon.process.send_signal(signal.SIGSTOP))
        print(f" {seconds * 1000:.0f} ms ", end="", flush=True)
        self.assertTrue(all(effect.ff_replay.length == 500 for effect in self.wheel.effects.values()))
        self.daemon.process.send_signal(signal.SIGCONT)
        self.wait_until_equal(self.wheel.motors, TURNING)

    def test_a_force_that_is_not_set_again_ends_and_a_spring_does_not(self):
        self.begin(actions(), expected=STILL)
        self.game.call("output.set", values={OUTPUT + "force": -1, OUTPUT + "spring": 0.5})
        self.wait_for(lambda: (-1, 0.5, 0) in [levels for _, levels in self.wheel.history])
        self.wait_until_equal(self.wheel.motors, (0, 0.5, 0))

    def test_a_force_that_keeps_changing_is_sent_every_5_ms_at_most_and_played_only_to_renew(self):
        self.begin(actions(), expected=STILL)
        start = time.monotonic()
        for step in range(1, 301):
            self.game.call("output.set", values={OUTPUT + "force": step / 300})
        self.wait_for(lambda: (1, 0, 0) in [levels for _, levels in self.wheel.history])
        uploads, plays = self.wheel.uploads, self.wheel.plays
        seconds = time.monotonic() - start
        print(f" {uploads} uploads and {plays} plays in {seconds:.2f} s ", end="", flush=True)
        self.assertLessEqual(uploads, min(300, 1 + seconds / 0.005))
        self.assertLessEqual(plays, 1 + seconds / 0.1)

    def test_the_users_gain_weakens_all_and_turns_only_the_force_round(self):
        description = "[wheel]\nmatch = 046d:c24f\nsteering = axis/0\nforce_gain = -0.4"
        self.begin(expected=(-0.2, 0.1, 0.4), files={"devices.ini": description})

    def test_a_section_with_only_a_gain_adjusts_the_stock_description(self):
        description = "[wheel]\nmatch = 0x046D:0xC24F\nforce_gain = 0,2"
        self.begin(expected=(0.1, 0.05, 0.2), files={"devices.ini": description})
        self.wheel.report(ABS_X=65535)
        self.expect_near(self.game, WHEEL + "steering", 1)

    def test_a_fault_that_may_concern_the_wheel_takes_its_force_away_until_it_is_mended(self):
        self.begin()
        for text in ["[wheel]\nmatch = 046d:c24f\nforce-gain = 0.2",
                     "[wheel]\nmatch = 046d:c2f4\nforce_gain = 0.2",
                     "[wheel]\nmatch = 046d;c24f\nforce_gain = 0.2",
                     "[wheel]\nmatch = 046d c24f\nforce_gain = 0.2",
                     "[wheel]\nmacth = 046d:c24f\nforce_gain = 0.2",
                     "[weel]\nmatch = 046d:c24f\nforce_gain = 0.2",
                     "[wheel\nmatch = 046d:c24f\nforce_gain = 0.2",
                     "[wheel]\nmatch = 046d:c24f\nforce_gain 0.2"]:
            with self.subTest(text):
                path = self.write("devices.ini", text, self.daemon.settings)
                self.wait_for(lambda: any(device.get("notice") for device in self.game.call("device.list")))
                self.wheel.report(ABS_X=65535)
                self.expect_near(self.game, WHEEL + "steering", 1)
                self.wheel.report(ABS_X=0)
                self.wait_until_equal(self.wheel.motors, STILL)
                self.assertIn("no force", self.ctl("devices").stdout)
                path.unlink()
                self.wait_until_equal(self.wheel.motors, TURNING)
        self.assertIn("no force", self.daemon.log())

    def test_a_wheel_gets_and_lists_only_what_it_has(self):
        model = models.Model(G29.name, G29.ids, {**G29.codes, e.EV_FF: [e.FF_CONSTANT]})
        self.begin(model=model, expected=(0.5, 0, 0))
        self.assertEqual(self.game.call("device.list")[0]["outputs"], ["force"])

    def test_unplugging_in_mid_force_leaves_nothing_behind(self):
        self.start()
        self.game = self.listen(script=TURN)
        self.game.call("session.focus", focused=False)
        self.daemon.settled_wake_ups()
        descriptors = self.daemon.descriptors()
        wheel = self.plug(FORCE_G29, kind=ForceWheel)
        self.wait_for_devices(self.game, "wheel")
        self.game.call("session.focus", focused=True)
        self.wait_until_equal(wheel.motors, TURNING)
        wheel.close()
        self.wait_until_equal(self.daemon.descriptors, descriptors)

    def test_a_wheel_that_does_not_answer_holds_nothing_up(self):
        keyboard = self.plug(models.KEYBOARD)
        wheel = self.plug(FORCE_G29, kind=ForceWheel)
        wheel.answers = False
        self.start()
        game = self.listen(script=TURN)
        self.wait_for(lambda: wheel.uploads)
        held_since = time.monotonic()
        for taps in 1, 2:
            tap(wheel, 4)
            keyboard.tap("KEY_W")
            for path in WHEEL + "gear/up", KEYS + "w":
                self.expect(game, path, [True, False] * taps)
            game.call("session.focus", focused=False)
            for position in range(1000):  # more than the kernel's queue holds
                wheel.report(ABS_X=position % 2 * 20000)
                if position % 10 == 0:
                    game.sync()
            game.call("session.focus", focused=True)
        self.assertLess(time.monotonic() - held_since, UINPUT_PATIENCE * 0.8)


def model_of(entry):
    """The file has codes and no ranges."""
    def axis(code):
        return (models.HAT if e.ABS_HAT0X <= code <= e.ABS_HAT3Y else
                AbsInfo(0, 0, 4 if code == e.ABS_MT_SLOT else 255, 0, 0, 0))
    codes = {e.EV_KEY: entry.get("keys"), e.EV_REL: entry.get("rel"),
             e.EV_ABS: [(code, axis(code)) for code in entry.get("abs", [])],
             e.EV_SW: e.EV_SW in entry["ev"] and [e.SW_LID],
             e.EV_SND: e.EV_SND in entry["ev"] and [e.SND_BELL]}
    ids = tuple(entry.get(key, 0) for key in ("bus_type", "vendor_id", "product_id", "version"))
    return models.Model(entry["name"].encode()[:79].decode(), ids,
                        {kind: found for kind, found in codes.items() if found},
                        tuple(entry.get("props", ())))


class RealDevices(WheelTest):
    # Where we differ from SDL's authors. Which axis is which pedal is not known of the last two.
    EXCEPTIONS = {
        **dict.fromkeys(["Racing Wheel", "Driving Force", "Heusinkveld", "ODDOR", "FANATEC"], ["wheel"]),
        "Wiimote - buttons": ["gamepad"], "Classic Controller": ["gamepad"],
        "Leo Bodnar": ["sdl-joystick"], "VRS DirectForce": ["sdl-joystick"]}

    def expected(self, entry):
        """From the class that SDL's authors give each, which is coarser than ours."""
        name, kinds = entry["name"], entry["sdl_expected"]
        for words, classes in self.EXCEPTIONS.items():
            if words in name:
                return classes
        if "JOYSTICK" in kinds:
            flies = any(word in name for word in ("Saitek", "Extreme 3D", "Hotas"))
            return ["sdl-joystick" if flies else "gamepad"]
        return [kind.lower() for kind in ("KEYBOARD", "MOUSE") if kind in kinds]

    @needs_data
    def test_each_lands_in_a_sensible_class_or_is_left_alone(self):
        with open(os.path.join(DATA, "evemu/sdl_device_capabilities.json")) as file:
            entries = json.load(file)
        self.assertEqual(len(entries), 79)
        self.start()
        game = self.listen(players=2)
        marker = self.plug(models.JOYSTICK, port="marker")
        self.wait_for_devices(game, "sdl-joystick")
        for number, entry in enumerate(entries):
            game.take()
            device = models.Device(model_of(entry), port=f"port{number}")
            marker.tap("BTN_THUMB")  # udev has told every backend by the time that this arrives
            self.wait_for(lambda: any(kind == "changes" and False in body["values"].values()
                                      for kind, body in game.notifications) or game.sync())
            listed = [d for d in game.call("device.list") if d["port"] == f"port{number}"]
            classes = sorted(d["class"] for d in listed)
            with self.subTest(entry["name"]):
                self.assertEqual(classes, self.expected(entry))
                self.assertEqual(game.values("/active-dev"), [])
            device.close()
            models.settle()
            self.wait_for_devices(game, "sdl-joystick")


if __name__ == "__main__":
    unittest.main()
