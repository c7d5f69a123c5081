"""What scripts/build-windows makes, under Wine. tests/stacks/windows prepares the prefix."""
import os
import pathlib
import re
import shutil
import subprocess
import unittest

import test_embedded_cases
from harness import BUILD, SOURCE, Test, environment
from test_install import GAME, output
from test_x11 import FLOOR, PANEL, RED
from x_server import XServer

INSTALLED = SOURCE / "build/windows/interact"
LIBRARIES = SOURCE / "build/windows/libraries"
WINE = "/usr/lib/wine/wine64"
QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def start_wine(cleanup, env):
    """Otherwise each program would start Wine's services, and its pipes would stay open in them."""
    subprocess.run(["wineserver", "--persistent"], env=env, check=True, **QUIET)
    cleanup(subprocess.run, ["sh", "-c", "wineserver --kill; wineserver --wait"], env=env)
    subprocess.run([WINE, "wineboot"], env=env, check=True, **QUIET)


class Cases(test_embedded_cases.Embedded):
    command = [WINE, BUILD / "replay.exe"]

    @classmethod
    def setUpClass(cls):
        start_wine(cls.addClassCleanup, environment(BUILD))


class OwnGame(Test):
    def test_it_links_either_library_beside_a_lua_of_its_own(self):
        home = self.scratch()
        # An error in a script has Windows unwind the stack through the library.
        failing = 'interact_options_set_script(options, "function poll() error(1) end");'
        self.write("game.c", GAME.replace("interact_error *error;", f"{failing} interact_error *error;"), home)
        self.write("own.c", "#include <lauxlib.h>\nvoid *own(void) { return luaL_newstate(); }", home)
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.18)
            project(Game C)
            find_package(Interact REQUIRED)
            include_directories({LIBRARIES}/include)
            foreach(library embedded embedded_shared)
                add_executable(${{library}} game.c own.c)
                target_link_libraries(${{library}} Interact::${{library}} {LIBRARIES}/lib/liblua.a)
            endforeach()""", home)
        output("cmake", "-S", home, "-B", home / "build", f"-DCMAKE_PREFIX_PATH={INSTALLED}",
               f"-DCMAKE_TOOLCHAIN_FILE={SOURCE}/config/cmake/mingw.cmake")
        output("cmake", "--build", home / "build")
        env = environment(home)
        start_wine(self.addCleanup, env)
        self.assertEqual(output(WINE, home / "build/embedded.exe", env=env), "jumps: 1\n")
        shutil.copy(INSTALLED / "bin/libinteract-embedded.dll", home / "build")
        self.assertEqual(output(WINE, home / "build/embedded_shared.exe", env=env), "jumps: 1\n")

    def test_the_dll_needs_only_windows_itself(self):
        headers = output("x86_64-w64-mingw32-objdump", "-p", INSTALLED / "bin/libinteract-embedded.dll")
        self.assertEqual(set(re.findall(r"DLL Name: (\w+)", headers)), {"KERNEL32", "msvcrt", "SHLWAPI"})


class ExampleGame(Test):
    def setUp(self):
        self.x = XServer(self)
        self.env = environment(self.scratch(), **self.x.env, SDL_RENDER_DRIVER="software",
                               SDL_FRAMEBUFFER_ACCELERATION="0")
        start_wine(self.addCleanup, self.env)
        (roaming,) = pathlib.Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Roaming")
        self.settings = roaming / "interact"
        shutil.rmtree(self.settings, ignore_errors=True)

    def join(self, key):
        game = self.spawn([WINE, INSTALLED / "bin/interact-example.exe"], env=self.env)
        self.wait_for(lambda: self.x.find(*FLOOR))
        self.x.do("search --name ^Interact: windowfocus --sync")
        self.wait_for(lambda: self.x.do(f"key {key}") or self.x.find(*RED))
        return game

    def assert_jumps(self, key):
        ground = self.x.find(*FLOOR)[1] + 160
        self.wait_until_equal(lambda: self.x.find(*RED)[1], ground)
        self.x.do(f"keydown {key}")
        self.wait_for(lambda: (place := self.x.find(*RED)) and place[1] < ground - 30)
        self.x.do(f"keyup {key}")

    def test_it_is_played_and_keeps_a_new_binding_in_appdata(self):
        game = self.join("space")
        self.assert_jumps("space")
        self.x.do("key Escape")
        self.wait_for(lambda: self.x.find(*PANEL))
        before = self.x.picture()
        self.x.do("key space")
        self.wait_for(lambda: self.x.picture() != before)
        self.x.do("sleep 0.2 key j")
        saved = self.settings / "profiles/player1/apps/org.example.platformer.ini"
        self.wait_for(saved.exists)
        self.assertEqual(saved.read_text(), "[keyboard]\njump = j\n")

        game.kill()
        self.wait_for(lambda: not self.x.find(*PANEL) and not self.x.find(*FLOOR))
        self.join("j")
        self.assert_jumps("j")


if __name__ == "__main__":
    unittest.main()
