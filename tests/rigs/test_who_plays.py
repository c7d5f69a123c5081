"""Which player gets a device, by the order of use and by stored rules. This runs in the kernel rig."""
import json
import shutil
import unittest

import evdev

import desk_models as desk
import uinput_devices as models
from emulating import EmulateTest
from harness import SOURCE, actions
from untidy_desk import TAP, DeskTest

JUMP = "/action/jump"


class WhoPlays(DeskTest):
    def start_game(self, **more):
        self.start(**more)
        return self.listen(stock="platformer", players=2)

    def jumps(self, game):
        return [game.values(JUMP, player).count(True) for player in (1, 2)]

    def expect_jumps(self, game, *counts):
        self.wait_until_equal(lambda: self.jumps(game), list(counts))

    def test_pads_are_players_in_the_order_of_picking_up_whatever_else_is_there(self):
        for model in desk.IDLE_DEVICES:
            self.plug(model)
        second, first = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        game = self.start_game()
        self.wait_for_devices(game, *["gamepad"] * 4)
        first.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 1, 1)
        self.assertEqual(game.events("player.left"), [])

    def test_a_pin_comes_first(self):
        self.plug(desk.REMAPPERS_PAD, port="pinned")
        pad = self.plug(models.XBOX, port="usb-1")
        game = self.start_game(files={"interactd.ini": "[device a]\nmatch = pinned\nplayer = 1\n"})
        pad.tap("BTN_A")
        self.expect_jumps(game, 0, 1)

    def test_the_copy_of_a_grabbed_pad_plays_in_its_place(self):
        original = self.plug(models.XBOX, port="usb-1")
        remapper = evdev.InputDevice(original.node)
        self.addCleanup(remapper.close)
        remapper.grab()
        copy = self.plug(desk.REMAPPERS_PAD)
        second = self.plug(models.XBOX, port="usb-2")
        game = self.start_game()
        for device in original, copy:
            device.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 1, 1)

    def test_a_remapper_that_starts_in_mid_game_keeps_its_pads_player(self):
        original, second = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        game = self.start_game()
        original.tap("BTN_A")
        self.expect_jumps(game, 1, 0)
        remapper = evdev.InputDevice(original.node)
        self.addCleanup(remapper.close)
        remapper.grab()
        copy = self.plug(desk.REMAPPERS_PAD)
        self.wait_for_devices(game, *["gamepad"] * 3)
        copy.tap("BTN_A")
        self.expect_jumps(game, 2, 0)
        second.tap("BTN_A")
        self.expect_jumps(game, 2, 1)

    def test_a_pad_and_steams_copy_are_one_player_whichever_is_read_first(self):
        pad, copy = self.plug(models.XBOX, port="usb-1"), self.plug(desk.STEAMS_PAD)
        second = self.plug(models.DUALSHOCK, port="usb-2")
        self.start()
        for order in (pad, copy), (copy, pad):
            game = self.listen(stock="platformer", players=2)
            for _ in range(4):
                with self.frozen_daemon():  # so that a slow machine does not part the two
                    for device in order:
                        device.tap("BTN_A")
                self.wait_until_idle()
            second.tap("BTN_SOUTH")
            self.expect_jumps(game, 4, 1)
            listed = {device["name"]: device for device in game.call("device.list")}
            self.assertEqual([device["port"] for device in listed.values() if device["player"] == 1],
                             ["usb-1"])
            game.close()

    def test_steams_pad_plays_where_it_is_the_only_one(self):
        game = self.start_game()
        pad = self.plug(desk.STEAMS_PAD)
        self.wait_for_devices(game, "gamepad")
        pad.tap("BTN_A")
        self.expect_jumps(game, 1, 0)

    def test_a_recording_of_such_a_desk_replays_with_the_same_players(self):
        self.plug(desk.REMAPPERS_PAD)
        pad = self.plug(models.DUALSHOCK, port="usb-1")
        self.start()
        recorder = self.listen(assign="manual")
        recorder.call("device.record")
        pad.report(BTN_SOUTH=1, BTN_TL2=1)
        self.wait_for(lambda: [line for line in recorder.events("record")
                               if line.get("values", {}).get("a")])
        lines = "".join(json.dumps({key: value for key, value in line.items() if key != "event"}) + "\n"
                        for line in recorder.events("record"))
        played = self.ctl_json("replay", self.write("desk.jsonl", lines), "--stock", "platformer",
                               "--players", 2)
        self.assertEqual([line["player"] for line in played if line.get("path") == JUMP], [1])


class Emulating(EmulateTest):
    def wait_until_space_does_nothing(self, keyboard, pad, virtual):
        """A tap of the pad follows each tap of the key, to show that the key has been read."""
        def does_nothing():
            presses, marks = (len(virtual.values(name)) for name in ("BTN_A", "BTN_X"))
            keyboard.tap("KEY_SPACE")
            pad.tap("BTN_X")
            self.wait_until_equal(lambda: len(virtual.values("BTN_X")), marks + 2)
            return len(virtual.values("BTN_A")) == presses
        self.wait_for(does_nothing)

    def test_players_keep_their_pads_when_the_daemon_comes_back(self):
        late, early = (self.plug(models.XBOX, port=f"usb-{number}") for number in (1, 2))
        self.start()
        one, _ = self.emulate("--players", "2")
        early.tap("BTN_A")
        self.expect_values(one, "BTN_A", [1, 0])
        self.wait_until_idle()  # the press goes out before emulate is told whose pad that is
        self.daemon.kill()
        self.start(home=self.daemon.socket.parent)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.wait_until_it_plays()
        one, two = (self.find_virtual(f"interact-emulate/{player}") for player in (1, 2))
        late.tap("BTN_B")
        early.tap("BTN_X")
        self.expect_values(two, "BTN_B", [1, 0])
        self.expect_values(one, "BTN_X", [1, 0])

    def test_the_keyboard_plays_beside_a_remappers_pad_until_that_is_used(self):
        copy, keyboard = self.plug(desk.REMAPPERS_PAD), self.plug(models.KEYBOARD)
        self.start()
        (virtual,) = self.emulate("--keyboard")
        keyboard.tap("KEY_SPACE")
        self.expect_values(virtual, "BTN_A", [1, 0])
        copy.tap("BTN_B")
        self.expect_values(virtual, "BTN_B", [1, 0])
        self.wait_until_space_does_nothing(keyboard, copy, virtual)

    def test_the_keyboard_takes_the_free_pad_at_its_first_press_until_a_pad_is_picked_up(self):
        self.plug(desk.REMAPPERS_PAD)
        pad, keyboard = self.plug(models.XBOX, port="usb-1"), self.plug(models.KEYBOARD)
        self.start()
        one, two = self.emulate("--players", "2", "--keyboard")
        pad.report(BTN_B=1)
        self.expect_values(one, "BTN_B", [1])
        keyboard.tap("KEY_SPACE")
        self.expect_values(two, "BTN_A", [1, 0])

        late = self.plug(models.XBOX, port="usb-2")
        self.wait_for_devices(self.connect(), *["gamepad"] * 3, "keyboard")
        late.report(BTN_Y=1)
        self.expect_values(two, "BTN_Y", [1])
        self.wait_until_space_does_nothing(keyboard, late, two)
        self.assertEqual(one.values("BTN_A"), [])
        self.assertEqual([one.values("BTN_B"), two.values("BTN_Y")], [[1], [1]])


class StoredSettings(DeskTest):
    """Release 0.3.0 wrote these files for FLIGHT_STICK on the port usb-1, under SDL 2.26."""

    def start_game(self):
        home = self.scratch()
        shutil.copytree(SOURCE / "tests/rigs/settings-0.3.0", home / ".config/interact")
        self.start(home=home)
        return self.listen(app="flyer", script=actions(thrust="axis", fire="button"))

    def aliases(self, game):
        return {device["port"]: device["alias"] for device in game.call("device.list")}

    def test_a_named_stick_is_followed_to_another_port_while_it_is_the_only_one(self):
        stick = self.plug(desk.FLIGHT_STICK, port="usb-2")
        game = self.start_game()
        stick.report(ABS_THROTTLE=255)
        stick.report(ABS_THROTTLE=51)
        self.wait_until_equal(lambda: round(game.get("/action/thrust"), 2), 0.8)

        second = self.plug(desk.FLIGHT_STICK, port="usb-1")
        self.wait_until_equal(lambda: self.aliases(game), {"usb-1": "hotas", "usb-2": ""})
        second.close()
        self.wait_until_equal(lambda: self.aliases(game), {"usb-2": ""})

    def test_each_interface_follows_its_own_section_but_no_pad_follows_one_that_shuts_it_out(self):
        for port in "usb-2/input0", "usb-2/input1":
            self.plug(desk.FLIGHT_STICK, port=port)
        self.plug(models.XBOX, port="usb-3")
        self.start(files={"interactd.ini": """
            [device stick]
            match = sdl-joystick-0001-000d-usb-1
            [device throttle]
            match = sdl-joystick-0001-000d-usb-1_input1
            [device broken]
            match = gamepad-045e-028e-usb-1
            player = none"""})
        self.assertEqual(self.aliases(self.listen()),
                         {"usb-2": "stick", "usb-2/input1": "throttle", "usb-3": ""})

    def test_a_second_stick_can_be_named_while_the_first_is_away(self):
        self.plug(desk.FLIGHT_STICK, port="usb-2")
        game = self.start_game()
        game.call("device.configure", device="usb-2", name="right", settings={})
        self.wait_until_equal(lambda: self.aliases(game), {"usb-2": "right"})

    def test_a_binding_by_guid_works_also_where_sdl_gives_the_stick_another(self):
        stick = self.plug(desk.FLIGHT_STICK, port="usb-1")
        game = self.start_game()
        stick.tap("BTN_THUMB")
        self.expect(game, "/action/fire", TAP)


if __name__ == "__main__":
    unittest.main()
