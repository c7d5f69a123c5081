"""The origin: teleporting, walking, turning, riding and recentring."""
import unittest

from space import RoomTest, at, looking, rounded, within

HEAD = at(1, 1.7, 0.5)


class Locomotion(RoomTest):
    def start(self, settings="", **parameters):
        super().start(bindings=f"[settings]\n{settings}", **parameters)
        self.game.set("spatial", head=HEAD)

    def head(self):
        return rounded(within(self.game.get("/origin"), self.game.get("/dev/spatial/input/head")))

    def aim_teleport(self, point, side="right"):
        self.game.call("interactor.update", interactor=side, line="straight")
        self.aim(looking((0, 1.5, 0), point), side)
        self.stick(0, 1, side)

    def test_a_teleport_puts_the_head_over_the_target(self):
        self.start()
        self.aim_teleport((5, 0, 5))
        self.assertEqual([self.get(name) for name in ("mode", "hover", "color", "/origin")],
                         ["teleport", 100, "#ffffff", at(0, 0, 0)])
        self.stick(0, 0)
        self.assertEqual((self.get("/origin"), self.get("mode")), (at(4, 0, 4.5), "interact"))
        self.assertEqual(self.happened(), ["right hover.enter 100", "right teleport 100",
                                           "right hover.exit 100"])
        self.assertEqual(rounded(self.last_events[1]["point"]), [5, 0, 5])
        self.game.call("origin.recenter")
        self.assertEqual(self.head(), at(5, 1.7, 5))

    def test_the_stock_teleport_is_an_arc_and_no_hand_is_in_both_modes(self):
        self.start()
        self.box(1, 0, 1.5, -20, size=1)
        self.aim(at(0, 1.5, 0))
        self.stick(0, 1)
        self.trigger(True)
        self.stick(0.8, 0.6)
        self.assertGreater(len(self.get("line")), 6)
        self.assertAlmostEqual(self.get("hit")[2], -8.85, delta=0.02)
        self.assertEqual(self.happened(), ["right hover.enter 1", "right hover.exit 1",
                                           "right hover.enter 100"])
        self.assertEqual(self.get("/origin"), at(0, 0, 0))

    def test_it_is_refused_on_slopes_over_30_degrees_and_on_other_roles(self):
        for roll, role, moves in ((29.5, "teleport", True), (30.5, "teleport", False),
                                  (0, "obstacle", False), (0, "interactable", False)):
            self.start()
            self.game.call("scene.add", id=1, box=[1, 0.01, 1], pose=at(0, 0.6, -2, roll=roll),
                           role=role)
            self.aim_teleport((0, 0.6, -2))
            self.assertEqual(self.get("color"), "#ffffff" if moves else "#ff0000")
            self.stick(0, 0)
            self.assertEqual(self.get("/origin") != at(0, 0, 0), moves)

    def test_a_teleport_that_is_interrupted_goes_nowhere(self):
        for method, parameters in (("session.focus", {"focused": False}),
                                   ("device.remove", {"device": "xr"}),
                                   ("device.remove", {"device": "spatial"}),
                                   ("session.sets", {"sets": {"locomotion": False}}),
                                   ("interactor.update", {"interactor": "right", "teleport": False}),
                                   ("scene.remove", {"id": 100})):
            self.start()
            self.aim_teleport((5, 0, 5))
            self.game.call(method, **parameters)
            self.game.notify("device.set", device="xr", values={"right/thumbstick": [0, 0]})
            self.assertEqual((self.get("/origin"), self.get("mode")), (at(0, 0, 0), "interact"))

    def test_a_snap_comes_at_once_about_the_head_and_only_repeats_wait(self):
        self.start()
        self.stick(1, 0)
        self.assertEqual(self.head(), rounded(at(1, 1.7, 0.5, yaw=-45)))
        self.wait(0.49)
        self.assertEqual(self.head(), rounded(at(1, 1.7, 0.5, yaw=-45)))
        self.wait(0.02)
        self.assertEqual(self.head(), rounded(at(1, 1.7, 0.5, yaw=-90)))
        for x in 0, -1, 0, -1:
            self.stick(x, 0)
        self.assertEqual(self.head(), HEAD)

    def test_a_smooth_turn_pivots_on_the_head_too(self):
        self.start("Turn_Style = Smooth\nturn_speed = 60")
        self.stick(-1, 0)
        self.wait(1.5)
        self.stick(0, 0)
        self.wait(1)
        self.assertEqual(self.head(), rounded(at(1, 1.7, 0.5, yaw=90)))

    def test_walking_follows_the_heading_wherever_the_head_tilts(self):
        for pitch, roll in (0, 0), (-60, 0), (-90, 0), (0, 80):
            self.start("walk_speed = 3")
            self.game.set("spatial", head=at(0, 1.7, 0, 90, pitch, roll))
            self.stick(0, 1, "left")
            self.wait(1)
            self.stick(1, 0, "left")
            self.wait(0.5)
            self.assertEqual(self.get("/origin"), at(-3, 0, -1.5))

    def test_a_game_switches_locomotion_off(self):
        self.start()
        self.game.call("session.sets", sets={"locomotion": False})
        self.stick(0, 1, "left")
        self.stick(1, 0)
        self.wait(1)
        self.assertEqual(self.get("/origin"), at(0, 0, 0))

    def test_a_left_handed_player_has_the_sticks_the_other_way(self):
        self.start("handedness = Left")
        self.aim_teleport((5, 0, 5), "left")
        self.stick(0, 0, "left")
        self.stick(0, 1)
        self.wait(1)
        self.assertEqual(self.get("/origin"), at(4, 0, 2.5))

    def test_the_origin_rides_a_node_until_that_goes(self):
        self.start()
        self.game.call("scene.add", id=1, pose=at(10, 0, 0))
        self.game.call("origin.set", parent=1, pose=at(0, 1, -1), floor_offset=0.25)
        self.game.call("scene.move", ids=[1], poses=[at(20, 0, 0, yaw=90)])
        riding = rounded(at(19, 1.25, 0, yaw=90))
        self.assertEqual(self.get("/origin"), riding)
        self.game.call("scene.remove", id=1)
        self.game.call("scene.add", id=1)
        self.assertEqual(self.get("/origin"), riding)

    def test_a_throw_from_a_vehicle_has_its_speed_and_spin_but_not_that_of_a_jump(self):
        for method, parameters, expected in (
            ("scene.move", {"ids": [1], "poses": [at(2, 0, 0)], "dt": 0.1}, [20, 0, 0, 0, 0, 0]),
            ("scene.move", {"ids": [1], "poses": [at(0, 0, 0, yaw=90)], "dt": 1},
             [0, 0, 1.571, 0, 1.571, 0]),
            ("scene.update", {"id": 1, "pose": at(100, 0, 0)}, [0] * 6),
        ):
            self.start()
            self.game.call("scene.add", id=1)
            self.box(2, 0, 1, -1)
            self.game.call("origin.set", parent=1)
            self.aim(at(0, 1, 0))
            self.trigger(True)
            self.game.call(method, **parameters)
            self.wait(0.01)
            self.trigger(False)
            self.assertEqual([rounded(body["velocity"] + body["angular_velocity"])
                              for body in self.take_events() if "velocity" in body], [expected])

    def test_recentring_brings_the_head_to_the_seat(self):
        self.start()
        self.game.call("origin.set", pose=at(10, 0, 0, yaw=90))
        self.game.set("spatial", head=at(1, 1.1, 0.5, yaw=-30))
        for height, parameters in (1.1, {}), (1.1, {}), (1.6, {"height": 1.6}):
            self.game.call("origin.recenter", **parameters)
            self.assertEqual(self.head(), rounded(at(10, height, 0, yaw=90)))
        self.game.set("spatial", head=None)
        self.assertIn("not tracked", self.refusal(self.game, "origin.recenter").message)

    def test_setting_the_origin_to_what_it_reads_changes_nothing(self):
        for method, parameters in (("origin.recenter", {"height": 2.2}),
                                   ("origin.set", {"floor_offset": 0.5})):
            self.start()
            self.game.call(method, **parameters)
            before = self.get("/origin")
            for _ in range(3):
                self.game.call("origin.set", pose=self.game.get("/origin"))
            self.assertEqual((self.get("/origin"), before[1]), (before, 0.5))
            self.game.call("origin.set", floor=at(1, 2, 3))
            self.assertEqual(self.get("/origin"), at(1, 2.5, 3))

    def test_a_relative_move_is_along_the_scenes_axes_whatever_the_player_rides(self):
        self.start()
        self.game.call("scene.add", id=1, pose=at(10, 0, 0, yaw=90))
        self.game.call("origin.set", parent=1)
        self.game.call("origin.move", by=[1, 2, 3], turn=90)
        self.assertEqual(self.head(), rounded(at(2, 3.7, 3.5, yaw=-90)))

    def test_a_teleport_needs_room_for_the_head(self):
        for ceiling, x, moves in (1.6, 0, False), (1.85, 0, True), (1.7, 1.05, False), (1.7, 1.15, True):
            self.start()
            self.game.call("scene.add", id=1, box=[1, 0.01, 1], pose=at(0, ceiling, -4))
            self.aim_teleport((x, 0, -4))
            self.assertEqual(self.get("landing"), at(x, 0, -4) if moves else None)
            self.stick(0, 0)
            self.assertEqual(self.get("/origin") != at(0, 0, 0), moves)

    def test_no_teleport_leaves_from_a_hand_that_is_through_a_closed_door(self):
        self.start()
        self.game.call("scene.add", id=1, box=[0.01, 2, 2], pose=at(0.3, 0, 0),
                       control={"type": "lever", "action": "door", "animation": "rY;0;90"})
        self.aim_teleport((-3, 0, 0))
        self.stick(0, 0)
        self.assertEqual(self.get("/origin"), at(0, 0, 0))

    def test_an_anchor_of_several_parts_takes_the_player_to_its_position(self):
        self.start()
        self.game.call("scene.add", id=1, pose=at(0, 0, -5, yaw=90), role="teleport", whole=True,
                       anchor="position")
        self.game.call("scene.add", id=2, parent=1, sphere=0.3, pose=at(1, 1, 0))
        self.aim_teleport((0, 1, -6))
        self.stick(0, 0)
        self.assertEqual(self.head(), at(0, 1.7, -5))

    def test_a_wrist_chooses_the_facing_where_no_stick_does(self):
        self.start("teleport_facing = chosen\n[xr]\nteleport_right = right/b/click")
        self.game.call("interactor.update", interactor="right", line="straight")
        self.aim(at(0, 1.5, 0, pitch=-45, roll=170))
        self.game.set("xr", {"right/b/click": True})
        self.aim(at(0, 1.5, 0, pitch=-45, roll=200))
        self.game.set("xr", {"right/b/click": False})
        self.assertEqual(self.head(), rounded(at(0, 1.7, -1.5, yaw=90)))

    def test_a_player_stays_where_they_are_when_a_setting_changes(self):
        self.start(clock="real")
        self.aim_teleport((5, 0, 5))
        self.stick(0, 0)
        self.game.call("binding.set", action="snap_angle", inputs="90", **{"class": "settings"})
        self.wait_for(lambda: self.game.events("bindings.changed"))
        self.stick(1, 0)
        self.stick(0, 0)
        self.assertEqual(self.head(), rounded(at(5, 1.7, 5, yaw=-90)))
        self.assertEqual(rounded(self.game.values("/origin/local")[-1]), self.get("/origin"))

    def test_a_bad_origin_changes_nothing(self):
        self.start()
        for parameters, cause in (({"parent": 9}, "9"), ({"pose": [0] * 7}, "quaternion"),
                                  ({"floor": at(0, 0, 0)}, "not both"),
                                  ({"floor_offset": 101}, "100"), ({"player": 2}, "player")):
            self.assertIn(cause, self.refusal(self.game, "origin.set",
                                              **{"pose": at(1, 2, 3), **parameters}).message)
        self.assertEqual(self.get("/origin"), at(0, 0, 0))


if __name__ == "__main__":
    unittest.main()
