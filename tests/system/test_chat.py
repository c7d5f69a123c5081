"""interact-chat, against a server on loopback that speaks as Twitch does, or misbehaves."""
import itertools
import json
import pathlib
import select
import signal
import socket
import ssl
import subprocess
import time
import unittest

from bridges import BridgeTest
from harness import BIN, SANITIZED, actions
from irc_peers import Server, make_certificate
from manual import samples
from rpc_client import TIMEOUT
from sample_checks import SampleTest

SECRET = "s3cr3tt0k3nvalue"
CONTROLS = """
[limits]
burst = 5
interval = 3600
[command jump]
[command reset]
words = !reset, !Neu
role = moderator
[command shield]
hold = 3600
[vote way]
negative = !left
positive = !right
seconds = 3600
"""
LISTENING = "listening to #show on 127.0.0.1"


class ChatTest(BridgeTest):
    program = "interact-chat"

    def settings(self, more="", controls=CONTROLS, host="127.0.0.1"):
        security = f"ca_file = {self.trusted}" if self.server.tls else "tls = no"
        return (f"[server]\nhost = {host}\nport = {self.server.port}\n{security}\nnick = bot\n"
                f"channel = #Show\n{more}\n{controls}")

    def make_server(self, subject=None, listen=True):
        self.trusted = subject and make_certificate(self.scratch(), "server", subject)
        self.server = Server(self.trusted)
        self.addCleanup(self.server.close)
        if listen:
            self.server.listen()

    def open_game(self):
        self.game = self.open(
            clock="real", script=actions(jump="button", reset="button", shield="button", way="axis"),
            bindings="[chat]\njump = command/jump\nreset = command/reset\n"
                     "shield = command/shield\nway = vote/way")
        self.game.call("path.watch", paths=["/dev/chat"])

    def join(self, more="", controls=CONTROLS, subject=None):
        self.make_server(subject)
        self.open_game()
        self.start_bridge(self.settings(more, controls))
        self.chat = self.server.accept()
        self.login = self.chat.welcome()
        self.wait_for_path("/dev/chat/input/connected", True)

    def wait_for_path(self, path, value):
        self.wait_until_equal(lambda: self.game.get(path), value)

    def heard(self, *fields):
        """What the game has been told of all that the server has sent so far."""
        mark = f"mark {time.monotonic()}"
        self.chat.say(mark.replace(" ", ""), mark, tags="badges=moderator/1")
        self.wait_for(lambda: mark in [m["text"] for m in self.game.events("input.message")[-1:]])
        return [tuple(message[field] for field in fields) if fields else message["text"]
                for message in self.game.seen_events("input.message")
                if not message["text"].startswith("mark ")]

    def presses(self, action):
        return self.game.values(f"/action/{action}").count(True)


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


class Trouble(ChatTest):
    def test_a_server_that_is_down_gives_one_message(self):
        self.make_server(listen=False)
        self.start_bridge(self.settings())
        down = f"cannot reach 127.0.0.1, port {self.server.port}: Connection refused; trying again"
        self.wait_for_log(down)
        self.assert_a_pad_works()
        self.server.listen()
        self.server.accept().welcome()
        self.wait_for_log(down, LISTENING)

    def test_a_server_that_keeps_hanging_up_gives_one_message_and_longer_pauses(self):
        self.join()
        descriptors = self.bridge_descriptors()
        for pause in 0.25, 0.5, 1, 2:
            closed = time.monotonic()
            self.chat.close()
            self.chat = self.server.accept()
            self.assertGreater(time.monotonic() - closed, pause)
            self.chat.welcome()
            self.chat.sync()
        self.assertEqual(self.log(), [LISTENING, "127.0.0.1 has closed the connection; trying again"])
        self.assertEqual(self.bridge_descriptors(), descriptors)

    def test_a_server_that_takes_no_connection_is_given_up(self):
        self.make_server(listen=False)
        self.server.listen(0)
        self.server.sockets.append(socket.create_connection(("127.0.0.1", self.server.port)))
        self.start_bridge(self.settings("timeout = 2"))
        self.wait_for_log(
            f"cannot reach 127.0.0.1, port {self.server.port}: Connection timed out; trying again")

    def test_a_silent_server_holds_up_neither_a_pad_nor_a_signal(self):
        for subject in None, "IP:127.0.0.1":
            self.make_server(subject)
            self.start_bridge(self.settings("timeout = 600"))
            with self.server.sockets[0].accept()[0] as silent:
                silent.recv(1)
                self.assert_a_pad_works()
                self.stop_bridge(self.bridge)
            self.assertEqual(self.log(), [])

    def test_silence_is_named_for_where_it_starts(self):
        for subject, cause in ((None, "does not answer the login"),
                               ("IP:127.0.0.1", 'does not answer in TLS; check "port"')):
            self.make_server(subject)
            self.start_bridge(self.settings("timeout = 1"))
            self.wait_for_log(f"127.0.0.1 {cause}; trying again")
            self.stop_bridge(self.bridge)

    def test_a_dead_connection_is_noticed_and_lets_go(self):
        self.join("timeout = 3")
        self.chat.say("ann", "!shield", "!right")
        self.wait_for_path("/action/way", 1)
        self.chat.read_until("PING")
        self.chat.send(":tmi.twitch.tv PONG tmi.twitch.tv :interact")
        self.chat.read_until("PING")
        self.chat.socket.sendall(b":ann!a@a PRIVMSG #show :a line that never en")
        self.wait_for_path("/dev/chat/input/connected", False)
        self.assertEqual((self.game.get("/action/shield"), self.game.get("/action/way")), (False, 0))
        self.chat = self.server.accept()
        self.chat.welcome()
        self.assertEqual(self.heard(), ["!shield", "!right"])
        self.assertEqual(self.log(), [LISTENING, "127.0.0.1 has stopped answering; trying again"])

    def test_reconnect_keeps_votes_and_limits(self):
        self.join()
        self.chat.say("ann", *["!right"] * 5)
        self.chat.send(":tmi.twitch.tv RECONNECT")
        self.chat = self.server.accept()
        self.chat.welcome()
        self.chat.say("ann", "!left")
        self.assertEqual(self.heard(), ["!right"] * 5)
        self.wait_for_path("/action/way", 1)

    def test_lines_may_come_a_byte_at_a_time(self):
        self.join()
        self.chat.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in "@display-name=Zoë :z!z@z PRIVMSG #show :né\n".encode():
            self.chat.socket.sendall(bytes([byte]))
            self.game.sync()
        self.assertEqual(self.heard("text", "viewer"), [("né", "Zoë")])

    def test_another_protocol_gives_one_message(self):
        self.make_server()
        self.start_bridge(self.settings())
        for junk in b"HTTP/1.1 400 Bad Request", b"\x15\x03\x03\x00\x02", b"x" * 20000:
            self.server.accept().send(junk)
        self.server.accept().read_until("CAP END")
        self.assertEqual(self.log(),
                         ['127.0.0.1 does not speak IRC; check "port" and "tls"; trying again'])

    def test_junk_among_messages_gives_one_message_and_costs_none(self):
        self.join()
        before = self.bridge_memory()
        self.chat.say("ann", "one")
        self.chat.send(b"\xff\xfe", b"@", b":", b"a\0b", b"x" * (32 << 20), b"", b"PRIVMSG", b"KICK")
        self.chat.say("ann", "two")
        self.assertEqual(self.heard(), ["one", "two"])
        self.assertLess(self.bridge_memory() - before, 4096)
        self.assertEqual(self.log(), [
            LISTENING,
            "127.0.0.1 sends lines that are not IRC, or longer than 16 KiB; they are left out"])

    def test_a_flood_is_thinned_in_bounded_memory_and_commands_get_through(self):
        self.join(subject="IP:127.0.0.1")
        before, start = self.bridge_memory(), time.monotonic()
        for batch in range(20):
            self.chat.send(*(f"@user-id={batch}-{n} :a!a@a PRIVMSG #show :!right" for n in range(10000)))
            self.chat.say(f"ann{batch}", "!jump")
            self.assert_a_pad_works()
        passed = self.heard().count("!right")
        self.assertGreaterEqual(passed, 100)
        self.assertLessEqual(passed, 100 + 100 * (time.monotonic() - start))
        self.assertEqual((self.presses("jump"), self.game.get("/action/way")), (20, 1))
        if not SANITIZED:
            self.assertLess(self.bridge_memory() - before, 4096)
        self.assertEqual(self.log(), [
            LISTENING, 'chat is past "total", 100 messages a second; the rest count only as votes'])

    def test_a_server_that_pings_and_never_reads_is_left(self):
        self.join()
        with self.assertRaises(ConnectionError):
            while True:
                self.chat.send(*["PING :" + "x" * 400] * 1000)
        self.wait_for_log(LISTENING, "127.0.0.1 does not read what it is sent; trying again")

    def test_the_service_may_start_late_and_start_again(self):
        self.make_server()
        self.daemon.stop()
        self.start_bridge(self.settings())
        self.wait_for(self.log)
        self.assertRegex(self.log()[0], "^interactd is not running: .*; waiting for it$")
        self.assertEqual(pathlib.Path(f"/proc/{self.bridge.pid}/task/{self.bridge.pid}/children")
                         .read_text(), "")
        self.restart_daemon()
        self.chat = self.server.accept()
        self.chat.welcome()
        self.chat.say("ann", "!right")
        for _ in range(2):
            self.open_game()
            self.wait_for_path("/action/way", 1)
            self.assertTrue(self.game.get("/dev/chat/input/connected"))
            self.restart_daemon()
        self.wait_until_equal(lambda: self.log()[1:], [
            LISTENING, *["interactd has gone; waiting for it", "interactd is back"] * 2])


class Token(ChatTest):
    def check(self, text, *arguments, status=1):
        if text is not None:
            self.write("chat.ini", text, self.daemon.settings).chmod(0o600)
        done = subprocess.run([BIN / self.program, *arguments], env=self.daemon.env, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIMEOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        self.assertNotIn(SECRET[:6], done.stdout.lower())
        return done.stdout

    def test_without_a_file_or_a_host_it_stays_off(self):
        self.assertRegex(self.check(None), "there is no .*/interact/chat.ini")
        self.assertIn('[server] needs a line "host = ..."', self.check("[server]\nnick = a"))

    def test_a_certificate_must_be_trusted_and_for_the_host(self):
        stranger = make_certificate(self.scratch(), "stranger", "DNS:localhost")
        for subject, host, trusted, cause in (
                ("DNS:localhost", "localhost", stranger, "self-signed certificate"),
                ("DNS:localhost", "localhost", "", "self-signed certificate"),
                ("DNS:other.invalid", "localhost", None, "hostname mismatch"),
                ("DNS:localhost", "127.0.0.1", None, "IP address mismatch")):
            self.make_server(subject)
            self.trusted = self.trusted if trusted is None else trusted
            self.start_bridge(self.settings(f"token = {SECRET}", host=host).replace("ca_file = \n", ""))
            with self.assertRaises((ssl.SSLError, ConnectionError)):
                self.server.accept()
            self.wait_for_log(f"the certificate of {host} is not to be trusted: {cause}; trying again")
            self.stop_bridge(self.bridge)

    def test_a_token_arrives_whole_at_a_host_of_the_right_name(self):
        self.make_server("DNS:localhost")
        self.start_bridge(self.settings("token = #a;b c#d=%s ; a comment", host="localhost"))
        self.assertIn("PASS :#a;b c#d=%s", self.server.accept().welcome())
        self.assertEqual(self.server.names, ["localhost"])

    def test_it_is_not_sent_without_tls(self):
        self.make_server()
        self.assertIn("chat.ini:7: a token is sent only with TLS",
                      self.check(self.settings(f"token = {SECRET}")))
        self.server.sockets[0].setblocking(False)
        self.assertRaises(BlockingIOError, self.server.accept)

    def test_no_bad_line_or_argument_is_repeated(self):
        self.make_server("IP:127.0.0.1", listen=False)
        for line in ("{}", "oauth:{}", "token oauth:{}", "token {}=", "{} = 1", "tokn = {}", "[{}]",
                     "[{}", "port = {}", "tls = {}", "host = oauth:{}", "nick = oauth:{}",
                     "channel = oauth:{}", "ca_file = /{}", "token = {}\x1b", "token = {0}\nhost = {0}",
                     "token = oauth:{0}\nchannel = {0}", "[command oauth:{}]", "[limits]\ntoken = {}",
                     "[command a]\nrole = {}", "[vote a]\ntoken = {}", "token = " + "{0}" * 300):
            self.assertRegex(self.check(self.settings(line.format(SECRET)), "--check"),
                             r"chat\.ini:[78]: ", line)
        for argument in f"--token={SECRET}", SECRET:
            self.check(None, argument, status=2)

    def test_configured_text_stays_one_parameter(self):
        self.make_server(listen=False)
        for line in ("nick = a b", "nick = :a", "channel = a,#b", "channel = a key", "nick = a\vQUIT",
                     "channel = https://twitch.invalid/a", "channel = a\x85b"):
            self.assertIn("chat.ini:7: ", self.check(self.settings(line), "--check"), line)

    def test_a_file_with_a_token_is_made_private(self):
        self.make_server("IP:127.0.0.1", listen=False)
        path = self.daemon.settings / "chat.ini"
        for line, before, after in [(f"token = {SECRET}", 0o644, 0o600), ("", 0o644, 0o644),
                                    (f"token = {SECRET}", 0o640, 0o600),
                                    (f"token = {SECRET}", 0o600, 0o600)]:
            self.write(path.name, self.settings(line), path.parent).chmod(before)
            said = self.check(None, "--check", status=0)
            self.assertEqual((path.stat().st_mode & 0o777, "only you can read it" in said),
                             (after, before != after))

    def test_a_refused_login_ends_it_with_no_echo(self):
        for answer in (":tmi.twitch.tv NOTICE * :Login authentication failed {}",
                       ":tmi.twitch.tv NOTICE * :Improperly formatted auth {}", ":irc 464 bot :{}"):
            self.make_server("IP:127.0.0.1")
            self.start_bridge(self.settings(f"token = {SECRET}"))
            chat = self.server.accept()
            chat.read_until("CAP END")
            chat.send(answer.format(SECRET))
            chat.close()
            self.assertEqual(self.bridge.wait(TIMEOUT), 1)
            self.assertRegex("".join(self.log()), r"^127.0.0.1 has refused the login; [^0-9]*$")

    def test_an_echo_reaches_neither_a_game_nor_the_log(self):
        self.join(f"token = oauth:{SECRET}", subject="IP:127.0.0.1")
        self.chat.say("ann", f"look: {SECRET}", SECRET.upper(), "\x02".join(SECRET), "fine")
        self.chat.say(SECRET, "hi")
        self.assertEqual(self.heard(), ["fine"])
        self.chat.send(f"421 bot {SECRET}", f"?{SECRET}", f"ERROR :{SECRET}")
        self.wait_for(lambda: "closed" in self.log()[-1])
        command_line = pathlib.Path(f"/proc/{self.bridge.pid}/cmdline").read_text()
        self.assertNotIn(SECRET, "".join(self.log()) + self.daemon.log() + command_line)


if __name__ == "__main__":
    unittest.main()
