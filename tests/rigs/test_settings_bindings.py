"""Holds, modes, macros and the gyro in interact-settings, and what a running game then gets."""
import unittest

from harness import actions
from settings_window import SHOOTER, SettingsTest

GAME_FILE = f"profiles/player1/apps/{SHOOTER}.ini"
PROFILE = "profiles/player1/user.ini"

# It is small, since each look at the window costs time for every row.
GAME = {
    "script": """
        function startup()
          interact.action("move", "vec2", { label = "Move" })
          for _, label in ipairs { "Fire", "Jump", "Crouch", "Use" } do
            interact.action(label:lower(), "button", { label = label })
          end
        end""",
    "bindings": "[gamepad]\nmove = thumbstick_left\nfire = trigger_right\njump = a\ncrouch = b\n"
                "use = y\n[keyboard]\nmove.left = a\nmove.right = d",
}


class WithGame(SettingsTest):
    def start(self, lines="", page="bindings", files=None, stock=None):
        self.serve({GAME_FILE: lines, **(files or {})})
        self.plug()
        self.game = self.play(**({"stock": stock} if stock else GAME))
        self.launch("--page", page)

    def assert_lines(self, lines, *name):
        self.wait_until_equal(lambda: sorted(self.saved(*name)), sorted(lines))


class Presses(WithGame):
    def test_a_binding_has_the_picture_of_its_button(self):
        self.start("[gamepad]\nuse = x hold")
        self.see("Use: Hold X")
        blue_of_x = bytes((0xff, 0xae, 0x62))
        self.wait_for(lambda: blue_of_x in (self.x.folder / "Xvfb_screen0").read_bytes())

    def test_a_hold_is_chosen_by_pad_and_outlasts_a_new_input_and_a_swap(self):
        self.start("[gamepad]\ncrouch = b hold toggle")
        self.click("More for Use", "Tap, hold or toggle Y…")
        self.assert_focus("Press")
        self.tap("right right a down right right down down left a")
        self.assert_lines(["crouch = b hold toggle", "use = y hold 0.5"])

        self.click("Add an input to Use")
        self.press_when_asked("guide")
        self.see("Use: Xbox")
        self.click("Use: Hold Y for 0.5 s")
        self.press_when_asked("b")
        self.see("After a swap, you hold Y for “Crouch”.")
        self.click("Swap")
        self.assert_lines(["crouch = y hold toggle", "use = b hold 0.5, guide"])
        self.see("Crouch: Hold Y (toggle)")
        self.ctl("undo")
        self.assert_lines(["crouch = b hold toggle", "use = y hold 0.5, guide"])

    def test_a_button_is_shared_and_two_are_pressed_together(self):
        self.start()
        self.click("Jump: A")
        self.press_when_asked("y")
        self.click("Share it by holding")
        self.assert_lines(["jump = y hold"])
        self.click("Undo: Jump is on Hold Y")
        self.assert_lines([])

        self.click("More for Fire", "Add two pressed together…")
        self.press_when_asked("shoulder_left")
        self.see("Fire: together with LB")
        self.press_when_asked("shoulder_right")
        self.assert_lines(["fire = trigger_right, shoulder_left & shoulder_right"])
        self.see("Fire: LB and RB together")
        self.click("More for Fire", "Tap, hold or toggle LB and RB together…", "Hold one, then press",
                   "Double-tap", "Save")
        self.assert_lines(["fire = trigger_right, shoulder_left + shoulder_right double"])

    def test_a_key_without_a_side_is_one_input_and_the_last_key_can_win(self):
        self.start("[keyboard]\njump = Ctrl+S tap, j")
        self.click("Keyboard", "More for Jump", "Remove J")
        self.assert_lines(["jump = ctrl + s tap"])
        self.see("Jump: Tap Ctrl + S")
        self.click("More for Move left", "Opposite keys…, They cancel", "The last one wins")
        self.assert_lines(["jump = ctrl + s tap", "move.last_wins = yes"])

    def test_a_trigger_has_a_toggle_and_the_steering_has_none(self):
        self.start(page="accessibility", stock="racing")
        self.click("Toggle for Accelerate")
        self.see("Saved: Toggle for Accelerate")
        self.assertNotIn("Steer", self.names("label"))
        for level in 1, 0:
            self.supplier.set("pad", trigger_right=level)
        self.assertEqual(self.game.get("/action/throttle"), 1)


class Modes(WithGame):
    def test_a_mode_is_made_filled_renamed_and_removed(self):
        self.start()
        self.click("New mode")
        self.assert_focus("Name")
        self.keys("B a g Return")
        self.press_when_asked("paddle/1")
        self.assert_focus("Back")
        self.click("Fire: as usual")
        self.press_when_asked("guide")
        self.see("Fire: Xbox")
        self.click("The mode is on: While held", "Until the next press", "Add a remap", "Gamepad", "B")
        self.press_when_asked("misc")
        self.see("Saved: Share acts as B")
        self.click("More for Move", "Sensitivity in this mode…", "50% of that, 0.5×")
        lines = ["bag = gamepad/paddle/1 toggle", "fire = guide", "gamepad/b = gamepad/misc",
                 "move.sensitivity = 0.5"]
        self.assert_lines(lines)

        self.click("Rename Bag mode")
        self.assert_focus("Name")
        self.keys("End s Return")
        self.see("Bags mode: P1 (toggle)")
        self.assert_lines(["bags = gamepad/paddle/1 toggle", *lines[1:]])
        self.game.take()
        self.tap("guide misc paddle/1 guide misc")
        self.assertEqual([self.game.values(f"/action/{name}") for name in ("fire", "crouch")],
                         [[True, False]] * 2)
        self.click("Remove Bags mode")
        self.assert_lines([])
        self.keys("ctrl+z ctrl+z")
        self.assert_lines(lines)
        self.see("Edit Bag mode")

    def test_a_mode_of_every_game_is_removed_from_both_files_in_one_step(self):
        common = ["bag = gamepad/select", "jump = b"]
        self.start("[gamepad in bag]\nuse = a",
                   files={PROFILE: "[modes]\n{}\n[gamepad in bag]\n{}".format(*common)})
        self.click("Jump: A")
        self.press_when_asked("select")
        self.see("Pressing it also works “Bag mode”.")
        self.click("Cancel", "Edit Bag mode")
        self.assert_focus("Back")
        self.tap("b")
        self.assert_focus("Edit Bag mode")
        self.tap("a")
        self.click("Remove Bag mode")
        self.assert_lines([])
        self.assert_lines([], PROFILE)
        self.keys("ctrl+z")
        self.assert_lines(common, PROFILE)
        self.assert_lines(["use = a"])


class Macros(WithGame):
    def test_a_macro_is_built_bound_and_removed(self):
        self.start("[macros]\na = Jump 0,25")
        self.click("New macro")
        self.assert_focus("Name")
        self.keys("a Return")
        self.see("There is already a macro called a.")
        self.keys("b Return")
        self.click("Add an action", "Jump", "Add an action to step 1", "Move up")
        self.see("Step 1: Jump + Move up")
        self.click("Add a wait", "Time of step 2: 0.1 s", "0.05 s")
        self.see("Time of step 2: 0.05 s")
        self.click("Move step 2 up")
        self.see("Step 1: Wait")
        self.click("Ab macro: not bound")
        self.press_when_asked("guide")
        lines = ["a = Jump 0,25", "ab = wait 0.05, jump + move.up 0.1", "macro/ab = guide"]
        self.see("Ab macro: Xbox")
        self.assert_lines(lines)
        self.tap("guide")
        self.wait_until_equal(lambda: self.game.values("/action/jump")[:1], [True])

        self.click("Remove Ab macro")
        self.assert_lines(lines[:1])
        self.keys("ctrl+z")
        self.assert_lines(lines)
        self.click("Edit A macro")
        self.see("Time of step 1: 0.25 s")

    def test_a_button_switches_the_profile(self):
        self.start()
        self.click("Add a profile button", "left-handed, Built in")
        self.press_when_asked("guide")
        self.see("Switch to left-handed: Xbox")
        self.tap("guide")
        self.see("Saved in profile left-handed")


class Gyro(WithGame):
    def test_it_is_switched_on_and_the_view_follows_the_pad_and_a_flick(self):
        self.start(page="gyro", stock="shooter")
        self.plug("motion", "spatial", part_of="pad", inputs=["gamepad/gyro", "gamepad/accel"])
        self.click("Turn with a flick")
        self.see("Saved: Look is on Flick Right Stick")
        self.click("Gyro", "Aim with the gyro: Off", "On", "Invert the gyro up and down")
        self.see("Saved: Invert the gyro up and down")
        self.assert_lines(["gyro = on", "look = flick_right"])
        self.assertEqual(self.saved(PROFILE), ["gyro_invert_y = yes"])

        self.supplier.set("motion", {"gamepad/gyro": [3, 0, 0], "gamepad/accel": [0, 9.8, 0]})
        self.see("0° right, 90° down")  # the pad tilts up, and the view stops at the ground
        self.supplier.set("motion", {"gamepad/gyro": [0, 0, 0]})
        self.click("Centre the view")
        self.see("Straight ahead")
        self.supplier.set("pad", thumbstick_right=[-1, 0])
        self.see("90° left, 0° up")

    def test_a_game_that_does_not_offer_it_gets_it_and_the_touchpad(self):
        self.serve()
        self.plug()
        self.play(script=actions(walk="vec2", view="vec2"),
                  bindings="[gamepad]\nwalk = thumbstick_left\nview = thumbstick_right")
        self.launch("--page", "gyro")
        self.click("Aim with the gyro: Off", "On")
        self.assert_lines(["gyro = on", "view = thumbstick_right, gyro"])
        self.see("Aim with the gyro: On")
        self.click("The action that it turns: view", "walk", "Gyro off: not bound")
        self.press_when_asked("b")
        self.see("Gyro off: B")
        self.click("Bindings", "More for view", "Add the touchpad, as a stick")
        self.assert_lines(["gyro = on", "walk = thumbstick_left, gyro", "gyro/off = b",
                           "view = thumbstick_right, touchpad/stick"])

    def test_a_new_stick_for_the_camera_does_not_switch_it_on(self):
        self.start(stock="shooter")
        self.click("More for Look", "Add the touchpad, as a mouse")
        self.assert_lines(["look = thumbstick_right, touchpad/move"])
        self.click("Gyro")
        self.see("Aim with the gyro: Off")


class Problems(WithGame):
    def test_all_can_be_read_and_an_error_of_the_players_lua_is_among_them(self):
        lua = 'function poll() if interact.get("/action/use") then error("oops") end end'
        self.start("[gamepad]\n" + "".join(f"{name} = nothing\n" for name in ("jump", "fire", "crouch", "move")),
                   files={"profiles/player1/user.lua": lua})
        self.see("4 problems in your files")
        self.tap("y")
        self.see("5 problems in your files")
        self.click("Show all")
        self.wait_for(lambda: any("user.lua:1: oops" in name for name in self.names("label")))


if __name__ == "__main__":
    unittest.main()
