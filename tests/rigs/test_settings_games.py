"""The first five minutes in interact-settings: adding a game, and making its buttons press keys."""
import os
import subprocess
import unittest
from pathlib import Path

from settings_window import SettingsTest

GAMES = "games.ini"
KNIGHT = "profiles/player1/apps/hollow-knight.ini"
LISTED = "[game hollow-knight]\nname = Hollow Knight\nstart = {}\nprogram = knight\n"
REFUSAL = "#!/bin/sh\necho refused in the test >&2\nexit 1\n"


class WithGames(SettingsTest):
    def start(self, *arguments, start=None, lines=""):
        self.serve({GAMES: LISTED.format(start), KNIGHT: lines} if start else {})
        self.plug()
        # Nothing that the window starts may change this machine.
        for program in "systemctl", "pkexec", "udevadm":
            self.write(f"bin/{program}", REFUSAL, self.home).chmod(0o755)
        self.launch(*arguments, PATH=f"{self.home}/bin:{os.environ['PATH']}",
                    XDG_DATA_DIRS=self.data_folders())

    def data_folders(self):
        """Has the system's icons and schemas, but not its games."""
        (self.home / "share").mkdir()
        for name in "icons", "glib-2.0", "mime":
            (self.home / "share" / name).symlink_to(Path("/usr/share", name))
        return str(self.home / "share")

    def install(self, name, program):
        path = self.write(f"games/{program}", "#!/bin/sh\n", self.home)
        path.chmod(0o755)
        self.write(f".local/share/applications/{program}.desktop",
                   f"[Desktop Entry]\nType=Application\nName={name}\nExec={path}\nCategories=Game;\n",
                   self.home)

    def assert_lines(self, lines, name=KNIGHT):
        self.wait_until_equal(lambda: sorted(self.saved(name)), sorted(lines))

    def listed(self):
        return [(game["name"], game["start"], game["on"])
                for game in self.supplier.call("game.list")["games"]]


class Adding(WithGames):
    def setUp(self):
        super().setUp()
        self.install("Céleste <b>&", "celeste")
        self.install("Hollow Knight", "knight")

    def test_by_mouse_a_game_is_found_added_and_given_a_key(self):
        self.start()
        self.click("Add a game")
        self.see("Céleste <b>&")
        self.keys("k n i")
        self.wait_for(lambda: "Céleste <b>&" not in self.names("push button"))
        self.click("Hollow Knight", "A pad as keyboard and mouse")
        self.see("Interact starts at each login, so this window need not be open.")
        self.assertTrue((self.home / ".config/autostart/interactd.desktop").exists())
        self.assertEqual(self.listed(), [("Hollow Knight", "keys", True)])

        self.click("Change its bindings", "A gives Space", "Together with Ctrl", "C key")
        self.see("A gives Ctrl + C")
        self.assert_lines(["keyboard/leftctrl = b, a", "keyboard/c = a"])
        self.click("Undo: A gives Ctrl + C")
        self.assert_lines([])
        self.click("Undo: Hollow Knight is added")
        self.wait_until_equal(self.listed, [])

    def test_by_pad_alone(self):
        self.start()
        self.assert_focus("Add a game")
        self.tap("a")
        self.see("Hollow Knight")
        self.tap("a down")
        self.assert_focus("e")
        self.tap("right right right a")
        self.wait_for(lambda: "Céleste <b>&" not in self.names("push button"))
        self.tap("down down down")
        self.assert_focus("Hollow Knight")
        self.tap("a")
        self.assert_focus("A pad as it is")
        self.tap("a")
        self.see("Hollow Knight is added", ["dialog"])
        self.tap("down left a")
        self.assert_focus("A gives Pad A")
        self.tap("a")
        self.assert_focus("Space")
        self.tap("a")
        self.assert_lines(["keyboard/space = a"])
        self.assert_focus("A gives Space")
        self.tap("x")
        self.see("A gives Nothing")
        self.tap("y")
        self.assert_lines(["keyboard/space = a"])

    def test_a_game_is_added_by_its_window(self):
        self.start()
        self.click("Add a game", "Pick its window…")
        self.see("No other window is open yet.")
        self.spawn(["xterm", "-geometry", "10x2+1150+740", "-e", "sleep", "600"],
                   env={**os.environ, **self.x.env}, stderr=subprocess.DEVNULL)
        self.click("xterm", "A keyboard as a pad")
        self.wait_until_equal(self.listed, [("xterm", "keyboard", True)])
        self.click("Done")
        self.see("Running")
        self.click("Players")
        self.see("Player 1 in xterm")
        self.assertNotIn("Player 8 in xterm", self.names("label"))


class Listed(WithGames):
    def test_it_is_changed_removed_and_brought_back(self):
        self.start(start="pad")
        self.click("Starting point of Hollow Knight: A pad as it is", "A keyboard as a pad",
                   "Use Interact for Hollow Knight")
        self.wait_until_equal(self.listed, [("Hollow Knight", "keyboard", False)])
        before = self.supplier.call("game.list")
        self.see("Undo: Hollow Knight is off")  # a click is lost while the page is drawn anew
        self.click("More for Hollow Knight", "Remove, Your bindings are kept")
        self.see("Play any game your way")
        self.click("Undo: Hollow Knight is removed")
        self.wait_until_equal(lambda: self.supplier.call("game.list"), before)
        self.click("Work the desktop with a pad")
        self.wait_until_equal(lambda: self.listed()[1:], [("Desktop", "desktop", True)])

    def test_it_is_renamed_and_keeps_its_bindings_and_the_old_name_comes_back(self):
        name = "Silk <b>& song"
        self.start(start="pad", lines="[gamepad]\nkeyboard/tab = x")
        self.click("More for Hollow Knight", "Rename…", "Name")
        self.keys("ctrl+a S i l k space less b greater ampersand space s o n g")
        self.click("Rename")
        self.assert_no_dialog()
        self.see(name)
        self.assertEqual(self.listed(), [(name, "pad", True)])
        self.click(f"Bindings of {name}")
        self.see("X gives Tab")
        self.click("Undo: Hollow Knight is renamed")
        self.wait_until_equal(self.listed, [("Hollow Knight", "pad", True)])

    @unittest.skipIf(os.access("/dev/uinput", os.W_OK), "the rule is not missing here")
    def test_a_missing_rule_has_its_cost_and_a_refusal_is_shown(self):
        self.start(start="pad")
        self.see("The cost: Any of your programs can then make a keyboard or a mouse too, and type "
                 "or click into any window.")
        self.click("Allow virtual devices")
        said = "The rule has not taken effect: refused in the test"
        self.wait_for(lambda: any(label.startswith(said) for label in self.names("label")))


class Batteries(WithGames):
    def test_a_pad_shows_its_level(self):
        self.start("--page", "players")
        self.supplier.add("battery", "cell", part_of="pad", shared=True)
        self.supplier.set("cell", **{"gamepad/level": 0.4})
        self.see("Red pad, player 1, Battery 40%")
        self.click("Live view")
        self.see("Battery")


class Keys(WithGames):
    def gives(self, **values):
        """The actions that a pad's report works, as the service has them."""
        game = self.open("hollow-knight", stock="gamepad", profiles=True, remember=False)
        game.add("gamepad", "pad")
        game.set("pad", **values)
        return sorted(item["path"] for item in game.call("path.list", path="/action")
                      if item["value"] is True)

    def test_a_key_is_pressed_a_hold_is_added_and_a_default_does_not_come_back(self):
        self.start("--page", "bindings", start="pad", lines="[gamepad]\nkeyboard/tab = x")
        self.click("A gives Pad A", "Press the key…")
        self.see("Press a key")
        self.keys("ctrl+z")
        self.see("A gives Ctrl + Z")
        self.assertEqual(self.gives(a=True), ["/action/keyboard/leftctrl", "/action/keyboard/z"])

        self.click("X gives Tab", "A pad's button", "Pad Y")
        self.see("X gives Pad Y")
        self.assertEqual(self.gives(x=True), ["/action/y"])

        self.click("More for B", "Choose what “Hold B” does…", "The mouse", "Right Click")
        self.see("Hold B gives Right Click")
        self.see("B gives Pad B")

    def use_layout(self, layout):
        subprocess.run(["setxkbmap", layout], env={**os.environ, **self.x.env}, check=True)

    def test_keys_have_the_names_of_the_layout_also_after_it_changes(self):
        self.use_layout("fr")
        self.start("--page", "bindings", start="keys")
        self.see("Left Stick gives Z Q S D")
        self.click("A gives Space", "Z key")
        self.see("A gives Z")
        self.assertEqual(self.gives(a=True), ["/action/keyboard/w"])
        self.use_layout("us")
        self.see("A gives W")
        self.see("Left Stick gives W A S D")

    def test_one_change_of_several_lines_is_one_undo_in_a_terminal(self):
        self.start("--page", "bindings", start="keys")
        self.click("More for Y", "Choose what “Hold Y” does…", "H key")
        self.see("Saved: Hold Y gives H")
        held = self.saved(KNIGHT)
        self.click("Left Stick gives W A S D", "Choose for each direction", "Left Stick Up gives W", "/ key")
        self.see("Saved: Left Stick Up gives /")
        self.assertEqual(self.gives(thumbstick_left=[0, 1]), ["/action/keyboard/slash"])
        self.ctl("undo")
        self.assertEqual(self.saved(KNIGHT), held)
        self.ctl("undo")
        self.assertEqual(self.saved(KNIGHT), [])

    def test_a_stick_becomes_the_pointer_and_a_macro_presses_keys(self):
        self.start("--page", "bindings", start="keys", lines="[macros]\nm =")
        self.click("Left Stick gives W A S D", "Arrow keys", "Left Stick gives Arrow keys", "Wheel")
        self.see("Left Stick gives Wheel")
        self.assertEqual(self.gives(thumbstick_left=[0, 1]), [])
        self.click("Edit M macro", "Add a key or button", "Together with Shift", "F5")
        self.see("Step 1: Shift + F5")
        self.assertIn("m = keyboard/leftshift + keyboard/f5 0.1", self.saved(KNIGHT))

    def test_other_pages_have_only_what_the_game_gets(self):
        self.start("--page", "accessibility", start="keys")
        self.see("Toggle for Space")
        self.assertNotIn("Toggle for A", self.names("check box", "toggle button"))
        self.click("Gyro")
        self.see("Game: Hollow Knight")
        self.assertTrue([name for name in self.names("push button") if name.endswith(": Pointer")])


class Sharing(WithGames):
    def test_an_export_is_shown_before_it_is_imported_and_undone(self):
        mine = ["keyboard/tab = x", "background_pads = yes"]
        self.write("friend.ini", "[export]\nformat = 1\nstart = keys\n[gamepad]\nkeyboard/f9 = a\n"
                   "[lua]\n-- <b>mine</b>\n", self.home)
        self.start(start="pad", lines="[gamepad]\n{}\n[settings]\n{}\n".format(*mine))
        self.click("More for Hollow Knight", "Export its controls, As one file to share", "Done")
        self.assertIn("keyboard/tab = x", (self.home / "hollow-knight.ini").read_text())

        self.click("More for Hollow Knight", "Import controls…, From Steam, AntiMicroX or a friend",
                   "friend.ini")
        self.see("These controls are from Interact. Its bindings and macros can press these keys: F9")
        self.see("-- <b>mine</b>\n")
        self.assert_lines(mine)
        self.click("Import")
        self.assert_lines(["keyboard/f9 = a"])
        self.wait_until_equal(self.listed, [("Hollow Knight", "keys", True)])
        self.click("Undo: Controls are imported for Hollow Knight")
        self.assert_lines(mine)
        self.wait_until_equal(self.listed, [("Hollow Knight", "pad", True)])
        script = self.daemon.settings / KNIGHT.replace(".ini", ".lua")
        self.assertFalse(script.exists() and script.read_text())

    def test_undoing_an_import_brings_back_comments_mistakes_and_broken_lua(self):
        lines = "; mine\r\n[gamepad]\r\nkeyboard/tab = spcae\r\nno equals sign\r\n; café\r\n"
        self.write("friend.ini", "[export]\nformat = 1\n[gamepad]\nkeyboard/f9 = a\n", self.home)
        script = self.write(KNIGHT.replace(".ini", ".lua"), "function poll(", self.home / ".config/interact")
        self.start(start="pad", lines=lines.encode("latin-1"))
        self.click("More for Hollow Knight", "Import controls…, From Steam, AntiMicroX or a friend",
                   "friend.ini", "Import")
        self.wait_until_equal(script.read_text, "")
        self.click("Undo: Controls are imported for Hollow Knight")
        self.wait_until_equal((self.daemon.settings / KNIGHT).read_bytes, lines.encode())
        self.assertEqual(script.read_text(), "function poll(")


if __name__ == "__main__":
    unittest.main()
