"""Godot projects with the add-on, which run in a real window under Xvfb and openbox."""
import functools
import json
import os
import pathlib
import queue
import shutil
import subprocess
import threading

from harness import BUILD, SOURCE, Test, environment
from rpc_client import TIMEOUT
from x_server import HEIGHT, WIDTH, XServer

PROGRAMS = pathlib.Path(os.environ["GODOT_FOLDER"]) / "bin"
IMPORTED = PROGRAMS.parent / "home/project"
FOR_GODOT = {"GODOT_SILENCE_ROOT_WARNING": "1",
             "LD_LIBRARY_PATH": str(PROGRAMS.parent / "root/usr/lib/x86_64-linux-gnu/pulseaudio")}
APP = "org.example.probe"
WARNINGS_AS_ERRORS = """untyped_declaration unused_variable unused_parameter unused_private_class_variable
    shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code integer_division
    narrowing_conversion int_as_enum_without_cast static_called_on_instance redundant_await""".split()

PROJECT = f"""config_version=5
[application]
config/name="Probe"
run/main_scene="res://empty.tscn"
run/flush_stdout_on_print=true
[autoload]
Interact="*res://addons/interact/interact.gd"
[display]
window/size/viewport_width={WIDTH}
window/size/viewport_height={HEIGHT}
window/size/borderless=true
[interact]
app="{APP}"
[debug]
gdscript/warnings/directory_rules={{}}
""" + "".join(f"gdscript/warnings/{name}=2\n" for name in WARNINGS_AS_ERRORS)
WITH_PROBE = '\n[autoload]\nProbe="*res://godot_probe.gd"\n'


def event(kind, **properties):
    return f'Object({kind},{",".join(f"{json.dumps(k)}:{json.dumps(v)}" for k, v in properties.items())})'


def key(character, **more):
    return event("InputEventKey", device=-1, physical_keycode=ord(character.upper()), **more)


def click(button, **more):
    return event("InputEventMouseButton", device=-1, button_index=button, **more)


def button(index, device=-1):
    return event("InputEventJoypadButton", device=device, button_index=index)


def axis(index, sign, device=-1):
    return event("InputEventJoypadMotion", device=device, axis=index, axis_value=float(sign))


def input_map(actions):
    return "[input]\n" + "".join(f'{json.dumps(name, ensure_ascii=False)}={{"deadzone": 0.2, "events": [{", ".join(events)}]}}\n'
                                 for name, events in actions.items())


def run_editor(project, *arguments):
    """Returns what it has printed."""
    done = subprocess.run([PROGRAMS / "godot", "--headless", "--path", project, *arguments], text=True,
                          env=environment(project.parent, **FOR_GODOT), timeout=3 * TIMEOUT,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"status {done.returncode}\n{done.stdout}"
    return done.stdout


@functools.cache
def imported_project():
    """The editor finds the extension and the classes. That is slow, so every test copies the result."""
    project = IMPORTED
    shutil.rmtree(project.parent, ignore_errors=True)
    shutil.copytree(BUILD / "addons", project / "addons")
    shutil.copy(SOURCE / "tests/stacks/godot_probe.gd", project)
    (project / "empty.tscn").write_text('[gd_scene format=3]\n[node name="Empty" type="Node"]\n')
    (project / "project.godot").write_text(PROJECT)
    printed = run_editor(project, "--import")
    assert "SCRIPT ERROR" not in printed, printed
    return project


class Game:
    """A running project that has godot_probe.gd in it."""

    def __init__(self, test, command, env, timeout=TIMEOUT):
        self.timeout = timeout
        self.process = test.spawn(command, env=env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT)
        self.answers = queue.Queue()
        self.printed = []
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        for line in self.process.stdout:
            if line.startswith("answer: "):
                self.answers.put(line.removeprefix("answer: "))
            else:
                self.printed.append(line)
        self.answers.put(None)

    def run(self, body):
        print(json.dumps(body), file=self.process.stdin, flush=True)
        answer = self.answers.get(timeout=self.timeout)
        assert answer not in (None, '"it does not compile"\n'), "".join(self.printed)
        return json.loads(answer)

    def ask(self, expression):
        return self.run(f"return {expression}")

    def complaints(self):
        """A screen without a graphics card has no vertical sync, which is no fault of ours."""
        return [line for line in self.printed if ("ERROR" in line or "WARNING" in line) and "V-Sync" not in line]

    def quit(self):
        self.process.stdin.close()
        status = self.process.wait(TIMEOUT)
        self.reader.join()
        return status


class GodotTest(Test):
    backends = None  # those of the service, if there is to be one

    @classmethod
    def setUpClass(cls):
        imported_project()

    def setUp(self):
        self.x = XServer(self)
        self.home = self.scratch()
        self.env = environment(self.home, **self.x.env, **FOR_GODOT)
        self.expected_complaints = []
        started = self.home / "started"
        self.spawn(["openbox", "--startup", f"touch {started}"], env=self.env, stderr=subprocess.DEVNULL)
        self.wait_for(started.exists)
        if self.backends:
            self.daemon = self.start_daemon(self.backends, self.x.env, home=self.home)

    def make_project(self, settings="", files=None):
        project = self.home / "project"
        shutil.copytree(imported_project(), project, dirs_exist_ok=True)
        for name, text in {"project.godot": PROJECT + settings, **(files or {})}.items():
            self.write(name, text, project)
        with open(project / "project.godot", "a") as file:
            file.write(WITH_PROBE)
        return project

    def start(self, settings="", files=None, user=None, draws=False):
        if user:
            self.write(".config/interact/user.ini", user, self.home)
        self.launch([PROGRAMS / "godot", "--path", self.make_project(settings, files)], draws)

    def launch(self, command, draws=False):
        renderer = ["--rendering-driver", "opengl3"] if draws else ["--rendering-driver", "dummy"]
        self.game = Game(self, [*command, *renderer, "--audio-driver", "Dummy", "--max-fps", "60"], self.env)
        self.addCleanup(self.check_the_end, self.game)
        self.wait_for_focus()

    def wait_for_focus(self):
        self.wait_for(lambda: self.game.ask("probe.get_window().has_focus()"))
        if self.backends:
            status = self.connect()
            self.wait_for(lambda: all(session["focused"] for session in status.call("status")["sessions"]))
        self.game.run("await probe.settle()")

    def check_the_end(self, game):
        status = game.quit()
        printed = "".join(game.printed)
        self.assertEqual(status, 0, printed)
        self.assertEqual(len(game.complaints()), len(self.expected_complaints), printed)
        for line, pattern in zip(game.complaints(), self.expected_complaints):
            self.assertRegex(line, pattern)

    def wait_until(self, expression, expected=True):
        self.wait_until_equal(lambda: self.game.ask(expression), expected)

    def assert_heard(self, changes, **exceptions):
        """Each way of hearing gives exactly these changes, unless it is named."""
        expected = {way: exceptions.get(way, changes).split() for way in ("input", "unhandled", "process", "physics")}
        self.wait_until("probe.heard", expected)
        self.assertEqual(self.game.run("await probe.settle()\nreturn probe.heard"), expected)
        self.game.run("probe.forget()")

    def plug(self, pad=0):
        """Godot's driver is left out: the game is told of a pad as that would tell it."""
        self.game.run(f"Input.joy_connection_changed.emit({pad}, true)\nawait probe.settle()")

    def push(self, index, value, pad=0):
        self.game.run(f"await probe.feed(InputEventJoypadMotion.new(), "
                      f"{{device = {pad}, axis = {index}, axis_value = {value}}})")

    def hold(self, index, pressed=True, pad=0):
        self.game.run(f"await probe.feed(InputEventJoypadButton.new(), "
                      f"{{device = {pad}, button_index = {index}, pressed = {json.dumps(pressed)}}})")

    def tap(self, *indexes, pad=0):
        for index in indexes:
            self.hold(index, True, pad)
            self.hold(index, False, pad)
