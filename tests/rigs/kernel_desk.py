"""What the tests inside the kernel rig share: virtual devices, and a daemon that reads them."""
import contextlib
import glob
import os
import signal

import switch_pad
import uinput_devices as models
from harness import Test

KEYS, MOUSE, PAD = "/dev/keyboard/input/", "/dev/mouse/input/", "/dev/gamepad/input/"
NOBODY = 65534


class KernelTest(Test):
    def start(self, backends="evdev,sdl", **more):
        self.daemon = self.start_daemon(backends, **more)

    def listen(self, **parameters):
        game = self.open(clock="real", **parameters)
        game.call("path.watch", paths=["/dev"])
        return game

    def plug(self, model, kind=models.Device, **more):
        device = kind(model, **more)
        self.addCleanup(models.settle)
        self.addCleanup(device.close)
        return device

    def wait_for_devices(self, client, *classes):
        self.wait_until_equal(lambda: sorted(d["class"] for d in client.call("device.list")),
                              sorted(classes))
        return client.call("device.list")

    def expect(self, game, path, values, player=1):
        self.wait_until_equal(lambda: game.values(path, player), values)

    @contextlib.contextmanager
    def frozen_daemon(self):
        self.daemon.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.daemon.process.pid, os.WUNTRACED)
        try:
            yield
        finally:
            self.daemon.process.send_signal(signal.SIGCONT)


class SwitchPadTest(KernelTest):
    def connect_pad(self, kind, **identity):
        pad = switch_pad.SwitchPad(kind, **identity)
        self.addCleanup(models.settle)
        self.addCleanup(pad.close)
        self.wait_for(lambda: len(glob.glob("/sys/bus/hid/drivers/nintendo/*/power_supply")) ==
                      len(glob.glob("/sys/bus/hid/devices/*")) > 0)
        models.settle()
        return pad
