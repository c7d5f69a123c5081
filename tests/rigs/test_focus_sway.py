"""Who hears what under sway, with its own windows and with XWayland's."""
import json
import os
import shutil
import signal
import subprocess
import time
import unittest

from focus_desk import GAME, PAD, SANDBOX, Watcher
from harness import BIN
from sway_desk import SwayTest

ON_X11 = {"SDL_VIDEODRIVER": "x11"}


class ByNameOrProcess(SwayTest):
    """What holds on any compositor of the family."""
    hides_sways_socket = True

    def setUp(self):
        self.start_desk()
        self.add_keyboard()

    def start_named_game(self, app, *words, **options):
        """SDL names a window for its program."""
        program = shutil.copy(GAME, self.scratch() / app)
        return self.start_focused_game(*words, app=app, program=program, **options)

    def test_pads_go_to_the_focused_game_alone(self):
        first = self.start_named_game("first", "silent")
        second = self.start_named_game("second", "silent")
        self.tap("a")
        self.type_in_terminal("secret")
        self.tap("x")
        for game in first, second:
            self.return_to(game)
            self.tap("b")
        first.hears(["b"], PAD)
        second.hears(["a", "b"], PAD)

    def test_a_game_hears_the_keys_that_its_window_forwards(self):
        game = self.start_named_game("game")
        game.send_signal(signal.SIGSTOP)
        self.type_in_terminal("secret")
        game.send_signal(signal.SIGCONT)
        self.return_to(game)
        self.keyboard.tap("z")
        game.hears(["z"])

    def test_a_hidden_game_hears_no_pad(self):
        shown = self.start_named_game("shown")
        hidden = self.start_game("hidden")
        hidden.wait_until(focused=False, hears=[])
        self.tap("a")
        shown.hears(["a"], PAD)
        self.assertEqual(hidden.presses(PAD), [])

    def test_swaylock_stops_input_without_logind(self):
        game = self.start_named_game("game", "silent")
        watcher = Watcher(self, "watcher")
        self.spawn_group(["sh", "-c", watcher.command()])
        watcher.wait_until(hears=["pads", "xr"])
        locker = self.spawn_group(["swaylock"])
        self.wait_for_focus(state="grabbed")
        self.tap("a")
        locker.send_signal(signal.SIGUSR1)  # which unlocks
        self.return_to(game)
        self.tap("b")
        game.hears(["b"], PAD)
        watcher.hears(["b"], PAD)

    def test_a_job_is_found_in_its_terminal(self):
        watcher = Watcher(self, "watcher")
        self.start_terminal(watcher.command())
        watcher.wait_until(place="focused terminal")
        self.start_named_game("game")
        watcher.wait_until(place="no window", hears=["pads", "xr"])

    def test_a_game_on_xwayland_hears_only_its_own_keys(self):
        game = self.start_focused_game("silent", env=ON_X11, prefix=SANDBOX)
        game.wait_until(hears=["keyboard", "pads", "xr"])
        self.keyboard.tap("a")
        game.hears(["a"])
        self.type_in_terminal("secret")
        self.tap("a")
        self.return_to(game)
        game.wait_until(hears=["keyboard", "pads", "xr"])
        self.keyboard.tap("z")
        self.tap("b")
        game.hears(["a", "z"])
        game.hears(["b"], PAD)


class ByProcess(ByNameOrProcess):
    hides_sways_socket = False

    def test_two_windows_of_one_name_are_told_apart(self):
        first = self.start_focused_game("silent", app="first", prefix=SANDBOX)
        second = self.start_focused_game("silent", app="second")
        self.tap("a")
        self.return_to(first)
        self.tap("b")
        first.hears(["b"], PAD)
        second.hears(["a"], PAD)

    def test_two_windows_of_one_terminal_program_are_told_apart(self):
        socket = self.scratch() / "foot"
        server = self.spawn_group(["foot", f"--server={socket}"], stderr=subprocess.DEVNULL)
        self.wait_for(socket.exists)
        watcher = Watcher(self, "watcher")
        for title, script in ("job", f"read line; sleep 0.5; {watcher.command()}"), ("other", "cat"):
            self.spawn_group(["footclient", "-s", socket, "-T", title, "sh", "-c", script])
            self.focus(title)
        self.focus("job")
        self.keyboard.tap("enter")
        watcher.wait_until(place="focused terminal")
        self.focus("other")
        watcher.wait_until(place="no window")
        self.wait_for_focus(pid=server.pid)
        self.focus("job")
        watcher.wait_until(place="focused terminal")

    def test_an_empty_workspace_is_nobodys_and_no_lock(self):
        game = self.start_focused_game("silent")
        self.tell_sway("workspace empty")
        game.wait_until(place="background window")
        self.wait_for_focus(state="known", source="wlroots", pid=None)

    @unittest.skipIf("SWAY" in os.environ, "newer sway keeps a workspace focused under a lock")
    def test_a_lock_over_an_empty_workspace_is_noticed_at_the_next_press(self):
        watcher = Watcher(self, "watcher")
        self.spawn_group(["sh", "-c", watcher.command()])
        watcher.wait_until(hears=["pads", "xr"])
        locker = self.spawn_group(["swaylock"])
        self.wait_for(lambda: self.tap("a") or watcher.session()["hears"] == ["xr"])
        locker.send_signal(signal.SIGUSR1)
        self.wait_for(lambda: self.tap("b") or "b" in watcher.presses(PAD))

    def test_a_name_that_is_not_utf8_is_no_obstacle(self):
        terminal = self.spawn_group(["foot", b"--app-id=\xff\xfe", "cat"], stderr=subprocess.DEVNULL)
        self.wait_for_focus(pid=terminal.pid)

    def test_a_helper_that_is_attached_before_sdl_starts_is_heard_beside_xwayland(self):
        self.start_focused_game(app="old", env=ON_X11)
        game = self.start_focused_game("early")
        self.keyboard.tap("z")
        game.hears(["z"])

    def test_prompts_follow_the_compositors_layout(self):
        self.pads.call("device.remove", device="gamepad")
        self.keyboard.set_layout("fr")
        self.keyboard.tap("a")
        answer = subprocess.run([BIN / "interactctl", "get", "/action/move/prompt", "--stock",
                                 "platformer"], env=self.env, capture_output=True, check=True)
        game = self.start_focused_game()
        self.wait_until_equal(lambda: game.values("/action/move/prompt")[-1:], ["Z/Q/S/D"])
        self.keyboard.set_layout("us")
        self.wait_until_equal(lambda: game.values("/action/move/prompt")[-1:], ["W/A/S/D"])
        self.assertEqual(answer.stdout, b"Z/Q/S/D\n")

    def test_bind_says_at_once_that_it_cannot_hear_a_wayland_terminal(self):
        self.start_focused_game(env=ON_X11)
        said = self.write("said", "")
        self.start_terminal(f"{BIN}/interactctl bind keyboard jump 2>{said}; echo $? >>{said}; cat")
        self.wait_for(lambda: said.read_text().endswith("1\n"))
        self.assertIn("`interactctl bind keyboard jump space`", said.read_text())
        self.assertNotIn("Press", said.read_text())

    def test_bind_takes_a_key_in_a_terminal_on_xwayland(self):
        saved = self.daemon.settings / "profiles/player1/user.ini"
        prompt = self.write("prompt", "")
        go = self.scratch() / "go"
        xterm = self.spawn_group(["xterm", "-T", "xterm", "-e",
                                  f"until [ -e {go} ]; do sleep 0.1; done; "
                                  f"{BIN}/interactctl bind keyboard jump 2>{prompt}"],
                                 stderr=subprocess.DEVNULL)
        self.wait_for_focus(pid=xterm.pid)
        go.touch()
        self.wait_for(lambda: "Press" in prompt.read_text())
        self.keyboard.tap("j")
        self.wait_for(saved.exists)
        self.assertEqual(saved.read_text(), "[keyboard]\njump = j\n")

    def test_record_takes_the_keys_that_the_focused_game_forwards(self):
        game = self.start_focused_game()
        path = self.scratch() / "recording"
        recorder = self.spawn_group([BIN / "interactctl", "record", path], stderr=subprocess.PIPE,
                                    stdout=subprocess.DEVNULL)
        recorder.stderr.readline()
        self.type_in_terminal("sad")
        self.return_to(game)
        self.keyboard.tap("p", "space")
        self.wait_until_equal(lambda: game.values("/action/jump"), ["1", "0"])
        recorder.terminate()
        recorder.wait()
        lines = [json.loads(line) for line in path.read_text().splitlines()]
        self.assertEqual([line["values"] for line in lines if "keyboard" in line.get("device", "")
                          and "values" in line], [{"space": True}, {"space": False}])
        self.assertIn("/action/jump = true", self.ctl("replay", path, "--stock", "platformer").stdout)

    def test_a_change_of_focus_does_not_wake_an_idle_daemon(self):
        self.end_group(self.start_focused_game().process)
        self.type_in_terminal("a")
        self.start_terminal("cat")
        before = self.daemon.settled_wake_ups()
        self.tell_sway("focus left")
        self.keyboard.tap("a")
        time.sleep(0.2)
        self.assertEqual(self.daemon.wake_ups(), before)

    def test_a_frozen_compositor_holds_no_game_up_and_is_followed_once_it_wakes(self):
        terminal = self.start_terminal("cat")
        self.sway.send_signal(signal.SIGSTOP)
        client = self.open(clock="real")
        self.assertEqual(client.call("status")["focus"], {"state": "unknown"})
        self.sway.send_signal(signal.SIGCONT)
        self.wait_for_focus(pid=terminal.pid)

    def test_without_the_compositor_the_games_word_counts_again(self):
        client = self.open(clock="real")
        self.start_terminal("cat")
        self.end_group(self.sway)
        self.wait_for_focus(state="unknown")
        self.assertIs(client.call("status")["sessions"][0]["focused"], True)


class LateCompositor(SwayTest):
    def test_a_game_brings_the_compositor_to_a_daemon_that_started_before_it(self):
        self.start_desk(daemon_knows_display=False)
        self.add_keyboard()
        self.assertEqual(self.status()["focus"], {"state": "unknown"})
        self.start_focused_game()
        self.assertEqual(self.status()["focus"]["source"], "wlroots")


if __name__ == "__main__":
    unittest.main()
