"""Controls under hands, fingertips and rays."""
import random
import unittest

from cockpit import HERE, QUICK, CockpitTest, swung
from space import at, rotate, within

FREE = f"{QUICK};0;-1;1;0"  # continuous, and without a spring
EYE = [0.2, 1.5, 0.3]
FACING = at(0, 1.2, -0.5, pitch=-90)  # its Y points away from the player


class Hands(CockpitTest):
    def lever(self, mount=HERE, action=f"a;{FREE}", animation="rX;-40;40", node=1, **more):
        self.control(node, "lever;grip", action, animation, pose=mount, bare=True, **more)
        self.game.call("scene.add", id=node + 1, parent=node, name="grip", sphere=0.03,
                       pose=at(0, 0.3, 0))

    def test_a_lever_follows_a_hand_round_its_axis_on_a_mount_at_any_angle(self):
        chance = random.Random(1)
        for _ in range(6):
            self.start()
            mount = at(0.3, 1.2, -0.4, *chance.sample(range(360), 3))
            self.lever(mount)
            self.take_hold(swung(mount, 0, 0, (0.01, 0.32, 0)))
            self.assertEqual([self.get("select"), self.get("held")], [2, None])
            for degrees, value in (10, 0.25), (-30, -0.75), (70, 1), (50, 1), (20, 0.5):
                self.hand([*swung(mount, degrees, 0, (0.05, 0.25, 0))[:3], 0, 0, 0, 1])
                self.assert_near(self.value("a"), value)
            self.trigger(False)
            self.hand(at(0, 0, 0))
            self.assert_near(self.value("a"), 0.5)

    def test_a_slider_moves_as_far_as_the_hand_under_a_scaled_and_mirrored_parent(self):
        self.start()
        self.game.call("scene.add", id=9, pose=HERE, scale=[-2, 2, 2])
        self.control(1, "slider", f"a;{FREE}", "tX;-5;5", pose=at(0, 0, 0), parent=9)
        self.take_hold(at(0, 1.23, -0.5))
        self.hand(at(-0.05, 1.3, -0.6))
        self.assert_near(self.value("a"), 0.5)
        self.assert_near(self.get("hand_target")[:3], [-0.05, 1.2, -0.5])

    def test_the_hand_on_a_mirrored_lever_leans_as_that_does(self):
        self.start()
        self.game.call("scene.add", id=9, pose=HERE, scale=[-1, 1, 1])
        self.lever(at(0, 0, 0), animation="rZ;-40;40", parent=9)
        self.take_hold(swung(HERE, 0, 2, (0, 0.3, 0)))
        self.hand(swung(HERE, -20, 2, (0, 0.3, 0)))
        self.assert_near(self.value("a"), 0.5)
        self.assert_pose(self.game.get("/interactor/right/hand_target"),
                         swung(HERE, -20, 2, (0, 0.3, 0)))

    def test_a_knob_of_more_than_half_a_turn_only_rises_by_wrist_or_by_rim(self):
        for name, hand in {
                "wrist": lambda degrees: swung(FACING, degrees, 1, (0, -0.05, 0)),
                "rim": lambda degrees: [*swung(FACING, degrees, 1, (0.05, 0, 0))[:3], 0, 0, 0, 1],
                "both": lambda degrees: swung(FACING, degrees, 1, (0.04, -0.02, 0))}.items():
            with self.subTest(name):
                self.start()
                self.control(1, "knob", f"a;{QUICK};0;0;1;0", "rY;0;540", pose=FACING, sphere=0.04)
                self.take_hold(hand(0))
                for degrees in range(0, 900, 30):
                    self.hand(hand(degrees))
                    self.assert_near(self.value("a"), min(degrees / 540, 1))

    def test_a_wheel_that_is_turned_90_degrees_past_its_stop_turns_back_at_once(self):
        for kind, stop, by_ray in (("shaft", 45, False), ("knob", 90, False), ("lever", 450, False),
                                   ("shaft", 90, True)):
            with self.subTest(kind, by_ray=by_ray):
                self.start()
                self.control(1, f"{kind};rim", f"a;{QUICK};0;{-stop};{stop};0", f"rZ;{-stop};{stop}",
                             bare=True)
                self.game.call("scene.add", id=2, parent=1, name="rim", pose=at(0.2, 0, 0))
                for degrees in [*range(0, stop + 91, 15), stop + 45]:
                    rim = swung(HERE, degrees, 2, (0.2, 0, 0))
                    if by_ray:
                        self.point([0, 1.2, 1], rim)
                    else:
                        self.hand(rim)
                    self.trigger(True)
                self.wait(0.1)
                self.assert_near(self.value("a"), stop - 45, 0.5)

    def test_a_wrist_does_not_turn_a_wheel_and_two_hands_on_it_share_the_turn(self):
        self.start()
        self.control(1, "shaft;left,right", f"a;{FREE}", "rZ;-100;100", bare=True)
        arms = {"left": (-0.2, 0, 0), "right": (0.2, 0, 0)}
        for node, (side, arm) in enumerate(arms.items(), 2):
            self.game.call("scene.add", id=node, parent=1, name=side, pose=at(*arm))
            self.take_hold(swung(HERE, 0, 2, arm), side)
        self.hand(at(0.2, 1.2, -0.5, roll=60))
        self.assert_near(self.value("a"), 0)
        for side, arm in arms.items():
            self.hand(swung(HERE, 40, 2, arm), side)
        self.assert_near(self.value("a"), 0.4)
        self.trigger(False)
        self.hand(swung(HERE, 60, 2, arms["left"]), "left")
        self.assert_near(self.value("a"), 0.6)

    def stick_of_two_axes(self, nested=True):
        self.start()
        self.control(1, "lever;stick", f"roll;{QUICK};2;;;0", "rZ;-20;20", bare=True)
        self.control(2, "lever;stick", f"pitch;{QUICK};2;;;0", "rX;-20;20", bare=True,
                     **({"parent": 1, "pose": at(0, 0, 0)} if nested else {}))
        self.game.call("scene.add", id=3, parent=2, name="stick", sphere=0.03, pose=at(0, 0.3, 0))
        return swung(swung(HERE, -15, 2, (0, 0, 0)), 10, 0, (0, 0.3, 0))

    def test_pitch_and_roll_share_a_handle_and_both_centre(self):
        tilted = self.stick_of_two_axes()
        self.take_hold(at(0, 1.5, -0.5))
        self.hand(tilted)
        self.assert_near([self.value("roll"), self.value("pitch")], [-0.75, 0.5])
        self.assert_pose(self.game.get("/interactor/right/hand_target"), tilted)
        self.trigger(False)
        self.wait(0.125)
        self.assert_near([self.value("roll"), self.value("pitch")], [-0.5, 0.25])

    def test_controls_that_are_side_by_side_share_a_handle_too(self):
        tilted = self.stick_of_two_axes(nested=False)
        self.take_hold(at(0, 1.5, -0.5))
        self.hand(tilted)
        self.assert_near([self.value("roll"), self.value("pitch")], [-0.75, 0.5], 0.03)

    def test_a_ray_brings_a_stick_of_two_axes_to_where_it_points(self):
        tilted = self.stick_of_two_axes()
        eye = [0.4, 2.3, 0]
        self.point(eye, at(0, 1.5, -0.5))
        self.trigger(True)
        taken = self.game.get("/interactor/right/hit")
        self.point(eye, within(tilted, at(taken[0], taken[1] - 1.5, taken[2] + 0.5)))
        self.assert_near([self.value("roll"), self.value("pitch")], [-0.75, 0.5], 0.02)

    def test_a_lever_on_a_vehicle_feels_the_hand_and_not_the_drive(self):
        self.start()
        self.game.call("scene.add", id=9, kinematic=True)
        self.game.call("origin.set", parent=9)
        self.lever(parent=9)
        self.take_hold(swung(HERE, 0, 0, (0, 0.3, 0)))
        for frame in range(1, 21):
            pose = at(3 * frame, 1, -2 * frame, 17 * frame, 5 * frame, 9 * frame)
            self.game.call("scene.move", ids=[9], poses=[pose])
            self.hand(swung(HERE, frame // 2, 0, (0, 0.3, 0)))
            self.assert_near(self.value("a"), frame // 2 / 40)
        self.assert_pose(self.game.get("/interactor/right/hand_target"),
                         within(pose, swung(HERE, 10, 0, (0, 0.3, 0))))

    def test_a_hand_comes_first_and_then_whatever_changed_last(self):
        self.start()
        self.lever()
        self.take_hold(swung(HERE, 0, 0, (0, 0.3, 0)))
        self.set("a", -1)
        self.hand(swung(HERE, 20, 0, (0, 0.3, 0)))
        self.trigger(False)
        self.wait(0.1)
        self.assert_near(self.value("a"), 0.5)
        self.trigger(True)
        self.set("a", -1)
        self.wait(0.1)
        self.assert_near(self.value("a"), 0.5)
        self.trigger(False)
        self.wait(0.1)
        self.assertEqual(self.value("a"), -1)

    def test_a_slow_lever_lags_the_hand_and_each_step_ticks_in_that_hand(self):
        self.start()
        self.lever(action="a;2;1e9;0;-1;1;8")
        self.take_hold(swung(HERE, 0, 0, (0, 0.3, 0)), "left")
        self.wait(0.2)
        self.game.take()
        self.hand(swung(HERE, 28, 0, (0, 0.3, 0)), "left")
        self.assert_near(self.value("a"), 0.04)
        self.wait(1)
        pulses = [(body["output"], round(body["t"] - self.time + 1.02, 2))
                  for kind, body in self.game.take()
                  if kind == "event" and body["event"] == "device.output" and body["value"][0]]
        self.assertEqual([side for side, _ in pulses], ["left/haptic"] * 3)
        self.assert_near([time for _, time in pulses], [0.125, 0.25, 0.375], 0.015)
        self.assertEqual(self.value("a"), 0.75)

    def test_a_trembling_hand_at_half_way_flips_a_switch_once(self):
        self.start()
        self.lever(action=f"a;{QUICK}")
        self.take_hold(swung(HERE, -40, 0, (0, 0.3, 0)))
        for degrees in -1, 1, -1, 5, 1, -1, 1:
            self.hand(swung(HERE, degrees, 0, (0, 0.3, 0)))
        self.assertEqual(self.steps(), [("a", 1, 1)])

    def test_each_type_says_where_and_how_to_draw_the_hand(self):
        self.start()
        mount = at(0, 1.2, -0.5, 20, 30, 40)
        for kind in "button", "slider", "knob", "lever", "shaft":
            self.control(1, kind, "a;;;;0;1", "tX;0;0", pose=mount)
            for side, back in ("left", -1), ("right", 1):
                self.take_hold(at(0, 1.2, -0.5), side)
                self.assertEqual(self.get("hand_pose", side), kind)
                self.assert_pose(self.game.get(f"/interactor/{side}/hand_target"), mount)
                grip = self.game.get(f"/interactor/{side}/hand_grip")
                self.assert_near(rotate(grip[3:], [0, -1, 0]), rotate(mount[3:], [0, 1, 0]))
                self.assert_near(rotate(grip[3:], [back, 0, 0]), rotate(mount[3:], [0, 0, 1]))
                self.trigger(False, side)
                self.assertEqual([self.get(name, side) for name in ("hand_pose", "hand_target")],
                                 ["", None])
            self.game.call("scene.remove", id=1)

    def test_only_handles_work_a_control_and_each_copy_of_a_model_has_its_own(self):
        self.start()
        for node, x in (10, 0), (20, 2):
            self.game.call("scene.add", id=node, pose=at(x, 1, 0))
            self.game.call("scene.add", id=node + 1, parent=node, name="pull", pose=at(0, 0.5, 0))
            self.game.call("scene.add", id=node + 2, parent=node + 1, sphere=0.02)
            self.control(node + 3, "slider;pull", f"door{x};{FREE}", "tX;-10;10", parent=node,
                         pose=at(0, 0, 0))
        for x, y, node, moved in (2, 1, 23, [0, 0]), (2, 1.5, 22, [0, 0.5]), (0, 1.5, 12, [0.5] * 2):
            self.take_hold(at(x, y, 0))
            self.hand(at(x + 0.05, y, 0))
            self.assertEqual(self.get("select"), node)
            self.assert_near([self.value("door0"), self.value("door2")], moved)
            self.trigger(False)

    def test_a_cup_on_a_tray_is_carried_and_a_bare_handle_stops_no_ray_of_the_game(self):
        self.start()
        self.control(1, "slider", f"tray;{FREE}", box=[0.2, 0.01, 0.2])
        self.game.call("scene.add", id=2, parent=1, sphere=0.03, pose=at(0, 0.1, 0),
                       role="interactable")
        self.take_hold(at(0, 1.3, -0.5))
        self.hand(at(0.1, 1.3, -0.5))
        self.assertEqual([self.value("tray"), self.get("held")[0]], [0, 0.1])
        self.trigger(False)
        self.hand(None)
        self.control(3, "knob", "bare", pose=at(1, 1, -1), bare=True)
        self.point([1, 1, 0], [1, 1, -1])
        self.assertEqual(self.get("hover"), 3)
        self.assertIsNone(self.game.call("scene.raycast", direction=[0, 0, -1],
                                         **{"from": [1, 1, 0]}))
        self.game.call("scene.update", id=3, control={})
        self.assertEqual([self.get("hover"), self.get("hit")[2]], [0, -30])

    def test_controls_as_real_aircraft_have_them(self):
        self.start()
        self.control(1, "lever;", f";{QUICK};0;0;1;0", "rX;0;-40", name="flaps", box=[0.02, 0.3, 0.02])
        self.take_hold(swung(HERE, 0, 0, (0, 0.28, 0)))
        self.hand(swung(HERE, -30, 0, (0, 0.28, 0)))
        self.assert_near(self.value("flaps"), 0.75)
        self.trigger(False)
        mount = at(1, 1.2, -0.5)
        self.control(2, "slider", f"trim;{FREE}", "rZ;-20;20", pose=mount, box=[0.01, 0.06, 0.01])
        self.take_hold(swung(mount, 0, 2, (0, 0.06, 0)))
        self.hand([*swung(mount, 10, 2, (0, 0.06, 0))[:3], 0, 0, 0, 1])
        self.assert_near(self.value("trim"), 0.5)


class Fingertips(CockpitTest):
    def button(self, centering):
        self.start()
        self.control(1, "button", f"a;{QUICK};{centering};0;1", pose=FACING, box=[0.02, 0.005, 0.02])

    def push(self, *depths):
        """How far the fingertip is behind the button's face, as that is at rest."""
        for depth in depths:
            self.finger(0, 1.2, -0.495 - depth)
            self.wait(0.05)

    def selections(self):
        return [event for event in self.happened() if "select" in event]

    def test_a_fingertip_that_goes_right_through_presses_once_and_from_behind_not_at_all(self):
        self.button(1000)
        self.push(0.03, -0.03)
        self.assertEqual([self.value("a"), self.selections()], [0, []])
        self.push(0.03)
        self.assertEqual([self.value("a"), self.selections()], [1, ["right select.enter 1"]])
        self.push(-0.03)
        self.assertEqual([self.value("a"), self.selections()], [0, ["right select.exit 1"]])

    def test_a_buttons_front_is_where_it_sinks_from_wherever_the_head_is(self):
        for animation, sign in ("tY;0;1", 1), ("tY;0;-1", -1):
            self.start()
            self.control(1, "button", f"a;{QUICK};1000;0;1", animation, box=[0.02, 0.005, 0.02])
            seen = []
            for point in (-0.05, 0), (0, 0), (0, 0.03), (0, -0.03), (0, 0.03):
                self.finger(point[0], 1.2 + sign * point[1], -0.5)
                self.wait(0.05)
                seen.append(self.value("a"))
            self.assertEqual(seen, [0, 0, 0, 0, 1])

    def test_a_fingertip_pushes_a_slider_from_a_side_that_the_head_does_not_see(self):
        self.start()
        self.control(1, "slider", f"a;{FREE}", "tX;-10;10", box=[0.02] * 3)
        for x in -0.05, 0.03:
            self.finger(x, 1.2, -0.5)
            self.wait(0.05)
        self.assert_near(self.value("a"), 0.5)

    def test_a_button_that_sinks_away_from_a_light_touch_stays_pressed(self):
        self.button(1000)
        self.push(-0.01, 0.001, 0.002, -0.002, 0.001)
        self.assertEqual([self.value("a"), self.selections()], [1, ["right select.enter 1"]])

    def test_a_latching_button_that_rises_through_the_finger_is_not_pressed_again(self):
        self.button(0)
        self.push(-0.01, 0.002, -0.01)
        self.assertEqual(self.value("a"), 1)
        self.push(0.012, 0.008, 0.002, 0.003, -0.01)
        self.assertEqual(self.steps(), [("a", 1, 1), ("a", 0, 0)])

    def test_removal_and_lost_tracking_release_it_and_the_next_press_works(self):
        self.button(1000)
        self.game.call("path.watch", paths=["/control"])
        self.push(-0.01, 0.01)
        self.game.take()
        self.finger()
        self.wait(0.05)
        self.assertEqual([self.value("a"), self.happened()],
                         [0, ["right select.exit 1", "right hover.exit 1"]])
        self.push(-0.01, 0.01)
        self.assertEqual([self.value("a"), self.selections()], [1, ["right select.enter 1"]])
        self.game.call("scene.remove", id=1)
        self.assertEqual(self.game.notifications[0][1]["values"], {"/control/a": 0})
        self.assertEqual(self.happened(), ["right select.exit 1", "right hover.exit 1"])
        self.control(1, "button", f"a;{QUICK};1000;0;1", pose=FACING, box=[0.02, 0.005, 0.02])
        self.push(-0.01, 0.01)
        self.assertEqual(self.value("a"), 1)

    def test_a_control_that_goes_from_under_a_handle_ends_the_hold(self):
        self.start()
        self.control(1, "slider;pull", f"a;{FREE}", pose=at(5, 5, 5))
        self.box(2, 0, 1.2, -0.5, name="pull")
        self.take_hold(HERE)
        self.game.take()
        self.game.call("scene.remove", id=1)
        self.assertEqual(self.selections(), ["right select.exit 2"])

    def test_a_fingertip_pushes_a_slider_on_but_does_not_pull_it_back(self):
        self.start()
        self.control(1, "slider", f"a;{FREE}", "tZ;10;-10", box=[0.02, 0.02, 0.005])
        self.push(-0.01, 0.02, 0.05, 0.048, 0.02, -0.01)
        self.assert_near(self.value("a"), 0.5)
        self.assertEqual(self.get("select"), 0)

    def test_a_fingertip_drags_a_slider_both_ways_along_its_face(self):
        self.start()
        self.control(1, "slider", f"a;{FREE}", "tX;-10;10", box=[0.02, 0.02, 0.005])
        self.push(-0.01, 0.001)
        for x in 0.03, -0.04:
            self.finger(x, 1.2, -0.497)
            self.wait(0.05)
            self.assert_near(self.value("a"), x * 10)


class Rays(CockpitTest):
    def test_a_ray_presses_a_button(self):
        self.start()
        self.control(1, "button", f"a;{QUICK};1000;0;1")
        self.point(EYE, HERE)
        self.trigger(True)
        self.point(EYE, [5, 5, -5])
        self.assertEqual(self.value("a"), 1)
        self.trigger(False)
        self.wait(0.1)
        self.assertEqual(self.value("a"), 0)

    def test_a_ray_takes_a_slider_and_a_lever_to_where_it_points(self):
        for animation, moved in (("tX;-20;20", at(0.1, 0, 0)), ("tZ;-20;20", at(0, 0, 0.1)),
                                 ("rX;-40;40", at(0, 0, 0, pitch=20)),
                                 ("rZ;40;-40", at(0, 0, 0, roll=-20))):
            with self.subTest(animation):
                self.start()
                eye = [0.5, 2.5, 0.5]
                self.control(1, "lever", f"a;{FREE}", animation, bare=True)
                self.game.call("scene.add", id=2, parent=1, sphere=0.002, pose=at(0, 0.3, 0))
                self.point(eye, within(HERE, at(0, 0.3, 0)))
                self.trigger(True)
                goal = within(within(HERE, moved), at(0, 0.3, 0))
                self.point(eye, goal)
                self.assert_near(self.value("a"), 0.5, 0.02)
                self.assert_near(self.get("line")[3:], goal[:3], 0.006)

    def test_a_ray_turns_a_knob_by_the_wrist_by_a_sweep_or_by_the_stick(self):
        self.start()
        self.control(1, "knob", f"a;{FREE}", pose=FACING)
        self.aim(at(0, 1.2, 1))
        self.trigger(True)
        for pose, value in (at(0, 1.2, 1, roll=-45), 0.5), (at(0, 1.2, 1, yaw=5), -0.498):
            self.aim(pose)
            self.wait(0.05)
            self.assert_near(self.value("a"), value)
        self.stick(1, 0)
        self.wait(0.5)
        self.assert_near(self.value("a"), 0, 0.01)

    def test_dwelling_takes_a_switch_one_step_on(self):
        self.start(script="""function startup()
            interact.interactor("eyes", { pose = "/dev/spatial/input/gaze", dwell = 1 }) end""")
        self.control(1, "knob", f"a;{QUICK};0;0;3;3")
        for expected in 1, 2:
            for yaw in 90, 0:
                self.game.set("spatial", {"gaze": at(0, 1.2, 0, yaw)})
                self.wait(3)
            self.assertEqual(self.value("a"), expected)


class Churn(CockpitTest):
    def test_whatever_is_done_to_held_controls_all_holds_end_and_springs_return(self):
        chance = random.Random(7)
        self.start(players=2)
        self.game.call("player.assign", device="spatial", player=2, share=True)
        self.game.call("player.assign", device="xr", player=2, share=True)

        def place():
            return at(*(chance.uniform(-0.1, 0.1) for _ in range(3)), *chance.sample(range(360), 3))

        def traits():
            kind = chance.choice(["button", "slider", "knob", "lever", "shaft"])
            control = {"type": f"{kind};{chance.choice(['', '', 'a', 'a,b'])}",
                       "action": f"{chance.choice('xy') * chance.randrange(2)};20;;9;;;"
                                 f"{chance.randrange(4)};{chance.randrange(2)}"}
            every = {"pose": place(), "parent": max(chance.randrange(-8, 8), 0), "name": chance.choice("abx"),
                     "scale": chance.choice([1, -1, 0.5]), "max_select": chance.randrange(1, 4),
                     "control": chance.choice([control, control, {}])}
            return dict(chance.sample(sorted(every.items()), chance.randrange(1, 7)))

        def side():
            return chance.choice(["left", "right"])
        operations = [
            (8, lambda node: self.game.notify("scene.add", id=node, **traits(),
                                              **chance.choice([{}, {"sphere": 0.1}]))),
            (4, lambda node: self.game.notify("scene.update", id=node, **traits())),
            (1, lambda node: self.game.notify("scene.remove", id=node)),
            (2, lambda node: self.game.notify("scene.move", ids=[node], poses=[place()])),
            (8, lambda _: self.game.set("spatial", {f"{side()}/{chance.choice(['aim', 'grip'])}":
                                                    chance.choice([place(), place(), None])})),
            (3, lambda _: self.finger(*place()[:3])),
            (6, lambda _: self.trigger(chance.random() < 0.6, side())),
            (4, lambda _: self.wait(0.02)),
            (0.1, lambda _: self.game.call("session.reload")),
            (1, lambda _: self.game.call("session.focus", focused=chance.random() < 0.9)),
        ]
        for _ in range(16000):
            chance.choices([run for _, run in operations],
                           [weight for weight, _ in operations])[0](chance.randrange(1, 8))
        self.game.call("session.focus", focused=False)
        self.wait(1)
        self.assertGreater(len(self.game.seen_events("control.step")), 100)
        self.assertEqual(len(self.game.seen_events("select.enter")),
                         len(self.game.seen_events("select.exit")))
        untouched = (-1, -1 / 3)  # where an odd count of steps starts
        for path in self.game.call("path.list", path="/control"):
            self.assertIn(path["value"], (0, *untouched))


class Momentum(CockpitTest):
    def shove(self, fields="0;0;1;0;;2", speed=1, pause=0):
        """Pushes a drawer of 1 m for 0.2 s, and lets go. It is then at a fifth of the speed."""
        self.start()
        self.control(1, "slider", f"a;{QUICK};{fields}", "tX;0;100")
        self.take_hold(HERE)
        for frame in range(1, 21):
            self.wait(0.01)
            self.game.set("spatial", {"right/grip": at(speed * frame / 100, 1.2, -0.5)})
        self.wait(0.004 + pause)
        self.trigger(False)

    def after(self, seconds):
        self.wait(seconds)
        return self.value("a")

    def test_a_drawer_slows_evenly_and_stops_after_v_squared_over_twice_the_friction(self):
        self.shove()
        self.assert_near([self.after(0.2), self.after(0.3), self.after(5)], [0.36, 0.45, 0.45], 0.005)

    def test_it_stops_dead_at_its_end(self):
        self.shove(speed=3)
        self.assert_near([self.after(0.1), self.after(0.06)], [0.89, 1], 0.015)

    def test_without_friction_or_from_a_still_hand_it_stays(self):
        for fields, pause in ("0;0;1;0", 0), ("0;0;1;0;;2", 0.1):
            self.shove(fields, pause=pause)
            self.assert_near(self.after(1), 0.2)

    def test_a_spring_takes_it_back_from_where_it_stops(self):
        self.shove("0.5;0;1;0;;2")
        self.assert_near([self.after(0.5), self.after(0.5), self.after(1)], [0.45, 0.2, 0], 0.005)

    def test_one_with_steps_ends_at_the_nearest_to_where_it_would_stop(self):
        for speed, end in (1, 0), (1.5, 1):
            self.shove("0;0;1;1;;2", speed)
            self.assertEqual(self.after(3), end)

    def test_a_hand_catches_it(self):
        self.shove()
        self.wait(0.2)
        self.game.set("spatial", {"right/grip": at(0.36, 1.2, -0.5)})
        self.trigger(True)
        self.assert_near(self.after(1), 0.36, 0.005)


if __name__ == "__main__":
    unittest.main()
