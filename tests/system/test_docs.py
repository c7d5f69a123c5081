"""The manual's samples work, and its lists are complete."""
import re
import shlex
import subprocess
import unittest

from harness import BIN, BUILD, SANITIZED, SOURCE, DaemonTest, actions


def page(name):
    return (SOURCE / "docs" / name).read_text()


def samples(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), flags=re.S)
    assert found
    return found


def found_in(pattern, folder, files):
    return {name for path in (SOURCE / folder).glob(files)
            for name in re.findall(pattern, path.read_text(), flags=re.M)}


class Samples(DaemonTest):
    def start_program(self, name):
        source = self.write("hello.c", samples(name, "c")[0])
        subprocess.run(["cc", "-Wall", "-Werror", *["-fsanitize=address"] * SANITIZED, source,
                        f"-I{SOURCE}/client/include", f"-L{BUILD}/lib", "-linteract",
                        f"-Wl,-rpath,{BUILD}/lib", "-o", source.with_suffix("")], check=True)
        return self.spawn([source.with_suffix("")], env=self.daemon.env, stdout=subprocess.PIPE)

    def test_the_scene_program_prints_what_is_shown(self):
        printed = self.start_program("scene.md").communicate(timeout=60)[0].decode().strip()
        self.assertIn(f"That prints `{printed}`", page("scene.md"))

    def test_the_complete_program_hops(self):
        game = self.start_program("games.md")
        pad = self.connect()
        pad.add("gamepad", shared=True)
        self.wait_for(lambda: pad.call("status")["sessions"])
        pad.set("gamepad", a=True)
        self.assertEqual(game.communicate(timeout=60)[0], b"Hop!\n")

    def test_the_scripts_run(self):
        for script in samples("lua.md", "lua") + samples("haptics.md", "lua") + samples(
                "interaction.md", "lua"):
            game = self.open(script=script)
            game.call("clock.advance", t=0.1)
            self.assertEqual(game.events("script.error"), [])

    def test_the_user_files_have_no_mistakes(self):
        for name, text in zip(("user.ini", "interactd.ini"), samples("user-file.md", "ini")):
            self.assertEqual(self.ctl_json("check", self.write(name, text)), [{"problems": []}])

    def test_the_haptic_script_gives_two_pulses(self):
        game = self.open(script=samples("haptics.md", "lua")[0],
                         bindings=samples("haptics.md", "ini")[0] + "[gamepad]\nfire = a")
        game.add("gamepad")
        game.call("path.watch", paths=["/dev/gamepad/output"])
        game.set("gamepad", a=True)
        game.call("clock.advance", t=1)
        self.assertEqual(game.values("/dev/gamepad/output/rumble"),
                         [[0.5, 0.5], [0, 0], [0.25, 0.25], [0, 0]])

    def test_the_haptic_commands_work(self):
        self.connect().add("gamepad", shared=True)
        for line in samples("haptics.md", "sh")[0].splitlines():
            self.ctl(*shlex.split(line, comments=True)[1:])

    def compile(self, text, *flags):
        subprocess.run(["cc", "-Wall", "-Werror", "-fsyntax-only", f"-I{SOURCE}/client/include",
                        *flags, self.write("sample.c", text)], check=True)

    def test_the_haptic_calls_compile(self):
        self.compile("#include <interact.h>\nvoid play(interact_client *input)\n{\n%s}\n"
                     % samples("haptics.md", "c")[0])

    def test_the_interaction_sample_compiles(self):
        self.compile("#include <interact_xr.h>\n#include <stdio.h>\n#include <string.h>\n"
                     "void follow(interact_client *input)\n{\n%s}\n"
                     % samples("interaction.md", "c")[0])

    @unittest.skipUnless((BUILD / "lib/libinteract-openxr.so").exists(), "built without OpenXR")
    def test_the_forwarding_game_compiles(self):
        flags = subprocess.check_output(["pkg-config", "--cflags", "openxr"], text=True)
        self.compile(samples("xr.md", "c")[0], *flags.split())

    def test_the_simulator_works_the_xr_bindings_with_a_controller_and_a_hand(self):
        self.ctl(*shlex.split(samples("xr.md", "sh")[0].splitlines()[0], comments=True)[1:])
        game = self.open(script=actions(head="pose", pointer="pose", move="vec2", select="button"),
                         bindings=samples("xr.md", "ini")[0], profiles=True)
        game.add("keyboard")
        game.add("mouse")
        for second, down in enumerate([True, False, True, False], 1):
            game.set("mouse", {"button/left": down})
            game.call("clock.advance", t=second)
            game.set("keyboard", h=second == 2)
        self.assertEqual(game.values("/action/select"), [True, False, True, False])
        self.assertIsNotNone(game.get("/dev/hand/input/right/wrist"))

    def test_the_recording_gives_the_line_that_is_shown(self):
        recording, output = samples("command-line.md", "json")
        done = self.ctl("replay", "-", "--stock", "platformer", "--json", input=recording)
        self.assertIn(output, done.stdout)

    def test_the_commands_for_players_work(self):
        self.open(app="org.example.platformer", stock="platformer", clock="real").close()
        for line in "".join(samples("players.md", "sh")).splitlines():
            if not re.search("DEVICE|pedals|press what", line):
                self.ctl(*shlex.split(line, comments=True)[1:])


class Lists(unittest.TestCase):
    def assert_listed(self, names, name):
        self.assertGreater(len(names), 5)
        self.assertEqual({item for item in names if f"`{item}`" not in page(name)}, set())

    def test_every_method(self):
        self.assert_listed(found_in(r'\{"(\w+\.\w+)", \w+, [0A-Z]', "daemon/rpc", "*_methods.c"),
                           "protocol.md")

    def test_every_command_and_option_of_the_daemon_has_its_man_page(self):
        for program, pattern in ("interactctl", r"^  (\w+) "), ("interactd", r"^  (--[\w-]+)"):
            names = re.findall(pattern, subprocess.check_output([BIN / program, "--help"], text=True),
                               flags=re.M)
            self.assertGreater(len(names), 5)
            self.assertEqual([name for name in names
                              if f"*{name}*" not in page(f"man/{program}.1.scd")], [])

    def test_every_build_option(self):
        self.assert_listed(
            found_in(r"option\((INTERACT_\w+)", ".", "CMakeLists.txt")
            | found_in(r"option\((INTERACT_\w+)", ".", "[cd]*/CMakeLists.txt")
            | {f"INTERACT_BACKEND_{name.upper()}"
               for name in found_in(r"^ *interact_backend\((\w+)", "backends", "CMakeLists.txt")},
            "install.md")

    def test_every_haptic_pattern(self):
        self.assert_listed(found_in(r"^(\w+) =", "config/haptics", "*.ini"), "haptics.md")

    def test_every_xr_component_and_control_of_the_simulator(self):
        self.assert_listed(found_in(r'^    \{"([\w/]+)",', "client/openxr", "actions.c"), "xr.md")
        self.assert_listed(found_in(r"^simulator/(\w+)", "config/simulator", "*.ini"), "xr.md")

    def test_every_link_leads_somewhere(self):
        for path in [SOURCE / "README.md", *(SOURCE / "docs").glob("*.md")]:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
                target = path.parent / name if name else path
                self.assertTrue(target.exists(), (path.name, name))
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower(), flags=re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                           for heading in headings], path.name)

    def test_every_key_path_and_setting_of_interaction(self):
        for pattern, file in ((r'(?s)key_names\[\] = \{(.*?)\}', "keys.c"), (r"\] = \{(.\w+.),", "outputs.c"),
                              (r"\] = \{(.\w+.),", "preferences.c")):
            quoted = "".join(found_in(pattern, "daemon/interaction", file))
            self.assert_listed(set(re.findall(r'"(\w+)"', quoted)), "interaction.md")

    def test_every_icon(self):
        sections = found_in(r"(?s)^\[icon\]\n(.*)", "config", "*/*.ini")
        self.assert_listed(set(re.findall(r"= (.*)", "".join(sections))), "paths.md")

    def test_every_stock_action(self):
        self.assert_listed(found_in(r'interact\.action\("(\w+)",', "scripts/actions", "*.lua"),
                           "lua.md")


if __name__ == "__main__":
    unittest.main()
