"""Which real windows count as a listed game's, and how the service finds the desktop by itself."""
import shutil
import subprocess
import sys
import unittest

from focus_desk import SANDBOX, FocusTest
from harness import BIN, TIMEOUT
from sway_desk import SwayTest
from x11_desk import X11Test
from x_server import XServer

# It shows a window, and runs what follows its title as a child.
WINDOW = """import ctypes, locale, os, subprocess, sys
locale.setlocale(locale.LC_ALL, "C")  # or xdotool cannot read the title
sdl = ctypes.CDLL("libSDL2-2.0.so.0")
if "WAYLAND_DISPLAY" not in os.environ:
    sdl.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")  # or it makes the window twice
sdl.SDL_Init(0x20)
sdl.SDL_CreateWindow.restype = sdl.SDL_GetWindowSurface.restype = ctypes.c_void_p
window = ctypes.c_void_p(sdl.SDL_CreateWindow(sys.argv[1].encode(), 10, 30, 200, 100, 0))
if sys.argv[2:]:
    subprocess.Popen(sys.argv[2:])
event = ctypes.create_string_buffer(64)
while True:
    sdl.SDL_GetWindowSurface(window)
    sdl.SDL_UpdateWindowSurface(window)
    sdl.SDL_WaitEvent(event)
"""

# It starts a desktop entry as GNOME does.
MENU = """import signal, sys
from gi.repository import Gio
Gio.DesktopAppInfo.new_from_filename(sys.argv[1]).launch()
signal.pause()
"""


class Windows(FocusTest):
    def list_game(self, **keys):
        self.connect().call("game.add", app="game", **keys)

    def script(self, name="My Game/main.py"):
        return self.write(name, WINDOW)

    def show(self, title, *command, **popen):
        process = self.spawn_group(command, stderr=subprocess.DEVNULL, **popen)
        self.focus(title)
        return process

    def expect(self, running, focused):
        client = self.connect()

        def read():
            game = client.call("game.list")["games"][0]
            return game["running"], game["focused"]

        self.wait_until_equal(read, (running, focused))

    def focused_window(self):
        windows = self.connect().call("window.list")["windows"]
        return next((window for window in windows if window["focused"]), {})

    def expect_stranger(self, name):
        """Waits until the service has seen that window, so that a match would show by then."""
        self.wait_until_equal(lambda: self.focused_window().get("name"), name)
        self.assertNotIn("game", self.focused_window())


class ByProcess(Windows):
    def test_what_a_game_opens_is_not_the_game(self):
        game, browser = self.script(), self.script("browser.py")
        self.list_game(folder=str(game.parent), program="main.py")
        self.expect(False, False)
        self.show("game", sys.executable, "main.py", "game", sys.executable, browser, "page",
                  cwd=game.parent)
        self.focus("page")
        self.expect_stranger("browser")
        self.expect(True, False)
        self.focus("game")
        self.expect(True, True)

    def test_a_window_is_added_by_giving_it_the_focus(self):
        game = self.script()
        self.show("game", sys.executable, game, "game")
        self.show("other", sys.executable, self.script("other.py"), "other")
        self.expect_stranger("other")
        adding = self.spawn([BIN / "interactctl", "games", "add", "--window"], env=self.daemon.env,
                            text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.assertIn("Click the game's window", adding.stderr.readline())
        self.focus("game")
        self.assertIn("Added My Game as my-game", adding.communicate(timeout=TIMEOUT)[0])
        self.assertIn(f"program = {game}\n", (self.daemon.settings / "games.ini").read_text())
        self.expect(True, True)


class OnX11(ByProcess, X11Test):
    def test_an_editor_with_the_games_script_is_not_the_game(self):
        game = self.script()
        self.list_game(folder=str(game.parent), program=str(game))
        self.show(game, sys.executable, self.script("editor.py"), game, cwd=game.parent)
        self.expect_stranger("editor")
        self.expect(False, False)

    def test_a_steam_game_is_found_at_another_path_in_a_container(self):
        library = self.script("steamapps/common/My Game/main.py").parents[3]
        self.list_game(folder="steamapps/common/My Game")
        self.show("game", *SANDBOX, "--bind", library, "/mnt", sys.executable,
                  "/mnt/steamapps/common/My Game/main.py", "game")
        self.expect(True, True)
        self.assertEqual(self.focused_window()["match"], {"folder": "steamapps/common/My Game"})

    def test_an_app_image_is_known_by_its_file_and_what_it_opens_is_not(self):
        """An AppImage runs from a folder of a new name each time, and sets these variables."""
        mount = self.scratch() / ".mount_Knight8aF"
        mount.mkdir()
        program = shutil.copy(sys.executable, mount / "AppRun")
        image = self.write("Knight.AppImage", "")
        self.list_game(program=str(image))
        self.show("game", program, self.script(), "game",
                  sys.executable, self.script("browser.py"), "page",
                  env={**self.env, "APPIMAGE": str(image), "APPDIR": str(mount)})
        self.focus("page")
        self.expect_stranger("browser")
        self.focus("game")
        self.expect(True, True)
        self.assertEqual(self.focused_window()["match"], {"program": str(image)})

    def start_through_wrapper(self):
        """The wrapper opens a terminal too, and the game a browser."""
        wrapper = self.write("start.sh", f"""#!/bin/sh
            xterm -T terminal -geometry 20x2+400+300 -e sh &
            {sys.executable} '{self.script()}' game {sys.executable} {self.script("browser.py")} page
            exit""")
        wrapper.chmod(0o755)
        entry = self.write("org.example.Game.desktop",
                           f"[Desktop Entry]\nType=Application\nName=Game\nExec={wrapper}\n")
        self.show("game", sys.executable, "-c", MENU, entry)
        for title in "terminal", "page", "game":
            self.focus(title)
            self.wait_until_equal(lambda: self.focused_window().get("name", "").lower(),
                                  {"terminal": "xterm", "page": "browser", "game": "my game"}[title])
            self.expect(True, title == "game")

    def test_a_desktop_entry_leads_through_its_wrapper_to_the_game_alone(self):
        self.list_game(entry="org.example.Game.desktop")
        self.start_through_wrapper()

    def test_so_does_the_wrapper_itself(self):
        self.list_game(program="start.sh")
        self.start_through_wrapper()

    def test_the_desktop_is_all_that_is_no_games(self):
        self.connect().call("game.add", app="desktop")
        self.list_game(program="main.py", on=False)
        self.expect(True, True)
        game = self.show("game", sys.executable, self.script(), "game")
        self.expect(True, False)
        self.end_group(game)
        self.expect(True, True)


class InFlatpak(Windows, X11Test):
    """bubblewrap makes the sandbox, with the two files by which Flatpak names it."""

    def start_daemon(self, backends, env, files):
        self.runtime = self.scratch()
        return super().start_daemon(backends, {**env, "XDG_RUNTIME_DIR": str(self.runtime)}, files)

    def show_in_sandbox(self, title, instance):
        info = self.write(
            "info", f"[Application]\nname=org.example.Game\n[Instance]\ninstance-id={instance}\n")
        command = ["bwrap", "--unshare-pid", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
        for folder in "/usr", "/lib", "/lib64", "/etc", "/tmp":
            command += ["--ro-bind-try", folder, folder]
        self.show(title, *command, "--ro-bind", info, "/.flatpak-info",
                  sys.executable, self.script(f"{title}.py"), title)

    def test_a_flatpak_is_matched_by_its_id_and_a_sandbox_that_only_claims_it_is_not(self):
        self.write(".flatpak/1234/info", "[Application]\nname=org.example.Game\n", self.runtime)
        self.list_game(flatpak="org.example.Game")
        self.show_in_sandbox("other", 99)
        self.expect_stranger("other")
        self.show_in_sandbox("game", 1234)
        self.expect(True, True)
        self.assertEqual(self.focused_window()["match"], {"flatpak": "org.example.Game"})


class OnSway(ByProcess, SwayTest):
    def setUp(self):
        self.start_desk()
        self.add_keyboard()


class ByName(Windows, SwayTest):
    hides_sways_socket = True

    def setUp(self):
        self.start_desk()
        self.add_keyboard()

    def test_an_app_id_is_proposed_and_matched(self):
        self.show("game", sys.executable, self.script(), "game",
                  env={**self.env, "SDL_VIDEO_WAYLAND_WMCLASS": "org.example.Game"})
        self.expect_stranger("org.example.Game")
        self.list_game(**self.focused_window()["match"])
        self.expect(True, True)

    def test_a_name_that_another_program_has_too_is_not_enough(self):
        python = shutil.copy(sys.executable, self.scratch() / "python3.99")
        env = {**self.env, "SDL_VIDEO_WAYLAND_WMCLASS": "python3.99"}
        self.list_game(program="main.py")
        self.show("game", python, self.script(), "game", env=env)
        self.expect(True, True)
        self.show("other", python, self.script("other.py"), "other", env=env)
        self.expect(False, False)


class WithoutAClient(Windows, SwayTest):
    """The tests' own client offers no display, as libinteract would."""
    GAMES = {"games.ini": "[game game]\nprogram = main.py\n"}

    def start_service(self):
        runtime = self.scratch()
        self.daemon = self.start_daemon("x11", {"XDG_RUNTIME_DIR": str(runtime)}, self.GAMES)
        return runtime

    def test_a_compositor_is_found_after_login_and_after_its_restart(self):
        runtime, game = self.start_service(), self.script()
        for _ in range(2):
            (runtime / "variables").unlink(missing_ok=True)
            self.env = {**self.daemon.env, **self.start_sway(runtime), "SDL_VIDEODRIVER": "wayland"}
            self.add_keyboard()
            self.show("game", sys.executable, game, "game")
            self.expect(True, True)
            self.end_group(self.sway)
            self.expect(False, False)

    def test_an_x_server_is_found_but_not_on_a_sandboxs_word(self):
        self.start_service()
        decoy, real = XServer(self), XServer(self)
        inside = self.spawn_group([*SANDBOX, "env", f"DISPLAY={decoy.env['DISPLAY']}", "sh", "-c",
                                   "echo; sleep infinity"],
                                  env=self.daemon.env, stdout=subprocess.PIPE)
        inside.stdout.readline()
        self.env = {**self.daemon.env, **real.env}
        self.spawn_group([sys.executable, self.script(), "game"])
        client = self.connect()
        self.wait_for(lambda: client.call("game.list")["games"][0]["running"])


del Windows, ByProcess

if __name__ == "__main__":
    unittest.main()
