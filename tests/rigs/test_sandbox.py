"""The sandbox example, played through the simulator under Xvfb.

The right hand starts at (0.2, 1.45, -0.4), level. The angles here lead from there to the things of
client/examples/sandbox/room.c.
"""
import unittest

from harness import BIN, TIMEOUT, Test
from x_server import XServer

HOVER_BOX, SELECT, REFUSED = (128, 128, 128), (0, 0, 255), (255, 0, 0)
IDLE_RAY, SIGN_FRAME, SIGN_TEXT = (160, 160, 160), (136, 152, 192), (128, 255, 192)
LIT_LAMP, SCROLL_BAR = (255, 240, 176), (96, 216, 240)
GRASP_IN_USE, FORCE_ARROW = (40, 96, 224), (255, 64, 192)
VIGNETTE = (0, 0, 0)
COUNTS_A_DEGREE = 10


class SandboxTest(Test):
    def start(self, *arguments, files=None):
        self.x = XServer(self)
        self.daemon = self.start_daemon("x11", self.x.env, files)
        self.log = self.scratch() / "events"
        leaks = self.write("leaks", "leak:libdbus-1\n")  # which SDL loads
        with open(self.log, "w") as output:
            self.game = self.spawn([BIN / "interact-sandbox", *arguments], stdout=output,
                                   env={**self.daemon.env, "SDL_RENDER_DRIVER": "software",
                                        "SDL_FRAMEBUFFER_ACCELERATION": "0",
                                        "LSAN_OPTIONS": f"suppressions={leaks}"})
        self.wait_for(lambda: self.x.find(*SIGN_FRAME))
        self.x.do("search --name ^Interact: windowfocus --sync")
        self.wait_for(lambda: self.x.find(*IDLE_RAY))

    def lines(self, word):
        return [line for line in self.log.read_text().splitlines() if word in line]

    def prints(self, line):
        self.wait_for(lambda: line in self.lines(line))

    def aim(self, right, up):
        """Turns the right hand by degrees, and goes on steering it."""
        self.x.do(f"keydown space mousemove_relative -- {round(right * COUNTS_A_DEGREE)} "
                  f"{round(-up * COUNTS_A_DEGREE)}")

    def click(self):
        self.x.do("mousedown 1")
        self.wait_for(lambda: self.x.find(*SELECT))
        self.x.do("mouseup 1")
        self.wait_for(lambda: not self.x.find(*SELECT))


class Sandbox(SandboxTest):
    def test_the_cube_is_hovered_lifted_and_dropped(self):
        self.start()
        self.aim(0, -20)
        self.prints("right hover.enter cube")
        self.wait_for(lambda: self.x.find(*HOVER_BOX))
        self.x.do("mousedown 1")
        self.prints("right select.enter cube")
        _, on_table = self.wait_for(lambda: self.x.find(*SELECT))
        self.aim(0, 30)
        self.wait_for(lambda: (top := self.x.find(*SELECT)) and top[1] < on_table - 80)
        self.x.do("mouseup 1")
        self.prints("right select.exit cube")
        self.prints("right hover.exit cube")

    def test_squeezing_lights_the_lamp(self):
        self.start()
        self.aim(26.6, 2.3)
        self.prints("right hover.enter lamp")
        self.assertIsNone(self.x.find(*LIT_LAMP))
        self.x.do("mousedown 3")
        self.prints("right activate lamp")
        self.wait_for(lambda: self.x.find(*LIT_LAMP))

    def test_a_teleport_is_refused_on_the_ramp_and_lands_on_the_floor(self):
        self.start()
        self.aim(-38.7, 18)
        self.x.do("keydown Up")
        self.wait_for(lambda: self.x.find(*REFUSED))
        self.x.do("keyup Up")
        self.wait_for(lambda: not self.x.find(*REFUSED))
        sign = self.x.find(*SIGN_FRAME)
        self.aim(38.7, -18)
        self.x.do("keydown Up")
        self.prints("right hover.enter floor")
        self.x.do("keyup Up")
        self.wait_until_equal(lambda: self.lines("teleport"), ["right teleport floor"])
        self.wait_for(lambda: self.x.find(*SIGN_FRAME)[1] < sign[1] - 20)

    def test_the_platform_carries_the_player(self):
        self.start()
        self.aim(46.7, 8)
        self.x.do("keydown Up")
        self.prints("right hover.enter platform")
        self.x.do("keyup Up")
        self.prints("right teleport platform")
        places = set()
        self.wait_for(lambda: places.add(self.x.find(*SIGN_FRAME)) or len(places) > 8)

    def test_a_wall_ends_a_walk_and_its_vignette_and_stairs_lead_to_the_loft(self):
        self.start()
        self.assertIsNone(self.x.find(*VIGNETTE))
        self.x.do("keydown l")
        self.wait_for(lambda: self.x.find(*VIGNETTE))
        self.wait_for(lambda: not self.x.find(*VIGNETTE))
        self.x.do("keyup l keydown i")
        self.wait_until_equal(lambda: self.lines("on the"), ["on the stairs", "on the loft"])

    def test_a_ray_opens_the_door(self):
        self.start()
        self.aim(12.1, -3.8)
        self.x.do("mousedown 1")
        self.wait_for(lambda: self.x.find(*SELECT))
        self.x.do("keydown Up")
        self.prints("door 1.0")

    def test_typing_shows_on_the_sign(self):
        self.start(files={"profiles/player1/apps/org.example.sandbox.ini":
                          "[keyboard]\nsimulator/menu = tab\n"})
        self.x.do("keydown Tab")
        self.wait_for(lambda: self.x.find(255, 255, 255))
        self.x.do("keyup Tab")
        self.assertIsNone(self.x.find(*SIGN_TEXT))
        self.aim(-50, 0)
        self.click()
        self.aim(-8, 0)
        self.click()
        self.wait_until_equal(lambda: self.lines('sign "'), ['sign "l"', 'sign "lk"'])
        self.wait_for(lambda: self.x.find(*SIGN_TEXT))

    def test_a_squeezed_marble_shows_the_forces_and_the_menu_waits_for_the_hand(self):
        self.start()
        self.aim(19.1, -22.8)
        self.prints("right hover.enter marble")
        self.x.do("click --repeat 62 --delay 5 4 mousedown 1")  # each notch reaches 2 cm
        self.prints("right select.enter marble")
        self.assertEqual([self.x.find(*FORCE_ARROW), self.x.find(*GRASP_IN_USE)], [None, None])
        self.x.do("mousedown 3")
        self.wait_for(lambda: self.x.find(*FORCE_ARROW))
        self.x.do("keydown 1 keydown 2")
        self.wait_for(lambda: self.x.find(*GRASP_IN_USE) and not self.x.find(*FORCE_ARROW))
        self.x.do("mouseup 3 mouseup 1")
        self.wait_for(lambda: not self.x.find(*GRASP_IN_USE))

    def test_the_rifle_comes_to_the_hand_takes_a_second_fires_and_goes_into_the_holster(self):
        self.start()
        self.aim(38.2, 1.4)
        self.prints("right hover.enter rifle")
        self.x.do("mousedown 3")
        self.prints("right select.enter rifle")
        self.aim(-38.2, -1.4)
        self.x.do("keydown g")
        self.wait_for(lambda: self.x.do("click 1") or "rifle hits north wall" in self.lines("hits"))
        # The left hand reaches for the foregrip, 0.4 m to its right and 0.3 m ahead.
        self.x.do("keyup g mouseup 3 keyup space keydown Shift_L mousemove_relative 531 0")
        self.x.do("click --repeat 26 --delay 5 4")
        self.prints("left hover.enter rifle")
        self.x.do("mousedown 3")
        self.prints("left select.enter rifle")
        self.x.do("mouseup 3")
        self.prints("left select.exit rifle")
        # The hip is 0.4 m under the right hand, and 0.4 m behind it.
        self.x.do("keyup Shift_L")
        self.aim(0, 45)
        self.x.do("click --repeat 28 --delay 5 5 key g")
        self.prints("rifle goes into the holster")

    def test_the_stick_scrolls_the_list_and_a_click_chooses_a_row(self):
        self.start()
        self.aim(-26.6, -5.3)  # at the lowest row
        self.prints("right hover.enter list")
        self.click()
        self.prints('list "Ganymede"')
        top = self.x.find(*SCROLL_BAR)[1]
        self.x.do("keydown Down")
        self.wait_for(lambda: self.click() or 'list "Charon"' in self.lines("list"))
        self.x.do("keyup Down keydown Up")
        self.wait_for(lambda: self.x.find(*SCROLL_BAR)[1] == top)
        self.x.do("keyup Up")
        self.click()
        self.assertEqual(self.lines("teleport"), [])

    def test_a_second_escape_quits(self):
        self.start()
        self.x.do("key Escape key Escape")
        self.assertEqual(self.game.wait(TIMEOUT), 0)


if __name__ == "__main__":
    unittest.main()
