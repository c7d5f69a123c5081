"""Light bars and keyboard LEDs on a real kernel. This runs as root in the kernel rig."""
import subprocess
import unittest

import evdev
from evdev import ecodes as e

import dualshock
import uinput_devices as models
from harness import BIN
from kernel_desk import KEYS, KernelTest

BAR, LED = "/dev/gamepad/output/light_bar", "/dev/keyboard/output/led/"
LIT_KEYBOARD = models.Model("Rig keyboard with LEDs", models.KEYBOARD.ids,
                            {**models.KEYBOARD.codes, e.EV_LED: [e.LED_NUML, e.LED_CAPSL]})
ORANGE, ORANGE_BYTES = [1, 0.4, 0], (255, 102, 0)


class WirelessLightBar(KernelTest):
    wired = False

    def setUp(self):
        self.start()
        self.game = self.listen(players=7, stock="platformer")
        self.pad = dualshock.plug(self, self.wired)
        (self.listed,) = self.wait_for_devices(self.game, "gamepad")
        self.own = self.wait_for(self.pad.color)

    def set_orange(self, game, **more):
        game.call("output.set", values={BAR: ORANGE}, **more)
        self.wait_until_equal(self.pad.color, ORANGE_BYTES)

    def test_it_shows_the_colour_beside_a_rumble_and_goes_back(self):
        self.assertEqual(self.listed["outputs"], ["light_bar"])
        self.set_orange(self.game)
        self.game.call("haptic.play", target="gamepad", duration=3600)
        self.wait_until_equal(self.pad.motors, (255, 255))
        self.assertEqual(self.pad.color(), ORANGE_BYTES)
        self.game.call("output.set", values={BAR: None})
        self.wait_until_equal(self.pad.color, self.own)
        self.assertEqual(self.pad.motors(), (255, 255))

    def test_it_goes_back_without_focus_with_a_killed_program_and_with_the_daemon(self):
        self.set_orange(self.game)
        self.game.call("session.focus", focused=False)
        self.wait_until_equal(self.pad.color, self.own)
        program = self.spawn([BIN / "interactctl", "light", "00ff00", "--seconds", "600"],
                             env=self.daemon.env, stdout=subprocess.DEVNULL)
        self.wait_until_equal(self.pad.color, (0, 255, 0))
        program.kill()
        self.wait_until_equal(self.pad.color, self.own)
        self.game.call("session.focus", focused=True)
        self.wait_until_equal(self.pad.color, ORANGE_BYTES)
        self.daemon.stop()
        self.wait_until_equal(self.pad.color, self.own)

    def test_after_a_killed_daemon_it_goes_back_for_the_next_game(self):
        """SDL 2 sets the colour as it opens the pad, and SDL 3.4 does not."""
        self.set_orange(self.game)
        self.daemon.kill()
        self.start()
        self.listen(stock="platformer")
        self.wait_until_equal(self.pad.color, self.own)

    def test_each_players_colour_is_the_same_after_a_game_has_had_the_bar(self):
        def colors_of_players():
            for player in (2, 3, 4, 5, 6, 7, 1):
                before = self.pad.color()
                self.game.call("player.assign", device=self.listed["device"], player=player)
                self.wait_for(lambda: self.pad.color() != before)
                yield self.pad.color()

        untouched = list(colors_of_players())
        self.set_orange(self.game)
        self.game.call("output.set", values={BAR: None})
        self.wait_until_equal(self.pad.color, self.own)
        self.assertEqual(list(colors_of_players()), untouched)


class WiredLightBar(WirelessLightBar):
    wired = True


class KeyboardLeds(KernelTest):
    def setUp(self):
        self.start()
        self.game = self.listen()

    def plug_keyboard(self):
        self.keyboard = self.plug(LIT_KEYBOARD)
        self.desktop = evdev.InputDevice(self.keyboard.node)
        self.addCleanup(self.desktop.close)
        return self.wait_for_devices(self.game, "keyboard")[0]

    def put(self, **leds):
        self.game.call("output.set", values={LED + name: on for name, on in leds.items()})

    def expect_lit(self, *leds):
        self.wait_until_equal(lambda: set(self.desktop.leds()), set(leds))

    def press_caps_lock(self):
        """The kernel's console plays the desktop: it switches the lock, and then its LED."""
        edges = len(self.game.values(KEYS + "capslock"))
        self.keyboard.tap("KEY_CAPSLOCK")
        self.locked = not self.locked
        self.wait_until_equal(lambda: len(self.game.values(KEYS + "capslock")), edges + 2)

    def test_only_the_leds_that_it_has_are_listed(self):
        self.assertEqual(self.plug_keyboard()["outputs"], ["led/capslock", "led/numlock"])
        self.plug(models.KEYBOARD)
        self.plug(models.XBOX)
        listed = self.wait_for_devices(self.game, "keyboard", "keyboard", "gamepad")
        self.assertEqual([device["outputs"] for device in listed[1:]], [[], []])

    def test_they_show_what_is_set_and_go_back_when_the_game_ends(self):
        self.plug_keyboard()
        self.desktop.set_led(e.LED_NUML, 1)
        self.wait_until_idle()
        self.put(capslock=True, numlock=False, scrolllock=True)
        self.expect_lit(e.LED_CAPSL)
        self.put(capslock=False)
        self.expect_lit()
        self.put(capslock=True)
        self.game.close()
        self.expect_lit(e.LED_NUML)

    def test_a_late_keyboard_gets_them_and_a_stopping_daemon_gives_them_back(self):
        self.put(capslock=True)
        self.plug_keyboard()
        self.expect_lit(e.LED_CAPSL)
        self.daemon.stop()
        self.expect_lit()

    def test_they_go_back_to_a_lock_that_the_user_switched_meanwhile(self):
        self.plug_keyboard()
        self.locked = False
        self.addCleanup(lambda: self.locked and self.press_caps_lock())
        self.press_caps_lock()
        self.expect_lit(e.LED_CAPSL)
        for presses in 1, 1, 2, 3:
            for shown in True, False, False:
                self.put(capslock=shown)
                for _ in range(presses):
                    self.press_caps_lock()
                self.put(capslock=None)
                self.expect_lit(*[e.LED_CAPSL] * self.locked)


if __name__ == "__main__":
    unittest.main()
