"""Grasp files, and `interactctl grasp`, with no service running unless a test starts one."""
import json
import math
import os
import pathlib
import random
import re
import resource
import signal
import subprocess
import sys
import unittest

from closing_hands import POWER, HandTest
from grasp_maths import (AFTER, BEFORE, COMPONENT, FINGERS, REAL, SAME, STOCK, Grasp,
                         degrees_between, quaternion, rerigged, slerp)
from hand_data import named_pose
from harness import DATA, SOURCE, Test, environment, needs_data
from space import at, turned
from test_hands import hand

OTHER = rerigged(POWER, turned(90, 2), turned(100, 1))
KINDS = {"after": AFTER, "before": BEFORE, "component": COMPONENT}


def recording(frames):
    lines = [{"t": 0, "call": "device.add", "device": "h", "class": "hand"},
             *({"t": i / 10, "call": "device.set", "device": "h", "values": values}
               for i, values in enumerate(frames))]
    return "".join(json.dumps(line) + "\n" for line in lines)


class FileTest(Test):
    def setUp(self):
        self.home = self.scratch()
        self.grasps = self.home / ".config/interact/grasps"
        self.daemon = type("NoDaemon", (), {"env": environment(self.home)})

    def show(self, grasp, *options):
        return self.ctl_json("grasp", "show", grasp, *options)[0]

    def mistakes(self, text):
        return self.ctl("grasp", "check", self.write("g.ini", text), status=1).stderr


class Reading(FileTest):
    def test_the_stock_files_come_from_their_script_and_are_consistent(self):
        made = self.scratch()
        subprocess.run([sys.executable, SOURCE / "scripts/make-grasps", made], check=True)
        listed = self.ctl_json("grasp", "list")[0]
        self.assertEqual([row["name"] for row in listed], sorted(path.stem for path in made.iterdir()))
        for row in listed:
            text = (STOCK / f"{row['name']}.ini").read_text()
            self.assertEqual(text, (made / f"{row['name']}.ini").read_text())
            self.assertLess(Grasp(text).disagreement(), 0.01)
            self.assertEqual(self.ctl_json("grasp", "check", row["name"])[0]["warnings"], [])

    def test_after_blends_angle_by_angle_and_the_others_as_quaternions(self):
        path, grasp = self.write("g.ini", OTHER), Grasp(OTHER)
        shown = {space: self.show(path, "--at", 0.6, "--space", space) for space in KINDS}
        self.assertEqual(shown["after"], self.show(path, "--at", 0.6))
        for bone in grasp.bones:
            for angle, start, end in zip(shown["after"][bone].values(), grasp.angles(AFTER, 1, bone),
                                         grasp.angles(AFTER, 2, bone)):
                self.assertAlmostEqual(angle, 0.8 * start + 0.2 * end, 5)
            for space in "before", "component":
                ends = (grasp.turn(KINDS[space], step, bone) for step in (1, 2))
                self.assertLess(degrees_between(quaternion(**shown[space][bone]), slerp(*ends, 0.2)), 1e-4)

    def test_a_file_reads_the_same_however_it_was_typed(self):
        clean = self.show(self.write("g.ini", OTHER), "--at", 0.3)
        for text in ("\ufeff" + OTHER.replace("\n", "\r\n"), OTHER.replace("=", " = "),
                     OTHER.replace("\n", " ; note\n\n\t"), OTHER.upper(), OTHER.lower(),
                     re.sub(r"(P=\S+) (Y=\S+) (R=\S+)", r"\3  \1\t\2", OTHER)):
            shown = self.show(self.write("g.ini", text), "--at", 0.3)
            self.assertEqual({bone.lower(): angles for bone, angles in shown.items()}, clean)

    def test_what_is_missing_or_wrong_is_named(self):
        line = re.search(r"ComponentSpaceStep1]\n(?:.*\n)*?(ring_02_r=.*\n)", POWER)
        for text, message in (
                (POWER[:line.start(1)] + POWER[line.end(1):], "[ComponentSpaceStep1] lacks the bone ring_02_r"),
                (POWER.replace("Episodes=3", "Episodes=4"), "step 3 has no section [BoneSpaceAfterCalcStep3]"),
                (POWER.replace("NumberOfEpisodes=3\n", ""), "g.ini:1: [GeneralInformations] lacks NumberOfEpisodes"),
                (POWER.replace("NumberOfBones=15\n", ""), "lacks NumberOfBones"),
                (POWER.replace("Bones=15", "Bones=16"), "[BoneNames] lacks BoneName15"),
                (POWER.replace("Bones=15", "Bones=1e9"), "g.ini:5: NumberOfBones must be a whole number from 1 to 64"),
                (POWER.replace("[BoneTypeI", "[BoneKindI"), "no section [BoneTypeInformations]"),
                (POWER.replace("ring_01_r=3", "ring_01_r=6"), "ring_01_r must be a whole number from 0 to 5"),
                (POWER.replace("=index_02_r", "=index_01_r"), '"index_01_r" is listed twice'),
                (POWER.replace("P=-8 ", "P=-8,500 ", 1), "write a decimal point"),
                (POWER.replace("P=-8 ", "P=nan ", 1), '"nan" is not a number'),
                (POWER.replace("P=-8 ", "", 1), 'thumb_02_r: "P=" is missing'),
                (POWER + "ring_01_r=P=1 Y=2 R=3", "ring_01_r is in this section twice"),
                (POWER.replace("Palm=-Z", "Palm=X"), "Forward and Palm lie on one axis"),
                (POWER.encode("utf-16"), "UTF-8"), ("", "no section [GeneralInformations]")):
            with self.subTest(message):
                self.assertIn(message, self.mistakes(text))

    def test_sets_that_disagree_and_unused_steps_are_warnings(self):
        text = POWER.replace("P=0 Y=0 R=0", "P=0 Y=2 R=0", 1).replace("Episodes=3", "Episodes=2")
        printed = self.ctl("grasp", "check", self.write("g.ini", text)).stdout
        self.assertIn("thumb_01_r in [BoneSpaceAfterCalcStep0] is 2.000 degrees", printed)
        self.assertIn("past NumberOfEpisodes", printed)

    def test_names_find_the_users_files_over_the_stock_ones(self):
        for name, text in ("A/power", OTHER), ("A/cup", POWER), ("B/cup", POWER), ("B/bad", "x"):
            self.write(f"{name}.ini", text, self.grasps)
        self.assertEqual(self.show("power"), self.show(self.grasps / "A/power.ini"))
        self.assertEqual(self.show("RightHand/power"), self.show("B/cup"))
        self.assertIn("A/cup or B/cup", self.ctl("grasp", "show", "cup", status=1).stderr)
        self.assertIn('did you mean "pinch"', self.ctl("grasp", "show", "pnch", status=1).stderr)
        self.assertIn("bad.ini:1:", self.ctl("grasp", "check", "bad", status=1).stderr)
        self.write("stray.ini", POWER, self.grasps)
        self.assertIn("folder of its skeleton", self.ctl("grasp", "show", "stray", status=1).stderr)
        self.assertRegex(self.ctl("grasp", "list").stdout, r"bad +B .*bad.ini:1:")

    def test_wrong_usage_exits_2(self):
        for words in ("frob", "show", "show power --at 2", "show power --force", "list x", "new x --hand left",
                      "set power one index_01_r 0 0 0", "set power 1 index_01_r 0 0 x"):
            self.ctl("grasp", *words.split(), status=2)

    @needs_data
    def test_the_real_files(self):
        printed = self.show(REAL / "Lateral.ini", "--at", 0.5)
        self.assertEqual(printed["index_01_r"], {"pitch": 4.851002, "yaw": 10.318310, "roll": 45.394170})
        self.assertEqual(len(printed), 15)
        for path in REAL.iterdir():
            self.assertEqual(self.ctl_json("grasp", "check", path)[0]["warnings"], [])
            copy = self.scratch() / path.name
            self.ctl("grasp", "new", copy, "--from", path)
            self.assertEqual(copy.read_bytes(), path.read_bytes())

            # Setting step 0 to what it is has every "after" worked out afresh.
            real = Grasp(path.read_text())
            copy.write_text(re.sub(r"(?s)\[BoneSpaceAfterCalcStep.*?\n\n",
                                   lambda part: re.sub("P=.*", "P=0 Y=0 R=0", part[0]), path.read_text()))
            for bone in real.bones[::3]:
                self.ctl("grasp", "set", copy, 0, bone, *real.angles(COMPONENT, 0, bone), "--space", "component")
            made = Grasp(copy.read_text())
            self.assertLess(max(abs(a - b) for step in range(6) for bone in real.bones for a, b in zip(
                made.angles(AFTER, step, bone), real.angles(AFTER, step, bone))), 0.01)

    @needs_data
    def test_the_example_in_the_formats_description(self):
        described = pathlib.Path(DATA).parent / "background/grasp-animations.txt"
        if not described.exists():
            self.skipTest("the description is not beside the data")
        text = re.search(r"(?s)\[GeneralInformations\].*R=\S+\n", described.read_text())[0]
        checked = self.ctl_json("grasp", "check", self.write("g.ini", text))[0]
        self.assertEqual([checked[key] for key in ("bones", "steps", "problems", "warnings")], [5, 2, [], []])


class Writing(FileTest):
    def test_set_changes_only_the_lines_that_follow_from_it(self):
        text = "\ufeff; mine\n" + rerigged(POWER, SAME, name="rig:{finger}{number}").replace(
            "[BoneNames]", "Author = Me\n[Extra]\nKey=1\n[BoneNames]").replace("=P=", " = P=")
        text = text.replace("\n", " ; note\r\n")
        path = self.write("g.ini", text)
        self.ctl("grasp", "set", path, 1, "RIG:index2", "P=-20", "Y=5.5", "R=0")
        changed = [new for old, new in zip(text.encode().split(b"\n"), path.read_bytes().split(b"\n"),
                                           strict=True) if old != new]
        self.assertIn(b"rig:index2 = P=-20.000000 Y=5.500000 R=0.000000 ; note\r", changed)
        self.assertEqual({line.split()[0] for line in changed}, {b"rig:index2", b"rig:index3"})
        self.assertLessEqual(len(changed), 5)

    def test_set_finds_the_value_however_its_line_is_written(self):
        text = rerigged(POWER, SAME, name="rig:{finger}{number}")
        for form in "rig:index2={}", "rig=index2={}", 'rig: "index2 = {}"', "rig:index2=\xa0{}\xa0# a":
            with self.subTest(form):
                path = self.write("g.ini", re.sub(r"rig:index2=(P=.*)",
                                                  lambda m: form.format(m[1].replace(" ", "\xa0")), text))
                self.ctl("grasp", "set", path, 1, "rig:index2", "P=-20", "Y=5.5", "R=0")
                self.assertIn(form.format("P=-20.000000 Y=5.500000 R=0.000000"), path.read_text().split("\n"))
                self.assertEqual(self.ctl_json("grasp", "check", path)[0]["problems"], [])

    def test_any_edits_keep_the_three_sets_consistent(self):
        self.daemon = self.start_daemon()
        client, chance, text = self.connect(), random.Random(7), OTHER
        for _ in range(60):
            old = Grasp(text)
            bone, space = chance.choice(old.bones), chance.choice(list(KINDS))
            step = chance.randrange(space == "after", 3)
            angles = {"pitch": chance.choice([90, -90, chance.uniform(-90, 90)]),
                      "yaw": chance.uniform(-400, 400), "roll": chance.uniform(-180, 180)}
            text = client.call("grasp.set", text=text, step=step, bone=bone, space=space, **angles)["text"]
            new = Grasp(text)
            self.assertLess(new.disagreement(), 0.001)
            self.assertLess(degrees_between(new.turn(KINDS[space], step, bone), quaternion(**angles)), 1e-4)
            self.assertEqual([(i, other) for i in range(3) for other in old.bones
                              if new.angles(BEFORE, i, other) != old.angles(BEFORE, i, other)], [(step, bone)])

    def test_a_refused_edit_leaves_the_file_alone(self):
        path = self.write("g.ini", POWER)
        for words, message in (("3 index_01_r 0 0 0", "no step 3; its steps are 0 to 2"),
                               ("1 index_01 0 0 0", 'did you mean "index_01_r"'),
                               ("0 index_01_r 5 0 0 --space after", "always 0")):
            self.assertIn(message, self.ctl("grasp", "set", path, *words.split(), status=1).stderr)
        self.assertEqual(path.read_text(), POWER)

    def test_a_save_that_fails_half_way_leaves_the_old_grasp(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        path = self.write("A/mine.ini", POWER, self.grasps)
        for grasp in path, "mine":
            failed = self.ctl("grasp", "set", grasp, 1, "index_01_r", 1, 2, 3, status=1,
                              preexec_fn=limit_files, restore_signals=False)
            self.assertEqual(path.read_text(), POWER, failed.stderr)
        self.assertEqual([name for name in os.listdir(path.parent) if name[0] != "."], ["mine.ini"])

    def test_an_edit_that_would_not_read_again_is_refused(self):
        text = re.sub(r"index_01_r=P=.*", lambda line: f"{line[0]} ;".ljust(4096, "x"), POWER)
        path = self.write("g.ini", text)
        failed = self.ctl("grasp", "set", path, 1, "index_01_r", "P=-80", "Y=-170", "R=-170", status=1)
        self.assertRegex(failed.stderr, r"would no longer read: .*g.ini:\d+: the line is longer")
        self.assertEqual(path.read_text(), text)

    def test_a_symlink_and_the_mode_stay(self):
        path = self.write("g.ini", POWER)
        path.chmod(0o640)
        link = self.scratch() / "link.ini"
        link.symlink_to(path)
        self.ctl("grasp", "set", link, 1, "index_01_r", 1, 2, 3)
        self.assertEqual([link.is_symlink(), path.stat().st_mode & 0o777], [True, 0o640])
        self.assertNotEqual(path.read_text(), POWER)

    def test_new_copies_and_replaces_only_when_told(self):
        for grasp, path in ("cup", self.grasps / "RightHand/cup.ini"), [self.home / "cup.ini"] * 2:
            self.assertEqual(self.ctl_json("grasp", "new", grasp)[0]["file"], str(path))
            self.assertEqual(path.read_text(), POWER.replace("Name=power", "Name=cup"))
            self.assertIn("--force", self.ctl("grasp", "new", grasp, "--from", "pinch", status=1).stderr)
            self.assertEqual(self.show(grasp), self.show("power"))
            self.ctl("grasp", "new", grasp, "--from", "pinch", "--force")
            self.assertEqual(self.show(grasp), self.show("pinch"))
        self.ctl("grasp", "new", "a b", status=1)
        hostile = self.write("g.ini", POWER.replace("=RightHand", "=../.."))
        self.assertIn("folder", self.ctl("grasp", "new", "x", "--from", hostile, status=1).stderr)

    def test_new_takes_a_skeletons_bones_and_any_number_of_steps(self):
        self.write("Other/first.ini", OTHER, self.grasps)
        for steps in 2, 5:
            self.ctl("grasp", "new", f"Other/of{steps}", "--steps", steps)
            made = Grasp((self.grasps / f"Other/of{steps}.ini").read_text())
            self.assertEqual(len(made.sections), 4 + 3 * steps)
            self.assertLess(made.disagreement(), 0.001)
            for step in range(steps):
                self.assertLess(degrees_between(made.turn(BEFORE, step, "ring_01_r"),
                                                Grasp(OTHER).local("ring_01_r", step / (steps - 1))), 1e-4)


class Capturing(HandTest):
    """A captured step is right if a game's hand then bends as the tracked one did."""

    def bends(self, name, amount):
        self.squeeze(0)
        self.select(name)
        self.squeeze(amount)
        return [bends_of(finger) for finger in self.fingers()]

    def assertBends(self, actual, degrees):
        for finger in actual[1:]:
            for bend in finger:
                self.assertAlmostEqual(bend, degrees, delta=0.1)

    def test_a_step_comes_from_a_live_hand_of_either_side(self):
        self.start_with({"Other/other": OTHER, "A/ours": POWER})
        headset = self.connect()
        headset.add("hand", "headset", shared=True)
        for name, step, side, bend in ("other", 2, "right", 50), ("other", 0, "left", 9), ("ours", 1, "left", 70):
            headset.set("headset", hand(bend=bend, wrist=at(1, 2, 3, 40, 50, 60), side=side))
            self.ctl("grasp", "capture", name, step, "--hand", side, input="\n")
            self.assertBends(self.bends(name, step / 2), bend)
            self.assertLess(self.tips()[2][0], 0.02)
        self.assertLess(Grasp((self.daemon.settings / "grasps/Other/other.ini").read_text()).disagreement(), 0.001)
        headset.set("headset", {"left/ring_tip": None})
        self.assertIn('"ring_tip" is not tracked', self.ctl(
            "grasp", "capture", "ours", 1, "--hand", "left", "--seconds", 0.01, status=1).stderr)

    def test_a_recording_gives_even_steps_from_open_to_closed(self):
        self.start(profiles=True)
        bends = [30, 20, 10, 10, 10, *range(10, 71, 5), 70, 70, 40]
        path = self.write("r.jsonl", recording(hand(bend=bend, side="left") for bend in bends))
        self.ctl("grasp", "new", "mine", "--from", path, "--steps", 4)
        for step, bend in enumerate((10, 30, 50, 70)):
            self.assertBends(self.bends("mine", step / 3), bend)
        self.ctl("grasp", "capture", "mine", 3, "--from", path, "--at", 0.1)
        self.assertBends(self.bends("mine", 1), 20)
        self.assertIn("no tracked right hand", self.ctl(
            "grasp", "new", "x", "--from", path, "--hand", "right", status=1).stderr)
        opening = self.write("r.jsonl", recording([hand(bend=60), hand(bend=5)]))
        self.assertIn("does not close", self.ctl("grasp", "new", "x", "--from", opening, status=1).stderr)

    def test_a_long_recording_is_thinned_out(self):
        self.start(profiles=True)
        path = self.write("r.jsonl", recording(hand(bend=i / 25) for i in range(1502)))
        self.ctl("grasp", "new", "mine", "--from", path, "--steps", 2)
        self.assertBends(self.bends("mine", 1), 60.04)

    @needs_data
    def test_a_real_pinch_goes_onto_a_real_skeleton(self):
        self.start_with({"SK_RightHand/Tripod": (REAL / "Tripod.ini").read_text()})
        pinch = named_pose("pinch")
        self.ctl("grasp", "capture", "Tripod", 5, "--from", self.write("r.jsonl", recording([pinch])))
        for finger, actual in zip(FINGERS, self.bends("Tripod", 1)):
            joints = [pose[:3] for name, pose in pinch.items() if f"/{finger}_" in name][-4:]
            for a, b in zip(actual, bends_of(joints), strict=True):
                self.assertAlmostEqual(a, b, delta=0.1)
        self.assertLess(math.dist(*self.tips()[:2]), 0.03)


def bends_of(joints):
    bones = [[b - a for a, b in zip(start, end)] for start, end in zip(joints, joints[1:])]
    return [math.degrees(math.acos(min(sum(x * y for x, y in zip(a, b)) / math.hypot(*a) / math.hypot(*b), 1)))
            for a, b in zip(bones, bones[1:])]


if __name__ == "__main__":
    unittest.main()
