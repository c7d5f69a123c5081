"""What the tests of interact-chat share: a server on loopback that speaks as Twitch does, and a game."""
import time

from bridges import BridgeTest
from harness import actions
from irc_peers import Server, make_certificate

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
