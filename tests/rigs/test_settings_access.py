"""interact-settings by keyboard alone, by pad alone, and as a screen reader finds it."""
import unittest

from gi.repository import GLib
from harness import actions
from settings_window import CONTROLS, SettingsTest

GAME = {"script": actions(move="vec2", jump="button", duck="button"),
        "bindings": "[gamepad]\nmove = thumbstick_left\njump = a, x\nduck = b\n[keyboard]\njump = space"}
FOCUS_EVENT = "object:state-changed:focused"
PROFILE = "profiles/player1/user.ini"
PAGES = ["Games", "Players", "Bindings", "Accessibility", "Tuning", "Gyro", "Settings", "Live view"]
LANDMARKS = ["Who has which device", "Reset all", "Remaps", "Vibration", "Feel", "General", "Test every button",
             "Play any game your way"]


class WithGame(SettingsTest):
    def setUp(self):
        super().setUp()
        self.serve({"user.ini": "[remap]\ngamepad/misc = gamepad/guide"})
        self.plug()
        self.plug("blue", name="Blue pad")
        self.game = self.play(**GAME)

    def launch_on(self, page):
        self.launch("--page", page)
        self.assert_focus("Profile of player 1: player1" if page == "players" else "Player: Player 1")


class Everything(WithGame):
    def controls(self):
        return {(name, node.path) for role, name, node in self.walk(self.application)
                if role in CONTROLS and node.getState().contains(self.atspi.STATE_SENSITIVE)}

    def assert_all_are_reached(self, turn_page, sweep, exempt=(), first="players", landmarks=LANDMARKS):
        reached = set()

        def note(event):
            reached.add(event.source.path)

        def missed():
            while GLib.MainContext.default().iteration(False):
                pass
            return {name for name, path in controls if path not in reached and name not in exempt}

        self.atspi.Registry.registerEventListener(note, FOCUS_EVENT)
        self.addCleanup(self.atspi.Registry.deregisterEventListener, note, FOCUS_EVENT)
        self.launch_on(first)
        for landmark in landmarks:
            self.see(landmark)
            controls = self.controls()
            names = [name for name, _ in controls]
            self.assertGreater(len(names), len(PAGES) + 1)
            self.assertEqual([name for name in names if not name or name.startswith("Gtk")], [])
            self.assertEqual(len(set(names)), len(names))
            sweep(len(names))
            self.wait_until_equal(missed, set())
            turn_page()

    def test_the_pad_reaches_every_control_and_each_has_a_name_of_its_own(self):
        line = "left " * len(PAGES) + "right " * len(PAGES) + "down "
        first_column = "left " * len(PAGES) + "down " * 6

        def sweep(count):
            self.tap("b " + first_column + "up " * 6 + line * max(10, count - len(PAGES)))

        # Such a button stands behind a slider, where X does the same.
        resets = {f"Reset {row['label']}" for row in self.game.call("settings.list")["settings"]}
        self.assert_all_are_reached(lambda: self.tap("shoulder_right"), sweep, exempt=resets)

    def test_the_pad_reaches_all_of_a_mode_and_a_macro(self):
        self.write(PROFILE, "[modes]\nm = gamepad/y\n[macros]\nm = jump 1, wait 1", self.daemon.settings)
        edits = iter([["Edit M mode"], ["Back", "Edit M macro"], []])

        def sweep(count):
            self.tap("up " * 14 + ("left " * 7 + "right " * 7 + "down ") * 16 + "up " * 15)

        self.assert_all_are_reached(lambda: self.click(*next(edits)), sweep, PAGES, "bindings",
                                    ["Edit M macro", "Rename M mode", "Steps"])

    def test_tab_reaches_every_control(self):
        self.assert_all_are_reached(lambda: self.keys("ctrl+Next"),
                                    lambda count: self.keys("Tab " * (count + 1)))


class ByPad(WithGame):
    def test_a_capture_does_not_also_navigate(self):
        self.launch_on("bindings")
        self.tap("down down down")
        self.assert_focus("jump: A")
        for button, label in ("shoulder_right", "RB"), ("down", "D-pad Down"), ("y", "Y"), ("a", "A"):
            self.tap("a")
            self.see("Press a button")
            self.tap(button)
            self.assert_focus(f"jump: {label}")
        self.tap("x")
        self.assert_saved(["jump = x"])
        self.tap("y")
        self.assert_saved(["jump = a, x"])

        self.assert_focus("jump: A")
        self.tap("a")
        self.see("Press a button")
        self.tap("b")
        self.assert_focus("Swap")
        self.tap("right a")
        self.see("Conflicts with duck")

    def test_choosers_sliders_switches_and_a_name(self):
        self.launch_on("players")
        self.tap("down right right")
        self.assert_focus("Profile of player 3: player3")
        self.tap("left left a down down down down a")
        self.assert_focus("Name")
        self.tap("down a right a down down down left a")
        self.see("Profile of player 1: gh")

        self.tap("shoulder_right shoulder_right down down down right right")
        self.assert_saved(["timing = 1.2"], "profiles/gh/user.ini")
        self.tap("down down left a right a down a")
        self.assert_saved(["jump.toggle = yes", "jump.turbo = 2"],
                          "profiles/gh/apps/org.example.shooter.ini")

    def test_a_held_stick_repeats_but_not_where_sticks_are_shown(self):
        self.launch_on("accessibility")
        self.supplier.set("pad", thumbstick_left=[0, -1])
        self.assert_focus("Keep the pads in the background")  # the last on the page
        self.supplier.set("pad", thumbstick_left=[0, 0])
        self.tap("shoulder_right")
        self.see("Vibration")
        self.supplier.set("pad", thumbstick_left=[0, -1])
        self.see("Left Stick at 100% gives 100%")
        self.tap("right")
        self.assert_focus("Game: org.example.shooter")

    def test_every_button_can_be_tried_until_b_is_held(self):
        self.launch_on("gyro")
        self.tap("shoulder_right shoulder_right right a")
        self.see("Hold to stop")
        self.tap("b a shoulder_left")
        self.supplier.set("pad", shoulder_right=True)
        self.see("RB: pressed")
        self.supplier.set("pad", b=True)
        self.see("Select")
        self.tap("shoulder_left")
        self.see("General")

    def test_without_focus_it_does_nothing_and_a_capture_ends(self):
        self.launch_on("bindings")
        self.tap("down down down a")
        self.see("Press a button")
        self.x.do("mousemove 1279 799 windowfocus 0")  # no window
        self.see("Nothing has changed.")
        self.wait_until_equal(self.session_has_focus, False)
        self.tap("x shoulder_right")
        self.give_focus()
        self.tap("right")
        self.assert_focus("jump: X")
        self.assertEqual(self.saved(), [])


class ByKeyboard(WithGame):
    def test_keys_that_work_the_window_can_be_bound(self):
        self.launch_on("bindings")
        self.keys("Down Left Left Return Down Down")
        self.assert_focus("jump: Space")
        for key, label in ("Tab", "Tab"), ("Down", "Down"), ("Return", "Enter"):
            self.keys("Return")
            self.see("Press a key")
            self.keys(key)
            self.assert_focus(f"jump: {label}")
        self.keys("Delete")
        self.assert_saved(["jump ="])
        self.keys("ctrl+z")
        self.assert_saved(["jump = enter"])

    def test_a_dialog_keeps_the_focus_and_gives_it_back(self):
        self.launch_on("accessibility")
        self.keys("space")
        self.assert_focus("Player 1")
        self.keys("Tab " * 6)
        self.assert_focus("Player 2")
        self.keys("Escape")
        self.assert_focus("Player: Player 1")
        self.keys("Down Down Down Left")
        self.assert_saved(["timing = 0.9"], PROFILE)
        slider = self.see("Time for double taps and combos", ["slider"])
        self.assertAlmostEqual(slider.queryValue().currentValue, 0.9)
        self.keys("ctrl+q")
        self.assertEqual(self.process.wait(60), 0)


if __name__ == "__main__":
    unittest.main()
