"""Every replay case once more, through libinteract-embedded and with no daemon to be found."""
import json
import re
import subprocess
import unittest

import test_recordings
from harness import BUILD, SOURCE, Test, environment
from rpc_client import TIMEOUT

REPLAY = [BUILD / "tests/embedded-replay"]


def run_embedded(command, arguments, home):
    done = subprocess.run([*command, *map(str, arguments), "--json"], env=environment(home),
                          encoding="utf-8", capture_output=True, timeout=TIMEOUT)
    assert (done.returncode, done.stderr) == (0, ""), done
    return [json.loads(line) for line in done.stdout.splitlines()]


class Embedded(test_recordings.Recordings):
    command = REPLAY

    def setUp(self):
        """It starts no daemon."""

    def skip_without_methods(self, recording):
        """It is built only with XR."""

    def ctl_json(self, *arguments):
        return run_embedded(self.command, arguments, self.scratch())


class Layouts(Test):
    def test_common_layouts_label_keys_as_libxkbcommon_does(self):
        source = (SOURCE / "daemon/embedded/common_layouts.c").read_text()
        keys = re.findall(r'"(\w+)",', source.split("};")[0])
        layouts = re.findall(r'\{"(\S+)", ', source)
        self.assertEqual(len(keys), 48)
        self.assertIn("fr", layouts)
        actions = [f"key{number}" for number in range(len(keys))]
        home = self.scratch()
        script = self.write("keys.lua", "function startup()\n" + "".join(
            f"interact.action('{action}', 'button')\n" for action in actions) + "end", home)
        bindings = self.write("keys.ini", "[keyboard]\n" + "".join(
            f"{action} = {key}\n" for action, key in zip(actions, keys)), home)
        self.daemon = self.start_daemon()
        for layout in layouts:
            calls = [("device.add", {"device": "keys", "class": "keyboard", "layout": layout}),
                     *(("path.get", {"path": f"/action/{action}/prompt"}) for action in actions)]
            recording = self.write("keys.jsonl", "".join(
                json.dumps({"t": 0, "call": method, **params}) + "\n"
                for method, params in calls), home)
            words = ["replay", "--script", script, "--bindings", bindings, recording]
            expected = self.ctl_json(*words)
            self.assertGreaterEqual(len(expected), len(keys))
            self.assertEqual(run_embedded(REPLAY, words, home), expected, layout)


if __name__ == "__main__":
    unittest.main()
