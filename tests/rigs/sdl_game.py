"""Runs sdl_game.c, and reads what it has heard."""
import json
import subprocess

from harness import BUILD


class SdlGame:
    def __init__(self, test, program, env):
        self.test = test
        self.log = test.write("log", "")
        with open(self.log, "a") as output:
            self.process = test.spawn([BUILD / "tests" / program], env=env, stdin=subprocess.PIPE,
                                      stdout=output, bufsize=0)
        self.wait_for("done")

    def events(self, name=None):
        lines = self.log.read_text(errors="replace").split("\n")[:-1]
        return [event for event in map(json.loads, lines) if name in (None, event["event"])]

    def wait_for(self, name, count=1):
        def has_come():
            self.test.assertIsNone(self.process.poll())
            return len(self.events(name)) >= count

        self.test.wait_for(has_come)

    def do(self, *commands):
        for command in commands:
            count = len(self.events("done"))
            self.process.stdin.write(f"{command}\n".encode())
            self.wait_for("done", count + 1)

    def changes(self, path, player=1):
        return [change for change in self.events("change")
                if change["path"] == path and change["player"] == player]

    def presses(self, path, player=1):
        return [change for change in self.changes(path, player) if change["value"] == 1]

    def expect(self, path, value, player=1):
        """Waits until that is the latest value."""
        self.test.wait_until_equal(
            lambda: [change["value"] for change in self.changes(path, player)[-1:]], [value])
