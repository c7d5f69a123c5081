"""interact-chat when its server is down, silent or misbehaves, and when the service is away."""
import pathlib
import socket
import time
import unittest

from chat_room import LISTENING, ChatTest
from harness import SANITIZED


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


if __name__ == "__main__":
    unittest.main()
