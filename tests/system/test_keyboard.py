"""The XR keyboard, by ray, by fingertip and by gaze."""
import unittest

from harness import SOURCE
from space import RoomTest, at, looking, within

HAND = (0, 1.2, 0)
POSE = at(0, 1, -0.5, pitch=-30)


class Keyboard(RoomTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.game.call("keyboard.show", pose=POSE)

    def labels(self):
        return self.game.get("/keyboard/labels").splitlines()

    def over(self, label, height=0):
        """The middle of a key, in the scene."""
        first = 6 * self.labels().index(label)
        left, bottom, _, right, top, _ = self.game.get("/keyboard/rectangles")[first:first + 6]
        return within(self.game.get("/keyboard/pose"),
                      at((left + right) / 2, (bottom + top) / 2, height))[:3]

    def state(self, label):
        return self.game.get("/keyboard/states")[self.labels().index(label)]

    def typed(self):
        return "".join(body["text"] for body in self.take_events() if body["event"] == "text")

    def click(self, *labels):
        for label in labels:
            self.aim(looking(HAND, self.over(label)))
            self.trigger(True)
            self.trigger(False)

    def test_a_ray_types_with_shift_backspace_and_enter(self):
        self.click("Shift", "H", "i", "Space", ";", "Shift", "#", "Back", "Enter")
        self.assertEqual(self.typed(), "Hi ;#\b\n")
        self.assertEqual([body["key"] for body in self.last_events[-3:]], ["", "backspace", "enter"])

    def test_keys_show_their_state(self):
        self.aim(looking(HAND, self.over("g")))
        self.assertEqual((self.state("g"), self.state("h"), self.get("color")), ("h", ".", "#ffffff"))
        self.trigger(True)
        self.aim(looking(HAND, self.over("h")))
        self.assertEqual((self.state("g"), self.state("h"), self.typed()), ("p", "h", "g"))

    def test_it_stands_before_what_is_behind_it_until_it_is_hidden(self):
        self.box(1, 0, 0.4, -2, size=0.5)
        self.aim(looking(HAND, self.over("g")))
        self.assertEqual(self.get("hover"), 0)
        self.trigger(True)
        self.game.call("keyboard.hide")
        self.assertEqual([self.get(name) for name in ("hover", "select", "/keyboard/pose",
                                                      "/keyboard/rectangles")], [1, 0, None, []])

    def test_an_obstacle_stands_before_it(self):
        self.box(1, 0, 1.1, -0.25, size=0.05, role="obstacle")
        self.click("g")
        self.assertEqual(self.typed(), "")

    def test_a_fingertip_types_once_for_each_push_from_the_front(self):
        for label, height in (("a", 0.03), ("a", -0.03), ("a", 0.001), ("a", -0.001), ("s", -0.01),
                              ("s", 0.03), ("s", -0.001)):
            self.finger(*self.over(label, height))
        self.assertEqual((self.typed(), self.state("s")), ("as", "p"))
        self.finger()
        self.assertEqual(self.state("s"), ".")
        for height in -0.03, 0.03:
            self.finger(*self.over("d", height))
        self.assertEqual(self.typed(), "")

    def test_a_dwelling_ray_types_each_key_once(self):
        self.game.call("interactor.update", interactor="right", dwell=0.5)
        for label, seconds in ("n", 3), ("x", 0.4), ("o", 0.6):
            self.aim(looking(HAND, self.over(label)))
            self.wait(seconds)
        self.assertEqual((self.typed(), self.state("o")), ("no", "p"))
        self.game.call("session.focus", focused=False)
        self.assertEqual(self.state("o"), ".")

    def test_a_finger_that_has_gone_through_lets_go(self):
        for height in 0.03, -0.03, -0.2:
            self.finger(*self.over("a", height))
        self.assertEqual((self.typed(), self.state("a")), ("a", "."))

    def test_moving_it_keeps_the_shift(self):
        self.click("Shift")
        self.game.call("keyboard.show", pose=at(0, 1, -1))
        self.click("A")
        self.assertEqual(self.typed(), "A")

    def test_without_a_pose_it_is_before_the_player_in_their_own_layout(self):
        self.start(bindings="[settings]\nxr_keyboard = DE")
        self.game.set("spatial", head=at(0, 1.45, 0, yaw=90))
        self.game.call("keyboard.show", width=1)
        self.assertEqual(self.get("/keyboard/pose")[:3], [-0.5, 1.2, 0])
        self.assertAlmostEqual(max(self.get("/keyboard/rectangles")), 0.5, delta=0.01)
        self.game.call("session.reload")
        self.game.call("origin.set", pose=at(0, 0, 3))
        self.assertEqual(self.get("/keyboard/pose")[:3], [-0.5, 1.2, 3])
        self.game.call("origin.set", pose=at(0, 0, 0))
        self.click("ü", "Shift", "€")
        self.assertEqual(self.typed(), "ü€")

    def test_every_stock_layout_has_every_digit(self):
        files = list(SOURCE.glob("config/keyboards/*.ini"))
        self.assertGreater(len(files), 3)
        for file in files:
            self.game.call("keyboard.show", pose=POSE, layout=file.stem)
            labels = self.labels()
            if "Shift" in labels:
                self.click("Shift")
            self.assertLessEqual({*"0123456789", "Back", "Enter"}, {*labels, *self.labels()})

    def test_a_games_own_layout_is_read_as_people_save_it(self):
        self.game.call("keyboard.show", pose=POSE,
                       layout_text="\ufeff[Rows]\r\n  One = .com  é\tSHIFT ; a comment\r\n\r\n"
                                   "[shifted]\r\none = .org É shift\r\n")
        self.click(".com", "Shift", "É")
        self.assertEqual(self.typed(), ".comÉ")

    def test_a_bad_layout_names_its_line_and_leaves_the_keyboard(self):
        before = self.labels()
        for text, cause in (("[rows]\na = x y\n[shifted]\na = X", ":4: .*as many keys"),
                            ("[rows]\na = x\n[shifted]\nb = X", ":4: .*no row"),
                            ("[rows]\na = x\n[shifted]\na = enter", ":4: .*where they are"),
                            ("[keys]\na = x", r":2: .*\[rows\]"),
                            ("[rows]\na = x\na = y", ":2: .*same name"),
                            ("[rows]\nq w e", ":2: "), ("", "no key"),
                            ("[rows]\na = " + "x" * 32, "31 bytes"),
                            ("[rows]\na = " + "x " * 129, "128 keys")):
            with self.subTest(text):
                self.assertRegex(self.refusal(self.game, "keyboard.show", layout_text=text).message,
                                 cause)
        self.assertIn("numbers", self.refusal(self.game, "keyboard.show", layout="dvorak").message)
        self.assertEqual(self.labels(), before)


if __name__ == "__main__":
    unittest.main()
