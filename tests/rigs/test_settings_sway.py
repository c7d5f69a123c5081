"""interact-settings in a Wayland window, under sway."""
import unittest

from settings_window import SettingsTest
from sway_desk import SwayTest


class UnderSway(SettingsTest, SwayTest):
    def setUp(self):
        self.home = self.scratch()
        self.desktop = self.start_sway()
        self.add_keyboard("fr")
        self.daemon = self.start_daemon("x11", self.desktop, home=self.home)
        self.supplier = self.connect()
        self.env = {**self.daemon.env, "LANG": "C.UTF-8"}
        self.plug()
        self.play("a.game", stock="platformer").close()
        self.launch("--page", "bindings")

    def desktop_variables(self):
        return {**self.desktop, "GDK_BACKEND": "wayland"}

    def give_focus(self):
        self.wait_until_equal(self.session_has_focus, True)

    def press(self, name):
        self.see(name, {"push button", "toggle button", "page tab"}).queryAction().doAction(0)

    def saved(self):
        return super().saved("profiles/player1/apps/a.game.ini")

    def test_a_key_is_captured_from_the_window_and_shown_in_the_compositors_layout(self):
        self.press("Keyboard")
        self.press("Jump: Space")
        self.see("Press a key")
        self.keyboard.tap("semicolon")
        self.assert_saved(["jump = semicolon"])
        self.see("Jump: M")

    def test_a_pad_is_captured_and_is_not_heard_behind_another_window(self):
        self.press("Gamepad")
        self.press("Jump: A")
        self.see("Press a button")
        self.tap("shoulder_left")
        self.assert_saved(["jump = shoulder_left"])
        self.start_terminal("cat")
        self.wait_until_equal(lambda: [session["hears"] for session in self.status()["sessions"]],
                              [[]])


if __name__ == "__main__":
    unittest.main()
