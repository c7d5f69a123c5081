"""interact-openrgb between the real daemon and a stand-in for OpenRGB."""
import pathlib
import signal
import struct
import subprocess
import time
import unittest

import openrgb_server as rgb
from bridges import BridgeTest
from harness import BIN, Test
from manual import samples
from openrgb_server import Controller, Server
from rpc_client import TIMEOUT

OUTPUT = "/dev/lighting/output/"
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


class LightingTest(BridgeTest):
    program = "interact-openrgb"

    def setUp(self):
        super().setUp()
        self.keyboard = Controller("Rig Keys", rgb.KEYBOARD, [3, 2], serial="K1")
        self.mouse = Controller("Rig Mouse", rgb.MOUSE, [1, 1])
        self.before = self.keyboard.state()
        self.server = Server([self.keyboard, self.mouse])
        self.addCleanup(self.server.close)
        self.game = self.open(clock="real", players=2)

    def start_bridge(self, more=f"timeout = {TIMEOUT}"):
        super().start_bridge(f"[server]\nhost = 127.0.0.1\nport = {self.server.port}\n{more}\n")

    def start(self, *more):
        self.server.listen()
        self.start_bridge(*more)
        return self.wait_for(lambda: len(self.devices()) >= 2 and self.devices())

    def devices(self):
        return self.game.call("device.list")

    def expect_devices(self, *ids):
        self.wait_until_equal(lambda: sorted(d["device"] for d in self.devices()), sorted(ids))

    def put(self, name, color, game=None, **more):
        value = color and [part / 255 for part in color]
        (game or self.game).call("output.set", values={OUTPUT + name: value}, **more)

    def expect(self, controller, *colors):
        self.wait_until_equal(controller.state, ("Direct", list(colors)))

    def take_keyboard(self):
        self.put("keyboard", RED)
        self.expect(self.keyboard, *[RED] * 5)

    def expect_given_back(self):
        self.wait_until_equal(self.keyboard.state, self.before)


class Colours(LightingTest):
    def test_each_controller_is_a_device_that_takes_no_slot(self):
        keyboard, mouse = self.start()
        self.assertEqual(
            [keyboard[key] for key in ("device", "class", "name", "serial", "player", "outputs")],
            ["lighting-rig-keys-k1", "lighting", "Rig Keys", "K1", 1,
             ["all", "keyboard", "keyboard/zone/0", "keyboard/zone/1"]])
        self.assertEqual(mouse["outputs"], ["all", "mouse", "mouse/zone/0", "mouse/zone/1"])
        self.assertEqual((self.game.events("player.joined"), self.game.get("/active-dev")), ([], ""))
        self.assertEqual(self.server.client_name, b"Interact\0")
        self.assertEqual((self.keyboard.updates, self.keyboard.state()), (0, self.before))

    def test_a_zone_goes_over_its_kind_and_that_over_all(self):
        self.start()
        self.put("keyboard/zone/1", BLUE)
        self.expect(self.keyboard, *self.before[1][:3], BLUE, BLUE)
        self.assertEqual(self.mouse.updates, 0)
        self.put("keyboard", (10, 128, 254))
        self.put("all", RED)
        self.expect(self.keyboard, *[(10, 128, 254)] * 3, BLUE, BLUE)
        self.expect(self.mouse, RED, RED)
        self.put("keyboard", None)
        self.expect(self.keyboard, RED, RED, RED, BLUE, BLUE)

    def test_each_version_of_the_protocol(self):
        self.server.listen()
        for self.server.version in range(7):
            self.start_bridge()
            self.take_keyboard()
            self.stop_bridge(self.bridge)
            self.assertEqual(self.keyboard.state(), self.before)
            self.expect_devices()

    def test_a_script_colours_a_device_that_is_pinned_to_its_player(self):
        self.start()
        self.ctl("assign", "lighting-rig-mouse", 2)
        self.open(clock="real", players=2, script=f"""function startup()
            interact.set("{OUTPUT}all", 2 - interact.player, interact.player - 1, 0) end""")
        self.expect(self.keyboard, *[RED] * 5)
        self.expect(self.mouse, GREEN, GREEN)

    def test_a_controller_without_a_direct_mode_is_named_once_and_left_alone(self):
        plain = Controller("Rig Strip", rgb.LED_STRIP, [4], direct=False)
        self.server.controllers.insert(0, plain)
        self.start()
        self.server.set_controllers([plain, self.keyboard])
        self.expect_devices("lighting-rig-keys-k1")
        self.put("all", RED)
        self.expect(self.keyboard, *[RED] * 5)
        self.assertEqual((plain.updates, plain.active), (0, 0))
        self.assertEqual(sum('"Rig Strip"' in line for line in self.log()), 1)

    def test_names_from_the_server_are_made_harmless(self):
        self.keyboard.name = b"\x1b[2J\n../\xff\xc2\x9b\xc3\xa9"
        self.mouse.name, self.mouse.serial = "x" + "é" * 30000, "s" * 60000
        keyboard, mouse = self.start()
        self.assertEqual(keyboard["name"], "?[2J?../???é")
        self.assertEqual((mouse["name"], mouse["serial"]), ("x" + "é" * 63 + "?", "s" * 128))
        for device in keyboard, mouse:
            self.assertRegex(device["device"], r"^lighting-[a-z0-9-]{1,119}\Z")
        self.take_keyboard()

    def test_zones_past_the_last_output_follow_their_kind(self):
        self.mouse = self.server.controllers[1] = Controller("Long", rgb.MOUSE, [1] * 18)
        self.assertEqual(self.start()[1]["outputs"][-1], "mouse/zone/15")
        self.put("mouse", RED)
        self.put("mouse/zone/15", BLUE)
        self.expect(self.mouse, *[RED] * 15, BLUE, RED, RED)

    def test_it_sleeps_while_nothing_changes(self):
        self.start()
        self.take_keyboard()
        status = pathlib.Path(f"/proc/{self.bridge.pid}/status")

        def stays_asleep():
            before = status.read_text().split("\nvoluntary_ctxt_switches")[1]
            time.sleep(0.5)
            return status.read_text().split("\nvoluntary_ctxt_switches")[1] == before

        self.wait_for(stays_asleep)


class GivingBack(LightingTest):
    def setUp(self):
        super().setUp()
        self.start()

    def test_when_the_game_lets_go_loses_focus_or_ends(self):
        for end in (lambda: self.put("keyboard", None),
                    lambda: self.game.call("session.focus", focused=False), self.game.close):
            self.game.call("session.focus", focused=True)
            self.take_keyboard()
            end()
            self.expect_given_back()

    def test_when_the_game_is_killed(self):
        program = self.spawn([BIN / "interactctl", "light", "blue", "--seconds", "600"],
                             env=self.daemon.env)
        self.expect(self.keyboard, *[BLUE] * 5)
        program.kill()
        self.expect_given_back()

    def test_when_the_daemon_is_stopped_or_killed_and_it_works_with_the_next(self):
        for end in "stop", "kill":
            self.take_keyboard()
            getattr(self.daemon, end)()
            self.expect_given_back()
            self.daemon = self.start_daemon(home=self.daemon.socket.parent)
            self.game = self.open(clock="real")
        self.take_keyboard()

    def test_when_the_bridge_is_stopped(self):
        self.take_keyboard()
        self.bridge.send_signal(signal.SIGINT)
        self.assertEqual(self.bridge.wait(TIMEOUT), 0)
        self.assertEqual(self.keyboard.state(), self.before)
        self.assertEqual(len(self.log()), 1)

    def test_to_what_the_user_chose_after_the_bridge_had_started(self):
        self.keyboard.active, self.keyboard.colors = 1, [GREEN] * 5
        self.take_keyboard()
        self.game.close()
        self.expect(self.keyboard, *[GREEN] * 5)

    def test_after_a_connection_that_was_lost_during_the_game(self):
        self.take_keyboard()
        self.server.reads.clear()
        self.server.drop()
        self.expect_devices()
        self.game.close()
        self.server.reads.set()
        self.expect_given_back()

    def test_when_a_server_that_queues_still_describes_the_games_colours(self):
        self.take_keyboard()
        self.server.queue = []
        self.put("keyboard", None)
        self.wait_until_equal(lambda: len(self.server.queue), 2)
        self.put("keyboard", BLUE)
        self.wait_for(lambda: len(self.server.queue) > 2)
        self.server.run_queue()
        self.expect(self.keyboard, *[BLUE] * 5)
        self.game.close()
        self.expect_given_back()


class AfterAKill(LightingTest):
    def setUp(self):
        super().setUp()
        self.runtime = self.scratch()
        self.daemon.env["XDG_RUNTIME_DIR"] = str(self.runtime)
        self.start()
        self.take_keyboard()
        self.bridge.kill()
        self.bridge.wait()
        self.expect_devices()

    def saved_files(self):
        return list(self.runtime.glob("interact-openrgb/*"))

    def restart_without_the_game(self):
        self.put("keyboard", None)
        self.start_bridge()
        self.expect_devices("lighting-rig-keys-k1", "lighting-rig-mouse")

    def test_the_next_bridge_gives_the_light_back(self):
        self.restart_without_the_game()
        self.expect_given_back()
        self.wait_until_equal(self.saved_files, [])
        self.assertEqual(self.mouse.updates, 0)

    def test_also_once_a_game_that_has_played_on_ends(self):
        self.start_bridge()
        self.put("keyboard", BLUE)
        self.expect(self.keyboard, *[BLUE] * 5)
        self.game.close()
        self.expect_given_back()

    def test_a_mode_that_the_user_has_chosen_meanwhile_stays(self):
        self.keyboard.active = 2
        self.restart_without_the_game()
        self.stop_bridge(self.bridge)
        self.assertEqual((self.keyboard.state()[0], self.saved_files()), ("Wave", []))

    def test_a_file_that_was_cut_short_is_ignored(self):
        (saved,) = self.saved_files()
        saved.write_bytes(saved.read_bytes()[:-1])
        self.restart_without_the_game()
        self.stop_bridge(self.bridge)
        self.assertEqual(self.keyboard.state(), ("Direct", [RED] * 5))


class HotPlug(LightingTest):
    def test_devices_come_go_and_move_in_the_list(self):
        self.start()
        self.put("all", RED)
        self.expect(self.keyboard, *[RED] * 5)
        self.expect(self.mouse, RED, RED)
        twins = [Controller("RAM", rgb.DRAM, [1], location=f"I2C: {n}") for n in range(2)]
        self.server.set_controllers([*twins, self.keyboard])
        self.expect_devices("lighting-ram", "lighting-ram~2", "lighting-rig-keys-k1")
        for twin in twins:
            self.expect(twin, RED)
        self.assertEqual([event["device"] for event in self.game.events("device.removed")],
                         ["lighting-rig-mouse"])
        self.game.close()
        self.expect_given_back()

    def test_a_list_that_shrinks_while_it_is_read(self):
        def shrink(kind, index):
            if (kind, index) == (rgb.DATA, 1):
                self.server.set_controllers([self.mouse])

        self.server.before_request = shrink
        self.server.listen()
        self.start_bridge()
        self.expect_devices("lighting-rig-mouse")
        self.assertEqual(self.server.connections, 1)

    def test_a_zone_that_is_resized_during_the_game(self):
        self.start()
        self.take_keyboard()
        self.keyboard.zones, self.keyboard.colors = [3, 3], [RED] * 5 + [(0, 0, 0)]
        self.server.set_controllers([self.keyboard])
        self.expect(self.keyboard, *[RED] * 6)
        self.game.close()
        self.wait_until_equal(self.keyboard.state, ("Breathing", self.before[1] + [(0, 0, 0)]))

    def test_a_server_that_starts_late_and_restarts(self):
        self.put("keyboard", RED)
        self.start_bridge()
        self.assertIn(f"cannot reach 127.0.0.1, port {self.server.port}", self.wait_for(self.log)[0])
        self.server.listen()
        self.expect(self.keyboard, *[RED] * 5)
        with self.server.lock:
            self.keyboard.active, self.keyboard.colors = 2, [GREEN] * 5
            self.server.drop()
        self.expect(self.keyboard, *[RED] * 5)
        self.game.close()
        self.wait_until_equal(self.keyboard.state, ("Wave", [GREEN] * 5))
        self.assertEqual(len(self.log()), 3, self.log())


class BadServers(LightingTest):
    def expect_input_to_flow(self):
        self.game.add("gamepad")
        self.game.set("gamepad", a=True)
        self.assertTrue(self.game.get("/dev/gamepad/input/a"))
        self.game.call("device.remove", device="gamepad")

    def expect_one_message(self, cause):
        first = self.server.connections
        self.wait_for(lambda: self.server.connections >= first + 3)
        self.assertEqual(self.log(), [f"the server at 127.0.0.1, port {self.server.port}, "
                                      f"{cause}; trying again"])
        self.expect_input_to_flow()
        self.assertEqual(self.devices(), [])

    def test_junk(self):
        self.server.listen()
        for self.server.junk, cause in [
                (b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak OpenRGB's protocol"),
                (b"ORGB" + struct.pack("<III", 0, 1, 2**32 - 1),
                 "sends a packet past the limit of 1 MiB"),
                (rgb.packet(0, rgb.COUNT, b"\xff" * 4), "has more than the limit of 128 devices"),
                (rgb.packet(0, rgb.COUNT, b"\1"), "sends a malformed number"),
                (rgb.packet(0, rgb.DATA, self.keyboard.pack(0)[:-1]),
                 "sends a malformed description of a device")]:
            self.start_bridge()
            self.expect_one_message(cause)
            self.stop_bridge(self.bridge)

    def test_chatter_that_never_answers(self):
        self.server.junk = rgb.packet(0, 9999, bytes(1 << 20))
        self.server.listen()
        self.start_bridge("timeout = 0.2")
        self.expect_one_message("has not answered for 0.2 s")

    def test_a_slow_server_gets_the_newest_colour_and_no_backlog(self):
        self.start()
        self.take_keyboard()
        self.server.reads.clear()
        for shade in range(2000):
            self.put("keyboard", (shade % 256, 1, 1))
        self.put("keyboard", BLUE)
        self.expect_input_to_flow()
        self.server.reads.set()
        self.expect(self.keyboard, *[BLUE] * 5)
        self.assertLess(self.keyboard.updates, 10)

    def test_a_quick_server_gets_no_more_than_the_rate(self):
        self.start("rate = 5")
        started = time.monotonic()
        while self.keyboard.updates < 4:
            self.put("keyboard", (time.monotonic_ns() % 251, 0, 0))
        self.assertGreater(time.monotonic() - started, 2 / 5)

    def test_a_stuck_server_does_not_keep_the_bridge_from_ending(self):
        self.start()
        self.take_keyboard()
        self.server.reads.clear()
        self.bridge.terminate()
        self.assertEqual(self.bridge.wait(TIMEOUT / 2), 0)
        self.assertIn("a light may keep a game's colours", self.log()[-1])


class Configuration(Test):
    def check(self, text):
        folder = self.scratch()
        if text is not None:
            self.write("openrgb.ini", text, folder)
        done = subprocess.run([BIN / "interact-openrgb", "--config-dir", folder, "--check"],
                              text=True, capture_output=True, timeout=TIMEOUT)
        return done.returncode, done.stderr

    def test_the_manuals_file_has_no_mistakes(self):
        self.assertEqual(self.check(samples("lighting.md", "ini")[0]), (0, ""))

    def test_it_is_off_until_a_file_names_a_server(self):
        for text, cause in [(None, "there is no"), ("", 'needs a line "host = ..."'),
                            ("[server]\nhost = a\nrate = 0", 'openrgb.ini:3: "rate" must be')]:
            status, said = self.check(text)
            self.assertEqual(status, 1)
            self.assertIn(cause, said)


if __name__ == "__main__":
    unittest.main()
