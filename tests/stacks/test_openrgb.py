"""interact-openrgb against OpenRGB itself. Run it with the script openrgb, which hides the hardware."""
import collections
import io
import json
import os
import pathlib
import socket
import struct
import subprocess
import unittest

from bridges import BridgeTest
from harness import BIN, environment
from manual import samples
from openrgb_server import COUNT, DATA, DRAM, KEYBOARD, MOUSE, VERSION, packet
from rpc_client import TIMEOUT

PACKAGES = pathlib.Path(os.environ["OPENRGB_PACKAGES"])
PORT = 6742  # OpenRGB's default
PROTOCOL = struct.pack("<I", 3)
ORANGE, GREEN, BLUE = "ff8000", "00ff00", "0000ff"

# The name of the active mode, and a list of colours for each zone.
Device = collections.namedtuple("Device", "mode zones")


class Description(io.BytesIO):
    """What the server says of one device, in version 3 of its protocol."""

    def number(self, size):
        return int.from_bytes(self.read(size), "little")

    def counted(self, item_size=1):
        return self.read(self.number(2) * item_size)

    def mode_name(self):
        name = self.counted().rstrip(b"\0").decode()
        self.read(12 * 4)  # its settings
        self.counted(4)  # its own colours
        return name

    def zone_size(self):
        self.counted()  # its name
        self.read(3 * 4)  # its type, and the limits of its size
        size = self.number(4)
        self.counted()  # its matrix
        return size

    def parse(self):
        self.read(4)  # the size of all this
        kind = self.number(4)
        for _ in "name", "vendor", "description", "version", "serial", "location":
            self.counted()
        mode_count, active = self.number(2), self.number(4)
        modes = [self.mode_name() for _ in range(mode_count)]
        sizes = [self.zone_size() for _ in range(self.number(2))]
        for _ in range(self.number(2)):
            self.counted()  # an LED's name
            self.read(4)  # its value
        assert self.number(2) == sum(sizes), "the zones do not add up to the colours"
        zones = [[self.read(4)[:3].hex() for _ in range(size)] for size in sizes]
        assert self.read() == b"", "there is more after the colours"
        return kind, Device(modes[active], zones)


def ask_server():
    """Each device by its type, from a connection of the test's own; none while nothing listens."""
    try:
        connection = socket.create_connection(("127.0.0.1", PORT), TIMEOUT)
    except ConnectionRefusedError:
        return {}
    with connection, connection.makefile("rb") as stream:
        def ask(index, kind, body=b""):
            connection.sendall(packet(index, kind, body))
            while True:
                _, _, answered, size = struct.unpack("<4sIII", stream.read(16))
                answer = stream.read(size)
                if answered == kind:
                    return answer

        ask(0, VERSION, PROTOCOL)
        (count,) = struct.unpack("<I", ask(0, COUNT))
        return dict(Description(ask(index, DATA, PROTOCOL)).parse() for index in range(count))


def filled(device, color):
    return Device("Direct", [[color] * len(zone) for zone in device.zones])


class RealServer(BridgeTest):
    program = "interact-openrgb"

    def setUp(self):
        super().setUp()
        self.game = self.open(clock="real")
        self.start_server()
        self.before = ask_server()
        for device in self.before.values():
            self.assertTrue(any(device.zones), "a device without LEDs would show any colour")
        self.start_bridge(samples("lighting.md", "ini")[0])
        self.expect_device_count(3)

    def start_server(self):
        devices = [{"type": name} for name in ("keyboard", "mouse", "dram")]
        home = self.write("OpenRGB.json", json.dumps({"DebugDevices": {"devices": devices}})).parent
        self.server = self.spawn(
            [PACKAGES / "bin/with-libraries", PACKAGES / "root/usr/bin/openrgb", "--config", home,
             "--noautoconnect", "--server"],
            env=environment(home, QT_QPA_PLATFORM="offscreen"),
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait_until_equal(lambda: set(ask_server()), {KEYBOARD, MOUSE, DRAM})

    def expect_device_count(self, count):
        self.wait_until_equal(lambda: len(self.game.call("device.list")), count)

    def put(self, name, color):
        value = color and [part / 255 for part in bytes.fromhex(color)]
        self.game.call("output.set", values={f"/dev/lighting/output/{name}": value})

    def expect_everywhere(self, color):
        self.wait_until_equal(ask_server, {kind: filled(device, color)
                                           for kind, device in self.before.items()})

    def test_a_zone_goes_over_its_kind_and_that_over_all(self):
        self.put("all", ORANGE)
        self.put("mouse", GREEN)
        self.put("mouse/zone/0", BLUE)
        mouse = filled(self.before[MOUSE], GREEN)
        self.assertGreater(len(mouse.zones), 1)
        mouse.zones[0] = filled(self.before[MOUSE], BLUE).zones[0]
        self.wait_until_equal(ask_server, {KEYBOARD: filled(self.before[KEYBOARD], ORANGE),
                                           DRAM: filled(self.before[DRAM], ORANGE), MOUSE: mouse})

    def test_each_kind_colours_its_device_alone_and_gives_it_back(self):
        for name, kind in ("keyboard", KEYBOARD), ("mouse", MOUSE), ("computer", DRAM):
            self.put(name, ORANGE)
            self.wait_until_equal(ask_server, {**self.before, kind: filled(self.before[kind], ORANGE)})
            self.put(name, None)
            self.wait_until_equal(ask_server, self.before)

    def test_the_lights_go_back_when_the_command_line_is_killed(self):
        light = self.spawn([BIN / "interactctl", "light", ORANGE, "--seconds", str(TIMEOUT)],
                           env=self.daemon.env, stdout=subprocess.DEVNULL)
        self.expect_everywhere(ORANGE)
        light.kill()
        self.wait_until_equal(ask_server, self.before)

    def test_the_lights_go_back_when_the_bridge_is_stopped(self):
        self.put("all", GREEN)
        self.expect_everywhere(GREEN)
        self.stop_bridge(self.bridge)
        self.wait_until_equal(ask_server, self.before)

    def test_a_server_that_starts_again_gets_the_games_colour(self):
        self.put("all", BLUE)
        self.expect_everywhere(BLUE)
        self.server.kill()
        self.server.wait()
        self.expect_device_count(0)
        self.start_server()
        self.expect_everywhere(BLUE)


if __name__ == "__main__":
    unittest.main()
