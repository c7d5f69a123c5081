"""A HID device that a thread plays, through uhid."""
import errno
import os
import pathlib
import select
import struct
import threading

UHID_OUTPUT, UHID_GET_REPORT, UHID_GET_REPORT_REPLY, UHID_CREATE2, UHID_INPUT2 = 6, 9, 10, 11, 12
MAX_REPORT = 4096
BUS_USB, BUS_BLUETOOTH = 3, 5

# SDL 2 lists a device that has no USB parent only if it is on Bluetooth, and asks the pad whether it
# has a cable. SDL 3 goes by the bus, and ignores the touchpad of a "wireless" pad with wired reports.
ON_SDL3 = pathlib.Path(os.environ.get("LD_LIBRARY_PATH") or "/nowhere", "libSDL3.so.0").exists()
WIRED_BUS = BUS_USB if ON_SDL3 else BUS_BLUETOOTH
REPORT_SECONDS = 0.015


class UhidDevice:
    """A subclass has send_state() and take_output(report), and may have features."""

    def __init__(self, name, vendor, product, descriptor, serial=b"02:00:00:00:00:01",
                 bus=BUS_BLUETOOTH):
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        os.write(
            self.fd,
            struct.pack("<I128s64s64sHHIIII", UHID_CREATE2, name, b"", serial,
                        len(descriptor), bus, vendor, product, 1, 0) + descriptor)
        self.streams = True
        self.running = True
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def close(self):
        if self.running:
            self.running = False
            self.thread.join()
            os.close(self.fd)

    def send_report(self, report):
        os.write(self.fd, struct.pack("<IH", UHID_INPUT2, len(report)) + report)

    def read_feature(self, number):
        """Empty for a report that the device does not have."""
        return b""

    def serve(self):
        while self.running:
            if not select.select([self.fd], [], [], REPORT_SECONDS)[0]:
                if self.streams:
                    self.send_state()
                continue
            event = os.read(self.fd, 2 * MAX_REPORT)
            if event[0] == UHID_OUTPUT:
                (size,) = struct.unpack_from("<H", event, 4 + MAX_REPORT)
                self.take_output(event[4:4 + size])
            elif event[0] == UHID_GET_REPORT:
                request, number = struct.unpack_from("<IB", event, 4)
                report = self.read_feature(number)
                os.write(
                    self.fd,
                    struct.pack("<IIHH", UHID_GET_REPORT_REPLY, request,
                                0 if report else errno.EIO, len(report)) + report)
