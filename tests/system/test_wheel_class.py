"""Wheels and guns as a client supplies them: their seats, forces and descriptions."""
import signal
import subprocess
import sys
import unittest

from harness import BIN, SOURCE, DaemonTest, actions

GUID = "030000006d0400004fc2000011010000"
FORCE = "/dev/wheel/output/force"
PEDALS = ["throttle", "brake"]


class Seats(DaemonTest):
    def players(self, game):
        return {device["device"]: device["player"] for device in game.call("device.list")}

    def test_pedals_join_and_move_with_their_wheel_and_hold_no_slot(self):
        game = self.open(players=2, assign="join")
        game.add("wheel", "pedals", inputs=PEDALS)
        game.add("sdl-joystick", "raw pedals", guid=GUID, part_of="pedals")
        game.add("wheel")
        game.add("gamepad")
        game.set("pedals", throttle=1)
        self.assertEqual(self.players(game), {"pedals": 0, "wheel": 0, "gamepad": 0})
        game.set("wheel", a=True)
        self.assertEqual(self.players(game), {"pedals": 1, "wheel": 1, "gamepad": 0})
        game.call("player.assign", device="wheel", player=2)
        self.assertEqual(self.players(game), {"pedals": 2, "wheel": 2, "gamepad": 0})
        game.call("device.remove", device="wheel")
        self.assertEqual([(event["player"], event["device"]) for event in game.events("player.left")],
                         [(1, "wheel"), (2, "wheel")])
        game.add("gamepad", "second")
        game.set("gamepad", a=True)
        game.set("second", a=True)
        self.assertEqual(self.players(game), {"pedals": 2, "gamepad": 1, "second": 2})

    def test_wheels_that_return_in_another_order_get_their_own_pedals(self):
        game = self.open(players=2)
        for seat in "12":
            game.add("wheel", "pedals" + seat, inputs=PEDALS)
        for seat in "12":
            game.add("wheel", "wheel" + seat)
        seated = {"wheel1": 1, "pedals1": 1, "wheel2": 2, "pedals2": 2}
        self.assertEqual(self.players(game), seated)
        for kind, inputs in ("wheel", {}), ("pedals", {"inputs": PEDALS}):
            for seat in "12":
                game.call("device.remove", device=kind + seat)
            for seat in "21":
                game.add("wheel", kind + seat, **inputs)
            self.assertEqual(self.players(game), seated)

    def test_pedals_whose_wheel_is_gone_go_with_the_next(self):
        game = self.open(players=2)
        game.add("wheel", "old")
        game.add("wheel", "pedals", inputs=PEDALS)
        game.call("device.remove", device="old")
        game.add("keyboard")  # may be given the old wheel's memory, which would hide a stale link
        game.add("wheel", "new")
        game.call("player.assign", device="new", player=2)
        self.assertEqual(self.players(game)["pedals"], 2)

    def test_pinned_pedals_stay_and_the_others_take_the_other_wheel(self):
        game = self.open(players=2)
        game.add("wheel", "pinned", inputs=PEDALS, player=1)
        for name in "wheel1", "wheel2":
            game.add("wheel", name)
        game.add("wheel", "free", inputs=PEDALS)
        self.assertEqual(self.players(game), {"pinned": 1, "wheel1": 1, "wheel2": 2, "free": 2})

    def test_the_joining_press_is_swallowed_whichever_twin_tells_of_it_first(self):
        for order in 1, -1:
            game = self.open(assign="join", script=actions(horn="button"),
                             bindings=f"[sdl-joystick]\nhorn = {GUID}/button/3")
            game.add("wheel")
            game.add("sdl-joystick", "raw", guid=GUID, part_of="wheel")
            for second, down in enumerate([True, False, True, False], 1):
                for device in ["wheel", "raw"][::order]:
                    game.set(device, {"button/3": down})
                game.call("clock.advance", t=second)
            self.assertEqual(game.values("/action/horn"), [True, False])
            self.assertEqual(game.values("/active-dev"), ["wheel"])

    def test_a_cursor_is_a_gun_only_if_it_names_the_trigger(self):
        game = self.open(players=3)
        game.add("gamepad")
        game.add("cursor", "anything")
        game.add("cursor", "gun", inputs=["lightgun", "lightgun/trigger"])
        self.assertEqual(self.players(game), {"gamepad": 1, "anything": 1, "gun": 2})


class Twins(DaemonTest):
    OTHER = "03000000111100002222000011010000"

    def race(self, lines):
        self.write("user.ini", f"[sdl-joystick]\n{lines}", self.daemon.settings)
        game = self.open(script=actions(steer="axis", horn="button", pause="button"), profiles=True,
                         bindings="[wheel]\nsteer = steering\nhorn = a\npause = start")
        game.add("wheel")
        game.add("sdl-joystick", "raw", guid=GUID, part_of="wheel")
        game.add("sdl-joystick", "box", guid=self.OTHER)
        game.set("wheel", steering=1, a=True, start=True)
        return game

    def state(self, game):
        return [game.get(f"/action/{name}") for name in ("steer", "horn", "pause")]

    def test_the_users_line_for_the_joystick_replaces_the_games_for_the_wheel(self):
        game = self.race(f"steer = {GUID}/axis/1\nhorn = {GUID}/button/5")
        self.assertEqual(self.state(game), [0, False, True])
        self.assertIn("5", game.get("/action/horn/prompt"))
        game.set("raw", {"axis/1": -0.5, "button/5": True})
        self.assertEqual(self.state(game), [-0.5, True, True])
        game.call("binding.set", action="pause", inputs="b", **{"class": "wheel"})
        self.assertEqual(game.get("/action/steer"), -0.5)
        game.call("device.remove", device="raw")
        self.assertEqual(game.get("/action/steer"), 1)

    def wheel_lines(self, client, **scope):
        return [line["action"] for line in client.call("binding.list", **scope)["bindings"] if line["class"] == "wheel"]

    def test_a_replaced_default_is_not_listed_and_conflicts_with_nothing(self):
        game = self.race(f"steer = {self.OTHER}/axis/1\nhorn = {GUID}/button/5")
        self.assertEqual(self.wheel_lines(game), ["steer", "pause"])
        self.assertEqual(game.call("binding.set", action="pause", inputs="a", **{"class": "wheel"})["conflicts"], [])
        game.call("device.remove", device="raw")
        self.assertEqual(self.wheel_lines(game), ["steer", "horn", "pause"])

    def test_nor_is_it_listed_for_a_closed_game_where_the_line_has_the_wheels_name(self):
        self.write("interactd.ini", f"[device mine]\nmatch = {GUID}", self.daemon.settings)
        self.write("user.ini", "[sdl-joystick]\nsteer = mine/axis/1", self.daemon.settings)
        self.open("racer", clock="real", stock="racing").close()
        tool = self.connect()
        self.wait_until_equal(lambda: tool.call("app.list"), [{"app": "racer", "name": "racer", "running": False}])
        everything = self.wheel_lines(tool, app="racer")
        tool.add("wheel", shared=True)
        tool.add("sdl-joystick", "raw", guid=GUID, part_of="wheel", shared=True)
        self.assertEqual(set(everything) - set(self.wheel_lines(tool, app="racer")), {"steer"})

    def test_a_line_for_another_joystick_replaces_nothing(self):
        game = self.race(f"steer = {self.OTHER}/axis/1\nhorn = {self.OTHER}/button/5")
        self.assertEqual(self.state(game), [1, True, True])


class Forces(DaemonTest):
    def test_a_games_force_lasts_a_second_from_when_it_was_last_set(self):
        game = self.open()
        game.add("wheel")
        for t in 0, 0.9, 1.8:
            game.call("clock.advance", t=t)
            game.call("output.set", values={FORCE: 0.5})
        game.call("clock.advance", t=2.79)
        self.assertEqual(game.get(FORCE), 0.5)
        game.call("clock.advance", t=2.8)
        self.assertEqual([event["value"] for event in game.events("device.output")
                          if event["output"] == "force"], [0.5, 0])


class FrozenGames(DaemonTest):
    PUSHING = '''function startup()
        interact.set("/dev/wheel/output/force", 0.5)
        interact.set("/dev/wheel/output/damper", 0.25)
    end'''

    def setUp(self):
        super().setUp()
        self.supplier = self.connect()
        self.supplier.add("wheel", shared=True)

    def forces(self, output):
        return [event["value"] for event in self.supplier.events("device.output")
                if event["output"] == output]

    def test_its_own_forces_and_its_scripts_stop_and_come_back_with_its_next_call(self):
        game = self.open(clock="real", script=self.PUSHING)
        game.call("output.set", values={"/dev/wheel/output/spring": 1})
        game.call("ping")

        def all_forces():
            return [self.forces(output) for output in ("force", "damper", "spring")]

        self.wait_until_equal(all_forces, [[0.5, 0], [0.25, 0], [1, 0]])
        self.assertEqual(len(game.events("session.check")), 1)
        self.assertEqual([values[2] for values in all_forces()], [0.5, 0.25, 1])

    def test_polling_brings_them_back_in_libinteract_and_in_the_python_client(self):
        script = self.write("pushing.lua", self.PUSHING)
        in_python = f'''if True:
            import interact
            client = interact.Client()
            client.call("session.open", app="a")  # which pings before there is a force
            client.call("session.reload", script=open("{script}").read())
            list(client.notifications())'''
        env = {**self.daemon.env, "PYTHONPATH": str(SOURCE / "client/python")}
        for command in [BIN / "interactctl", "watch", "--script", script], [sys.executable, "-Bc", in_python]:
            game = self.spawn(command, env=env, stdout=subprocess.DEVNULL)
            self.wait_for(lambda: 0.5 in self.forces("force"))
            game.send_signal(signal.SIGSTOP)
            self.wait_for(lambda: self.forces("force")[-1] == 0)
            self.supplier.take()
            game.send_signal(signal.SIGCONT)
            self.wait_for(lambda: 0.5 in self.forces("force"))
            game.kill()
            self.wait_until_equal(lambda: self.supplier.call("status")["sessions"], [])
            self.supplier.take()


class Descriptions(DaemonTest):
    def problems(self, text):
        return self.connect().call("settings.check", kind="devices", name="devices.ini",
                                   text=text)["problems"]

    def test_the_stock_ones_have_no_mistakes(self):
        paths = list(SOURCE.glob("config/devices/*.ini"))
        self.assertTrue(paths)
        for path in paths:
            self.assertEqual(self.problems(path.read_text()), [], path)

    def test_each_mistake_is_told_with_its_line(self):
        for line, cause in [
                ("throtle = axis/1", 'did you mean "throttle"'),
                ("clutch = ABS_RZZ", 'did you mean "ABS_RZ"'),
                ("clutch = -axis/1", "give it a range"), ("clutch = axis/64", "axis/0 to axis/63"),
                ("clutch = axis/", "axis/0 to axis/63"), ("clutch.range = 1, -1", 'for "clutch"'),
                ("brake.range = 1, 0, -1", "rest, full"), ("brake.range = 255, 0", "from -1 to 1"),
                ("steering.range = 1, -1", "left, centre, right"), ("force_gain = 50", "-1 to 1"),
                ("layout = sega", "choose from"), ("[gamepad x]\na = button/0", "[wheel NAME]"),
                ("[cursor x]\nlightgun/x = ABS_X", 'needs "match"')]:
            (problem,) = self.problems(
                f"[wheel w]\nmatch = 1234:5678\nsteering = axis/0\nbrake = axis/2\n{line}")
            self.assertRegex(problem, "^devices.ini:5: ")
            self.assertIn(cause, problem)

    def test_too_many_are_refused(self):
        self.assertEqual(self.problems("".join(f"[wheel]\nmatch = w{n}\n" for n in range(40000))),
                         ["devices.ini:513: past the limit of 256 descriptions"])


if __name__ == "__main__":
    unittest.main()
