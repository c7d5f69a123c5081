"""What the protocol offers to tools that show and edit the user's settings."""
import unittest

from harness import DaemonTest, actions

GAME = {"app": "game", "clock": "real", "script": actions(move="vec2", jump="button", duck="button"),
        "bindings": "[gamepad]\nmove = thumbstick_left\njump = a\nduck = b"}


class Following(DaemonTest):
    def follow(self):
        self.tool = self.connect()
        self.tool.call("service.follow")

    def assert_told(self, change):
        self.daemon.settled_wake_ups()
        self.tool.take()
        change()
        self.wait_for(lambda: self.tool.events("service.changed"))

    def test_devices_and_games_that_come_and_go_are_told(self):
        self.daemon.settings.mkdir(parents=True)
        self.follow()
        other, game = self.connect(), self.connect()
        self.assert_told(lambda: other.add("gamepad", shared=True))
        self.assert_told(lambda: game.call("session.open", players=2, **GAME))
        self.assert_told(lambda: game.call("player.assign", device="gamepad", player=2))
        self.assert_told(lambda: game.call("player.profile", profile="one-handed"))
        self.assert_told(game.close)
        self.assert_told(lambda: other.call("device.remove", device="gamepad"))
        self.assertEqual(other.events("service.changed"), [])

    def test_files_that_no_game_wears_are_told(self):
        self.follow()
        for name in ("interactd.ini", "profiles/sam/user.ini", "profiles/sam/apps/a.ini") * 2:
            self.assert_told(lambda: self.write(name, "; text", self.daemon.settings))

    def test_reports_and_listings_are_no_change(self):
        self.follow()
        game = self.open(**GAME)
        game.add("gamepad", shared=True)
        self.daemon.settled_wake_ups()
        self.tool.take()
        game.set("gamepad", a=True)
        for method in "app.list", "player.list", "profile.list", "device.list", "binding.list":
            self.tool.call(method)
        self.daemon.settled_wake_ups()
        self.assertEqual(self.tool.events("service.changed"), [])


class Inputs(DaemonTest):
    def inputs(self, client, **parameters):
        return {item.pop("input"): item for item in client.call("input.list", **parameters)}

    def test_classes(self):
        classes = {item.pop("class"): item for item in self.connect().call("class.list")}
        plain = dict.fromkeys(["by_guid", "passive", "keys", "common", "window", "may_duplicate"], False)
        self.assertEqual(classes["sdl-joystick"],
                         {**plain, "by_guid": True, "label": "Joystick", "picture": "joystick"})
        self.assertEqual(classes["keyboard"],
                         {**plain, "keys": True, "common": True, "window": True, "picture": "keyboard"})
        self.assertEqual(classes["cursor"], {**plain, "may_duplicate": True})
        self.assertEqual(classes["spatial"], {**plain, "passive": True})

    def test_a_device_has_its_own_labels_and_inputs(self):
        tool = self.open()
        tool.add("gamepad", layout="playstation", inputs=["a", "thumbstick_left"], player=0)
        inputs = self.inputs(tool, device="gamepad")
        self.assertEqual(inputs["a"], {"type": "button", "description": "Cross", "present": True,
                                       "picture": "playstation-cross:Cross"})
        self.assertFalse(inputs["b"]["present"])
        self.assertEqual(inputs["thumbstick_left/y"]["positive"], "Left Stick Up")
        self.assertNotIn("negative", inputs["trigger_left"])

    def test_what_nobody_does_on_purpose_is_passive(self):
        inputs = self.inputs(self.open(), **{"class": "xr"})
        self.assertEqual([inputs[name].get("passive") for name in ("left/a/touch", "left/a/click")],
                         [True, None])

    def test_keys_have_the_codes_of_the_kernel(self):
        inputs = self.inputs(self.open(), **{"class": "keyboard"})
        self.assertEqual([inputs[key]["code"] for key in ("esc", "space", "f13")], [1, 57, 183])

    def test_every_class_can_be_listed_and_a_device_gives_the_names_that_it_chose(self):
        tool = self.open()
        for item in tool.call("class.list"):
            self.assertNotIn("command", self.inputs(tool, **{"class": item["class"]}))
        tool.add("chat", inputs=["command/jump"])
        self.assertEqual(self.inputs(tool, device="chat")["command/jump"]["description"], "Jump")

    def test_mistakes_are_named(self):
        tool = self.open()
        self.assertIn('one of "class" and "device"', self.refusal(tool, "input.list").message)
        self.assertEqual(self.refusal(tool, "input.list", device="pad").code, "not_found")
        self.assertIn("gamepad", self.refusal(tool, "input.list", **{"class": "gampad"}).message)

    def test_a_section_is_listed_and_its_ranges_apply_to_a_record_on_request(self):
        supplier = self.connect()
        supplier.add("gamepad", shared=True)
        settings = {"player": "1, 3", "profile": "one-handed", "trigger_left.range": "0, 0.5"}
        supplier.call("device.configure", device="gamepad", settings=settings)
        self.assertEqual(supplier.call("device.list")[0]["settings"], settings)
        tools = [self.open(clock="real"), self.open(clock="real")]
        tools[0].call("device.record")
        tools[1].call("device.record", calibrated=True)
        supplier.set("gamepad", trigger_left=0.25)
        self.assertEqual([tool.events("record")[-1]["values"]["trigger_left"] for tool in tools],
                         [0.25, 0.5])

    def test_a_capture_can_look_past_remaps(self):
        self.write("user.ini", "[remap]\ngamepad/a = gamepad/x", self.daemon.settings)
        tool = self.open(clock="real")
        tool.add("gamepad")
        for remaps, expected in (True, "a"), (False, "x"):
            request = tool.request("binding.capture", remaps=remaps)
            tool.set("gamepad", x=True)
            tool.set("gamepad", x=False)
            self.assertEqual(tool.reply(request)["inputs"], expected)


class Bindings(DaemonTest):
    def test_details_give_conflicts_options_and_what_the_game_gets(self):
        self.write("user.ini", "[gamepad]\nduck = a\n*.outer_zone = 0.9\nmove.dead_zone = 0.1\n"
                   "move.curve = 2\n[settings]\njump.toggle = yes", self.daemon.settings)
        game = self.open(**GAME)
        listing = self.connect().call("binding.list", app="game", details=True)
        self.assertEqual({line["action"]: [other["action"] for other in line["conflicts"]]
                          for line in listing["bindings"]},
                         {"move": [], "jump": ["duck"], "duck": ["jump"]})
        options = {item["action"]: item for item in listing["options"] if item["class"] == "gamepad"}
        self.assertEqual([options[name]["toggle"] for name in ("jump", "duck")], [1, 0])
        self.assertEqual([options["*"][key] for key in ("dead_zone", "outer_zone", "curve")],
                         [0.125, 0.9, 1])
        game.add("gamepad")
        game.set("gamepad", thumbstick_left=[0.5, 0])
        self.assertAlmostEqual(options["move"]["response"][50], 0.25)
        self.assertAlmostEqual(game.get("/action/move")[0], 0.25, places=6)

    def test_an_exact_reset_takes_one_line_of_one_file(self):
        text = "[gamepad]\nmove = thumbstick_right\nmove.up = y\nmove.curve = 2\n"
        files = [self.write(f"profiles/player1/{name}", text, self.daemon.settings)
                 for name in ("user.ini", "apps/game.ini")]
        tool = self.connect()
        tool.call("binding.reset", action="move", exact=True, **{"class": "gamepad"})
        self.assertEqual([file.read_text() for file in files],
                         ["[gamepad]\nmove.up = y\nmove.curve = 2\n", text])
        self.assertIn("class", self.refusal(tool, "binding.reset", exact=True).message)


if __name__ == "__main__":
    unittest.main()
