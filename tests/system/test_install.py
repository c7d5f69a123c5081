"""From outside the checkout: each way to get Interact builds a game that sees an action."""
import os
import re
import shutil
import subprocess
import unittest

from harness import BIN, BUILD, SOURCE, Test, environment
from manual import samples
from model_files import COCKPIT

GAME = r"""
#include <stdio.h>
#include <interact.h>

int main(void)
{
    interact_options *options = interact_options_create("org.example.outside");
    interact_options_set_stock(options, "platformer");
    interact_options_set_manual_clock(options, true);
    interact_error *error;
    interact_client *input = interact_connect(options, &error);
    if (!input)
        return puts(interact_error_message(error));
    interact_data *pad = interact_data_create(), *report = interact_data_create();
    interact_data_add_text(pad, "device", "pad");
    interact_data_add_text(pad, "class", "gamepad");
    interact_data_add_text(report, "device", "pad");
    interact_data_add_bool(interact_data_add_map(report, "values"), "a", true);
    interact_call(input, "device.add", pad, NULL, NULL);
    interact_call(input, "device.set", report, NULL, NULL);
    interact_poll(input);
    printf("jumps: %u\n", interact_pressed(input, 1, interact_find(input, "/action/jump")));
    interact_disconnect(input);
}
"""


def output(*command, **run):
    done = subprocess.run(list(map(str, command)), text=True, capture_output=True, **run)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Outside(Test):
    def setUp(self):
        self.home = self.scratch()
        self.write("game/game.c", GAME, self.home)

    def assert_jumps(self, program, **env):
        self.assertEqual(output(program, env=environment(self.home, **{"PATH": "/none", **env})),
                         "jumps: 1\n")

    def build_with_cmake(self, text, *options):
        """The text links "game" with the embedded library, as in the manual."""
        self.write("game/CMakeLists.txt", "cmake_minimum_required(VERSION 3.18)\nproject(Game C)\n"
                   f"{text}\ninstall(TARGETS game)", self.home)
        output("cmake", "-S", self.home / "game", "-B", self.home / "build", *options)
        output("cmake", "--build", self.home / "build", "--parallel", 2)
        self.assert_jumps_in_a_bare_root(self.home / "build/game")

    def assert_jumps_in_a_bare_root(self, program):
        """The root holds the program, libc, libm and the loader, and nothing else."""
        libraries = re.findall(r"(/\S+) \(0x", output("ldd", program))
        self.assertEqual([name for name in libraries if not re.search(r"/(libc|libm|ld-[\w-]+)\.so", name)], [])
        self.assert_jumps(program)
        root = self.scratch()
        shutil.copy(program, root / "game")
        for library in libraries:
            copy = root / library.lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, copy)
        entering = [shutil.which("unshare"), "--map-root-user", "--root"]
        if os.geteuid() == 0:
            entering.remove("--map-root-user")
        if subprocess.run([*entering, "/", "true"], capture_output=True).returncode == 0:
            self.assertEqual(output(*entering, root, "/game", env={}), "jumps: 1\n")

    def assert_usable(self, prefix):
        self.build_with_cmake("find_package(Interact 0.1 REQUIRED)\n" + "".join(
            f"add_executable({game} game.c)\ntarget_link_libraries({game} Interact::{library})\n"
            for game, library in [("game", "embedded"), ("loading-game", "embedded_shared"),
                                  ("shared-game", "interact"), ("static-game", "interact_static")]),
            f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assert_jumps(self.home / "build/loading-game")
        self.assert_jumps(self.home / "build/shared-game")
        self.assert_jumps(self.home / "build/static-game", PATH=str(prefix / "bin"))
        (package,) = prefix.glob("**/interact.pc")
        flags = output("pkg-config", "--cflags", "--libs", "interact",
                       env=environment(self.home, PKG_CONFIG_PATH=str(package.parent)))
        output("cc", "game/game.c", *flags.split(), "-o", "plain", cwd=self.home)
        self.assert_jumps(self.home / "plain", LD_LIBRARY_PATH=str(package.parent.parent))
        output("sh", "-c", samples("shipping.md", "sh")[0], cwd=self.home / "game",
               env=environment(self.home, PKG_CONFIG_PATH=str(package.parent)))
        self.assert_jumps_in_a_bare_root(self.home / "game/game")
        self.assertIn("false", output(prefix / "bin/interactctl", "get", "/action/jump", "--stock",
                                      "platformer", env=environment(self.home)))
        if (package.parent / "interact-openxr.pc").exists():
            self.write("xr.c", "#include <interact_openxr.h>\n"
                       "int main(void) { interact_openxr_destroy(0); }", self.home)
            flags = output("pkg-config", "--cflags", "--libs", "interact-openxr",
                           env=environment(self.home, PKG_CONFIG_PATH=str(package.parent)))
            output("cc", "xr.c", *flags.split(), "-o", "xr", cwd=self.home)
            output(self.home / "xr", env={"LD_LIBRARY_PATH": str(package.parent.parent)})
        if (package.parent / "interact-model.pc").exists():
            self.write("model.c", "#include <interact_model.h>\n"
                       "int main(int n, char **words) { return !interact_model_load(words[1], 0); }", self.home)
            flags = output("pkg-config", "--cflags", "--libs", "interact-model",
                           env=environment(self.home, PKG_CONFIG_PATH=str(package.parent)))
            output("cc", "model.c", *flags.split(), "-o", "model", cwd=self.home)
            output(self.home / "model", COCKPIT, env={"LD_LIBRARY_PATH": str(package.parent.parent)})
            self.assertIn("scene.mesh", output(prefix / "bin/interactctl", "scene", COCKPIT,
                                               env=environment(self.home)))
        for module in ("lua/5.1/interact/init.lua", "interact/python/interact.py",
                       "interact/godot/addons/interact/plugin.cfg"):
            self.assertTrue((prefix / "share" / module).exists())
        version = output(prefix / "bin/interactctl", "--version").split()[-1]
        self.assertIn(f'version="{version}"',
                      (prefix / "share/interact/godot/addons/interact/plugin.cfg").read_text())
        self.assertIn("<svg", (prefix / "share/interact/icons/xbox-a.svg").read_text())
        self.assertEqual(sorted(path.name for path in (prefix / "share/interact/examples").iterdir()),
                         ["auto-sprint.lua", "cruise-control.lua", "steady-aim.lua"])
        if (BUILD / "bin/interact-settings").exists():
            self.assertIn("interact-settings 0.", output(prefix / "bin/interact-settings", "--version"))
            for name in ("applications/interact-settings.desktop", "man/man1/interact-settings.1",
                         "icons/hicolor/scalable/apps/interact-settings.svg"):
                self.assertTrue((prefix / "share" / name).exists())
        for page in "man1/interactd.1", "man1/interactctl.1", "man5/interact-user-file.5":
            self.assertIn('.SH SEE ALSO', (prefix / "share/man" / page).read_text())
        pages = list((prefix / "share/doc/interact").glob("**/*.md"))
        self.assertIn("README.md", [page.name for page in pages])
        for page in pages:
            for link in re.findall(r"\]\(([^)#: ]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name} links to {link}")

    def test_a_prefix_that_has_been_moved(self):
        output("cmake", "--install", BUILD, "--prefix", self.home / "first")
        self.assert_usable((self.home / "first").rename(self.home / "second"))
        dynamic = output("objdump", "-pT", *(self.home / "second").glob("**/libinteract.so"))
        self.assertRegex(dynamic, r"SONAME +libinteract\.so\.0\n")
        self.assertRegex(dynamic, r"INTERACT_0\.1 +interact_poll\n")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "this system makes no Debian packages")
    def test_the_debian_package(self):
        output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.home / "packages")
        (package,) = (self.home / "packages").glob("*.deb")
        output("dpkg-deb", "-x", package, self.home / "root")
        self.assert_usable(self.home / "root/usr")

        depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", output("dpkg-deb", "-f", package, "Depends")))
        needed = set(re.findall(r"NEEDED +(\S+)", output(
            "objdump", "-p", *(self.home / "root/usr").glob("bin/*"), BUILD / "lib/libinteract.so",
            *BUILD.glob("lib/interact-model-reader"))))
        self.assertGreater(len(needed), 5)
        for library in needed - {"libinteract.so.0", "libinteract-model.so.0"}:
            owners = re.findall(r"^([^:]+):", output("dpkg-query", "-S", f"*/{library}"), flags=re.M)
            self.assertTrue(depends & set(owners), library)
        self.assert_as_strict_as_the_build(output("dpkg-deb", "-f", package, "Depends"))

    def assert_as_strict_as_the_build(self, depends):
        """Where CMake asks for a version of a library, the package must ask for no less."""
        lists = "".join(path.read_text() for folder in ("backends", "client", "daemon")
                        for path in (SOURCE / folder).rglob("CMakeLists.txt"))
        bounds = re.findall(r"([^ ,]+) \(>= ([^)]+)\)", depends)
        wanted = set(re.findall(r"([\w.-]+)>=([\d.]+)", lists))
        self.assertIn(("gtk4", "4.8"), wanted)
        for module, version in wanted:
            flags = subprocess.run(["pkg-config", "--libs-only-l", module], capture_output=True, text=True).stdout
            if not flags.strip():
                continue
            owners = output("dpkg-query", "-S", f"*/lib{flags.split()[0].removeprefix('-l')}[.-]*")
            versions = [bound for name, bound in bounds if f"{name}:" in owners]
            enough = [bound for bound in versions
                      if subprocess.call(["dpkg", "--compare-versions", bound, "ge", version]) == 0]
            self.assertTrue(enough or not versions, f"{module} {version}: {depends}")

    def test_fetch_content_from_a_git_url(self):
        origin = self.home / "origin"
        shutil.copytree(SOURCE, origin, ignore=shutil.ignore_patterns("build*", ".git"))
        for words in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]:
            output("git", "-c", "user.name=test", "-c", "user.email=test", *words, cwd=origin)
        (fetching,) = samples("shipping.md", "cmake")
        self.build_with_cmake(fetching.replace("URL_OF_THIS_REPOSITORY", f"file://{origin}"))
        self.assertEqual(list(self.home.glob("build/_deps/*-build/bin/*")), [])
        output("cmake", "--install", self.home / "build", "--prefix", self.home / "prefix")
        self.assertEqual([path.name for path in self.home.glob("prefix/**/*")], ["bin", "game"])


class Completion(Test):
    def complete(self, *words):
        script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_interactctl "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return output("bash", "-c", script, "bash", SOURCE / "config/completion/interactctl",
                      BIN / "interactctl", *words, env=self.daemon.env,
                      cwd=self.daemon.socket.parent).split()

    def test_commands_options_and_names(self):
        self.daemon = self.start_daemon()
        self.open(app="org.example.game", stock="menu", clock="real")
        bridge = self.connect()
        for name in "pad", "p$(touch ran)":
            bridge.add("gamepad", name, shared=True)
        self.assertEqual(self.complete("bi"), ["bindings", "bind"])
        self.assertEqual(self.complete("--json", "service", "e"), ["enable"])
        self.assertEqual(self.complete("replay", "--l"), ["--live"])
        self.assertEqual(self.complete("call", "haptic."), ["haptic.play", "haptic.stop", "haptic.list"])
        self.assertEqual(self.complete("bind", "--app", ""), ["org.example.game"])
        self.assertEqual(self.complete("bind", "--player", "2", "game"), ["gamepad"])
        self.assertEqual(self.complete("bind", "ins"), ["insertable"])
        self.assertEqual(self.complete("assign", ""), ["pad"])
        self.assertEqual(self.complete("profile", "use", "one"), ["one-handed"])
        self.assertEqual(self.complete("watch", "--stock", ""),
                         sorted(path.stem for path in (SOURCE / "scripts/actions").iterdir()))
        self.assertFalse((self.daemon.socket.parent / "ran").exists())

    def test_settings_options_and_their_values(self):
        self.daemon = self.start_daemon()
        self.open(app="game", clock="real", script="""
            interact.setting("turn_order", "choice", { choices = { "by_age" } })
            function startup() interact.action("roll", "button") end""")
        self.assertEqual(self.complete("bind", "settings", "turn_"),
                         ["turn_order", "turn_speed", "turn_style"])
        self.assertEqual(self.complete("bind", "settings", "turn_style", "s"), ["smooth", "snap"])
        self.assertEqual(self.complete("bind", "settings", "turn_order", ""), ["by_age"])
        self.assertEqual(self.complete("bind", "gamepad", "move.d"), ["move.dead_zone", "move.debounce"])
        self.assertEqual(self.complete("bind", "gamepad", "move.invert", ""), ["yes", "no"])


if __name__ == "__main__":
    unittest.main()
