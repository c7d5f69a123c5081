"""interact_sdl2.h and interact_sdl3.h, with the real libraries under Xvfb and their virtual pads."""
import os
import signal
import subprocess
import time
import unittest

from harness import BUILD, SANITIZED, SOURCE, Test, environment
from manual import samples
from sdl_game import SdlGame
from x_server import XServer

JUMP, MOVE, KEYS = "/action/jump", "/action/move", "/dev/keyboard/input/"
BALL_COLOR = (255, 200, 60)
ROUNDING = 0.005  # X and SDL2 count whole milliseconds, on a clock that may be coarser
needs_sdl3 = unittest.skipUnless((BUILD / "tests/sdl3-game").exists(), "SDL 3 has not been fetched")


class Helper:
    """The tests of either helper. No service runs unless a test starts one."""
    program = None
    libraries = {}

    def setUp(self):
        self.x = XServer(self)
        self.home = self.scratch()

    def start(self):
        self.game = SdlGame(self, self.program,
                            environment(self.home, **self.x.env, **self.libraries))
        self.x.do("search --sync --onlyvisible --name ^game$ windowmove --sync 0 0 "
                  "windowfocus --sync mousemove 100 150")
        self.game.expect("/dev/cursor/input/mouse", [0.25, 0.75])

    def start_with_service(self, backends="none"):
        self.daemon = self.start_daemon(backends, self.x.env, home=self.home)
        self.start()

    def set_layout(self, layout):
        subprocess.run(["setxkbmap", layout], env={**os.environ, **self.x.env}, check=True)

    def count_jumps(self, count):
        self.wait_until_equal(lambda: len(self.game.presses(JUMP)), count)

    def test_keys_and_mouse_work_without_a_service(self):
        self.start()
        self.x.do("keydown w click 4 mousedown 1")
        self.game.expect(MOVE, [0, 1])
        self.game.expect("/action/attack", 1)
        self.assertIn([0, 1], [c["value"] for c in self.game.changes("/dev/mouse/input/scroll")])
        self.assertEqual(self.game.events("call.failed"), [])

    def test_a_pad_plays_and_rumbles_without_a_service(self):
        self.start()
        self.game.do("plug", "button 0 1", "axis 1 -32768")
        self.game.expect(JUMP, 1)
        self.game.expect(MOVE, [0, 1])
        self.game.expect(JUMP + "/prompt", "Cross")
        self.game.do("shake 1")
        self.game.wait_for("rumble")
        self.assertEqual(self.game.events("rumble")[0]["levels"], [65535, 65535])
        self.game.do("unplug")
        self.game.expect(JUMP, 0)

    def test_a_pad_plays_on_when_the_service_dies(self):
        self.start_with_service()
        self.game.do("plug", "button 0 1", "button 0 0")
        self.count_jumps(1)
        self.daemon.kill()
        self.game.wait_for("reconnected")
        self.game.do("button 0 1")
        self.count_jumps(2)

    def test_prompts_follow_the_players_layout(self):
        self.set_layout("fr")
        self.start()
        self.game.expect(MOVE + "/prompt", "Z/Q/S/D")
        self.game.expect(KEYS + "1/description", "1")
        self.set_layout("de")
        self.x.do("key space")
        self.game.expect(MOVE + "/prompt", "W/A/S/D")
        self.game.expect(KEYS + "semicolon/description", "Ö")

    def test_typing_gives_text_and_no_actions(self):
        self.start()
        self.game.do("typing 1")
        self.x.do("key w space")
        self.wait_until_equal(lambda: [e["text"] for e in self.game.events("text")], ["w", " "])
        self.game.do("typing 0")
        self.x.do("key space keydown x")
        self.game.expect("/action/attack", 1)
        self.count_jumps(1)
        self.assertEqual(self.game.presses(KEYS + "w"), [])
        self.assertEqual(len(self.game.events("text")), 2)

    def press_space(self):
        """Returns the times between which it went down."""
        before = time.monotonic()
        self.x.do("key space")
        return before - ROUNDING, time.monotonic()

    def test_a_forwarded_key_has_its_time_on_the_monotonic_clock(self):
        self.start()
        earliest, _ = self.press_space()
        self.count_jumps(1)
        self.assertTrue(earliest <= self.game.presses(JUMP)[0]["time"] <= time.monotonic())

    def test_keys_that_the_service_reads_come_once_and_keep_their_times_through_a_stall(self):
        self.start_with_service("x11")
        self.press_space()
        self.count_jumps(1)
        for process in self.game.process, self.daemon.process:
            process.send_signal(signal.SIGSTOP)
            os.waitpid(process.pid, os.WUNTRACED)
        spans = []
        for _ in range(3):
            time.sleep(0.3)
            spans.append(self.press_space())
        for process in self.daemon.process, self.game.process:
            process.send_signal(signal.SIGCONT)
        self.x.do("keydown x")
        self.game.expect("/action/attack", 1)
        self.game.do("wait")
        self.count_jumps(4)
        for press, (earliest, latest) in zip(self.game.presses(JUMP)[1:], spans):
            self.assertTrue(earliest <= press["time"] <= latest + ROUNDING, (press, spans))


class Sdl2(Helper, Test):
    program = "sdl2-game"

    def build_game(self, name, source, commands):
        """With each of the guide's commands, in a folder that is both a checkout and a prefix."""
        self.write(f"{name}.c", source, self.home)
        self.write("lib/pkgconfig/interact-embedded.pc",
                   (BUILD / "config/interact-embedded.pc").read_text(), self.home)
        for name, target in {"build": BUILD, "client": SOURCE / "client",
                             "include": SOURCE / "client/include",
                             "lib/libinteract-embedded.a": BUILD / "lib/libinteract-embedded.a"}.items():
            (self.home / name).symlink_to(target)
        for command in commands.splitlines():
            subprocess.run(command + " -Wall -Werror" + " -fsanitize=address,undefined" * SANITIZED,
                           shell=True, cwd=self.home, check=True,
                           env={**os.environ, "PKG_CONFIG_PATH": str(self.home / "lib/pkgconfig")})

    def start_game(self, name, source, commands):
        """Returns its process and its log, once its window has the focus."""
        self.build_game(name, source, commands)
        log = self.home / "log"
        with log.open("w") as errors:
            game = self.spawn([self.home / name], stderr=errors, env=environment(
                self.home, **self.x.env, SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0",
                ASAN_OPTIONS="detect_leaks=0"))  # SDL and Xlib keep memory to the end
        self.x.do(f"search --sync --onlyvisible --name ^{name.title()}$ windowfocus --sync")
        return game, log

    def test_the_xr_guides_ball_is_picked_up_and_carried(self):
        game, log = self.start_game("ball", samples("xr.md", "c")[0], samples("xr.md", "sh")[0])
        self.wait_for(lambda: self.x.do("key r") or "hover.enter" in log.read_text())
        left, _ = self.wait_for(lambda: self.x.find(*BALL_COLOR))
        self.x.do("mousedown 1")
        self.wait_for(lambda: "select.enter" in log.read_text())
        self.wait_for(lambda: self.x.do("mousemove_relative 10 0") or self.x.find(*BALL_COLOR)[0] > left + 30)
        self.x.do("mouseup 1")
        self.wait_for(lambda: "select.exit" in log.read_text())
        self.x.do("key Escape")
        self.assertEqual(game.wait(60), 0)

    def test_the_guides_first_game_hops_and_quits(self):
        game, log = self.start_game("hop", samples("games.md", "c")[0], samples("games.md", "sh")[0])
        self.wait_for(lambda: self.x.do("key space") or "Hop!" in log.read_text())
        self.x.do("key Escape")
        self.assertEqual(game.wait(60), 0)


@needs_sdl3
class Sdl2OverSdl3(Helper, Test):
    program = "sdl2-game"
    libraries = {"LD_LIBRARY_PATH": str(BUILD / "sdl3/lib")}


@needs_sdl3
class Sdl3(Helper, Test):
    program = "sdl3-game"
    libraries = {"LD_LIBRARY_PATH": str(BUILD / "sdl3/lib")}

    def test_the_manuals_program_hops(self):
        source = self.write("hello.c", samples("window.md", "c")[0])
        subprocess.run(["cc", *["-fsanitize=address"] * SANITIZED, source, "-o", self.home / "hello",
                        f"-I{SOURCE}/client/include", f"-I{BUILD}/sdl3/include", f"-L{BUILD}/lib",
                        "-linteract-embedded", BUILD / "sdl3/lib/libSDL3.so.0",
                        f"-Wl,-rpath,{BUILD}/lib:{BUILD}/sdl3/lib"], check=True)
        game = self.spawn([self.home / "hello"], env=environment(self.home, **self.x.env),
                          stderr=subprocess.PIPE)
        self.x.do("search --sync --onlyvisible --name ^Hello$ windowfocus --sync")
        self.wait_for(lambda: self.x.do("key space") or game.poll() is not None)
        self.assertIn(b"Hop!", game.stderr.read())

    def test_the_header_compiles_as_strict_c_and_cpp(self):
        flags = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-fsyntax-only",
                 f"-I{SOURCE}/client/include", "-isystem", BUILD / "sdl3/include"]
        for compiler in ["cc", "-std=c99", "-xc"], ["c++", "-std=c++11", "-xc++"]:
            subprocess.run([*compiler, *flags, "-"], input=b"#include <interact_sdl3.h>\n",
                           check=True)


if __name__ == "__main__":
    unittest.main()
