"""Who hears what on X11, under openbox."""
import json
import os
import pathlib
import signal
import subprocess
import sys
import time
import unittest

from focus_desk import CURSOR, KEYS, MOUSE, PAD, FocusTest, Watcher
from harness import BIN
from manual import samples
from x_server import XServer

BUTTONS = MOUSE + "button/"
SANDBOX = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--die-with-parent"]


class X11Test(FocusTest):
    backends = "x11"
    files = None

    def setUp(self):
        self.x = XServer(self)
        self.daemon = self.start_daemon(self.backends, self.x.env, self.files)
        self.env = {**self.daemon.env, "SHELL": "/bin/sh"}
        self.start_window_manager()
        self.add_pad()

    def start_window_manager(self):
        started = self.scratch() / "started"
        self.spawn_group(["openbox", "--startup", f"touch {started}"],
                         stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait_for(started.exists)

    def window(self, title):
        found = subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name",
                                f"^{title}$"], env=self.env, capture_output=True, text=True,
                               check=True, timeout=60)
        return found.stdout.split()[0]

    def focus(self, title):
        self.x.do(f"windowactivate --sync {self.window(title)}")

    def point(self, title, x, y):
        self.x.do(f"mousemove --window {self.window(title)} {x} {y}")

    def start_focused_game(self, *words, **options):
        game = self.start_game(*words, **options)
        self.x.do(f"windowmove --sync {self.window(game.app)} 10 30")
        self.return_to(game)
        return game

    def return_to(self, game):
        self.focus(game.app)
        self.point(game.app, 20, 20)
        game.wait_until(focused=True, place="focused window")

    def start_terminal(self, script, title="terminal"):
        terminal = self.spawn_group(
            ["xterm", "-T", title, "-geometry", "40x6+450+300", "-e", "sh", "-mc", script],
            stderr=subprocess.DEVNULL)
        self.focus(title)
        self.wait_for_focus(pid=terminal.pid)
        return terminal

    def type_in_terminal(self, text, first=""):
        """In a new one, which runs that first."""
        path, reader = self.typed_file()
        terminal = self.start_terminal(first + reader, path.name)
        self.type_into(path, text)
        return terminal

    def type_into(self, path, text):
        before = path.read_text()
        self.x.do(f"type {text}")
        self.wait_until_equal(path.read_text, before + text)

    def grab(self, *words):
        script = pathlib.Path(__file__).with_name("x_grabber.py")
        grabber = self.spawn_group([sys.executable, script, *map(str, words)],
                                   stdout=subprocess.PIPE)
        self.assertEqual(grabber.stdout.readline(), b"holding\n")
        return grabber


class GameWithHelper(X11Test):
    words = ()

    def start(self, *words, **options):
        return self.start_focused_game(*self.words, *words, **options)

    def assert_heard_no_key(self, game):
        self.return_to(game)
        self.x.do("key z")
        game.hears(["z"])

    def test_alt_tab_and_other_shortcuts_are_the_window_managers(self):
        terminal = self.type_in_terminal("a")
        game = self.start()
        self.x.do("keydown alt key Tab key Tab key Tab sleep 0.1 keyup alt")
        self.wait_for_focus(pid=terminal.pid, state="known")
        self.return_to(game)
        self.x.do("key Tab key z")
        game.hears(["leftalt", "tab", "z"])

    def test_clicks_and_scrolls_beside_the_window_are_not_heard(self):
        self.type_in_terminal("a")
        game = self.start()
        for x, y in (100, -10), (700, 50), (500, 300):  # title bar, desktop, terminal
            self.point("game", x, y)
            if y > 100:
                self.x.do("click 4 click 5")
            self.x.do("mousemove_relative 1 1 click 1")
            self.return_to(game)
        self.x.do("click 3")
        game.hears(["button/right"], MOUSE)

    def test_a_window_that_lies_over_the_game_takes_its_clicks(self):
        game = self.start()
        self.grab("window", 0, 0, 200, 200)
        self.x.do("click 1 click 4")
        self.point("game", 300, 100)
        self.x.do("click 3")
        game.hears(["button/right"], MOUSE)

    def test_dragging_the_window_with_alt_is_no_click(self):
        game = self.start()
        self.x.do("keydown alt mousedown 1 sleep 0.1 mouseup 1 keyup alt sleep 0.1 click 3")
        game.hears(["right"], BUTTONS)

    def test_a_drag_that_leaves_the_window_ends_with_its_release(self):
        self.type_in_terminal("a")
        game = self.start()
        self.x.do("mousedown 1")
        game.hears(["left"], BUTTONS)
        self.x.do("mousemove_relative 500 270 mouseup 1")
        self.wait_until_equal(lambda: game.values(BUTTONS + "left"), ["1", "0"])
        self.wait_until_equal(lambda: game.values(CURSOR + "mouse/active")[-1:], ["0"])
        self.x.do("click 4")
        self.point("game", 20, 20)
        self.x.do("click 3")
        game.hears(["left", "right"], BUTTONS)
        self.assertEqual(game.values(MOUSE + "scroll/y"), [])

    def test_a_stopped_game_misses_what_was_typed_elsewhere(self):
        game = self.start()
        game.send_signal(signal.SIGSTOP)
        self.type_in_terminal("secret")
        game.send_signal(signal.SIGCONT)
        self.assert_heard_no_key(game)

    def test_a_stopped_game_loses_nothing_that_was_typed_into_it(self):
        game = self.start()
        game.send_signal(signal.SIGSTOP)
        self.x.do("type --delay 0 quick")
        game.send_signal(signal.SIGCONT)
        game.hears(list("quick"))

    def test_a_hidden_game_hears_neither_keys_nor_pads(self):
        shown = self.start(app="shown")
        game = self.start_game(*self.words, "hidden")
        self.x.do("key z")
        self.tap("a")
        shown.hears(["z"])
        shown.hears(["a"], PAD)
        self.type_in_terminal("secret")
        game.wait_until(focused=False, place="background window", hears=["xr"] * bool(self.words))
        self.assertEqual(game.presses() + game.presses(PAD), [])

    def test_a_grab_by_another_client_stops_keys_and_pads(self):
        game = self.start()
        grabber = self.grab("keyboard")
        self.x.do("type secret")
        self.wait_for_focus(state="grabbed")
        self.tap("a")
        self.end_group(grabber)
        self.assert_heard_no_key(game)
        self.tap("b")
        game.hears(["b"], PAD)

    def test_a_game_that_grabs_the_keyboard_itself_hears_it(self):
        self.type_in_terminal("a")
        other = self.start_game("silent", "hidden", app="other")
        game = self.start("grabbing")
        self.x.do("key a")
        self.tap("a")
        game.hears(["a"])
        game.hears(["a"], PAD)
        self.assertEqual(other.presses(), [])

    def test_the_cursor_counts_within_the_window(self):
        game = self.start()
        self.x.do(f"windowmove --sync {self.window('game')} 300 100")
        self.point("game", 190, 40)
        self.x.do("mousemove_relative 10 10")

        def cursor():
            return [game.values(CURSOR + name)[-1:]
                    for name in ("mouse/x", "mouse/y", "mouse/active")]

        self.wait_until_equal(cursor, [["0.5"], ["0.25"], ["1"]])
        self.x.do("mousemove 5 5")
        self.wait_until_equal(lambda: cursor()[2], ["0"])

    def test_pads_go_to_the_focused_game_alone(self):
        first = self.start(app="first")
        second = self.start(app="second")
        self.tap("a")
        self.pads.set("gamepad", x=True)
        second.hears(["a", "x"], PAD)
        self.return_to(first)
        self.wait_until_equal(lambda: second.values(PAD + "x"), ["1", "0"])
        self.tap("b")
        first.hears(["b"], PAD)
        self.assertEqual(second.presses(PAD), ["a", "x"])

    def test_a_game_behind_wrappers_and_a_pid_namespace_is_heard(self):
        game = self.start(prefix=["sh", "-c", '"$@"; true', "sh", *SANDBOX])
        self.type_in_terminal("secret")
        self.assert_heard_no_key(game)


class GameThatSaysNothing(GameWithHelper):
    """It claims the focus all along, so only the desktop protects the user."""
    words = ("silent",)

    def test_a_shortcut_does_not_take_away_what_is_held(self):
        game = self.start()
        self.x.do("keydown w")
        self.pads.set("gamepad", a=True)
        game.hears(["w"])
        self.x.do("keydown super key F1 keyup super")  # openbox goes to the desktop that it is on
        self.wait_for(lambda: game.values(KEYS + "leftmeta") == ["1", "0"])
        self.x.do("key z")
        game.hears(["w", "leftmeta", "z"])
        self.assertEqual((game.values(KEYS + "w"), game.values(PAD + "a")), (["1"], ["1"]))

    def test_keys_are_shared_out_exactly_even_if_the_service_is_behind(self):
        self.start_terminal("cat")
        game = self.start()
        self.daemon.process.send_signal(signal.SIGSTOP)
        for title, key in ("game", "a"), ("terminal", "s"), ("game", "b"):
            self.x.do(f"windowactivate --sync {self.window(title)} key {key}")
        self.daemon.process.send_signal(signal.SIGCONT)
        game.hears(["a", "b"])

    def test_an_invisible_window_that_confines_the_pointer_takes_no_clicks(self):
        game = self.start()
        self.grab("invisible", 10, 50, 400, 180)
        self.wait_until_equal(lambda: game.values(CURSOR + "mouse/active")[-1:], ["1"])
        self.x.do("sleep 0.2 click 3")
        game.hears(["right"], BUTTONS)


class Grabs(X11Test):
    def test_a_grab_for_a_part_of_the_focused_window_is_that_windows_own(self):
        game = self.start_focused_game("silent")
        self.grab("part", self.window("game"))
        self.x.do("key a")
        game.hears(["a"])

    def test_a_game_that_grabbed_before_it_connected_hears_its_own_window(self):
        self.x.do("mousemove 50 50")
        game = self.start_game("grabbing", "late")
        game.wait_until(focused=True)
        self.x.do("key a")
        self.tap("b")
        game.hears(["a"])
        game.hears(["b"], PAD)

    def test_a_game_that_starts_under_a_grab_hears_no_key(self):
        grabber = self.grab("keyboard")
        game = self.start_game("silent")
        self.focus("game")
        self.x.do("type secret")
        self.end_group(grabber)
        self.wait_for_focus(state="known")
        self.return_to(game)
        self.x.do("key z")
        game.hears(["z"])

    def assert_locks_out_everybody(self, lock):
        game = self.start_focused_game("silent")
        watcher = Watcher(self, "watcher")
        self.spawn_group(["sh", "-c", watcher.command()])
        watcher.wait_until(hears=["pads", "xr"])
        locker = lock()
        self.wait_for_focus(state="grabbed")
        self.x.do("type secret")
        self.x.do("click 1")
        self.tap("a")
        self.end_group(locker)
        self.return_to(game)
        self.x.do("key z click 3")
        self.tap("b")
        game.hears(["z"])
        game.hears(["right"], BUTTONS)
        game.hears(["b"], PAD)
        watcher.hears(["b"], PAD)

    def test_i3lock_stops_input_without_logind(self):
        self.assert_locks_out_everybody(lambda: self.spawn_group(["i3lock", "--nofork"]))

    def test_a_locker_that_takes_the_focus_too_stops_input(self):
        self.assert_locks_out_everybody(lambda: self.grab("focusing-locker"))


class WithoutWindow(X11Test):
    def start_watcher(self, wrap="{}"):
        watcher = Watcher(self, "watcher")
        self.start_terminal(wrap.format(watcher.command()))
        watcher.wait_until(place="focused terminal")
        return watcher

    def assert_hears_only_its_terminal(self, watcher):
        self.x.do("key a")
        watcher.hears(["a"])
        self.type_in_terminal("secret")
        self.tap("b")
        self.focus("terminal")
        watcher.wait_until(place="focused terminal")
        self.x.do("key z")
        watcher.hears(["a", "z"])
        watcher.hears(["b"], PAD)

    def test_a_foreground_job_hears_its_own_terminal_and_pads(self):
        self.assert_hears_only_its_terminal(self.start_watcher())

    def test_a_terminal_within_the_terminal_is_followed(self):
        self.assert_hears_only_its_terminal(self.start_watcher('script -qc "{}" /dev/null'))

    def test_tmux_is_followed(self):
        socket = self.scratch() / "tmux"
        self.addCleanup(subprocess.run, ["tmux", "-S", socket, "kill-server"], check=False)
        self.assert_hears_only_its_terminal(self.start_watcher(f'tmux -S {socket} new "{{}}"'))

    def test_a_job_in_tmux_hears_nothing_while_that_is_detached(self):
        socket = self.scratch() / "tmux"
        self.addCleanup(subprocess.run, ["tmux", "-S", socket, "kill-server"], check=False)
        path = self.write("typed", "")
        detached = self.scratch() / "detached"
        watcher = self.start_watcher(f'tmux -S {socket} new "{{}}"; touch {detached}; '
                                     f"head -1 >{path}; tmux -S {socket} attach")
        subprocess.run(["tmux", "-S", socket, "detach"], check=True)
        self.wait_for(detached.exists)
        self.x.do("type secret")
        self.x.do("key Return")
        self.wait_until_equal(path.read_text, "secret\n")
        self.wait_for(lambda: self.x.do("key z") or "z" in watcher.presses())
        self.assertEqual(set(watcher.presses()) - {"enter"}, {"z"})

    def assert_hears_no_key(self, watcher, path):
        self.addCleanup(os.kill, self.wait_for(watcher.session)["pid"], signal.SIGTERM)
        watcher.wait_until(focused=False)
        self.type_into(path, "secret")
        self.tap("a")
        watcher.hears(["a"], PAD)
        self.assertEqual(watcher.presses(), [])

    def test_what_a_script_has_put_in_the_background_hears_no_key(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f"set +m; {watcher.command()} & {reader}")
        self.assert_hears_no_key(watcher, path)

    def test_a_client_whose_parent_has_become_a_terminal_hears_no_key(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        terminal = self.spawn(["sh", "-c", f"{watcher.command()} & exec xterm -e '{reader}'"],
                              env=self.env, stderr=subprocess.DEVNULL)
        self.wait_for_focus(pid=terminal.pid)
        self.assert_hears_no_key(watcher, path)

    def test_a_background_job_hears_no_key_until_it_is_in_the_foreground(self):
        watcher = Watcher(self, "watcher")
        marker = self.scratch() / "read"
        self.start_terminal(f"{watcher.command()} & read password; touch {marker}; fg")
        watcher.wait_until(place="background job")
        self.x.do("type secret")
        self.x.do("key Return")
        self.wait_for(marker.exists)
        self.wait_for(lambda: self.x.do("key z") or watcher.presses())
        self.assertEqual(set(watcher.presses()) - {"enter"}, {"z"})

    def test_a_client_that_has_left_its_terminal_hears_pads_and_supplied_keys_only(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f"sh -c 'setsid {watcher.command()}; true' & {reader}")
        watcher.wait_until(place="no window", focused=False)
        self.addCleanup(watcher.send_signal, signal.SIGTERM)
        self.type_into(path, "secret")
        self.pads.add("keyboard", shared=True)
        self.pads.set("keyboard", z=True)
        watcher.hears(["z"])

    def test_a_terminal_that_was_opened_from_another_is_not_that_one(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f'xterm -T inner -e sh -c "{watcher.command()}" & {reader}')
        self.focus("inner")
        watcher.wait_until(place="focused terminal")
        self.focus("terminal")
        watcher.wait_until(place="no window")
        self.type_into(path, "secret")
        self.focus("inner")
        watcher.wait_until(place="focused terminal")
        self.x.do("key z")
        watcher.hears(["z"])

    def test_a_client_does_not_hear_a_terminal_that_it_has_opened(self):
        client = self.open(clock="real")
        client.call("path.watch", paths=["/dev/keyboard"])
        self.type_in_terminal("s")
        self.assertEqual(client.values(KEYS + "s"), [])

    def test_a_wrapper_follows_the_windows_of_its_children(self):
        wrapper = self.open(app="wrapper", clock="real")
        wrapper.call("session.keys", scope="children")
        wrapper.call("path.watch", paths=["/dev"])
        game = self.start_focused_game("silent", prefix=SANDBOX)
        self.x.do("key a")
        game.hears(["a"])
        self.assertEqual(wrapper.values(KEYS + "a")[:1], [True])


class Tools(X11Test):
    def record(self, *options):
        path = self.scratch() / "recording"
        recorder = self.spawn_group([BIN / "interactctl", "record", path, *options],
                                    stderr=subprocess.PIPE, stdout=subprocess.DEVNULL)
        recorder.stderr.readline()

        def presses():
            lines = [json.loads(line) for line in path.read_text().split("\n")[:-1]]
            return [name for line in lines for name, value in line.get("values", {}).items()
                    if value is True and name != "mouse/active"]

        return presses

    def test_record_takes_only_what_the_focused_game_hears(self):
        game = self.start_focused_game()
        bound = self.record()
        everything = self.record("--all-keys")
        self.type_in_terminal("sad")
        self.x.do("click 1")
        self.return_to(game)
        self.x.do("key p key d")
        self.wait_until_equal(bound, ["d"])
        self.wait_until_equal(everything, ["p", "d"])

    def test_a_capture_takes_its_press_from_the_focused_game(self):
        game = self.start_focused_game()
        bind = self.spawn_group([BIN / "interactctl", "bind", "gamepad", "attack"],
                                stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.assertIn("Press", bind.stderr.readline())
        self.tap("start")
        self.assertIn("attack = start", bind.communicate()[0])
        self.tap("b")
        game.hears(["b"], PAD)

    def test_bind_takes_a_key_in_its_terminal(self):
        saved = self.daemon.settings / "profiles/player1/user.ini"
        prompt = self.write("prompt", "")
        self.start_terminal(f"{BIN}/interactctl bind keyboard jump 2>{prompt}")
        self.wait_for(lambda: "Press" in prompt.read_text())
        self.x.do("key j")
        self.wait_for(saved.exists)
        self.assertEqual(saved.read_text(), "[keyboard]\njump = j\n")

    def test_status_and_doctor_say_who_has_the_focus(self):
        terminal = self.type_in_terminal("a")
        line = f"xterm (pid {terminal.pid}), as the desktop x11 tells"
        (sample,) = samples("focus.md", "text")
        self.assertIn(sample.replace("4711", str(terminal.pid)), self.ctl("status").stdout)
        doctor = subprocess.run([BIN / "interactctl", "doctor"], env=self.env, text=True,
                                capture_output=True, check=False)
        self.assertIn(f"ok       focus: {line}", doctor.stdout)

    def test_a_change_of_focus_does_not_wake_an_idle_daemon(self):
        self.type_in_terminal("a")
        self.end_group(self.start_focused_game().process)
        self.start_terminal("cat")
        before = self.daemon.settled_wake_ups()
        self.spawn_group(["xterm", "-T", "other", "-e", "cat"], stderr=subprocess.DEVNULL)
        self.focus("other")
        self.focus("terminal")
        self.x.do("key a click 1")
        time.sleep(0.2)
        self.assertEqual(self.daemon.wake_ups(), before)


class OldWindowManager(X11Test):
    """twm puts windows in frames, and keeps no list of them."""

    def start_window_manager(self):
        config = self.write("twmrc", "RandomPlacement\nNoTitleFocus\n" + "".join(
            f'{part}Font "fixed"\n' for part in ("Title", "Resize", "Menu", "Icon", "IconManager")))
        self.spawn_group(["twm", "-f", config], env={**self.env, "LC_ALL": "C"})
        self.wait_for(lambda: b"SubstructureRedirect" in subprocess.check_output(
            ["xwininfo", "-root", "-events"], env=self.env))

    def focus(self, title):
        self.x.do(f"windowfocus --sync {self.window(title)}")

    def test_a_game_in_the_background_is_known_to_have_a_window(self):
        game = self.start_game("silent")
        self.window("game")
        self.type_in_terminal("secret")
        game.wait_until(place="background window")
        self.return_to(game)
        self.x.do("key z")
        game.hears(["z"])


class PadsInTheBackground(X11Test):
    backends = "none"
    files = {"profiles/player1/apps/game.ini": "[settings]\nbackground_pads = yes\n"}

    def test_the_player_can_let_one_game_keep_its_pads_but_not_under_a_lock(self):
        other = self.start_focused_game(app="other")
        game = self.start_focused_game()
        self.pads.set("gamepad", x=True)
        self.type_in_terminal("secret")
        self.tap("a")
        game.hears(["x", "a"], PAD)
        self.assertEqual(game.values(PAD + "x"), ["1"])

        grabber = self.grab("keyboard")
        self.wait_for_focus(state="grabbed")
        self.tap("y")
        self.end_group(grabber)
        self.return_to(other)
        self.tap("b")
        game.hears(["x", "a", "b"], PAD)
        other.hears(["b"], PAD)
        self.assertEqual(game.presses(), [])


if __name__ == "__main__":
    unittest.main()
