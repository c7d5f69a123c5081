"""libinteract as a game's build sees it."""
import re
import shutil
import subprocess
import unittest

from harness import BUILD, SOURCE, Test, actions, environment
from manual import samples

INCLUDE = SOURCE / "client/include"
# The other headers are libinteract's.
HELPERS = {"interact_model.h", "interact_openxr.h", "interact_sdl2.h", "interact_sdl3.h"}
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{INCLUDE}"]


def output(*command, **run):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **run).stdout


class Linking(Test):
    def test_the_libraries_export_the_headers_and_nothing_else(self):
        text = "".join(path.read_text() for path in INCLUDE.glob("*.h") if path.name not in HELPERS)
        header = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
        declared = set(re.findall(r"\b(interact_\w+)\(", header))
        for name in "libinteract", "libinteract-embedded":
            for flag, suffix in ("-D", ".so"), ("-g", ".a"):
                symbols = output("nm", "--defined-only", flag, BUILD / f"lib/{name}{suffix}")
                self.assertEqual(set(re.findall(r" [B-Z] (\w+)", symbols)), declared, name + suffix)

    def test_the_embedded_library_refers_to_nothing_that_would_upset_its_game(self):
        used = set(output("nm", "--undefined-only", "--format=just-symbols",
                          BUILD / "lib/libinteract-embedded.a").split())
        self.assertIn("malloc", used)
        self.assertEqual(used & {"abort", "exit", "_exit", "__assert_fail", "signal", "sigaction", "raise",
                                 "fork", "posix_spawn", "system", "popen", "pthread_create", "setlocale",
                                 "setenv", "chdir", "malloc_trim"}, set())

    def assert_exports_its_header(self, name):
        library = BUILD / f"lib/libinteract-{name}.so"
        if not library.exists():
            self.skipTest("it is not built")
        symbols = output("nm", "--defined-only", "-D", library)
        self.assertEqual(set(re.findall(r" [B-Z] (\w+)", symbols)), set(re.findall(
            rf"\b(interact_{name}_\w+)\(", (INCLUDE / f"interact_{name}.h").read_text())))

    def test_the_openxr_helper_exports_its_header_and_nothing_else(self):
        self.assert_exports_its_header("openxr")

    def test_the_model_library_exports_its_header_and_nothing_else(self):
        self.assert_exports_its_header("model")

    @unittest.skipUnless((BUILD / "bin/interactctl").exists(), "it is not built")
    def test_the_command_line_starts_without_assimp(self):
        loaded = output("ldd", BUILD / "bin/interactctl")
        self.assertIn("libinteract.so", loaded)
        self.assertNotRegex(loaded, "assimp|libstdc")

    @unittest.skipUnless((BUILD / "lib/libinteract-model.so").exists(), "it is not built")
    def test_the_model_library_works_on_the_embedded_core_when_that_comes_first(self):
        home = self.scratch()
        shutil.copy(SOURCE / "client/examples/sandbox/cockpit.glb", home)
        program = samples("models.md", "c")[0].replace(
            "interact_client *input", 'interact_options_set_daemon_path(options, "/none"); interact_client *input')
        output("cc", *STRICT, "-xc", "-", "-xnone", BUILD / "lib/libinteract-embedded.a", f"-L{BUILD}/lib",
               "-linteract-model", "-linteract", "-lm", f"-Wl,-rpath,{BUILD}/lib", "-o", home / "game", input=program)
        self.assertIn("44 triangles", output(home / "game", cwd=home, env=environment(home)))

    def test_the_library_needs_only_libc_and_msgpack(self):
        needed = re.findall(r"NEEDED +(lib[a-z]+)",
                            output("objdump", "-p", BUILD / "lib/libinteract.so"))
        self.assertEqual({name.replace("msgpackc", "msgpack") for name in needed},
                         {"libc", "libmsgpack"})

    def test_the_headers_compile_as_strict_c_and_cpp(self):
        sdl = output("pkg-config", "--cflags", "sdl2").split()
        for compiler in ["cc", "-std=c99", "-xc"], ["c++", "-std=c++11", "-xc++"]:
            # test_sdl_helpers.py compiles the one for SDL3, where that has been fetched.
            for header in set(INCLUDE.glob("*.h")) - {INCLUDE / "interact_sdl3.h"}:
                done = subprocess.run([*compiler, *STRICT, *sdl, "-fsyntax-only", "-"], text=True,
                                      input=f"#include <{header.name}>\n", capture_output=True)
                self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_helper_knows_only_keys_that_the_daemon_does(self):
        program = self.scratch() / "keys"
        output("cc", *STRICT, *output("pkg-config", "--cflags", "sdl2").split(), "-xc", "-", "-o",
               program, f"-L{BUILD}/lib", "-linteract", f"-Wl,-rpath,{BUILD}/lib", input="""
            #include <interact_sdl2.h>
            int main(void) {
                for (int code = 0; code < SDL_NUM_SCANCODES; code++)
                    if (interact_sdl2_key_name(code))
                        printf("%d %s\\n", code, interact_sdl2_key_name(code));
            }""")
        names = {int(code): name for code, name in map(str.split, output(program).splitlines())}
        # Usages from the USB HID tables, at the ends of the runs.
        self.assertEqual([names[code] for code in (4, 39, 44, 69, 82, 99, 115, 135, 148, 224, 231)],
                         ["a", "0", "space", "f12", "up", "kpdot", "f24", "ro", "zenkakuhankaku",
                          "leftctrl", "rightmeta"])
        self.daemon = self.start_daemon()
        game = self.open()
        game.add("keyboard")
        game.set("keyboard", dict.fromkeys(names.values(), True))


class BundledDaemon(Test):
    """A game with the static libinteract, which has to find a daemon and start it."""

    def setUp(self):
        self.home = self.scratch()
        (private,) = re.findall(r"Libs.private:(.*)", (BUILD / "config/interact.pc").read_text())
        output("cc", *STRICT, SOURCE / "tests/rigs/counting_game.c", BUILD / "lib/libinteract.a",
               *private.split(), "-o", self.home / "game")
        self.bundled = self.home / "interactd"

    def play(self, path="/none"):
        done = subprocess.run([self.home / "game", actions(a="button"), "", "/action/a"], input="", text=True,
                              env=environment(self.home, PATH=path), capture_output=True)
        return done.stdout + done.stderr

    def test_one_on_the_path_is_used_and_the_game_loads_only_libc(self):
        self.assertEqual(self.play(str(BUILD / "bin")), "ready\n/action/a 0 0 0 0\n")
        self.assertEqual(re.findall(r"NEEDED +(lib[a-z]+)", output("objdump", "-p", self.home / "game")),
                         ["libc"])

    def test_none_at_all(self):
        self.assertIn("it is neither beside the game or the library, nor on $PATH", self.play())

    def test_one_without_its_execute_bit(self):
        shutil.copyfile(BUILD / "bin/interactd", self.bundled)
        self.assertIn(f"starting {self.bundled} failed: it may not be executed", self.play())

    def test_one_that_lacks_a_library(self):
        library = self.home / "libgone.so"
        output("cc", "-shared", "-xc", "-", "-o", library, input="int gone(void) { return 0; }")
        output("cc", "-xc", "-", f"-L{self.home}", "-lgone", "-o", self.bundled,
               input="int gone(void); int main(void) { return gone(); }")
        library.unlink()
        self.assertIn("libgone.so: cannot open shared object file", self.play())

    def test_one_for_another_c_library(self):
        output("cc", "-xc", "-", "-Wl,--dynamic-linker=/lib/ld-other.so.1", "-o", self.bundled,
               input="int main(void) { return 0; }")
        self.assertIn("the loader that it was built for is not on this system", self.play())


if __name__ == "__main__":
    unittest.main()
