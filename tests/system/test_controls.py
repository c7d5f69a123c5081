"""A control's strings, its motion, its animation, and the game's and the actions' say in it."""
import math
import unittest

from cockpit import HERE, QUICK, CockpitTest
from space import at, turned, within

SCRIPT = """
function startup()
  interact.action("car/Horn", "button")
  interact.action("steer", "axis")
  interact.action("engine/1", "axis")
  interact.action("gear_lever_001", "button")
  interact.action("tune", "delta")
  interact.action("echo", "axis")
end
function poll()
  interact.set("/action/echo", interact.get("/control/dial") + (interact.get("/node/1") or 0))
end
"""
BINDINGS = """
[gamepad]
car/horn = a
steer = thumbstick_left/x
steer.dead_zone = 0
engine/1 = trigger_right
gear_lever_001 = b
[mouse]
tune = scroll/y
"""


def closed_form(time, way, speed, acceleration):
    """How far something has come that starts and ends at rest."""
    ramp = min(speed / acceleration, math.sqrt(way / acceleration))
    total = ramp + way / (acceleration * ramp)
    if time < ramp:
        return acceleration * time**2 / 2
    if time < total - ramp:
        return acceleration * ramp * (time - ramp / 2)
    return way - acceleration * max(total - time, 0)**2 / 2


class Strings(CockpitTest):
    def test_every_type_has_its_own_animation_from_end_to_end(self):
        self.start()
        ends = {"button": (at(0, 0, 0), at(0, 0.01, 0)),
                "slider": (at(-0.01, 0, 0), at(0.01, 0, 0)),
                "knob": (at(0, 0, 0, yaw=-90), at(0, 0, 0, yaw=90)),
                "lever": (at(0, 0, 0, roll=-15), at(0, 0, 0, roll=15)),
                "shaft": (at(0, 0, 0, pitch=-15), at(0, 0, 0, pitch=15))}
        mount = at(1, 2, 3, 40, 50, 60)
        for node, (kind, (low, high)) in enumerate(ends.items(), 1):
            self.control(node, kind, pose=mount, name=kind)
            self.assertEqual(self.value(kind), -1)
            self.assert_pose(self.game.get(f"/node/{node}"), within(mount, low))
            self.set(kind, 1)
            self.wait(1)
            self.assert_near(self.value(kind), -0.0005, 1e-9)  # 1 a second, after 1 ms of ramp
            self.wait(1.01)
            self.assertEqual(self.value(kind), 1)
            self.assert_pose(self.game.get(f"/node/{node}"), within(mount, high))

    def test_six_axes_map_the_range_onto_degrees_or_centimetres(self):
        self.start()
        for node, motion in enumerate(["rX", "rY", "rZ", "tX", "tY", "tZ"], 1):
            self.control(node, "slider", f"{motion};{QUICK};0;10;20;0", f"{motion};0;-40")
            self.set(motion, 12.5)
            self.wait(0.1)
            axis = (node - 1) % 3
            offset = ([0, 0, 0, *turned(-10, axis)] if node <= 3 else
                      at(*(-0.1 * (i == axis) for i in range(3))))
            self.assert_pose(self.game.get(f"/node/{node}"), within(HERE, offset))

    def test_a_value_starts_at_the_position_nearest_0_and_the_lower_of_two(self):
        self.start()
        starts = {"-1;1;1": -1, "-1;1;2": 0, "-1;1;0": 0, "-3;3;3": -1, "-1;2;1": -1, "-2;1;1": 1,
                  "2;5;0": 2, "-5;-2;6": -2, "0;1;": 0}
        for node, (fields, start) in enumerate(starts.items(), 1):
            self.control(node, "knob", f"k{node};;;;{fields}")
            self.assertEqual(self.value(f"k{node}"), start, fields)

    def test_strings_as_people_type_them_read_as_clean_ones(self):
        self.start()
        self.control(1, "lever;grip", "car/lights/main;5;1000;0;0;1;;", "rX;-15;15")
        self.control(2, "\ufeff Lever ; grip , \r\n", " other ;5.0; 1e3 ;\t0 ;+0;1;1.0;;;\r\n",
                     "RX ; -15;15 ;")
        self.control(3, "shaft;", "third;5;;;0", ";;")
        for action in "car/lights/main", "other", "third":
            self.set(action, 1)
        self.wait(0.1)
        for node, action in enumerate(["car/lights/main", "other", "third"], 1):
            self.assert_near(self.value(action), 0.4875, 1e-9)
            self.assert_pose(self.game.get(f"/node/{node}"),
                             within(HERE, at(0, 0, 0, pitch=-0.375)))

    def test_a_wrong_string_names_the_node_and_the_field_and_adds_nothing(self):
        self.start()
        wrong = [("type", "levr", 'field "type"', 'did you mean "lever"'),
                 ("type", "", 'field "type"', "choose from: button"),
                 ("type", "lever;a;b", 'field "handles"', '"b" follows'),
                 ("type", "lever;" + ",".join(map(str, range(33))), "handles", "limit of 32"),
                 ("action", "a//b", 'field "action name"', "both sides"),
                 ("action", "a" * 129, 'field "action name"', "limit of 128"),
                 ("action", "a;fast", 'field "max velocity"', '"fast" is not a number'),
                 ("action", "a;0", 'field "max velocity"', "more than 0"),
                 ("action", "a;;-1", 'field "acceleration"', "more than 0"),
                 ("action", "a;;;1,500", 'field "centering"', "decimal point"),
                 ("action", "a;;;;nan", 'field "min value"', "not a number"),
                 ("action", "a;;;;1", 'field "max value"', "more than the min value"),
                 ("action", "a;;;;;;1.5", 'field "step count"', "whole number"),
                 ("action", "a;;;;;;;256", 'field "channel count"', "from 0 to 255"),
                 ("action", "a;;;;;;;;-1", 'field "friction"', "from 0"),
                 ("action", "a;;;;;;;;;9", 'field "friction"', '"9" follows'),
                 ("animation", "rW", '_animation, field "type"', '"rW"'),
                 ("animation", "rX;1;2°", '_animation, field "max"', "not a number"),
                 ("animation", 5, '"animation"', "a string"),
                 ("animaton", "rX", '"animaton"', 'did you mean "animation"')]
        for key, text, *expected in wrong:
            message = self.refusal(self.game, "scene.add", id=7, name="Gear lever",
                                   control={"type": "lever", key: text}).message
            for part in 'node 7 ("Gear lever")', *expected:
                self.assertIn(part, message)
        self.assertIn("no name", self.refusal(self.game, "scene.add", id=7,
                                              control={"type": "lever"}).message)
        self.assertEqual(self.refusal(self.game, "scene.remove", id=7).code, "not_found")
        self.assertEqual(self.game.call("path.list", player=0), [])


class Motion(CockpitTest):
    def test_motion_matches_the_closed_form_at_any_step_size(self):
        for speed, acceleration in (2, 4), (50, 3), (0.7, 1000):
            for step in 0.0007, 0.0173, 0.41:
                self.start(script="")
                self.control(1, "lever", f"a;{speed};{acceleration};0;0;1.5;0")
                self.game.call("path.watch", paths=["/control"])
                self.wait(0.0011)
                self.game.take()
                self.set("a", 9)
                for _ in range(min(300, int(2.5 / step))):
                    self.wait(step)
                    self.assert_near(self.value("a"),
                                     closed_form(self.time - 0.0011, 1.5, speed, acceleration), 1e-7)
                changes = [body for kind, body in self.game.take() if kind == "changes"]
                self.assertGreater(len(changes), 50)
                for body in changes:
                    self.assertEqual(body["player"], 0)
                    self.assert_near(body["values"]["/control/a"],
                                     closed_form(body["t"] - 0.0011, 1.5, speed, acceleration), 1e-7)

    def test_a_spring_takes_over_once_the_game_stops_setting_or_lets_go_focused_or_not(self):
        self.start(focused=False)
        self.control(1, "lever", "a;10;1e9;0.5;;;0")
        for _ in range(5):
            self.set("a", -0.8)
            self.wait(0.9)
            self.assertEqual(self.value("a"), -0.8)
        self.wait(0.3)
        self.assert_near(self.value("a"), -0.7, 1e-6)
        self.wait(2)
        self.assertEqual(self.value("a"), 0)
        self.set("a", 1)
        self.wait(1.5)
        self.assert_near(self.value("a"), 0.8, 1e-6)
        self.set("a", 1)
        self.wait(0.1)
        self.game.call("control.set", action="a", let_go=True)
        self.wait(1)
        self.assert_near(self.value("a"), 0.5, 1e-6)

    def test_a_target_snaps_to_a_step_and_each_step_is_told(self):
        self.start()
        self.control(1, "knob", "a;1;;;0;1;4")
        self.set("a", 0.7)
        self.wait(2)
        self.assertEqual(self.value("a"), 0.75)
        self.set("a", 0.2)
        self.wait(2)
        self.assertEqual([step[1:] for step in self.steps()],
                         [(1, 0.25), (2, 0.5), (3, 0.75), (2, 0.5), (1, 0.25)])

    def test_fine_steps_are_told_once_a_tick(self):
        self.start()
        self.control(1, "knob", "a;1;1e9;;0;1;1000")
        self.set("a", 0.01)
        self.wait(0.1)
        self.assertEqual([step[1] for step in self.steps()], [3, 7, 10])

    def test_an_end_that_is_touched_between_two_ticks_is_told(self):
        self.start()
        self.control(1, "button", "a;1000;1e9;1000;0;1")
        self.set("a", 1)
        self.wait(0.002)
        self.game.call("control.set", action="a", let_go=True)
        self.wait(0.1)
        self.assertEqual(self.steps(), [("a", 1, 1), ("a", 0, 0)])

    def test_channels_are_values_of_their_own_and_other_nodes_can_show_them(self):
        self.start()
        self.control(1, "slider", f"engine;{QUICK};0;0;1;0;2", "tX;0;10")
        self.control(2, "slider", f"engine/2;{QUICK};0;0;1;0", "tX;0;10")
        self.control(3, "slider", f"engine;{QUICK};0;0;1;0", "tY;0;20")
        self.set("engine/2", 0.5)
        self.set("engine", 0.25)
        self.wait(0.1)
        self.assertEqual({path["path"]: path["value"]
                          for path in self.game.call("path.list", path="/control")},
                         {"/control/engine": 0.25, "/control/engine/1": 0, "/control/engine/2": 0.5})
        self.assertEqual([self.get(f"/node/{node}")[:2] for node in (1, 2, 3)],
                         [[0.025, 1.2], [0.05, 1.2], [0, 1.25]])
        self.assertIn('did you mean "engine"',
                      self.refusal(self.game, "control.set", action="engin", value=1).message)

    def test_colliders_and_children_follow_and_the_game_moves_the_mount(self):
        self.start()
        self.control(1, "lever", f"a;{QUICK};0;0;1", "rZ;0;90", pose=at(0, 1, 0), bare=True)
        self.game.call("scene.add", id=2, parent=1, sphere=0.1, pose=at(0, 1, 0))

        def hit(x, y):
            found = self.game.call("scene.raycast", direction=[0, 0, -1], **{"from": [x, y, 5]})
            return found and found["id"]
        self.assertEqual([hit(0, 2), hit(-1, 1), hit(0, 1)], [2, None, None])
        self.set("a", 1)
        self.wait(0.1)
        self.assertEqual([hit(0, 2), hit(-1, 1)], [None, 2])
        self.game.call("scene.move", ids=[1], poses=[at(5, 1, 0)])
        self.assertEqual(hit(4, 1), 2)
        self.assert_pose(self.game.get("/node/1"), at(5, 1, 0, roll=90))
        self.game.call("scene.update", id=1, layers=1)
        self.assert_pose(self.game.get("/node/1"), at(5, 1, 0, roll=90))
        self.game.call("scene.update", id=1, control={})
        self.assertEqual([hit(5, 2), self.game.get("/node/1"), self.value("a")], [2, None, 0])

    def test_new_strings_and_new_names_keep_what_they_can(self):
        self.start()
        self.control(1, "knob", f";{QUICK};0;0;10;0", name="old")
        self.set("old", 8)
        self.wait(0.1)
        self.game.call("scene.update", id=1, control={"type": "knob", "action": ";;;;0;20;0"})
        self.wait(0.1)
        self.assertEqual(self.value("old"), 8)
        self.game.call("scene.update", id=1, control={"type": "knob", "action": ";;;;0;5;0"})
        self.assertEqual(self.value("old"), 5)
        self.assertIn("no name", self.refusal(self.game, "scene.update", id=1, name="").message)
        self.game.call("scene.update", id=1, name="New name")
        self.assertEqual([path["path"] for path in self.game.call("path.list", player=0)],
                         ["/control/New name", "/node/1"])

    def test_saved_values_come_back_at_once_before_or_after_their_nodes(self):
        self.start()
        self.control(1, "lever", "gear;0.1")
        self.control(2, "button", "horn;;;5;0;1")
        self.game.call("control.restore", values={"gear": 1, "horn": 1, "flaps": 0.5})
        self.control(3, "lever", "flaps;0.1;;;0;1;0")
        self.assertEqual([self.value(name) for name in ("gear", "horn", "flaps")], [1, 0, 0.5])
        self.assertIn('"b"', self.refusal(self.game, "control.restore",
                                          values={"gear": -1, "b": "up"}).message)
        self.assertEqual(self.value("gear"), 1)

    def test_a_client_that_follows_hears_once_where_each_control_without_a_spring_is_heading(self):
        self.start()
        self.control(1, "lever", "early")
        self.set("early", 1)
        self.game.call("clock.advance", t=1)
        self.game.call("control.follow")
        for node, action in enumerate(["gear", "untouched", "horn;;;5;0;1"], start=2):
            self.control(node, "lever", action)
        for value, time in (1, 5), (-1, 10):
            self.set("gear", value)
            self.set("horn", 1)
            self.game.call("clock.advance", t=time)
        self.assertEqual([(event["action"], event["value"]) for event in self.game.events("control.kept")],
                         [("gear", 1), ("gear", 0)])

    def test_thousands_that_move_at_once_all_keep_time_and_are_listed_in_order(self):
        self.start(script="")
        self.game.call("path.watch", paths=["/control"])
        names = []
        for node in range(1, 11):
            self.control(node, "knob", f"k{node};0.5;1e9;0;0;1;0;255")
            names += [f"k{node}", *(f"k{node}/{channel}" for channel in range(1, 256))]
        for name in names:
            self.game.notify("control.set", action=name, value=1)
        self.wait(0.02)
        self.assertEqual([(path["path"], round(path["value"], 6))
                          for path in self.game.call("path.list", path="/control")],
                         [(f"/control/{name}", 0.01) for name in names])
        for name in names[0], names[-1]:
            self.assertEqual([round(value, 6) for value in self.game.values(f"/control/{name}", 0)],
                             [0.002, 0.004, 0.006, 0.008, 0.01])
        self.assertIn("1024", self.refusal(self.game, "control.restore",
                                           values=dict.fromkeys(names[:1025], 0)).message)

    def test_controls_that_come_and_go_leave_no_trace_and_disturb_no_other(self):
        self.start(script="")
        self.game.call("path.watch", paths=["/control/stays", "/node/1"])
        self.control(1, "slider", "stays;1;1e9;0;0;1;0", "tX;0;100")
        self.set("stays", 1)
        for node in range(1000, 7000):
            self.game.notify("scene.add", id=node, name=f"n{node}", control={"type": "knob"})
            self.game.notify("scene.remove", id=node)
        self.assertEqual(self.value("n6999"), 0)
        self.assertEqual(self.refusal(self.game, "path.get", path="/node/1000").code, "not_found")
        self.game.take()
        self.wait(0.5)
        last = self.game.take()[-1][1]["values"]
        self.assert_near([last["/control/stays"], last["/node/1"][0]], [0.5, 0.5], 1e-6)

    def test_past_the_limits_a_control_is_refused(self):
        self.start(script="")
        for node in range(1000, 1256):
            self.game.notify("scene.add", id=node, control={"type": "knob",
                                                            "action": f"n{node};;;;;;;255"})
        self.assertIn("65536", self.refusal(self.game, "scene.add", id=1, name="a",
                                            control={"type": "knob"}).message)
        self.start(script="")
        for node in range(1000, 1000 + 16384):
            self.game.notify("scene.add", id=node, name="same", control={"type": "knob"})
        self.assertIn("16384", self.refusal(self.game, "scene.add", id=1, name="a",
                                            control={"type": "knob"}).message)

    def test_a_real_clock_moves_a_control_and_then_sleeps(self):
        self.game = self.open(clock="real")
        self.control(1, "lever", "a;10")
        self.game.call("path.watch", paths=["/control"])
        self.set("a", 1)
        self.wait_for(lambda: self.game.events("control.step"))
        self.assertEqual(self.value("a"), 1)
        self.daemon.settled_wake_ups()


class Actions(CockpitTest):
    def setUp(self):
        super().setUp()
        self.start(script=SCRIPT, bindings=BINDINGS)
        self.game.add("gamepad")

    def pad(self, name, value, seconds=0.1):
        self.game.set("gamepad", {name: value})
        self.wait(seconds)

    def tap(self, name):
        self.pad(name, True)
        self.pad(name, False)

    def test_a_sprung_button_is_down_while_its_action_is(self):
        self.control(1, "button", f"car/horn;{QUICK};2;0;1")
        self.pad("a", True, 3)
        self.assertEqual(self.value("car/horn"), 1)
        self.pad("a", False, 0.25)
        self.assert_near(self.value("car/horn"), 0.5, 1e-6)

    def test_a_button_without_centering_latches_until_the_next_press(self):
        self.control(1, "button", f"car/horn;{QUICK}")
        seen = []
        for _ in range(3):
            self.tap("a")
            seen.append(self.value("car/horn"))
        self.assertEqual(seen, [1, -1, 1])

    def test_presses_take_a_lever_round_its_positions_whatever_its_name_is_made_of(self):
        self.control(1, "lever", f";{QUICK};0;0;2;2", name="Gear Lever.001")
        seen = []
        for _ in range(3):
            self.tap("b")
            seen.append(self.value("Gear Lever.001"))
        self.assertEqual(seen, [1, 2, 0])

    def test_a_stick_spans_the_range_and_a_spring_returns_at_its_own_speed(self):
        self.control(1, "shaft", f"steer;{QUICK};10;-20;40;0")
        self.pad("thumbstick_left/x", 0.5)
        self.assertEqual(self.value("steer"), 20)
        self.pad("thumbstick_left/x", -1)
        self.assertEqual(self.value("steer"), -20)
        self.pad("thumbstick_left/x", 0, 1)
        self.assert_near(self.value("steer"), -10, 1e-6)

    def test_the_source_that_changed_last_wins(self):
        self.control(1, "lever", f"engine;{QUICK};0;0;1;0;1")
        self.pad("trigger_right", 0.25)
        self.assertEqual([self.value("engine"), self.value("engine/1")], [0, 0.25])
        self.set("engine/1", 0.75)
        self.pad("a", True)
        self.assertEqual(self.value("engine/1"), 0.75)
        self.pad("trigger_right", 0.5)
        self.assertEqual(self.value("engine/1"), 0.5)

    def test_losing_focus_or_the_pad_lets_go_but_pulls_no_throttle_back(self):
        self.control(1, "lever", f"engine/1;{QUICK};0;0;1;0")
        self.control(2, "button", f"car/horn;{QUICK};1000;0;1")
        for leave in (lambda: self.game.call("session.focus", focused=False),
                      lambda: self.game.call("device.remove", device="gamepad")):
            self.game.call("session.focus", focused=True)
            self.pad("a", False)
            self.pad("trigger_right", 0.5)
            self.pad("a", True)
            self.assertEqual(self.value("car/horn"), 1)
            leave()
            self.wait(0.1)
            self.assertEqual([self.value("engine/1"), self.value("car/horn")], [0.5, 0])

    def test_a_wheel_turns_a_knob_a_step_a_notch_and_parts_add_up(self):
        self.game.add("mouse")
        self.control(1, "knob", f"tune;{QUICK};0;0;100;10")
        for notches, expected in (3, 30), (0.25, 30), (0.25, 30), (0.5, 40), (-9, 0), (1, 10):
            self.game.set("mouse", {"scroll/y": notches})
            self.wait(0.2)
            self.assertEqual(self.value("tune"), expected)

    def test_a_script_reads_controls_and_those_that_are_not_there_rest(self):
        self.wait(0.1)
        self.assertEqual(self.game.get("/action/echo"), 0)
        self.control(1, "knob", "dial;;;;2;3", pose=at(10, 0, 0))
        self.wait(0.1)
        self.assertEqual(self.game.get("/action/echo"), 12)
        self.assertIn("not in startup", self.refusal(
            self.game, "session.reload", script='interact.get("/control/dial")').message)


if __name__ == "__main__":
    unittest.main()
