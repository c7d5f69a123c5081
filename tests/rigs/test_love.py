"""The module for LÖVE and its example game, in LÖVE itself under Xvfb."""
import pathlib
import re
import shutil
import subprocess
import unittest

from harness import BUILD, SOURCE, Test, actions
from manual import page, samples
from rpc_client import TIMEOUT
from x_server import HEIGHT, WIDTH, XServer

MODULE = SOURCE / "client/love/interact"
RED, BLUE, RING, WHITE = (240, 96, 88), (88, 184, 255), (96, 108, 136), (255, 255, 255)
GREEN_OF_A = (98, 210, 111)  # in the picture of an Xbox pad's button
WINDOW = f"""function love.conf(t)
  t.window.title, t.window.width, t.window.height = "Interact: test", {WIDTH}, {HEIGHT}
  t.modules.audio = false
end"""
NO_WINDOW = "function love.conf(t) t.window, t.modules.graphics, t.modules.audio = false end"
FAIL_AT_ONCE = "function love.errorhandler(text) print(debug.traceback(text)) os.exit(1) end\n"


def declarations(text):
    text = re.sub(r"(?s:/\*.*?\*/)|^#.*|^extern \"C\" \{", "", text, flags=re.M)
    return {" ".join(found.split()) for found in re.findall(r"(?:[^;{]|\{[^}]*\})+;", text)}


class Declarations(unittest.TestCase):
    def setUp(self):
        self.declared = re.search(r"(?s)cdef \[\[(.*)\]\]", (MODULE / "library.lua").read_text())[1]
        self.source = "".join(path.read_text() for path in MODULE.glob("*.lua"))

    def test_each_is_in_the_header_word_for_word(self):
        ours = declarations(self.declared)
        self.assertGreater(len(ours), 50)
        for header in "interact.h", "interact_icon.h":
            ours -= declarations((SOURCE / "client/include" / header).read_text())
        self.assertEqual(ours, set())

    def test_each_function_that_is_called_is_declared(self):
        options = re.findall(r"(\w+) = \"(?:string|number|boolean)\"", self.source)
        called = set(re.findall(r"(?:C\.|\")(interact_\w+[a-z0-9])\b(?! \*)", self.source)) | {
            f"interact_options_set_{key}" for key in set(options) - {"app", "library", "window"}}
        self.assertEqual(called, set(re.findall(r"(interact_\w+)\(", self.declared)))

    def test_the_manual_has_each_method_and_option(self):
        names = re.findall(r"^function Client:(\w+)", self.source, flags=re.M) + re.findall(
            r"^---@field (\w+)", (MODULE / "init.lua").read_text(), flags=re.M)
        self.assertGreater(len(names), 30)
        self.assertEqual([name for name in names if f"`{name}" not in page("engines.md")], [])


class LoveTest(Test):
    def start(self, command, **popen):
        return self.spawn(command, text=True, stdout=subprocess.PIPE, **popen,
                          env={"LD_LIBRARY_PATH": str(BUILD / "lib"), **self.daemon.env})

    def start_game(self, main, conf=WINDOW, place="interact", **popen):
        folder = self.scratch()
        shutil.copytree(MODULE, folder / place)
        self.write("conf.lua", conf, folder)
        self.write("main.lua", FAIL_AT_ONCE + 'io.stdout:setvbuf("line")\n' + main, folder)
        return self.start(["love", folder], **popen)


class Module(LoveTest):
    def setUp(self):
        self.daemon = self.start_daemon()

    def run_lua(self, body):
        game = self.start_game(f'local interact = require "lib.interact"\n{body}\nlove.event.quit()',
                               NO_WINDOW, "lib/interact")
        printed = game.communicate(timeout=TIMEOUT)[0]
        self.assertEqual(game.returncode, 0, printed)
        return printed.replace("\t", " ").splitlines()

    def test_each_type_is_read(self):
        script = actions(jump="button", gas="axis", move="vec2", turn="vec3", head="pose")
        self.assertEqual(self.run_lua(f"""
            local input = assert(interact.connect {{ app = "a", manual_clock = true, players = 2,
              script = [[{script}]], bindings = [[
                [gamepad]
                jump = a
                gas = trigger_left
                move = thumbstick_left
                move.dead_zone = 0
                [spatial]
                turn = gamepad/gyro
                head = head ]] }})
            print(input:pressed(2, "jump"), input:text(2, "jump/prompt") == "", input:pose(2, "head"))
            for _, class in ipairs {{ "gamepad", "spatial" }} do
              assert(input:call("device.add", {{ device = class, class = class, player = 2 }}))
            end
            for turn = 1, 3 do
              input:notify("device.set", {{ device = "gamepad", values = {{ a = turn % 2 == 1,
                trigger_left = 0.25, thumbstick_left = {{ 0.5, -0.25 }} }} }})
            end
            assert(input:call("device.set", {{ device = "spatial",
              values = {{ ["gamepad/gyro"] = {{ 1, 2, 3 }}, head = {{ 4, 5, 6, 0, 1, 0, 0 }} }} }}))
            input:poll()
            print(input:held(1, "jump"), input:held(2, "/action/jump"), input:pressed(2, "jump"))
            print(input:axis(2, "gas"), input:text(2, "jump/prompt"), input:released(2, "jump"))
            print(input:vec2(2, "move"))
            print(input:integer(2, "jump"), input:vec3(2, "turn"))
            print(input:pose(2, "head"))
            assert(input:call("device.set", {{ device = "spatial", values = {{ head = interact.null }} }}))
            input:switch_set(2, input:call("binding.list").actions[1].set, false)
            input:haptic(2, {{ target = "gamepad", amplitude = 0.5 }})
            print(unpack(input:call("path.get", {{ player = 2, path = "/dev/gamepad/output/rumble" }})))
            input:stop_haptic()
            print(unpack(input:call("path.get", {{ player = 2, path = "/dev/gamepad/output/rumble" }})))
            input:poll()
            print(input:held(2, "jump"), input:pose(2, "head"))"""), [
            "false true", "false true true 2", "0.25 A true 1", "0.5 -0.25", "0 1 2 3",
            "4 5 6 0 1 0 0", "0.5 0.5", "0 0", "false"])

    def test_replies_and_refusals_come_as_events(self):
        self.assertEqual(self.run_lua("""
            local input = assert(interact.connect { app = "a", stock = "menu" })
            local id = input:send("status")
            input:haptic(1, "nonesuch")
            assert(input:reload(nil, "[keyboard]"))
            input:poll()
            for event in input:events() do
              if event.event == "reply" then print(event.id == id, event.result.sessions[1].app) end
              if event.event == "call.failed" then print(event.method) end
            end"""), ["true a", "haptic.play"])

    def test_each_mistake_is_named(self):
        mistakes = {
            'return interact.connect { app = "a", library = "/nowhere.so" }': "nil cannot load libi",
            'return interact.connect { app = "a", script = "(" }': "nil script.lua:1: .* script$",
            'interact.connect { app = "a", player = 2 }': 'main.lua:.*"player" is not an option',
            'interact.connect { app = "a", players = "2" }': "must be a number",
            'interact.connect { app = "a", assign = "all" }': 'not "all"',
            'interact.connect { stock = "menu" }': 'needs the option "app"',
            'input = interact.connect { app = "a", stock = "menu" } input:held(1, "acept")':
                "main.lua:.*acept",
            'input:vec2(1, "scrol")': "main.lua:.*scrol",
            'input:picture(1, "accept", 0)': "main.lua:.*height must be",
            'input:held("accept")': "main.lua:.*a player's number and then a name",
            'return input:call("statos")': "nil .*status.* unknown_method$",
            'input:call("status", { a = print })': "a function cannot",
            'input:call("status", { a = { 1, b = 2 } })': "key b fits neither",
            'input:call("status", { a = "x\\0y" })': "NUL",
            'local t = {} t.t = t input:call("status", t)': "limit of 16",
            'input:close() input:close() input:poll()': "main.lua:.*is closed",
        }
        lines = self.run_lua("".join(f"print(pcall(function() {code} end))\n" for code in mistakes))
        for line, cause in zip(lines, mistakes.values(), strict=True):
            self.assertRegex(line, cause)

    def test_a_shipped_library_finds_its_daemon(self):
        self.daemon.stop()
        self.daemon.env["LD_LIBRARY_PATH"] = ""
        self.write("interactd.ini", "[service]\nbackends = none\n", self.daemon.settings)
        self.assertEqual(self.run_lua(f"""
            print(assert(interact.connect {{ app = "a", library = "{BUILD}/lib/libinteract.so.0" }})
              :call("status").protocol)"""), ["1"])


class InAWindow(LoveTest):
    def start_x(self, backends):
        self.x = XServer(self)
        self.daemon = self.start_daemon(backends, self.x.env)

    def focus(self):
        status = self.connect()
        self.wait_for(lambda: status.call("status")["sessions"])
        self.x.do("search --sync --name ^(Interact|Untitled) windowfocus --sync")
        self.wait_for(lambda: status.call("status")["sessions"][0]["focused"])

    def wait_for_color(self, color, condition):
        self.wait_for(lambda: (place := self.x.find(*color)) and condition(*place))

    def test_the_manuals_game_walks_and_hops_with_the_windows_keys(self):
        self.start_x("none")
        self.start_game(samples("engines.md", "lua")[0])
        self.focus()

        def is_white(x, y):
            return self.x.picture()[(y * WIDTH + x) * 4:][:3] == bytes(WHITE)

        self.wait_for(lambda: is_white(110, 410))
        self.x.do("key space")
        self.wait_for(lambda: is_white(110, 370))
        self.x.do("keydown d")
        self.wait_for(lambda: not is_white(110, 370) and not is_white(110, 330))

    def test_the_example_takes_keys_and_a_pad_and_outlives_the_daemon(self):
        self.start_x("x11")
        self.start(["bash", "-c", "exec env " + samples("engines.md", "sh")[0].replace(
            "build/", f"{BUILD}/")], cwd=SOURCE)
        self.focus()
        self.wait_for(lambda: self.x.find(*RING))
        self.assertIsNone(self.x.find(*RED))
        self.x.do("key space")
        pad = self.connect()
        self.wait_for_color(RED, lambda x, y: abs(x - 300) < 22 and abs(y - 223) < 3)
        pad.add("gamepad", shared=True)
        pad.set("gamepad", {"a": True, "thumbstick_left/y": -1})
        self.wait_for_color(BLUE, lambda x, y: y > 260)
        self.wait_for_color(GREEN_OF_A, lambda x, y: x > WIDTH / 2)
        self.daemon.kill()
        self.daemon = self.start_daemon("x11", self.x.env, home=self.daemon.socket.parent)
        self.focus()
        self.x.do("keydown w")
        self.wait_for_color(RED, lambda x, y: y < 180)

    def test_the_window_forwards_keys_by_the_kernels_names_the_mouse_and_its_focus(self):
        self.start_x("none")
        game = self.start_game("""
            local input = assert(require("interact").connect { app = "a", change_events = true })
            assert(input:call("path.watch", { paths = { "/dev/keyboard", "/dev/mouse" } }))
            function love.keypressed(key) if key == "f12" then print("own") end end
            function love.update()
              input:poll()
              for event in input:events() do
                if event.value and event.path:find("^/dev") and not event.path:find("mouse.*/[xy]$") then
                  print(event.path:match("input/(.*)"),
                    unpack(type(event.value) == "table" and event.value or {}))
                end
              end
            end""")
        self.focus()
        codes = {int(code): name.lower() for name, code in re.findall(
            r"#define KEY_(\w+)\s+(\d+)", pathlib.Path("/usr/include/linux/input-event-codes.h").read_text())}
        keys = [*range(2, 84), 86, 87, *range(96, 101), *range(102, 112), 119, 125, 126, 127]
        self.x.do("key Escape " + " ".join(str(code + 8) for code in keys) + " F12")
        names = ["esc", *(codes[code] for code in keys), "f12"]
        lines = [game.stdout.readline().strip() for _ in range(len(names) + 1)]
        lines.remove("own")
        self.assertEqual(lines, names)

        for commands, line in [("click 3", "button/right"), ("click 8", "button/back"),
                               ("click 4", "scroll 0 1"), ("click 7", "scroll 1 0"),
                               ("mousemove_relative 30 10", "relative_move 30 -10")]:
            self.x.do(commands)
            self.assertEqual(game.stdout.readline().split(), line.split())
        self.x.do("search --name ^Interact windowunmap --sync")
        status = self.connect()
        self.wait_for(lambda: not status.call("status")["sessions"][0]["focused"])


if __name__ == "__main__":
    unittest.main()
