"""What a game with a window hears on X11."""
import signal
import subprocess
import unittest

from focus_desk import BUTTONS, CURSOR, KEYS, MOUSE, PAD, SANDBOX, Watcher
from x11_desk import X11Test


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

    def press_in(self, title, key):
        """xdotool does not wait for the focus if openbox names no active window just then."""
        window = self.window(title)
        self.x.do(f"windowactivate {window}")
        self.wait_until_equal(lambda: subprocess.check_output(
            ["xdotool", "getwindowfocus", "-f"], env=self.env, text=True).strip(), window)
        self.x.do(f"key --delay 0 {key}")

    def name_active_window(self, title):
        """As a window manager does, some time after it has moved the focus."""
        subprocess.run(["xprop", "-root", "-format", "_NET_ACTIVE_WINDOW", "32x", "-set",
                        "_NET_ACTIVE_WINDOW", self.window(title)], env=self.env, check=True)

    def test_keys_are_shared_out_exactly_even_if_the_service_is_behind(self):
        self.start_terminal("cat")
        game = self.start()
        late_news = {
            "b": lambda: self.name_active_window("game"),
            "c": lambda: self.x.do("mousemove 5 5"),
            " ".join("ef" * 20): lambda: None,
        }
        heard = []
        for keys, follow_up in late_news.items():
            self.daemon.process.send_signal(signal.SIGSTOP)
            self.press_in("game", "a")
            self.press_in("terminal", "s")
            self.press_in("game", keys)
            follow_up()
            self.daemon.process.send_signal(signal.SIGCONT)
            heard += ["a", *keys.split()]
            game.hears(heard)
            game.wait_until(focused=True)  # by which time the last release has been sent too

    def test_a_late_service_gives_a_game_no_keys_of_a_window_that_it_never_saw(self):
        game = self.start()
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.spawn_group(["xterm", "-T", "terminal", "-e", "cat"], stderr=subprocess.DEVNULL)
        self.press_in("terminal", "s")
        self.press_in("game", "b")
        self.daemon.process.send_signal(signal.SIGCONT)
        game.hears(["b"])

    def test_an_invisible_window_that_confines_the_pointer_takes_no_clicks(self):
        game = self.start()
        self.grab("invisible", 10, 50, 400, 180)
        self.wait_until_equal(lambda: game.values(CURSOR + "mouse/active")[-1:], ["1"])
        self.x.do("sleep 0.2 click 3")
        game.hears(["right"], BUTTONS)


class ReturnOfTheFocus(X11Test):
    def leave(self, game):
        """Only the game's own word takes XR input from it."""
        self.wait_for(lambda: "xr" in game.session()["hears"])
        self.focus("terminal")
        game.wait_until(place="background window", hears=[])

    def test_a_key_before_the_games_next_frame_is_heard(self):
        self.start_terminal("cat")
        game = self.start_focused_game()
        self.leave(game)
        game.send_signal(signal.SIGSTOP)
        self.return_to(game)
        self.x.do("key a")
        game.send_signal(signal.SIGCONT)
        game.hears(["a"])

    def assert_is_deaf_in(self, game, title):
        self.focus(title)
        game.wait_until(place="focused window", hears=[])

    def test_a_dialog_of_the_game_does_not_give_it_the_focus_back(self):
        self.start_terminal("cat")
        game = self.start_focused_game("dialog")
        self.leave(game)
        self.assert_is_deaf_in(game, "dialog")

    def test_a_game_that_has_given_the_focus_up_does_not_get_it_back(self):
        self.start_terminal("cat")
        game = self.start_focused_game("resigning")
        self.focus("terminal")
        self.wait_for(lambda: "resigned" in game.path.read_text())
        game.wait_until(place="background window", hears=[])
        self.assert_is_deaf_in(game, "game")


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
