"""Writes and reads model files for tests, with no code of assimp's or of the library's."""
import base64
import json
import struct

from harness import SOURCE, DaemonTest
from space import rotate, turned

COCKPIT = SOURCE / "client/examples/sandbox/cockpit.glb"
MODELS = SOURCE / "tests/system/models"
POINTS, LINES, TRIANGLES, STRIP, FAN = 0, 1, 4, 5, 6

# A square of 2 by 2 metres that faces +Z.
SQUARE = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], [0, 1, 2, 0, 2, 3]


class Gltf:
    def __init__(self, *nodes):
        """Mesh 0 is the square."""
        self.json = {"asset": {"version": "2.0"}, "nodes": list(nodes), "meshes": [],
                     "accessors": [], "bufferViews": []}
        self.data = b""
        self.mesh(self.primitive(*SQUARE))

    def accessor(self, numbers, kind, code="f"):
        packed = struct.pack(f"<{len(numbers)}{code}", *numbers)
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.json["accessors"].append({
            "bufferView": len(self.json["bufferViews"]) - 1, "type": kind,
            "componentType": {"f": 5126, "I": 5125, "H": 5123}[code],
            "count": len(numbers) // {"SCALAR": 1, "VEC3": 3, "VEC4": 4, "MAT4": 16}[kind]})
        self.data += packed
        return len(self.json["accessors"]) - 1

    def primitive(self, vertices, indices=None, mode=TRIANGLES):
        return {"attributes": {"POSITION": self.accessor(vertices, "VEC3")}, "mode": mode,
                **({"indices": self.accessor(indices, "SCALAR", "I")} if indices else {})}

    def mesh(self, *primitives):
        self.json["meshes"].append({"primitives": primitives})

    def document(self, **buffer):
        children = {child for node in self.json["nodes"] for child in node.get("children", [])}
        tops = [i for i in range(len(self.json["nodes"])) if i not in children]
        return {"scenes": [{"nodes": tops}], "buffers": [{"byteLength": len(self.data), **buffer}], **self.json}

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps(self.document(uri=uri), indent=1)

    def binary(self):
        text = json.dumps(self.document()).encode()
        text += b" " * (-len(text) % 4)
        return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON")
                + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data)


def glb_triangles(path):
    """Gives the three corners of each triangle, in the scene's space."""
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    gltf, buffer = json.loads(data[20:20 + size]), data[28 + size:]

    def read(index):
        accessor = gltf["accessors"][index]
        view = gltf["bufferViews"][accessor["bufferView"]]
        code = {5126: "<fff", 5125: "<I", 5123: "<H", 5121: "<B"}[accessor["componentType"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        stride = view.get("byteStride", struct.calcsize(code))
        return [struct.unpack_from(code, buffer, start + i * stride) for i in range(accessor["count"])]

    def carry(node, point):
        if "matrix" in node:
            return [sum(a * b for a, b in zip(node["matrix"][row::4], [*point, 1])) for row in range(3)]
        scaled = [a * b for a, b in zip(point, node.get("scale", [1, 1, 1]))]
        return [a + b for a, b in zip(rotate(node.get("rotation", [0, 0, 0, 1]), scaled),
                                      node.get("translation", [0, 0, 0]))]

    def walk(index):
        node = gltf["nodes"][index]
        triangles = [triangle for child in node.get("children", []) for triangle in walk(child)]
        for primitive in gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            vertices = read(primitive["attributes"]["POSITION"])
            corners = [vertices[i] for (i,) in read(primitive["indices"])]
            triangles += zip(corners[::3], corners[1::3], corners[2::3])
        return [[carry(node, corner) for corner in triangle] for triangle in triangles]

    return [triangle for top in gltf["scenes"][gltf.get("scene", 0)]["nodes"] for triangle in walk(top)]


def fbx(*models, objects="", links="", **settings):
    """A text file. A model is (name, its parent's place from 1 or 0, whether it has the square, properties)."""
    def properties(values):
        def line(key, value):
            kind, text = (("KString", json.dumps(value)) if isinstance(value, str) else
                          ("Vector3D", ",".join(map(str, value))) if isinstance(value, list) else
                          ("int" if isinstance(value, int) else "double", value))
            return f'P: "{key}", "{kind}", "", "",{text}\n'
        return "Properties70:  {\n%s}\n" % "".join(line(*item) for item in values.items())

    for number, (name, parent, has_square, values) in enumerate(models, 1):
        objects += 'Model: %d, "Model::%s", "%s" {\nVersion: 232\n%s}\n' % (
            number, name, "Mesh" if has_square else "Null", properties(values))
        links += f'C: "OO",{number},{parent}\n' + has_square * f'C: "OO",1000,{number}\n'
    settings = {"UpAxis": 1, "FrontAxis": 2, "CoordAxis": 0, "UnitScaleFactor": 100.0, **settings}
    return """; FBX 7.4.0 project file
FBXHeaderExtension:  {\nFBXVersion: 7400\n}
GlobalSettings:  {\n%s}
Objects:  {
Geometry: 1000, "Geometry::", "Mesh" {
Vertices: *12 {\na: %s\n}
PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}
}
%s}
Connections:  {\n%s}
""" % (properties(settings), ",".join(map(str, SQUARE[0])), objects, links)


class ModelTest(DaemonTest):
    def file(self, model):
        if isinstance(model, Gltf):
            return self.write("model.glb", model.binary())
        return self.write("model.fbx", model) if isinstance(model, str) else model

    def load(self, model):
        """Plays the recording into a new session. Gives its nodes."""
        self.game = self.open()
        self.meshes, nodes = [], []
        for line in self.ctl_json("scene", self.file(model)):
            self.assertEqual(line.pop("t"), 0)
            method = line.pop("call")
            self.game.call(method, **line)
            (nodes if method == "scene.add" else self.meshes).append(line)
        self.nodes = {node["id"]: node for node in nodes}
        self.named = {node["name"]: node for node in reversed(nodes) if "name" in node}
        return nodes

    def cast(self, start, direction=(0, 0, -1)):
        return self.game.call("scene.raycast", **{"from": start}, direction=direction)

    def assert_near(self, numbers, expected, within=1e-4):
        self.assertEqual(len(numbers), len(expected))
        self.assertLess(max(abs(a - b) for a, b in zip(numbers, expected)), within, (numbers, expected))


FINGERS = "Thumb", "Index", "Middle", "Ring", "Pinky"


def add_hand(gltf, name="{finger}{number}_R", left=False, metacarpals=False, tip="4"):
    """Adds a hand whose bones run along +Y and bend toward +Z. Returns the nodes of the phalanges.

    The thumb stands out by 45 degrees. A last node with `tip` for its number ends each finger."""
    nodes = gltf.json["nodes"]
    out = -1 if left else 1

    def add(parent, finger, number, place, **more):
        nodes.append({"name": name.format(finger=finger, number=number), "translation": place, **more})
        nodes[parent].setdefault("children", []).append(len(nodes) - 1)
        return len(nodes) - 1

    nodes.append({"name": "wrist", "rotation": turned(70, 0)})
    wrist, phalanges = len(nodes) - 1, []
    for index, finger in enumerate(FINGERS):
        node, place = wrist, [out * (0.04 - 0.02 * index), 0.09, 0]
        if metacarpals and index > 0:
            node, place = add(wrist, finger, 0, [place[0], 0.02, 0]), [0, 0.07, 0]
        for number in 1, 2, 3:
            rest = {"rotation": turned(-45 * out, 2)} if (index, number) == (0, 1) else {}
            node, place = add(node, finger, number, place, **rest), [0, 0.03, 0]
            phalanges.append(node)
        add(node, finger, tip, place)
    return phalanges


def add_bending(gltf, name, nodes, bends):
    """Adds an animation that turns the nodes about X. `bends` maps seconds to degrees."""
    times = gltf.accessor(list(bends), "SCALAR")
    gltf.json["accessors"][times].update(min=[min(bends)], max=[max(bends)])
    rotations = gltf.accessor([number for bend in bends.values() for number in turned(bend, 0)], "VEC4")
    gltf.json.setdefault("animations", []).append({
        "name": name, "samplers": [{"input": times, "output": rotations}],
        "channels": [{"sampler": 0, "target": {"node": node, "path": "rotation"}} for node in nodes]})


def animated_hand(bends=None, **options):
    """Its four fingers bend, by default from straight to 60 degrees at each joint."""
    gltf = Gltf()
    add_bending(gltf, "Fist", add_hand(gltf, **options)[3:], bends or {0: 0, 1: 60})
    return gltf
