"""Reads the hands of Meta's Immersive Web Emulation Runtime, in INTERACT_TEST_DATA."""
import json
import math
import pathlib

from harness import DATA
from space import within

JOINTS = ["wrist", *(f"thumb_{name}" for name in ("metacarpal", "proximal", "distal", "tip")),
          *(f"{finger}_{name}" for finger in ("index", "middle", "ring", "little")
            for name in ("metacarpal", "proximal", "intermediate", "distal", "tip"))]


def from_matrix(m):
    def part(signs, difference):
        trace = sum(sign * number for sign, number in zip(signs, (m[0], m[5], m[10])))
        return math.copysign(math.sqrt(max(1 + trace, 0)) / 2, difference)
    return [*m[12:15], part((1, -1, -1), m[6] - m[9]), part((-1, 1, -1), m[8] - m[2]),
            part((-1, -1, 1), m[1] - m[4]), part((1, 1, 1), 1)]


def load(name):
    return json.loads(pathlib.Path(DATA, "hands", f"iwer_{name}.json").read_text())


def named_pose(name):
    return {f"left/{joint}": from_matrix(entry["matrix"])
            for joint, entry in zip(JOINTS, load(name).values())}


def quest_heads():
    return [frame[1:8] for frame in load("quest_session")["frames"]]


def quest_frames():
    """Yields each frame's seconds, its joints, and the Quest's own aim and grip for each hand."""
    frames = load("quest_session")["frames"]
    for frame in frames:
        joints = {f"{side}/{joint}": None for side in ("left", "right") for joint in JOINTS}
        own = {}
        for source in frame[8:]:
            side = {2: "left", 3: "right"}.get(source[0])
            if side:
                aim, numbers = source[1:8], source[9]
                own[side] = {"aim": aim, "grip": source[8]}
                joints.update((f"{side}/{joint}", within(aim, numbers[8 * i:8 * i + 7]))
                              for i, joint in enumerate(JOINTS))
        yield (frame[0] - frames[0][0]) / 1000, joints, own
