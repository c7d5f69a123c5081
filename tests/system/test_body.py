"""The body: walls, steps, slopes, falls, and a head that goes where the body cannot.

The player starts at the scene's zero with their eyes at 1.7 m, and walks along -Z at 2 m/s.
"""
import math
import random
import unittest

from space import BodyTest, at, looking


class Walls(BodyTest):
    def test_a_walk_slides_along_a_wall_and_ends_in_its_corner(self):
        self.start()
        self.block(1, z=(-1.1, -1))
        self.block(2, x=(3, 3.1))
        self.walk(2, 0.6, 0.8)
        self.assert_feet(2.4, 0, -0.8, within=0.005)
        self.walk(2, 0.6, 0.8)
        self.assert_feet(2.8, 0, -0.8)

    def test_a_long_slide_far_from_the_scenes_zero_never_gets_into_a_slanted_wall(self):
        self.start()
        self.game.call("origin.set", pose=at(900, 0, 900))
        self.game.call("scene.add", id=1, box=[100, 3, 0.001], pose=at(900, 0, 899, yaw=30))
        self.walk(20)
        x, _, z = self.feet()
        self.assertAlmostEqual((x - 900) * 0.5 + (z - 899) * math.sqrt(0.75), 0.201, delta=0.002)
        self.assertGreater(x, 915)

    def test_no_speed_gets_through_a_mesh_that_has_no_thickness(self):
        self.start(bindings="[settings]\nwalk_speed = 100")
        self.game.call("scene.mesh", mesh=1, vertices=[-9, -1, -5, 9, -1, -5, 0, 9, -5],
                       triangles=[0, 1, 2])
        self.game.call("scene.add", id=1, mesh=1)
        self.walk(0.2)
        self.assert_feet(0, 0, -4.8)

    def test_a_beam_stops_a_player_until_they_duck(self):
        self.start()
        self.block(1, y=(1.4, 2), z=(-1.2, -1))
        self.walk(1)
        self.assert_feet(0, 0, -0.8)
        self.head(0, 1.25, 0)
        self.walk(1)
        self.assert_feet(0, 0, -2.8)

    def test_what_stops_a_body_goes_by_role_and_layer(self):
        door = {"type": "lever", "action": "door", "animation": "rY;0;90"}
        for keys, z in (({"role": "teleport"}, -0.8), ({"role": "climb"}, -0.8),
                        ({"role": "interactable", "control": door}, -0.8),
                        ({"role": "interactable"}, -2), ({"role": "panel"}, -2), ({"layers": 2}, -2)):
            self.start()
            self.game.call("body.set", layers=1)
            self.block(1, z=(-1.1, -1), **keys)
            self.walk(1)
            self.assert_feet(0, 0, z)

    def test_a_door_stops_a_walk_until_a_shove_has_swung_it_open(self):
        self.start()
        self.game.call("scene.add", id=1, pose=at(-0.45, 0, -0.6), control={
            "type": "lever;handle", "action": "door;4;;;0;1;0;;0.8", "animation": "rY;0;100"})
        self.block(2, x=(0, 0.9), y=(0, 2), z=(-0.02, 0.02), parent=1)
        self.game.call("scene.add", id=3, parent=1, name="handle", sphere=0.09, pose=at(0.8, 1.1, 0))
        self.walk(1)
        self.assert_feet(0, 0, -0.38)
        for degrees in range(0, 21, 2):
            angle = math.radians(degrees)
            self.wait(0.0125)
            self.game.set("spatial", {"right/grip": at(0.8 * math.cos(angle) - 0.45, 1.1,
                                                       -0.8 * math.sin(angle) - 0.15)})
            self.trigger(degrees < 20)
        self.wait(2)  # 160° a second would take it 1.6² / (2 × 0.8) of its range further
        self.assertEqual(self.get("/control/door"), 1)
        self.walk(1)
        self.assert_feet(0, 0, -2.38)

    def test_a_shield_in_the_hand_and_a_box_all_around_stop_nobody(self):
        self.start()
        self.block(1, y=(-20, 20))
        self.box(2, 0, 1.2, -0.4)
        self.game.call("scene.add", id=3, parent=2, box=[0.3, 0.5, 0.01], pose=at(0, 0, -0.2))
        self.game.set("spatial", {"right/grip": at(0, 1.2, -0.3)})
        self.trigger(True)
        self.walk(1)
        self.assert_feet(0, 0, -2)

    def test_a_game_with_physics_of_its_own_turns_the_body_off(self):
        self.start()
        self.game.call("body.set", enabled=False)
        self.game.call("origin.set", pose=at(0, 1, 0))
        self.block(1, z=(-1.1, -1))
        self.walk(1)
        self.assert_feet(0, 1, -2)
        self.assertEqual(self.get("/body/state"), "placed")

    def test_bad_options_change_nothing(self):
        self.start()
        self.block(1, z=(-1.1, -1))
        for key, value in ("radius", 0), ("step", 2), ("slope", 90), ("gravity", -1), ("layers", -1):
            self.assertIn(key, self.refusal(self.game, "body.set", enabled=False,
                                            **{key: value}).message)
        self.game.call("body.set", radius=0.5)
        self.walk(1)
        self.assert_feet(0, 0, -0.5)


class Ground(BodyTest):
    def test_a_step_of_30_cm_is_taken_and_one_of_32_is_not(self):
        # The lowest sphere's centre is 0.5 m up, and so meets that edge √(0.2² - 0.18²) before it.
        for height, feet in (0.3, (0, 0.3, -2)), (0.32, (0, 0, -1 + 0.0872)):
            self.start()
            self.block(1, y=(0, height), z=(-9, -1))
            self.walk(1)
            self.assert_feet(*feet)

    def test_the_view_takes_a_step_at_two_metres_a_second(self):
        self.start()
        self.block(1, y=(0, 0.2), z=(-9, -0.999))
        self.walk(0.548)
        self.assert_feet(0, 0.1, -1.096, within=0.005)

    def test_slopes_of_up_to_45_degrees_are_followed_up_and_down(self):
        for degrees in 10, 44:
            self.start()
            self.game.call("scene.add", id=1, box=[5, 1e-5, 5], pose=at(0, 0, -1, pitch=degrees))
            self.walk(1)
            self.assert_feet(0, math.tan(math.radians(degrees)), -2)
            self.game.call("path.watch", paths=["/body/state"])
            self.walk(1, 0, -1)
            self.assert_feet(0, 0, 0)
            self.assertNotIn("falling", self.game.values("/body/state"))

    def test_a_steeper_slope_is_a_wall(self):
        self.start()
        self.game.call("scene.add", id=1, box=[5, 1e-5, 5], pose=at(0, 0, -1, pitch=50))
        self.walk(3)
        # The lowest sphere touches it where it is 0.2 / cos 50° under that sphere's centre.
        sunk = 0.5 - 0.2 / math.cos(math.radians(50))
        self.assert_feet(0, 0, -1 - sunk / math.tan(math.radians(50)))

    def test_a_gap_between_planks_swallows_nobody(self):
        self.start()
        self.block(1, y=(1.9, 2), z=(-1, 1))
        self.block(2, y=(1.9, 2), z=(-3, -1.15))
        self.game.call("origin.set", pose=at(0, 2, 0))
        self.walk(1)
        self.assert_feet(0, 2, -2)

    def test_a_player_falls_when_their_ground_goes(self):
        self.start()
        self.block(1, y=(4.9, 5))
        self.game.call("origin.set", pose=at(0, 5, 0))
        self.walk(0.5)
        self.assertEqual(self.get("/body/ground"), 1)
        self.game.call("scene.remove", id=1)
        self.wait(0.5)
        self.assert_feet(0, 5 - 9.8 * 0.5**2 / 2, -1)
        self.assertEqual(self.get("/body/state"), "falling")
        self.wait(0.6)
        self.assert_feet(0, 0, -1)
        self.assertEqual((self.get("/body/state"), self.get("/body/ground")), ("standing", 100))

    def test_without_a_floor_a_player_comes_back_down_to_where_the_game_put_them(self):
        self.start()
        self.game.call("scene.remove", id=100)
        self.game.call("origin.set", pose=at(0, 10, 0))
        for step in 1, 2, 3:
            self.block(step, y=(10, 10 + 0.25 * step), z=(-2, -0.4 * step))
        self.walk(0.9)
        self.assert_feet(0, 10.75, -1.8)
        self.walk(4.1)
        self.assert_feet(0, 10, -10)

    def test_a_player_stays_where_the_game_has_put_them_until_they_walk(self):
        self.start()
        self.walk(0.5)
        self.game.call("origin.set", pose=at(0, 2, 0))
        self.head(0.1, 1.7, 0)
        self.wait(1)
        self.assert_feet(0.1, 2, 0)
        self.walk(1)
        self.assert_feet(0.1, 0, -2)

    def test_a_tracking_space_with_its_zero_at_the_eyes_is_not_dropped_to_the_floor(self):
        self.start()
        self.head(0, 0, 0)
        self.game.call("origin.set", pose=at(0, 1.6, 0))
        self.walk(1)
        self.assert_feet(0, 1.6, -2)

    def test_a_seated_player_who_was_raised_walks_with_their_feet_on_the_floor(self):
        self.start()
        self.head(0, 1.1, 0)
        self.game.call("origin.recenter", height=1.7)
        self.block(1, y=(1.4, 2), z=(-1.2, -1))
        self.walk(1)
        self.assert_feet(0, 0.6, -0.8)

    def test_ground_that_moves_carries_a_player_and_ground_that_jumps_does_not(self):
        self.start()
        self.game.call("scene.add", id=1, box=[2, 0.1, 2])
        self.walk(0.5)
        self.game.call("scene.move", ids=[1], poses=[at(5, 3, 0)], dt=1)
        self.wait(0.5)
        self.assert_feet(5, 3.1, -1)
        self.game.call("scene.update", id=1, pose=at(6, 3, 0))
        self.assert_feet(5, 3.1, -1)

    def test_a_pilot_who_walks_does_not_fall_out_of_a_plane_that_has_no_floor(self):
        self.start()
        self.game.call("scene.add", id=1, pose=at(0, 500, 0))
        self.game.call("origin.set", parent=1, pose=at(0, 0, 0))
        self.walk(1)
        self.assert_feet(0, 500, -2)

    def test_the_walls_of_a_fast_train_stop_its_passenger_where_they_are_now(self):
        self.start()
        self.game.call("scene.add", id=1)
        self.block(2, z=(-1.1, -1), parent=1)
        self.game.call("origin.set", parent=1)
        self.stick(0, 1, "left")
        for frame in range(1, 11):
            self.game.call("scene.move", ids=[1], poses=[at(0, 0, -3 * frame)], dt=0.1)
            self.wait(0.1)
        self.assert_feet(0, 0, -30.8)

    def test_a_change_of_bindings_keeps_the_bodys_options(self):
        self.start()
        self.game.call("body.set", radius=0.5)
        self.game.call("session.reload", stock="xr")
        self.block(1, z=(-1.1, -1))
        self.walk(1)
        self.assert_feet(0, 0, -0.5)


class Clutter(BodyTest):
    def test_no_walk_among_tilted_boxes_leaves_the_room_or_sinks_into_its_floor(self):
        """The walls have no thickness to speak of, and the boxes lean through them."""
        for seed in range(4):
            chance = random.Random(seed)
            self.start(bindings="[settings]\nwalk_speed = 6")
            for node, side in enumerate(((-3.001, -3), (3, 3.001))):
                self.block(1 + node, x=side, y=(0, 9))
                self.block(3 + node, z=side, y=(0, 9))
            for node in range(10, 30):
                self.game.call("scene.add", id=node, box=[chance.uniform(0.05, 0.6) for _ in range(3)],
                               pose=at(chance.uniform(-3, 3), chance.uniform(-0.3, 0.3), chance.uniform(-3, 3),
                                       chance.uniform(0, 90), chance.uniform(0, 60)))
            places = set()
            for _ in range(40):
                angle = chance.uniform(0, 2 * math.pi)
                self.walk(0.3, math.sin(angle), math.cos(angle))
                x, y, z = self.feet()
                self.assertLess(max(abs(x), abs(z)), 2.802, f"seed {seed}")
                self.assertGreater(y, -0.001, f"seed {seed}")
                places.add((round(x), round(z)))
            self.assertGreater(len(places), 5, f"seed {seed}")


class OwnLegs(BodyTest):
    def stroll(self, start, end):
        """Takes the head along Z, 5 cm at a time."""
        steps = round(abs(end - start) / 0.05)
        for step in range(1, steps + 1):
            self.wait(0.05)
            self.head(0, 1.7, start + (end - start) * step / steps)

    def test_real_steps_go_up_stairs_and_recentring_stays_on_them(self):
        self.start()
        for step in 1, 2, 3:
            self.block(step, y=(0, 0.2 * step), z=(-5, 0.02 - 0.3 * step))
        self.stroll(0, -1.2)
        self.assert_feet(0, 0.6, -1.2)
        self.game.call("origin.recenter")
        self.assertAlmostEqual(self.feet()[1], 0.6, places=3)
        self.assertLess(self.feet()[2], -0.88)

    def test_leaning_over_a_table_or_a_drop_moves_nobody(self):
        self.start()
        self.block(1, y=(0.7, 0.75), z=(-2, -0.3))
        self.stroll(0, -0.7)
        self.assertEqual((self.get("/origin"), self.get("/body/fade")), (at(0, 0, 0), 0))
        self.start()
        self.block(1, y=(0, 2), z=(-0.32, 1))
        self.game.call("origin.set", pose=at(0, 2, 0))
        self.stroll(0, -0.65)
        self.assert_feet(0, 2, -0.65)
        self.stroll(-0.65, -0.8)
        self.wait(1)
        self.assert_feet(0, 0, -0.8)

    def test_a_head_in_a_wall_fades_the_view_reaches_nothing_and_is_pushed_back(self):
        self.start()
        self.block(1, z=(-1.02, -1))
        self.stroll(0, -0.95)
        self.assertEqual((self.get("/body/fade"), self.get("/origin")), (0.5, at(0, 0, 0)))
        self.stroll(-0.95, -2)
        self.assert_feet(0, 0, -1.15)
        self.aim(looking((0, 1.5, -2.3), (0, 0, -4)))
        self.stick(0, 1)
        self.assertEqual((self.get("/body/fade"), self.get("hover")), (1, 0))
        self.stick(0, 0)
        self.stroll(-2, -1.7)
        self.assertEqual(self.get("/body/fade"), 0)


class Vignette(BodyTest):
    def test_it_follows_what_the_view_really_does_at_the_players_strength(self):
        self.start(bindings="[settings]\nvignette = 1\nturn_style = smooth\n"
                            "walk_speed = 1\nturn_speed = 22.5")
        self.block(1, z=(-1.1, -1))
        for side, stick, expected in (("left", (0, 1), 0.5), ("left", (0, 1), 0),
                                      ("right", (1, 0), 0.25), ("right", (0, 0), 0)):
            self.stick(0, 0, "left")
            self.stick(*stick, side)
            self.wait(0.6)
            self.assertEqual(self.get("/body/vignette"), expected)

    def test_a_snap_and_a_teleport_narrow_nothing(self):
        self.start()
        self.game.call("path.watch", paths=["/body/vignette"])
        self.aim(at(0, 1.5, 0))
        for stick in (0, 1), (0, 0), (1, 0):
            self.stick(*stick)
            self.wait(0.1)
        self.assertLess(self.feet()[2], -5)
        self.assertEqual(self.game.values("/body/vignette"), [])


class BareHands(BodyTest):
    """Through the simulator, whose hands make the gestures with their joints."""

    def press(self, key, seconds):
        self.game.set("keyboard", {key: True})
        self.wait(seconds)
        self.game.set("keyboard", {key: False})

    def start(self, settings=""):
        super().start(bindings=f"[settings]\nsimulate_xr = yes\n{settings}")
        self.game.add("keyboard")
        self.game.add("mouse")
        self.press("h", 0.1)
        self.assertIsNotNone(self.get("/dev/hand/input/right/wrist"))

    def heading(self):
        _, y, _, w = self.game.get("/origin")[3:]
        return round(math.degrees(2 * math.atan2(y, w)))

    def test_they_walk_and_turn(self):
        self.start()
        self.block(1, z=(-1.1, -1))
        self.press("i", 1.5)
        self.wait(0.3)
        self.assert_feet(0, 0, -0.8)
        self.press("right", 0.3)
        self.wait(0.3)
        self.assertEqual(self.heading(), -45)

    def test_they_teleport_and_choose_the_facing_with_a_twist(self):
        self.start("teleport_facing = chosen")
        self.game.set("keyboard", {"t": True, "space": True})
        self.wait(0.5)
        before = self.game.get("/interactor/right/landing")
        self.press("z", 0.2)
        self.wait(0.5)
        landing = self.game.get("/interactor/right/landing")
        self.game.set("keyboard", {"t": False})
        self.wait(0.5)
        self.assertEqual(self.happened().count("right teleport 100"), 1)
        self.assert_feet(*landing[:3], within=0.1)
        self.assertEqual((round(before[4], 2), self.heading()), (0, 3 * 18))

    def test_they_climb(self):
        self.start()
        self.block(1, z=(-0.6, -0.33), role="climb")
        self.game.set("mouse", {"button/right": True})
        self.wait(0.5)
        self.game.set("keyboard", {"space": True})
        before = self.game.get("/dev/spatial/input/right/grip")[1]
        self.press("q", 0.5)
        self.wait(0.5)
        pulled = before - self.game.get("/dev/spatial/input/right/grip")[1]
        self.assertGreater(pulled, 0.1)
        self.assert_feet(0, pulled, 0)


if __name__ == "__main__":
    unittest.main()
