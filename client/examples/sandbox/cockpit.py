"""Builds the sandbox's cockpit in Blender, with a control of each type.

    blender --python cockpit.py                                 opens it
    blender --background --python cockpit.py -- cockpit.glb     exports it, as .glb or .fbx

The pilot looks along +Y. Each control has the local axes that its type asks for.
"""
import math
import sys
from typing import Optional, Sequence

import bmesh
import bpy
from mathutils import Euler, Matrix, Vector

Triple = Sequence[float]

# Turns in degrees, from the panel's axes: X to the right, Y up its slope, and Z out of its face.
INTO_PANEL = (-90, 0, 0)  # Y into the panel, Z up the slope
UPRIGHT = (0, 90, 0)  # X into the panel, Z to the right

COLORS = {"case": 0x56607a, "face": 0x39425a, "slot": 0x14161f, "steel": 0xc8ccd8, "red": 0xf05048,
          "amber": 0xffc040, "green": 0x58d880, "blue": 0x50a8ff, "violet": 0xc088ff}


def add_materials() -> None:
    for name, rgb in COLORS.items():
        levels = ((rgb >> shift & 255) / 255 for shift in (16, 8, 0))
        linear = [((level + 0.055) / 1.055) ** 2.4 for level in levels]
        bpy.data.materials.new(name).diffuse_color = (*linear, 1)


def placed(at: Triple, turn: Triple = (0, 0, 0)) -> Matrix:
    return Matrix.LocRotScale(Vector(at), Euler([math.radians(angle) for angle in turn]), None)


class Shape:
    """Solids for one object, in its own space."""

    def __init__(self) -> None:
        self.solids = bmesh.new()

    def paint(self, made: dict[str, list[bmesh.types.BMVert]], color: str) -> "Shape":
        for vertex in made["verts"]:
            for face in vertex.link_faces:
                face.material_index = list(COLORS).index(color)
        return self

    def box(self, color: str, size: Triple, at: Triple = (0, 0, 0)) -> "Shape":
        matrix = Matrix.LocRotScale(Vector(at), None, Vector(size))
        return self.paint(bmesh.ops.create_cube(self.solids, size=1, matrix=matrix), color)

    def rod(self, color: str, radius: float, start: Triple, end: Triple, capped: bool = True) -> "Shape":
        way = Vector(end) - Vector(start)
        matrix = Matrix.LocRotScale(Vector(start) + way / 2, way.to_track_quat("Z", "Y"), None)
        return self.paint(bmesh.ops.create_cone(self.solids, cap_ends=capped, segments=12, matrix=matrix,
                                                radius1=radius, radius2=radius, depth=way.length), color)


def add(name: str, parent: Optional[bpy.types.Object], place: Matrix, shape: Optional[Shape] = None,
        **control: str) -> bpy.types.Object:
    mesh = None
    if shape:
        mesh = bpy.data.meshes.new(name)
        shape.solids.to_mesh(mesh)
        for color in COLORS:
            mesh.materials.append(bpy.data.materials[color])
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    thing.parent = parent
    thing.matrix_basis = place
    thing.empty_display_size = 0.05
    for key, text in control.items():
        thing[f"ot_controlbone_{key}"] = text
    return thing


def build() -> None:
    add("stand", None, placed((0, 0, 0)),
        Shape().box("case", (0.5, 0.36, 0.04), (0, 0.04, 0.02))
        .rod("case", 0.06, (0, 0.06, 0.04), (0, 0.06, 0.99), capped=False))
    panel = add("panel", None, placed((0, 0, 1), (30, 0, 0)),
                Shape().box("face", (0.8, 0.36, 0.05), (0, 0, -0.025))
                .box("slot", (0.22, 0.012, 0.004), (0, -0.09, 0))
                .box("slot", (0.03, 0.14, 0.004), (-0.28, 0, 0))
                .rod("slot", 0.045, (0.28, 0, 0), (0.28, 0, 0.004))
                .rod("slot", 0.046, (-0.08, 0.06, 0), (-0.08, 0.06, 0.004)))

    add("button", panel, placed((-0.08, 0.06, 0.025), INTO_PANEL),
        Shape().rod("red", 0.036, (0, 0, 0), (0, 0.022, 0)),
        type="button", action="lamp;20;;;0;1", animation="tY;0;1.4")
    add("knob", panel, placed((0.08, 0.06, 0.035), INTO_PANEL),
        Shape().rod("amber", 0.04, (0, 0, 0), (0, 0.035, 0))
        .box("slot", (0.008, 0.004, 0.034), (0, -0.002, 0.02)),
        type="knob", action="channel;30;;;0;4;4", animation="rY;-90;90")
    add("slider", panel, placed((0, -0.09, 0.018), INTO_PANEL),
        Shape().box("green", (0.04, 0.032, 0.06)),
        type="slider", action="trim;10;;;-1;1;0", animation="tX;-9;9")

    lever = add("lever", panel, placed((-0.28, 0, 0), UPRIGHT),
                Shape().rod("steel", 0.008, (0, 0, 0), (-0.14, 0, 0)),
                type="lever;lever grip", action="throttle;4;;;0;1;0", animation="rZ;30;-30")
    add("lever grip", lever, placed((-0.16, 0, 0), (0, -90, 0)),
        Shape().rod("blue", 0.026, (-0.05, 0, 0), (0.05, 0, 0)))

    # Two controls with one handle, which both spring back.
    pitch = add("stick pitch", panel, placed((0.28, 0, 0)),
                type="shaft;stick grip", action="pitch;8;;4;-1;1;0", animation="rX;-25;25")
    roll = add("stick roll", pitch, placed((0, 0, 0)),
               Shape().rod("steel", 0.008, (0, 0, 0), (0, 0, 0.09)),
               type="shaft;stick grip", action="roll;8;;4;-1;1;0", animation="rY;-25;25")
    add("stick grip", roll, placed((0, 0, 0.15), UPRIGHT),
        Shape().rod("violet", 0.024, (-0.06, 0, 0), (0.06, 0, 0)))


def export(path: str) -> None:
    """With the exporter's defaults, and custom properties."""
    if path.endswith(".fbx"):
        bpy.ops.export_scene.fbx(filepath=path, use_custom_props=True)
    else:
        bpy.ops.export_scene.gltf(filepath=path, export_extras=True)


def clear() -> None:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes, *bpy.data.materials])
    add_materials()


if __name__ == "__main__":
    clear()
    build()
    for argument in sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else []:
        export(argument)
