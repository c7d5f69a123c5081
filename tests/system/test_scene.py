"""The scene's methods. The geometry itself has unit tests."""
import math
import select
import unittest

from harness import DaemonTest

FORWARD = [0, 0, -1]
QUARTER_TURN = (0, 1, 0, 1)  # about Y, and not of length 1
KM = 1000
TRIANGLE = {"vertices": [-1, -1, 0, 1, -1, 0, 0, 1, 0], "triangles": [0, 1, 2]}
NOT_FINITE = (math.nan, math.inf, -math.inf)


def at(x, y, z, rotation=(0, 0, 0, 1)):
    return [x, y, z, *rotation]


def grid(columns, rows):
    """A floor of unit squares, two triangles each, from the origin along +X and +Z."""
    corners = [row * (columns + 1) + column for row in range(rows) for column in range(columns)]
    offsets = (0, 1, columns + 1, 1, columns + 2, columns + 1)
    return {"vertices": [part for z in range(rows + 1) for x in range(columns + 1)
                         for part in (x, 0, z)],
            "triangles": [corner + offset for corner in corners for offset in offsets]}


class SceneTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.game = self.open()

    def add(self, node, **parameters):
        self.game.call("scene.add", id=node, **parameters)

    def cast(self, start=(0, 0, 0), direction=FORWARD, **parameters):
        return self.game.call("scene.raycast", **{"from": start}, direction=direction, **parameters)

    def sweep(self, start, to, radius, **parameters):
        return self.game.call("scene.sweep", **{"from": start}, to=to, radius=radius, **parameters)

    def assert_hit(self, hit, node, **expected):
        self.assertEqual(hit and hit["id"], node)
        for key, value in expected.items():
            pairs = zip(hit[key], value) if isinstance(value, list) else [(hit[key], value)]
            for actual, wanted in pairs:
                self.assertAlmostEqual(actual, wanted, delta=2e-3, msg=(key, hit))

    def assert_refused(self, code, text, method, /, **parameters):
        refusal = self.refusal(self.game, method, **parameters)
        self.assertRegex(refusal.message, text)
        self.assertEqual(refusal.code, code, refusal.message)


class Methods(SceneTest):
    def test_a_ray_meets_each_shape(self):
        self.game.call("scene.mesh", mesh=1, **TRIANGLE)
        for shape, distance in ({"box": [1, 1, 2]}, 8), ({"sphere": 3}, 7), (
                {"capsule": [0.5, 4]}, 9.5), ({"mesh": 1}, 10):
            self.add(1, pose=at(0, 0, -10), **shape)
            self.assert_hit(self.cast(), 1, distance=distance, point=[0, 0, -distance],
                            normal=[0, 0, 1], velocity=[0, 0, 0])
            self.game.call("scene.remove", id=1)
            self.assertIsNone(self.cast())

    def test_a_capsule_stands_on_y(self):
        self.add(1, capsule=[0.5, 4])
        self.assert_hit(self.cast([0, 10, 0], [0, -1, 0]), 1, distance=5.5)

    def test_a_ray_ends_at_its_distance(self):
        self.add(1, sphere=1, pose=at(0, 0, -10))
        self.assertIsNone(self.cast(distance=8.9))
        self.assert_hit(self.cast(distance=9.1), 1)
        self.assert_hit(self.cast(distance=1e300), 1)

    def test_directions_and_quaternions_have_any_length(self):
        for node, length in enumerate([1e-320, 0.01, 7, 1.7e308], 1):
            self.add(node, box=[2, 1, 1], pose=at(0, 10 * node, -10, (0, length, 0, length)))
            self.assert_hit(self.cast([0, 10 * node, 0], [0, 0, -length]), node, distance=8)

    def test_scale_is_one_number_or_three(self):
        self.add(1, box=[1, 1, 1], pose=at(0, 0, -10), scale=2)
        self.assert_hit(self.cast(), 1, distance=8)
        self.game.call("scene.update", id=1, scale=[1, 1, -3])
        self.assert_hit(self.cast(), 1, distance=7)

    def test_an_update_keeps_what_it_does_not_name(self):
        self.add(1, pose=at(0, 0, -5))
        self.add(2, sphere=1, pose=at(0, 0, -5), parent=1, scale=2, layers=4, name="ball")
        self.game.call("scene.update", id=2, role="teleport", kinematic=True, max_hover=2,
                       max_select=2, pose=None)
        self.assert_hit(self.cast(layers=4), 2, distance=8)
        self.game.call("scene.update", id=2, parent=0)
        self.assert_hit(self.cast(layers=4), 2, distance=3)

    def test_children_follow_their_parent_and_go_with_it(self):
        self.add(1)
        self.add(2, parent=1)
        self.add(3, sphere=1, parent=2, pose=at(10, 0, 0))
        self.game.call("scene.move", ids=[1], poses=[at(0, 0, 0, QUARTER_TURN)])
        self.assert_hit(self.cast(), 3, distance=9)
        self.game.call("scene.remove", id=1)
        self.assertIsNone(self.cast())
        self.assert_refused("not_found", "3", "scene.remove", id=3)

    def test_queries_take_all_layers_unless_told(self):
        self.add(1, sphere=1, pose=at(0, 0, -5), layers=1 << 31)
        self.add(2, sphere=1, pose=at(0, 0, -10))
        for layers, node in (None, 1), (1, 2), (2, None):
            self.assert_hit(self.cast(layers=layers), node)
            self.assert_hit(self.sweep([0, 0, 0], [0, 0, -20], 1, layers=layers), node)

    def test_a_sweep_stops_where_the_sphere_touches(self):
        self.add(1, box=[1, 1, 1], pose=at(0, 0, -7))
        self.assert_hit(self.sweep([0, 0, 0], [0, 0, -10], 1), 1, fraction=0.5, point=[0, 0, -6],
                        normal=[0, 0, 1], velocity=[0, 0, 0])
        self.assertIsNone(self.sweep([0, 0, 0], [0, 0, -4], 1))

    def test_a_move_takes_the_games_time_or_else_the_sessions(self):
        self.add(1, box=[9, 1, 1], pose=at(0, 0, -5), kinematic=True)
        self.game.call("clock.advance", t=1)
        self.game.call("scene.move", ids=[1], poses=[at(1, 0, -5)], dt=0.25)
        self.assert_hit(self.cast(), 1, velocity=[4, 0, 0])
        self.game.call("clock.advance", t=1.5)
        self.game.call("scene.move", ids=[1], poses=[at(2, 0, -5)])
        self.assert_hit(self.cast(), 1, velocity=[2, 0, 0])
        self.game.call("scene.move", ids=[1], poses=[at(2.001, 0, -5)])
        self.assert_hit(self.cast(), 1, velocity=[1, 0, 0])
        self.game.call("scene.move", ids=[], poses=[])
        self.assert_hit(self.cast(), 1, velocity=[0, 0, 0])

    def test_nodes_keep_a_mesh_that_is_replaced_or_forgotten(self):
        self.game.call("scene.mesh", mesh=1, **TRIANGLE)
        self.add(1, mesh=1, pose=at(0, 0, -5))
        self.game.call("scene.mesh", mesh=1, **grid(1, 1))
        self.add(2, mesh=1, pose=at(0, -3, 0))
        self.game.call("scene.mesh", mesh=1, vertices=[], triangles=[])
        self.assert_hit(self.cast(), 1, distance=5)
        self.assert_hit(self.cast([0.5, 0, 0.25], [0, -1, 0]), 2, distance=3)
        self.assert_refused("not_found", "mesh", "scene.add", id=3, mesh=1)

    def test_the_scene_outlives_a_reload_and_is_the_sessions_own(self):
        self.add(2**63 - 1, sphere=1, pose=at(0, 0, -5))
        self.game.call("session.reload", stock="menu")
        self.assert_hit(self.cast(), 2**63 - 1)
        self.game = self.open()
        self.assertIsNone(self.cast())
        self.game = self.connect()
        self.assert_refused("no_session", "session.open", "scene.add", id=1)


class Mistakes(SceneTest):
    """After each, the scene is as it was."""

    def setUp(self):
        super().setUp()
        self.game.call("scene.mesh", mesh=1, **TRIANGLE)
        self.add(1, pose=at(0, 0, -5))
        self.add(2, parent=1, sphere=1)

    def tearDown(self):
        self.assert_hit(self.cast(), 2, distance=4, velocity=[0, 0, 0])
        self.add(3, mesh=1, pose=at(0, 0, -1))
        self.assert_hit(self.cast(), 3, distance=1)

    def test_ids(self):
        self.assert_refused("exists", "2", "scene.add", id=2, sphere=3)
        self.assert_refused("not_found", "9", "scene.add", id=3, parent=9)
        self.assert_refused("not_found", "9", "scene.add", id=3, mesh=9)
        self.assert_refused("not_found", "9", "scene.update", id=9, scale=2)
        self.assert_refused("not_found", "9", "scene.update", id=2, scale=2, parent=9)
        self.assert_refused("not_found", "9", "scene.remove", id=9)
        self.assert_refused("not_found", "9", "scene.move", ids=[1, 9], poses=[at(0, 0, 0)] * 2)
        for bad in 0, -1, 1.5, "1", 2**63:
            for method in "scene.add", "scene.update", "scene.remove":
                self.assert_refused("invalid", '"id".*from 1', method, id=bad)
            self.assert_refused("invalid", '"ids"', "scene.move", ids=[bad], poses=[at(0, 0, 0)])
            self.assert_refused("invalid", '"mesh"', "scene.mesh", mesh=bad, **TRIANGLE)

    def test_missing_and_unknown_parameters(self):
        for method in "mesh", "add", "update", "move", "remove", "raycast", "sweep":
            self.assert_refused("invalid", "missing", f"scene.{method}")
        self.assert_refused("invalid", 'did you mean "sphere"', "scene.add", id=3, spere=1)

    def test_cycles(self):
        for parent in 1, 2:
            self.assert_refused("invalid", "cycle|itself|own", "scene.update", id=1, parent=parent,
                                pose=at(9, 9, 9))

    def test_shapes(self):
        self.assert_refused("invalid", '"box" and "sphere"', "scene.add", id=3, box=[1] * 3, sphere=1)
        self.assert_refused("invalid", "shape cannot change", "scene.update", id=2, sphere=2)
        for key, bad, text in [("box", [1, 1], "3 numbers"), ("box", [1, -1, 1], "negative"),
                               ("sphere", 0, "radius"), ("sphere", [1], "numbers"),
                               ("capsule", 1, "2 numbers"), ("capsule", [1, -1], "negative")]:
            self.assert_refused("invalid", f'"{key}".*{text}', "scene.add", id=3, **{key: bad})

    def test_traits(self):
        for key, bad in [("scale", 0), ("scale", [1, 1e-60, 1]), ("role", "wall"), ("layers", -1),
                         ("layers", 1 << 32), ("max_select", 0.5), ("kinematic", 1), ("name", 1),
                         ("parent", -1), ("pose", [0, 0, 0])]:
            self.assert_refused("invalid", f'"{key}"', "scene.add", id=3, **{key: bad})
            self.assert_refused("invalid", f'"{key}"', "scene.update", id=2,
                                **{"pose": at(9, 9, 9), key: bad})

    def test_zero_quaternions_and_directions(self):
        self.assert_refused("invalid", "zero quaternion", "scene.add", id=3, pose=[0] * 7)
        self.assert_refused("invalid", r"zero quaternion.*\(node 2\)", "scene.move", ids=[1, 2],
                            poses=[at(9, 9, 9), [0] * 7])
        self.assert_refused("invalid", '"direction".*zero', "scene.raycast",
                            **{"from": [0, 0, 0]}, direction=[0, 0, 0])

    def calls_with_length(self, x):
        yield "scene.add", {"id": 3, "pose": at(x, 0, 0)}
        yield "scene.add", {"id": 3, "box": [1, x, 1]}
        yield "scene.add", {"id": 3, "sphere": x}
        yield "scene.add", {"id": 3, "capsule": [1, x]}
        yield "scene.update", {"id": 1, "scale": x}
        yield "scene.move", {"ids": [1], "poses": [at(0, 0, x)]}
        yield "scene.mesh", {"mesh": 1, "vertices": [0] * 8 + [x], "triangles": [0, 1, 2]}
        yield "scene.raycast", {"from": [x, 0, 0], "direction": FORWARD}
        yield "scene.sweep", {"from": [0, 0, 0], "to": [0, x, 0], "radius": 1}
        yield "scene.sweep", {"from": [0, 0, 0], "to": [0, 0, 0], "radius": x}

    def test_numbers_that_are_not_finite(self):
        for bad in NOT_FINITE:
            for method, parameters in [
                    *self.calls_with_length(bad),
                    ("scene.update", {"id": 1, "pose": at(0, 0, 0, (0, bad, 0, 1))}),
                    ("scene.move", {"ids": [1], "poses": [at(0, 0, 0)], "dt": bad}),
                    ("scene.raycast", {"from": [0, 0, 0], "direction": [bad, 0, 0]})]:
                self.assert_refused("invalid", "finite", method, **parameters)

    def test_numbers_past_the_edge_of_space(self):
        for bad in 1000 * KM + 0.01, -1e300:
            for method, parameters in self.calls_with_length(bad):
                self.assert_refused("limit", "1,000 km", method, **parameters)

    def test_moves_and_queries(self):
        self.assert_refused("invalid", '"ids" has 2 and "poses" has 1', "scene.move", ids=[1, 2],
                            poses=[at(0, 0, 0)])
        self.assert_refused("invalid", '"dt"', "scene.move", ids=[1], poses=[at(0, 0, 0)], dt=0)
        start = {"from": [0, 0, 0]}
        self.assert_refused("invalid", '"distance"', "scene.raycast", **start, direction=FORWARD,
                            distance=-1)
        self.assert_refused("invalid", '"radius"', "scene.sweep", **start, to=FORWARD, radius=-1)

    def test_meshes(self):
        for key, bad, text in [("triangles", [0, 1, 3], "index|vertex"),
                               ("triangles", [0, 1, -1], "index"),
                               ("triangles", [0, 1, 1 << 32], "index"),
                               ("triangles", [0, 1, 0.5], "index"),
                               ("triangles", [0, 1], "multiple of 3"),
                               ("triangles", [], "at least one"),
                               ("vertices", [], "index|vertex"),
                               ("vertices", [0] * 10, "multiple of 3"),
                               ("vertices", [[0, 0, 0]] * 3, "numbers")]:
            self.assert_refused("invalid", text, "scene.mesh", mesh=1, **{**TRIANGLE, key: bad})


class Limits(SceneTest):
    def test_coordinates(self):
        edge = 1000 * KM
        self.add(1, box=[KM] * 3, pose=at(edge, -edge, edge))
        self.assert_hit(self.cast([-edge, -edge, edge], [1, 0, 0]), 1)

    def test_names(self):
        self.add(1, name="n" * 128)
        self.assert_refused("limit", "128", "scene.add", id=2, name="n" * 129)

    def test_depth(self):
        for node in range(1, 65):
            self.add(node, parent=node - 1)
        self.assert_refused("limit", "64", "scene.add", id=65, parent=64)
        self.add(65)
        self.assert_refused("limit", "64", "scene.update", id=1, parent=65)

    def test_meshes(self):
        for mesh in range(1, 65536 + 1):
            self.game.notify("scene.mesh", mesh=mesh, **TRIANGLE)
        self.assertEqual(self.game.events("call.failed"), [])
        self.assert_refused("limit", "65,?536", "scene.mesh", mesh=1 << 20, **TRIANGLE)

    def test_nodes_and_a_move_of_them_all(self):
        ids = list(range(1, 262144 + 1))
        for node in ids[:-1]:
            self.game.notify("scene.add", id=node)
        self.add(ids[-1], sphere=1)
        self.assertEqual(self.game.events("call.failed"), [])
        self.assert_refused("limit", "262,?144", "scene.add", id=1 << 20)

        poses = [at(0, 0, -5)] * len(ids)
        self.game.call("scene.move", ids=ids, poses=poses)
        self.assert_refused("invalid", "zero quaternion", "scene.move", ids=ids[::-1],
                            poses=[at(0, 0, -9), *poses[2:], [0] * 7])
        self.assert_refused("limit", "262,?144", "scene.move", ids=[*ids, 1], poses=[*poses, poses[0]])
        self.assert_hit(self.cast(), ids[-1], distance=4)

    def test_triangles_while_another_client_is_answered(self):
        other = self.open()
        floor = grid(1000, 500)
        request = self.game.request("scene.mesh", mesh=1, **floor)
        self.game.notify("scene.add", id=1, mesh=1)
        answers = 0
        while not select.select([self.game.socket], [], [], 0)[0]:
            other.sync()
            answers += 1
        self.game.reply(request)
        self.assertGreater(answers, 10)
        self.assert_hit(self.cast([999.25, 2, 499.5], [0, -1, 0]), 1, distance=2)

        self.assert_refused("limit", "1 million triangles", "scene.mesh", mesh=2,
                            vertices=floor["vertices"], triangles=floor["triangles"] + [0, 1, 2])
        for mesh in range(2, 9):
            self.game.call("scene.mesh", mesh=mesh, **floor)
        self.assert_refused("limit", "8 million|8,?000,?000", "scene.mesh", mesh=9, **TRIANGLE)
        self.game.call("scene.mesh", mesh=8, vertices=[], triangles=[])
        self.game.call("scene.mesh", mesh=9, **TRIANGLE)

    def test_a_game_may_leave_while_its_mesh_is_built(self):
        self.game.notify("scene.mesh", mesh=1, **grid(200, 200))
        self.game.close()
        other = self.connect()
        self.wait_until_equal(lambda: other.call("status")["sessions"], [])


if __name__ == "__main__":
    unittest.main()
