"""Hovering, selecting, holding and throwing."""
import collections
import random
import unittest

from space import RoomTest, at, looking, rounded

EYE = (0, 1, 0)


def script(**keys):
    def lua(value):
        if isinstance(value, list):
            return "{" + ", ".join(map(lua, value)) + "}"
        return str(value).lower() if isinstance(value, bool) else repr(value)
    fields = ", ".join(f"{key} = {lua(value)}" for key, value in keys.items())
    return ("function startup()\n"
            f"interact.interactor('right', {{ {fields} }})\n"
            "interact.action('fire', 'button')\nend")


class Rays(RoomTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.box(1, 0, 1, -2)

    def test_a_ray_hovers_selects_and_activates_with_its_colours(self):
        self.aim(at(0, 1, 0, yaw=90))
        self.assertEqual([self.get(name) for name in ("mode", "hover", "line", "box", "held")],
                         ["interact", 0, [0, 1, 0, -30, 1, 0], [], None])
        self.aim(at(*EYE))
        self.assertEqual([self.get(name) for name in ("hit", "normal", "color", "box_color")],
                         [[0, 1, -1.9], [0, 0, 1], "#ffffff", "#808080"])
        self.assertEqual(self.get("box")[:3] + self.get("box")[21:], [-0.1, 0.9, -2.1, 0.1, 1.1, -1.9])
        self.trigger(True)
        self.assertEqual([self.get(name) for name in ("select", "held", "color", "box_color")],
                         [1, at(0, 1, -2), "#0000ff", "#0000ff"])
        self.game.set("xr", {"right/squeeze/value": 1.0})
        self.trigger(False)
        self.aim(None)
        self.assertEqual(self.happened(), [f"right {event} 1" for event in (
            "hover.enter", "select.enter", "activate", "select.exit", "hover.exit")])

    def test_hover_and_select_pulse_that_hand(self):
        self.aim(at(*EYE), "left")
        self.wait(1)
        self.trigger(True, "left")
        self.assertEqual([(body["output"], rounded(body["value"][0]))
                          for body in self.game.events("device.output") if body["value"] != 1],
                         [("left/haptic", 0.3), ("left/haptic", 0), ("left/haptic", 0.6)])

    def test_a_trigger_that_was_down_before_selects_nothing(self):
        self.aim(at(0, 1, 0, yaw=90))
        self.trigger(True)
        self.aim(at(*EYE))
        self.assertEqual(self.happened(), ["right hover.enter 1"])

    def test_a_still_ray_follows_the_scene(self):
        self.aim(at(*EYE))
        self.box(2, 0, 1, -1, role="obstacle")
        self.game.call("scene.update", id=2, role="interactable")
        self.game.call("scene.move", ids=[2], poses=[at(5, 1, -1)])
        self.assertEqual(self.happened(), [f"right hover.{text}" for text in (
            "enter 1", "exit 1", "enter 2", "exit 2", "enter 1")])

    def test_layers_and_roles_hide_nodes_but_an_obstacle_always_blocks(self):
        self.box(2, 0, 1, -1, layers=2)
        self.box(3, 0, 1, -5, role="obstacle")
        self.aim(at(*EYE))
        self.game.call("interactor.update", interactor="right", layers=1)
        self.assertEqual(self.get("hover"), 1)
        self.game.call("interactor.update", interactor="right", roles=["teleport"])
        self.assertEqual((self.get("hover"), self.get("hit")), (0, [0, 1, -4.9]))

    def test_every_way_to_lose_a_selection_gives_its_exits_and_the_next_press_works(self):
        def add_devices():
            for device in "xr", "spatial":
                self.game.add(device)

        def call(method, **parameters):
            return lambda: self.game.call(method, **parameters)
        for lose, regain in (
            (call("scene.remove", id=1), lambda: self.box(1, 0, 1, -2)),
            (call("scene.update", id=1, role="obstacle"),
             call("scene.update", id=1, role="interactable")),
            (lambda: [self.aim(None), self.wait(0.31)], lambda: None),
            (lambda: [call("interactor.update", interactor="right", select=False)(),
                      call("scene.update", id=1, max_hover=0)()],
             lambda: [call("interactor.update", interactor="right", select="select_right")(),
                      call("scene.update", id=1, max_hover=9)()]),
            (call("session.focus", focused=False), call("session.focus", focused=True)),
            (call("interactor.update", interactor="right", enabled=False),
             call("interactor.update", interactor="right", enabled=True)),
            (lambda: [self.game.call("device.remove", device=d) for d in ("spatial", "xr")],
             add_devices),
            (call("session.reload"), lambda: None),
        ):
            self.trigger(False)
            self.aim(at(*EYE))
            self.trigger(True)
            self.wait(0.01)
            self.aim(at(0.05, 1, 0))
            self.assertEqual(self.happened()[-1], "right select.enter 1")
            lose()
            self.assertEqual(self.happened()[:2], ["right select.exit 1", "right hover.exit 1"])
            self.assertEqual(self.last_events[0]["velocity"], [0, 0, 0])
            regain()
            self.assertEqual(self.get("select"), 0)

    def test_a_held_node_follows_the_hand_and_its_stick_which_then_moves_nobody(self):
        self.aim(at(*EYE))
        self.trigger(True)
        self.aim(at(0, 1, 0, yaw=90))
        self.assertEqual(self.get("held"), rounded(at(-2, 1, 0, yaw=90)))
        self.stick(0, 1)
        self.wait(0.5)
        self.stick(1, 0)
        self.wait(0.5)
        self.assertEqual((self.get("hit"), self.get("held")), ([-2.9, 1, 0], at(-2.9, 1, -0.1)))
        self.stick(0, -1)
        self.wait(5)
        self.assertEqual(self.get("hit"), [-0.1, 1, 0])
        self.stick(0.7, 0.7)
        self.trigger(False)
        self.wait(1)
        self.assertEqual((self.get("mode"), self.get("/origin")), ("interact", at(0, 0, 0)))

    def throw(self, poses):
        self.aim(poses[0])
        self.trigger(True)
        for pose in poses:
            self.wait(0.01)
            self.aim(pose)
        self.trigger(False)
        (event,) = (body for body in self.take_events() if body["event"] == "select.exit")
        return [round(number, 2) + 0 for number in event["velocity"] + event["angular_velocity"]]

    def test_a_throw_is_in_the_scene_when_the_origin_is_turned(self):
        self.game.call("origin.set", pose=at(0, 0, -4, yaw=180))
        self.assertEqual(self.throw([at(0, 1, -0.03 * i) for i in range(10)]), [0, 0, 3, 0, 0, 0])

    def test_a_swing_throws_with_the_speed_of_the_node_and_its_spin(self):
        *velocity, wx, wy, wz = self.throw([at(0, 1, 0, yaw=0.5 * i - 2.5) for i in range(6)])
        self.assertEqual((wx, wy, wz), (0, 0.87, 0))
        self.assertAlmostEqual(velocity[0], -2 * 0.873, delta=0.02)

    def test_a_hand_that_has_stopped_throws_nothing(self):
        self.assertEqual(self.throw([at(0, 1, -0.03 * min(i, 5)) for i in range(12)]), [0] * 6)

    def test_a_node_passes_to_the_hand_that_holds_on(self):
        for side in "left", "right":
            self.aim(at(*EYE), side)
            self.trigger(True, side)
        self.assertEqual((self.get("select", "left"), self.get("select")), (1, 0))
        self.take_events()
        self.trigger(False, "left")
        self.assertEqual(self.happened(), ["left select.exit 1", "right select.enter 1"])

    def test_the_closest_with_room_left_wins(self):
        self.box(2, 0, 1, -3, max_select=2)
        self.box(3, 0, 1, -1, max_hover=1)
        self.aim(at(*EYE), "left")
        self.aim(at(*EYE))
        self.assertEqual((self.get("hover", "left"), self.get("hover")), (3, 1))
        self.game.call("scene.remove", id=3)
        for side in "left", "right":
            self.trigger(True, side)
        self.assertEqual((self.get("select", "left"), self.get("select")), (1, 2))
        self.trigger(False, "left")
        self.game.call("scene.remove", id=1)
        self.trigger(True, "left")
        self.assertEqual((self.get("select", "left"), self.get("select")), (2, 2))


class Touch(RoomTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.box(1, 0, 1, -0.5, size=0.01)

    def test_the_grip_comes_before_the_ray_and_carries_the_node(self):
        self.box(2, 0, 1, -3)
        self.game.set("spatial", {"right/aim": at(0, 1, -0.6), "right/grip": at(0, 1, -0.6)})
        self.assertEqual(self.get("hover"), 2)
        self.game.set("spatial", {"right/grip": at(0, 1, -0.55)})
        self.assertEqual((self.get("hover"), self.get("line")), (1, []))
        self.trigger(True)
        self.assertEqual(self.take_events()[-1]["by"], "grip")
        self.game.set("spatial", {"right/grip": at(1, 1, 0, yaw=90)})
        self.assertEqual(self.get("held"), rounded(at(1.05, 1, 0, yaw=90)))

    def presses(self):
        return [text.split()[1] for text in self.happened() if "select" in text]

    def test_a_fingertip_that_goes_through_in_one_report_presses_once_and_not_from_behind(self):
        for z in -0.47, -0.53, -0.535, -0.489, -0.491, -0.47:
            self.finger(0, 1, z)
        self.assertEqual(self.presses(), ["select.enter", "select.exit"])
        self.finger()
        for z in -0.53, -0.47:
            self.finger(0, 1, z)
        self.assertEqual(self.presses(), [])

    def test_a_mesh_is_not_pressed_on_the_way_out_of_its_back(self):
        self.game.call("scene.mesh", mesh=1, triangles=[0, 1, 2, 3, 4, 5], vertices=[
            number for z in (-0.02, 0.02) for number in (-1, -1, z, 1, -1, z, 0, 1, z)])
        self.game.call("scene.add", id=2, mesh=1, pose=at(0, 1, -2), role="interactable")
        for z in -2.05, -2, -2.05:
            self.finger(0, 1, z)
        self.assertEqual(self.presses(), [])
        for z in -1.95, -2:
            self.finger(0, 1, z)
        self.assertEqual(self.presses(), ["select.enter"])

    def test_a_poke_ends_with_the_node_or_the_tracking_and_the_next_works(self):
        def replace():
            self.game.call("scene.remove", id=1)
            self.box(1, 0, 1, -0.5, size=0.01)
        for end in replace, self.finger, lambda: None:
            self.finger(0, 1, -0.47)
            self.finger(0, 1, -0.5)
            end()
        self.assertEqual(self.presses(), ["select.enter", "select.exit"] * 2 + ["select.enter"])

    def test_a_simulated_bare_hand_pinches_to_select(self):
        self.start(bindings="[settings]\nsimulate_xr = yes")
        self.box(1, 0.2, 1.45, -2)
        for device in "keyboard", "mouse":
            self.game.add(device)
        self.game.set("keyboard", h=True)
        self.game.set("mouse", {"button/left": True})
        self.wait(0.2)
        self.assertEqual((self.get("select"), self.get("/dev/xr/input/right/trigger/value")), (1, 0))


class OtherInteractors(RoomTest):
    def test_a_gaze_that_dwells_selects_until_it_leaves(self):
        self.start(script=script(pose="/dev/spatial/input/gaze", dwell=1),
                   bindings="[settings]\ndwell_timing = 2")
        self.box(1, 0, 1, -2)
        for seconds in 1.5, 1:
            self.game.set("spatial", gaze=at(0, 1, 0, yaw=90))
            self.game.set("spatial", gaze=at(*EYE))
            self.wait(seconds)
        self.assertEqual((self.get("progress"), self.get("select")), (0.5, 0))
        self.take_events()
        self.wait(5)
        self.game.set("spatial", gaze=None)
        self.assertEqual(self.happened(), ["right select.enter 1", "right select.exit 1",
                                           "right hover.exit 1"])
        self.assertEqual((self.last_events[0]["t"], self.last_events[0]["by"]), (3.5, "dwell"))

    def test_a_cursor_casts_a_ray_from_the_games_camera(self):
        for pointer in "mouse", "lightgun":
            self.start(script=script(cursor=f"/dev/cursor/input/{pointer}", select="fire", fov=90,
                                     aspect=2), bindings="[mouse]\nfire = button/left")
            self.game.call("origin.set", pose=at(0, 5, 0, yaw=90))
            self.box(1, -2, 6, -2)
            for device in "cursor", "mouse":
                self.game.add(device)
            self.game.set("cursor", {pointer: [0.75, 0.25], f"{pointer}/active": True})
            self.game.set("mouse", {"button/left": True})
            self.assertEqual((self.get("select"), self.get("hit")), (1, [-1.9, 5.95, -1.9]))
            self.game.set("cursor", {f"{pointer}/active": False})
            self.assertEqual((self.get("select"), self.get("line")), (0, []))

    def test_a_projectile_meets_the_floor_where_it_should(self):
        self.start(script=script(pose="/dev/spatial/input/right/aim", line="projectile",
                                 velocity=10))
        for pitch, distance in (0, 5.528), (30, 10.924), (-30, 2.099):
            self.aim(at(0, 1.5, 0, pitch=pitch))
            self.assertEqual(self.get("hit"), [0, 0, -distance])
            self.assertEqual(self.get("line")[-3:], self.get("hit"))

    def test_a_projectile_falls_toward_its_reference_or_lasts_the_extra_time(self):
        self.start(script=script(pose="/dev/spatial/input/right/aim", line="projectile", samples=3,
                                 velocity=10, acceleration=8))
        self.game.call("scene.add", id=1, pose=at(-5, 0, 0, roll=90))  # up is -X: we are below it
        self.game.call("interactor.update", interactor="right", reference=1)
        self.aim(at(*EYE))
        self.assertEqual(self.get("line"), [0, 1, 0, 0.25, 1, -2.5, 1, 1, -5])

    def test_limits_hold_between_players(self):
        self.start(players=2)
        self.box(1, 0, 1, -2)
        self.game.call("player.assign", device="xr", player=2, share=True)
        self.game.call("player.assign", device="spatial", player=2, share=True)
        self.aim(at(*EYE))
        self.trigger(True)
        self.assertEqual([(self.get("hover", player=n), self.get("select", player=n))
                          for n in (1, 2)], [(1, 1), (1, 0)])

    def test_the_profile_changes_the_colours(self):
        self.start(bindings="[settings]\nhover_color = #FF8800\nray_color = orange")
        self.box(1, 0, 1, -2)
        self.aim(at(*EYE))
        self.assertEqual(self.get("color"), "#ff8800")
        self.assertIn(":3: warning: ray_color must be a colour", self.daemon.log())


class Mistakes(RoomTest):
    POSE = "/dev/spatial/input/right/aim"

    def test_a_bad_declaration_names_its_cause(self):
        for keys, cause in (
            ({"pose": self.POSE, "selcet": "fire"}, ':2: "selcet" is not a key.*"select"'),
            ({"pose": self.POSE, "select": "fier"}, '"right": .*"fier".*"fire"'),
            ({"pose": "fire"}, '"pose" takes the type pose'),
            ({"pose": "/dev/spatial/input/rihgt/aim"}, "rihgt"),
            ({"select": "fire"}, 'needs a "pose"'),
            ({"pose": self.POSE, "samples": 129}, "from 2 to 128"),
            ({"pose": self.POSE, "samples": 2.5}, "an integer"),
            ({"pose": self.POSE, "line": "curved"}, "projectile"),
            ({"pose": self.POSE, "roles": ["wall"]}, '"wall" is not a role'),
            ({"pose": self.POSE, "enabled": 1}, "true or false"),
        ):
            with self.subTest(keys):
                self.assertRegex(self.refusal(self.connect(), "session.open", app="test",
                                              script=script(**keys)).message, cause)

    def test_there_are_sixteen_at_most(self):
        many = "function startup() for i = 1, %d do interact.interactor('i' .. i, {pose = '%s'}) end end"
        self.open(script=many % (16, self.POSE))
        self.assertIn("limit of 16", self.refusal(self.connect(), "session.open", app="test",
                                                  script=many % (17, self.POSE)).message)

    def test_a_bad_update_changes_nothing_and_a_good_one_outlives_a_reload(self):
        self.start()
        self.aim(at(*EYE))
        self.game.call("interactor.update", interactor="right", distance=5)
        for parameters, cause in (({"interactor": "rigth"}, '"right"'), ({"select": "no"}, '"no"'),
                                  ({"reference": 7}, "7"), ({"fov": 180}, "179"),
                                  ({"roles": [1]}, "list of roles")):
            self.assertIn(cause, self.refusal(self.game, "interactor.update", **{
                "interactor": "right", "distance": 9, **parameters}).message)
        self.game.call("session.reload")
        self.assertEqual(self.get("hit"), [0, 1, -5])


class Chance(RoomTest):
    def test_every_enter_gets_its_exit_and_no_limit_is_passed(self):
        chance = random.Random(6)
        self.start(players=2)
        for device in "xr", "spatial", "hand":
            self.game.call("player.assign", device=device, player=2, share=True)

        def place():
            return [chance.choice([-0.3, 0, 0.3]), 1, chance.choice([-0.5, -1])]

        def side():
            return chance.choice(["left", "right"])

        def tell(method, **parameters):
            self.game.notify(method, **parameters)

        steps = [
            *[lambda: self.aim(chance.choice([None, *[looking(EYE, place())] * 8]), side())] * 4,
            *[lambda: self.trigger(chance.random() < 0.6, side())] * 4,
            lambda: self.stick(*chance.choice([(0, 0), (0, 0), (0, 1)])),
            lambda: self.game.set("spatial", {"left/grip": chance.choice([None, at(*place())])}),
            lambda: self.finger(*chance.choice([(), place(), (0, 1, 0)])),
            lambda: tell("scene.add", id=chance.randint(1, 4), sphere=0.1, pose=at(*place()),
                         role="interactable", max_hover=3),
            lambda: tell("scene.remove", id=chance.randint(1, 12)),
            lambda: tell("scene.move", ids=[chance.randint(1, 4)], poses=[at(*place())], dt=0.01),
            lambda: tell("session.focus", focused=chance.random() < 0.9),
            lambda: tell("keyboard.show", pose=at(0.5, 1, -0.7)),
            lambda: tell("keyboard.hide"),
            lambda: tell("origin.set", pose=at(0, 0, 0)),
            lambda: tell("session.reload") if chance.random() < 0.05 else self.wait(0.01),
        ]
        for _ in range(6000):
            chance.choice(steps)()
        self.game.call("session.focus", focused=False)

        claims = {"hover": {}, "select": {}}
        totals = collections.Counter()
        for body in self.take_events():
            kind, _, edge = body["event"].partition(".")
            who = body["player"], body["interactor"]
            totals[body["event"]] += 1
            if edge == "enter":
                self.assertNotIn(who, claims[kind])
                claims[kind][who] = body["id"]
                if body["id"] != 100:
                    self.assertLessEqual(list(claims[kind].values()).count(body["id"]),
                                         3 if kind == "hover" else 1)
            elif edge == "exit":
                self.assertEqual(claims[kind].pop(who), body["id"])
        self.assertEqual(claims, {"hover": {}, "select": {}})
        self.assertGreater(totals["select.enter"], 100)


if __name__ == "__main__":
    unittest.main()
