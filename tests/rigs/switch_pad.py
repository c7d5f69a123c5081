"""A Switch pad on uhid, which the kernel's own driver and SDL's hidraw driver both talk to."""
import math
import struct

from uhid_device import UhidDevice

JOYCON_LEFT, JOYCON_RIGHT, PRO = (1, 0x2006), (2, 0x2007), (3, 0x2009)

# Bits of a report's three bytes of buttons, by what is printed on them.
BUTTONS = {"Y": 0, "X": 1, "B": 2, "A": 3, "right SR": 4, "right SL": 5, "R": 6, "ZR": 7,
           "Minus": 8, "Plus": 9, "right stick": 10, "left stick": 11, "Home": 12, "Capture": 13,
           "Down": 16, "Up": 17, "Right": 18, "Left": 19, "left SR": 20, "left SL": 21, "L": 22,
           "ZL": 23}

CENTRE, TRAVEL = 2048, 1400
COUNTS_PER_G = 4096
COUNTS_PER_RADIAN_A_SECOND = math.degrees(13371 / 936)  # as the calibration below has it


def describe_reports():
    """A gamepad with two input and two output reports of 48 opaque bytes."""
    reports = b"".join(
        bytes([0x85, number, 0x09, number, 0x75, 8, 0x95, 48, direction, 2])
        for number, direction in [(0x21, 0x81), (0x30, 0x81), (1, 0x91), (0x10, 0x91)])
    return b"\x05\x01\x09\x05\xa1\x01\x06\x01\xff" + reports + b"\xc0"


def pair(x, y):
    return (x | y << 12).to_bytes(3, "little")


def has_amplitude(side):
    """Of the high tone or the low one, in the four bytes of a side's motor."""
    return side[1] >> 1 > 0 or side[3] > 0x40


def make_flash():
    """Factory calibration for the sticks and the motion sensor, and none of the user's."""
    flash = bytearray(b"\xff" * 0x9000)
    centre, travel = pair(CENTRE, CENTRE), pair(TRAVEL, TRAVEL)
    flash[0x603d:0x604f] = travel + centre + travel + centre + travel + travel
    flash[0x6020:0x6038] = struct.pack("<12h", *[0] * 3, *[16384] * 3, *[0] * 3, *[13371] * 3)
    return flash


class SwitchPad(UhidDevice):
    def __init__(self, kind, serial="02:00:00:00:00:01"):
        self.address = bytes.fromhex(serial.replace(":", ""))
        self.type, product = kind
        self.held = set()
        self.stick = (0, 0)  # right and up, with the pad upright
        self.radians_a_second = (0, 0, 0)  # about the axes that point away, left and up
        self.power = 0x8e  # its top three bits count the battery's steps, and the next means charging
        self.lights = 0
        self.rumbles = False
        self.counter = 0
        self.flash = make_flash()
        name = {1: b"Joy-Con (L)", 2: b"Joy-Con (R)", 3: b"Pro Controller"}[self.type]
        super().__init__(name, 0x57e, product, describe_reports(), serial.encode())

    def send(self, report_id, tail=b""):
        self.counter = (self.counter + 1) % 256
        buttons = sum(1 << BUTTONS[name] for name in tuple(self.held))
        stick = pair(*(CENTRE + round(TRAVEL * position) for position in self.stick))
        report = (bytes([report_id, self.counter, self.power]) + buttons.to_bytes(3, "little") +
                  stick * 2 + b"\0" + tail).ljust(49, b"\0")
        self.send_report(report)

    def answer(self, command, arguments):
        data = b""
        if command == 0x02:
            data = bytes([4, 0, self.type, 2, *self.address, 1, 1])
        elif command == 0x10:
            address, size = struct.unpack_from("<IB", arguments)
            data = arguments[:5] + self.flash[address:address + size]
        elif command == 0x30:
            self.lights = arguments[0]
        self.send(0x21, bytes([0x80, command]) + data)

    def send_state(self):
        turn = [round(n * COUNTS_PER_RADIAN_A_SECOND) for n in self.radians_a_second]
        self.send(0x30, struct.pack("<6h", 0, 0, COUNTS_PER_G, *turn) * 3)

    def take_output(self, report):
        if report[0] in (1, 0x10):
            self.rumbles = any(has_amplitude(report[start:start + 4]) for start in (2, 6))
        if report[0] == 1:
            self.answer(report[10], report[11:].ljust(5, b"\0"))
