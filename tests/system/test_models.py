"""Models, through `interactctl scene` and a real daemon."""
import json
import math
import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import DATA, needs_data
from model_files import COCKPIT, FAN, LINES, MODELS, POINTS, SQUARE, STRIP, Gltf, ModelTest, fbx, glb_triangles
from space import turned

IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
LEVER = {"ot_controlbone_type": "lever", "ot_controlbone_action": "pull;100;;;0;1;0",
         "ot_controlbone_animation": "rY;0;90"}


def minus(a, b):
    return [x - y for x, y in zip(a, b)]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def brute_force(planes, start, way):
    """The distance to the nearest plane that the ray meets within its triangle's edges."""
    nearest = math.inf
    for normal, edges in planes:
        distance = dot(normal, minus(edges[0][0], start)) / (dot(normal, way) or math.nan)
        if 0 <= distance < nearest:
            point = [a + distance * b for a, b in zip(start, way)]
            if all(dot(inward, minus(point, corner)) >= 0 for corner, inward in edges):
                nearest = distance
    return nearest


class Rays(ModelTest):
    def assert_rays_agree(self, path, count=150):
        triangles = glb_triangles(path)
        planes = [(normal, [(p, cross(normal, minus(q, p))) for p, q in ((a, b), (b, c), (c, a))])
                  for a, b, c in triangles for normal in [cross(minus(b, a), minus(c, a))]]
        self.load(path)
        chance = random.Random(7)
        hits = 0
        for _ in range(count):
            start = [chance.uniform(-5, 5) for _ in range(3)]
            way = minus([x + chance.gauss(0, 0.2) for x in chance.choice(triangles)[0]], start)
            way = [x / math.hypot(*way) for x in way]
            hit, expected = self.cast(start, way), brute_force(planes, start, way)
            self.assertAlmostEqual(hit["distance"] if hit else math.inf, expected, delta=2e-4)
            hits += bool(hit)
        self.assertTrue(count / 5 < hits < count, hits)

    @needs_data
    def test_the_samples_of_khronos(self):
        for name in "Box.glb", "CesiumMilkTruck.glb":
            with self.subTest(name):
                self.assert_rays_agree(Path(DATA, "meshes", name))

    def test_a_random_hierarchy_with_mirrors_and_shears(self):
        chance = random.Random(3)
        nodes = [{"mesh": 0, "children": []} for _ in range(40)]
        for i, node in enumerate(nodes):
            if i % 3:
                node.update(translation=[chance.uniform(-1, 1) for _ in range(3)],
                            rotation=turned(chance.uniform(0, 360), i % 3),
                            scale=[chance.choice([-1, 1]) * chance.uniform(0.5, 1.2) for _ in range(3)])
            else:
                node["matrix"] = [x if j % 4 == 3 else x + chance.uniform(-0.5, 0.5) for j, x in enumerate(IDENTITY)]
            if i > 1:
                nodes[chance.randrange(i)]["children"].append(i)
        self.assert_rays_agree(self.file(Gltf(*nodes)))

    def test_what_is_scaled_flat_or_to_nothing_keeps_its_place(self):
        self.load(Gltf({"mesh": 0, "scale": [2, 1, 0], "translation": [0, 0, -1]},
                       {"mesh": 0, "scale": [0, 0, 0], "children": [2]}, {"mesh": 0}))
        self.assert_near(self.cast([1.9, 0, 1])["point"], [1.9, 0, -1])


class Meshes(ModelTest):
    def test_instances_share_a_mesh_at_any_scale(self):
        self.load(Gltf(*({"name": str(i), "mesh": 0, "translation": [10 * i, 0, 0], "rotation": turned(9 * i, 2),
                          "scale": scale} for i, scale in enumerate([[2, 2, 2], [1, 1, 1], [-3, 1, 1]]))))
        self.assertEqual(len(self.meshes), 1)
        self.assertEqual([bool(self.cast([x, 0, 1])) for x in (1.9, 2.1, 10.9, 11.1, 22.9, 23.3)], [True, False] * 3)

    def test_primitives_are_joined_without_points_and_lines(self):
        model = Gltf({"name": "mixed", "mesh": 1}, {"name": "wire", "mesh": 2})
        corners = SQUARE[0]
        model.mesh(model.primitive(corners, mode=POINTS), model.primitive(corners, mode=FAN),
                   model.primitive(corners[:9]), model.primitive(corners, [0, 1, 3, 2], STRIP))
        model.mesh(model.primitive(corners, mode=LINES))
        self.load(model)
        self.assertEqual([len(mesh["triangles"]) // 3 for mesh in self.meshes], [5])
        self.assertNotIn("mesh", self.named["wire"])

    def test_triangles_face_outwards_in_a_mirrored_node(self):
        self.load(Gltf({"mesh": 0, "scale": [-1, 1, 1]}))
        (mesh,) = self.meshes
        a, b, c = (mesh["vertices"][3 * i:3 * i + 3] for i in mesh["triangles"][:3])
        self.assertGreater(cross(minus(b, a), minus(c, a))[2], 0)

    def test_a_mesh_past_the_limit_is_split(self):
        model = Gltf({"name": "land", "mesh": 1, "extras": {"interact_role": "teleport"}})
        model.mesh(model.primitive(SQUARE[0], [0, 1, 2] * 1000000 + [0, 2, 3]))
        _, land, rest = self.load(model)
        self.assertEqual([len(mesh["triangles"]) // 3 for mesh in self.meshes], [1000000, 1])
        self.assertEqual((rest["name"], rest["role"], rest["parent"]), ("land", "teleport", land["id"]))
        self.assertEqual(self.cast([-0.9, 0.9, 1])["id"], rest["id"])

    def test_a_skin_without_names_goes_with_its_strongest_bones(self):
        model = Gltf({"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"translation": [0, 0, -1]},
                     {"translation": [0, 0, -2]})
        model.json["skins"] = [{"joints": [2, 1], "inverseBindMatrices": model.accessor(IDENTITY * 2, "MAT4")}]
        model.json["meshes"][0]["primitives"][0]["attributes"].update(
            JOINTS_0=model.accessor([0, 1, 0, 0] * 4, "VEC4", "H"),
            WEIGHTS_0=model.accessor([0.75, 0.25, 0, 0] * 4, "VEC4"))
        self.load(model)
        hit = self.cast([0.5, 0, 0])
        self.assert_near(hit["point"], [0.5, 0, -1.75])
        self.assert_near(self.nodes[self.nodes[hit["id"]]["parent"]]["pose"][:3], [0, 0, -2])


class Files(ModelTest):
    def test_a_model_is_the_same_however_it_is_saved(self):
        model = Gltf({"name": "a", "mesh": 0, "translation": [1, 2, 3], "extras": LEVER})
        folder = self.scratch() / "my models"
        self.write("the data/é.bin", model.data, folder)
        expected = self.ctl("scene", self.file(model)).stdout
        self.assertIn('"scene.mesh"', expected)
        for name, content in {"a.gltf": model.text(), "b.gltf": model.text("the%20data/%C3%A9.bin"),
                              "c.gltf": model.text("the data/é.bin"), "D.GLB": model.binary(),
                              "e.fbx": model.binary(), "no extension": model.binary(),
                              "f.gltf": "\ufeff\r\n" + model.text().replace("\n", "\r\n")}.items():
            with self.subTest(name):
                self.assertEqual(self.ctl("scene", self.write(name, content, folder)).stdout, expected)

    def test_two_models_replay_as_one_recording(self):
        far = self.file(Gltf({"mesh": 0, "translation": [0, 0, -7]}))
        lines = self.ctl("scene", COCKPIT).stdout + self.ctl("scene", far, 500).stdout + json.dumps(
            {"t": 0, "call": "scene.raycast", "from": [0.9, 0, 0], "direction": [0, 0, -1]})
        result = self.ctl_json("replay", "-", input=lines)[-1]["result"]
        self.assertEqual((result["id"], result["distance"]), (501, 7))

    def test_the_list_shows_each_type_in_the_cockpit(self):
        (rows,) = self.ctl_json("scene", COCKPIT, "--list")
        self.assertEqual({row["type"].split(";")[0] for row in rows if "type" in row},
                         {"button", "slider", "knob", "lever", "shaft"})
        done = self.ctl("scene", COCKPIT, "--list")
        self.assertRegex(done.stdout, r"lever +44 +lever;lever grip +throttle;")
        self.assertEqual(done.stderr, "")


class Properties(ModelTest):
    def test_children_inherit_them_but_not_a_control(self):
        self.load(Gltf(
            {"children": [1, 2, 3], "extras": {"interact_role": "teleport", "interact_layers": "0x80000002"}},
            {"name": "floor", "mesh": 0, "extras": {"author": [1]}},
            {"name": "cup", "extras": {" Interact_Role": "Interactable ", "interact_max_select": 2.0,
                                       "interact_max_hover": 3}},
            {"name": "lever", "extras": LEVER, "children": [4]}, {"name": "rod"}))
        keys = "role", "layers", "max_select", "max_hover"
        self.assertEqual([[self.named[name].get(key) for key in keys] for name in ("floor", "cup", "lever")],
                         [["teleport", 2 ** 31 + 2, None, None], ["interactable", 2 ** 31 + 2, 2, 3],
                          [None, 2 ** 31 + 2, None, None]])
        self.assertEqual([name for name, node in self.named.items() if "control" in node], ["lever"])

    def test_those_for_holding_stay_on_their_node(self):
        self.load(Gltf(
            {"name": "rifle", "children": [1, 2], "extras": {"interact_whole": 1, "interact_pull": True}},
            {"name": "handle", "extras": {"interact_attach": "Right", "interact_pull": "false"}},
            {"name": "well", "extras": {"interact_socket": "0.125", "interact_accepts": 4}}))
        keys = "whole", "pull", "attach", "socket", "accepts"
        self.assertEqual([[self.named[name].get(key) for key in keys] for name in ("rifle", "handle", "well")],
                         [[True, True, None, None, None], [None, None, "right", None, None],
                          [None, None, None, 0.125, 4]])

    def test_a_ladder_passes_its_role_on_and_an_anchor_stays_on_its_node(self):
        self.load(Gltf(
            {"name": "ladder", "children": [1], "extras": {"interact_role": "climb"}},
            {"name": "pad", "children": [2], "extras": {"interact_anchor": "Facing"}},
            {"name": "rim"}))
        self.assertEqual([[self.named[name].get(key) for key in ("role", "anchor")] for name in ("pad", "rim")],
                         [["climb", "facing"], ["climb", None]])

    def test_what_is_only_drawn_lets_rays_through(self):
        self.load(Gltf({"mesh": 0, "extras": {"interact_collider": "none"}, "children": [1, 2]}, {"mesh": 0},
                       {"mesh": 0, "translation": [0, 0, -2], "extras": {"interact_collider": "mesh"}}))
        self.assertEqual(self.cast([0, 0.5, 1])["distance"], 3)


class Moving(ModelTest):
    def pull(self, *actions):
        for action in actions:
            self.game.call("control.set", action=action, value=1)
        self.game.call("clock.advance", t=5)


class Fbx(Moving):
    def test_inches_with_z_up_become_metres_with_y_up(self):
        nodes = self.load(fbx(("plate", 0, True, {"Lcl Translation": [100, 200, 300]}),
                              UnitScaleFactor=2.54, UpAxis=2, FrontAxis=1, FrontAxisSign=-1))
        self.assert_near(self.cast([2.56, 10, -5.08], [0, -1, 0])["point"], [2.56, 7.62, -5.08])
        self.assertIsNone(self.cast([2.57, 10, -5.08], [0, -1, 0]))
        self.assertEqual([node for node in nodes if "scale" in node], [])

    def test_a_door_turns_about_its_pivot(self):
        nodes = self.load(fbx(("door", 0, True, {"RotationPivot": [1, 0, 0], "ScalingPivot": [1, 0, 0], **LEVER}),
                              ("knocker", 1, False, {"Lcl Translation": [-1, 0, 0]})))
        self.assertEqual([node.get("name") for node in nodes], [None, "door", "knocker"])
        self.assert_near(self.named["knocker"]["pose"][:3], [-2, 0, 0])
        self.assertTrue(self.cast([-0.9, 0, 1]))
        self.pull("pull")
        self.assert_near(self.cast([5, 0, 1.9], [-1, 0, 0])["point"], [1, 0, 1.9])

    def test_an_offset_of_the_geometry_moves_neither_pivot_nor_children(self):
        self.load(fbx(("door", 0, True, {"Lcl Translation": [0, 5, 0], "GeometricTranslation": [3, 0, 0]}),
                      ("knocker", 1, False, {"Lcl Translation": [0, 1, 0]})))
        self.assert_near(self.named["door"]["pose"][:3] + self.named["knocker"]["pose"][:3], [0, 5, 0, 0, 1, 0])
        self.assertEqual([bool(self.cast([x, 5, 1])) for x in (0, 3.9)], [False, True])

    def assert_skin_stays(self, inner, skin):
        """Whatever else these two have, they must add up to (0, 20, -3)."""
        def matrix(x, y, z):
            return "*16 {\na: %s\n}" % ",".join(map(str, [*IDENTITY[:12], x, y, z, 1]))
        self.load(fbx(
            ("outer", 0, False, {"Lcl Translation": [10, 0, 0]}), ("inner", 1, False, inner),
            ("skin", 2, True, skin), ("bone", 0, False, {"Lcl Translation": [1, 2, 0]}),
            objects='Deformer: 1001, "Deformer::", "Skin" {\n}\nDeformer: 1002, "SubDeformer::", "Cluster" {\n'
                    "Indexes: *4 {\na: 0,1,2,3\n}\nWeights: *4 {\na: 1,1,1,1\n}\n"
                    f"Transform: {matrix(9, 18, -3)}\nTransformLink: {matrix(1, 2, 0)}\n}}\n",
            links='C: "OO",1001,1000\nC: "OO",1002,1001\nC: "OO",4,1002\n'))
        hit = self.cast([10.9, 20.9, 0])
        self.assertEqual((hit["distance"], self.nodes[hit["id"]]["parent"]), (3, self.named["bone"]["id"]))

    def test_a_skin_within_moved_groups_stays_where_it_is(self):
        self.assert_skin_stays({"Lcl Translation": [0, 20, 0]}, {"Lcl Translation": [0, 0, -3]})

    def test_a_skin_with_a_pivot_under_an_offset_geometry_stays_where_it_is(self):
        self.assert_skin_stays({"Lcl Translation": [0, 20, 0], "GeometricTranslation": [7, 0, 0]},
                               {"Lcl Translation": [0, 0, -3], "RotationPivot": [0, 5, 0]})


class Blender(Moving):
    def assert_moves_as_in_blender(self, path):
        expected = json.loads(path.with_suffix(".json").read_text())
        self.assertGreater(len(expected), 20)
        if path.suffix == ".glb":
            del expected["posed_bone"]  # this exporter puts bones at rest
        self.load(path)
        self.pull(*expected)
        for action, faces in expected.items():
            with self.subTest(action):
                for middle, normal in faces:
                    hit = self.cast([a + 0.01 * b for a, b in zip(middle, normal)], [-x for x in normal])
                    self.assert_near(hit["point"] + hit["normal"], middle + normal, 2e-4)

    def test_gltf(self):
        self.assert_moves_as_in_blender(MODELS / "levers.glb")

    def test_fbx(self):
        self.assert_moves_as_in_blender(MODELS / "levers.fbx")

    def run_blender(self, script, *arguments):
        done = subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1",
                               "--python", script, "--", *arguments], capture_output=True, text=True,
                              env={**self.daemon.env, "PYTHONDONTWRITEBYTECODE": "1"})
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_fresh_exports(self):
        folder = self.scratch()
        self.run_blender(MODELS / "levers.py", folder)
        for name in "levers.glb", "levers.fbx":
            self.assert_moves_as_in_blender(folder / name)

    @unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
    def test_the_cockpit_is_what_its_script_makes_in_either_format(self):
        def places(path):
            self.load(path)
            self.pull("lamp", "channel", "trim", "throttle", "pitch", "roll")
            hits = [self.cast([x / 50, 2, z / 50], [0, -1, 0]) for x in range(-19, 20) for z in range(-7, 8)]
            return [hit["distance"] for hit in hits]

        fresh = [self.scratch() / name for name in ("cockpit.glb", "cockpit.fbx")]
        self.run_blender(COCKPIT.with_suffix(".py"), *fresh)
        for path in fresh:
            self.assert_near(places(path), places(COCKPIT))


class Knobs(ModelTest):
    """Outerra's present properties, one for each field."""

    def controls(self, *nodes):
        return [node["control"] for node in self.load(Gltf(*nodes)) if "control" in node]

    @staticmethod
    def knob(name="k", **fields):
        return {"name": name, "extras": {f"ot_knob_{key}": value for key, value in fields.items()}}

    def test_each_becomes_its_field_of_the_three_strings(self):
        self.assertEqual(self.controls(
            self.knob(type="Stick", handles="grip", access="interior", action_name="car/gear",
                      action_velocity=1000.0, action_acceleration=50, action_centering=0.0,
                      action_min_value=0, action_max_value="2", action_positions=3, action_channel=2,
                      anim_type="translateY", anim_min=-6.900000095367432, anim_max=10),
            {"name": "grip"}, self.knob("horn", type="button", action_positions=1)),
            [{"type": "shaft;grip", "action": "car/gear/2;1000;50;0;0;2;2", "animation": "tY;-6.9;10"},
             {"type": "button;", "action": ";;;;;;1", "animation": ";;"}])

    def test_a_pedal_is_continuous_and_moves_its_node_in_both_formats(self):
        pedal = self.knob("brake", type="pedal", action_min_value=0.0, anim_type="rotateX", anim_min=0.0,
                          anim_max=-30.0)
        for model in Gltf(pedal), fbx(("brake", 0, True, pedal["extras"])):
            self.load(model)
            self.game.call("control.set", action="brake", value=0.4)
            self.game.call("clock.advance", t=1)
            self.assert_near(self.game.get(f"/node/{self.named['brake']['id']}")[3:], turned(-12, 0))

    def test_a_bone_has_the_properties_of_edit_mode_in_fbx_too(self):
        """Each bone of the file has them in both modes. Those of Pose Mode are renamed."""
        def hide(match):
            return match[0].replace(b"ot_controlbone_", b"my_controlbone_")
        both = (MODELS / "levers.fbx").read_bytes()
        one = re.sub(rb"(?s)\0\x01ModelS\x08\0\0\0LimbNode.*?Culling", hide, both)
        self.assertGreater(one.count(b"my_controlbone_type"), 5)
        self.assertEqual(self.ctl("scene", self.write("one.fbx", one), "--list").stdout,
                         self.ctl("scene", MODELS / "levers.fbx", "--list").stdout)

    def test_a_wrong_value_is_named(self):
        for field, value in (("anim_type", "spin"), ("action_positions", 2.5), ("action_channel", -1),
                             ("action_name", "a;b"), ("anim_max", [1])):
            model = self.file(Gltf(self.knob(type="lever", **{field: value})))
            self.assertIn(f'node "k": ot_knob_{field} ', self.ctl("scene", model, status=1).stderr)

    def test_what_looks_like_a_control_and_is_not_understood_gets_a_warning(self):
        for extras, warning in (({"ot_knob_anim_max": 3}, "it has no ot_knob_type"),
                                ({"ot_knob_type": "lever", "ot_knob_axis": "x"}, '"ot_knob_axis" is not known'),
                                ({"ot_knb_type": "lever"}, '"ot_knb_type" is not known'),
                                ({"single_bone_control_type": 3}, "oldest form"),
                                ({"ot_knob_type": "knob", **LEVER}, "has ot_controlbone_type too")):
            self.assertIn(warning, self.ctl("scene", self.file(Gltf({"name": "k", "extras": extras}))).stderr)


if __name__ == "__main__":
    unittest.main()
