"""The x11 backend, the SDL2 helper and the example game, under Xvfb."""
import os
import signal
import subprocess
import unittest

from harness import BIN, Test
from x_server import HEIGHT, WIDTH, XServer

RED, BLUE, FLOOR, PANEL = (240, 96, 88), (88, 184, 255), (96, 108, 136), (12, 14, 24)
KEYS, MOUSE, CURSOR = "/dev/keyboard/input/", "/dev/mouse/input/", "/dev/cursor/input/"


class Backend(Test):
    def setUp(self):
        self.x = XServer(self)
        self.daemon = self.start_daemon("x11", self.x.env)

    def listen(self):
        game = self.open(stock="platformer", clock="real")
        game.call("path.watch", paths=["/dev"])
        self.wait_for(lambda: game.get(CURSOR + "mouse/active"))
        return game

    def test_keys_come_by_position_and_without_repeats(self):
        game = self.listen()
        self.x.do("keydown space sleep 0.9 keyup space key Control_L")
        self.wait_until_equal(lambda: game.values(KEYS + "leftctrl"), [True, False])
        self.assertEqual(game.values("/action/jump"), [True, False])

    def test_a_capture_does_not_take_a_key_that_went_down_before_it_was_asked_for(self):
        game = self.listen()
        self.daemon.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.daemon.process.pid, os.WUNTRACED)
        self.x.do("keydown Return")
        request = game.request("binding.capture", timeout=60, **{"class": "keyboard"})
        self.daemon.process.send_signal(signal.SIGCONT)
        game.sync()
        self.x.do("keyup Return sleep 0.1 key j")
        self.assertEqual(game.reply(request)["inputs"], "j")

    def test_the_mouse_moves_clicks_and_scrolls(self):
        game = self.listen()
        self.x.do("mousemove_relative 30 10 mousemove_relative -- -5 15 "
                  "click 4 click 4 click 4 click 7 click 8 click 3")
        self.wait_until_equal(lambda: game.values(MOUSE + "button/right"), [True, False])
        self.assertEqual(game.values(MOUSE + "relative_move"), [[30, -10], [-5, -15]])
        self.assertEqual(game.values(MOUSE + "scroll"), [[0, 1]] * 3 + [[1, 0]])
        self.assertEqual(game.values(MOUSE + "button/back"), [True, False])

    def test_the_cursor_counts_from_the_top_left(self):
        game = self.listen()
        self.x.do(f"mousemove {WIDTH // 4} {HEIGHT // 5}")
        self.wait_until_equal(lambda: game.get(CURSOR + "mouse"), [0.25, 0.2])
        self.x.do(f"mousemove_relative {WIDTH // 2} 0")
        self.wait_until_equal(lambda: game.get(CURSOR + "mouse"), [0.75, 0.2])

    def test_input_does_not_wake_a_daemon_without_a_game(self):
        self.listen().close()
        before = self.daemon.settled_wake_ups()
        self.x.do("key a mousemove_relative 9 9 click 1 sleep 0.2")
        self.assertEqual(self.daemon.wake_ups(), before)
        self.assertEqual(self.listen().values(KEYS + "a"), [])

    def test_losing_the_server_releases_its_keys_and_brings_in_the_fallback(self):
        game = self.listen()
        game.add("keyboard", "window", fallback=True)
        game.set("window", x=True)
        self.x.do("keydown space")
        self.wait_for(lambda: game.get("/action/jump"))
        self.assertEqual(game.values("/action/attack"), [])

        self.x.stop()
        self.wait_until_equal(lambda: [d["device"] for d in game.call("device.list")], ["window"])
        self.assertEqual(game.values("/action/jump"), [True, False])
        self.assertEqual(self.daemon.log().count("lost the X server"), 1)
        game.set("window", space=True)
        self.assertIs(game.get("/action/jump"), True)

    def test_key_labels_follow_the_servers_layout(self):
        game = self.listen()
        game.call("path.watch", paths=["/action/move/prompt"])
        subprocess.run(["setxkbmap", "fr"], env=self.daemon.env, check=True)
        self.wait_until_equal(lambda: game.values("/action/move/prompt"), ["W/A/S/D", "Z/Q/S/D"])

    def test_tools_learn_of_a_layout_that_was_set_while_no_game_ran(self):
        tool = self.connect()
        for layout, letter in ("us", "w"), ("fr", "z"):
            subprocess.run(["setxkbmap", layout], env=self.daemon.env, check=True)
            self.wait_until_equal(
                lambda: [key["plain"] for key in tool.call("key.list") if key["input"] == "w"], [letter])

    def test_losing_the_server_is_noticed_without_a_game(self):
        self.x.stop()
        self.wait_until_equal(lambda: self.connect().call("device.list"), [])

    def test_a_wayland_window_replaces_the_servers_keyboard(self):
        game = self.listen()
        game.add("keyboard", "window", fallback=True, wayland=True)
        self.assertEqual([event["device"] for event in game.events("device.removed")], ["x11-keyboard"])
        game.set("window", space=True)
        self.assertEqual(game.values("/action/jump"), [True])


class LateDisplays(Test):
    def assert_hears(self, x, game):
        self.wait_for(lambda: game.get(CURSOR + "mouse/active"))
        x.do("key space")
        self.wait_until_equal(lambda: game.values("/action/jump"), [True, False])

    def test_a_server_that_starts_under_a_running_game_is_picked_up(self):
        first = XServer(self)
        first.stop()
        self.daemon = self.start_daemon("x11", first.env)
        game = self.open(stock="platformer", clock="real")
        self.assertEqual(game.call("device.list"), [])
        self.assert_hears(XServer(self, first.env["DISPLAY"]), game)

    def test_a_client_brings_the_display_and_its_cookie(self):
        self.daemon = self.start_daemon("x11")
        game = self.open(stock="platformer", clock="real")
        cookie = self.write("cookie", b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10" + b"c" * 16)
        x = XServer(self, "-auth", cookie)
        self.daemon.env.update(x.env)
        self.assertEqual(self.ctl_json("devices"), [[]])
        self.assertIn("does not let us in", self.daemon.log())
        x.env["XAUTHORITY"] = self.daemon.env["XAUTHORITY"] = str(cookie)
        self.ctl("status")
        self.assert_hears(x, game)

    def test_a_frozen_server_holds_nothing_up(self):
        x = XServer(self)
        x.process.send_signal(signal.SIGSTOP)
        self.addCleanup(x.process.send_signal, signal.SIGCONT)
        self.daemon = self.start_daemon("x11", x.env)
        game = self.open(stock="platformer", clock="real")
        self.assertEqual(game.call("device.list"), [])
        x.process.send_signal(signal.SIGCONT)
        self.assert_hears(x, game)

    def test_a_display_on_the_network_is_left_alone(self):
        self.daemon = self.start_daemon("x11", {"DISPLAY": "localhost:10.0"})
        self.assertEqual(self.connect().call("status")["backends"], [])
        self.assertIn("no display of this machine", self.daemon.log())


class ExampleGame(Test):
    def start(self, backends):
        self.x = XServer(self)
        self.daemon = self.start_daemon(backends, self.x.env)
        self.game = self.spawn([BIN / "interact-example"],
                               env={**self.daemon.env, "SDL_RENDER_DRIVER": "software",
                                    "SDL_FRAMEBUFFER_ACCELERATION": "0"})
        self.wait_until_equal(lambda: self.x.find(*FLOOR), (320, 210))
        self.x.do("search --name ^Interact: windowfocus --sync")
        status = self.connect()
        self.wait_for(lambda: status.call("status")["sessions"][0]["focused"])
        self.assertIsNone(self.x.find(*RED))
        self.x.do("key space")
        self.wait_until_equal(lambda: self.x.find(*RED), (60, 370))

    def wait_for_hero(self, color, condition):
        self.wait_for(lambda: (place := self.x.find(*color)) and condition(*place))

    def play_player_one(self):
        self.x.do("keydown d")
        self.wait_for_hero(RED, lambda x, y: x > 100)
        self.x.do("keyup d keydown space")
        self.wait_for_hero(RED, lambda x, y: y < 340)

    def test_xdotool_plays_player_one_and_a_pad_player_two(self):
        self.start("x11")
        self.assertIsNone(self.x.find(*BLUE))
        self.play_player_one()
        pads = self.connect()
        pads.add("gamepad", shared=True)
        pads.set("gamepad", {"a": True, "thumbstick_left/x": -1})
        self.wait_for_hero(BLUE, lambda x, y: x < 650)

    def test_without_a_backend_the_window_supplies_the_keys(self):
        self.start("none")
        self.play_player_one()

    @unittest.skipUnless((BIN.parent / "lib/libinteract-embedded.so").exists(), "it is not built")
    def test_the_keyboard_keeps_its_player_when_the_service_dies(self):
        self.start("x11")
        self.daemon.kill()
        self.play_player_one()
        with open(f"/proc/{self.game.pid}/task/{self.game.pid}/children") as children:
            self.assertEqual(children.read(), "")

    def test_jump_is_rebound_on_the_games_own_screen(self):
        self.start("x11")
        self.x.do("key Escape")
        self.wait_for(lambda: self.x.find(*PANEL))
        before = self.x.picture()
        self.x.do("key space")
        self.wait_for(lambda: self.x.picture() != before)
        self.x.do("sleep 0.2 key j")
        saved = self.daemon.settings / "profiles/player1/apps/org.example.platformer.ini"
        self.wait_for(saved.exists)
        self.assertEqual(saved.read_text(), "[keyboard]\njump = j\n")
        self.wait_for(lambda: self.connect().call("app.list"))  # waits for the save to be applied
        self.x.do("key Escape")
        self.wait_for(lambda: not self.x.find(*PANEL))
        self.x.do("keydown j")
        self.wait_for_hero(RED, lambda x, y: y < 340)


class Helper(Test):
    def test_a_window_forwards_its_mouse_cursor_and_focus(self):
        x = XServer(self)
        x.do("mousemove 700 400")
        home = self.scratch()
        self.daemon = self.start_daemon("none", x.env, home=home)
        log = home / "changes"
        with open(log, "w") as output:
            self.spawn([BIN.parent / "tests/printing-window", "printing"], env=self.daemon.env,
                       stdout=output)
        self.spawn(["xterm", "-T", "other", "-geometry", "5x2+500+0", "-e", "cat"],
                   env=self.daemon.env, stderr=subprocess.DEVNULL)

        def shows(line):
            self.wait_for(lambda: line + "\n" in log.read_text())

        shows("ready")
        x.do("search --name ^printing$ windowfocus --sync mousemove 100 50")
        shows(CURSOR + "mouse/active 1")
        x.do("mousemove_relative 100 25")
        shows(CURSOR + "mouse/x 0.5")
        shows(CURSOR + "mouse/y 0.375")
        shows(MOUSE + "relative_move/y -25")
        x.do("click 5 keydown Tab")
        shows(MOUSE + "scroll/y -1")
        x.do("sleep 0.1 mousedown 3")
        shows(MOUSE + "button/right 1")
        shows(KEYS + "tab 1")
        x.do("search --sync --onlyvisible --name ^other$ windowfocus --sync")
        shows(KEYS + "tab 0")
        shows(MOUSE + "button/right 0")


if __name__ == "__main__":
    unittest.main()
