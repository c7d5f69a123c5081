"""Behaviour as recordings: each file in cases/ is replayed, and must print what it expects.

A case is a comment, and then sections that start with "--- NAME":

  needs      "xr" for a case that needs XR although it calls none of XR's methods
  options    more of the command line
  script     the action script; or "actions", with NAME=TYPE for each action
  bindings   the default bindings
  recording  JSON Lines, where "T DEVICE {VALUES}" is short for a device.set, "T add DEVICE CLASS
             [{MORE}]" for a device.add, and "T METHOD {PARAMETERS}" for any other call
  expected   "T PLAYER PATH VALUE", "T EVENT {SOME FIELDS}" and "T = RESULT"

Every change of an action or a watched path must be expected. /active-dev and each kind of event are
compared only in cases that mention them.
"""
import json
import pathlib
import re
import unittest

from harness import BUILD, DaemonTest, actions

CASES = pathlib.Path(__file__).parent / "cases"
CACHE = BUILD / "CMakeCache.txt"  # which the stacks for other systems lack
HAS_XR = not CACHE.exists() or "INTERACT_XR:BOOL=OFF" not in CACHE.read_text()


def expand(line):
    if line.startswith("{"):
        return json.loads(line)
    head, brace, tail = line.partition("{")
    more = json.loads(brace + tail) if brace else {}
    t, *words = head.split()
    if not words:
        return {"t": float(t)}
    if words[0] == "add":
        return {"t": float(t), "call": "device.add", "device": words[1], "class": words[2], **more}
    if "." in words[0]:
        return {"t": float(t), "call": words[0], **more}
    return {"t": float(t), "call": "device.set", "device": words[0], "values": more}


def parse_expected(line):
    t, what, rest = (line.split(None, 2) + ["{}"])[:3]
    if what == "=":
        return {"t": float(t), "result": json.loads(rest)}
    if what.isdigit():
        path, value = rest.split(None, 1)
        return {"t": float(t), "player": int(what), "path": path, "value": json.loads(value)}
    return {"t": float(t), "event": what, **json.loads(rest)}


def rounded(value):
    if isinstance(value, list):
        return [rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    return round(value, 4) if isinstance(value, float) else value


def lines(text):
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#")]


class Recordings(DaemonTest):
    def skip_without_methods(self, recording):
        """Only a build without XR may lack any."""
        called = set(re.findall(r'"call": "([\w.]+)"', recording))
        lacking = called - {row["method"] for row in self.connect().call("method.list")}
        if lacking and not HAS_XR:
            self.skipTest(f"this build has no {min(lacking)}")

    def run_case(self, path):
        pieces = re.split(r"^--- (\S+)\n", path.read_text(), flags=re.M)
        case = dict(zip(pieces[1::2], pieces[2::2]))
        if "xr" in case.get("needs", "").split() and not HAS_XR:
            self.skipTest("this build has no XR")
        if "actions" in case:
            case["script"] = actions(**dict(word.split("=") for word in case["actions"].split()))
        recording = "".join(json.dumps(expand(line)) + "\n" for line in lines(case["recording"]))
        self.skip_without_methods(recording)
        command = ["replay", self.write("case.jsonl", recording), *case.get("options", "").split()]
        for section, name in ("script", "case.lua"), ("bindings", "case.ini"):
            if section in case:
                command += [f"--{section}", self.write(name, case[section])]

        expected = [parse_expected(line) for line in lines(case["expected"])]
        mentioned = {line.get("event") or line.get("path") for line in expected}
        printed = [line for line in self.ctl_json(*command)
                   if line.get("event", line.get("path")) in mentioned
                   or ("event" not in line and line.get("path") != "/active-dev")]
        trimmed = [{key: value for key, value in line.items() if key in wanted}
                   for line, wanted in zip(printed, expected)] + printed[len(expected):]
        self.assertTrue(expected)
        self.assertEqual(rounded(trimmed), expected)


for case_path in sorted(CASES.glob("*.case")):
    setattr(Recordings, "test_" + case_path.stem.replace("-", "_"),
            lambda self, path=case_path: self.run_case(path))

if __name__ == "__main__":
    unittest.main()
