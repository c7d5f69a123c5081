"""Pads that both the service and a game's own SDL read. It runs in the kernel rig."""
import unittest

import uinput_devices as models
from harness import environment
from kernel_desk import KernelTest
from sdl_game import SdlGame

JUMP = "/action/jump"


class ForwardedPads(KernelTest):
    def start_game(self, home):
        self.game = SdlGame(self, "sdl2-game", environment(home, SDL_VIDEODRIVER="dummy",
                                                           SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1"))

    def play(self, pads):
        """Each pad taps once, and must give just its own player one more jump."""
        for player, pad in enumerate(pads, 1):
            expected = [len(self.game.presses(JUMP, each)) + (each == player) for each in (1, 2)]
            pad.report(BTN_A=1)
            self.game.expect(JUMP, 1, player)
            self.game.do("wait")
            pad.report(BTN_A=0)
            self.game.expect(JUMP, 0, player)
            self.game.do("wait", "wait")
            self.assertEqual([len(self.game.presses(JUMP, each)) for each in (1, 2)], expected)

    def test_two_pads_of_a_model_count_once_and_keep_their_players_as_the_service_comes_and_goes(self):
        pads = [self.plug(models.XBOX), self.plug(models.XBOX)]
        home = self.scratch()
        self.start(home=home)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.start_game(home)
        pads.reverse()
        self.play(pads)
        self.daemon.kill()
        self.game.wait_for("reconnected")
        self.play(pads)
        self.start(home=home)
        self.game.wait_for("reconnected", 2)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.play(pads)


if __name__ == "__main__":
    unittest.main()
