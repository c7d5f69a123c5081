"""CMake against .pc files like those of other systems, which a folder on PKG_CONFIG_PATH stands in for."""
import json
import os
import pathlib
import re
import subprocess
import unittest

from harness import SOURCE, Test

LUA_NAMES = ["lua5.4", "lua-5.4", "lua54", "lua"]


def pkg_config(*words):
    return subprocess.run(["pkg-config", *words], text=True, capture_output=True).stdout.strip()


MSGPACK = "msgpack-c" if pkg_config("--modversion", "msgpack-c") else "msgpack"


class ConfigureTest(Test):
    def setUp(self):
        self.home = self.scratch()
        self.build = self.home / "build"
        self.env = {**os.environ, "PKG_CONFIG_PATH": str(self.home / "modules")}

    def write_module(self, name, version, cflags="", libs="", prefix="/usr"):
        self.write(f"modules/{name}.pc", f"prefix={prefix}\nName: {name}\nDescription: A stand-in\n"
                   f"Version: {version}\nCflags: {cflags}\nLibs: {libs}\n", self.home)

    def cmake(self, *words, status=0):
        done = subprocess.run(["cmake", *words], env=self.env, text=True, capture_output=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return " ".join(done.stderr.split())

    def configure(self, *options, source=SOURCE, status=0):
        return self.cmake("-S", source, "-B", self.build, "-DCMAKE_BUILD_TYPE=Debug", *options,
                          status=status)

    def compiler_words(self, source_file):
        commands = json.loads((self.build / "compile_commands.json").read_text())
        return next(entry["command"].split() for entry in commands
                    if entry["file"] == str(SOURCE / source_file))


class Folders(ConfigureTest):
    def spoil_module(self, name):
        """The system's own module, with more folders that are relative or do not exist."""
        self.write_module(name, pkg_config("--modversion", name),
                          "-Iinclude -Ibogus -I/bogus/include " + pkg_config("--cflags", name),
                          "-Lbogus -L/bogus/lib " + pkg_config("--libs", name))

    def test_no_module_stops_the_build_or_passes_a_bad_folder_on(self):
        for name in (MSGPACK, *LUA_NAMES, "cglm", "jansson", "xkbcommon", "libuv", "libsystemd",
                     "libudev", "libevdev", "sdl2",
                     "assimp", "gtk4", "openxr", "openssl", "libpcsclite", "xcb", "cmocka", "bullet"):
            if pkg_config("--modversion", name):
                self.spoil_module(name)
        self.configure()
        made = [path for pattern in ("compile_commands.json", "link.txt", "*.pc", "InteractConfig*.cmake")
                for path in self.build.rglob(pattern)]
        self.assertIn(self.build / "config/interact.pc", made)
        self.assertEqual([path for path in made if "bogus" in path.read_text()], [])

    def test_a_game_builds_as_the_parent_project_and_from_an_installation(self):
        self.spoil_module(MSGPACK)
        self.configure(*(f"-DINTERACT_{part}=OFF" for part in (
            "DAEMON", "EMBEDDED", "MODEL", "CTL", "SETTINGS", "OPENXR", "EXAMPLES")),
            f"-DCMAKE_INSTALL_PREFIX={self.home}/prefix")
        self.cmake("--build", self.build, "--target", "install")
        (installed,) = self.home.glob("prefix/**/interact.pc")
        self.assertNotIn("bogus", installed.read_text())

        self.write("game.c", "#include <interact.h>\n"
                   "int main(void) { interact_disconnect(interact_connect(0, 0)); }", self.home)
        for name, finding in (("parent", f"add_subdirectory({SOURCE} interact)"),
                              ("user", "find_package(Interact REQUIRED)")):
            project = self.write(f"{name}/CMakeLists.txt", f"""
                cmake_minimum_required(VERSION 3.18)
                project(Game C)
                {finding}
                add_executable(game ../game.c)
                target_link_libraries(game Interact::interact_static)""", self.home).parent
            self.build = project / "build"
            self.configure(f"-DCMAKE_PREFIX_PATH={self.home}/prefix", source=project)
            self.cmake("--build", self.build)
            self.assertNotIn("bogus", (self.build / "CMakeFiles/game.dir/link.txt").read_text())

    def test_a_relative_folder_is_found_under_the_modules_prefix(self):
        prefix = self.home / "opt"
        for folder in "include", "lib":
            (prefix / folder).mkdir(parents=True)
        self.write_module("msgpack-c", "6.0.1", "-Iinclude", "-Llib -lmsgpack-c", prefix)
        self.configure("-DINTERACT_DAEMON=OFF")
        self.assertIn(f"{prefix}/include", self.compiler_words("client/common/wire/reader.c"))
        linking = self.build / "client/lib/CMakeFiles/interact.dir/link.txt"
        self.assertIn(f"-L{prefix}/lib ", linking.read_text())


class Lua(ConfigureTest):
    def setUp(self):
        """Hides the system's own Lua, by giving pkg-config a folder with all the other modules."""
        super().setUp()
        others = self.home / "others"
        others.mkdir()
        self.env["PKG_CONFIG_LIBDIR"] = str(others)
        folders = f"{os.environ.get('PKG_CONFIG_PATH', '')}:{pkg_config('--variable=pc_path', 'pkg-config')}"
        for folder in filter(None, folders.split(":")):
            for path in pathlib.Path(folder).glob("*.pc"):
                if not path.name.startswith("lua") and not (others / path.name).exists():
                    (others / path.name).symlink_to(path.resolve())

    def install_lua(self, name, version):
        headers = self.home / f"headers-of-{name}"
        headers.mkdir(exist_ok=True)
        self.write_module(name, version, f"-I{headers}")

    def chosen_lua(self):
        self.configure("-DINTERACT_TESTS=OFF")
        return re.findall(r"headers-of-(\S+)", " ".join(self.compiler_words("daemon/input/script/script.c")))

    def test_5_4_is_chosen_beside_5_5_under_each_of_its_names(self):
        self.install_lua("lua5.5", "5.5.0")
        for name in LUA_NAMES:
            self.install_lua("lua", "5.5.0")
            self.install_lua(name, "5.4.8")
            self.assertEqual(self.chosen_lua(), [name])
            self.build = self.scratch()
            (self.home / f"modules/{name}.pc").unlink()

    def test_another_version_alone_is_refused_until_5_4_comes(self):
        for version in "5.3.6", "5.5.0":
            self.install_lua("lua", version)
            self.assertIn("interactd cannot be built. It needs Lua 5.4, and no other version will do",
                          self.configure("-DINTERACT_TESTS=OFF", status=1))
        self.install_lua("lua54", "5.4.8")
        self.assertEqual(self.chosen_lua(), ["lua54"])


if __name__ == "__main__":
    unittest.main()
