"""Pads that both the service and a game's own SDL read. It runs in the kernel rig."""
import unittest

import uinput_devices as models
from harness import environment
from kernel_desk import KernelTest
from sdl_game import SdlGame

JUMP = "/action/jump"
OF_SERVICE = ["gamepad-045e-028e", "gamepad-045e-028e~2"]
OF_WINDOW = ["window-pad-045e-028e-1", "window-pad-045e-028e-2"]


class ForwardedPads(KernelTest):
    def heard_pads(self):
        latest = {event.get("device", ""): event["event"] for event in self.game.events()
                  if event["event"] in ("device.added", "device.removed")}
        return sorted(name for name in latest if "pad" in name and latest[name] == "device.added")

    def is_connected(self):
        """The pads are announced earlier, while the session is restored and hears no press."""
        return len(self.game.events("reconnected")) == len(self.game.events("disconnected"))

    def count_jumps(self):
        return [len(self.game.presses(JUMP, player)) for player in (1, 2)]

    def tap(self, pad, heard):
        """Returns the jumps that each player gains."""
        for _ in range(10):
            self.wait_until_equal(lambda: (self.heard_pads(), self.is_connected()), (heard, True))
            losses, before = self.game.events("disconnected"), self.count_jumps()

            def is_disturbed():
                """On a loaded machine, the service can be slow enough to count as hung."""
                return self.game.events("disconnected") != losses

            pad.report(BTN_A=1)
            self.wait_for(lambda: self.count_jumps() != before or is_disturbed())
            self.game.do("wait", "wait")
            pad.report(BTN_A=0)
            self.wait_for(lambda: is_disturbed() or not any(
                change["value"] for player in (1, 2) for change in self.game.changes(JUMP, player)[-1:]))
            self.game.do("wait", "wait")
            if not is_disturbed():
                return [now - then for now, then in zip(self.count_jumps(), before)]
        self.fail("the service is too slow")

    def test_pads_of_a_model_count_once_and_keep_their_players_as_the_service_comes_and_goes(self):
        first, second = self.plug(models.XBOX), self.plug(models.XBOX)
        home = self.scratch()
        self.start(home=home)
        self.wait_for_devices(self.connect(), "gamepad", "gamepad")
        self.game = SdlGame(self, "sdl2-game", environment(
            home, SDL_VIDEODRIVER="dummy", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1"))

        # The pad that is picked up first is player 1, though it was plugged in last.
        self.assertEqual(self.tap(second, OF_SERVICE), [1, 0])
        self.assertEqual(self.tap(first, OF_SERVICE), [0, 1])
        self.daemon.kill()
        self.assertEqual(self.tap(first, OF_WINDOW), [0, 1])
        self.assertEqual(self.tap(second, OF_WINDOW), [1, 0])
        self.start(home=home)
        self.assertEqual(self.tap(first, OF_SERVICE), [0, 1])
        self.assertEqual(self.tap(second, OF_SERVICE), [1, 0])


if __name__ == "__main__":
    unittest.main()
