"""The add-on for Godot. Keys and the mouse come from an X server, with the service and without it."""
import json
import math
import pathlib
import re
import shutil
import subprocess
import unittest

from godot_game import (APP, PROGRAMS, PROJECT, GodotTest, axis, button, click, event, input_map, key,
                        run_editor)
from harness import BUILD, SOURCE
from manual import page, samples

A, B, X, START, DOWN, RIGHT = 0, 1, 2, 6, 12, 14
SHIFT, ENTER = 4194325, 4194309
ACTIONS = input_map({
    "jump": [key(" "), button(A)],
    "fire": [click(1), axis(5, 1)],
    "left": [key("a"), axis(0, -1)],
    "right": [key("d"), axis(0, 1)],
    "up": [key("w"), axis(1, -1)],
    "down": [key("s"), axis(1, 1)],
    "next": [click(4)],
    "chat": [event("InputEventKey", keycode=ENTER)],
})
VECTOR = 'Input.get_vector("left", "right", "up", "down")'
PLAYER = "Interact.get_player()"
SCREEN = 'probe.get_node_or_null("/root/InteractRebindScreen")'
EXAMPLE = {path.name: path.read_text() for path in (SOURCE / "client/godot/example").iterdir() if path.is_file()}
RED, BLUE = (240, 96, 88), (88, 184, 255)


class Cases:
    """Each holds with the service and without it."""

    def vector(self, expression=VECTOR):
        return self.game.run(f"var v = {expression}\nreturn [snappedf(v.x, 0.001), snappedf(v.y, 0.001)]")

    def add_control(self, kind):
        self.game.run(f"var control = {kind}.new()\ncontrol.name = 'Control'\ncontrol.size = Vector2(200, 100)\n"
                      "probe.get_tree().current_scene.add_child(control)")
        return "probe.get_tree().current_scene.get_node('Control')"

    def test_the_input_map_is_the_default_and_each_press_is_heard_once(self):
        self.start(ACTIONS)
        self.x.do("key space")
        self.assert_heard("+jump -jump")
        self.x.do("mousemove 400 300 click 1")
        self.assert_heard("+fire -fire")
        self.x.do("click 4")
        self.assert_heard("+next -next")
        self.x.do("keydown w keydown d")
        self.wait_until_equal(self.vector, [0.707, -0.707])

    def test_a_remap_moves_the_action_and_the_event_is_the_key_itself(self):
        self.start(ACTIONS, user="[keyboard]\njump = j\n")
        self.x.do("key space key j")
        self.assert_heard("+jump -jump")
        self.assertEqual(self.game.ask("probe.last_press.as_text_physical_keycode()"), "J")
        self.assertEqual(self.game.ask("InputMap.action_get_events('jump')[0].as_text_physical_keycode()"), "Space")

    def test_a_remapped_key_or_button_holds_its_action_for_as_long_as_it_is_down(self):
        self.start(ACTIONS, user="[keyboard]\nright = j\n[mouse]\nfire = button/right\n")
        self.x.do("mousemove 400 300")
        for action, down, up in ("right", "keydown j", "keyup j"), ("fire", "mousedown 3", "mouseup 3"):
            self.x.do(down)
            self.assert_heard(f"+{action}")
            self.assertTrue(self.game.ask(f"Input.is_action_pressed('{action}')"))
            self.x.do(up)
            self.assert_heard(f"-{action}")
            self.assertEqual(self.game.ask(f"InputMap.action_get_events('{action}').size()"), 2)

    def test_each_key_of_one_frame_carries_its_own_action(self):
        self.start(ACTIONS)
        self.game.run("OS.execute('xdotool', ['keydown', 'w', 'keydown', 'd'])")
        self.assert_heard("+up +right", process="+right +up", physics="+right +up")
        self.assertEqual(self.game.ask("probe.last_press.as_text_physical_keycode()"), "D")

    def hear_early(self, reports, events):
        """Within one frame, a keyboard reports to the daemon, and only then does the window get the events.

        That is the order when the service reads event nodes. Returns the actions that each event has carried.
        """
        return self.game.run(f"""var keyboard = {{"device": "early", "class": "keyboard"}}
Interact.call_method("device.add", keyboard)
await probe.settle()
for values in {json.dumps(reports)}:
    Interact.call_method("device.set", {{"device": "early", "values": values}})
var carried = []
for event in [{", ".join(f"str_to_var({text!r})" for text in events)}]:
    Input.parse_input_event(event)
    Input.flush_buffered_events()
    carried.append(probe.get_actions().filter(event.is_action_pressed))
return carried""")

    def test_keys_that_are_heard_before_the_window_gets_them_carry_their_own_actions(self):
        self.start(ACTIONS, user="[keyboard]\njump = j\n[remap]\nkeyboard/a = keyboard/k\n")
        carried = self.hear_early([{name: True} for name in "qwjkd"], [key(name, pressed=True) for name in "qwjkd"])
        self.assertEqual(carried, [[], ["up"], ["jump"], ["left"], ["right"]])
        self.assert_heard("+up +jump +left +right", process="+jump +left +right +up", physics="+jump +left +right +up")

    def test_keys_of_one_report_carry_no_action_of_each_other(self):
        self.start(ACTIONS, user="[keyboard]\njump = j\n")
        carried = self.hear_early([dict.fromkeys("jwd", True)], [key(name, pressed=True) for name in "jwd"])
        self.assertEqual(carried, [[], ["up"], ["right"]])
        self.wait_until("probe.heard.input", ["+up", "+right", "+jump"])

    def test_a_modifier_does_not_carry_the_action_of_its_chord(self):
        self.start(input_map({"save": [key("s", shift_pressed=True)]}), user="[keyboard]\nsave = shift + j\n")
        shift = event("InputEventKey", physical_keycode=SHIFT, location=1, pressed=True)
        carried = self.hear_early([{"leftshift": True}, {"j": True}], [shift, key("j", pressed=True, shift_pressed=True)])
        self.assertEqual(carried, [[], ["save"]])

    def test_holds_and_toggles(self):
        self.start(ACTIONS, user="[keyboard]\njump = space hold 1\n[settings]\nfire.toggle = yes\n")
        self.x.do("key space mousemove 400 300 click 1")
        self.assert_heard("+fire")
        self.x.do("click 1")
        self.assert_heard("-fire")
        self.x.do("keydown space")
        self.assert_heard("+jump")
        self.x.do("keyup space")
        self.assert_heard("-jump")

    def test_a_stick_has_the_dead_zones_of_godot(self):
        self.start(ACTIONS)
        self.plug()
        self.push(0, 0.6)
        self.push(1, -0.1)
        length = math.hypot(0.6, 0.1)
        factor = (length - 0.2) / 0.8 / length
        expected = [round(0.6 * factor, 3), round(-0.1 * factor, 3)]
        self.wait_until_equal(self.vector, expected)
        self.assertEqual(self.vector(VECTOR.replace("Input", PLAYER)), expected)
        for reader in "Input", PLAYER:
            self.assertAlmostEqual(self.game.ask(f"{reader}.get_axis('left', 'right')"), 0.5, places=4)
            self.assertFalse(self.game.ask(f"{reader}.is_action_pressed('up')"))
        self.push(1, 0)
        for position, strength in (1, 1), (0.4, 0.25), (-1, -1), (0, 0):
            self.push(0, position)
            self.wait_until_equal(self.vector, [strength, 0])

    def test_a_click_on_a_button_presses_it_and_is_not_unhandled(self):
        self.start(ACTIONS)
        control = self.add_control("CheckBox")
        self.x.do("mousemove 50 50 click 1")
        self.assert_heard("+fire -fire", unhandled="")
        self.assertEqual(self.game.ask("probe.last_press.position.x"), 50)
        self.assertTrue(self.game.ask(f"{control}.button_pressed"))
        self.x.do("key space")  # ui_accept, and also jump
        self.wait_until(f"{control}.button_pressed", False)

    def test_typing_works_no_action_but_enter_is_heard(self):
        self.start(ACTIONS, user="[settings]\njump.toggle = yes\n")
        control = self.add_control("LineEdit")
        self.game.run(f"{control}.grab_focus()\nawait probe.settle()")
        self.x.do("key w a space d Left BackSpace")
        self.wait_until(f"{control}.text", "wad")
        self.assertEqual(self.game.ask("probe.heard.process"), [])
        self.x.do("key Return")
        self.wait_until("probe.heard.process", ["+chat", "-chat"])
        self.game.run(f"{control}.release_focus()\nawait probe.settle()\nprobe.forget()")
        self.x.do("key space")
        self.assert_heard("+jump")

    def test_changes_to_the_input_map_become_the_defaults(self):
        self.start(ACTIONS, user="[keyboard]\nnew = n\n")
        self.game.run("""var event = InputEventKey.new()
event.physical_keycode = KEY_K
InputMap.action_erase_events("jump")
InputMap.action_add_event("jump", event)
InputMap.add_action("new")
InputMap.erase_action("left")
await probe.settle()""")
        self.x.do("key space key a key k")
        self.assert_heard("+jump -jump")
        self.x.do("key n")
        self.assert_heard("+new -new")
        self.game.run("InputMap.action_get_events('jump')[0].physical_keycode = KEY_L\nawait probe.settle()")
        self.x.do("key k keydown d")
        self.assert_heard("+right")
        self.x.do("keyup d key l")
        self.wait_until("probe.heard.input", ["-right", "+jump", "-jump"])
        self.game.run("InputMap.load_from_project_settings()\nawait probe.settle()\nprobe.forget()")
        self.x.do("key l key a")
        self.assert_heard("+left -left")

    def test_a_games_own_rebind_menu_gets_the_stick_that_was_moved(self):
        self.start(ACTIONS, files={"menu.gd": MENU})
        self.plug()
        self.game.run("probe.add_child(load('res://menu.gd').new())")
        self.push(0, -0.8)
        self.wait_until_equal(lambda: sorted(self.game.ask("probe.get_child(0).seen")),
                              ["axis 0", "left 0.75 -0.75"])

    def test_a_keymap_that_the_game_saves_loads_and_saves_again_stays_the_same(self):
        self.start(ACTIONS, files={"keymap.gd": KEYMAP})
        saved = self.game.ask("load('res://keymap.gd').save()")
        self.load_keymap(saved)
        self.assertEqual(self.game.ask("load('res://keymap.gd').save()"), saved)
        self.check_keymap()

    def test_a_keymap_that_is_saved_during_a_press_keeps_its_other_keys(self):
        self.start(input_map({"jump": [key(" "), key("j"), button(A)]}), files={"keymap.gd": KEYMAP})
        self.game.run("probe.add_child(load('res://keymap.gd').new())")
        self.x.do("key j")
        self.assert_heard("+jump -jump")
        self.load_keymap(self.game.ask("probe.get_child(0).saved"))
        self.check_keymap()

    def test_a_keymap_that_is_saved_during_a_remapped_press_has_the_defaults(self):
        self.start(ACTIONS, files={"keymap.gd": KEYMAP}, user="[keyboard]\njump = j\n")
        defaults = self.game.ask("load('res://keymap.gd').save()")
        self.game.run("probe.add_child(load('res://keymap.gd').new())")
        self.x.do("key j")
        self.assert_heard("+jump -jump")
        self.assertEqual(self.game.ask("load('res://keymap.gd').save()"), defaults)
        self.load_keymap(self.game.ask("probe.get_child(0).saved"))
        self.assertEqual(self.game.ask("load('res://keymap.gd').save()"), defaults)

    def load_keymap(self, saved):
        self.game.run(f"load('res://keymap.gd').restore({saved!r})\nawait probe.settle()")

    def check_keymap(self):
        self.plug()
        self.x.do("key space")
        self.assert_heard("+jump -jump")
        self.tap(A)
        self.assert_heard("+jump -jump")

    def test_the_game_presses_and_releases_actions_itself(self):
        self.start(ACTIONS)
        at_frame_start = "await probe.get_tree().process_frame\n"  # _process would miss a call that came after it
        self.game.run(at_frame_start + "Input.action_press('jump')")
        self.assert_heard("+jump", input="", unhandled="")
        self.x.do("keydown d")
        self.assert_heard("+right")
        self.game.run(at_frame_start + "Input.action_release('right')")
        self.assert_heard("-right", input="", unhandled="")
        self.x.do("keyup d")
        self.assert_heard("-right", process="", physics="")

    def test_a_held_key_outlasts_a_new_action(self):
        self.start(ACTIONS)
        self.x.do("keydown d")
        self.assert_heard("+right")
        self.game.run("InputMap.add_action('new')")
        self.assert_heard("")
        self.x.do("keyup d")
        self.assert_heard("-right")
        self.wait_until("Interact.call_method('binding.list').result.actions[-1].name", "new")

    def test_the_wheel_taps_an_action_that_also_has_a_stick(self):
        self.start(input_map({"zoom": [click(4), axis(3, -1)]}))
        self.x.do("mousemove 400 300")
        for _ in range(2):
            self.x.do("click 4")
            self.assert_heard("+zoom -zoom")

    def test_losing_the_focus_releases_and_the_key_works_again(self):
        self.start(ACTIONS)
        self.x.do("keydown d")
        self.assert_heard("+right")
        terminal = self.spawn(["xterm"], env=self.env, stderr=subprocess.DEVNULL)
        self.wait_until("Input.is_action_pressed('right')", False)
        self.wait_until("probe.get_window().has_focus()", False)
        self.x.do("keyup d")
        terminal.kill()
        self.wait_for_focus()
        self.game.run("probe.forget()")
        self.x.do("keydown d")
        self.assert_heard("+right")

    def test_prompts_icons_and_rumble_follow_the_device(self):
        self.start(ACTIONS)
        self.assertEqual(self.game.ask(f"{PLAYER}.get_active_device()"), "keyboard")
        self.wait_until(f"{PLAYER}.get_prompt('jump')", "Space")
        self.plug()
        self.tap(A)
        self.wait_until(f"{PLAYER}.get_prompt('jump')", "A")
        self.assertEqual(self.game.ask(f"str({PLAYER}.get_icon('jump', 40).get_size())"), "(40.0, 40.0)")
        self.assertIsNone(self.game.ask(f"{PLAYER}.get_icon('next')"))
        self.game.run(f"{PLAYER}.vibrate(0.5, 100)")
        self.wait_until_equal(lambda: self.vector("Input.get_joy_vibration_strength(0)"), [0.5, 0.5])
        self.game.run(f"{PLAYER}.stop_haptics()")
        self.wait_until_equal(lambda: self.vector("Input.get_joy_vibration_strength(0)"), [0, 0])

    def test_actions_for_each_pad_stay_apart_and_share_the_keyboard(self):
        self.start(input_map({"one": [key("a"), button(A, 0)], "two": [key("l"), button(A, 1)],
                              "pause": [key("p"), button(START)]}))
        for pad, action in enumerate(["one", "two"]):
            self.plug(pad)
            self.tap(A, pad=pad)
            self.assert_heard(f"+{action} -{action}")
        self.game.run("Interact.call_method('binding.set', {'class': 'keyboard', 'action': 'pause', 'inputs': 'o'})\n"
                      "await probe.settle()")
        self.x.do("key p key l")
        self.assert_heard("+two -two")
        self.tap(START, pad=1)
        self.assert_heard("+pause -pause")
        self.x.do("key a")
        self.assert_heard("+one -one")

    def open_screen(self):
        self.game.run("Interact.show_rebind_screen()\nawait probe.settle()\nprobe.forget()")
        self.assertTrue(self.game.ask("probe.get_tree().paused"))

    def capture(self, start, press, prompt):
        start()
        self.wait_until(f"{SCREEN}._capturing != null")
        self.game.run("await probe.settle()")
        press()
        self.wait_until(f"{SCREEN}._capturing == null")
        self.assertEqual(self.game.ask("probe.get_viewport().gui_get_focus_owner().tooltip_text"), prompt)

    def point_at(self, control):
        self.x.do("mousemove %d %d" % tuple(self.vector(
            f"{control}.get_global_transform_with_canvas() * ({control}.size / 2)")))

    def test_the_rebind_screen_by_keyboard(self):
        self.start(ACTIONS)
        self.open_screen()
        self.capture(lambda: self.x.do("key Return"), lambda: self.x.do("key Escape"), "Space")
        self.capture(lambda: self.x.do("key Return"), lambda: self.x.do("key w"), "W")
        self.assertEqual(self.game.ask(f"{SCREEN}._note.text"), "That also works: Up")
        self.capture(lambda: self.x.do("key Right Return"), lambda: self.x.do("key j"), "J")
        self.x.do("key Left Delete Escape")
        self.wait_until("probe.get_tree().paused", False)
        self.assert_heard("")
        self.x.do("key space key j")
        self.assert_heard("+jump -jump")
        self.assertRegex((self.home / f".config/interact/profiles/player1/apps/{APP}.ini").read_text(), r"jump = j\n")

    def test_the_rebind_screen_by_pad(self):
        self.start(ACTIONS)
        self.plug()
        self.open_screen()
        self.capture(lambda: self.tap(A), lambda: self.tap(X), "Space")
        self.capture(lambda: self.tap(RIGHT, RIGHT, A), lambda: self.tap(B), "B")
        self.tap(RIGHT, RIGHT, A, B)
        self.wait_until("probe.get_tree().paused", False)
        self.tap(A, B)
        self.assert_heard("+jump")

    def test_the_rebind_screen_by_mouse(self):
        self.start(ACTIONS, user="[keyboard]\nof_another_game = n\n")
        self.open_screen()
        cell = f"{SCREEN}._table.cells[0]"
        self.point_at(cell)
        self.capture(lambda: self.x.do("click 1"), lambda: self.x.do("click 2"), "Middle Click")
        self.x.do("click 3")
        self.wait_until(f"{cell}.text", "+")
        toggle = f"{SCREEN}._table._toggles.jump"
        self.point_at(toggle)
        self.x.do("click 1")
        self.wait_until(f"{toggle}.button_pressed")
        self.point_at(f"{SCREEN}._reset")
        self.x.do("click 1 click 1")
        self.wait_until(f"[{cell}.tooltip_text, {toggle}.button_pressed]", ["Space", False])
        self.assertIn("of_another_game", (self.home / ".config/interact/user.ini").read_text())

    def test_two_players_join_the_example_and_move(self):
        self.start(files=EXAMPLE, draws=True)
        self.assertIsNone(self.x.find(*RED))
        self.x.do("key space")
        start = self.wait_for(lambda: self.x.find(*RED))
        self.plug()
        self.tap(A)
        self.wait_for(lambda: self.x.find(*BLUE))
        self.push(1, 1)
        self.wait_for(lambda: (place := self.x.find(*BLUE)) and place[1] > 350)
        self.assertEqual(self.x.find(*RED), start)
        self.tap(START)
        self.wait_until(f"{SCREEN} != null and {SCREEN}._player.number == 2")


class WithTheService(Cases, GodotTest):
    backends = "x11"

    def test_the_player_rebinds_from_outside_and_a_pad_that_godot_lacks_plays(self):
        self.start(ACTIONS)
        self.ctl("bind", "--app", APP, "gamepad", "jump", "y")
        pad = self.connect()
        pad.add("gamepad", shared=True)
        pad.set("gamepad", y=True)
        self.assert_heard("+jump")
        self.assertEqual(self.game.ask(f"{PLAYER}.get_prompt('jump')"), "Y")

    def test_the_button_that_closes_the_rebind_screen_is_no_press_when_the_service_is_late(self):
        self.start(ACTIONS, user="[gamepad]\njump = b\n")
        self.plug()
        self.tap(X)
        self.open_screen()
        self.game.run(f"""OS.execute("sh", ["-c", "kill -STOP {self.daemon.process.pid}"])
OS.create_process("sh", ["-c", "sleep 0.1; kill -CONT {self.daemon.process.pid}"])
await probe.feed(InputEventJoypadButton.new(), {{button_index = {B}, pressed = true}})""")
        self.wait_until("probe.get_tree().paused", False)
        self.hold(B, False)
        self.x.do("key a")
        self.assert_heard("+left -left")

    def test_the_projects_name_is_the_games_title_as_far_as_it_fits(self):
        self.start(ACTIONS + f'[application]\nconfig/name="A{"я" * 100}"\n')
        self.assertEqual([(app["app"], app["name"]) for app in self.ctl_json("apps")[0]], [(APP, "A" + "я" * 63)])

    def test_the_game_goes_on_when_the_service_dies(self):
        self.start(ACTIONS)
        pad = self.connect()
        pad.add("gamepad", shared=True)
        pad.set("gamepad", a=True)
        self.assert_heard("+jump")
        self.x.do("keydown w")
        self.assert_heard("+up")
        self.daemon.kill()
        self.assert_heard("-jump")
        self.x.do("keyup w")
        self.assert_heard("-up")
        self.x.do("key a")
        self.assert_heard("+left -left")


class WithoutTheService(Cases, GodotTest):
    def test_every_kind_of_event_and_any_name(self):
        self.start(input_map({
            "Save game": [key("s", ctrl_pressed=True)], "save.game": [click(1, shift_pressed=True)],
            'прыжок; "1"\n[x]': [event("InputEventKey", keycode=ord("Q"))],
            "sneak": [event("InputEventKey", physical_keycode=SHIFT, location=2)], "unbound": []}))
        self.x.do("key s mousemove 400 300 click 1 key ctrl+s")
        self.wait_until("probe.heard.input", ["+Save game", "-Save game"])
        self.game.run("probe.forget()")
        self.x.do("keydown Shift_L click 1 keyup Shift_L key q key 62")
        self.wait_until("probe.heard.input.filter(func(change): return change[0] == '+')",
                        ["+save.game", '+прыжок; "1"\n[x]', "+sneak"])

    def test_every_key_has_the_position_that_the_x_server_gives_it(self):
        self.start()
        header = pathlib.Path("/usr/include/linux/input-event-codes.h").read_text()
        codes = {name.lower(): int(code) for name, code in re.findall(r"#define KEY_(\w+)\s+(\d+)", header)}
        names = [name for name, code in codes.items() if 1 <= code <= 83 or 86 <= code <= 88 or 96 <= code <= 111
                 and name not in ("linefeed", "sysrq")]
        for name in names:
            self.x.do(f"keydown {codes[name] + 8:03}")
            self.wait_until(f"{PLAYER}.get_value('/dev/keyboard/input/{name}')")
            self.x.do(f"keyup {codes[name] + 8:03}")

    def test_keys_follow_a_french_layout(self):
        subprocess.run(["setxkbmap", "fr"], env=self.env, check=True)
        self.start(input_map({"up": [key("w")], "map": [event("InputEventKey", keycode=ord("M"))]}))
        self.x.do("key z")
        self.assert_heard("+up -up")
        self.x.do("key m")
        self.assert_heard("+map -map")
        self.assertEqual(self.game.ask(f"[{PLAYER}.get_prompt('up'), {PLAYER}.get_prompt('map')]"), ["Z", "M"])

    def test_a_held_key_repeats_and_a_shortcut_hears_its_action(self):
        self.start(ACTIONS, user="[keyboard]\njump = j\n")
        control = self.add_control("CheckBox")
        self.game.run(f"""var event = InputEventAction.new()
event.action = "jump"
{control}.shortcut = Shortcut.new()
{control}.shortcut.events = [event]""")
        self.x.do("keydown j")
        self.wait_until(f"{control}.button_pressed")
        self.wait_until("probe.repeats.count('jump') > 1")
        self.assertEqual(self.game.ask("[Input.is_action_pressed('jump'), InputMap.action_get_events('jump').size()]"),
                         [True, 3])

    def test_a_second_pad_gets_its_actions_while_the_game_runs(self):
        agile = "[input_devices]\nbuffering/agile_event_flushing=true\n"
        self.start(input_map({"one": [axis(0, 1, 0)]}) + agile)
        self.game.run("""var event = InputEventJoypadMotion.new()
event.device = 1
event.axis_value = 1
InputMap.add_action("two")
InputMap.action_add_event("two", event)""")
        self.wait_until("Interact.get_players().size()", 2)
        for pad, action in enumerate(["one", "two"]):
            self.plug(pad)
            self.push(0, 0.5, pad)
            self.assert_heard(f"+{action}")

    def test_keys_work_in_a_second_window(self):
        self.start(ACTIONS + "[display]\nwindow/subwindows/embed_subwindows=false\n")
        self.game.run("var window = Window.new()\nwindow.name = 'Second'\nprobe.add_child(window)")
        self.wait_until("probe.get_node('Second').has_focus()")
        self.game.run("await probe.settle()")
        self.x.do("key space")
        self.assert_heard("+jump -jump", input="", unhandled="")

    def test_the_manuals_samples(self):
        own = '[interact]\naction_script="res://actions.lua"\nbindings="res://bindings.ini"\n'
        self.start(ACTIONS + own, {
            "actions.lua": samples("godot.md", "lua")[0], "bindings.ini": samples("godot.md", "ini")[0]})
        for text in samples("godot.md", "gdscript"):
            self.assertEqual(self.game.run(f"var script = GDScript.new()\nscript.source_code = {text!r}\n"
                                           "return script.reload()"), 0, text)
        self.x.do("keydown space")
        self.wait_until(f"{PLAYER}.is_action_pressed('smash')")
        self.game.run(f"{PLAYER}.get_value('look')\nprobe.set_meta('sum', Vector2.ZERO)\n"
                      "probe.get_tree().process_frame.connect(func(): probe.set_meta('sum', probe.get_meta('sum') + "
                      f"{PLAYER}.get_value('look')))")
        self.game.run("for step in 3:\n    await probe.feed(InputEventMouseMotion.new(), {screen_relative = Vector2(5, 2)})")
        self.wait_until_equal(lambda: self.vector("probe.get_meta('sum')"), [15, -6])

    def test_the_manual_has_each_method_signal_and_setting(self):
        source = "".join((SOURCE / "client/godot/interact" / name).read_text() for name in ("interact.gd", "player.gd"))
        names = re.findall(r"^(?:func|signal|var) ([a-z]\w+)", source, flags=re.M) + SETTINGS
        self.assertGreater(len(names), 30)
        self.assertEqual([name for name in names if f"`{name}" not in page("godot.md")], [])

    def test_after_a_bad_script_godot_works_the_input_map_itself(self):
        self.expected_complaints = [r"Interact: res://bad.lua:2: "]
        self.start(ACTIONS + '[interact]\naction_script="res://bad.lua"\n', {"bad.lua": "\n("})
        self.x.do("key space")
        self.assert_heard("+jump -jump")
        self.assertEqual(self.game.ask(f"[Interact.is_active(), {PLAYER}.get_prompt('jump')]"), [False, ""])

    def test_without_the_library_godot_works_the_input_map_itself(self):
        project = self.make_project(ACTIONS)
        (project / ".godot/extension_list.cfg").unlink()
        self.launch([PROGRAMS / "godot", "--path", project])
        self.x.do("key space")
        self.assert_heard("+jump -jump")
        self.assertEqual(self.game.run(f"await Interact.show_rebind_screen()\n{PLAYER}.vibrate(1, 1)\n"
                                       f"return [Interact.is_active(), {PLAYER}.get_icon('jump')]"), [False, None])

    def test_a_saved_keymap_also_works_without_the_library(self):
        self.start(ACTIONS, files={"keymap.gd": KEYMAP})
        saved = self.game.ask("load('res://keymap.gd').save()")
        self.game.quit()
        project = self.home / "project"
        (project / ".godot/extension_list.cfg").unlink()
        self.launch([PROGRAMS / "godot", "--path", project])
        self.load_keymap(saved)
        self.assertFalse(self.game.ask("Interact.is_active()"))
        self.check_keymap()

    def test_a_saved_keymap_works_for_an_action_that_is_left_to_godot(self):
        self.start(ACTIONS, files={"keymap.gd": KEYMAP})
        self.game.run("""var keymap = load("res://keymap.gd")
for event in str_to_var(keymap.save()):
    InputMap.action_add_event("ui_accept", event)
keymap.restore(keymap.save())""")
        self.plug()
        self.hold(A)
        self.assertTrue(self.game.ask("Input.is_action_pressed('ui_accept')"))

    def test_a_game_that_has_only_ui_actions_is_told_what_to_do(self):
        self.expected_complaints = ["nothing to rebind.*Input Map"]
        self.start()
        self.open_screen()

    def test_mistakes_are_named(self):
        self.expected_complaints = ["no player 2", "jmup", "haptic.play: .*nonesuch"]
        self.start(ACTIONS)
        self.game.run(f"Interact.get_player(2)\n{PLAYER}.get_prompt('jmup')\n{PLAYER}.play_haptic('nonesuch')\n"
                      "await probe.settle()")
        self.assertEqual(self.game.ask("Interact.call_method('nonesuch').error.code"), "unknown_method")
        self.assertEqual(self.game.ask("(await Interact.call_method_async('status')).result.protocol"), 1)

    def test_switching_it_on_in_the_editor_is_enough_and_the_game_exports(self):
        project = self.make_project(files={
            "project.godot": re.sub(r"\[autoload\]\n.*\n|\[interact\]\n.*\n", "", PROJECT) + ACTIONS +
            '[interact]\nbindings="res://own.ini"\n[editor_plugins]\nenabled=["res://addons/hand/plugin.cfg"]\n',
            "own.ini": "\ufeff[Keyboard]\r\n  Jump\u00a0= j ; as some editors save it\r\n",
            "addons/hand/plugin.cfg": '[plugin]\nname="Hand"\ndescription=""\nauthor=""\nversion=""\nscript="hand.gd"',
            "addons/hand/hand.gd": HAND,
            "export_presets.cfg": PRESET})
        printed = run_editor(project, "--editor")
        self.assertNotIn("SCRIPT ERROR", printed)
        self.assertCountEqual(re.findall(r"^shown: (\w+)", printed, flags=re.M), SETTINGS)
        self.assertIn('app="godot.probe"', (project / "project.godot").read_text())
        shipped = self.scratch()
        run_editor(project, "--export-release", "Linux", shipped / "game")
        shutil.rmtree(project)
        self.assertEqual({path.name for path in shipped.iterdir()},
                         {"game", "game.pck", *(path.name for path in BUILD.glob("addons/interact/bin/*"))})
        self.launch([shipped / "game"])
        self.x.do("key space key j")
        self.assert_heard("+jump -jump")


# As a game's own rebind menu does, it looks for a stick that is pushed far enough.
MENU = """extends Node

var seen: Array[String] = []

func _input(event: InputEvent) -> void:
    if event is InputEventJoypadMotion and absf(event.axis_value) > 0.5:
        seen.append("axis %d" % event.axis)
    if event.is_action_pressed("left"):
        var vector := Input.get_vector("left", "right", "up", "down")
        seen.append("left %.2f %.2f" % [event.get_action_strength("left"), vector.x])
"""
KEYMAP = """extends Node

var saved := ""

func _input(event: InputEvent) -> void:
    if event.is_pressed():
        saved = save()

static func save() -> String:
    return var_to_str(InputMap.action_get_events("jump"))

static func restore(text: String) -> void:
    InputMap.action_erase_events("jump")
    for event: InputEvent in str_to_var(text):
        InputMap.action_add_event("jump", event)
"""

# An editor plugin that ticks the add-on's box, as a developer would.
SETTINGS = re.findall(r'^\t"(\w+)": \[', (SOURCE / "client/godot/interact/settings.gd").read_text(), flags=re.M)
# It enables the add-on while Project Settings is open, and prints what that then shows under Interact.
HAND = """@tool
extends EditorPlugin

func _ready() -> void:
    await EditorInterface.get_resource_filesystem().filesystem_changed
    if not EditorInterface.is_plugin_enabled("interact"):
        var dialog := find(EditorInterface.get_base_control(), "ProjectSettingsEditor")[0]
        var inspector := find(dialog, "SectionedInspector")[0]
        inspector.call("update_category_list")
        EditorInterface.set_plugin_enabled("interact", true)
        print_settings(inspector)
        ProjectSettings.save()
        get_tree().quit()

func find(parent: Node, type: String) -> Array[Node]:
    return parent.find_children("*", type, true, false)

func print_settings(inspector: Node) -> void:
    var item: TreeItem = find(inspector, "Tree")[0].get_root()
    while item and item.get_text(0) != "Interact":
        item = item.get_next_in_tree()
    if not item:
        return
    item.select(0)
    # The list would otherwise be made only once it is drawn.
    var list: EditorInspector = find(inspector, "EditorInspector")[0]
    var section := list.get_edited_object()
    list.edit(null)
    list.edit(section)
    for property: EditorProperty in find(inspector, "EditorProperty"):
        print("shown: ", property.get_edited_property())
"""
PRESET = f"""[preset.0]
name="Linux"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="{PROGRAMS}/godot-template-release"
binary_format/architecture="x86_64"
"""

if __name__ == "__main__":
    unittest.main()
