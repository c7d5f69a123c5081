"""The openxr backend and libinteract-openxr, on a real Monado."""
import json
import math
import os
import pathlib
import re
import select
import signal
import statistics
import subprocess
import time
import unittest

from harness import BUILD, actions
from monado import MonadoTest
from rpc_client import TIMEOUT
from space import rounded

GAME = {
    "clock": "real",
    "script": actions(jump="button", fire="axis", grip="button", walk="vec2", hold="button",
                      curl="axis", aim="pose", head="pose"),
    "bindings": """
        [xr]
        jump = right/a/click
        fire = right/trigger/value
        grip = left/squeeze/click
        walk = left/thumbstick
        [hand]
        hold = right/grab/click
        curl = left/curl/index
        [spatial]
        aim = right/aim
        head = head
    """,
}
VALIDATION = {"XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_core_validation",
              "XR_CORE_VALIDATION_EXPORT_TYPE": "text"}
DUMP = {"XR_ENABLE_API_LAYERS": "XR_APILAYER_LUNARG_api_dump", "XR_API_DUMP_EXPORT_TYPE": "text"}


def haptic_calls(dump):
    """Each is (amplitude, frequency), or None for a stop."""
    calls = re.findall(r"XrResult xr(?:Apply|Stop)HapticFeedback\n((?: .*\n)*)", dump.read_text())
    numbers = [dict(re.findall(r"(amplitude|frequency) = (\S+)", call)) for call in calls]
    return [(float(n["amplitude"]), float(n["frequency"])) if n else None for n in numbers]


class XrTest(MonadoTest):
    def start_game(self, **env):
        self.monado.start()
        self.start_xr_daemon(**env)
        self.game = self.open(**GAME)
        self.wait_for_headset()

    def wait_for_headset(self):
        self.wait_for(lambda: self.game.get("/action/head"))

    def expect(self, path, value):
        self.wait_until_equal(lambda: rounded(self.game.get(path)), value)

    def log_lines(self):
        return [line for line in self.daemon.log().splitlines() if "openxr:" in line]


class Input(XrTest):
    def test_buttons_poses_and_curls_arrive_as_actions_and_pass_validation(self):
        report = self.scratch() / "validation"
        self.start_game(**VALIDATION, XR_CORE_VALIDATION_FILE_NAME=str(report))
        self.monado.set("right", a_click=True, trigger=0.75, position=(0.25, 1.25, -0.5),
                        orientation=(0, 0.6, 0, 0.8))
        self.monado.set("left", squeeze=0.9, thumbstick=(0, 1), curl=(0, 0, 0, 1, 0))
        self.monado.set("head", position=(0, 1.5, 1))
        self.expect("/action/jump", True)
        self.expect("/action/fire", 0.75)
        self.expect("/action/grip", True)
        self.expect("/action/walk", [0, 1])
        self.expect("/action/aim", [0.25, 1.25, -0.5, 0, 0.6, 0, 0.8])
        self.expect("/action/head", [0, 1.5, 1, 0, 0, 0, 1])
        self.expect("/action/curl", 1)
        self.expect("/dev/hand/input/left/curl/middle", 0)
        self.expect("/action/hold", False)

        self.monado.set("right", a_click=False, curl=(1,) * 5)
        self.expect("/action/jump", False)
        self.expect("/dev/hand/input/right/curl/index", 1)
        self.expect("/dev/hand/input/right/source", "controller")
        self.assertEqual(self.game.values("/action/hold"), [])
        self.monado.set("right", active=False)
        self.expect("/action/hold", True)
        self.monado.set("right", hand_tracking=False)
        self.expect("/action/hold", False)
        self.expect("/action/aim", None)
        self.game.call("haptic.play", pattern="explosion")
        self.expect("/dev/xr/output/right/haptic", [0, 0])

        self.assertIn("core_validation", pathlib.Path(f"/proc/{self.children()[0]}/maps").read_text())
        self.daemon.stop()
        self.assertEqual(report.read_text() if report.exists() else "", "")

    def test_every_component_of_an_index_controller_has_its_own_path(self):
        self.start_game()
        for side in "left", "right":
            for field, value, paths in (
                *((f"{name}_{part}", True, {f"{name}/{part}": True})
                  for name in ("system", "a", "b", "trigger", "thumbstick")
                  for part in ("click", "touch")),
                ("trackpad_touch", True, {"trackpad/touch": True}),
                ("trackpad_force", 0.75, {"trackpad/force": 0.75, "trackpad/click": True}),
                ("trackpad", (0.5, -0.25), {"trackpad/x": 0.5, "trackpad/y": -0.25}),
                ("thumbstick", (-1, 0), {"thumbstick/x": -1}),
                ("squeeze", 0.25, {"squeeze/value": 0.25, "squeeze/click": False}),
                ("squeeze_force", 0.5, {"squeeze/force": 0.5}),
            ):
                with self.subTest(side=side, field=field):
                    paths = {f"/dev/xr/input/{side}/{name}": v for name, v in paths.items()}
                    self.assertFalse(any(map(self.game.get, paths)))
                    self.monado.set(side, **{field: value})
                    for path, expected in paths.items():
                        self.expect(path, expected)
        joints = self.game.call("path.list", path="/dev/hand/input/left")
        self.assertEqual(sum(p["type"] == "pose" and self.game.get(p["path"]) is not None
                             for p in joints), 26)

    def test_a_haptic_reaches_the_runtime_and_ends_with_the_daemon(self):
        dump = self.scratch() / "dump"
        self.start_game(**DUMP, XR_API_DUMP_FILE_NAME=str(dump))
        effect = self.game.call("haptic.play", target="left", amplitude=0.5, frequency=160,
                                duration=600)
        self.wait_for(lambda: haptic_calls(dump)[:2] == [(0.5, 160)] * 2)  # it is renewed
        self.game.call("haptic.stop", id=effect)
        self.wait_for(lambda: haptic_calls(dump)[-1] is None)
        self.game.call("haptic.play", target="right", amplitude=0.25, duration=600)
        self.wait_for(lambda: haptic_calls(dump)[-1] == (0.25, 0))
        self.daemon.stop()
        self.assertIsNone(haptic_calls(dump)[-1])

    def test_a_haptic_stops_while_the_daemon_is_frozen_and_the_hands_come_back(self):
        dump = self.scratch() / "dump"
        self.start_game(**DUMP, XR_API_DUMP_FILE_NAME=str(dump))
        self.game.call("haptic.play", target="right", amplitude=0.25, duration=600)
        self.wait_for(lambda: haptic_calls(dump)[-1:] == [(0.25, 0)])
        self.addCleanup(self.daemon.process.send_signal, signal.SIGCONT)
        self.daemon.process.send_signal(signal.SIGSTOP)
        start = time.monotonic()
        self.wait_for(lambda: haptic_calls(dump)[-1] is None)
        print(f" {(time.monotonic() - start) * 1000:.0f} ms ", end="", flush=True)
        self.daemon.process.send_signal(signal.SIGCONT)
        self.wait_for(lambda: "lost its connection" in self.daemon.log())
        self.monado.set("left", squeeze=0.25)
        self.expect("/dev/xr/input/left/squeeze/value", 0.25)


class Supervision(XrTest):
    def test_the_child_runs_only_while_a_session_wants_xr(self):
        self.monado.start()
        self.start_xr_daemon()
        flat = self.open(clock="real", script=actions(jump="button"), bindings="[gamepad]\njump = a")
        flat.call("path.watch", paths=["/dev"])
        self.open(**{**GAME, "clock": "manual"})
        self.daemon.settled_wake_ups()
        self.assertEqual(self.children(), [])

        self.game = self.open(**GAME)
        self.wait_for_headset()
        self.assertEqual(len(self.children()), 1)
        self.game.close()
        self.wait_until_equal(self.children, [])
        self.daemon.settled_wake_ups()
        self.assertEqual(self.log_lines(), [])

    def test_an_absent_runtime_gets_one_line_and_is_found_later(self):
        self.start_xr_daemon()
        self.game = self.open(**GAME)
        self.wait_for(self.log_lines)
        time.sleep(2.5)  # two more attempts
        self.monado.start()
        self.wait_for_headset()
        self.assertEqual(len(self.log_lines()), 1)
        self.assertIn("the runtime is not running", self.log_lines()[0])

    def pad_delay(self, until):
        """The median time from a pad's report to its action, for as long as `until` is false."""
        delays = []
        deadline = time.monotonic() + TIMEOUT
        while len(delays) < 200 or not until():
            self.assertLess(time.monotonic(), deadline)
            down = not self.pad_game.get("/action/jump")
            self.pad_game.notifications.clear()
            start = time.perf_counter()
            self.pad_game.notify("device.set", device="gamepad", values={"a": down})
            while not self.pad_game.changes("/action/jump"):
                self.pad_game.receive()
            delays.append(time.perf_counter() - start)
            time.sleep(0.002)
        return statistics.median(delays)

    def test_a_killed_or_frozen_runtime_costs_a_pad_nothing_and_comes_back(self):
        def held():
            return self.game.get("/action/jump")

        def come_back():
            self.monado.set("right", a_click=True)
            return self.pad_delay(held)

        self.start_game()
        self.pad_game = self.open("flat", clock="real", script=actions(jump="button"),
                                  bindings="[gamepad]\njump = a")
        self.pad_game.add("gamepad")
        delays = {"running": come_back()}
        self.monado.kill()
        delays["killed"] = self.pad_delay(lambda: not held())
        self.assertIsNone(self.game.get("/action/head"))
        self.monado.start()
        delays["restarted"] = come_back()
        self.assertEqual(len(self.log_lines()), 1)

        self.monado.freeze()
        delays["frozen"] = self.pad_delay(lambda: not held())
        self.monado.freeze(False)
        delays["thawed"] = come_back()
        self.assertEqual(len(self.log_lines()), 2)
        self.assertIn("the runtime does not answer", self.log_lines()[1])
        self.assertEqual(self.game.values("/action/jump"), [True, False, True, False, True])

        ratios = {state: round(delay / delays["running"], 2) for state, delay in delays.items()}
        print("\n  a pad's median delay, against that with the runtime running:", ratios)
        self.assertLess(max(ratios.values()), 20)  # waiting for the runtime once a tick is 100


class Forwarding(XrTest):
    def run_game(self, profile, trigger="trigger/value", **env):
        self.process = self.spawn(
            [os.environ["XR_RIG_EXEC"], BUILD / "tests/forwarding-game",
             f"/interaction_profiles/{profile}", f"/user/hand/right/input/{trigger}"],
            env={**self.daemon.env, **env}, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, bufsize=0)
        self.expect_line("ready")

    def expect_line(self, text):
        line = b""
        while not line.startswith((b"ready", b"/action", b"xr", b"interact")):
            self.assertTrue(select.select([self.process.stdout], [], [], TIMEOUT)[0])
            line = self.process.stdout.readline()
            self.assertTrue(line)
        self.assertEqual(line.decode().strip(), text)

    def tap(self, action, side, **fields):
        self.monado.set(side, **fields)
        self.expect_line(f"/action/{action} pressed")
        self.monado.set(side, **{name: (0,) * 5 if name == "curl" else 0 for name in fields})
        self.expect_line(f"/action/{action} released")

    def end_game(self):
        self.process.stdin.close()
        self.assertEqual(self.process.wait(TIMEOUT), 0)

    def test_one_binding_works_on_each_profile_and_passes_validation(self):
        report = self.scratch() / "validation"
        self.monado.start()
        self.start_xr_daemon("none")
        for profile, trigger, has_a in (("khr/simple_controller", "select/click", False),
                                        ("oculus/touch_controller", "trigger/value", True),
                                        ("valve/index_controller", "trigger/value", True)):
            with self.subTest(profile):
                self.run_game(profile, trigger, **VALIDATION,
                              XR_CORE_VALIDATION_FILE_NAME=str(report))
                self.tap("fire", "right", trigger=1)
                if has_a:
                    self.tap("jump", "left", a_click=True)
                else:  # as the simple controller, a runtime offers a bare hand
                    self.tap("hold", "right", curl=(1,) * 5)
                self.end_game()
        self.assertEqual(report.read_text() if report.exists() else "", "")

    def test_the_runtime_accepts_the_profiles_that_it_has_no_controller_for(self):
        self.monado.start()
        self.start_xr_daemon("none")
        for profile in "htc/vive_controller", "microsoft/motion_controller":
            with self.subTest(profile):
                self.run_game(profile)
                self.end_game()

    def test_haptics_go_back_through_the_game(self):
        dump = self.scratch() / "dump"
        self.monado.start()
        self.start_xr_daemon("none")
        self.run_game("valve/index_controller", **DUMP, XR_API_DUMP_FILE_NAME=str(dump))
        self.tap("fire", "right", trigger=1)
        self.wait_until_equal(lambda: list(dict.fromkeys(haptic_calls(dump))), [(0.625, 0), None])

    def test_input_follows_the_headsets_focus_and_not_the_windows(self):
        self.start_game()
        self.run_game("valve/index_controller")

        def hears():
            return self.game.call("status")["sessions"][-1]["hears"]

        self.process.stdin.write(b"w")
        self.wait_until_equal(hears, ["xr"])
        self.tap("fire", "right", trigger=1)
        self.monado.set("left", a_click=True)
        self.expect_line("/action/jump pressed")
        self.process.stdin.write(b"h")
        self.expect_line("/action/jump released")
        self.assertEqual(hears(), [])
        # The backend asks the runtime by itself, and may be later than the game.
        self.wait_until_equal(lambda: self.game.get("/dev/xr/input/left/a/click"), True)

    def test_a_game_that_forwards_hears_each_press_once_beside_the_backend(self):
        self.start_game()
        self.run_game("valve/index_controller")
        self.tap("fire", "right", trigger=1)
        self.tap("jump", "left", a_click=True)
        self.end_game()
        self.assertEqual(self.process.stdout.read(), b"")


class Lag(XrTest):
    """A game that draws, with a ball in the right hand and a ray from the left."""

    def read_line(self):
        self.assertTrue(select.select([self.process.stdout], [], [], TIMEOUT)[0])
        line = self.process.stdout.readline().decode().strip()
        self.assertTrue(line, "the game has ended")
        return line

    def draw_frame(self, x_at, speed):
        """Puts both hands where they will be at the display time. Returns that, and the frame."""
        display_time = float(self.read_line())
        x = x_at(display_time)
        self.monado.set("left", position=(x, 2, 0), velocity=(speed, 0, 0))
        self.monado.set("right", position=(x, 1, 0), velocity=(speed, 0, 0))
        self.process.stdin.write(f"{x}\n".encode())
        return display_time, json.loads(self.read_line())

    def draw_still_until(self, key):
        deadline = time.monotonic() + TIMEOUT
        while key not in (drawn := self.draw_frame(lambda _: 0, 0))[1]:
            self.assertLess(time.monotonic(), deadline)
        return drawn[0]

    def check_hand_at_1_metre_a_second(self, first_seen):
        self.process = self.spawn([os.environ["XR_RIG_EXEC"], BUILD / "tests/drawing-game"], env=self.daemon.env,
                                  stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        self.assertEqual(self.read_line(), "ready")
        self.draw_still_until(first_seen)
        self.monado.set("right", trigger=1)
        start = self.draw_still_until("held")

        gaps, waits, late, was_late = [], [], 0, True
        while len(gaps) < 20:
            display_time, frame = self.draw_frame(lambda moment: moment - start, 1)
            x = display_time - start
            self.assertLess(x, TIMEOUT)
            if abs(frame["time"] - display_time) > 1e-6:
                # A loaded machine has kept the daemon from the processor for all of the wait.
                self.assertTrue(frame["waited"] >= 0.004 or was_late, frame)
                was_late, late = True, late + 1
                continue
            was_late = False
            gaps.append(math.dist(frame["held"], frame["hand"]))
            waits.append(frame["waited"])
            self.assertLess(gaps[-1], 0.001)
            self.assertLess(math.dist(frame["ray"], (x, 2, 0)), 0.001)
            self.assertLess(math.dist(frame["hit"], (x, 2, -3)), 0.001)
            self.assertLess(math.dist(frame["later"], (x + 0.02, 1, 0)), 0.001)
            self.assertAlmostEqual(frame["speed"], 1, 3)
        print(f" {max(gaps) * 1000:.3f} mm; polls of {statistics.median(waits) * 1000:.2f} ms; {late} late ",
              end="", flush=True)
        self.process.stdin.close()
        self.assertEqual(self.process.wait(TIMEOUT), 0)

    def test_what_a_hand_holds_is_within_1_mm_of_it_beside_the_backend(self):
        self.start_game()
        self.check_hand_at_1_metre_a_second("wrist")  # the game forwards no joints, and gets the backend's
        before = time.monotonic_ns()
        self.wait_for(lambda: self.game.get("/dev/spatial/input/right/grip/time") > before)
        self.expect("/dev/spatial/input/right/grip/velocity", [1, 0, 0])

    def test_what_a_hand_holds_is_within_1_mm_of_it_without_the_backend(self):
        self.monado.start()
        self.start_xr_daemon("none")
        self.check_hand_at_1_metre_a_second("ray")


if __name__ == "__main__":
    unittest.main()
