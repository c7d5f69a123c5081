"""The costs that are counted rather than timed: allocations in a step, and wake-ups at rest."""
import struct
import time
import unittest

from harness import BUILD, TICKING, DaemonTest, actions

SCRIPT = """
local filters = require "filters"
local charged = filters.hold(0.5)
function startup()
  for i = 1, 30 do interact.action("action" .. i, "button") end
  interact.action("move", "vec2")
  interact.action("look", "delta2")
end
function poll(dt)
  interact.set("/action/action2", charged(interact.get("/action/action2"), dt))
  local x, y = interact.get("/action/move")
  interact.set("/action/move", y, x)
  interact.set("/dev/gamepad/output/light_bar", math.abs(x), 0, 1)
end
"""

PLAYERS_SCRIPT = """
local tapped = require("filters").tap(0.2)
function poll(dt)
  interact.set("/action/action5", tapped(interact.get("/dev/gamepad/input/a"), dt))
  interact.set("/action/absent", interact.has_action("absent") or interact.get("/action/absent"))
end
"""

BINDINGS = "".join(
    f"[keyboard]\naction{i} = {chr(ord('a') + i % 26)}, leftctrl + f{1 + i % 24}\n"
    f"[gamepad]\naction{i} = {'abxy'[i % 4]}\n" for i in range(1, 31)
) + "move = thumbstick_left\naction3.turbo = 30\n[mouse]\nlook = relative_move\n" + """
[modes]
other = gamepad/start
[gamepad in other]
action28 = select tap, shoulder_left & shoulder_right
action29 = select double
macro/combo = guide
move.sensitivity = 0.5
[remap in other]
gamepad/paddle/1 = gamepad/paddle/2
[macros]
combo = action30 0.01, wait 0.01
"""


class Allocations(DaemonTest):
    def setUp(self):
        self.counter = self.scratch() / "counter"
        self.counter.write_bytes(bytes(8))
        self.daemon = self.start_daemon(files={"profiles/player1/user.lua": PLAYERS_SCRIPT}, env={
            "LD_PRELOAD": str(BUILD / "tests/libcount-allocations.so"),
            "ALLOCATION_COUNTER": str(self.counter)})

    def count(self):
        return struct.unpack("Q", self.counter.read_bytes())[0]

    def has_settled(self):
        before = self.count()
        time.sleep(0.3)
        return self.count() == before

    def test_a_step_allocates_nothing(self):
        game = self.open(script=SCRIPT, bindings=BINDINGS, clock="real")
        for name in "keyboard", "mouse", "gamepad":
            game.add(name)

        def play(rounds):
            for i in range(rounds):
                down = i % 2 == 0
                game.set("keyboard", leftctrl=down, f3=down, d=down)
                game.set("gamepad", a=down, y=down, thumbstick_left=[i % 7 / 7, 0.5],
                         start=down, select=down, guide=down, shoulder_left=down)
                game.set("mouse", relative_move=[9, -9])

        play(4)
        game.take()
        self.wait_for(self.has_settled)  # a new game's files are saved and checked once
        before = self.count()
        play(1000)
        print(f"\n  allocations in 3,000 reports and their ticks: {self.count() - before}")
        self.assertGreater(before, 0)
        self.assertEqual(game.events("script.error"), [])
        self.assertEqual(self.count(), before)
        self.assertEqual(game.values("/action/action4"), [True, False] * 500)
        for action in "action5", "action29", "action30":
            self.assertIn(True, game.values(f"/action/{action}"))


class WakeUps(DaemonTest):
    def setUp(self):
        self.daemon = self.start_daemon(backends="evdev,x11,sdl")

    def wake_ups_in(self, seconds):
        before = self.daemon.settled_wake_ups()
        time.sleep(seconds)
        return self.daemon.wake_ups() - before

    def test_a_hold_needs_no_ticks_before_or_after_its_time(self):
        game = self.open(script=actions(soon="button", late="button"), clock="real",
                         bindings="[gamepad]\nsoon = a hold 0.05\nlate = a hold 60")
        game.add("gamepad")
        game.set("gamepad", a=True)
        self.wait_for(lambda: True in game.values("/action/soon"))
        self.assertEqual(self.wake_ups_in(0.3), 0)

    def test_the_stock_scripts_for_a_screen_need_no_ticks_at_rest(self):
        for stock in "flight", "menu", "platformer", "racing", "shooter":
            game = self.open(stock=stock, clock="real")
            game.add("gamepad")
            for is_down in True, False:
                game.set("gamepad", {name: is_down for name in ("a", "x", "y", "dpad/up")})
        self.assertEqual(self.wake_ups_in(0.3), 0)

    def test_only_a_focused_game_with_a_poll_wakes_the_daemon(self):
        game = self.open(script=TICKING, clock="real")
        before = self.daemon.wake_ups()
        self.wait_for(lambda: self.daemon.wake_ups() > before + 20)
        game.call("session.focus", focused=False)
        self.assertEqual(self.wake_ups_in(0.3), 0)
        game.call("session.focus", focused=True)
        game.close()
        count = self.wake_ups_in(2)
        print(f"\n  wake-ups in 2 s with no game: {count}")
        self.assertEqual(count, 0)


if __name__ == "__main__":
    unittest.main()
