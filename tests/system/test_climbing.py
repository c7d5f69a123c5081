"""Climbing. A cliff 2 m high stands 0.4 m ahead of the player, whose eyes are at 1.7 m."""
import unittest

from space import BodyTest, at


class Climbing(BodyTest):
    def setUp(self):
        super().setUp()
        self.start_at_cliff()

    def start_at_cliff(self):
        self.start()
        self.block(1, y=(0, 2), z=(-5, -0.4), role="climb")

    def reach(self, y, z=-0.38, side="right", seconds=0.1):
        self.wait(seconds)
        self.game.set("spatial", {f"{side}/grip": at(0, y, z)})

    def squeeze(self, down, side="right"):
        self.game.set("xr", {f"{side}/squeeze/value": float(down)})

    def pull_up(self, metres):
        self.reach(1.9)
        self.squeeze(True)
        self.reach(1.9 - metres)

    def test_a_ray_neither_hovers_nor_takes_hold(self):
        self.aim(at(0, 1.5, 0))
        self.trigger(True)
        self.assertEqual((self.happened(), self.get("hit")), ([], [0, 1.5, -0.4]))

    def test_the_first_hand_goes_on_from_where_it_is_when_the_second_lets_go(self):
        self.pull_up(0.2)
        self.reach(1.7, side="left")
        self.squeeze(True, "left")
        self.reach(1.6, side="left")
        self.reach(1.65)
        self.assert_feet(0, 0.3, 0)
        self.squeeze(False, "left")
        self.wait(0.1)
        self.assert_feet(0, 0.3, 0)
        self.reach(1.55)
        self.assert_feet(0, 0.4, 0)

    def test_the_floor_stops_the_feet_and_the_cliff_stops_the_head(self):
        self.pull_up(-0.2)
        self.assert_feet(0, 0, 0)
        self.reach(1.9, 0.1)
        self.assert_feet(0, 0, -0.3)

    def test_letting_go_with_the_head_over_or_before_the_top_gets_onto_it(self):
        for z, lands_at in (0.12, -0.5), (-0.38, -0.5), (-0.28, -0.6):
            self.start_at_cliff()
            self.pull_up(0.6)
            self.reach(1.3, z)
            self.squeeze(False)
            self.wait(1)
            self.assert_feet(0, 2, lands_at)
            self.assertEqual(self.get("/body/ground"), 1)

    def test_the_sticks_neither_walk_nor_turn_a_climber(self):
        self.pull_up(0.5)
        self.stick(1, 0, "left")
        self.stick(1, 0)
        self.wait(1)
        self.assertEqual(self.get("/origin"), at(0, 0.5, 0))

    def test_a_node_that_moves_takes_its_climber_along(self):
        self.pull_up(0.5)
        self.game.call("scene.move", ids=[1], poses=[at(0.3, 1.2, -2.7)], dt=0.1)
        self.assert_feet(0.3, 0.7, 0)

    def test_a_climber_falls_when_the_node_goes(self):
        self.pull_up(0.5)
        self.game.call("scene.remove", id=1)
        self.wait(1)
        self.assert_feet(0, 0, 0)
        self.assertIn("right select.exit 1", self.happened())

    def test_losing_the_focus_or_the_hand_drops_nobody(self):
        for lose in (lambda: self.game.call("session.focus", focused=False),
                     lambda: self.game.set("spatial", {"right/grip": None})):
            self.start_at_cliff()
            self.pull_up(0.4)
            lose()
            self.wait(2)
            self.assertEqual([self.get(name) for name in ("select", "/origin", "/body/state")],
                             [0, at(0, 0.4, 0), "placed"])

    def test_a_jump_of_the_hands_tracking_moves_nobody_and_the_climb_goes_on(self):
        self.pull_up(0.2)
        self.reach(1.4, seconds=0.011)
        self.assert_feet(0, 0.2, 0)
        self.reach(1.35, seconds=0.011)
        self.assert_feet(0, 0.25, 0)

    def test_a_hand_that_is_found_again_elsewhere_moves_nobody(self):
        self.pull_up(0.2)
        self.game.set("spatial", {"right/grip": None})
        self.reach(1.4, seconds=0.2)
        self.assert_feet(0, 0.2, 0)
        self.reach(1.3)
        self.assert_feet(0, 0.3, 0)

    def test_a_jump_out_of_reach_drops_nobody(self):
        self.pull_up(0.4)
        self.reach(0, seconds=0.011)
        self.wait(2)
        self.assertEqual([self.get(name) for name in ("select", "/origin", "/body/state")],
                         [0, at(0, 0.4, 0), "placed"])

    def test_a_jump_of_the_whole_room_leaves_the_climber_on_their_hold(self):
        self.pull_up(0.4)
        self.wait(0.011)
        self.game.set("spatial", {"head": at(0.3, 1.7, 0), "right/grip": at(0.3, 1.5, -0.38)})
        self.assert_feet(0, 0.4, 0)

    def test_a_game_that_moves_a_climber_away_takes_their_hand_off(self):
        self.pull_up(0.5)
        self.game.call("origin.set", pose=at(0, 0, 5))
        self.assertEqual((self.get("select"), self.get("/origin")), (0, at(0, 0, 5)))

    def test_a_short_teleport_with_the_other_hand_ends_the_climb(self):
        self.reach(1.9, side="left")
        self.squeeze(True, "left")
        self.aim(at(0, 1.5, 0.2, pitch=-90))
        self.stick(0, 1)
        self.stick(0, 0)
        self.wait(0.1)
        self.assertEqual((self.get("select", "left"), self.get("/origin")), (0, at(0, 0, 0.2)))

    def test_with_the_body_off_a_climber_moves_and_is_left_to_the_game(self):
        self.game.call("body.set", enabled=False)
        self.pull_up(0.4)
        self.assertEqual(self.get("/body/state"), "climbing")
        self.squeeze(False)
        self.wait(1)
        self.assertEqual((self.get("/body/state"), self.get("/origin")), ("placed", at(0, 0.4, 0)))


if __name__ == "__main__":
    unittest.main()
