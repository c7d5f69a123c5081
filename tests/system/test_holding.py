"""Taking and holding things, sockets and panels. The plain cases of each are in cases/."""
import math
import random
import unittest

from space import RoomTest, at, rounded
from test_hands import FRAME, HEAD, PALM_TO_FACE, hand
from test_interactors import script


class HoldingTest(RoomTest):
    def setUp(self):
        super().setUp()
        self.start()

    def place(self, pose, side="right"):
        self.game.set("spatial", {f"{side}/aim": pose, f"{side}/grip": pose})

    def squeeze(self, down, side="right"):
        self.game.set("xr", {f"{side}/squeeze/value": float(down)})

    def part(self, node, parent, *position, **keys):
        self.game.call("scene.add", id=node, parent=parent, pose=at(*position), **keys)

    def exit_event(self):
        (event,) = (body for body in self.take_events() if body["event"] == "select.exit")
        return event

    def deeds(self):
        return [text.split()[1] for text in self.happened() if "hover" not in text]


class Buttons(HoldingTest):
    def test_what_the_trigger_took_the_squeeze_activates_and_does_not_keep(self):
        self.box(1, 0, 1, -0.5)
        self.place(at(0, 1, -0.4))
        self.trigger(True)
        self.squeeze(True)
        self.trigger(False)
        self.assertEqual(self.deeds(), ["select.enter", "activate", "select.exit"])

    def test_a_squeeze_activates_what_it_cannot_take(self):
        self.box(1, 0, 1, -2)
        self.box(2, 1, 1, -0.5, max_select=0)
        for x in 0, 1:
            self.place(at(x, 1, -0.4))
            self.squeeze(True)
            self.squeeze(False)
        self.game.call("interactor.update", interactor="right", grab=False)
        self.place(at(0, 1, -1.9))
        self.squeeze(True)
        self.assertEqual(self.deeds(), ["activate"] * 3)

    def test_a_squeeze_takes_a_lever(self):
        self.game.call("scene.add", id=1, pose=at(0, 1, -0.5), control={
            "type": "lever;knob", "action": "gear;1e6;1e9;0;0;1;0", "animation": "rZ;0;90"})
        self.part(2, 1, 0.2, 0, 0, name="knob", sphere=0.02)
        self.place(at(0.2, 1, -0.5))
        self.squeeze(True)
        self.place(at(0.1414, 1.1414, -0.5))
        self.wait(0.1)
        self.assertEqual(self.get("/control/gear"), 0.5)

    def test_a_player_can_move_grabbing_to_another_button(self):
        self.start(bindings="[xr]\ngrab_right = right/b/click")
        self.box(1, 0, 1, -0.5)
        self.place(at(0, 1, -0.4))
        self.squeeze(True)
        self.game.set("xr", {"right/b/click": True})
        self.assertEqual(self.deeds(), ["activate", "select.enter"])


class Sticks(HoldingTest):
    def test_a_ray_without_move_and_rotate_leaves_the_stick_alone(self):
        self.game.call("interactor.update", interactor="left", move=False, rotate=False)
        self.box(1, 0, 1, -2)
        self.aim(at(0, 1, 0), "left")
        self.trigger(True, "left")
        self.stick(0, 1, "left")
        self.wait(1)
        self.assertEqual((self.get("/origin"), self.get("held", "left")), (at(0, 0, -2), at(0, 1, -4)))

    def test_a_hand_teleports_with_what_it_has_touched(self):
        self.box(1, 0, 1, -0.5)
        self.place(at(0, 1, -0.38))
        self.trigger(True)
        self.stick(0, 1)
        x, _, z = self.get("hit")
        self.stick(0, 0)
        self.assertLess(z, -5)
        self.assertEqual(self.get("held"), rounded(at(x, 1, z - 0.5)))

    def test_a_walk_goes_on_when_the_ray_crosses_a_panel(self):
        self.box(1, 0, 1, -9, role="panel")
        self.stick(0, 1, "left")
        self.aim(at(0, 1, 0), "left")
        self.wait(1)
        self.assertEqual([self.get(path, "left") for path in ("hover", "scroll", "/origin")],
                         [1, [0, 0], at(0, 0, -2)])


class BareHands(HoldingTest):
    OPEN, PINCH, FIST = hand(), hand(0.01, bend=20), hand(0.01, bend=75)
    LOST = dict.fromkeys(OPEN)

    def show(self, joints, frames=3):
        for _ in range(frames):
            self.wait(FRAME)
            self.game.set("hand", joints)

    def add_ball(self):
        self.game.call("scene.add", id=1, sphere=0.06, pose=at(0, 0.95, -0.08), role="interactable")
        self.show(self.OPEN)

    def test_a_fist_takes(self):
        self.add_ball()
        self.show(self.FIST)
        self.show(self.OPEN)
        self.assertEqual(self.deeds(), ["select.enter", "select.exit"])

    def test_a_pinch_that_tightens_to_a_fist_and_loosens_again_holds_on(self):
        self.add_ball()
        for joints in self.PINCH, self.FIST, self.PINCH:
            self.show(joints)
        self.assertEqual(self.deeds(), ["select.enter", "activate"])
        self.show(self.OPEN)
        self.assertEqual(self.deeds(), ["select.exit"])

    def test_a_closed_hand_holds_on_while_it_is_out_of_sight(self):
        self.add_ball()
        for joints in self.PINCH, self.FIST:
            self.show(joints)
            self.show(self.LOST, 20)
            self.show(joints)
            self.assertEqual(self.deeds(), ["select.enter"])
            self.show(self.LOST, 30)
            self.assertEqual(self.deeds(), ["select.exit"])
            self.show(self.OPEN)

    def test_a_hand_that_has_loosened_or_turned_to_the_face_holds_on_through_a_gap(self):
        self.add_ball()
        self.game.set("spatial", head=HEAD)
        for tight, later in ((self.PINCH, hand(0.022, bend=20)), (self.FIST, hand(0.05, bend=44)),
                             (self.PINCH, hand(0.01, bend=20, wrist=PALM_TO_FACE))):
            for joints in self.OPEN, tight, later, self.LOST, later:
                self.show(joints)
            self.assertEqual((self.get("select"), self.get("/action/menu")), (1, False))
            self.show(self.OPEN, 30)

    def test_three_fingers_keep_what_a_fist_took_while_the_index_finger_activates(self):
        self.add_ball()
        self.show(hand(0.05, bend=70))
        for index in [*range(70, 0, -8), *range(0, 71, 7), 0, 70, 0]:
            self.show(hand(0.05, bend=70, index=index), 1)
        self.assertEqual(self.deeds(), ["select.enter", "activate", "activate"])
        self.show(self.OPEN)
        self.assertEqual(self.deeds(), ["select.exit"])

    def test_a_fist_that_opens_lets_go_in_that_report(self):
        self.add_ball()
        self.show(self.FIST, 30)
        self.show(hand(0.05, bend=30), 1)
        self.assertEqual(self.get("select"), 0)

    def test_a_curled_finger_presses_nothing(self):
        self.game.call("scene.add", id=1, box=[1, 1, 0.1], pose=at(0, 1, -0.6), role="panel")
        for bend, presses in (75, 0), (0, 1):
            for z in -0.2, -0.47, -0.2:
                self.show(hand(bend=75, index=bend, wrist=at(0, 1, z)))
                self.assertEqual(self.get("/dev/hand/input/right/index_tip")[2] < -0.5, z < -0.2)
            self.assertEqual(self.deeds().count("select.enter"), presses)

    def test_a_gaze_borrows_the_hand_that_pinches(self):
        self.start(script=script(pose="/dev/spatial/input/gaze", select="fire"),
                   bindings="[hand]\nfire = left/pinch/click, right/pinch/click")
        self.box(1, 0, 1.6, -2)
        self.game.set("spatial", gaze=at(0, 1.6, 0))
        self.show(self.OPEN)
        self.show(hand(0.01, side="left"))
        self.game.set("spatial", gaze=at(0, 1.6, 0, yaw=40))
        self.show(hand(0.01, side="left", wrist=at(0.3, 1, 0)), 90)
        self.assertEqual(self.get("held"), at(0.3, 1.6, -2))


class AttachPoints(HoldingTest):
    def setUp(self):
        super().setUp()
        self.box(1, 0, 1, -0.5, max_select=2)

    def test_each_hand_has_its_own(self):
        self.part(2, 1, -0.1, 0, 0, attach="left")
        self.game.call("scene.add", id=3, parent=1, pose=at(0.1, 0, 0, yaw=90), attach="right")
        for side, in_hand in ("left", at(0.1, 0, 0)), ("right", at(0, 0, -0.1, yaw=-90)):
            self.place(at(0, 1, -0.4, pitch=20), side)
            self.trigger(True, side)
            self.assertEqual(self.get("held_in_hand", side), rounded(in_hand))
            self.trigger(False, side)

    def test_it_points_along_the_aim_and_not_along_the_handle(self):
        self.part(2, 1, 0, 0, 0, attach="either")
        self.game.set("spatial", {"right/aim": at(0, 1, -0.45), "right/grip": at(0, 1, -0.4, pitch=60)})
        self.trigger(True)
        self.assertEqual(self.get("held"), at(0, 1, -0.4))
        self.assertEqual(self.get("held_in_hand"), rounded(at(0, 0, 0, pitch=-60)))

    def test_the_hand_on_the_handle_leads_even_if_it_comes_second(self):
        self.part(2, 1, 0, 0, 0.1, attach="right")
        self.place(at(0, 1, -0.6), "left")
        self.trigger(True, "left")
        self.place(at(0, 1, -0.38))
        self.trigger(True)
        self.wait(0.3)
        self.assertEqual(self.get("held", "left"), at(0, 1, -0.48))

    def test_only_the_last_hand_throws(self):
        for side, x in ("left", -0.1), ("right", 0.1):
            self.place(at(x, 1, -0.5), side)
            self.trigger(True, side)
        for step in range(1, 8):
            self.wait(0.01)
            self.game.set("spatial", {"left/grip": at(-0.1, 1 + step / 50, -0.5),
                                      "right/grip": at(0.1, 1 + step / 50, -0.5)})
        self.take_events()
        self.game.set("xr", {"left/trigger/value": 0.0, "right/trigger/value": 0.0})
        self.assertEqual([(body.get("still_held"), rounded(body["velocity"]))
                          for body in self.take_events() if body["event"] == "select.exit"],
                         [(True, [0, 0, 0]), (None, [0, 2, 0])])


class Wholes(HoldingTest):
    def setUp(self):
        super().setUp()
        self.game.call("scene.add", id=1, pose=at(0, 1, -2), role="interactable", whole=True)
        self.part(2, 1, -0.5, 0, 0, box=[0.1] * 3)
        self.part(3, 1, 0.5, 0, 0, box=[0.1] * 3)

    def test_the_parts_are_hovered_as_one_with_one_box(self):
        for x, part in (-0.5, 2), (0.5, 3):
            self.aim(at(x, 1, 0))
            self.assertEqual(self.get("part"), part)
        self.assertEqual(self.happened(), ["right hover.enter 1"])
        self.assertEqual(self.get("box")[:3] + self.get("box")[21:], [-0.6, 0.9, -2.1, 0.6, 1.1, -1.9])

    def test_a_whole_within_a_whole_is_a_thing_of_its_own(self):
        self.game.call("scene.update", id=3, whole=True, role="interactable")
        self.aim(at(0.5, 1, 0))
        self.assertEqual(self.get("hover"), 3)

    def test_a_hold_outlasts_its_part_but_not_the_whole(self):
        self.aim(at(0.5, 1, 0))
        self.trigger(True)
        self.game.call("scene.remove", id=3)
        self.assertEqual(self.get("select"), 1)
        self.game.call("scene.remove", id=1)
        self.assertEqual(self.get("select"), 0)


class NearMisses(HoldingTest):
    def test_the_smallest_angle_wins_and_a_true_hit_beats_it(self):
        self.box(1, 0.16, 1, -1)  # 3.1 degrees off
        self.box(2, -0.25, 1, -5)  # 1.7
        self.aim(at(0, 1, 0))
        self.assertEqual(self.get("hover"), 2)
        self.box(3, 0, 1, -8)
        self.assertEqual(self.get("hover"), 3)

    def test_nothing_is_forgiven_behind_a_wall_or_without_a_cone(self):
        self.box(1, 0.2, 1, -3)
        self.box(2, 0, 1, -2, size=0.5, role="obstacle")
        self.aim(at(0, 1, 0))
        self.assertEqual(self.get("hover"), 0)
        self.game.call("scene.remove", id=2)
        self.assertEqual(self.get("hover"), 1)
        self.game.call("interactor.update", interactor="right", cone=0)
        self.assertEqual(self.get("hover"), 0)

    def test_a_thing_before_a_wall_is_found_however_many_lie_behind_it(self):
        self.game.call("scene.add", id=1, box=[2, 2, 0.01], pose=at(0, 1, -3))
        for node in range(200, 300):
            self.box(node, node % 10 / 50, 1, -node / 50, size=0.005)
        self.box(2, 0.3, 1, -2.8)
        self.aim(at(0, 1, 0))
        self.assertEqual(self.get("hover"), 2)

    def test_a_squeeze_pulls_and_the_flight_is_no_throw(self):
        self.box(1, 0, 1, -3, pull=True)
        self.place(at(0, 1, 0))
        self.squeeze(True)
        self.wait(0.1)
        self.assertEqual(self.get("held"), at(0, 1, -1.55))
        self.squeeze(False)
        self.assertEqual(self.exit_event()["velocity"], [0, 0, 0])


class Sockets(HoldingTest):
    def setUp(self):
        super().setUp()
        self.box(1, 0, 1, -0.5, size=0.05)
        self.game.call("scene.add", id=9, socket=0.2, pose=at(0.5, 1, -0.5))
        self.place(at(0, 1, -0.5))
        self.trigger(True)
        self.place(at(0.4, 1, -0.5))

    def test_it_is_full_while_a_thing_sits_in_it(self):
        self.box(2, 0.5, 1, -0.5, size=0.05)
        self.assertEqual(self.get("socket"), 0)
        self.game.call("scene.update", id=2, pose=at(0.6, 1, -0.5))
        self.assertEqual((self.get("socket"), self.get("socket_pose")), (9, at(0.5, 1, -0.5)))

    def test_it_is_offered_to_one_hand_at_a_time(self):
        self.box(2, -0.3, 1, -0.5, size=0.05)
        self.place(at(-0.3, 1, -0.5), "left")
        self.trigger(True, "left")
        self.place(at(0.5, 1, -0.5), "left")
        self.assertEqual((self.get("socket"), self.get("socket", "left")), (9, 0))

    def test_it_catches_nothing_else_in_the_half_second_that_the_game_has_to_fill_it(self):
        self.box(2, -0.3, 1, -0.5, size=0.05)
        self.place(at(-0.3, 1, -0.5), "left")
        self.trigger(True, "left")
        self.place(at(0.5, 1, -0.5), "left")
        self.trigger(False)
        self.assertEqual(self.exit_event()["socket"], 9)
        for x, socket in (0.51, 0), (0.52, 9):
            self.wait(0.3)
            self.place(at(x, 1, -0.5), "left")
            self.assertEqual(self.get("socket", "left"), socket)

    def test_it_moves_and_goes_with_its_node(self):
        self.game.call("scene.move", ids=[9], poses=[at(0.7, 1, -0.5)])
        self.assertEqual(self.get("socket"), 0)
        self.place(at(0.6, 1, -0.5))
        self.assertEqual(self.get("socket"), 9)
        self.game.call("scene.remove", id=9)
        self.trigger(False)
        self.assertNotIn("socket", self.exit_event())

    def test_a_thing_does_not_go_into_its_own(self):
        self.game.call("scene.update", id=9, parent=1, pose=at(0.4, 0, 0))
        self.assertEqual(self.get("socket"), 0)

    def test_the_torso_turns_only_with_a_head_that_has_turned_far(self):
        for head, torso in (40, 0), (90, 45), (10, 45):
            self.game.set("spatial", head=at(0, 1.6, 0, yaw=head))
            self.assertEqual(self.get("/torso")[3:], rounded(at(0, 0, 0, yaw=torso)[3:]))


class Panels(HoldingTest):
    def test_its_coordinates_turn_and_scale_with_it(self):
        self.game.call("scene.add", id=1, box=[1, 1, 1], scale=[0.4, 0.2, 0.01], role="panel",
                       pose=at(-1, 1, 0, yaw=90))
        self.aim(at(0, 1.1, -0.1, yaw=90))
        self.assertEqual(self.get("local_hit"), [0.25, 0.5, 1])

    def test_a_shaking_ray_clicks_and_a_lost_or_dragging_one_does_not(self):
        self.box(1, 0, 1, -2, size=0.5, role="panel")
        for pose, clicked in (at(0, 1, 0, yaw=1), True), (at(0, 1, 0, yaw=2), None), (None, None):
            self.aim(at(0, 1, 0))
            self.trigger(True)
            self.aim(pose)
            self.wait(0.5)
            self.trigger(False)
            self.assertEqual(self.exit_event().get("clicked"), clicked)

    def test_a_poke_at_a_slant_clicks_and_one_that_slides_further_than_it_sinks_drags(self):
        self.box(1, 0, 1, -0.6, role="panel")
        for slide, clicked in (0, True), (0.03, None):
            for depth, x in (-0.02, 0), (0.01, 0), (0.03, 0), (0.03, slide), (0.01, 0), (-0.02, 0):
                self.finger(x + depth * 0.6, 1, -0.5 - depth)
            self.assertEqual(self.exit_event().get("clicked"), clicked)

    def test_a_controllers_tip_does_not_poke_what_the_hand_reaches_for(self):
        self.box(1, 0, 1, -0.5)
        for z in -0.35, -0.45:
            self.aim(at(0, 1, z))
        self.assertEqual(self.deeds(), [])


class Simulator(HoldingTest):
    def test_one_hand_keeps_its_hold_while_the_other_joins_it(self):
        self.start(bindings="[settings]\nsimulate_xr = yes")
        self.game.call("scene.add", id=1, box=[0.2, 0.05, 0.05], pose=at(0, 1.42, -0.35),
                       role="interactable", max_select=2, resize=[0.1, 10])
        for device in "keyboard", "mouse":
            self.game.add(device)
        self.game.set("mouse", {"button/right": True})
        self.game.set("keyboard", g=True)
        self.game.set("mouse", {"button/right": False})
        self.game.set("keyboard", g=False, leftshift=True)
        self.game.set("mouse", {"button/right": True})
        self.game.set("keyboard", a=True)
        self.wait(1)  # the left hand goes 0.4 m, which doubles the distance between the two
        self.assertEqual(self.get("held_scale"), [2, 2, 2])
        self.game.set("mouse", {"button/right": False})
        self.game.set("keyboard", a=False, leftshift=False, space=True)
        self.assertEqual(self.get("select"), 1)
        self.game.set("keyboard", g=True)
        self.assertEqual(self.get("select"), 0)

    def test_a_fist_that_points_and_closes_again_activates(self):
        self.start(bindings="[settings]\nsimulate_xr = yes")
        self.box(1, 0.2, 1.42, -0.35)
        for device in "keyboard", "mouse":
            self.game.add(device)
        for device, values in (("keyboard", {"h": True}), ("mouse", {"button/right": True}),
                               ("keyboard", {"f": True}), ("keyboard", {"f": False})):
            self.game.set(device, values)
            self.wait(0.3)
        self.assertEqual(self.deeds(), ["select.enter", "activate"])


class Chance(HoldingTest):
    def test_two_hands_agree_on_a_finite_pose_while_the_scene_changes_under_them(self):
        chance = random.Random(3)

        def pose():
            return at(chance.choice([0, 0.1]), 1, chance.choice([-0.4, -0.5]),
                      yaw=chance.choice([0, 0, 180]), pitch=chance.choice([0, 0, 90]))

        def side():
            return chance.choice(["left", "right"])

        def node():
            return chance.randint(1, 4)

        def change():
            key, values = chance.choice([
                ("whole", [True, False]), ("pull", [True, False]), ("socket", [0, 0.3]),
                ("attach", ["none", "left", "right", "either", "support", "socket"]),
                ("resize", [[0, 0], [0.5, 2]]), ("scale", [1, 2, [1, -1, 3]]), ("pose", [pose()]),
                ("role", ["interactable"] * 3 + ["panel"]), ("parent", [0, node()])])
            self.game.notify("scene.update", id=node(), **{key: chance.choice(values)})

        steps = [
            *[lambda: self.place(chance.choice([None, *[pose()] * 8]), side()), change] * 3,
            *[lambda: self.trigger(chance.random() < 0.7, side())] * 3,
            lambda: self.squeeze(chance.random() < 0.5, side()),
            lambda: self.wait(0.1),
            lambda: self.game.notify("scene.add", id=node(), sphere=0.08, pose=pose(),
                                     role="interactable", max_select=2),
            lambda: self.game.notify("scene.remove", id=chance.randint(1, 16)),
        ]
        shared = 0
        for _ in range(3000):
            chance.choice(steps)()
            left, right = (self.get("held", name) for name in ("left", "right"))
            self.assertTrue(all(map(math.isfinite, (left or []) + (right or []))))
            if left and right and self.get("select", "left") == self.get("select"):
                shared += 1
                self.assertEqual(left, right)
        self.assertGreater(shared, 50)


class Mistakes(HoldingTest):
    def test_a_bad_key_names_its_cause(self):
        for keys, cause in (({"attach": "rigth"}, "right"), ({"resize": [2, 1]}, "the least scale"),
                            ({"resize": [0, 1]}, "over 0"), ({"resize": 2}, "resize"),
                            ({"socket": -1}, "socket"), ({"accepts": 0.5}, "accepts"),
                            ({"whole": 1}, "whole")):
            with self.subTest(keys):
                self.assertIn(cause, self.refusal(self.game, "scene.add", id=1, **keys).message)


if __name__ == "__main__":
    unittest.main()
