"""The mixer, as the devices that it drives see it."""
import unittest

from harness import DaemonTest, actions

JUMP = {"script": actions(jump="button"), "bindings": "[gamepad]\njump = a\n[keyboard]\njump = space"}


def outputs(client):
    """What the client's devices were sent since the last call: (t, device, output, value)."""
    return [(round(body["t"], 4), body["device"], body["output"],
             [round(number, 3) for number in body["value"]])
            for kind, body in client.take()
            if kind == "event" and body["event"] == "device.output"
            and body["output"] != "player_led"]


class HapticTest(DaemonTest):
    def start(self, **parameters):
        self.game = self.open(**{**JUMP, **parameters})
        self.game.add("gamepad", "pad")

    def play(self, **effect):
        return self.game.call("haptic.play", **{"target": "gamepad", **effect})

    def rumble(self, until=10):
        self.game.call("clock.advance", t=until)
        return [(t, *value) for t, _, output, value in outputs(self.game) if output == "rumble"]


class Mixing(HapticTest):
    def setUp(self):
        super().setUp()
        self.start()

    def test_an_effect_starts_and_ends_on_time(self):
        self.play(amplitude=0.5, delay=0.0105, duration=0.2501)
        self.assertEqual(self.rumble(), [(0.0105, 0.5, 0.5), (0.2606, 0, 0)])

    def test_frequency_shares_a_pulse_between_the_motors(self):
        self.play(sequence=[{"frequency": hertz} for hertz in (40, 113.137, 160, 226.274, 1000)])
        self.assertEqual(self.rumble(), [(0, 1, 0), (0.1, 1, 0.5), (0.2, 1, 1), (0.3, 0.5, 1),
                                         (0.4, 0, 1), (0.5, 0, 0)])

    def test_attack_and_fade_are_straight_ramps(self):
        self.play(amplitude=0.8, attack=0.032, fade=0.016, duration=0.1)
        self.assertEqual([(t, low) for t, low, _ in self.rumble()],
                         [(0.008, 0.2), (0.016, 0.4), (0.024, 0.6), (0.032, 0.8), (0.092, 0.4),
                          (0.1, 0)])

    def test_overlapping_effects_add_up_to_the_maximum(self):
        self.play(amplitude=0.25, duration=3)
        self.play(amplitude=0.5, delay=1, duration=3)
        self.play(amplitude=0.5, delay=2, duration=0.5)
        self.assertEqual([(t, low) for t, low, _ in self.rumble()],
                         [(0, 0.25), (1, 0.75), (2, 1), (2.5, 0.75), (3, 0.5), (4, 0)])

    def test_a_pattern_is_scaled_and_delayed_as_a_whole(self):
        self.play(pattern="Heartbeat", amplitude=0.5, delay=1)
        self.assertEqual(self.rumble(), [(1, 0.4, 0), (1.08, 0, 0), (1.2, 0.25, 0), (1.28, 0, 0)])

    def test_every_stock_pattern_is_felt_and_ends_when_it_says(self):
        now = 0
        for pattern in self.game.call("haptic.list"):
            self.play(pattern=pattern["pattern"])
            felt = self.rumble(now + 2)
            self.assertGreater(max(felt[0][1:]), 0)
            self.assertEqual(felt[-1], (round(now + pattern["duration"], 4), 0, 0))
            now += 2
        self.assertGreaterEqual(now, 16)

    def test_stopping_one_effect_leaves_the_other(self):
        first = self.play(amplitude=0.25, duration=5)
        self.play(amplitude=0.5, duration=5)
        self.rumble(1)
        self.game.call("haptic.stop", id=first)
        self.assertEqual(self.rumble(2), [(1, 0.5, 0.5)])
        self.game.call("haptic.stop")
        self.assertEqual(self.rumble(), [(2, 0, 0)])

    def test_an_effect_replaces_the_others_with_no_gap(self):
        self.play(amplitude=0.25, duration=5)
        self.rumble(1)
        self.play(amplitude=0.5, duration=1, replace=True)
        self.assertEqual(self.rumble(), [(1, 0.5, 0.5), (2, 0, 0)])

    def test_each_target_reaches_its_own_motor(self):
        self.game.add("xr")
        for target, expected in {
            "trigger_left": [("pad", "trigger_rumble", [0.5, 0])],
            "trigger_right": [("pad", "trigger_rumble", [0, 0.5])],
            "left": [("xr", "left/haptic", [0.5, 160])],
            "right": [("xr", "right/haptic", [0.5, 160])],
            "all": [("pad", "rumble", [0.5, 0.5]), ("xr", "left/haptic", [0.5, 160]),
                    ("xr", "right/haptic", [0.5, 160])],
        }.items():
            self.play(target=target, amplitude=0.5, frequency=160)
            self.assertEqual([line[1:] for line in outputs(self.game)], expected)
            self.game.call("haptic.stop")
            outputs(self.game)

    def test_the_active_target_is_the_device_in_hand(self):
        self.game.add("keyboard")
        self.game.set("keyboard", space=True)
        self.play(target="active")
        self.assertEqual(self.rumble(1), [])
        self.game.set("pad", a=True)
        self.play(target="active")
        self.assertEqual(self.rumble(), [(1, 1, 1), (1.1, 0, 0)])

    def test_a_headset_that_was_only_moved_is_felt_in_its_controllers(self):
        game = self.open()
        for device in "spatial", "xr":
            game.add(device)
        game.call("haptic.play")
        self.assertEqual([line[2] for line in outputs(game)], ["left/haptic", "right/haptic"])

    def test_a_pad_without_motors_is_sent_nothing(self):
        self.game.add("gamepad", "still", motors=False, player=1)
        self.play()
        self.assertEqual({line[1] for line in outputs(self.game)}, {"pad"})

    def test_a_flood_of_effects_keeps_the_newest(self):
        self.play(amplitude=1, duration=100)
        for _ in range(256):
            self.play(amplitude=1 / 1024, duration=100)
        self.assertEqual(self.rumble()[-1], (0, 0.25, 0.25))

    def test_bad_effects_are_refused_with_the_cause_and_play_nothing(self):
        for effect, cause in (
            ({"amplitude": 1.5}, '"amplitude" must be a number from 0 to 1'),
            ({"duration": -1}, '"duration" must be a number from 0 to 3600'),
            ({"frequency": "high"}, '"frequency" must be a number'),
            ({"target": "lefft"}, '"left"'),
            ({"pattern": "boom"}, "explosion"),
            ({"pattern": "hit", "duration": 1}, '"duration" belongs to each pulse'),
            ({"pattern": "hit", "sequence": [{}]}, "not both"),
            ({"sequence": []}, "at least one pulse"),
            ({"sequence": [{}, 3]}, "is a map"),
            ({"sequence": [{}, {"amplitdue": 1}]}, '"amplitude"'),
            ({"sequence": [{}] * 33}, "32"),
            ({"player": 2}, '"player"'),
        ):
            with self.subTest(effect):
                self.assertIn(cause, self.refusal(self.game, "haptic.play", **effect).message)
        self.assertEqual(self.rumble(), [])


class Players(HapticTest):
    def test_only_the_pad_that_moved_to_a_player_rumbles_for_them(self):
        self.start(players=2, assign="manual")
        self.game.add("gamepad", "other")
        for pad in "pad", "other":
            self.game.call("player.assign", device=pad, player=1)
        self.game.call("player.assign", device="other", player=2)
        self.play(player=2, duration=5)
        self.assertEqual(outputs(self.game), [(0, "other", "rumble", [1, 1])])
        self.game.call("player.assign", device="other", player=1)
        self.assertEqual(outputs(self.game), [(0, "other", "rumble", [0, 0])])

    def test_losing_focus_ends_effects_for_good(self):
        self.start()
        self.play(duration=5)
        self.rumble(1)
        self.game.call("session.focus", focused=False)
        self.play(duration=5)
        self.game.call("session.focus", focused=True)
        self.assertEqual(self.rumble(), [(1, 0, 0)])

    def test_a_script_plays_and_stops_effects(self):
        self.start(script="""
            local effect
            function startup() interact.action("jump", "button") end
            function poll()
                if interact.get("/action/jump") and not effect then
                    effect = interact.haptic{sequence = {{amplitude = 0.5}, {duration = 9}}}
                elseif effect and not interact.get("/action/jump") then
                    interact.stop_haptic(effect)
                end
            end""")
        self.game.set("pad", a=True)
        self.assertEqual(self.rumble(1), [(0, 0.5, 0.5), (0.1, 1, 1)])
        self.game.set("pad", a=False)
        self.assertEqual(self.rumble(), [(1, 0, 0)])

    def test_a_scripts_bad_effect_names_its_line_and_cause(self):
        self.start(script="function startup() end\nfunction poll() interact.haptic{amplitude = 2} end",
                   bindings="")
        self.game.set("pad", a=True)
        self.assertRegex(self.game.events("script.error")[0]["message"], ':2: .*"amplitude"')

    def test_a_games_patterns_add_to_the_stock_ones_and_replace_them(self):
        self.start(bindings="[Haptics]\r\n  Reload = Duration 0,5 , delay=1 amplitude 0.5\r\nhit =\r\n")
        self.play(pattern="hit")
        self.play(pattern="reload")
        self.assertEqual(self.rumble(), [(0, 1, 1), (0.5, 0, 0), (1.5, 0.5, 0.5), (1.6, 0, 0)])

    def test_a_bad_pattern_names_its_line_and_cause(self):
        for line, cause in (("a = duration 0, 5", "needs a name"), ("a = strength 1", "strength"),
                            ("a = duration", '"duration" must be'), ("a/b = fade 1", "name"),
                            ("a = " + "fade 0," * 33, "32 pulses")):
            with self.subTest(line):
                refusal = self.refusal(self.connect(), "session.open", app="test", **{
                    **JUMP, "bindings": f"[haptics]\n{line}\n"})
                self.assertRegex(refusal.message, f":2: .*{cause}")


class SharedPad(DaemonTest):
    """Games on the real clock, and a pad that another client supplies."""

    def setUp(self):
        super().setUp()
        self.pad = self.connect()
        self.pad.add("gamepad", "pad", shared=True)
        self.levels = []

    def expect(self, *levels):
        def so_far():
            self.levels += [value[0] for *_, value in outputs(self.pad)]
            return self.levels
        self.wait_until_equal(so_far, list(levels))
        self.levels = []

    def play(self, amplitude, app="test"):
        game = self.open(app, clock="real", **JUMP)
        game.call("haptic.play", target="gamepad", amplitude=amplitude, duration=3600)
        return game

    def test_games_are_mixed_and_each_ones_share_ends_with_it(self):
        first, second = self.play(0.25, "first"), self.play(0.5, "second")
        self.expect(0.25, 0.75)
        first.close()
        self.expect(0.5)
        second.close()
        self.expect(0)

    def test_a_terminated_daemon_stops_the_motors_first(self):
        self.play(0.5)
        self.expect(0.5)
        self.daemon.stop()
        while self.pad.receive():
            pass
        self.assertEqual(self.pad.seen_events("device.output")[-1]["value"], [0, 0])

    def test_a_profiles_strength_scales_an_effect_as_it_plays(self):
        self.play(0.5)
        self.expect(0.5)
        self.ctl("bind", "settings", "haptics", "0.5")
        self.expect(0.25)
        self.ctl("bind", "settings", "haptics", "0")
        self.expect(0)

    def test_a_steady_effect_does_not_keep_the_daemon_awake(self):
        self.play(0.5)
        self.expect(0.5)
        self.daemon.settled_wake_ups()

    def test_the_command_plays_a_pulse_or_a_pattern_to_its_end(self):
        self.ctl("haptic", "--amplitude", "0.25", "--duration", "0.2")
        self.expect(0.25, 0)
        self.ctl("haptic", "heartbeat")
        self.expect(0.8, 0, 0.5, 0)

    def test_the_command_says_what_is_wrong(self):
        self.assertIn("explosion", self.ctl("haptic", "boom", status=1).stderr)
        self.assertIn("player 2 has no device with motors",
                      self.ctl("haptic", "--player", "2", status=1).stderr)
        self.assertIn("heartbeat", self.ctl("haptic", "--list").stdout)


class Parts(DaemonTest):
    def test_a_pads_sensors_are_one_device_with_it_and_follow_it(self):
        game = self.open(players=2, script=actions(turn="vec3"),
                         bindings="[spatial]\nturn = gamepad/gyro")
        game.add("gamepad", "pad")
        game.add("spatial", "motion", part_of="pad", inputs=["gamepad/gyro"])
        self.assertEqual([device["device"] for device in game.call("device.list")], ["pad"])
        game.call("player.assign", device="pad", player=2)
        game.set("motion", {"gamepad/gyro": [1, 2, 3]})
        self.assertEqual([game.get("/action/turn", player) for player in (1, 2)],
                         [[0, 0, 0], [1, 2, 3]])
        game.call("device.remove", device="pad")
        self.assertEqual(game.get("/action/turn", 2), [0, 0, 0])


if __name__ == "__main__":
    unittest.main()
