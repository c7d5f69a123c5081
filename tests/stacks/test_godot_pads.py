"""A pad that both Godot's own driver and the service can read. This runs inside the kernel rig."""
import shutil
import unittest

import uinput_devices as models
from godot_game import FOR_GODOT, IMPORTED, PROGRAMS, PROJECT, WITH_PROBE, Game, axis, button, input_map
from harness import environment
from kernel_desk import KernelTest

ACTIONS = input_map({"jump": [button(0)], "up": [axis(1, -1)], "fire": [axis(5, 1)]})


class RealPad(KernelTest):
    def start_game(self, home):
        project = shutil.copytree(IMPORTED, home / "project")
        self.write("project.godot", PROJECT + ACTIONS + WITH_PROBE, project)
        command = [PROGRAMS / "godot", "--headless", "--max-fps", "20", "--path", project]
        self.game = Game(self, command, environment(home, **FOR_GODOT), timeout=300)

    def wait_until(self, expression, expected):
        self.wait_until_equal(lambda: self.game.ask(expression), expected)

    def backends_of_pads(self):
        devices = self.game.ask("Interact.call_method('device.list').get('result', [])")
        return [device["backend"] for device in devices if device["class"] == "gamepad"]

    def play(self, pad, backend):
        self.wait_until_equal(self.backends_of_pads, [backend])
        self.game.run("await probe.settle()\nprobe.forget()")
        pad.tap("BTN_A")
        self.wait_until("probe.heard.input", ["+jump", "-jump"])
        self.assertEqual(self.game.run("await probe.settle()\nreturn probe.heard.input"), ["+jump", "-jump"])

        strengths = "[snappedf(Input.get_action_strength('up'), 0.01), snappedf(Input.get_action_strength('fire'), 0.01)]"
        pad.report(ABS_Y=-19661, ABS_RZ=255)  # 0.6 of the way up, which is half of that past the dead zone
        self.wait_until(strengths, [0.5, 1])
        pad.report(ABS_Y=0, ABS_RZ=0)
        self.wait_until(strengths, [0, 0])

        self.game.run("Interact.call_method('haptic.play', {frequency = 60, duration = 600})")
        self.wait_until_equal(lambda: [level > 0 for level in pad.motors()], [True, False])
        self.game.run("Interact.get_player().stop_haptics()")
        self.wait_until_equal(pad.motors, (0, 0))

    def test_it_counts_once_and_rumbles_with_the_service_and_after_its_death(self):
        pad = self.plug(models.RUMBLING_XBOX, kind=models.RumblePad)
        home = self.scratch()
        self.start(home=home)
        self.start_game(home)
        self.wait_until("Input.get_connected_joypads()", [0])
        self.play(pad, "sdl")
        self.daemon.kill()
        self.play(pad, "client")
        self.assertEqual(self.game.quit(), 0)
        self.assertEqual(self.game.complaints(), [])


if __name__ == "__main__":
    unittest.main()
