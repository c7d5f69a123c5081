"""interactctl import and export: what they show and save, and how the result plays."""
import json
import os
import pathlib
import pty
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from foreign_profiles import (ANTIMICROX_SAMPLE, JOYSTICK_SAMPLE, STEAM_SAMPLE, antimicrox, block, button,
                              count_steam_bindings, element, group, parse_vdf, press, slots, steam)
from harness import BIN, DATA, SOURCE, TIMEOUT, DaemonTest, actions, needs_data
from manual import samples

FILE = "profiles/player1/apps/game.ini"
SCRIPT = "profiles/player1/apps/game.lua"
GYRO = "gamepad/gyro"
PARTS = {"spatial": [GYRO], "cursor": ["touchpad/x", "touchpad/y", "touchpad/active"]}
SHIFT = 0x1000020
HALF_A_RADIAN_RIGHT = [(1 + i / 100, {GYRO: [0, -1 - i % 2 / 1000, 0]}) for i in range(50)] + [(1.5, {GYRO: [0, 0, 0]})]
HEAD = "[export]\nformat = 1\nstart = pad\n"


def listing(start):
    return f"[game game]\nname = The Game\nprogram = game\nstart = {start}\n"


def taps(*buttons):
    """Each button is down from an odd second for 0.1 s."""
    return [step for number, name in enumerate(buttons)
            for step in ((2 * number + 1, {name: 1}), (2 * number + 1.1, {name: 0}))]


def keys(*names):
    return [f"keyboard/{name}" for name in names]


class ImportTest(DaemonTest):
    def path(self, name):
        return pathlib.Path(self.daemon.env["HOME"]) / ".config/interact" / name

    def put(self, name, text):
        self.write(name, text, self.path(""))

    def show(self, text, app="game"):
        source = text if isinstance(text, pathlib.Path) else self.write("source", text)
        return self.ctl_json("import", source, "--app", app)[0]

    def take(self, text, *options):
        source = text if isinstance(text, pathlib.Path) else self.write("source", text)
        return self.ctl("import", source, "--app", "game", "--yes", *options).stdout

    def refusal_of(self, text, app="game"):
        done = self.ctl("import", self.write("source", text), "--app", app, "--yes", status=1)
        self.assertFalse(self.path(FILE).exists())
        return done.stderr

    def notes(self, text, kind="left_out"):
        return "\n".join(note["text"] for note in self.show(text)[kind])

    def play(self, steps, *options, device=None, app="game"):
        """Returns each change of an action as its time, name and value."""
        def typed(name, value):
            return value if name.endswith(("/x", "/y")) or name.startswith(("trigger", "axis", GYRO)) else bool(value)
        lines = [{"t": 0, "call": "device.add", "device": "d", "class": "gamepad", **(device or {})}]
        parts = {}
        for kind, inputs in PARTS.items():
            if any(name in values for name in inputs for _, values in steps):
                lines.append({"t": 0, "call": "device.add", "device": kind, "class": kind, "part_of": "d",
                              "inputs": inputs})
                parts.update(dict.fromkeys(inputs, kind))
        lines += [{"t": t, "call": "device.set", "device": parts.get(next(iter(values)), "d"),
                   "values": {name: typed(name, value) for name, value in values.items()}} for t, values in steps]
        lines.append({"t": steps[-1][0] + 1})
        recording = self.write("r.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
        changes = self.ctl_json("replay", recording, "--stock", "gamepad", "--profiles", "--app", app, *options)
        return [(round(change["t"], 3), change["path"].removeprefix("/action/"), change["value"])
                for change in changes if change.get("path", "").startswith("/action/")]

    def presses(self, steps, *options, **more):
        return [name for _, name, value in self.play(steps, *options, **more) if value is True]

    def spans(self, steps):
        """Returns when each button went down and up."""
        spans = {}
        for t, name, _ in self.play(steps):
            spans.setdefault(name.removeprefix("keyboard/"), []).append(t)
        return spans

    def travel(self, steps, action="mouse/relative_move"):
        moves = [value for _, name, value in self.play(steps) if name == action]
        return [round(sum(move[axis] for move in moves)) for axis in (0, 1)]


def face(**inputs):
    return {"button_diamond": group("four_buttons", **inputs)}


class Steam(ImportTest):
    def test_keys_mouse_buttons_and_pad_buttons(self):
        self.take(steam(face(button_a=press("key_press LEFT_CONTROL, Copy", "key_press KEYPAD_DASH"),
                             button_b=press("mouse_button BACK"), button_x=press("xinput_button Y"))))
        self.assertCountEqual(self.presses(taps("a", "b", "x", "y", "start")),
                              [*keys("leftctrl", "kpminus"), "mouse/button/back", "y"])

    def test_version_2(self):
        self.take(block(
            "controller_mappings",
            block("group", block("bindings", button_A="key_press RETURN"), id=0, mode="four_buttons"),
            block("group", block("bindings", dpad_north="key_press 1"), id=1, mode="dpad"),
            block("group_source_bindings", **{"0": "button_diamond", "1": "left_trackpad active"}),
            block("switch_bindings", block("bindings", button_escape="key_press ESCAPE")), version=2))
        self.assertEqual(self.presses(taps("a", "dpad/up", "start")), keys("enter", "1", "esc"))

    def test_long_double_and_release_presses(self):
        self.take(steam(face(
            button_a=press("key_press S") + press("key_press L", kind="Long_Press", long_press_time=300),
            button_b=press("key_press D", kind="Double_Press"), button_x=press("key_press R", kind="release"),
            button_y=press("key_press P", kind="Start_Press", delay_start=200))))
        steps = [(1, {"a": 1}), (1.1, {"a": 0}), (2, {"a": 1}), (3, {"a": 0}),
                 (4, {"b": 1}), (4.05, {"b": 0}), (4.1, {"b": 1}), (4.5, {"b": 0}),
                 (5, {"x": 1}), (5.5, {"x": 0}), (6, {"y": 1}), (7, {"y": 0})]
        self.assertEqual(self.spans(steps), {"s": [1.1, 1.15], "l": [2.3, 3], "d": [4.1, 4.5],
                                             "r": [5.5, 5.55], "p": [6.2, 6.25]})

    def test_turbo_and_toggle_are_for_their_own_button(self):
        self.take(steam(face(button_a=press("key_press K"), button_x=press("key_press K", toggle=1),
                             button_b=press("key_press K", hold_repeats=1, repeat_rate=200))))
        steps = [(1, {"a": 1}), (2, {"a": 0}), (3, {"b": 1}), (3.35, {"b": 0}),
                 (4, {"x": 1}), (4.1, {"x": 0}), (5, {"x": 1}), (5.1, {"x": 0})]
        self.assertEqual(self.spans(steps), {"k": [1, 2, 3, 3.1, 3.2, 3.3, 4, 5]})

    def test_a_chord_takes_the_place_of_the_plain_press(self):
        self.take(steam(face(button_a=press("key_press A") + press("key_press C", kind="chord", chord_button=1))))
        self.assertEqual(self.presses(taps("a") + [(3, {"shoulder_left": 1}), (4, {"a": 1})]), keys("a", "c"))

    def test_sticks_and_triggers(self):
        self.take(steam({
            "joystick": group("dpad", {"deadzone": 16384}, dpad_north=press("key_press W"),
                              dpad_west=press("key_press A")),
            "right_joystick": group("joystick_mouse", {"sensitivity": 200, "invert_y": 1}),
            "left_trigger": group("trigger", {"output_trigger": 2}, edge=press("key_press S"),
                                  click=press("key_press F"))}))
        self.assertEqual(self.spans([(1, {"thumbstick_left/y": 0.45}), (2, {"thumbstick_left/y": 0.55}),
                                     (3, {"thumbstick_left/y": -1, "thumbstick_left/x": -1})]),
                         {"w": [2, 3], "a": [3]})
        self.assertEqual(self.travel([(1, {"thumbstick_right/y": 1}), (1.5, {"thumbstick_right/y": 0})]), [0, -1000])
        self.assertCountEqual(self.play([(1, {"trigger_left": 0.5}), (2, {"trigger_left": 1})]),
                              [(1, "trigger_right", 0.5), (1, "keyboard/s", True),
                               (2, "trigger_right", 1), (2, "keyboard/f", True)])

    def test_a_flick_turns_by_the_counts_that_steam_had(self):
        self.take(steam({"right_joystick": group("flickstick", {"flickstick_rotation_sensitivity": 3600})}))
        self.assertEqual(self.travel([(1, {"thumbstick_right/x": 1})]), [900, 0])

    def test_the_gyro_acts_while_its_button_is_held(self):
        self.take(steam({"gyro": group("gyro_to_mouse", {
            "gyro_natural_sensitivity": 200, "flickstick_rotation_sensitivity": 3600,
            "gyro_ratchet_button_mask": 8})}))
        self.assertEqual(self.travel(HALF_A_RADIAN_RIGHT), [0, 0])
        # Half a radian is 28.6 degrees, which is doubled, at 10 counts each.
        self.assertAlmostEqual(self.travel([(0.5, {"shoulder_left": 1}), *HALF_A_RADIAN_RIGHT])[0], 573, delta=25)

    def test_the_gyro_is_neither_inverted_nor_slowed_with_the_stick(self):
        self.take(steam({"gyro": group("gyro_to_mouse", {"gyro_natural_sensitivity": 100,
                                                         "flickstick_rotation_sensitivity": 3600}),
                         "right_joystick": group("joystick_mouse", {"invert_x": 1, "sensitivity": 50})}))
        self.assertAlmostEqual(self.travel(HALF_A_RADIAN_RIGHT)[0], 286, delta=15)

    def test_the_touchpad_keeps_its_own_speed_beside_a_stick(self):
        self.take(steam({"right_joystick": group("joystick_mouse", {"sensitivity": 400}),
                         "center_trackpad": group("absolute_mouse", {"sensitivity": 200})}))
        steps = [(1, {"touchpad/active": 1, "touchpad/x": 0.25, "touchpad/y": 0.5}), (1.1, {"touchpad/x": 0.75})]
        self.assertEqual(self.travel(steps), [1000, 0])

    def test_action_sets_go_round_and_hide_each_other(self):
        onward = press("controller_action CHANGE_PRESET 32766 0 0")
        self.take(steam(face(button_a=press("key_press 1"), button_b=press("key_press B"), button_y=onward),
                        face(button_a=press("key_press 2"), button_y=onward + press("key_press Y")),
                        face(button_a=press("key_press 3"), button_y=onward)))
        self.assertEqual(self.presses(taps(*"abyabyabyab")), keys(*"1b2y31b"))

    def test_a_set_is_left_by_another_button_than_it_is_entered_by(self):
        self.take(steam(face(button_a=press("key_press 1"), button_b=press("key_press B"),
                             button_x=press("controller_action CHANGE_PRESET 2")),
                        face(button_a=press("key_press 2"), button_x=press("key_press X"),
                             button_b=press("controller_action CHANGE_PRESET 1"))))
        self.assertEqual(self.presses(taps(*"baxaxaba")), keys(*"b12x21"))

    def test_a_layer_changes_only_what_it_names(self):
        self.take(steam(
            {**face(button_a=press("key_press 1"), button_b=press("key_press B"),
                    button_x=press("controller_action hold_layer 2"),
                    button_y=press("controller_action add_layer 2")),
             "joystick": group("dpad", dpad_north=press("key_press W"), dpad_south=press("key_press S"))},
            {"parent": 0, "joystick": group("dpad", dpad_north=press("key_press U")),
             **face(button_a=press("key_press 2"), button_y=press("controller_action remove_layer 2"))}))
        self.assertEqual(self.presses(taps(*"ayabya")), keys(*"12b1"))
        held = [(0.5, {"x": 1}), *taps("a"), (3, {"thumbstick_left/y": 1}), (4, {"thumbstick_left/y": -1})]
        self.assertEqual(self.presses(held), keys(*"2us"))

    def test_a_layer_that_a_release_removes_is_held(self):
        self.take(steam(
            face(button_a=press("key_press 1"), button_x=press("controller_action add_layer 2", kind="Start_Press")),
            {"parent": 0, **face(button_a=press("key_press 2"),
                                 button_x=press("controller_action remove_layer 2", kind="release"))}))
        self.assertEqual(self.presses([(0.5, {"x": 1}), *taps("a"), (2, {"x": 0}), (3, {"a": 1})]), keys(*"21"))

    def test_a_mode_shift_replaces_its_whole_source(self):
        self.take(steam({**face(button_a=press("key_press 1"), button_b=press("key_press B")),
                         "button_diamond modeshift": group("four_buttons", button_a=press("key_press 2")),
                         "switch": group("switches", left_bumper=press("mode_shift button_diamond 1"),
                                         button_escape=press("key_press E"))}))
        self.assertEqual(self.presses([(0.5, {"shoulder_left": 1}), *taps("a", "b", "start")]), keys(*"2e"))

    def test_what_has_no_equivalent_is_named(self):
        notes = self.notes(steam({
            "joystick": group("radial_menu", touch_menu_button_1=press("key_press F5, Save")),
            **face(button_a=press("game_action Field Jump"), button_b=press("key_press NO_SUCH"),
                   button_x=press("key_press X", haptic_intensity=2, from_the_future=7))}, face()))
        for part in ('The left stick: the key F5 ("Save"). A radial menu', "A: the game's own Steam action Jump",
                     "B: the key NO_SUCH", "The tick", '"from_the_future", which is "7"', 'action set "p1"'):
            self.assertIn(part, notes)


class AntiMicroX(ImportTest):
    def test_keys_and_mouse_buttons(self):
        self.take(antimicrox([button(1, "W"), button(2, 0x11000021), button(3, 0x2000ffb4), button(4, 0x1000034),
                              button(5, ("mousebutton", 2)), button(7, element("slot", slots("["), mode="mix"))]))
        self.assertEqual(self.presses(taps("a", "b", "x", "y", "select", "start", "guide")),
                         [*keys("w", "rightctrl", "kp4", "f5"), "mouse/button/middle", "keyboard/leftbrace"])

    def test_old_profiles_have_x11_keycodes(self):
        self.take(antimicrox([button(1, ("keyboard", 25))], version=5))
        self.assertEqual(self.presses(taps("a")), keys("w"))

    def test_pointer_and_wheel_keep_their_speeds(self):
        moves = [button(index, ("mousemovement", code), tag="stickbutton", mousespeedx=80, mousespeedy=80)
                 for index, code in ((1, 1), (5, 2), (7, 3), (3, 4))]
        self.take(antimicrox([element("stick", *moves, index=2), button(1, ("mousebutton", 5), wheelspeedy=5),
                              button(2, ("mousespeedmod", 25))]))
        push = [(1, {"thumbstick_right/x": -1}), (2, {"thumbstick_right/x": 0})]
        self.assertEqual(self.travel(push), [-80 * 20, 0])
        self.assertEqual(self.travel([(0.5, {"b": 1}), *push]), [-80 * 20 / 4, 0])
        self.assertEqual(self.travel([(1, {"a": 1}), (1.9, {"a": 0})], "mouse/scroll"), [0, -5])

    def test_pauses_delays_and_text_become_macros(self):
        self.take(antimicrox([button(1, "A", ("pause", 200), "B"), button(2, SHIFT, ("delay", 300), "C"),
                              button(3, element("slot", text="Oo o", mode="textentry"))]))
        self.assertEqual(self.spans(taps("a", "b")),
                         {"a": [1, 1.1], "b": [1.3, 1.4], "leftshift": [3, 3.4], "c": [3.3, 3.4]})
        self.assertCountEqual(self.presses(taps("x")), keys("leftshift", "o", "o", "space", "o"))

    def test_holds_releases_turbo_and_toggle(self):
        self.take(antimicrox([button(1, ("release", 0), "T", ("hold", 300), "H", ("release", 300)),
                              button(2, "R", useturbo="true", turbointerval=200), button(3, "G", toggle="true")]))
        steps = [*taps("a"), (2, {"a": 1}), (3, {"a": 0}), (4, {"b": 1}), (4.35, {"b": 0}),
                 (5, {"x": 1}), (6, {"x": 0})]
        self.assertEqual(self.spans(steps), {"t": [1.1, 1.15], "h": [2.3, 3], "r": [4, 4.1, 4.2, 4.3], "g": [5]})

    def test_a_further_push_adds_a_key(self):
        self.take(antimicrox([element("stick", button(1, "W", ("distance", 75), SHIFT, "W", tag="stickbutton"),
                                      index=1)]))
        self.assertEqual(self.spans([(1, {"thumbstick_left/y": 0.7}), (2, {"thumbstick_left/y": 0.85})]),
                         {"w": [1], "leftshift": [2]})

    def test_sets(self):
        def choice(index, number, condition):
            return button(index, setselect=number, setselectcondition=condition)
        self.take(antimicrox(
            [button(1, "1"), button(2, "B"), choice(3, 2, "while-held"), choice(4, 3, "two-way")],
            [button(1, "2"), choice(3, 1, "while-held")],
            [button(1, "3"), button(3, "X"), choice(4, 1, "two-way")]))
        self.assertEqual(self.presses([(0.5, {"x": 1}), *taps(*"abya"), (9, {"x": 0}), (10, {"a": 1})]), keys(*"221"))
        self.assertEqual(self.presses(taps(*"yabxayab")), keys(*"3x31b"))

    def test_a_raw_joystick_is_found_whatever_its_checksum(self):
        stick = {"class": "sdl-joystick", "guid": "03001234aaaa0000bbbb000011010000"}
        self.connect().call("device.add", device="stick", shared=True, **stick)
        self.take(JOYSTICK_SAMPLE)
        steps = [(1, {"axis/2": -1}), (2, {"hat/0/northeast": 1}), (3, {"axis/1": -1}), (4, {"button/0": 1}),
                 (5, {"button/1": 1})]
        self.assertEqual(self.presses(steps, device=stick), keys(*"bcwad"))

    def test_commands_are_listed_and_never_kept(self):
        marker = self.scratch() / "ran"
        profile = antimicrox([button(1, element("slot", path="/usr/bin/touch", arguments=marker, mode="execute"),
                                     element("slot", profile="/tmp/other.amgp", mode="loadprofile"))])
        shown = self.take(profile)
        self.assertIn('A: Running the program "/usr/bin/touch"', shown)
        self.assertIn('A: Loading the profile "/tmp/other.amgp"', shown)
        self.assertNotIn("touch\n", self.path(FILE).read_text())
        self.assertEqual((self.play(taps("a")), marker.exists()), ([], False))

    def test_entities_are_refused(self):
        secret = self.write("secret", "hidden")
        self.assertIn("no entities", self.refusal_of(
            f'<!DOCTYPE x [<!ENTITY e SYSTEM "file://{secret}">]><gamecontroller><profilename>&e;'))


SPACE_ON_B = steam(face(button_b=press("key_press SPACE")))


class KeyboardLayouts(ImportTest):
    """The expected keys are those of the printed French, German and Russian keyboards."""

    def pressed_for(self, layout, *row):
        self.put("interactd.ini", f"[service]\nkeyboard_layout = {layout}\n")
        self.wait_until_equal(lambda: self.key_types("y", "q"),
                              {"us": "yq", "fr": "ya", "de": "zq", "ru": "нй"}[layout])
        self.take(antimicrox([button(1, *row)]))
        return [name.removeprefix("keyboard/") for name in self.presses(taps("a"))]

    def key_types(self, *names):
        plain = {key["input"]: key["plain"] for key in self.connect().call("key.list")}
        return "".join(plain[name] for name in names)

    def test_antimicrox_means_the_key_with_that_character(self):
        sharp_s = 0x600000df
        for layout, row, places in (
                ("fr", "ZQM&É3!+", ["w", "a", "semicolon", "1", "2", "3", "slash", "equal"]),
                ("de", ["Z", "Ö", "-", ord("<"), sharp_s, "`"], ["y", "semicolon", "slash", "102nd", "minus", "grave"]),
                ("us", ["Z", ord("<")], ["z", "comma"]),
                ("ru", "W.", ["w", "dot"])):
            with self.subTest(layout):
                self.assertCountEqual(self.pressed_for(layout, *row), places)

    def test_under_wayland_antimicrox_means_the_us_place(self):
        self.daemon.env["XDG_SESSION_TYPE"] = "wayland"
        self.assertCountEqual(self.pressed_for("fr", "W", "A", "É"), ["w", "a", "2"])
        self.assertEqual(self.pressed_for("fr", element("slot", text="w", mode="textentry")), ["z"])

    def test_text_is_typed_in_the_users_layout(self):
        text = element("slot", text="aé 1@", mode="textentry")
        self.assertCountEqual(self.pressed_for("fr", text), ["q", "2", "space", "leftshift", "1", "rightalt", "0"])
        self.assertEqual(self.pressed_for("us", text), [])

    def test_steam_means_the_us_place(self):
        self.pressed_for("fr", "W")
        self.take(steam(face(button_a=press("key_press W"))))
        self.assertEqual(self.presses(taps("a")), keys("w"))


class Saving(ImportTest):
    def test_no_starting_point_shows_through(self):
        self.take(steam({**face(button_b=press("key_press Z")), "right_joystick": group("joystick_mouse")}))
        steps = [*taps("a", "b", "trigger_left", "dpad/up", "thumbstick_left/y", "shoulder_left"),
                 (20, {"thumbstick_right/x": 0.565}), (20.02, {"thumbstick_right/x": 0})]
        expected = self.play(steps)
        self.assertEqual({name for _, name, _ in expected}, {"keyboard/z", "mouse/relative_move"})
        for start in "keys", "desktop", "gyro":
            with self.subTest(start):
                self.assertEqual(self.play(steps, "--bindings", SOURCE / f"config/starts/{start}.ini"), expected)
                self.put("games.ini", listing(start))
                bound = self.connect().call("binding.list", app="game")["bindings"]
                self.assertCountEqual([line["action"] for line in bound if line["inputs"]],
                                      ["keyboard/z", "mouse/relative_move"])

    def test_it_says_what_it_replaces_and_one_undo_brings_all_back(self):
        old = {FILE: "; mine\n[gamepad]\nkeyboard/q = x\n", SCRIPT: "function poll() end\n",
               "games.ini": listing("keys")}
        for name, text in old.items():
            self.put(name, text)
        shown = self.take(HEAD + "[gamepad]\nkeyboard/e = x\n")
        for part in "[gamepad] keyboard/q = x", "removes your Lua", 'from "keys" to "pad"':
            self.assertIn(part, shown)
        self.assertEqual((self.path(SCRIPT).read_text(), self.path("games.ini").read_text()), ("", listing("pad")))
        self.ctl("undo")
        self.assertEqual({name: self.path(name).read_text() for name in old}, old)

    def test_undo_loses_neither_the_earlier_lua_nor_an_edit_of_the_imported_one(self):
        self.put(SCRIPT, "-- mine\n")
        for number in 1, 2:
            self.take(HEAD + "[lua]\n-- theirs\n")
            self.put(SCRIPT, f"-- edit {number}\n")
            self.assertIn(f"{SCRIPT}.edited-{number}", self.ctl("undo").stdout)
        self.assertEqual([self.path(SCRIPT + end).read_text() for end in ("", ".edited-1", ".edited-2")],
                         ["-- mine\n", "-- edit 1\n", "-- edit 2\n"])

    def test_a_game_that_is_not_listed_gets_the_command_that_lists_it(self):
        self.assertIn("interactctl games add GAME --app game\n", self.take(SPACE_ON_B))
        self.put("games.ini", listing("pad"))
        self.assertNotIn("games add", self.take(SPACE_ON_B))

    def test_the_profile_can_be_chosen(self):
        self.take(SPACE_ON_B, "--player", 2)
        self.take(SPACE_ON_B, "--profile", "left-handed")
        self.assertEqual(sorted(path.parts[-3] for path in self.path("").glob("profiles/*/apps/*")),
                         ["left-handed", "player2"])

    def test_nothing_is_saved_without_a_yes(self):
        source = self.write("source", SPACE_ON_B)
        self.assertIn("--yes", self.ctl("import", source, "--app", "game", status=1, input="y\n").stderr)
        self.assertIn("these keys: space", self.ctl("import", source, "--app", "game", "--dry-run", "--yes").stdout)
        self.assertEqual(self.show(source)["keys"], ["space"])
        self.assertFalse(self.path("profiles").exists())

    def test_at_a_terminal_it_shows_the_keys_and_then_asks(self):
        for answer, is_saved in (b"\n", False), (b"y\n", True):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            process = self.spawn([BIN / "interactctl", "import", self.write("source", SPACE_ON_B), "--app", "game"],
                                 env=self.daemon.env, stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL)
            os.close(theirs)
            shown = b""
            while b"[y/N]" not in shown:
                shown += os.read(ours, 4096)
            self.assertIn(b"keyboard/space = b", shown)
            os.write(ours, answer)
            self.assertEqual((process.wait(TIMEOUT) == 0, self.path(FILE).exists()), (is_saved, is_saved))

    def test_a_game_with_its_own_actions_takes_no_keys(self):
        self.open(app="game", script=actions(jump="button"), clock="real")
        self.assertIn("actions of its own", self.refusal_of(SPACE_ON_B))

    def test_a_file_plays_the_same_however_it_was_saved(self):
        for text in STEAM_SAMPLE, ANTIMICROX_SAMPLE, HEAD + "[gamepad]\nkeyboard/e = x\n[lua]\n-- a\n":
            self.assertEqual(self.show("\ufeff" + text.replace("\n", "\r\n")), self.show(text))
        self.assertEqual(self.show(STEAM_SAMPLE.upper())["keys"], self.show(STEAM_SAMPLE)["keys"])

    def test_damage_is_named(self):
        for text, cause in ((SPACE_ON_B[:-2], "source:1: a block opens here and is never closed"),
                            (SPACE_ON_B.replace('"3"', '"4"'), 'version "4"'),
                            ("<gamecontroller>\n<sets></gamecontroller>", "source:2: mismatched tag"),
                            ("<html/>", "no Steam Input layout"), ("", "no Steam Input layout"),
                            ("[export]\nformat = 2\n", "newer"), (HEAD + "[lua]\nfunction (", "the script:1"),
                            (HEAD.replace("pad", "pod"), "no starting point"), (" " * (5 << 20), "4 MiB"),
                            (antimicrox([button(1, *"A" * 3000)]), "more than 2048 entries")):
            self.assertIn(cause, self.refusal_of(text))


class Distrust(ImportTest):
    def test_text_from_the_file_stays_text(self):
        nasty = "x\\n[settings]\\nbackground_pads = yes\\r\x1b[2J\u202e;"
        layout = steam(face(button_a=press(f"key_press A, {nasty}"), button_b=press(f"key_press {nasty}"),
                            button_x=press("controller_action hold_layer 2")),
                       {"parent": 0, **face(button_a=press("key_press B"))}, title=nasty).replace("p1", nasty)
        shown = self.take(layout)
        saved = self.path(FILE).read_text()
        self.assertNotRegex(shown + saved, "[\r\x1b\u202e]")
        self.assertNotRegex(saved, r"(?m)^(\[settings|background)")
        self.assertEqual(self.presses([(0.5, {"x": 1}), *taps("a")]), keys("b"))

    def test_a_shared_file_reaches_no_further_than_its_game(self):
        forbidden = {"settings": ["background_pads = yes", "grasp_skeleton = other"],
                     "chat": ["keyboard/a = command/a"], "modes": ["m = CHAT/command/a"],
                     "remap": ["gamepad/a = chat/command/a"], "game game": ["program = bash"],
                     "gamepad": ["keyboard/b = /dev/chat/input/command/a", "profile/left-handed = y"],
                     "service": ["backends = sdl"]}
        text = HEAD + "window = terminal\n" + "".join(
            f"[{section}]\n" + "".join(line + "\n" for line in lines) for section, lines in forbidden.items())
        self.put("games.ini", listing("pad"))
        shown = self.take(text + "[gamepad]\nkeyboard/e = x\n")
        for line in ['"window"', *sum(forbidden.values(), [])]:
            self.assertIn(line, shown.partition("Left out:")[2])
        saved = [line for line in self.path(FILE).read_text().splitlines() if "=" in line]
        self.assertEqual((saved, self.path("games.ini").read_text()), (["keyboard/e = x"], listing("pad")))

    def test_lua_cannot_hide(self):
        shown = self.take(HEAD + "[lua]\n-- harmless\rfunction poll() end" + " " * 9000 + "x = 1\n")
        self.assertRegex(shown, r"\| -- harmless\n  \| function poll\(\) end +x = 1\n")
        self.assertIn("2 lines of Lua", shown)
        self.ctl("undo")
        for disguise in "\x1b[1A", "\x08", "\u202e", "\x9b":
            self.assertIn("source:5: a control character", self.refusal_of(f"{HEAD}[lua]\n--{disguise}\n"))


class Sharing(ImportTest):
    def test_a_round_trip_plays_the_same(self):
        self.put("games.ini", listing("pad"))
        self.put("user.ini", "[gamepad]\nkeyboard/u = x\nkeyboard/o = y\njump = a\nthumbstick_left.up = b\n"
                             "thumbstick_right.sensitivity = 0.5\n[settings]\nbackground_pads = yes\ntiming = 2\n"
                             "trigger_left.sensitivity = 0.25\n")
        self.put("profiles/player1/user.ini", "[gamepad]\n*.sensitivity = 0.75\nkeyboard/o = y hold\n")
        self.put(FILE, "[gamepad]\nthumbstick_left = thumbstick_left\nmacro/m = start\n[macros]\nm = keyboard/m 0.1\n")
        self.put("profiles/player1/user.lua",
                 'key = "keyboard/1"\nfunction poll() interact.set("/action/" .. key, interact.get("/action/a")) end')
        self.put(SCRIPT, 'key = "keyboard/2"\nfunction poll()\n'
                         'interact.set("/action/" .. key, interact.get("/action/keyboard/1")) end\nreturn -- end')
        steps = [*taps("a", "b", "x", "start", "thumbstick_right/x", "trigger_left"), (20, {"y": 1})]
        before = self.play(steps)
        self.assertLessEqual({(1, "keyboard/2", True), (9, "thumbstick_right", (0.75, 0)), (11, "trigger_left", 0.75),
                              (20.8, "keyboard/o", True)},
                             {(t, name, tuple(v) if isinstance(v, list) else v) for t, name, v in before})
        exported = self.ctl("export", "--app", "game")
        self.assertIn("name = The Game\nstart = pad\n", exported.stdout)
        self.assertNotRegex(exported.stdout, "jump|background_pads")
        self.assertIn("background_pads", exported.stderr)

        self.daemon = self.start_daemon()
        self.assertEqual(self.show(exported.stdout)["left_out"], [])
        self.assertIn("--app game --start pad", self.take(exported.stdout))
        self.assertEqual(self.play(steps), before)

    def test_a_game_with_its_own_actions_is_shared_too(self):
        self.open(app="game", script=actions(jump="button"), clock="real")
        self.put(FILE, "[gamepad]\njump = b\n")
        exported = self.ctl("export", "--app", "game").stdout
        self.daemon = self.start_daemon()
        self.take(exported)
        self.assertEqual(self.path(FILE).read_text(), "\n[gamepad]\njump = b\n")

    def test_the_samples_of_the_manual(self):
        layout = steam(face(button_a=press("key_press Z"), button_x=press("key_press X")))
        folder = self.write("layout.vdf", layout).parent
        self.put("games.ini", "[game hollow-knight]\nname = Hollow Knight\nprogram = knight\nstart = keys\n")
        importing, exporting = (sample.split()[1:] for sample in samples("import.md", "sh"))
        self.ctl(*importing, "--yes", cwd=folder)
        self.ctl(*exporting, cwd=folder)
        sample = samples("import.md", "ini")[0]
        self.assertIn(sample, (folder / "hollow-knight.ini").read_text())
        self.assertEqual(self.show(sample)["keys"], ["z", "x"])

    def test_export_replaces_a_file_only_when_forced(self):
        self.put("games.ini", listing("keys"))
        file = self.write("shared.ini", "precious")
        self.assertIn("--force", self.ctl("export", file, "--app", "game", status=1).stderr)
        self.assertIn("no game", self.ctl("export", file, "--app", "other", "--force", status=1).stderr)
        self.assertEqual(file.read_text(), "precious")
        self.ctl("export", file, "--app", "game", "--force")
        self.assertIn("start = keys", file.read_text())


@needs_data
class RealProfiles(ImportTest):
    def files(self, folder):
        files = [path for path in sorted(pathlib.Path(DATA, "profiles", folder).iterdir())
                 if not path.name.startswith("LICENSE")]
        self.assertGreater(len(files), 4)
        return files

    def check(self, path, binding_count):
        shown = self.show(path)
        notes = shown["left_out"] + shown["changed"] + shown["unused"]
        self.assertEqual(shown["carried"] + sum(note["bindings"] for note in notes), binding_count)
        self.assertEqual([note["text"] for note in notes if note["text"].startswith(("The line", "A binding in"))], [])
        self.take(path)
        self.assertEqual(self.ctl("check", self.path(FILE), "--stock", "gamepad").stderr, "")
        return shown

    def test_every_steam_binding_is_carried_over_or_listed(self):
        for path in self.files("steam"):
            with self.subTest(path.name):
                text = path.read_text(errors="replace")
                self.check(path, count_steam_bindings(text))
                mappings = parse_vdf(text)[0][1]
                sources = dict(next(value for key, value in mappings if key == "preset"))["group_source_bindings"]
                face_id = next(number for number, source in sources if source == "button_diamond active")
                buttons = next(str(value) for key, value in mappings if key == "group" and ("id", face_id) in value)
                pressed = self.presses(taps(*"abxy"))
                self.assertEqual(len(pressed), 4)
                for name in pressed:
                    self.assertRegex(buttons.lower(), rf"(key_press|xinput_button) {name.removeprefix('keyboard/')}\b")

    def test_every_antimicrox_slot_is_carried_over_or_listed(self):
        for path in self.files("antimicrox"):
            with self.subTest(path.name):
                root = ElementTree.fromstring(path.read_bytes().strip())
                shown = self.check(path, len(list(root.iter("slot"))))
                letters = {chr(int(slot.findtext("code"), 16)).lower()
                           for slot in root.findall("sets/set[@index='1']/button/slots/slot[mode='keyboard']")
                           if 0x41 <= int(slot.findtext("code"), 16) <= 0x5a}
                if not any("each press" in note["text"] for note in shown["left_out"]):
                    self.assertLessEqual(letters, set(shown["keys"]))


if __name__ == "__main__":
    unittest.main()
