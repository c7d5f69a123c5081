"""What is done with each kind of block in the manual. A new kind is a method called check_KIND."""
import json
import os
import re
import shlex
import subprocess
import sys
import unittest

from harness import BIN, BUILD, SANITIZED, SOURCE, DaemonTest
from manual import blocks_in
from model_files import animated_hand
from rpc_client import TIMEOUT

# These would change the system, or build and test it all again. Only their syntax and the files
# that they name are checked; test_install.py and test_systemd.py do the like in places of their own.
# `describe` takes hardware, and test_wheels.py runs it. test_allow.py runs `allow`.
NOT_RUN = r"sudo |cmake |cpack |scripts/|tests/|interactctl (describe|allow) "

# They go on until they are stopped.
ENDLESS = r"(interactctl (watch|record|calibrate))\b"

GUID = "03000000010000000300000001000000"


class SampleTest(DaemonTest):
    def check_page(self, text, name="page", unnamed_kind=""):
        """Its blocks are checked in order, in one folder and with one daemon."""
        self.folder = self.scratch()
        self.player = self.printed = None
        skipped = []
        for block in blocks_in(text):
            kind = block.kind or unnamed_kind
            try:
                if block.runner:
                    self.assertIn(f'samples("{name}", "{kind}")', (SOURCE / block.runner).read_text())
                else:
                    check = getattr(self, f"check_{kind}", None)
                    self.assertTrue(check, f'no test knows blocks of the kind "{kind}"')
                    check(block.text)
            except unittest.SkipTest as reason:
                skipped.append(f"{name}:{block.line}: {reason}")
            except Exception as error:
                raise AssertionError(f"{name}:{block.line}: {error}") from error
        if skipped:  # only now, so that the page's other blocks are still checked
            self.skipTest("; ".join(skipped))

    def build(self, text, *flags):
        source = self.write("hello.c", text, self.folder)
        more = subprocess.run(["pkg-config", "--cflags", "openxr", "sdl2"], text=True,
                              capture_output=True).stdout.split()
        done = subprocess.run(["cc", "-Wall", "-Werror", f"-I{SOURCE}/client/include", source, *more,
                               *flags], text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def link(self, text):
        self.build(text, *["-fsanitize=address"] * SANITIZED, f"-L{BUILD}/lib", "-linteract", "-lm",
                   f"-Wl,-rpath,{BUILD}/lib", "-Wl,--as-needed", *(BUILD / "lib").glob("libinteract-*.so"),
                   "-o", self.folder / "hello")
        return self.folder / "hello"

    def check_c(self, text):
        """A program is linked. Lines without an #include are the body of a function with `input`."""
        if "interact_openxr.h" in text and not (BUILD / "lib/libinteract-openxr.so").exists():
            self.skipTest("libinteract-openxr is not built")
        if "int main(" in text:
            self.link(text)
        elif "#include" in text:
            self.build(text, "-fsyntax-only")
        else:
            headers = {path.name for path in (SOURCE / "client/include").glob("*.h")}
            headers -= {"interact_openxr.h", "interact_sdl2.h", "interact_sdl3.h"}
            self.build("".join(f"#include <{name}>\n" for name in [*headers, "stdio.h", "stdlib.h", "string.h"])
                       + f"void sample(interact_client *input)\n{{\n{text}}}\n", "-fsyntax-only")

    def check_lua(self, text):
        self.assertIn("function startup", text, "it is no action script, so name its test above it")
        game = self.open(script=text)
        game.call("clock.advance", t=0.1)
        self.assertEqual(game.events("script.error"), [])

    def check_ini(self, text):
        name = "interactd.ini" if re.search(r"(?m)^\[(service|player |device )", text) else "user.ini"
        if re.search(r"(?m)^\[(wheel|cursor) ", text):
            name = "devices.ini"
        if re.search(r"(?m)^\[game ", text):
            name = "games.ini"
        if re.search(r"(?m)^\[actions", text):
            name = "game.ini"
        self.write("profiles/sam/user.ini", "", self.daemon.settings)
        self.assertEqual(self.ctl_json("check", self.write(name, text))[0]["problems"], [])

    def check_json(self, text):
        """A recording, or lines of what the one before it prints."""
        if any("call" in line and "result" not in line for line in map(json.loads, text.splitlines())):
            self.printed = self.ctl("replay", "-", "--stock", "platformer", "--json", input=text).stdout
        else:
            self.assertLessEqual(set(text.splitlines()), set((self.printed or "").splitlines()))

    def check_python(self, text):
        self.run_while_playing([sys.executable, "-B", "-c", text])

    def check_sh(self, text):
        for line in text.replace("\\\n", "").splitlines():
            if not re.match(NOT_RUN, line):
                line = re.sub(ENDLESS, r"\1 --seconds 2", line).replace("DEVICE", "rig")
                self.run_while_playing(["bash", "-eo", "pipefail", "-c", line],
                                       (0, 1) if line.startswith("interactctl doctor") else (0,))
                continue
            subprocess.run(["bash", "-nc", line], check=True)
            for word in shlex.split(line, comments=True):
                if re.match("(PREFIX|scripts|tests|config)/", word):
                    self.assertTrue((SOURCE / word.replace("PREFIX", str(BUILD))).exists(), word)

    def prepare_shell(self):
        """As in a checkout that is built and installed, with a known game and a few devices."""
        for name, target in {"build": BUILD, "client": SOURCE / "client", "config": SOURCE / "config",
                             "cockpit.glb": SOURCE / "client/examples/sandbox/cockpit.glb",
                             "prefix/include": SOURCE / "client/include",
                             "prefix/lib/libinteract.so": BUILD / "lib/libinteract.so"}.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).symlink_to(target)
        self.write("hand.glb", animated_hand().binary(), self.folder)
        self.write("prefix/lib/pkgconfig/interact.pc", (BUILD / "config/interact.pc").read_text(),
                   self.folder)
        self.write("applications/hollow-knight.desktop", "[Desktop Entry]\nType=Application\n"
                   "Name=Hollow Knight\nExec=/opt/hk/hollow_knight\nCategories=Game;\n",
                   self.folder / "data")
        self.open(app="org.example.platformer", stock="platformer", clock="real").close()
        self.player = self.connect()
        self.player.add("gamepad", shared=True)
        self.player.add("keyboard", shared=True)
        self.player.add("sdl-joystick", "rig", guid=GUID, shared=True)

    def run_while_playing(self, command, statuses=(0,)):
        """Somebody presses buttons and works a pedal meanwhile. Returns what it has printed."""
        if not self.player:
            self.prepare_shell()
        env = {**self.daemon.env, "PATH": f"{BIN}:{os.environ['PATH']}",
               "XDG_DATA_DIRS": str(self.folder / "data"),
               "PYTHONPATH": str(SOURCE / "client/python"),
               "PKG_CONFIG_PATH": str(self.folder / "prefix/lib/pkgconfig")}
        ours, theirs = os.pipe()  # an input that neither ends nor says anything
        self.addCleanup(os.close, theirs)
        process = self.spawn(command, cwd=self.folder, env=env, text=True, stdin=ours,
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        os.close(ours)
        for turn in range(TIMEOUT * 10):
            try:
                output = process.communicate(timeout=0.1)[0]
                self.assertIn(process.returncode, statuses, f"{command[-1]}\n{output}")
                return output
            except subprocess.TimeoutExpired:
                down = turn % 2 == 0
                self.player.set("gamepad", a=down)
                self.player.set("keyboard", j=down)
                self.player.set("rig", {"axis/2": -1 if down else 1})
        self.fail(f"it does not end: {command[-1]}")
