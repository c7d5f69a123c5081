"""A wlroots compositor that tells no process ids. A new window takes the focus there."""
import os
import shlex
import shutil
import signal
import subprocess
import time

import sway_desk
from focus_desk import GAME, PAD, Watcher


class Labwc(sway_desk.SwayTest):
    def configure(self, runtime, startup):
        return [*shlex.split(os.environ["LABWC"]), "-s", f'sh -c "{startup}"']

    def start_named_game(self, app):
        game = self.start_game("silent", app=app, program=shutil.copy(GAME, self.scratch() / app))
        game.wait_until(place="focused window")
        return game

    def test_pads_follow_the_focus_and_stop_under_a_lock(self):
        self.start_desk()
        self.add_keyboard()
        first = self.start_named_game("first")
        second = self.start_named_game("second")
        self.tap("a")
        second.hears(["a"], PAD)
        self.end_group(second.process)
        first.wait_until(place="focused window")

        watcher = Watcher(self, "watcher")
        terminal = self.spawn_group(["foot", "sh", "-mc", watcher.command()],
                                    stderr=subprocess.DEVNULL)
        watcher.wait_until(place="focused terminal")
        self.tap("x")
        self.end_group(terminal)
        first.wait_until(place="focused window")

        locker = self.spawn_group(["swaylock"])
        self.wait_for_focus(state="grabbed")
        self.tap("y")
        time.sleep(1)  # labwc can crash if a lock ends just as it begins
        locker.send_signal(signal.SIGUSR1)  # which unlocks
        first.wait_until(focused=True)
        self.tap("b")
        first.hears(["b"], PAD)
