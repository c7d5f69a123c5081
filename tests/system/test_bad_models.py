"""Models that are wrong or damaged get an error that names the cause."""
import json
import math
import os
import random
import subprocess
import unittest

from harness import BIN, TIMEOUT
from model_files import COCKPIT, MODELS, SQUARE, Gltf, ModelTest, fbx


class BadModels(ModelTest):
    def assert_refused(self, model, *causes):
        path = self.file(model)
        done = self.ctl("scene", path, status=1)
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)
        for words in f"interactctl: {path}: ", *causes:
            self.assertIn(words, done.stderr)

    def test_what_is_no_model(self):
        folder = self.scratch()
        os.mkfifo(folder / "pipe.glb")
        os.truncate(self.write("huge.glb", "glTF", folder), 2 ** 30 + 1)
        self.assert_refused(folder / "missing.glb", "No such file")
        self.assert_refused(folder, "folder")
        self.assert_refused(folder / "pipe.glb", "not a regular file")
        self.assert_refused(folder / "huge.glb", "1 GiB")
        for content, cause in {"": "empty", "v 0 0 0\nf 1 1 1\n": "neither glTF nor FBX",
                               "BLENDER-v304": "export it", '{"a": 1}': "not glTF", '{\n"a" 1}': "line 2",
                               '{"asset": {"version": "1.0"}}': "version 2",
                               '{"asset": {"version": "2.0"}}': "no scene"}.items():
            self.assert_refused(self.write("model.gltf", content), cause)

    def test_a_file_that_is_cut_short(self):
        for path, cause in (COCKPIT, "cut short"), (MODELS / "levers.fbx", "damaged or incomplete"):
            whole = path.read_bytes()
            for size in 15, 30, 1000, len(whole) // 2, len(whole) * 9 // 10:
                self.assert_refused(self.write(path.name, whole[:size]), cause)

    def test_vertices_in_a_file_that_is_missing_or_short(self):
        model = Gltf({"mesh": 0})
        path = self.write("model.gltf", model.text("lost.bin"))
        self.assert_refused(path, "lost.bin")
        self.write("lost.bin", model.data[:10], path.parent)
        self.assert_refused(path, "incomplete")

    def test_numbers_that_are_not_finite_or_too_large(self):
        for number, cause in (math.nan, "finite"), (math.inf, "finite"), (2e6, "1,000 km"):
            model = Gltf({"name": "rock", "mesh": 1})
            model.mesh(model.primitive([number, *SQUARE[0][1:]], SQUARE[1]))
            self.assert_refused(model, 'node "rock": a vertex', cause)
        self.assert_refused(Gltf({"name": "moon", "translation": [0, 4e8, 0]}), 'node "moon"', "1,000 km")
        self.assert_refused(Gltf({"name": "sun", "scale": [1e39, 1, 1]}), 'node "sun"', "finite")
        self.assert_refused(fbx(("rock", 0, True, {}), UnitScaleFactor=-1.0), "unit")
        self.assert_refused(fbx(("rock", 0, True, {}), UpAxis=2), "axes")

    def test_hierarchies_that_are_no_tree(self):
        self.assert_refused(Gltf({}, {"name": "egg", "children": [2]}, {"children": [1]}), '"egg"', "own ancestor")
        self.assert_refused(Gltf({"children": [2]}, {"children": [2]}, {}), "two parents")
        self.assert_refused(Gltf({"children": [7]}), "missing")

    def test_a_skin_without_its_matrices(self):
        model = Gltf({"name": "glove", "mesh": 0, "skin": 0}, {})
        model.json["skins"] = [{"joints": [1]}]
        self.assert_refused(model, 'node "glove"', "inverseBindMatrices")

    def test_packed_vertices_are_refused_and_not_misread(self):
        model = Gltf({"mesh": 0})
        model.json["accessors"][0]["componentType"] = 5123
        self.assert_refused(model, "quantised")
        model = Gltf({"mesh": 0})
        model.json["extensionsRequired"] = ["EXT_meshopt_compression"]
        self.assert_refused(model, "meshopt")

    def test_a_file_that_crashes_assimp(self):
        """Its version 5.2 follows this node, which is its own child, until the stack runs out."""
        self.assert_refused(fbx(("a", 0, False, {}), links='C: "OO",1,1\n'), "damaged")

    def test_the_limit_on_depth(self):
        def chain(count):
            return Gltf(*({"children": [i]} for i in range(1, count)), {"mesh": 0})
        self.assertEqual(len(self.load(chain(63))), 64)
        for count in 64, 50000:
            self.assert_refused(chain(count), "limit of 64")
        self.assert_refused(fbx(*((f"n{i}", i, False, {}) for i in range(64))), '"n63"', "limit of 64")

    def test_the_limits_on_nodes_meshes_and_triangles(self):
        self.assert_refused(Gltf(*[{}] * 262144), "262144 nodes")
        sheared = [{"mesh": 1, "matrix": [1, i % 2, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]} for i in range(65537)]
        self.assert_refused(Gltf(*({**node, "mesh": 0} for node in sheared)), "65536 meshes")
        model = Gltf(*sheared[:81])
        model.mesh(model.primitive(SQUARE[0], [0, 1, 2] * 100000))
        self.assert_refused(model, "8 million triangles")

    def test_wrong_properties(self):
        for key, value, cause in (("interact_role", "floor", "teleport, panel or climb"),
                                  ("interact_anchor", "north", "position or facing"),
                                  ("interact_pull", "maybe", "true or false"), ("interact_socket", -1, "radius"),
                                  ("interact_attach", "hand", "left, right"),
                                  ("interact_collider", True, "mesh or none"), ("interact_layers", -1, "whole"),
                                  ("interact_layers", "1, 2", "whole"), ("interact_max_select", 1.5, "whole"),
                                  ("ot_controlbone_type", 1.0, "must be a string")):
            self.assert_refused(Gltf({"name": "thing", "extras": {key: value}}), f'node "thing": {key}', cause)

    def test_every_wrong_control_is_named_with_its_field(self):
        wrong = {"flaps": {"ot_controlbone_type": "leaver"},
                 "gear": {"ot_controlbone_type": "lever", "ot_controlbone_action": "gear;fast"},
                 "trim": {"ot_controlbone_type": "knob", "ot_controlbone_animation": "rW"},
                 "horn": {"ot_controlbone_action": "horn"}}
        for model in (Gltf(*({"name": name, "extras": extras} for name, extras in wrong.items())),
                      fbx(*((name, 0, False, extras) for name, extras in wrong.items()))):
            path = self.file(model)
            lines = self.ctl("scene", path, status=1).stderr.splitlines()
            self.assertEqual(len(lines), len(wrong))
            for line, name, field in zip(lines, wrong, ("type", "velocity", "animation", "type")):
                self.assertRegex(line, f'{path}: .*"{name}".*{field}')

    def test_likely_mistakes_are_warned_of(self):
        done = self.ctl("scene", self.file(Gltf(
            {"name": "door", "extras": {"ot_controlbone_type": "lever; grip , gripp", "ot_controlbone_anim": "rX"}},
            {"name": "grip"})))
        handle, misspelt = done.stderr.splitlines()
        self.assertRegex(handle, 'warning: .*node "door".*handle "gripp"')
        self.assertRegex(misspelt, 'warning: .*node "door".*"ot_controlbone_anim"')

    def test_what_would_be_lost_is_warned_of(self):
        model = Gltf({"mesh": 0})
        model.json["meshes"][0]["extras"] = {"ot_controlbone_type": "lever"}
        model.json["extensionsUsed"] = ["EXT_mesh_gpu_instancing"]
        self.assertRegex(self.ctl("scene", self.file(model)).stderr, "GPU instances.*\n.*not on its data")

    def test_odd_names_stay_text(self):
        names = ['"quoted" \\ %s%n', "two\nlines\x1b[2J", "レバー", "twin", "twin"]
        nodes = self.load(Gltf(*({"name": name} for name in [*names, "x" + "é" * 2000])))
        self.assertEqual([node["name"] for node in nodes[1:]], [*names, "x" + "é" * 63])
        self.assertNotIn("\x1b", self.ctl("scene", self.file(Gltf({"name": names[1]})), "--list").stdout)
        latin = self.write("model.fbx", fbx(("Tür", 0, True, {})).encode("latin-1"))
        self.assertEqual(self.load(latin)[1]["name"], "T?r")

    def test_a_wrong_first_id(self):
        for word in "0", "ten", "9" * 30:
            self.assertIn("FIRST_ID", self.ctl("scene", COCKPIT, word, status=2).stderr)

    def test_random_damage_gives_a_recording_or_an_error(self):
        chance = random.Random(1)
        statuses = []
        for path in [COCKPIT, MODELS / "levers.glb", MODELS / "levers.fbx"] * 15:
            data = bytearray(path.read_bytes())
            digits = [i for i, byte in enumerate(data) if byte in b"0123456789"]
            for _ in range(3):
                data[chance.choice(digits)] = chance.choice(b"0123456789")
            done = subprocess.run([BIN / "interactctl", "scene", self.write(path.name, bytes(data))],
                                  env=self.daemon.env, capture_output=True, timeout=TIMEOUT)
            statuses.append(done.returncode)
            self.assertTrue(list(map(json.loads, done.stdout.splitlines())) or done.stderr)
        self.assertEqual(set(statuses), {0, 1})


if __name__ == "__main__":
    unittest.main()
