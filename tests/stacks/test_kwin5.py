"""The focus under KWin 5. Run it through tests/stacks/kwin5."""
import re
import unittest

import test_kwin

# Debian 12's foot crashes on KWin's virtual screen, so no case with a terminal is among these.
SHARED_CASES = """
    a_daemon_that_crashes_leaves_no_script_and_no_file a_game_under_xwayland
    a_game_under_xwayland_with_process_ids_of_its_own a_game_whose_window_never_shows_hears_no_keys
    a_game_with_process_ids_of_its_own a_key_under_xwayland_reaches_only_the_focused_game
    a_minimized_game_hears_nothing enable_says_that_kwin_tells
    no_other_program_can_speak_for_the_compositor
    such_a_game_is_not_deaf_when_the_service_knows_no_x_display
    the_script_is_there_only_while_a_game_runs
""".split()


class Wayland(test_kwin.Wayland):
    def scripts(self):
        (xml,) = self.bus_call(self.bus_name, "/", "org.freedesktop.DBus.Introspectable.Introspect")
        return len(re.findall(r'<node name="\d+"', xml))

    def test_input_stops_at_the_lock_screen(self):
        game = self.start_focused_game("game")
        self.expect_input([game], "game")
        self.lock()
        self.expect_state("locked")
        self.expect_input([game])


def load_tests(loader, tests, pattern):
    names = [*SHARED_CASES, "input_stops_at_the_lock_screen"]
    return unittest.TestSuite(Wayland("test_" + name) for name in names)


if __name__ == "__main__":
    unittest.main()
