"""The manual's samples work, and its lists are complete."""
import re
import shlex
import subprocess
import unittest

from harness import BIN, BUILD, SANITIZED, SOURCE, DaemonTest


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
    def test_the_complete_program_hops(self):
        source = self.write("hello.c", samples("games.md", "c")[0])
        subprocess.run(["cc", "-Wall", "-Werror", *["-fsanitize=address"] * SANITIZED, source,
                        f"-I{SOURCE}/client/include", f"-L{BUILD}/lib", "-linteract",
                        f"-Wl,-rpath,{BUILD}/lib", "-o", source.with_suffix("")], check=True)
        game = self.spawn([source.with_suffix("")], env=self.daemon.env, stdout=subprocess.PIPE)
        pad = self.connect()
        pad.add("gamepad", shared=True)
        self.wait_for(lambda: pad.call("status")["sessions"])
        pad.set("gamepad", a=True)
        self.assertEqual(game.communicate(timeout=60)[0], b"Hop!\n")

    def test_the_scripts_run(self):
        for script in samples("lua.md", "lua"):
            game = self.open(script=script)
            game.call("clock.advance", t=0.1)
            self.assertEqual(game.events("script.error"), [])

    def test_the_user_files_have_no_mistakes(self):
        for name, text in zip(("user.ini", "interactd.ini"), samples("user-file.md", "ini")):
            self.assertEqual(self.ctl_json("check", self.write(name, text)), [{"problems": []}])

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

    def test_every_icon(self):
        sections = found_in(r"(?s)^\[icon\]\n(.*)", "config", "*/*.ini")
        self.assert_listed(set(re.findall(r"= (.*)", "".join(sections))), "paths.md")

    def test_every_stock_action(self):
        self.assert_listed(found_in(r'interact\.action\("(\w+)"', "scripts/actions", "*.lua"),
                           "lua.md")


if __name__ == "__main__":
    unittest.main()
