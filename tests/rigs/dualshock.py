"""A DualShock 4 on uhid, for SDL's hidraw driver. It speaks as over a cable, or as over the air."""
import glob
import pathlib
import struct
import zlib

from uhid_device import BUS_BLUETOOTH, WIRED_BUS, UhidDevice
from uinput_devices import settle

# Not the nominal 16 and 8192, so that a reader has to use the calibration.
COUNTS_PER_DEGREE_A_SECOND, COUNTS_PER_G = 20, 8000
CALIBRATION_DEGREES_A_SECOND = 540
TOUCHPAD_SIZE = 1920, 920

WIRED_CALIBRATION, WIRELESS_CALIBRATION, ADDRESS = 0x02, 0x05, 0x12
WIRED_STATE, WIRED_EFFECTS, WIRELESS_REPORT = 0x01, 0x05, 0x11
SETS_MOTORS, SETS_LIGHT_BAR = 0x01, 0x02
HAT_AT_REST, CROSS, NO_FINGER = 0x08, 0x20, 0x80

# Four axes, a hat and 14 buttons, so that the kernel makes an event node of it too.
DESCRIPTOR = bytes.fromhex("0501 0905 a101 8501"
                           "0930 0931 0932 0935 1500 26ff00 7508 9504 8102"
                           "0939 2507 7504 9501 8142"
                           "0509 1901 290e 2501 7501 950e 8102 7506 9501 8101"
                           "0600ff 26ff00 7508 8511 0920 954d 8102 0921 9102 c0")


def checksum(direction, report):
    return struct.pack("<I", zlib.crc32(bytes([direction]) + report))


class DualShock(UhidDevice):
    """Its sensors' axes point right, up and at the player."""

    def __init__(self, wired):
        self.wired = wired
        self.tells_all = wired  # over the air, only once its calibration has been read
        self.cross = False
        self.stick_x = 128
        self.battery = 0  # in tenths
        self.degrees_a_second = (0, 0, 0)
        self.g = (0, 1, 0)
        self.fingers = (None, None)  # each from the top left, in the touchpad's own units
        self.history = [(0, 0)]  # of the heavy and the light motor, from 0 to 255
        self.light_bar = None  # red, green and blue, from 0 to 255
        super().__init__(b"Wireless Controller", 0x54c, 0x9cc, DESCRIPTOR,
                         bus=WIRED_BUS if wired else BUS_BLUETOOTH)

    def motors(self):
        return self.history[-1]

    def color(self):
        return self.light_bar

    def read_feature(self, number):
        if number == ADDRESS and self.wired:
            return bytes([number, 1, 0, 0, 0, 0, 2]).ljust(16, b"\0")
        if number not in (WIRED_CALIBRATION, WIRELESS_CALIBRATION):
            return b""
        self.tells_all = True
        turn = CALIBRATION_DEGREES_A_SECOND * COUNTS_PER_DEGREE_A_SECOND
        turns = [turn, -turn] * 3 if self.wired else [turn] * 3 + [-turn] * 3
        return struct.pack("<B6x14h2x", number, *turns, *[CALIBRATION_DEGREES_A_SECOND] * 2,
                           *[COUNTS_PER_G, -COUNTS_PER_G] * 3)

    def send_state(self):
        state = bytes([self.stick_x, 128, 128, 128, HAT_AT_REST | CROSS * self.cross, 0, 0, 0, 0])
        if not self.tells_all:
            self.send_report(bytes([WIRED_STATE]) + state)
            return
        turn = [round(n * COUNTS_PER_DEGREE_A_SECOND) for n in self.degrees_a_second]
        state += struct.pack("<3x6h5xB4x", *turn, *(round(n * COUNTS_PER_G) for n in self.g),
                             self.battery)
        for finger in self.fingers:
            state += struct.pack("<I", finger[0] << 8 | finger[1] << 20 if finger else NO_FINGER)
        if self.wired:
            self.send_report(bytes([WIRED_STATE]) + state.ljust(63, b"\0"))
        else:
            report = bytes([WIRELESS_REPORT, 0xc0, 0]) + state.ljust(71, b"\0")
            self.send_report(report + checksum(0xa1, report))

    def take_output(self, report):
        if self.wired and report[0] == WIRED_EFFECTS:
            parts, (light, heavy, *color) = report[1], report[4:9]
        elif not self.wired and report[-4:] == checksum(0xa2, report[:-4]):
            parts, (light, heavy, *color) = report[3], report[6:11]
        else:
            return
        if parts & SETS_LIGHT_BAR:
            self.light_bar = tuple(color)
        if parts & SETS_MOTORS and (heavy, light) != self.motors():
            self.history.append((heavy, light))


def allow_generic_driver(test):
    """The rig lacks most makers' drivers, and the generic one would leave their devices to them."""
    generic = pathlib.Path("/sys/module/hid/parameters/ignore_special_drivers")
    generic.write_text("1")
    test.addCleanup(generic.write_text, "0")


def plug(test, wired):
    allow_generic_driver(test)
    pad = DualShock(wired)
    test.addCleanup(settle)
    test.addCleanup(pad.close)
    test.wait_for(lambda: glob.glob("/dev/hidraw*"))
    settle()
    return pad
