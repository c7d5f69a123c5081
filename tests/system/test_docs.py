"""The manual's samples work, and its lists are complete."""
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
import unittest

from harness import BIN, BUILD, SOURCE, actions
from manual import MAN_PAGES, PAGES, page, samples
from sample_checks import SampleTest


def found_in(pattern, folder, files):
    return {name for path in (SOURCE / folder).glob(files)
            for name in re.findall(pattern, path.read_text(), flags=re.M)}


class EveryBlock(SampleTest):
    """Each page gets a test below."""

    def test_the_examples_of_the_man_pages(self):
        for path in MAN_PAGES:
            self.check_page(path.read_text(), path.name, "ini" if ".5." in path.name else "sh")

    def test_a_bad_block_of_any_kind_fails(self):
        for kind, text in [("", "x"), ("rust", "fn main() {}"), ("c", "interact_pol(input);"),
                           ("lua", "function startup() jump() end"), ("ini", "[gamepad]\na = q"),
                           ("json", '{"t": 0, "call": "jump"}'), ("json", '{"t": 0}'),
                           ("python", "import interact; interact.jump"), ("sh", "interactctl jump"),
                           ("sh", "sudo cat PREFIX/jump")]:
            with self.subTest(text), self.assertRaisesRegex(AssertionError, "^page:2: "):
                self.check_page(f"- Indented:\n  ```{kind}\n  {text}\n  ```\n")
        with self.assertRaises(AssertionError):
            self.check_page("<!-- run by tests/system/test_docs.py -->\n```c\n```\n")


for manual_page in PAGES:
    setattr(EveryBlock, f"test_{manual_page.stem.replace('-', '_')}",
            lambda self, path=manual_page: self.check_page(path.read_text(), path.name))


class Samples(SampleTest):
    """Some do more than work: they do what the text around them says."""

    def setUp(self):
        super().setUp()
        self.folder, self.player = self.scratch(), None

    def start_program(self, name, index=0):
        return self.spawn([self.link(samples(name, "c")[index])], env=self.daemon.env,
                          stdout=subprocess.PIPE, cwd=self.folder)

    def test_programs_print_what_is_shown(self):
        self.prepare_shell()
        for name in "scene.md", "controls.md", "models.md":
            printed = self.start_program(name).communicate(timeout=60)[0].decode().strip()
            self.assertIn(f"That prints `{printed}`", page(name))

    def test_the_program_without_a_window_hops(self):
        game = self.start_program("games.md", -1)
        pad = self.connect()
        pad.add("gamepad", shared=True)
        self.wait_for(lambda: pad.call("status")["sessions"])
        pad.set("gamepad", a=True)
        self.assertEqual(game.communicate(timeout=60)[0], b"Hop!\n")

    def test_the_haptic_script_gives_two_pulses(self):
        game = self.open(script=samples("haptics.md", "lua")[0],
                         bindings=samples("haptics.md", "ini")[0] + "[gamepad]\nfire = a")
        game.add("gamepad")
        game.call("path.watch", paths=["/dev/gamepad/output"])
        game.set("gamepad", a=True)
        game.call("clock.advance", t=1)
        self.assertEqual(game.values("/dev/gamepad/output/rumble"),
                         [[0.5, 0.5], [0, 0], [0.25, 0.25], [0, 0]])

    def test_the_lighting_script_is_red_while_aiming(self):
        game = self.open(script=samples("lighting.md", "lua")[0], bindings="[gamepad]\naim = a")
        game.add("gamepad")
        game.set("gamepad", a=True)
        game.set("gamepad", a=False)
        self.assertEqual([event["value"] for event in game.events("device.output")],
                         [[1, 0, 0], None])

    def test_the_simulator_works_the_xr_bindings_with_a_controller_and_a_hand(self):
        self.ctl(*shlex.split(samples("xr.md", "sh")[1].splitlines()[0], comments=True)[1:])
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

    def test_the_python_program_hops(self):
        self.assertEqual(self.run_while_playing([sys.executable, "-B", "-c",
                                                 samples("engines.md", "python")[0]]), "Hop!\n")

    def test_the_doctor_says_what_is_shown(self):
        self.daemon.stop()
        (shown,) = samples("install.md", "text")
        self.assertIn(shown.replace("/run/user/1000/interact/socket", str(self.daemon.socket)),
                      self.ctl("doctor", status=1).stdout)


class Lists(unittest.TestCase):
    def assert_listed(self, names, name):
        self.assertGreater(len(names), 5)
        self.assertEqual({item for item in names if f"`{item}`" not in page(name)}, set())

    def test_every_command_and_option_of_the_daemon_has_its_man_page(self):
        for program, pattern in ("interactctl", r"^  (\w+) "), ("interactd", r"^  (--[\w-]+)"):
            names = re.findall(pattern, subprocess.check_output([BIN / program, "--help"], text=True),
                               flags=re.M)
            self.assertGreater(len(names), 5)
            self.assertEqual([name for name in names
                              if f"*{name}*" not in page(f"{program}.1.scd")], [])

    def test_every_option_of_every_command_is_in_the_man_page(self):
        def listed(pattern, *command):
            usage = subprocess.check_output([BIN / "interactctl", *command, "--help"], text=True)
            return re.findall(pattern, usage, flags=re.M)

        options = {option for command in listed(r"^  (\w+) ")
                   for option in listed(r"^  (--[\w-]+)", command)}
        self.assertIn("--all-keys", options)
        manual = page("interactctl.1.scd")
        self.assertEqual({option for option in options if f"*{option}*" not in manual}, set())

    def test_every_function_that_a_press_goes_through_is_in_its_file(self):
        stops = re.findall(r"^\| `(\S+\.c)` \| `(\w+)` \|", page("architecture.md"), re.M)
        self.assertGreater(len(stops), 10)
        for file, function in stops:
            self.assertRegex((SOURCE / file).read_text(), rf"(?m)^\w.*\b{function}\(")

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
        self.assert_listed(found_in(r'^    \{"([\w/]+)",', "client/extras/openxr", "actions.c"), "xr.md")
        self.assert_listed(found_in(r"^simulator/(\w+)", "config/simulator", "*.ini"), "xr.md")

    def test_every_link_leads_somewhere(self):
        for path in PAGES:
            for name, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', path.read_text()):
                target = path.parent / name if name else path
                self.assertTrue(target.exists(), (path.name, name))
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower(), flags=re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                           for heading in headings], path.name)

    def test_the_settings_and_the_methods_are_those_that_make_tables_writes(self):
        with tempfile.TemporaryDirectory() as folder:
            copies = {path: pathlib.Path(folder, path.relative_to(SOURCE)) for path in PAGES}
            for path, copy in copies.items():
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(
                    re.sub(r"(?s)(<!-- (?:table|methods): .*?\n).*?(<!-- end)", r"\1\2", path.read_text()))
            subprocess.run([SOURCE / "scripts/make-tables", "--build", BUILD, "--docs", f"{folder}/docs"],
                           check=True)
            for path, copy in copies.items():
                self.assertEqual(copy.read_text(), path.read_text(), "run scripts/make-tables")

    def test_every_key_and_path_of_interaction(self):
        for pattern, file in (r'(?s)key_names\[\] = \{(.*?)\}', "keys.c"), (r"\] = \{(.\w+.),", "outputs.c"):
            quoted = "".join(found_in(pattern, "daemon/xr/interaction", file))
            self.assert_listed(set(re.findall(r'"(\w+)"', quoted)), "interaction.md")

    def test_every_icon(self):
        sections = found_in(r"(?s)^\[icon\]\n(.*)", "config", "*/*.ini")
        self.assert_listed(set(re.findall(r"= (.*)", "".join(sections))), "pictures.md")

    def test_every_stock_action(self):
        self.assert_listed(found_in(r'interact\.action\("(\w+)",', "scripts/actions", "*.lua"),
                           "lua.md")


if __name__ == "__main__":
    unittest.main()
