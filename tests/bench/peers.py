"""From a key to an action and to a virtual device, beside other remappers, in the kernel rig.

peers.py [ROUNDS]. Each contender has a keyboard of its own. They take turns, and the others are
frozen meanwhile, since most wake for every keyboard's keys.
"""
import dataclasses
import json
import os
import pathlib
import random
import signal
import statistics
import subprocess
import sys
import time
import types
import unittest

import evdev
from evdev import ecodes as e

import uinput_devices as models
from harness import BIN, BUILD, actions
from kernel_desk import KernelTest

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 40
TRIPS, WARM_UP = 50, 10  # in a turn; both are even, so the key ends up
PEERS = BUILD / "peers"
TRIXIE = [PEERS / "bin/with-libraries"]
POLL = 'function poll() interact.set("/action/jump", interact.get("/action/jump")) end'
ONE_NODE = """numbers=$(stat -c '0x%t 0x%T' "$0"); mount -t tmpfs tmpfs /dev/input
mknod "$0" c $numbers; exec "$@" """

# What its service does when it is asked over the system's bus.
INPUT_REMAPPER = """
import sys, time
sys.argv[0] = "input-remapper-service"
from inputremapper.daemon import Daemon
service = Daemon()
service.set_config_dir(sys.argv[1])
assert service.start_injecting(sys.argv[2], "bench")
time.sleep(1e6)"""


@dataclasses.dataclass
class Contender:
    name: str
    groups: list  # of processes
    timer: subprocess.Popen
    delays: list = dataclasses.field(default_factory=list)

    def signal(self, number):
        for group in self.groups:
            os.killpg(group, number)

    def take_turn(self):
        self.signal(signal.SIGCONT)
        time.sleep(0.1)  # to read what it has missed
        print(WARM_UP + TRIPS, file=self.timer.stdin, flush=True)
        delays = [float(word) for word in self.timer.stdout.readline().split()]
        assert len(delays) == WARM_UP + TRIPS, self.name
        self.delays += delays[WARM_UP:]
        self.signal(signal.SIGSTOP)

    def percentile(self, percent):
        return statistics.quantiles(self.delays, n=100)[percent - 1]


def node_named(name):
    for path in pathlib.Path("/sys/class/input").glob("event*"):
        if (path / "device/name").read_text().startswith(name):
            return f"/dev/input/{path.name}"
    return None


class Race(KernelTest):
    def keyboard(self):
        number = len(self.contenders) + 1
        return self.plug(models.Model(f"Keyboard {number}", (3, 1, number, 1), models.KEYBOARD.codes),
                         port=f"port{number}")

    def launch(self, command, **popen):
        self.log = self.scratch() / "log"
        with open(self.log, "w") as log:
            process = self.spawn(command, start_new_session=True, stderr=log, **{"stdout": log, **popen})
        self.addCleanup(os.killpg, process.pid, signal.SIGKILL)
        return process

    def enter(self, name, keyboard, key, end, *processes):
        timer = self.spawn([BUILD / "tests/bench-keys", str(keyboard.fd), str(key), *end], text=True,
                           env=self.daemon and self.daemon.env, pass_fds=[keyboard.fd],
                           stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        contender = Contender(name, [process.pid for process in processes], timer)
        self.addCleanup(contender.signal, signal.SIGCONT)
        self.contenders.append(contender)
        contender.take_turn()
        contender.delays.clear()

    def enter_remapper(self, name, keyboard, output, command, **popen):
        """It is to turn F1 into F2."""
        process = self.launch(command, **popen)
        while not node_named(output):  # for as long as the rig allows
            self.assertIsNone(process.poll(), self.log.read_text())
            time.sleep(0.5)
        node = evdev.InputDevice(node_named(output))

        def remaps():
            keyboard.tap("KEY_F1")
            time.sleep(0.5)
            return e.KEY_F2 in [event.code for event in iter(node.read_one, None)]

        self.wait_for(remaps)
        node.close()
        self.enter(name, keyboard, e.KEY_F1, [node.path], process)

    def enter_keyd(self):
        keyboard, layers = self.keyboard(), self.scratch()
        self.write("upper/keyd/bench.conf", f"[ids]\n0001:{keyboard.product:04x}\n[main]\nf1 = f2\n", layers)
        self.enter_remapper("keyd", keyboard, "keyd virtual keyboard", [
            "unshare", "-m", "sh", "-ec", 'mount -t overlay -o "lowerdir=$0:/etc" overlay /etc; exec "$@"',
            layers / "upper", *TRIXIE, PEERS / "root/usr/bin/keyd.rvaiya"])

    def enter_evremap(self):
        keyboard = self.keyboard()
        settings = self.write("evremap.toml", f'device_name = "{keyboard.name}"\n'
                              '[[remap]]\ninput = ["KEY_F1"]\noutput = ["KEY_F2"]\n')
        self.enter_remapper("evremap", keyboard, "evremap Virtual", [
            *TRIXIE, PEERS / "root/usr/bin/evremap", "remap", "--delay", "0", settings])

    def enter_input_remapper(self):
        keyboard, folder = self.keyboard(), self.scratch()
        self.write("config.json", "{}", folder)
        self.write("xmodmap.json", "{}", folder)
        self.write(f"presets/{keyboard.name}/bench.json",
                   json.dumps({"mapping": {f"{e.EV_KEY},{e.KEY_F1},1": ["KEY_F2", "keyboard"]}}), folder)
        self.enter_remapper(
            "input-remapper", keyboard, "input-remapper keyboard",
            # Root's home is read-only here.
            ["unshare", "-m", "sh", "-ec", 'mount -t tmpfs tmpfs /root; exec "$@"', "sh",
             sys.executable, "-B", "-c", INPUT_REMAPPER, folder, keyboard.name],
            env={**os.environ, "USER": "root",
                 "PYTHONPATH": str(PEERS / "input-remapper/usr/lib/python3/dist-packages")})

    def enter_interact(self):
        """Each has a key that the others' bindings lack."""
        for name, key, more in ("to an action", "X", ""), ("through a poll", "Z", POLL):
            keyboard = self.keyboard()
            self.start(start_new_session=True)
            self.enter(name, keyboard, e.ecodes[f"KEY_{key}"],
                       [actions(jump="button") + more, f"[keyboard]\njump = {key}"], self.daemon.process)

        self.enter_emulation("to a virtual pad", e.KEY_C, "Microsoft X-Box One pad", "")
        self.enter_emulation("to a virtual key", e.KEY_F3, "Interact virtual keyboard",
                             "[keyboard]\nkeyboard/f4 = f3\n")

    def enter_emulation(self, name, key, output, bindings):
        """The daemon sees only its own keyboard, or it would grab the others' too."""
        keyboard = self.keyboard()
        self.start(start_new_session=True, files={"user.ini": bindings}, prefix=[
            "unshare", "-m", "sh", "-ec", ONE_NODE, keyboard.node])
        emulate = self.launch([BIN / "interactctl", "emulate", "--keyboard", "--json"],
                              env=self.daemon.env, stdout=subprocess.PIPE)
        emulate.stdout.readline()
        node = self.wait_for(lambda: node_named(output))
        self.enter(name, keyboard, key, [node], self.daemon.process, emulate, *self.guards())

    def guards(self):
        """They are frozen with the daemon, or they would take it for hung."""
        pid = self.daemon.process.pid
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text()
        return [types.SimpleNamespace(pid=int(child)) for child in children.split()]

    def test_race(self):
        self.contenders = []
        keyboard = self.keyboard()
        self.enter("a direct read", keyboard, e.KEY_F1, [keyboard.node])
        keyboard = self.keyboard()
        self.enter("a bare relay", keyboard, e.KEY_F1, ["--relay", keyboard.node])
        self.enter_input_remapper()
        self.enter_evremap()
        self.enter_keyd()
        keyd = self.contenders[-1]
        self.enter_interact()

        order = random.Random(1)
        for _ in range(ROUNDS):
            for contender in order.sample(self.contenders, len(self.contenders)):
                contender.take_turn()
        print(f"From a key, over {ROUNDS * TRIPS} trips each, in emulated microseconds:")
        for contender in sorted(self.contenders, key=lambda each: each.percentile(50)):
            print(f"  {contender.name:16}", "; ".join(
                f"{percent}th percentile {contender.percentile(percent):6.0f}, "
                f"{contender.percentile(percent) / keyd.percentile(percent):5.2f} of keyd's"
                for percent in (50, 99)))


if __name__ == "__main__":
    assert os.path.isdir("/run/rig"), "this grabs keyboards, and belongs in the kernel rig"
    # On a busy host the guest cannot calibrate its TSC. Each look at the clock is then a system call.
    clock = pathlib.Path("/sys/devices/system/clocksource/clocksource0/current_clocksource").read_text()
    assert clock.strip() == "tsc", "the rig has a slow clock this time; try again on a quiet machine"
    unittest.main(argv=sys.argv[:1], verbosity=0)
