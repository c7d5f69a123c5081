"""What the daemon reads from a hand's joints."""
import math
import random
import statistics
import unittest

from hand_data import JOINTS, named_pose, quest_frames, quest_heads
from harness import DaemonTest, needs_data
from space import RoomTest, at, multiply, rotate, rounded, turned, within

HAND = "/dev/hand/input/"
FRAME = 1 / 90
FORWARD = [0, 0, -1]
CLICKS = ("pinch", "grab", "point", "menu", "teleport")
HEAD = at(0, 1.6, 0)
PALM_UP = at(0.2, 1.2, -0.3, roll=180)
PALM_TO_FACE = at(0, 1.5, -0.4, pitch=90, roll=180)


def degrees_apart(a, b, axis=FORWARD):
    a, b = rotate(a[3:], axis), rotate(b[3:], axis)
    cosine = sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b)
    return math.degrees(math.acos(min(cosine, 1)))


def hand(gap=0.1, bend=0, wrist=(0, 1, 0, 0, 0, 0, 1), side="right", index=None, middle=None,
         thumb_at="index"):
    """Palm down, each finger's joints bent so many degrees, the thumb's tip `gap` from a finger's."""
    joints = {"wrist": [0, 0, 0, 0, 0, 0, 1]}
    bends = [bend if own is None else own for own in (index, middle, None, None)]
    for finger, x in enumerate((-0.02, 0, 0.02, 0.04)):
        pose = [x, 0, -0.02, 0, 0, 0, 1]
        for name, length in zip(JOINTS[5 + 5 * finger:], (0.07, 0.04, 0.025, 0.02, 0)):
            joints[name] = pose
            pose = within(pose, [0, 0, -length, *turned(-bends[finger], 0)])
    x, *rest = joints[f"{thumb_at}_tip"]
    for i, name in enumerate(JOINTS[1:5]):
        joints[name] = [x - gap - 0.03 * (3 - i), *rest]
    return {f"{side}/{name}": within(list(wrist), pose) for name, pose in joints.items()}


class HandTest(DaemonTest):
    def setUp(self):
        super().setUp()
        self.game = self.open()
        self.game.add("hand")
        self.game.add("spatial")
        self.game.call("path.watch", paths=[HAND + f"{side}/{name}/click"
                                            for side in ("left", "right")
                                            for name in CLICKS])
        self.time = 0

    def show(self, joints, frames=1):
        for _ in range(frames):
            self.time += FRAME
            self.game.notify("clock.advance", t=self.time)
            self.game.set("hand", joints)

    def get(self, name):
        return self.game.get(HAND + name)

    def clicks(self, name):
        return self.game.values(f"{HAND}{name}/click")

    def gestures(self, side="right"):
        """Those that have been made at all."""
        return [name for name in CLICKS if self.clicks(f"{side}/{name}")]


class Gestures(HandTest):
    def test_a_pinch_closes_at_15_mm_and_opens_at_30(self):
        seen = []
        for millimetres in 40, 15.1, 14.9, 29.9, 16, 30.1, 15.1:
            self.show(hand(millimetres / 1000))
            seen.append(self.get("right/pinch/click"))
        self.assertEqual(seen, [False, False, True, True, True, False, False])
        self.assertEqual(self.clicks("left/pinch"), [])

    def test_a_fist_is_a_grab_and_no_pinch_though_the_tips_meet(self):
        for step in *range(21), *range(20, -1, -1):
            self.show(hand(gap=0.06 - 0.003 * step, bend=4 * step))
        self.assertEqual(self.clicks("right/grab"), [True, False])
        self.assertEqual(self.clicks("right/pinch"), [])

    def test_tips_10_mm_apart_pinch_with_the_other_fingers_curled(self):
        for index in 30, 40, 50:
            self.show(hand(0.01, bend=75, index=index))
            self.assertEqual((self.get("right/pinch/click"), self.get("right/pinch/value")),
                             (True, 1))
            self.time += 1
            self.show(hand())
            self.time += 1
        self.assertEqual(self.gestures(), ["pinch"])

    def test_a_pinch_that_tightens_to_a_fist_leaves_no_report_without_either(self):
        for bend in range(30, 76):
            self.show(hand(0.01, bend=75, index=bend))
            self.assertNotEqual(self.get("right/pinch/click"), self.get("right/grab/click"))
        self.assertEqual(self.clicks("right/grab"), [True])

    def test_a_hand_points_while_only_its_index_finger_is_straight(self):
        seen = []
        for bend, index in (0, 0), (75, 0), (75, 75), (75, 5), (20, 5):
            self.show(hand(bend=bend, index=index))
            seen.append(self.get("right/point/click"))
        self.assertEqual(seen, [False, True, False, True, False])

    def test_a_grab_does_not_chatter_at_its_edge(self):
        for bend in [47, 51] * 20:
            self.show(hand(bend=bend))
        self.assertEqual(self.clicks("right/grab"), [True])

    def test_curl_grows_with_the_bend_and_settles(self):
        curls = []
        for bend in 0, 25, 50, 75:
            self.show(hand(bend=bend), 90)
            curls.append(round(self.get("right/curl/ring"), 2))
        self.assertEqual(curls, [0, 0.31, 0.72, 1])

    def test_a_hand_that_loses_tracking_lets_go(self):
        self.show({**hand(0.005), **hand(bend=80, side="left")}, 5)
        self.show(dict.fromkeys({**hand(), **hand(side="left")}))
        self.assertEqual((self.clicks("right/pinch"), self.clicks("left/grab")),
                         ([True, False],) * 2)
        self.assertEqual([self.get(name) for name in ("right/pinch/value", "left/curl/index",
                                                      "left/grab/value", "right/aim")],
                         [0, 0, 0, None])

    def test_a_supplier_without_joints_sets_the_gestures_itself(self):
        self.show({"left/pinch/click": True}, 2)
        self.assertEqual(self.clicks("left/pinch"), [True])

    def test_joints_that_coincide_give_no_number_that_is_not_finite(self):
        self.show(dict.fromkeys(hand(), [0, 0, 0, 0, 0, 0, 1]), 3)
        self.show(dict.fromkeys(hand(), [1e9, -1e9, 0, 1e-300, 0, 0, 1e-300]), 3)
        self.show(hand(), 90)
        self.assertLess(math.dist(self.get("right/aim")[:3], hand()["right/index_proximal"][:3]),
                        0.001)


class Menu(HandTest):
    def test_a_pinch_with_the_palm_to_the_face_is_the_menu_and_nothing_else(self):
        self.game.set("spatial", head=HEAD)
        self.show(hand(wrist=PALM_TO_FACE))
        self.assertTrue(self.get("right/facing"))
        self.show(hand(0.005, wrist=PALM_TO_FACE), 30)
        self.assertEqual(self.get("right/pinch/value"), 0)
        self.show(hand(0.005))
        self.show(hand(0.005, bend=80))
        self.show(hand())
        self.assertEqual((self.gestures(), self.clicks("right/menu")), (["menu"], [True, False]))

    def test_a_pinch_that_is_turned_to_the_face_or_made_out_of_view_stays_a_pinch(self):
        self.game.set("spatial", head=HEAD)
        for joints in hand(0.005), hand(0.005, wrist=PALM_TO_FACE), hand():
            self.show(joints)
        self.game.set("spatial", head=at(0, 1.6, 0, yaw=90))
        self.show(hand(0.005, wrist=PALM_TO_FACE))
        self.assertEqual((self.gestures(), self.clicks("right/pinch")),
                         (["pinch"], [True, False, True]))


class Stick(HandTest):
    def drag(self, x, z, frames=1):
        self.show(hand(0.005, middle=45, thumb_at="middle", wrist=at(x, 1, z)), frames)
        return rounded(self.get("right/stick"))

    def test_a_middle_pinch_drags_a_stick_that_faces_as_the_player_did(self):
        self.game.set("spatial", head=at(0, 1.6, 0, yaw=90))
        self.assertEqual(self.drag(0, 0, 12), [0, 0])
        self.assertTrue(self.get("right/stick/touch"))
        self.game.set("spatial", head=HEAD)
        self.assertEqual([self.drag(-0.03, 0), self.drag(0, -0.06), self.drag(0.3, 0.4)],
                         [[0, 0.5], [1, 0], [-0.8, -0.6]])
        self.show(hand())
        self.assertEqual((self.get("right/stick"), self.gestures()), ([0, 0], []))

    def test_a_thumb_that_brushes_the_middle_finger_drags_nothing(self):
        self.drag(0, 0, 5)
        self.assertEqual(self.drag(0.06, 0), [0, 0])


class Teleport(RoomTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.game.set("spatial", head=HEAD)
        self.game.call("path.watch", paths=[HAND + "right/pinch/click", HAND + "right/grab/click"])

    def show(self, seconds, **shape):
        for _ in range(round(seconds / 0.05)):
            self.wait(0.05)
            self.game.set("hand", hand(**{"wrist": PALM_UP, "bend": 75, "index": 0, **shape}))

    def teleports(self):
        for click in "pinch", "grab":
            self.assertEqual(self.game.values(f"{HAND}right/{click}/click"), [])
        return self.happened().count("right teleport 100")

    def test_pointing_palm_up_aims_and_a_pinch_or_a_curled_finger_goes(self):
        for ending in {"gap": 0.005, "index": 35}, {"index": 75}:
            self.show(0.5)
            self.assertEqual(self.get("mode"), "teleport")
            self.show(0.5, **ending)
            self.assertEqual(self.teleports(), 1)

    def test_opening_turning_over_or_losing_the_hand_calls_it_off(self):
        for ending in {"bend": 0}, {"wrist": at(0.2, 1.2, -0.3)}, None:
            self.show(0.5)
            self.assertEqual(self.get("mode"), "teleport")
            if ending:
                self.show(0.1, **ending)
            else:
                self.game.set("hand", dict.fromkeys(hand()))
            self.assertEqual(self.teleports(), 0)
            self.assertFalse(self.get(HAND + "right/teleport/click"))

    def test_a_fist_whose_index_finger_comes_last_is_a_grab(self):
        self.show(0.2)
        self.show(0.1, index=75)
        self.assertEqual(self.game.values(HAND + "right/grab/click"), [True])
        self.assertNotIn("right teleport 100", self.happened())


class Controllers(HandTest):
    def test_joints_from_a_controller_have_curls_and_make_no_gestures(self):
        self.show({"right/source": "controller", **hand(0.005)})
        self.show(hand(bend=80), 90)
        self.assertEqual([self.get(f"right/{name}") for name in ("curl/ring", "grab/value", "aim")],
                         [1, 0, None])
        self.assertEqual(self.gestures(), [])

    def test_a_controllers_grip_tells_unless_the_supplier_does(self):
        self.game.add("xr")
        self.game.set("spatial", {"right/grip": at(0, 1, 0)})
        self.show({**hand(bend=80), **hand(bend=80, side="left")})
        self.assertEqual((self.gestures("left"), self.gestures("right")), (["grab"], []))
        self.show({"right/source": "hand"})
        self.assertEqual(self.gestures("right"), ["grab"])

    def test_a_hand_is_bare_only_once_its_controller_has_been_lost_for_300_ms(self):
        self.game.add("xr")
        self.game.set("spatial", {"right/grip": at(0, 1, 0)})
        self.show(hand(bend=80))
        self.game.set("spatial", {"right/grip": None})
        self.show(hand(bend=81), 25)
        self.assertEqual(self.gestures(), [])
        self.show(hand(bend=80), 5)
        self.assertEqual(self.gestures(), ["grab"])


class Aim(HandTest):
    def test_it_holds_still_through_a_pinch_that_jerks_the_wrist(self):
        self.show(hand(0.06), 30)
        before = self.get("right/aim")
        for step in range(1, 10):  # the tips close in 0.1 s, and the wrist dips 3 degrees
            self.show(hand(0.06 - 0.0055 * step, wrist=[0, 1, 0, *turned(-step / 3, 0)]))
        self.assertTrue(self.get("right/pinch/click"))
        self.assertLess(degrees_apart(self.get("right/aim"), before), 0.1)

    def test_it_follows_a_hand_that_drags_while_pinching(self):
        self.show(hand(0.005), 30)
        before = self.get("right/aim")
        for step in range(1, 46):  # 90 degrees a second
            self.show(hand(0.005, wrist=[0, 1, 0, *turned(step, 1)]))
        goal = [0, 0, 0, *multiply(turned(45, 1), before[3:])]
        self.assertLess(degrees_apart(self.get("right/aim"), goal), 2)

    def test_jitter_is_smoothed_whichever_sign_a_quaternion_has(self):
        chance = random.Random(1)
        self.show(hand())
        rest = self.get("right/aim")
        raw, smoothed = [], []
        for frame in range(180):
            raw.append(chance.gauss(0, 0.3))
            self.show(hand(wrist=[0, 1, 0, *((-1) ** frame * n for n in turned(raw[-1], 0))]))
            smoothed.append(degrees_apart(self.get("right/aim"), rest))
        self.assertLess(statistics.mean(smoothed), statistics.mean(map(abs, raw)) / 3)

    def test_a_bare_hand_lends_its_aim_until_a_controller_has_one(self):
        path = "/dev/spatial/input/right/aim"
        self.show(hand())
        self.assertEqual(self.game.get(path), self.get("right/aim"))
        self.game.set("spatial", {"right/aim": [1, 2, 3, 0, 0, 0, 1]})
        self.show(hand(wrist=[0, 2, 0, 0, 0, 0, 1]))
        self.assertEqual(self.game.get(path), [1, 2, 3, 0, 0, 0, 1])
        self.game.set("spatial", {"right/aim": None})
        self.assertEqual(self.game.get(path), self.get("right/aim"))
        self.show(dict.fromkeys(hand()))
        self.assertIsNone(self.game.get(path))


@needs_data
class RealHands(HandTest):
    def test_the_three_poses_classify_as_named(self):
        def classify(name):
            self.show(named_pose(name), 90)
            curls = [self.get(f"left/curl/{finger}")
                     for finger in ("index", "middle", "ring", "little")]
            if self.get("left/pinch/click") or self.get("left/grab/click"):
                return "pinch" if self.get("left/pinch/click") else "fist"
            if curls[0] < 0.5 and min(curls[1:]) > 0.5:
                return "point"
            return "relaxed" if max(curls) < 0.5 else curls
        names = ["relaxed", "pinch", "point"]
        self.assertEqual([classify(name) for name in names], names)
        self.assertEqual(self.gestures("left"), ["pinch", "point"])

    def test_a_real_pinch_is_one_with_the_three_fingers_of_a_real_point(self):
        pinch, point = named_pose("pinch"), named_pose("point")
        curled = {name: pose for name, pose in point.items()
                  if name.startswith(("left/middle", "left/ring", "left/little"))}
        self.show({**pinch, **curled}, 30)
        self.assertGreater(self.get("left/curl/ring"), 0.9)
        self.assertEqual(self.gestures("left"), ["pinch"])

    def test_in_the_quest_recording_hands_point_and_face_the_head_but_move_nobody(self):
        passive = [f"{HAND}{side}/{name}" for side in ("left", "right")
                   for name in ("facing", "stick/touch")]
        self.game.call("path.watch", paths=passive)
        for head, (self.time, joints, _) in zip(quest_heads(), quest_frames()):
            self.game.set("spatial", head=head)
            self.show(joints)
        for side in "left", "right":
            self.assertIn("point", self.gestures(side))
            self.assertFalse({"pinch", "menu", "teleport"} & set(self.gestures(side)))
            self.assertIn(True, self.game.values(f"{HAND}{side}/facing"))
            self.assertEqual(self.game.values(f"{HAND}{side}/stick/touch"), [])

    def test_the_quest_recording_has_no_pinch_and_our_poses_are_near_the_quests_own(self):
        apart = {"aim": [], "grip": [], "palm normal": []}
        closest = 0
        for self.time, joints, own in quest_frames():
            self.show(joints)
            for side in "left", "right":
                self.assertEqual(self.get(f"{side}/aim") is not None, side in own)
            for side, poses in own.items():
                closest = max(closest, self.get(f"{side}/pinch/value"))
                grip = self.get(f"{side}/grip")
                apart["aim"].append(degrees_apart(self.get(f"{side}/aim"), poses["aim"]))
                apart["grip"].append(degrees_apart(grip, poses["grip"]))
                apart["palm normal"].append(degrees_apart(grip, poses["grip"], [1, 0, 0]))
        self.assertEqual(self.clicks("left/pinch") + self.clicks("right/pinch"), [])
        self.assertGreater(closest, 0.5)
        medians = {name: round(statistics.median(angles)) for name, angles in apart.items()}
        self.assertLess(medians["aim"], 15)
        self.assertLess(max(medians["grip"], medians["palm normal"]), 2)


if __name__ == "__main__":
    unittest.main()
