"""Writes a target's first inputs into a folder, from the project's own samples: seeds.py NAME DIR"""
import json
import pathlib
import sys

import msgpack

import openrgb_server
from foreign_profiles import ANTIMICROX_SAMPLE, JOYSTICK_SAMPLE, STEAM_SAMPLE
from grasp_maths import SAME, STOCK, rerigged
from harness import SOURCE
from test_hands import hand
from model_files import Gltf, animated_hand, fbx
from test_recordings import expand, lines

CASES = sorted((SOURCE / "tests/system/cases").glob("*.case"))

OTHER_CALLS = [
    ("ping", {}),
    ("status", {}), ("path.list", {"path": "/dev"}), ("player.list", {}), ("app.list", {}),
    ("session.reload", {"stock": "menu"}), ("device.record", {"keys": "all"}),
    ("binding.list", {"app": "a"}), ("binding.reset", {"class": "gamepad"}),
    ("profile.create", {"profile": "p", "from": "one-handed"}), ("profile.use", {"profile": "p"}),
    ("player.profile", {"profile": "p"}), ("profile.list", {}), ("profile.remove", {"profile": "p"}),
    ("settings.check", {"text": "[gamepad]\njump = a", "kind": "user"}),
    ("device.configure", {"device": "pad", "settings": {"player": "2"}}),
    ("haptic.play", {"pattern": "hit", "target": "all"}), ("haptic.stop", {"id": 1}),
    ("haptic.play", {"sequence": [{"attack": 0.01}, {"frequency": 90}]}), ("haptic.list", {}),
    ("session.reload", {"bindings": "[settings]\nsimulate_xr = yes"}),
    ("session.reload", {"stock": "menu", "restart": False}),
    ("binding.set", {"class": "gamepad in m", "action": "jump", "inputs": "x hold", "slot": 2}),
    ("binding.set", {"class": "modes", "action": "m", "inputs": "gamepad/a & gamepad/b toggle"}),
    ("session.reload", {"stock": "xr"}), ("origin.recenter", {"height": 1.5}),
    ("interactor.update", {"interactor": "left", "line": "projectile", "roles": ["teleport"]}),
    ("origin.move", {"by": [1, 0, 2], "turn": 30}),
    ("body.set", {"enabled": True, "layers": 3, "radius": 0.3, "step": 0.4, "slope": 50, "gravity": 2}),
    ("origin.set", {"pose": [1, 2, 3, 0, 0, 0, 1], "floor_offset": 1, "parent": 0}),
    ("keyboard.show", {"layout_text": "[rows]\na = x shift\n[shifted]\na = X shift"}),
    ("keyboard.show", {"layout": "de", "width": 1}), ("keyboard.hide", {}),
    ("output.set", {"values": {"/dev/gamepad/output/light_bar": [1, 0.5, 0],
                               "/dev/keyboard/output/led/numlock": None}}),
    ("device.add", {"device": "k", "class": "keyboard", "outputs": ["led/numlock"]}),
    ("session.emulate", {"fixed": True}),
    ("session.exclusive", {"exclusive": True}), ("haptic.play", {"replace": True}),
    ("service.follow", {}), ("class.list", {}), ("input.list", {"class": "keyboard"}),
    ("input.list", {"device": "pad"}), ("binding.list", {"details": True}),
    ("binding.reset", {"class": "settings", "action": "timing", "exact": True}),
    ("binding.set", {"class": "gamepad", "action": "jump", "inputs": "b", "app": "a"}),
    ("binding.set", {"class": "gamepad", "action": "jump", "inputs": "b", "profile": "p"}),
    ("display.offer", {"display": ":0"}), ("assignment.follow", {}), ("control.follow", {}), ("key.list", {}),
    ("assignment.restore", {"device": "pad", "players": [1], "assigned": True}),
]

SMALL_GRASP = rerigged((STOCK / "pinch.ini").read_text(), SAME, name="r:{finger}{number}", numbers=[1])
HANDS = [[None, *hand(bend=bend).values()] for bend in (5, 60)]
OTHER_CALLS += [
    ("grasp.list", {}), ("grasp.select", {"hand": "left", "name": "pinch"}),
    ("grasp.check", {"text": SMALL_GRASP, "text_name": "g.ini"}),
    ("grasp.show", {"grasp": "power", "at": 0.3, "space": "before"}),
    ("grasp.new", {"name": "g", "skeleton": "s", "grasp": "point", "steps": 2, "replace": True}),
    ("grasp.new", {"name": "h", "hand": "right", "frames": HANDS, "save": False}),
    ("grasp.set", {"grasp": "power", "step": 1, "bone": "ring_01_r", "space": "after", "pitch": 1,
                   "yaw": 2, "roll": 3}),
    ("grasp.capture", {"grasp": "tripod", "step": 0, "hand": "left", "joints": HANDS[1]}),
    ("path.list", {"path": "/grasp"}),
]

POSE = [0, 0, -2, 0, 0.6, 0, 0.8]
SCENE_CALLS = [
    ("scene.mesh", {"mesh": 1, "vertices": [-1, -1, 0, 1, -1, 0, 0, 1.5, 0], "triangles": [0, 1, 2]}),
    ("scene.add", {"id": 1, "box": [1, 0.5, 1], "pose": POSE, "kinematic": True, "name": "n"}),
    ("scene.add", {"id": 2, "sphere": 0.5, "parent": 1, "scale": [1, 2, -1], "layers": 3}),
    ("scene.add", {"id": 3, "capsule": [0.5, 1], "role": "interactable", "max_select": 2}),
    ("scene.add", {"id": 4, "mesh": 1, "parent": 2, "scale": 2.5, "role": "teleport"}),
    ("scene.update", {"id": 2, "whole": True, "pull": True, "attach": "left", "resize": [0.5, 2],
                      "socket": 0.2, "accepts": 3}),
    ("scene.update", {"id": 3, "parent": 4, "pose": POSE, "max_hover": 1}),
    ("scene.move", {"ids": [1, 3], "poses": [[0, 0, -1.5, 0, 0, 0, 1], POSE], "dt": 0.1}),
    ("scene.raycast", {"from": [0, 0, 5], "direction": [0, 0.1, -1], "distance": 30, "layers": 1}),
    ("scene.sweep", {"from": [0, 0, 5], "to": [0, 0.1, -5], "radius": 0.25}),
    ("scene.add", {"id": 5, "parent": 2, "control": {
        "type": "lever;n, m", "action": "jump;5;1000;2;0;1;3;2", "animation": "rX;0;-40"}}),
    ("scene.update", {"id": 1, "control": {"type": "button"}}), ("path.get", {"path": "/node/5"}),
    ("control.set", {"action": "jump/1", "value": 1}), ("control.restore", {"values": {"n": 1}}),
    ("control.set", {"action": "n", "let_go": True}), ("path.list", {"player": 0}),
    ("scene.mesh", {"mesh": 1, "vertices": [], "triangles": []}), ("scene.remove", {"id": 2}),
]


def hands_on(**keys):
    """Both hands take a node with these keys, move it about, and let go."""
    def place(left, right):
        return "device.set", {"device": "s", "values": {
            "head": [0, 0.5, 0, 0, 0, 0, 1], "left/aim": left, "left/grip": left,
            "right/aim": right, "right/grip": right}}

    def buttons(level):
        return "device.set", {"device": "x", "values": {
            "left/squeeze/value": level, "right/trigger/value": level, "left/thumbstick": [0, level]}}

    near, far = [0, 0, -1.9, 0, 0, 0, 1], [0.2, 0.1, -1.5, 0, 0, 0.6, 0.8]
    return [("session.open", {"app": "a", "stock": "xr", "clock": "manual"}),
            ("device.add", {"device": "s", "class": "spatial"}),
            ("device.add", {"device": "x", "class": "xr"}),
            ("scene.add", {"id": 1, "sphere": 0.2, "pose": POSE, "max_select": 2, **keys}),
            ("scene.add", {"id": 2, "parent": 1, "attach": "either"}),
            ("scene.add", {"id": 3, "socket": 1, "pose": POSE, "accepts": 1}),
            place(near, far), buttons(1), ("clock.advance", {"t": 0.02}), place(far, near),
            ("origin.move", {"by": [0, 0.1, 0], "turn": 5}), ("clock.advance", {"t": 0.04}), buttons(0)]


HANDS_AT_WORK = [
    hands_on(role="interactable", whole=True, pull=True, resize=[0.5, 2]),
    hands_on(role="panel"), hands_on(role="climb"), hands_on(role="teleport", anchor="facing"),
    hands_on(control={"type": "pedal", "action": "door;4;;;0;1;0;;1.5"}),
]


def recorded_lines(case):
    section = case.read_text().split("--- recording\n")[1].split("\n---")[0]
    return [json.dumps(expand(line)) for line in lines(section)]


def calls_of(case):
    yield "session.open", {"app": "a", "stock": "shooter", "players": 2, "clock": "manual"}
    for line in map(json.loads, recorded_lines(case)[:12]):
        yield "clock.advance", {"t": min(line.pop("t"), 0.05)}
        if "call" in line:
            yield line.pop("call"), line


def daemon():
    opening = [("session.open", {"app": "a", "stock": "platformer"}),
               ("device.add", {"device": "pad", "class": "gamepad", "shared": True})]
    streams = [*map(calls_of, CASES), *([call, *opening, call] for call in OTHER_CALLS),
               opening + OTHER_CALLS, opening + SCENE_CALLS, *HANDS_AT_WORK]
    return [b"".join(msgpack.packb([0, 1, method, [body]]) for method, body in calls)
            for calls in streams]


def client():
    values = {"button": True, "axis": 0.5, "vec2": [1, 0], "vec3": [0, 1, 0], "delta2": [3, 4],
              "pose": [0, 0, 0, 0, 0, 0, 1], "points": [1, 2, 3] * 2, "integer": 7, "text": "a"}
    events = [{"event": "device.added", "device": "d"}, {"event": "player.joined", "player": 1},
              {"event": "assignment", "device": "d", "players": [1], "assigned": False},
              *({"event": name, "player": 1, "interactor": "right", "id": 1}
                for name in ("hover.enter", "select.enter", "hover.exit")),
              {"event": "device.removed", "device": "d"},
              {"event": "connection.dropped", "code": "limit", "message": "m"}]
    messages = [
        [1, 1, None, {"actions": [{"path": kind, "type": kind} for kind in values]}],
        [2, "changes", [{"t": 0, "player": 1, "values": values, "edges": {"button": [2, 1]}}]],
        *([2, "event", [event]] for event in events),
        [1, 1 << 31, None, None], [1, (1 << 31) + 2, {"code": "c", "message": "m"}, None]]
    packed = list(map(msgpack.packb, messages))
    return [*packed, b"".join(packed)]


def bindings():
    return [path.read_bytes() for path in sorted(SOURCE.glob("config/[bhkps]*/*.ini"))] + [
        b"[service]\nbackends = sdl\n[player 2]\nprofile = a\n[device d]\nmatch = m\n"
        b"player = 1, 2\naxis/0.range = -1, 0, 1\n[sdl-joystick]\nsteer = d/axis/0\n",
        b"[gamepad]\njump = x tap, y hold 1,5, b double toggle, a & b 0.1 release\n"
        b"macro/m = a & b & x\nprofile/p = start + a\ngyro/off = b\n[modes]\nn = gamepad/y\n"
        b"[gamepad in n]\nsteer = trigger_left hold\n*.turbo = 3\n"
        b"[macros]\nm = jump + move.up 0.1, wait 0.05, steer 1\n",
        b'[actions]\r\nFire = button, "Fire; #1" ; a comment\nlean = axis Lean\n[Actions Menu]\n'
        b"back = button\n[sets]\nmenu = off\n[keyboard]\nfire = f\nback = esc\n"]


def models():
    extras = {"ot_controlbone_type": "lever;b", "interact_layers": "3", "interact_role": "teleport"}
    gltf = Gltf({"name": "a", "mesh": 0, "scale": [-1, 2, 1], "children": [1], "extras": extras},
                {"name": "b", "mesh": 0, "rotation": [0, 0.6, 0, 0.8], "translation": [1, 2, 3]})
    return [gltf.binary(), gltf.text().encode(), animated_hand().binary(),
            (SOURCE / "tests/system/models/levers.fbx").read_bytes(),
            fbx(("a", 0, True, {"RotationPivot": [1, 0, 0], **extras}), ("b", 1, True, {})).encode()]


def descriptions():
    return [path.read_bytes() for path in sorted(SOURCE.glob("config/devices/*.ini"))] + [
        b"[wheel]\nmatch = *[a-z]\nsteering = axis/0\nsteering.range = 1, 0, -1\nforce_gain = -0.5"]


def games():
    listed = b"[game a]\nname = A;b\nstart = keys\nprogram = ~/b/c.py\nfolder = d\\e\nentry = f\n"
    return [listed + b"\0python3\0-W\0x\0../b/./c.py", listed + b"\0/steamapps/common/d/wine64"]


def grasps():
    return [SMALL_GRASP.encode(), (STOCK / "power.ini").read_bytes()]


def chat():
    joined = b":s CAP * ACK :twitch.tv/tags\r\n:s 001 bot :hi\r\n:bot!b@h JOIN #show\r\n"
    return [
        joined + b"@badges=vip/1,moderator/1;display-name=A\\sb\\:;user-id=7 :a!a@h PRIVMSG #show :!jump\r\n",
        joined + ":a!a@h PRIVMSG #show :\1ACTION r \x0304,1\u20ac\u202e\1\nPING :a\rb\n".encode(),
        joined + b":a PRIVMSG #show :l top\2secret\r\n:o KICK #show bot :topsecret\r\n",
        b":s NOTICE * :Login authentication failed topsecret\r\n", joined + b"RECONNECT\n",
        b"[server]\nhost = h\nnick = n\nchannel = #c ; x\ntoken = a;b\nport = 1\n[limits]\nburst = 2\n"
        b"[command a]\nwords = x, y\nrole = vip\n[vote b]\npositive = +\nquorum = 2\n",
        b"[server]\ntoken topsecret=\ntls = topsecret\n[topsecret]\n"]


def mappings():
    return [b"0,Pad,a:b0,b:b1,x:b2,y:b3,start:b7,dpup:h0.1,dpleft:-a0,leftx:a0,lefty:a1~,+rightx:b4,"
            b"lefttrigger:+a2,righttrigger:a5,guide:b8,guide:b40,crc:0d8a,platform:Linux,",
            b"0300abcd790000000600000010010000,Pad,a:b0,hint:!A:=1,platform:Linux,\r\n"
            b"03000000790000000600000010010000,Pad,a:b1,crc:cdab"]


def path_mentions():
    return [b"--[=[ '/a' ]=] x = [[\r\n]] .. '\\'' -- y\rhas_action 'z'",
            *(path.read_bytes() for path in sorted((SOURCE / "scripts/examples").iterdir()))]


def patterns():
    return [b"%s*(%w+)%s*=%s*(.-)$\n key = value", b"^[^%]a-z]+%b()%f[%w]%1a?a*\n" + b"a" * 30]


def openrgb():
    keyboard = openrgb_server.Controller("Keys é\x1b", openrgb_server.KEYBOARD, [3, 0, 2], "K1")
    strip = openrgb_server.Controller("Strip", openrgb_server.LED_STRIP, [1] * 17, direct=False)
    return [openrgb_server.packet(version, openrgb_server.DATA, controller.pack(version))
            for controller in (keyboard, strip) for version in (0, 1, 3)]


def pictures():
    return [b"press:Hold;key:Ctrl;and;key:;;then;start:Options;stick-left;arrow-up",
            "key:Ü;axis:Ось 3 +;button:A label that is too long to be written".encode()]


def vdf():
    return [b'\xef\xbb\xbf"a" // b\r\n{ "c" "d\\"\\n" [$X] C { e f } g [!$Y] {} }\0']


def imports():
    samples = STEAM_SAMPLE, ANTIMICROX_SAMPLE, JOYSTICK_SAMPLE
    return [*(sample.replace("\n", " ").encode() for sample in samples),
            b"; a\r\n[export]\nformat = 1\nname = n\nstart = keys\n[gamepad]\nkeyboard/a = b ; c\n"
            b"[macros]\nm = keyboard/b 1\n[lua]\n-- d\rfunction poll() end"]


def recordings():
    return ["\n".join(recorded_lines(case)).encode() for case in CASES]


if __name__ == "__main__":
    for number, seed in enumerate(globals()[sys.argv[1]]()):
        pathlib.Path(sys.argv[2], f"seed-{number}").write_bytes(seed)
