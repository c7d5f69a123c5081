"""The gyro, flick sticks and the touchpad as inputs: what they cost, and what they leave alone."""
import math
import unittest

from harness import DaemonTest, actions

PAD = "/dev/gamepad/input/"
QUARTER_TURN_RIGHT = {"gamepad/gyro": [0, -math.pi / 2, 0]}


class Gyro(DaemonTest):
    def game(self, **parameters):
        game = self.open(**parameters)
        game.add("gamepad", "pad")
        game.add("spatial", "motion", part_of="pad", inputs=["gamepad/gyro"])
        game.add("cursor", "finger", part_of="pad", inputs=["touchpad", "touchpad/active"])
        return game

    def test_a_watch_gets_degrees_though_nothing_is_bound(self):
        game = self.game(script=actions(jump="button"))
        game.call("path.watch", paths=[PAD + "gyro"])
        game.set("motion", QUARTER_TURN_RIGHT)
        game.call("clock.advance", t=1)
        self.assertAlmostEqual(sum(x for x, _ in game.values(PAD + "gyro")), 90, places=3)

    def turn_a_stick(self, turns, ending=None):
        """Each turn is a time, and degrees a second from then on. Returns the degrees that a camera makes."""
        game = self.game(script=actions(look="vec2"),
                         bindings="[settings]\ngyro = on\ngyro_smoothing = 0\n[gamepad]\nlook = gyro")
        for t, (right, up) in turns:
            game.call("clock.advance", t=t)
            game.set("motion", {"gamepad/gyro": [math.radians(up), -math.radians(right), 0]})
        if ending:
            ending(game)
        game.call("clock.advance", t=20)
        self.assertEqual(game.get("/action/look"), [0, 0])
        pushes = [(change["t"], change["values"]["/action/look"]) for change in game.changes("/action/look")]
        self.assertLessEqual(max(math.hypot(*push) for _, push in pushes), 1 + 1e-6)
        return [round(sum(180 * push[axis] * (end - start) for (start, push), (end, _) in zip(pushes, pushes[1:])))
                for axis in (0, 1)]

    def test_a_stick_makes_up_for_a_turn_that_is_faster_than_its_full_push(self):
        self.assertEqual(self.turn_a_stick([(1, (600, 0)), (1.25, (0, 0))]), [150, 0])
        self.assertEqual(self.turn_a_stick([(1, (400, -300)), (1.2, (0, 0))]), [80, -60])
        self.assertEqual(self.turn_a_stick([(1, (600, 0)), (1.25, (-150, 0)), (2.25, (0, 0))]), [0, 0])

    def test_a_stick_makes_up_for_one_whole_turn_at_most_and_not_after_the_focus_has_gone(self):
        def leave_and_return(game):
            for focused in False, True:
                game.call("session.focus", focused=focused)

        swing = [(1, (900, 0)), (3, (0, 0))]
        self.assertEqual(self.turn_a_stick(swing), [2 * 180 + 360, 0])
        self.assertEqual(self.turn_a_stick(swing, leave_and_return), [2 * 180, 0])

    def test_the_next_game_starts_without_the_drift_that_the_last_one_measured(self):
        pad = self.connect()
        pad.add("gamepad", "pad", shared=True)
        pad.add("spatial", "motion", part_of="pad", inputs=["gamepad/gyro"], shared=True)
        aiming = {"script": actions(look="vec2"), "clock": "real",
                  "bindings": "[settings]\ngyro = on\ngyro_smoothing = 0\n[gamepad]\nlook = gyro"}
        first = self.open(**aiming)
        pad.set("motion", {"gamepad/gyro": [0, -0.02, 0]})
        self.wait_for(lambda: first.values("/action/look")[-1:] == [[0, 0]])
        first.close()

        second = self.open(**aiming)
        pad.set("motion", {"gamepad/gyro": [0, -0.02 - math.pi / 2, 0]})
        pushes = self.wait_for(lambda: second.values("/action/look"))
        self.assertAlmostEqual(pushes[0][0], 90 / 180, places=4)

    def test_a_gyro_that_is_off_keeps_nobody_awake(self):
        game = self.game(stock="gamepad", clock="real", bindings="[settings]\nmouse_aim = yes")
        game.call("path.watch", paths=["/dev"])
        game.set("motion", QUARTER_TURN_RIGHT)
        self.daemon.settled_wake_ups()
        self.assertEqual(game.values(PAD + "gyro"), [])

    def test_turning_and_touching_neither_take_the_prompts_nor_end_a_capture(self):
        game = self.game(script=actions(look="delta2"),
                         bindings="[settings]\ngyro = on\n[gamepad]\nlook = gyro, touchpad/move")
        game.add("keyboard")
        game.set("keyboard", space=True)

        def turn_and_touch(rate, until):
            game.set("motion", {"gamepad/gyro": [0, rate, 0]})
            for place in 0, 1:
                game.set("finger", {"touchpad": [place, place], "touchpad/active": True})
            game.call("clock.advance", t=until)

        turn_and_touch(5, until=0.5)
        self.assertEqual(game.get("/active-dev"), "keyboard")
        capture = game.request("binding.capture", type="delta2", timeout=1)
        turn_and_touch(-5, until=2)
        self.assertIsNone(game.reply(capture))

    def test_a_gyro_that_is_off_is_in_no_prompt(self):
        game = self.game(stock="shooter", bindings="[gamepad]\nlook =")
        self.assertEqual([game.get("/action/look/prompt"), game.get("/action/look/inputs/gamepad")],
                         ["", ""])
        game.call("binding.set", action="gyro", inputs="on", **{"class": "settings"})
        self.assertEqual(game.get("/action/look/prompt"), "Gyro X/Gyro Y")

    def test_each_has_a_label(self):
        for name, label in [("gyro", "Gyro"), ("flick_right", "Flick Right Stick"),
                            ("touchpad/move", "Touchpad"), ("touchpad/stick", "Touchpad Stick")]:
            game = self.game(script=actions(look="vec2"),
                             bindings=f"[settings]\ngyro = on\n[gamepad]\nlook = {name}")
            self.assertEqual(game.get("/action/look/prompt"), label)

    def test_a_flick_conflicts_with_its_stick_but_not_with_the_sticks_click(self):
        result = self.game(stock="shooter").call("binding.set", action="look", inputs="flick_left",
                                                 **{"class": "gamepad"})
        self.assertEqual([conflict["action"] for conflict in result["conflicts"]], ["move"])

    def test_no_device_can_have_one(self):
        refusal = self.refusal(self.open(stock="menu"), "device.add", device="pad", inputs=["gyro"],
                               **{"class": "gamepad"})
        self.assertIn('works out "gyro" from other inputs', str(refusal))

    def test_a_script_keeps_its_own_setting_of_the_same_name(self):
        game = self.game(script="""
            function startup()
              interact.setting("gyro", "choice", { choices = { "never", "scoped" } })
              interact.setting("gyro_sensitivity", "integer", { min = 0, max = 500 })
              print(interact.setting("gyro"), interact.user.settings.gyro_sensitivity)
            end""", bindings="[settings]\ngyro = scoped\ngyro_sensitivity = 300")
        game.call("binding.set", action="gyro_sensitivity", inputs="400", **{"class": "settings"})
        game.call("clock.advance", t=0.01)
        self.assertEqual([event["text"] for event in game.events("script.print")],
                         ["scoped\t300", "scoped\t400"])
        self.assertEqual([row["value"] for row in game.call("settings.list")["settings"]
                          if row["name"] == "gyro"], ["scoped"])

    def test_the_mouse_starts_to_aim_without_a_restart(self):
        game = self.game(stock="gamepad")
        game.add("mouse")
        restarts = {row["name"]: row["restart"] for row in game.call("settings.list")["settings"]}
        self.assertEqual([restarts["gyro"], restarts["mouse_aim"]], [False, False])
        game.call("binding.set", action="mouse_aim", inputs="yes", **{"class": "settings"})
        game.set("mouse", relative_move=[20, 0])
        self.assertAlmostEqual(game.get("/action/thumbstick_right")[0], 0.5, places=5)


if __name__ == "__main__":
    unittest.main()
