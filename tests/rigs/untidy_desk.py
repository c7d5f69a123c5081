"""What the tests of desks with many devices share: a daemon with every backend of the kernel's."""
import json
import subprocess

from evdev import ecodes as e

from harness import BIN
from kernel_desk import KernelTest
from test_wheels import BACKENDS

TAP = [True, False]


class DeskTest(KernelTest):
    def start(self, backends=BACKENDS, **more):
        super().start(backends, **more)

    def start_with(self, model, **more):
        device = self.plug(model, **more)
        self.start()
        return self.listen(), device

    def pressed_by(self, game, device, code):
        """The paths that a tap of that code presses."""
        game.take()
        for value in 1, 0:
            device.write(e.EV_KEY, code, value)
            device.syn()
        self.wait_until_idle()
        return [path for kind, body in game.take() if kind == "changes"
                for path, value in body["values"].items() if value and path.startswith("/dev")]

    def doctor(self):
        return json.loads(subprocess.run([BIN / "interactctl", "doctor", "--json"],
                                         env=self.daemon.env, stdout=subprocess.PIPE).stdout)
