"""interact-chat sends its token only to the right server, and shows it to nobody."""
import pathlib
import ssl
import subprocess
import unittest

from chat_room import SECRET, ChatTest
from harness import BIN
from irc_peers import make_certificate
from rpc_client import TIMEOUT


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
