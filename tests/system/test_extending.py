"""Follows the manual's extending.md and CONTRIBUTING.md in a copy of the source, and tries the result."""
import functools
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest
import unittest.mock

import harness
from bridges import BridgeTest
from harness import BIN, BUILD, SOURCE, Test, actions
from irc_peers import Server
from manual import samples


def insert(path, anchor, text):
    before = path.read_text()
    assert before.count(anchor) == 1, (path, anchor)
    path.write_text(before.replace(anchor, text + anchor))


def add_the_doorbell(copy):
    inputs, class_row, backend, bridge = samples("extending.md", "c")
    backend_module, backend_row, bridge_line = samples("extending.md", "cmake")
    for name, anchor, text in (
            ("daemon/input/paths/input_table.c", "const struct class_row class_rows", inputs),
            ("daemon/input/paths/input_table.c", "};\nconst size_t class_row_count", class_row),
            ("backends/CMakeLists.txt", "interact_backend(evdev", backend_row),
            ("client/bridges/CMakeLists.txt", "option(INTERACT_OPENRGB", "add_subdirectory(bell)\n")):
        insert(copy / name, anchor, text)
    for name, text in (("backends/bell/bell.c", backend),
                       ("backends/bell/CMakeLists.txt", backend_module),
                       ("client/bridges/bell/main.c", bridge),
                       ("client/bridges/bell/CMakeLists.txt", bridge_line)):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text)


def add_the_option(copy):
    name, row, effect = samples("CONTRIBUTING.md", "c")
    (case,) = samples("CONTRIBUTING.md", "text")
    insert(copy / "daemon/input/bindings/options.h", "    OPTION_LAST_WINS,", name)
    insert(copy / "daemon/input/bindings/options.c", "    [OPTION_LAST_WINS] =", row)
    insert(copy / "daemon/input/bindings/shape.c", "    return shaped / length;", effect)
    (copy / "tests/system/cases/a-stick-moves-in-steps.case").write_text(case)


@functools.cache
def built_copy():
    """One build has the changes of both pages, since it takes long."""
    folder = tempfile.TemporaryDirectory(prefix="interact-")
    unittest.addModuleCleanup(folder.cleanup)
    copy = pathlib.Path(folder.name)
    for name in "backends", "client", "config", "daemon", "docs", "scripts", "tests/system":
        shutil.copytree(SOURCE / name, copy / name)
    shutil.copy(SOURCE / "CMakeLists.txt", copy)
    add_the_doorbell(copy)
    add_the_option(copy)
    off = ["TESTS", "OPENXR", "BACKEND_EVDEV", "BACKEND_X11", "BACKEND_SDL"]
    for command in (["-S", copy, "-B", copy / "build", "-DCMAKE_BUILD_TYPE=None",
                     "-DINTERACT_WERROR=ON", *(f"-DINTERACT_{name}=OFF" for name in off)],
                    ["--build", copy / "build", "--parallel", "2", "--target", "interactd",
                     "interact-bell"]):
        done = subprocess.run(["cmake", *command], text=True, capture_output=True)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return copy


@unittest.skipUnless((BIN / "interactctl").exists(), "interactctl is not built")
class FirstChange(Test):
    def run_the_case(self, build):
        env = {**os.environ, "INTERACT_BUILD": str(build)}
        return subprocess.run(["sh", "-c", samples("CONTRIBUTING.md", "sh")[1]], cwd=built_copy(),
                              env=env, text=True, capture_output=True).stderr

    def test_the_case_fails_without_the_option(self):
        self.assertIn('"steps" is neither a part nor an option', self.run_the_case(BUILD))

    def test_the_case_passes_and_the_manual_gets_its_row(self):
        copy = built_copy()
        (copy / "build/bin/interactctl").symlink_to(BIN / "interactctl")
        self.assertRegex(self.run_the_case(copy / "build"), r"Ran 1 test .*\n\nOK\n")
        subprocess.run([copy / "scripts/make-tables"], check=True)
        self.assertIn("| `steps` | 0 to 10 | 0 |", (copy / "docs/players/user-file.md").read_text())


class Extending(BridgeTest):
    program = "interact-bell"

    def expect_rings(self, game, count):
        self.wait_until_equal(lambda: game.values("/action/ring"), [True, False] * count)

    def test_the_client_rings(self):
        game = self.open(clock="real", script=actions(ring="button"),
                         bindings="[chat]\nring = command/ring")
        subprocess.run([sys.executable, "-B", "-c", samples("extending.md", "python")[0]], check=True,
                       env={**self.daemon.env, "PYTHONPATH": str(SOURCE / "client/python")},
                       input=b"\n\n")
        self.expect_rings(game, 2)

    def test_the_class_the_backend_and_the_bridge_ring(self):
        programs, home = built_copy() / "build/bin", self.scratch()
        pipe = home / ".config/interact/bell"
        pipe.parent.mkdir(parents=True)
        os.mkfifo(pipe)
        with unittest.mock.patch.object(harness, "BIN", programs):
            self.daemon = self.start_daemon("bell", home=home)
        pipe.write_text("f")
        game = self.open(clock="real", script=actions(ring="button"),
                         bindings="[doorbell]\nring = front")
        pipe.write_text("fbf\n")
        self.expect_rings(game, 2)

        server = Server()
        self.addCleanup(server.close)
        server.listen()
        self.start_bridge(f"[server]\nhost = 127.0.0.1\nport = {server.port}", programs / self.program)
        server.accept().send("bf")
        self.expect_rings(game, 3)


if __name__ == "__main__":
    unittest.main()
