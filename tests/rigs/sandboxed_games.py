"""What the tests with bubblewrap and with Flatpak share: playing rebinding-game in a sandbox."""
import select
import subprocess

from harness import Test
from rpc_client import TIMEOUT


class SandboxedGameTest(Test):
    def start_game(self, command, env):
        """It ends with its input."""
        game = self.spawn(command, env=env, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.addCleanup(game.wait, TIMEOUT)
        self.addCleanup(game.stdin.close)
        return game

    def expect(self, game, line):
        self.assertTrue(select.select([game.stdout], [], [], TIMEOUT)[0], f'no "{line}" came')
        self.assertEqual(game.stdout.readline().decode(), f"{line}\n")

    def plug_in_pad(self):
        self.pad = self.connect()
        self.pad.add("gamepad", shared=True)

    def tap(self, button):
        self.pad.set("gamepad", {button: True})
        self.pad.set("gamepad", {button: False})

    def rebind(self, game, button):
        game.stdin.write(b"r")
        self.expect(game, "press a button")
        self.tap(button)
        self.expect(game, "binding.set: done")

    def saved_bindings(self):
        return {path.stem: path.read_text()
                for path in self.daemon.settings.glob("profiles/player1/apps/*.ini")}

    def play_through(self, game, restart):
        """The game plays, rebinds its jump to Y, cannot feed others, and outlives the service."""
        self.expect(game, "ready")
        self.plug_in_pad()
        self.tap("a")
        self.expect(game, "jump")
        self.rebind(game, "y")
        game.stdin.write(b"f")
        self.expect(game, "device.add: forbidden")

        for end in type(self.daemon).stop, type(self.daemon).kill:
            end(self.daemon)
            restart()
            self.expect(game, "reconnected")
            self.plug_in_pad()
            self.tap("y")
            self.expect(game, "jump")
        game.stdin.close()
        self.assertEqual((game.wait(TIMEOUT), game.stdout.read()), (0, b""))
