"""The pages of interact-settings, by mouse, and what they do to files and to a running game."""
import os
import signal
import socket
import struct
import subprocess
import unittest

from harness import BIN, SOURCE, Test, actions, environment
from settings_window import SHOOTER, SettingsTest

PROFILE = "profiles/player1/user.ini"


class Players(SettingsTest):
    def test_a_pad_is_found_by_a_press_moved_and_given_a_profile(self):
        self.serve()
        self.plug()
        self.plug("blue", name="Blue pad")
        game = self.play(stock="shooter", players=3)
        self.launch("--page", "players")
        self.see("Blue pad, player 2")
        self.tap("a", "blue")
        self.see("Last pressed: Blue pad, player 2")
        self.assertEqual(self.names("dialog"), [])

        self.click("Blue pad, player 2", "Always player 3")
        self.see("Blue pad, player 3")
        pads = [[device for device in seat["devices"] if device in ("pad", "blue")]
                for seat in game.call("player.list")]
        self.assertEqual(pads, [["pad"], [], ["blue"]])
        self.click("Blue pad, player 3", "Bring a profile along…", "one-handed, Built in")
        self.wait_until_equal(lambda: game.call("player.list")[2]["profile"], "one-handed")
        self.click("Undo: Blue pad brings one-handed", "Undo: Blue pad – Always player 3")
        self.assert_saved(["match = blue"], "interactd.ini")

        self.click("Red pad, player 1", "Kept out of games")
        self.see("Red pad, no player")

    def test_a_profile_is_made_worn_and_removed(self):
        self.serve({PROFILE: "[settings]\ntiming = 2\n"})
        self.launch("--page", "players")
        self.click("Profile of player 1: player1", "New profile…")
        self.assert_focus("Name")
        self.keys("s slash Return")
        self.wait_for(lambda: any(name.startswith("Not saved:") for name in self.names("label")))
        self.keys("BackSpace a m Return")
        self.see("Profile of player 1: sam")
        self.assertEqual(self.saved("profiles/sam/user.ini"), ["timing = 2"])
        self.click("Profile of player 1: sam", "player1")
        self.click("Profile of player 1: player1", "Remove a profile…")
        self.see("Remove a profile that nobody wears")
        self.click("sam")
        self.assert_saved(["timing = 2"], "removed-profiles/sam/user.ini")


class Bindings(SettingsTest):
    def test_a_conflict_is_swapped_kept_or_cancelled_in_a_running_game(self):
        self.serve()
        self.plug()
        game = self.play()
        self.launch("--page", "bindings")
        for answer, lines in (("Cancel", []), ("Swap", ["jump = b", "crouch = a"])):
            self.click("Jump: A")
            self.see("Press a button")
            self.tap("b")
            self.see("Pressing it also gives the game “Crouch”.")
            self.click(answer)
            self.assert_saved(lines)
        self.see("Crouch: A")
        self.assertEqual(game.get("/action/jump/inputs/gamepad"), "/dev/gamepad/input/b")
        self.keys("ctrl+z")
        self.assert_saved([])

        self.click("Add an input to Jump")
        self.see("Press a button")
        self.tap("x")
        self.click("Keep both")
        self.see("Conflicts with Reload")
        self.assertEqual(self.saved(), ["jump = a, x"])

        self.click("Add an input to Jump")
        self.see("Press a button")
        self.tap("y")
        self.click("Move it here")
        self.assert_saved(["jump = a, x, y", "use ="])

    def test_a_reset_spares_the_tuning_and_can_be_undone(self):
        lines = ["move = thumbstick_right", "move.up = dpad/up", "move.curve = 2", "jump = guide"]
        self.serve({f"profiles/player1/apps/{SHOOTER}.ini": "[gamepad]\n" + "\n".join(lines)})
        self.plug()
        self.play().close()
        self.launch("--page", "bindings")
        self.click("More for Move", "Reset, Takes back your changes")
        self.assert_saved(lines[2:])
        self.see("Move: Left Stick")
        self.click("Reset all")
        self.assert_saved(["move.curve = 2"])
        self.keys("ctrl+z ctrl+z")
        self.wait_until_equal(lambda: sorted(self.saved()), sorted(lines))

    def test_a_new_stick_keeps_the_directions_of_the_d_pad(self):
        self.serve()
        self.plug()
        game = self.play("platformer", stock="platformer")
        self.launch("--page", "bindings")
        self.click("Move: Left Stick")
        self.see("Move a stick")
        self.supplier.set("pad", thumbstick_right=[1, 0])
        self.see("Move: Right Stick")
        self.supplier.set("pad", {"thumbstick_right": [0, 0], "dpad/left": True})
        self.assertEqual(game.get("/action/move"), [-1, 0])

    def rebind_keys_and_mouse(self):
        self.serve()
        self.play().close()
        self.launch("--page", "bindings")
        self.click("Move up: W")
        self.see("Press a key")
        self.keys("ctrl+q")
        self.assert_saved(["move.up = leftctrl + q"])
        self.click("Move down: S")
        self.see("Press a key")
        self.keys("Escape")
        self.see("Nothing has changed.")
        self.click("Mouse", "Fire: Left Click")
        self.see("Click, or turn the wheel")
        self.x.do("click 2")
        self.assert_saved(["move.up = leftctrl + q", "fire = button/middle"])

    def test_keys_and_mouse_are_captured_from_the_x_server(self):
        self.rebind_keys_and_mouse()

    def test_keys_and_mouse_are_captured_from_the_window_where_no_backend_reads_them(self):
        self.backends = "none"
        self.rebind_keys_and_mouse()

    def test_another_player_and_game_are_chosen_and_an_input_is_taken_from_a_list(self):
        self.serve()
        self.play("a.game", stock="platformer").close()
        self.play()
        self.launch("--page", "bindings")
        self.click("Player: Player 1", "Player 2", f"Game: {SHOOTER}", "a.game")
        self.see("Game: a.game")
        self.click("Gamepad", "Jump: A", "LB")
        self.assert_saved(["jump = shoulder_left"], "profiles/player2/apps/a.game.ini")


class Accessibility(SettingsTest):
    def test_a_remap_a_toggle_and_turbo_reach_the_game(self):
        self.serve({"user.ini": "[remap]\ngamepad/y = gamepad/guide"})
        self.plug()
        game = self.play()
        self.launch("--page", "accessibility")
        self.click("Add a remap", "Gamepad", "RT")
        self.see("Press a button")
        self.tap("guide")
        self.assert_saved(["gamepad/trigger_right = gamepad/guide"], PROFILE)
        self.click("Remove: Gamepad: Xbox acts as Gamepad: Y")
        self.assert_saved(["gamepad/trigger_right = gamepad/guide", "gamepad/y ="], PROFILE)

        self.click("Toggle for Fire")
        self.see("Saved: Toggle for Fire")
        game.take()
        self.tap("guide")
        self.assertEqual([game.values("/action/fire"), game.values("/action/use")], [[True], []])
        self.click("Turbo for Aim: Off", "8 a second")
        self.assert_saved(["fire.toggle = yes", "aim.turbo = 8"])

    def test_one_game_is_let_keep_its_pads_in_the_background(self):
        self.serve()
        self.plug()
        game = self.play(stock="shooter", focused=False)
        self.launch("--page", "accessibility")
        for value, hears in ("yes", ["pads"]), ("no", []):
            self.click("Keep the pads in the background")
            self.assert_saved([f"background_pads = {value}"])
            self.wait_until_equal(lambda: game.call("status")["sessions"][0]["hears"], hears)


class Tuning(SettingsTest):
    def test_the_stick_is_shown_as_the_game_gets_it_and_a_drag_is_undone_as_one(self):
        self.serve()
        self.plug()
        game = self.play()
        self.launch("--page", "tuning")
        self.supplier.set("pad", thumbstick_left=[0.3, 0.4])
        self.see("Left Stick at 50% gives 43%")  # (0.5 - 0.125) / (1 - 0.125)
        x, y, width, height = self.box_of("Dead zone")
        self.x.do(f"mousemove {x + width // 3} {y + height // 2} mousedown 1")
        self.wait_for(lambda: self.saved(PROFILE))
        self.x.do(f"mousemove {x + width + 20} {y} sleep 0.05 mouseup 1")
        self.assert_saved(["*.dead_zone = 0.6"], PROFILE)
        self.supplier.set("pad", thumbstick_left=[0, 0.8])
        self.see("Left Stick at 80% gives 50%")
        self.assertAlmostEqual(game.get("/action/move")[1], 0.5, places=5)
        self.click("Undo: Dead zone of Gamepad")
        self.assert_saved([], PROFILE)

        left, top, length, thickness = self.box_of("Curve")
        self.x.do(f"mousemove {left + length * 2 // 3} {top + thickness // 2} click 1")
        (line,) = self.wait_for(lambda: self.saved(PROFILE))
        curve = float(line.removeprefix("*.curve = "))
        self.assertGreater(curve, 1.5)
        self.see(f"Left Stick at 80% gives {round(100 * (0.675 / 0.875) ** curve)}%")
        self.click("Undo: Curve of Gamepad")
        self.assert_saved([], PROFILE)

        self.x.do(f"mousemove {x + width // 2} {y + height // 2} click 4")  # the wheel moves no slider
        self.click("Tune: Gamepad, in every game", "Mouse: Look, in this game", "Invert up and down")
        self.assert_saved(["look.invert_y = yes"])
        self.assertEqual(self.saved(PROFILE), [])

    def test_the_test_button_shakes_the_players_pad_at_the_strength_that_is_set(self):
        self.serve({PROFILE: "[settings]\nhaptics = 0.5"})
        self.plug()
        self.plug("blue", name="Blue pad")
        self.launch("--page", "tuning")
        self.see("50%")
        self.click("Test the vibration")
        self.wait_until_equal(
            lambda: [(event["device"], event["value"]) for event in self.supplier.events("device.output")
                     if event["output"] == "rumble"], [("pad", [0.25, 0.25]), ("pad", [0, 0])])

    def test_a_pedal_is_calibrated_and_the_live_view_shows_that(self):
        self.serve()
        self.plug("pedals", "sdl-joystick", "Pedals", guid="1" * 32, inputs=["axis/0", "button/0"])
        self.supplier.set("pedals", {"axis/0": 1})
        self.launch("--page", "tuning")
        self.click("Calibrate Pedals")
        self.see("Axis 0: move it")
        self.supplier.set("pedals", {"axis/0": -0.6})
        self.see("Axis 0: measured")
        self.click("Save")
        self.assert_saved(["match = pedals", "axis/0.range = 1, -0.6"], "interactd.ini")
        self.see("1 axis is calibrated")
        self.click("Live view")
        self.supplier.set("pedals", {"axis/0": 0.6, "button/0": True})
        self.see("Axis 0: 0.25")
        self.see("Button 0: pressed")
        self.click("Tuning", "Forget the calibration of Pedals")
        self.assert_saved(["match = pedals"], "interactd.ini")


class Switches(SettingsTest):
    def test_every_click_is_saved(self):
        self.serve()
        self.play()
        self.launch("--page", "tuning")
        self.click("Tune: Gamepad, in every game", "Mouse: Look, in this game")
        for value in ["yes", "no"] * 5:
            self.click("Invert up and down")
            self.assert_saved([f"look.invert_y = {value}"])
            self.see("Saved: Invert up and down of Look (Mouse)")


class WhatHolds(SettingsTest):
    def test_tuning_shows_the_dead_zone_of_the_chosen_game(self):
        self.serve()
        self.plug()
        self.play(app="emulate", stock="gamepad")
        self.launch("--page", "tuning")
        self.supplier.set("pad", thumbstick_left=[0.1, 0])
        self.see("Left Stick at 10% gives 10%")
        self.assertNotIn("12.5%", self.names("label"))

    def test_a_setting_is_shown_and_changed_where_the_game_has_a_line_of_its_own(self):
        self.serve({PROFILE: "[settings]\nhaptics = 0.5",
                    f"profiles/player1/apps/{SHOOTER}.ini": "[settings]\nHaptics = 1,5"})
        self.play()
        self.launch("--page", "tuning")
        self.see("150%")
        x, y, width, height = self.box_of("Strength of vibration")
        self.x.do(f"mousemove {x + width // 2} {y + height // 2} mousedown 1"
                  f" mousemove {x + width + 20} {y} sleep 0.05 mouseup 1")
        self.assert_saved(["Haptics = 2"])
        self.assertEqual(self.saved(PROFILE), ["haptics = 0.5"])

    def test_a_conflict_tells_an_action_from_the_button_of_the_same_name(self):
        self.serve()
        self.plug()
        self.play(app="emulate", stock="gamepad")
        self.launch("--page", "bindings")
        self.click("A: A")
        self.see("Press a button")
        self.tap("b")
        self.see("Pressing it also gives the game “B”.")
        self.see("After a swap, you press A for “B”.")


class DeclaredSettings(SettingsTest):
    SCRIPT = """
        interact.setting("level", "choice", { choices = { "easy", "very_hard" }, label = "Level" })
        interact.setting("lives", "integer", { min = 1, max = 9, default = 3, label = "Lives" })
        interact.setting("cheats", "boolean", { label = "Cheats" })
        interact.setting("paint", "color", { default = "#102030", label = "Paint" })
        function startup()
          interact.action("jump", "button")
          print(interact.setting("level"), interact.setting("lives"), interact.setting("cheats"),
                interact.setting("paint"))
        end"""

    def test_each_type_gets_its_control_and_reaches_the_script(self):
        self.serve()
        self.plug()
        game = self.play(script=self.SCRIPT)
        self.launch("--page", "settings")
        self.click("Level: Easy", "Very hard", "Cheats")
        self.assert_saved(["level = very_hard", "cheats = yes"])
        self.assert_focus("Level: Very hard")
        self.tap("down right")
        self.assert_saved(["level = very_hard", "cheats = yes", "lives = 4"])
        self.click("Paint: #102030")
        self.assert_focus("Value")
        self.keys("ctrl+a x Return")
        self.see('Not saved: paint must be a colour such as #ff8800, not "x"')
        self.keys("BackSpace f f 8 8 0 0 Return")
        self.wait_until_equal(lambda: game.events("script.print")[-1]["text"],
                              "very_hard\t4\ttrue\t#ff8800")
        self.click("Reset Cheats")
        self.assert_saved(["level = very_hard", "lives = 4", "paint = ff8800"])

    def test_a_pad_resets_a_slider_with_x(self):
        self.serve({f"profiles/player1/apps/{SHOOTER}.ini": "[settings]\nlives = 4\ncheats = yes"})
        self.plug()
        self.play(script=self.SCRIPT)
        self.launch("--page", "settings")
        self.click("Level: Easy", "Very hard")
        self.assert_focus("Level: Very hard")
        self.tap("down")
        self.assert_focus("Lives")
        self.tap("x")
        self.assert_saved(["cheats = yes", "level = very_hard"])

    def test_those_of_a_closed_game_and_the_services_own_are_there_too(self):
        self.serve()
        self.play(script=self.SCRIPT).close()
        self.launch("--page", "settings")
        self.see("Level: Easy")
        self.click("Turning: Snap", "Smooth")
        self.assert_saved(["turn_style = smooth"], PROFILE)


class Surroundings(SettingsTest):
    def test_changes_made_elsewhere_show_and_nothing_is_asked_in_between(self):
        self.serve()
        self.launch("--page", "bindings")
        self.see("No game is added yet")
        game = self.play()
        self.see("Running")
        self.ctl("bind", "--app", SHOOTER, "keyboard", "jump", "j")
        self.see("Jump: J")
        game.close()
        self.wait_for(lambda: "Running" not in self.names("label"))
        path = self.write(f"profiles/player1/apps/{SHOOTER}.ini", "[keyboard]\njump = k\nuse = spcae",
                          self.daemon.settings)
        self.see("Jump: K")
        self.assertEqual(len([name for name in self.names("label") if name.startswith(f"{path}:3:")]), 1)
        self.ctl("profile", "use", "left-handed")
        self.see("Saved in profile left-handed")
        self.daemon.settled_wake_ups()

    def test_names_stay_text_and_a_device_of_any_class_is_shown(self):
        name = "<b>_A</b> &amp; %s %n"
        self.serve()
        classes = [item["class"] for item in self.supplier.call("class.list")]
        for device_class in classes:
            self.plug(device_class, device_class, f"{device_class} {name}", guid="1" * 32)
        self.play(script=f'function startup() interact.action("go", "button", {{label = "{name}"}}) end')
        self.launch("--page", "bindings")
        text = self.see(name, ["label"]).queryText()
        self.assertEqual(text.getText(0, text.characterCount), name)
        self.click("Live view", f"Device: gamepad {name}")
        self.see("Device", ["dialog"])
        choices = [text for text in self.names("push button") if name in text][1:]
        self.assertEqual(len(choices), len(classes))
        for device_class, choice in zip(classes, choices):
            self.see(choice).queryAction().doAction(0)
            self.assert_no_dialog()
            self.click(f"Device: {device_class} {name}")

    def test_a_game_that_names_itself_is_shown_with_its_id(self):
        title = "<b>_Hop</b> &amp; %s"
        self.serve()
        self.play("org.example.hop", stock="platformer", name=title)
        self.launch("--page", "bindings")
        self.see("org.example.hop", ["label"])
        self.click(f"Game: {title}", f"{title}, org.example.hop, running")
        self.assert_no_dialog()
        self.click("Games")
        self.see("Games that use Interact by themselves")
        self.see(title, ["label"])
        self.see("org.example.hop", ["label"])

    def test_it_waits_for_the_service_and_outlives_it(self):
        self.launch("--page", "players")
        self.see("interactctl service enable")
        children = f"/proc/{self.process.pid}/task/{self.process.pid}/children"
        with open(children) as file:
            self.assertEqual(file.read(), "")
        self.serve()
        self.plug()
        self.click("Red pad, player 1")
        self.see("Red pad", ["dialog"])
        self.daemon.kill()
        self.see("The Interact service is not running")
        self.assert_no_dialog()
        self.serve()
        self.plug(name="Green pad")
        self.see("Green pad, player 1")
        self.tap("shoulder_right")
        self.see("No game is added yet")

    def end_service(self):
        with socket.socket(socket.AF_UNIX) as peer:
            peer.connect(str(self.home / "socket"))
            pid = struct.unpack("3i", peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]
            os.kill(pid, signal.SIGTERM)
            peer.recv(1)

    def test_its_button_starts_the_service(self):
        self.write(".config/interact/interactd.ini", "[service]\nbackends = none", self.home)
        self.launch("--page", "players")
        self.addCleanup(self.end_service)
        self.click("Start it now and at each login")
        self.see("Who has which device")
        self.assertTrue((self.home / ".config/autostart/interactd.desktop").exists())

    def test_the_window_works_on_while_the_service_is_frozen(self):
        self.serve()
        self.play()
        self.launch("--page", "accessibility")
        self.see("Toggle for Fire")
        self.daemon.process.send_signal(signal.SIGSTOP)
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        self.click("Toggle for Fire", "Bindings", "Move up: W")
        self.see("One moment…")
        self.keys("Escape")
        self.see("The service is slow to answer. Changes are saved once it does.")
        self.daemon.process.send_signal(signal.SIGCONT)
        self.assert_saved(["fire.toggle = yes"])

    def fill_sessions(self, count):
        return [self.open("filler", stock="menu", remember=False) for _ in range(count)]

    def test_a_service_that_refuses_is_named_and_tried_again(self):
        self.serve()
        games = self.fill_sessions(64)  # the limit
        self.daemon, daemon = None, self.daemon  # there is no session whose focus to wait for
        self.launch("--page", "players")
        self.daemon = daemon
        self.see("The Interact service cannot be used")
        games[0].close()
        self.see("Who has which device")

    def test_a_calibration_that_cannot_listen_says_so(self):
        self.serve()
        self.plug()
        self.launch("--page", "tuning")
        self.fill_sessions(63)
        self.click("Calibrate Red pad")
        self.wait_for(lambda: any("64" in name for name in self.names("label")))
        self.assert_no_dialog()

    def test_undo_gets_past_a_device_that_has_gone(self):
        self.serve()
        self.plug()
        self.play()
        self.launch("--page", "accessibility")
        self.click("Toggle for Fire", "Players", "Red pad, player 1", "Always player 2")
        self.see("Red pad, player 2")
        self.assert_saved(["fire.toggle = yes"])
        self.supplier.call("device.remove", device="pad")
        self.click("Undo: Red pad – Always player 2", "Undo: Toggle for Fire")
        self.assert_saved([])

    def test_a_game_with_a_thousand_actions_is_shown_a_part_at_a_time(self):
        names = [f"act{number}" for number in range(1, 1001)]
        self.serve()
        self.play(script=actions(**dict.fromkeys(names, "button")),
                  bindings="[keyboard]\n" + "".join(f"{name} = a\n" for name in names))
        self.launch("--page", "bindings")
        self.click("Shown: Actions 1 to 40", "Actions 961 to 1000")
        self.see("act1000: A")


class Program(Test):
    def test_mistakes_on_the_command_line_are_named(self):
        for arguments, status, message in ((["--page", "x"], 2, 'no page "x"'), (["x"], 2, "unexpected"),
                                           (["--player", "0"], 2, "from 1 to 16"), ([], 1, "display")):
            done = subprocess.run([BIN / "interact-settings", *arguments], text=True,
                                  env=environment(self.scratch()), capture_output=True)
            self.assertEqual(done.returncode, status)
            self.assertIn(message, done.stderr)

    def test_the_desktop_entry_is_valid(self):
        entry = SOURCE / "client/tools/settings/interact-settings.desktop"
        self.assertEqual(subprocess.check_output(["desktop-file-validate", entry]), b"")


if __name__ == "__main__":
    unittest.main()
