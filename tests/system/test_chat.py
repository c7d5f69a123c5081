"""What a game gets from a chat through interact-chat: messages, commands and votes."""
import itertools
import json
import select
import signal
import subprocess
import unittest

from chat_room import LISTENING, SECRET, ChatTest
from harness import actions
from manual import samples
from rpc_client import TIMEOUT
from sample_checks import SampleTest


class Inputs(ChatTest):
    def test_the_login_is_what_twitch_asks_for(self):
        self.join(f"token = oauth:{SECRET}", subject="IP:127.0.0.1")
        self.assertEqual(self.login, [
            "CAP REQ :twitch.tv/tags twitch.tv/commands", f"PASS oauth:{SECRET}", "NICK bot",
            "USER interact 0 * :Interact", "CAP END", "JOIN #show"])
        self.chat.send("PING :tmi.twitch.tv")
        self.assertEqual(self.chat.read_until("PONG"), ["PONG :tmi.twitch.tv"])
        self.assertEqual(self.log(), [LISTENING])

    def test_words_in_quotes_are_those_words(self):
        self.join(controls='[command jump]\nwords = "!p", \u201c!r\u201d,\'!s\'\n')
        self.chat.say("ann", "!p", "!r", "!s")
        self.wait_until_equal(lambda: self.presses("jump"), 3)

    def test_each_command_is_a_press_that_ends_by_itself(self):
        self.join()
        self.chat.say("ann", "!jump", "!JUMP high", "!jumping", "do !jump", "!jump")
        self.assertEqual(self.heard(), ["!jump", "!JUMP high", "!jumping", "do !jump", "!jump"])
        self.wait_until_equal(lambda: self.game.values("/action/jump"), [True, False] * 3)
        self.assertEqual(self.game.get("/active-dev"), "")
        self.bridge_settles()

    def test_tags_give_names_ids_and_roles(self):
        self.join()
        self.chat.say("ann", "!reset", tags=r"badges=subscriber/6,vip/1;display-name=Ann\sB\:\\;"
                                            "user-id=42;x-badges=moderator/1")
        self.chat.say("Bob", "badges=moderator/1", "!reset", tags="display-name=;badges=")
        self.assertEqual((len(self.heard()), self.presses("reset")), (3, 0))
        self.chat.say("cy", "!neu", tags="badges=moderator/1;display-name=猫;user-id=7")
        self.chat.say("show", "\1ACTION waves\1", "\1VERSION\1", tags="badges=broadcaster/1")
        self.assertEqual(self.heard("text", "viewer", "viewer_id", "role"), [
            ("!reset", "Ann B;\\", "42", "vip"), ("badges=moderator/1", "Bob", "bob", "viewer"),
            ("!reset", "Bob", "bob", "viewer"), ("!neu", "猫", "7", "moderator"),
            ("waves", "show", "show", "broadcaster")])
        self.assertEqual(self.presses("reset"), 1)

    def test_a_vote_is_the_mean_of_each_viewers_latest(self):
        self.join()
        self.chat.say("ann", "!right", "!right", "!right")
        for nick in "bob", "cy", "di":
            self.chat.say(nick, "!left")
        self.wait_for_path("/action/way", -0.5)
        self.chat.say("bob", "!right")
        self.chat.say("cy", "!right")
        self.wait_for_path("/action/way", 0.5)

    def test_a_vote_runs_out_without_another_message(self):
        self.join(controls="[vote way]\npositive = yes\nseconds = 1\nquorum = 4")
        self.chat.say("ann", "yes")
        self.wait_until_equal(lambda: self.game.values("/action/way"), [0.25, 0])

    def test_a_viewer_is_limited_by_id_or_address_whatever_the_nick(self):
        self.join()
        for number in range(9):
            self.chat.say(f"ann{number}", "!jump", tags="user-id=1")
            self.chat.send(f":bob{number}!bob@home PRIVMSG #show :hi")
        self.chat.say("cy", "still here")
        self.assertEqual(self.heard(), ["!jump", "hi"] * 5 + ["still here"])
        self.assertEqual(self.presses("jump"), 5)

    def test_a_game_that_does_not_read_loses_no_message(self):
        self.join(controls="[limits]\ninterval = 0\ntotal = 1000")
        texts = [f"{number // 2} {'x' * 1000}" for number in range(900)]
        sleeper = self.game
        self.open_game()
        self.chat.say("ann", *texts)
        self.assertEqual(self.heard(), texts)
        self.assertEqual([message["text"] for message in sleeper.events("input.message")][:-1], texts)

    def test_only_the_channel_is_heard_and_only_by_games_that_ask(self):
        self.join()
        other = self.open(clock="real", stock="menu")
        self.chat.send(":ann!a@a PRIVMSG bot :!jump", ":ann!a@a PRIVMSG #other :!jump",
                       ":ann!a@a NOTICE #show :Login authentication failed",
                       ":ann!a@a PRIVMSG #SHOW :this")
        self.assertEqual(self.heard(), ["this"])
        self.assertEqual(other.events("input.message"), [])

    def test_text_is_made_plain_and_bounded(self):
        self.join()
        start = b":ann!a@a PRIVMSG #show :"
        self.chat.send(start + b"\x1b]0;x\x07a\tb\xc2\x9b\xe2\x80\xae\xff\xed\xa0\x80 \x0304,12red\x02",
                       start + b"a\r@badges=moderator/1 :m!m@m PRIVMSG #show :!reset",
                       start + "€".encode() * 3000, start + b"\x07 ",
                       b"@display-name=\x1b[2J" + b"n" * 500 + b" " + start + b"$(id) %n")
        self.assertEqual(self.heard("text", "viewer"), [
            ("]0;xa b" + "\ufffd" * 4 + " red", "ann"),
            ("a @badges=moderator/1 :m!m@m PRIVMSG #show :!reset", "ann"),
            ("€" * (2048 // 3), "ann"), ("$(id) %n", "[2J" + "n" * 125)])
        self.assertEqual(self.presses("reset"), 0)

    def test_chat_ends_only_a_capture_that_asks_for_it(self):
        self.join()
        self.game.add("keyboard")
        watcher = self.open(clock="real", stock="menu")
        capture = self.game.request("binding.capture", timeout=TIMEOUT)
        self.game.sync()
        self.chat.say("ann", "!shield", "!right")
        self.wait_until_equal(lambda: watcher.get("/dev/chat/input/vote/way"), 1)
        self.game.set("keyboard", j=True)
        self.assertEqual(self.game.reply(capture)["inputs"], "j")
        capture = self.game.request("binding.capture", timeout=TIMEOUT, **{"class": "chat"})
        self.game.sync()
        self.chat.say("bob", "!jump")
        self.assertEqual(self.game.reply(capture)["inputs"], "command/jump")

    def test_a_recording_of_chat_replays(self):
        self.join()
        self.game.call("device.record")
        self.chat.say("ann", "!jump")
        self.heard()
        lines = [json.dumps({key: value for key, value in line.items() if key != "event"})
                 for line in self.game.events("record")]
        printed = self.ctl("replay", "-", "--stock", "menu", "--watch", "/dev/chat",
                           input="\n".join(lines)).stdout
        self.assertIn("/dev/chat/input/command/jump = true", printed)
        self.assertIn("text: !jump  viewer: ann", printed)


class Daemon(ChatTest):
    """What holds for any client that supplies a chat."""

    def test_a_text_is_plain_and_bounded(self):
        self.open_game()
        self.game.add("chat")
        self.game.set("chat", message="é" * 1024)
        for text, cause in ("é" * 1024 + "!", "2048 bytes"), ("a\x1b[2J", "control"), ("\x9b", "control"):
            self.assertIn(cause, self.refusal(self.game, "device.set", device="chat",
                                              values={"message": text}).message)
        self.assertEqual([event["text"] for event in self.game.events("input.message")], ["é" * 1024])

    def test_named_inputs_are_those_that_were_added(self):
        self.open_game()
        names = [f"command/c{number}" for number in range(64)]
        self.game.add("chat", inputs=names)
        self.game.set("chat", {names[-1]: True})
        self.assertTrue(self.game.get("/dev/chat/input/command/c63"))
        self.assertIn("not among", self.refusal(self.game, "device.set", device="chat",
                                                values={"command/c64": True}).message)
        for inputs, cause in ((names + ["command/c64"], "limit of 64"), (["command/A"], "not a chat"),
                              (["command/a/b"], "not a chat"), (["command/"], "not a chat")):
            self.assertIn(cause, self.refusal(self.game, "device.add", device="other", inputs=inputs,
                                              **{"class": "chat"}).message)

    def test_a_text_cannot_be_bound(self):
        self.assertIn("only a script", self.refusal(
            self.connect(), "session.open", app="a", script=actions(said="text"),
            bindings="[chat]\nsaid = message").message)


class Manual(ChatTest, SampleTest):
    def test_its_file_commands_script_and_program_work_together(self):
        self.make_server("IP:127.0.0.1")
        self.start_bridge(samples("chat.md", "ini")[0].replace("my_channel", "show").replace(
            "irc.chat.twitch.tv", f"127.0.0.1\nport = {self.server.port}\nca_file = {self.trusted}"))
        self.chat = self.server.accept()
        self.chat.welcome()
        self.game = self.open(app="org.example.platformer", stock="platformer", clock="real")
        for line in samples("chat.md", "sh")[0].splitlines()[1:]:
            self.ctl(*line.split()[1:])
        self.assertIn("command/restart", self.ctl("tree", "/dev/chat").stdout)
        scripted = self.open(clock="real", script=samples("chat.md", "lua")[0])
        self.chat.say("ann", "!jump", "!left")
        self.wait_for_path("/action/move", [-1, 0])
        self.assertEqual((self.presses("jump"), scripted.get("/action/last_jumper")), (1, "ann"))

        self.folder = self.scratch()
        overlay = self.spawn([self.link(samples("chat.md", "c")[0])], env=self.daemon.env,
                             stdout=subprocess.PIPE, bufsize=0)
        names = (f"early{number}" for number in itertools.count())
        self.wait_for(lambda: self.chat.say(next(names), "hello")
                      or select.select([overlay.stdout], [], [], 0.1)[0])
        overlay.send_signal(signal.SIGSTOP)
        self.game.call("path.watch", paths=["/dev/chat"])
        self.chat.say("bob", "gg", "gg")
        self.heard()
        overlay.send_signal(signal.SIGCONT)
        printed = itertools.takewhile(lambda line: not line.startswith(b"mark"), overlay.stdout)
        self.assertEqual([line for line in printed if b"hello" not in line], [b"bob: gg\n"] * 2)


if __name__ == "__main__":
    unittest.main()
