"""Follows docs/extending.md in a copy of the source, and rings the bell that comes of it."""
import os
import shutil
import subprocess
import sys
import unittest
import unittest.mock

import harness
from bridges import BridgeTest
from harness import SOURCE, actions
from irc_peers import Server
from manual import samples


def insert(path, anchor, text):
    before = path.read_text()
    assert before.count(anchor) == 1, (path, anchor)
    path.write_text(before.replace(anchor, text + anchor))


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

    def build_copy(self):
        copy = self.scratch()
        for name in "backends", "client", "config", "daemon", "docs", "scripts":
            shutil.copytree(SOURCE / name, copy / name)
        shutil.copy(SOURCE / "CMakeLists.txt", copy)
        inputs, class_row, backend, bridge = samples("extending.md", "c")
        backend_module, backend_row, bridge_line = samples("extending.md", "cmake")
        for name, anchor, text in (
                ("daemon/input/paths/input_table.c", "const struct class_row class_rows", inputs),
                ("daemon/input/paths/input_table.c", "};\nconst size_t class_row_count", class_row),
                ("backends/CMakeLists.txt", "interact_backend(evdev", backend_row),
                ("client/bridges/CMakeLists.txt", "option(INTERACT_OPENRGB", "add_subdirectory(bell)\n")):
            insert(copy / name, anchor, text)
        self.write("backends/bell/bell.c", backend, copy)
        self.write("backends/bell/CMakeLists.txt", backend_module, copy)
        self.write("client/bridges/bell/main.c", bridge, copy)
        self.write("client/bridges/bell/CMakeLists.txt", bridge_line, copy)
        off = ["TESTS", "OPENXR", "BACKEND_EVDEV", "BACKEND_X11", "BACKEND_SDL"]
        for command in (["-S", copy, "-B", copy / "build", "-DCMAKE_BUILD_TYPE=None",
                         "-DINTERACT_WERROR=ON", *(f"-DINTERACT_{name}=OFF" for name in off)],
                        ["--build", copy / "build", "--parallel", "2", "--target", "interactd",
                         self.program]):
            done = subprocess.run(["cmake", *command], text=True, capture_output=True)
            self.assertEqual(done.returncode, 0, done.stdout[-2000:] + done.stderr)
        return copy / "build/bin"

    def test_the_class_the_backend_and_the_bridge_ring(self):
        programs, home = self.build_copy(), self.scratch()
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
