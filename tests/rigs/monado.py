"""Starts and stops the rig's Monado, and moves its head and its two Index controllers."""
import os
import pathlib
import signal
import socket
import struct
import subprocess

from harness import Test

PACKET_SIZE = 376
DEVICES = {"head": 104, "left": 136, "right": 256}
FLAGS = ("hand_tracking active system_click system_touch a_click a_touch b_click b_touch "
         "trigger_click trigger_touch thumbstick_click thumbstick_touch trackpad_touch").split()
FIELDS = {
    "orientation": (0, "4f"), "position": (16, "3f"), "velocity": (28, "3f"),
    "curl": (52, "5f"),  # from the little finger to the thumb
    "trigger": (72, "f"), "squeeze": (76, "f"), "squeeze_force": (80, "f"),
    "thumbstick": (84, "2f"), "trackpad_force": (92, "f"), "trackpad": (96, "2f"),
    **{name: (104 + index, "?") for index, name in enumerate(FLAGS)},
}


class Monado:
    def __init__(self):
        self.socket = None
        self.state = bytearray()

    def start(self):
        subprocess.run([os.environ["XR_RIG"], "start"], check=True)
        self.socket = socket.create_connection(("127.0.0.1", int(os.environ["XR_RIG_PORT"])), 60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with self.socket.makefile("rb") as greeting:  # the default state, then the current one
            self.state = bytearray(greeting.read(2 * PACKET_SIZE)[PACKET_SIZE:])

    def kill(self):
        subprocess.run([os.environ["XR_RIG"], "stop", "KILL"], check=True)
        if self.socket:
            self.socket.close()

    def freeze(self, frozen=True):
        pid = int(pathlib.Path(os.environ["XR_RIG_STATE"], "service.pid").read_text())
        os.kill(pid, signal.SIGSTOP if frozen else signal.SIGCONT)

    def set(self, device, **fields):
        """The state is not queued: hold each one until it has been seen."""
        for field, value in fields.items():
            offset, layout = FIELDS[field]
            numbers = value if isinstance(value, (tuple, list)) else [value]
            struct.pack_into("<" + layout, self.state, DEVICES[device] + offset, *numbers)
        self.state[:8] = b"mndrmt3\0"
        self.socket.sendall(self.state)


class MonadoTest(Test):
    """Monado needs a newer libc than the system's, which $XR_RIG_EXEC starts a program with."""

    def setUp(self):
        self.monado = Monado()
        self.addCleanup(self.monado.kill)

    def start_xr_daemon(self, backends="openxr", **env):
        self.daemon = self.start_daemon(
            backends, {"XDG_RUNTIME_DIR": os.environ["XDG_RUNTIME_DIR"], **env},
            prefix=[os.environ["XR_RIG_EXEC"]])

    def children(self):
        pid = self.daemon.process.pid
        return [int(word) for word in
                pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
