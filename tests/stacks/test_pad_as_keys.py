"""Listed games that know nothing of Interact, played by a pad under sway.

This runs as root in the kernel rig. sway reads the virtual keyboard and mouse through libinput.
"""
import itertools
import shutil
import signal
import struct
import subprocess
import time
import unittest

import uinput_devices as models
from emulating import Reader
from test_focus_kernel import KernelDesk
from test_virtual_desk import find_node

CYAN = bytes([0, 255, 255])  # of sopwith's plane
GAMES = """
[game doom]
program = chocolate-doom
start = keys

[game sopwith]
program = sopwith
start = keys

[game first]
program = first
start = keys

[game second]
program = second
start = keys
"""


class GameTest(KernelDesk):
    backends = "evdev,sdl"

    def setUp(self):
        super().setUp()
        self.pad = self.plug(models.XBOX)
        self.write("games.ini", GAMES, self.daemon.settings)

    def copy_as(self, name, program):
        return shutil.copy(shutil.which(program), self.scratch() / name)

    def bind(self, app, lines):
        self.write(f"profiles/player1/apps/{app}.ini", lines, self.daemon.settings)

    def wait_until_playing(self, app):
        self.wait_for(lambda: [session for session in self.status()["sessions"]
                               if session["app"] == app and session["focused"]])

    def wait_for_virtual_desk(self):
        def sway_has_both():
            """swaymsg gives up after 3 seconds, and sway can be busy for longer here."""
            inputs = subprocess.run(["swaymsg", "-s", self.sway_socket, "-t", "get_inputs"],
                                    capture_output=True, check=False).stdout
            return b"Interact virtual keyboard" in inputs and b"Interact virtual mouse" in inputs

        self.wait_for(sway_has_both)

    def hold(self, code, value=1):
        self.pad.report(**{code: value})
        time.sleep(0.7)  # a game looks once a frame, and misses a shorter press
        self.pad.report(**{code: 0})

    def go_to(self, app):
        self.focus(app)
        self.wait_until_playing(app)


class Games(GameTest):
    def test_doom_for_keyboard_and_mouse_is_played_by_the_pad(self):
        folder = self.scratch()
        self.write("default.cfg", "use_joystick 0\nuse_mouse 1\nkey_up 17\nkey_use 18\n", folder)
        self.write("extra.cfg", "show_endoom 0\nforce_software_renderer 1\n", folder)
        # The game ends when its recording is full, which 2 KiB is after 14 seconds.
        options = ("-iwad freedoom1.wad -config default.cfg -extraconfig extra.cfg -warp 1 1 "
                   "-nomonsters -nosound -nogui -window -geometry 320x240 -nodraw -record run -maxdemo 2")
        game = self.spawn_group(["/usr/games/chocolate-doom", *options.split()], cwd=folder,
                                stdout=subprocess.DEVNULL)
        self.wait_until_playing("doom")
        moves = itertools.cycle([("ABS_Y", -32768), ("ABS_RX", 32767), ("ABS_RZ", 255), ("BTN_Y", 1)])
        while game.poll() is None:
            self.hold(*next(moves))

        # After a header, each tic has its speed forward and sideways, its turn, and its buttons.
        tics = struct.iter_unpack("bbbB", (folder / "run.lmp").read_bytes()[13:-1])
        done = {(forward > 0, turn < 0, buttons) for forward, _, turn, buttons in tics}
        walks, turns_right, fires, uses = (True, False, 0), (False, True, 0), (0, 0, 1), (0, 0, 2)
        self.assertLessEqual({walks, turns_right, fires, uses}, done)

    def start_window(self, app):
        path, reader = self.typed_file()
        self.spawn_group([self.copy_as(app, "foot"), "-T", app, "sh", "-c", reader], stderr=subprocess.DEVNULL)
        self.go_to(app)
        return path

    def test_each_window_gets_only_the_keys_of_its_own_profile_and_a_lock_gets_none(self):
        self.bind("first", "[gamepad]\nkeyboard/1 = a\nkeyboard/h = b\nmacro/slow = x\n"
                           "[macros]\nslow = keyboard/m 50, keyboard/n 1\n"
                           "[keyboard]\nkeyboard/k = j\n")
        self.bind("second", "[gamepad]\nkeyboard/2 = a\n")
        self.tell_sway("input * repeat_rate 0")
        second, first = self.start_window("second"), self.start_window("first")
        self.wait_for_virtual_desk()
        # Asking a node which keys are down drops its events, so there are two readers.
        keys, state = (Reader(self, find_node("keyboard")) for _ in range(2))

        self.pad.tap("BTN_A")
        self.wait_until_equal(first.read_text, "1")
        self.keyboard.tap("j", "u")
        self.wait_until_equal(first.read_text, "1ku")
        self.pad.report(BTN_B=1)
        self.pad.tap("BTN_X")
        self.wait_until_equal(first.read_text, "1kuhm")

        self.go_to("second")
        self.wait_until_equal(state.device.active_keys, [])
        self.pad.report(BTN_B=0)
        self.pad.tap("BTN_A")
        self.wait_until_equal(second.read_text, "2")
        self.keyboard.tap("j")
        self.wait_until_equal(second.read_text, "2j")

        self.go_to("first")
        self.pad.report(BTN_B=1)
        self.wait_until_equal(first.read_text, "1kuhmh")
        locker = self.spawn_group(["swaylock"])
        self.wait_for_focus(state="grabbed")
        self.wait_until_equal(state.device.active_keys, [])
        self.pad.report(BTN_B=0)
        self.pad.tap("BTN_A")
        self.pad.tap("BTN_X")
        desktop = Reader(self, self.keyboard.device.node)
        self.keyboard.tap("j")
        self.wait_until_equal(lambda: desktop.values("KEY_J"), [1, 0])
        locker.send_signal(signal.SIGUSR1)  # which unlocks
        self.go_to("first")
        self.pad.tap("BTN_A")
        self.wait_until_equal(first.read_text, "1kuhmh1")
        self.assertEqual([keys.values(name) for name in ("KEY_1", "KEY_M", "KEY_N", "KEY_K")],
                         [[1, 0, 1, 0], [1, 0], [], [1, 0]])


class OnXWayland(GameTest):
    """The daemon hears the keyboard only through XWayland, which has the virtual one's keys too."""
    backends = "x11,sdl"
    sway_config = "output * resolution 640x400"

    def take_picture(self):
        return subprocess.check_output(["grim", "-t", "ppm", "-"], env=self.env)

    def test_sopwith_which_knows_no_pads_is_played_by_the_pad(self):
        self.bind("sopwith", "[gamepad]\nkeyboard/x = trigger_right\n"
                             "keyboard/leftctrl = start\nkeyboard/c = start\n")
        plainly = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy",
                   "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        game = self.spawn_group(["/usr/games/sopwith", "-n", "-q"], env={**self.env, **plainly},
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.wait_until_playing("sopwith")
        self.wait_for_virtual_desk()

        def find_parked_plane():
            picture = self.take_picture()
            time.sleep(2)
            return CYAN * 8 in picture and picture == self.take_picture() and picture

        def has_land_moved():
            return sum(a != b for a, b in zip(parked, self.take_picture())) > len(parked) / 200

        parked = self.wait_for(find_parked_plane)
        self.wait_for(lambda: self.hold("ABS_RZ", 255) or has_land_moved())
        self.wait_for(lambda: self.hold("BTN_START") or game.poll() is not None)
        self.assertIn(b"user aborted with 3 ^C's", game.stdout.read())

    def test_a_key_that_the_daemon_has_made_sets_off_no_binding(self):
        self.bind("first", "[gamepad]\nkeyboard/1 = a\n"
                           "[keyboard]\nkeyboard/2 = 1\nkeyboard/3 = q\nkeyboard/4 = z\n")
        path, reader = self.typed_file()
        self.spawn_group([self.copy_as("first", "xterm"), "-T", "first", "-e", "sh", "-c", reader])
        self.go_to("first")
        self.wait_for_virtual_desk()
        keys = Reader(self, find_node("keyboard"))
        self.wait_for(lambda: self.keyboard.tap("q") or time.sleep(1) or keys.values("KEY_3"))
        self.pad.tap("BTN_A")
        self.wait_for(lambda: "1" in path.read_text())
        self.keyboard.tap("z")  # which reaches the daemon after the 1
        self.wait_until_equal(lambda: keys.values("KEY_4"), [1, 0])
        self.assertEqual(keys.values("KEY_2"), [])

        # The virtual key is held until it repeats, and the real one follows it at once.
        self.hold("BTN_A")
        self.wait_until_equal(lambda: keys.values("KEY_1"), [1, 0, 1, 0])
        self.keyboard.tap("1")
        self.keyboard.tap("z")
        self.wait_until_equal(lambda: keys.values("KEY_4"), [1, 0, 1, 0])
        self.assertEqual(keys.values("KEY_2"), [1, 0])


if __name__ == "__main__":
    unittest.main()
