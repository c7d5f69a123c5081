"""What programs without a window hear on X11, interactctl's commands among them."""
import json
import os
import shutil
import signal
import subprocess
import time
import unittest

from focus_desk import KEYS, PAD, SANDBOX, Watcher
from harness import BIN
from manual import samples
from x11_desk import X11Test


class WithoutWindow(X11Test):
    def start_watcher(self, wrap="{}"):
        watcher = Watcher(self, "watcher")
        self.start_terminal(wrap.format(watcher.command()))
        watcher.wait_until(place="focused terminal")
        return watcher

    def assert_hears_only_its_terminal(self, watcher):
        self.x.do("key a")
        watcher.hears(["a"])
        self.type_in_terminal("secret")
        self.tap("b")
        self.focus("terminal")
        watcher.wait_until(place="focused terminal")
        self.x.do("key z")
        watcher.hears(["a", "z"])
        watcher.hears(["b"], PAD)

    def test_a_foreground_job_hears_its_own_terminal_and_pads(self):
        self.assert_hears_only_its_terminal(self.start_watcher())

    def test_a_terminal_within_the_terminal_is_followed(self):
        self.assert_hears_only_its_terminal(self.start_watcher('script -qc "{}" /dev/null'))

    def test_tmux_is_followed(self):
        socket = self.scratch() / "tmux"
        self.addCleanup(subprocess.run, ["tmux", "-S", socket, "kill-server"], check=False)
        self.assert_hears_only_its_terminal(self.start_watcher(f'tmux -S {socket} new "{{}}"'))

    def test_a_job_in_tmux_hears_nothing_while_that_is_detached(self):
        socket = self.scratch() / "tmux"
        self.addCleanup(subprocess.run, ["tmux", "-S", socket, "kill-server"], check=False)
        path = self.write("typed", "")
        detached = self.scratch() / "detached"
        watcher = self.start_watcher(f'tmux -S {socket} new "{{}}"; touch {detached}; '
                                     f"head -1 >{path}; tmux -S {socket} attach")
        subprocess.run(["tmux", "-S", socket, "detach"], check=True)
        self.wait_for(detached.exists)
        self.x.do("type secret")
        self.x.do("key Return")
        self.wait_until_equal(path.read_text, "secret\n")
        self.wait_for(lambda: self.x.do("key z") or "z" in watcher.presses())
        self.assertEqual(set(watcher.presses()) - {"enter"}, {"z"})

    def start_beside_hidden_typing(self, command):
        """Returns a watcher in tmux, once the command has turned off the echo of another pane."""
        socket = self.scratch() / "tmux"
        self.addCleanup(subprocess.run, ["tmux", "-S", socket, "kill-server"], check=False)
        watcher = self.start_watcher(f'tmux -S {socket} new "{{}}"')
        pane = subprocess.check_output(["tmux", "-S", socket, "new-window", "-PF", "#{pane_tty}",
                                        command], env=self.env, text=True).strip()
        self.wait_for(lambda: b"-echo" in subprocess.check_output(["stty", "-F", pane]).split())
        return watcher

    def assert_password_is_not_heard(self, asker, modes):
        """The prompt comes from a copy of the shell with that name."""
        path = self.write("typed", "")
        shell = shutil.copy("/bin/sh", self.scratch() / asker)
        watcher = self.start_beside_hidden_typing(
            f"exec {shell} -c 'word=$(stty {modes}; head -n 1); stty sane; echo $word >{path}; exec cat'")
        witness = self.open(clock="real")
        witness.call("session.keys", scope="anywhere")
        witness.call("path.watch", paths=["/dev/keyboard"])
        self.x.do("type secret")
        self.wait_for(lambda: witness.values(KEYS + "t"))
        self.x.do("key Return")
        self.wait_until_equal(path.read_text, "secret\n")
        self.wait_for(lambda: self.x.do("key z") or "z" in watcher.presses())
        self.assertEqual(set(watcher.presses()) - {"enter"}, {"z"})

    def test_a_job_does_not_hear_a_password_that_another_pane_asks_for(self):
        self.assert_password_is_not_heard("ssh", "-echo")

    def test_nor_one_that_sudo_reads_key_by_key(self):
        self.assert_password_is_not_heard("sudo", "-echo -icanon")

    def test_nor_one_that_a_child_of_our_own_tool_asks_for(self):
        self.assert_password_is_not_heard("interactctl", "-echo")

    def test_our_own_tool_in_another_pane_is_no_prompt_for_a_password(self):
        watcher = self.start_beside_hidden_typing(f"exec {BIN}/interactctl bind gamepad jump")
        self.x.do("key z")
        watcher.hears(["z"])

    def assert_hears_no_key(self, watcher, path):
        self.addCleanup(os.kill, self.wait_for(watcher.session)["pid"], signal.SIGTERM)
        watcher.wait_until(focused=False)
        self.type_into(path, "secret")
        self.tap("a")
        watcher.hears(["a"], PAD)
        self.assertEqual(watcher.presses(), [])

    def test_what_a_script_has_put_in_the_background_hears_no_key(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f"set +m; {watcher.command()} & {reader}")
        self.assert_hears_no_key(watcher, path)

    def test_a_client_whose_parent_has_become_a_terminal_hears_no_key(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        terminal = self.spawn(["sh", "-c", f"{watcher.command()} & exec xterm -e '{reader}'"],
                              env=self.env, stderr=subprocess.DEVNULL)
        self.wait_for_focus(pid=terminal.pid)
        self.assert_hears_no_key(watcher, path)

    def test_a_background_job_hears_no_key_until_it_is_in_the_foreground(self):
        watcher = Watcher(self, "watcher")
        marker = self.scratch() / "read"
        self.start_terminal(f"{watcher.command()} & read password; touch {marker}; fg")
        watcher.wait_until(place="background job")
        self.x.do("type secret")
        self.x.do("key Return")
        self.wait_for(marker.exists)
        self.wait_for(lambda: self.x.do("key z") or watcher.presses())
        self.assertEqual(set(watcher.presses()) - {"enter"}, {"z"})

    def test_a_client_that_has_left_its_terminal_hears_pads_and_supplied_keys_only(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f"sh -c 'setsid {watcher.command()}; true' & {reader}")
        watcher.wait_until(place="no window", focused=False)
        self.addCleanup(watcher.send_signal, signal.SIGTERM)
        self.type_into(path, "secret")
        self.pads.add("keyboard", shared=True)
        self.pads.set("keyboard", z=True)
        watcher.hears(["z"])

    def test_a_terminal_that_was_opened_from_another_is_not_that_one(self):
        watcher = Watcher(self, "watcher")
        path, reader = self.typed_file()
        self.start_terminal(f'xterm -T inner -e sh -c "{watcher.command()}" & {reader}')
        self.focus("inner")
        watcher.wait_until(place="focused terminal")
        self.focus("terminal")
        watcher.wait_until(place="no window")
        self.type_into(path, "secret")
        self.focus("inner")
        watcher.wait_until(place="focused terminal")
        self.x.do("key z")
        watcher.hears(["z"])

    def test_a_client_does_not_hear_a_terminal_that_it_has_opened(self):
        client = self.open(clock="real")
        client.call("path.watch", paths=["/dev/keyboard"])
        self.type_in_terminal("s")
        self.assertEqual(client.values(KEYS + "s"), [])

    def test_a_wrapper_follows_the_windows_of_its_children(self):
        wrapper = self.open(app="wrapper", clock="real")
        wrapper.call("session.keys", scope="children")
        wrapper.call("path.watch", paths=["/dev"])
        game = self.start_focused_game("silent", prefix=SANDBOX)
        self.x.do("key a")
        game.hears(["a"])
        self.assertEqual(wrapper.values(KEYS + "a")[:1], [True])


class Tools(X11Test):
    def record(self, *options):
        path = self.scratch() / "recording"
        recorder = self.spawn_group([BIN / "interactctl", "record", path, *options],
                                    stderr=subprocess.PIPE, stdout=subprocess.DEVNULL)
        recorder.stderr.readline()

        def presses():
            lines = [json.loads(line) for line in path.read_text().split("\n")[:-1]]
            return [name for line in lines for name, value in line.get("values", {}).items()
                    if value is True and name != "mouse/active"]

        return presses

    def test_record_takes_only_what_the_focused_game_hears(self):
        game = self.start_focused_game()
        bound = self.record()
        everything = self.record("--all-keys")
        self.type_in_terminal("sad")
        self.x.do("click 1")
        self.return_to(game)
        self.x.do("key p key d")
        self.wait_until_equal(bound, ["d"])
        self.wait_until_equal(everything, ["p", "d"])

    def test_a_capture_takes_its_press_from_the_focused_game(self):
        game = self.start_focused_game()
        bind = self.spawn_group([BIN / "interactctl", "bind", "gamepad", "attack"],
                                stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.assertIn("Press", bind.stderr.readline())
        self.tap("start")
        self.assertIn("attack = start", bind.communicate()[0])
        self.tap("b")
        game.hears(["b"], PAD)

    def test_bind_takes_a_key_in_its_terminal(self):
        saved = self.daemon.settings / "profiles/player1/user.ini"
        prompt = self.write("prompt", "")
        self.start_terminal(f"{BIN}/interactctl bind keyboard jump 2>{prompt}")
        self.wait_for(lambda: "Press" in prompt.read_text())
        self.x.do("key j")
        self.wait_for(saved.exists)
        self.assertEqual(saved.read_text(), "[keyboard]\njump = j\n")

    def test_status_and_doctor_say_who_has_the_focus(self):
        terminal = self.type_in_terminal("a")
        line = f"xterm (pid {terminal.pid}), as the desktop x11 tells"
        (sample,) = samples("focus.md", "text")
        self.assertIn(sample.replace("4711", str(terminal.pid)), self.ctl("status").stdout)
        doctor = subprocess.run([BIN / "interactctl", "doctor"], env=self.env, text=True,
                                capture_output=True, check=False)
        self.assertIn(f"ok       focus: {line}", doctor.stdout)

    def test_a_change_of_focus_does_not_wake_an_idle_daemon(self):
        self.type_in_terminal("a")
        self.end_group(self.start_focused_game().process)
        self.start_terminal("cat")
        before = self.daemon.settled_wake_ups()
        self.spawn_group(["xterm", "-T", "other", "-e", "cat"], stderr=subprocess.DEVNULL)
        self.focus("other")
        self.focus("terminal")
        self.x.do("key a click 1")
        time.sleep(0.2)
        self.assertEqual(self.daemon.wake_ups(), before)


if __name__ == "__main__":
    unittest.main()
