"""Settings are read as they are meant, and each mistake is named by every tool that meets it."""
import shutil
import unittest

from harness import SOURCE, DaemonTest, Test, actions

APP_FILE = "profiles/player1/apps/test.ini"
NO_BREAK = "\u00a0"


class SettingsTest(Test):
    def start(self, files=None, **more):
        self.daemon = self.start_daemon(files=files, **more)

    def save(self, name, text):
        return self.write(name, text, self.daemon.settings)

    def game(self, **parameters):
        return self.open(**{"profiles": True, **parameters})

    def values(self, game):
        return {row["name"]: row["value"] for row in game.call("settings.list")["settings"]}

    def prints(self, game):
        return [event["text"] for event in game.events("script.print")]


class ReadAsMeant(SettingsTest):
    def test_the_values_of_settings(self):
        self.start()
        for line, expected in [
            ("gyro = Aiming", "aiming"), ("gyro = 1", "on"), ("GYRO = \u201cyes\u201d", "on"),
            ("gyro = No", "off"), ("mouse_aim = 1", True), ("mouse_aim = On", True),
            ("gyro_sensitivity = 2,5", 2.5), (f"gyro_sensitivity{NO_BREAK}={NO_BREAK}.5", 0.5),
            ("timing = 1,5", 1.5), ("turn_style = Smooth", "smooth"), ("xr_keyboard = DE", "de"),
            ("ray_color = #FF8800", "#ff8800"), ("game_lights = OFF", False),
        ]:
            with self.subTest(line):
                game = self.game(stock="gamepad", bindings=f"\ufeff[ Settings ]\r\n\r\n{line}\r\n")
                name = line.split("=")[0].strip().lower()
                self.assertEqual(self.values(game)[name], expected)

    def test_the_script_acts_on_them(self):
        self.start({"user.ini": "[settings]\nmouse_aim = 1\nmouse_sensitivity = 2,5\n"})
        game = self.game(stock="gamepad")
        game.add("mouse")
        game.set("mouse", relative_move=[4, 0])
        self.assertAlmostEqual(game.get("/action/thumbstick_right")[0], 0.25, places=5)

    def test_a_comma_that_may_part_thousands_is_named(self):
        self.start()
        refused = self.ctl("bind", "settings", "turn_speed", "1,000", status=1)
        self.assertRegex(refused.stderr, r'"1,000" could be 1000 or 1.000')

    def test_a_name_in_any_form_finds_its_device(self):
        for match in f"Red{NO_BREAK}pad", f"Red pad{NO_BREAK}", "red  PAD", '"Red pad"':
            with self.subTest(match):
                self.start({"interactd.ini": f"[device mine]\nmatch = {match}\nplayer = 2\n"})
                game = self.game(stock="menu", players=2, clock="real")
                self.connect().add("gamepad", "pad", name="Red pad", shared=True)
                self.assertEqual([device["player"] for device in game.call("device.list")], [2])
                self.assertEqual(self.daemon.log(), "")

    def test_usb_ids_in_any_form_are_the_same_model(self):
        self.start()
        for ids in "0x046d:0xc24f", "46d:c24f", "046D:C24F", f"046d:c24f{NO_BREAK}":
            with self.subTest(ids):
                file = self.write("devices.ini", f"[wheel a]\nmatch = 046d:c24f\n[wheel b]\nmatch = {ids}")
                self.assertIn("is for this device too", self.ctl("check", file, status=1).stderr)

    def test_a_profile_in_other_letters_is_the_same_profile(self):
        self.start({"interactd.ini": "[player 1]\nprofile = Sam\n",
                    "profiles/sam/user.ini": "[keyboard]\njump = j\n"})
        game = self.game(stock="platformer")
        self.assertEqual(game.get("/action/jump/inputs/keyboard"), "/dev/keyboard/input/j")
        self.ctl("bind", "--profile", "SAM", "keyboard", "run", "r")
        self.assertEqual([path.name for path in (self.daemon.settings / "profiles").iterdir()], ["sam"])
        self.assertEqual(self.daemon.log(), "")

    def test_a_layout_in_capitals_labels_the_keys(self):
        self.start({"interactd.ini": "[service]\nkeyboard_layout = DE\n"})
        game = self.game(stock="menu")
        self.assertEqual(game.get("/dev/keyboard/input/y/description"), "Z")
        self.assertEqual(self.daemon.log(), "")

    def test_a_header_with_odd_spaces_can_be_edited(self):
        self.start({"interactd.ini": "[device  mypad]\nmatch = pad\nplayer = 1\n"})
        self.connect().add("gamepad", "pad", shared=True)
        self.ctl("assign", "pad", "2")
        self.assertEqual((self.daemon.settings / "interactd.ini").read_text(),
                         "[device  mypad]\nmatch = pad\nplayer = 2\n")

    def test_a_long_line_is_read_whole(self):
        self.start()
        keys = [f"f{number}" for number in range(1, 9)]
        game = self.game(script=actions(jump="button"),
                         bindings="[keyboard]\njump = " + (" " * 400 + ",").join(keys))
        self.assertEqual(game.get("/action/jump/inputs/keyboard").count(";"), len(keys) - 1)

    def test_the_lines_under_a_damaged_header_belong_to_no_section(self):
        for header in "[gamepad", "gamepad]", "[gamepad] jump", "(gamepad)":
            with self.subTest(header):
                self.start({"user.ini": f"[keyboard]\njump = j\n\n{header}\njump = a\nrun = b\n"
                                        "[mouse]\nrun = button/left\n"})
                game = self.game(stock="platformer")
                self.assertEqual([game.get(f"/action/{path}").split("/input/")[1] for path in
                                  ("jump/inputs/keyboard", "run/inputs/keyboard", "run/inputs/mouse")],
                                 ["j", "leftshift", "button/left"])
                self.assertRegex(self.daemon.log(), r"\Ainteractd: \S+user.ini:4: .*left out\n\Z")


# A section, a key, its value, and what each tool has to say of them.
MISTAKES = [
    ("settings", "snap_angle", "999", "snap_angle must be from 0 to 180, not 999"),
    ("settings", "turn_style", "smoth", 'did you mean "smooth"?'),
    ("settings", "gyro", "banana", '"banana" is not a choice of gyro; choose from: off, aiming, on'),
    ("settings", "gyro_sensitivity", "fast", '"fast" is not a number'),
    ("settings", "ray_color", "purplish", "ray_color must be a colour"),
    ("settings", "haptic", "0", 'did you mean "haptics"?'),
    ("settings", "gyro_sensitivty", "2", 'did you mean "gyro_sensitivity"?'),
    ("settings", "dead_zone", "0.3", 'an option follows its action, as in "move.dead_zone"'),
    ("keyboard", "jump", ",", 'the key is called "comma"'),
    ("gamepad", "move.dead_zone", "30", "dead_zone must be from 0 to 0.99, not 30"),
]

# These are mistakes only for a game that is known.
MISTAKES_IN_A_GAME = [
    ("keyboard", "jmup", "j", 'did you mean "jump"?'),
    ("keyboard", "jump.invert", "yes", 'invert has no effect on "jump"'),
    ("keyboard", "jump.dead_zone", "0.2", 'dead_zone has no effect on "jump"'),
    ("gamepad", "move.toggle", "yes", "toggle is for buttons"),
    ("gamepad", "jump.invert_y", "yes", 'invert_y has no effect on "jump"'),
]


class Named(SettingsTest):
    def assert_named_by_check_doctor_and_log(self, name, text, cause, *options):
        self.start({name: text})
        self.game(stock="shooter", clock="real")
        self.assertIn(cause, self.ctl("check", self.daemon.settings / name, *options, status=1).stderr)
        self.assertIn(cause, self.ctl("doctor", status=1).stdout)
        self.assertIn(cause, self.daemon.log())

    def assert_refused_by_bind(self, section, key, value, cause, *options):
        self.start()
        self.game(stock="shooter", clock="real")
        self.assertIn(cause, self.ctl("bind", *options, section, key, value, status=1).stderr)
        self.assertEqual([path.name for path in self.daemon.settings.iterdir()], ["known-apps"])

    def test_a_bad_line_of_a_user_file(self):
        for section, key, value, cause in MISTAKES:
            with self.subTest(key):
                self.assert_named_by_check_doctor_and_log("user.ini", f"[{section}]\n{key} = {value}", cause)
                self.assert_refused_by_bind(section, key, value, cause)

    def test_a_line_that_cannot_work_in_its_game(self):
        for section, key, value, cause in MISTAKES_IN_A_GAME:
            with self.subTest(key):
                text = f"[{section}]\n{key} = {value}"
                self.assert_named_by_check_doctor_and_log(APP_FILE, text, cause, "--app", "test")
                self.assert_refused_by_bind(section, key, value, cause, "--app", "test")

    def test_a_slip_in_an_action_of_a_stock_script_or_of_any_script(self):
        self.start()
        file = self.write("user.ini", "[keyboard]\njmup = j")
        script = self.write("game.lua", actions(jump="button"))
        for options in ("--stock", "platformer"), ("--script", script):
            self.assertIn('did you mean "jump"?', self.ctl("check", file, *options, status=1).stderr)

    def test_a_name_that_may_be_another_games_is_a_warning(self):
        self.start({"user.ini": "[keyboard]\njumps = j\n[settings]\ndifficulty = hard"})
        said = self.ctl("check", self.daemon.settings / "user.ini").stderr
        self.assertRegex(said, r'user.ini:2: warning: .*"jumps"; did you mean "jump"\?')
        self.assertRegex(said, r'user.ini:4: warning: .*"difficulty"')
        self.assertIn('did you mean "jump"?', self.ctl("bind", "keyboard", "jumps", "k").stderr)

    def test_two_remaps_of_one_target(self):
        self.assert_named_by_check_doctor_and_log(
            "user.ini", "[remap]\ngamepad/a = gamepad/b\nGamepad/A = keyboard/j",
            "user.ini:3: this takes the place of line 2, which has the same target")

    def test_a_profile_that_does_not_exist(self):
        for section in "[player 1]", "[device pad]\nmatch = pad":
            self.assert_named_by_check_doctor_and_log(
                "interactd.ini", f"{section}\nprofile = one-hnaded", 'did you mean "one-handed"?')
        self.assertIn('no profile "sma"',
                      self.ctl("bind", "--profile", "sma", "keyboard", "jump", "j", status=1).stderr)

    def test_an_unknown_backend_starts_none_of_the_others(self):
        self.start({"interactd.ini": "[service]\nbackends = sld\n"}, backends=None)
        cause = '"sld" is not a backend'
        self.assertIn(cause, self.ctl("check", self.daemon.settings / "interactd.ini", status=1).stderr)
        self.assertIn(cause, self.ctl("doctor", status=1).stdout)
        self.assertIn(cause, self.daemon.log())
        self.assertEqual(self.connect().call("status")["backends"], [])

    def test_two_sections_for_one_wheel(self):
        self.start({"devices.ini": "[wheel a]\nmatch = 046d:c24f\n[wheel b]\nmatch = 0x46d:0xC24F\n"},
                   backends=None)
        cause = "devices.ini:3: the section on line 1 is for this device too"
        self.assertIn(cause, self.ctl("check", self.daemon.settings / "devices.ini", status=1).stderr)
        self.assertIn(cause, self.ctl("doctor", status=1).stdout)
        self.game(stock="racing", clock="real")
        self.wait_for(lambda: cause in self.daemon.log())

    def test_mistakes_come_in_the_order_of_their_lines(self):
        self.start()
        file = self.write("user.ini", "[keyboard]\njump = ,\n" + "\n" * 8 + "[settings]\ntiming = 0\n[oops")
        said = self.ctl("check", file, status=1).stderr.splitlines()
        self.assertEqual([line.split(":")[1] for line in said], ["2", "12", "13"])

    def test_a_line_that_a_games_own_file_hides_is_told(self):
        self.start({APP_FILE: "[settings]\nhaptics = 1.5\n*.toggle = no\n[remap]\ngamepad/a = gamepad/b\n"})
        for line in ("settings", "haptics", "0"), ("settings", "*.toggle", "yes"), ("remap", "gamepad/a", "gamepad/x"):
            with self.subTest(line):
                self.assertRegex(self.ctl("bind", *line).stdout, r"\btest\b")
        self.assertNotRegex(self.ctl("bind", "settings", "timing", "2").stdout, r"\btest\b")


DECLARING = """
    local level = interact.setting("level", "choice", { choices = { "easy", "Hard" }, label = "Level" })
    interact.setting("speed", "number", { default = 2, min = 1, max = 5, restart = false })
    function startup()
      interact.action("speed", "axis")
      print("started", level)
    end
    function poll() interact.set("/action/speed", interact.setting("speed")) end"""


class Declared(SettingsTest):
    def setUp(self):
        self.start()

    def test_each_type_gives_a_value_of_its_own_kind(self):
        game = self.game(bindings="[settings]\nb = 1\nn = 1\ni = 1\nc = 1\np = F80000\nt = 1", script="""
            function startup()
              for _, row in ipairs { { "b", "boolean" }, { "n", "number", { min = 0, max = 2 } },
                  { "i", "integer", { min = 0, max = 2 } },
                  { "c", "choice", { choices = { "0", "1" } } }, { "p", "color" }, { "t", "text" } } do
                print(string.format("%q", interact.setting(table.unpack(row))))
              end
            end""")
        self.assertEqual(self.prints(game), ["true", "0x1p+0", "1", '"1"', '"#f80000"', '"1"'])

    def test_a_change_restarts_the_script_only_if_its_row_says_so(self):
        game = self.game(script=DECLARING, clock="real")
        self.ctl("bind", "settings", "speed", "4")
        self.wait_until_equal(lambda: game.get("/action/speed"), 4)
        for key, value in ("timing", "2"), ("snap_angle", "30"), ("other_games", "1"), ("level", "EASY"):
            self.ctl("bind", "settings", key, value)
        self.assertEqual(self.prints(game), ["started\teasy"])
        self.ctl("bind", "settings", "level", "hard")
        self.wait_until_equal(lambda: self.prints(game), ["started\teasy", "started\tHard"])

    def test_a_bad_value_is_named_and_the_layer_under_it_holds(self):
        self.save("user.ini", "[settings]\nspeed = 3")
        self.save(APP_FILE, "[settings]\nspeed = 30")
        game = self.game(script=DECLARING)
        self.assertEqual(self.values(game)["speed"], 3)
        self.assertIn("test.ini:2: speed must be from 1 to 5, not 30", self.daemon.log())

    def test_the_tools_know_them_after_the_game_has_closed(self):
        self.game(script=DECLARING, clock="real").close()
        self.assertRegex(self.ctl("settings", "--app", "test").stdout, r"\nspeed +2 +1 to 5 ")
        self.assertIn("choose from: easy, Hard",
                      self.ctl("bind", "--app", "test", "settings", "level", "brutal", status=1).stderr)
        self.assertIn("from 1 to 5", self.ctl("bind", "settings", "speed", "9", status=1).stderr)

    def test_a_bad_declaration_names_its_cause(self):
        for call, cause in [
            ('"a", "float"', "not a type of setting"), ('"a", "choice"', "choices"),
            ('"a", "number", { lable = "A" }', 'did you mean "label"?'),
            ('"a", "number", { min = 2, max = 1 }', "min"),
            ('"a", "number", { min = 0, max = 1, default = 2 }', "from 0 to 1"),
            ('"a", "boolean", { default = "yes" }', "must be a boolean"),
            ('"a", "text", { min = 1 }', 'has no "min"'), ('"a.b", "text"', "name"),
            ('"timing", "number"', "timing"), ('"tming"', 'did you mean "timing"?'),
        ]:
            with self.subTest(call):
                refusal = self.refusal(self.connect(), "session.open", app="test",
                                       script=f"function startup() interact.setting({call}) end")
                self.assertIn(cause, refusal.message)

    def test_a_script_that_declares_none_has_the_users_table_and_restarts_with_it(self):
        self.save("user.ini", "[settings]\nDifficulty = Hard\nlives = 3\ncheats = yes\ntiming = 2")
        game = self.game(script="""
            function startup(user)
              assert(user == interact.user)
              local seen = {}
              for key, value in pairs(user.settings) do
                table.insert(seen, string.format("%s=%q", key, value))
              end
              print(table.concat(seen, " "))
            end""")
        self.assertEqual(self.prints(game), ['cheats=true difficulty="Hard" lives=3 timing=2'])
        self.save("user.ini", "[settings]\nlives = 4")
        self.wait_until_equal(lambda: self.prints(game)[1:], ["lives=4"])

    def test_what_release_0_3_0_knew_of_a_game_still_opens(self):
        shutil.copytree(SOURCE / "tests/rigs/settings-0.3.0", self.daemon.settings, dirs_exist_ok=True)
        self.assertRegex(self.ctl("bindings", "--app", "flyer").stdout, r"\nthrust +sdl-joystick ")
        self.ctl("check", "--app", "flyer", self.daemon.settings / "profiles/player1/apps/flyer.ini")
        self.ctl("bind", "--app", "flyer", "settings", "difficulty", "hard")


class Disturbance(DaemonTest):
    """A change disturbs only what it concerns."""

    def test_the_throttle_stays_through_any_change_that_is_not_its_own(self):
        game = self.open(stock="flight", profiles=True, bindings="[keyboard]\nthrottle_nudge.positive = t")
        game.add("keyboard")
        game.set("keyboard", t=True)
        game.call("clock.advance", t=1)
        game.set("keyboard", t=False)
        for second, line in enumerate([("settings", "timing", "2"), ("settings", "turn_style", "smooth"),
                                       ("settings", "gyro", "on"), ("keyboard", "fire", "j"),
                                       ("settings", "*.dead_zone", "0.2"),
                                       ("haptics", "hit", "amplitude 1 duration 1")], 2):
            with self.subTest(line):
                self.ctl("bind", *line)
                game.call("clock.advance", t=second)
                self.assertAlmostEqual(game.get("/action/throttle"), 0.5, places=2)

    def test_a_new_timing_reaches_a_filter_without_a_restart(self):
        game = self.open(stock="platformer", profiles=True)
        game.add("keyboard")
        self.ctl("bind", "keyboard", "smash", "j")
        self.ctl("bind", "settings", "hold_timing", "0")
        game.set("keyboard", j=True)
        self.assertIs(game.get("/action/smash"), True)

    def test_what_is_held_stays_held_while_other_lines_change(self):
        game = self.open(stock="gamepad", profiles=True, players=2)
        for name in "one", "two":
            game.add("gamepad", name)
            game.set(name, a=True)
        self.ctl("bind", "--player", "2", "gamepad", "b", "x")
        self.ctl("bind", "--player", "2", "settings", "*.debounce", "0.1")
        game.call("device.remove", device="one")
        game.call("session.reload", restart=False, stock="gamepad", bindings="[keyboard]\nb = j")
        self.assertEqual(game.values("/action/a", player=2), [True])

    def test_a_toggle_goes_off_with_the_device_whose_remapped_key_switched_it_on(self):
        self.write("user.ini", "[remap]\ngamepad/a = keyboard/j\n[settings]\njump.toggle = yes",
                   self.daemon.settings)
        game = self.open(script=actions(jump="button"), bindings="[gamepad]\njump = a", profiles=True)
        game.add("keyboard")
        game.add("gamepad")
        for down in True, False:
            game.set("keyboard", j=down)
        self.assertEqual(game.values("/action/jump"), [True])
        game.call("device.remove", device="keyboard")
        self.assertEqual(game.values("/action/jump"), [True, False])

    def test_a_replay_leaves_what_is_known_of_a_game(self):
        self.open(app="game", stock="shooter", clock="real").close()
        known = self.daemon.settings / "known-apps/game.json"
        before = self.wait_for(lambda: known.exists() and known.read_text())
        self.ctl("replay", "-", "--profiles", "--app", "game", "--stock", "menu", input='{"t": 1}')
        self.ctl("watch", "--app", "game", "--stock", "menu", "--seconds", "0.05")
        self.ctl("tree", "--app", "game", "--stock", "menu")
        self.daemon.stop()
        self.assertEqual(known.read_text(), before)

    def test_a_name_cannot_steer_the_terminal_or_the_log(self):
        steering = "\u202e\u009b\x1b\u2066\u2028"
        self.write("user.ini", f"[keyboard]\njump = a{steering}b", self.daemon.settings)
        self.open(stock="platformer", clock="real")
        self.connect().add("gamepad", "pad", name=f"Red{steering}pad", shared=True)
        commands = [self.ctl("devices"), self.ctl("devices", "--json"), self.ctl("players"),
                    self.ctl("assign", "pad", "1"), self.ctl("doctor", status=1), self.ctl("tree")]
        self.assertIn("Red", commands[0].stdout)
        self.assertIn("user.ini:2", self.daemon.log())
        for text in [self.daemon.log(), *(done.stdout + done.stderr for done in commands)]:
            self.assertEqual(set(text) & set(steering), set(), text)


if __name__ == "__main__":
    unittest.main()
