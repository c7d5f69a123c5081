"""Cards for vsmartcard's virtual reader, and another program that uses them through pcscd."""
import contextlib
import ctypes
import socket
import struct
import threading

FIRST_PORT = 0x8C7B  # each slot of the reader has one

# Answers to reset: PC/SC part 3's for a MIFARE Ultralight and an ISO 14443-4 card, and one of T=1.
TAG = bytes.fromhex("3b8f8001804f0ca0000003060300030000000068")
NFC_KEY = bytes.fromhex("3b8180018080")
USB_KEY = bytes.fromhex("3b85014142434445c5")

GET_UID = bytes.fromhex("ffca000000")
POWER_OFF, POWER_ON, RESET, GET_ATR = (bytes([code]) for code in (0, 1, 2, 4))
DONE = b"\x90\x00"


class Card:
    """It is in the reader while its socket is open. `heard` has all but the reader's polls."""

    def __init__(self, atr, answer, connection):
        self.atr, self.answer, self.heard = atr, answer, []
        self.socket = connection
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def serve(self):
        with contextlib.suppress(OSError), self.socket.makefile("rb") as reader:
            while size := reader.read(2):
                request = reader.read(*struct.unpack(">H", size))
                if request != GET_ATR:
                    self.heard.append(request)
                if request not in (POWER_OFF, POWER_ON, RESET):
                    answer = {GET_ATR: self.atr, GET_UID: self.answer}.get(request, DONE)
                    self.socket.sendall(struct.pack(">H", len(answer)) + answer)

    def commands(self):
        return [request for request in self.heard if len(request) > 1]

    def take_out(self):
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join()
        self.socket.close()


class OtherProgram:
    """Each method returns PC/SC's result, which is 0 for success."""
    EXCLUSIVE, SHARED = 1, 2

    def __init__(self):
        self.pcsc = ctypes.CDLL("libpcsclite.so.1")
        self.context, self.card, self.protocol = ctypes.c_long(), ctypes.c_long(), ctypes.c_ulong()
        assert self.pcsc.SCardEstablishContext(2, None, None, ctypes.byref(self.context)) == 0

    def connect(self, mode):
        return self.pcsc.SCardConnect(self.context, b"Virtual PCD 00 00", ctypes.c_ulong(mode),
                                      ctypes.c_ulong(3), ctypes.byref(self.card),
                                      ctypes.byref(self.protocol))

    def transmit(self, command):
        return self.pcsc.SCardTransmit(
            self.card, (ctypes.c_ulong * 2)(self.protocol.value, 16), command,
            ctypes.c_ulong(len(command)), None, ctypes.create_string_buffer(258),
            ctypes.byref(ctypes.c_ulong(258)))

    def disconnect(self):
        return self.pcsc.SCardDisconnect(self.card, ctypes.c_ulong(0))

    def close(self):
        self.pcsc.SCardReleaseContext(self.context)
