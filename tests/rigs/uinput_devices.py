"""Devices that the kernel takes for real ones: made up, or rebuilt from evemu's files."""
import dataclasses
import errno
import fcntl
import glob
import math
import pathlib
import select
import subprocess
import threading
import time

import evdev
from evdev import ecodes as e
from evdev import ff

UI_BEGIN_FF_UPLOAD, UI_END_FF_UPLOAD = 0xc06855c8, 0x406855c9
UI_BEGIN_FF_ERASE, UI_END_FF_ERASE = 0xc00c55ca, 0x400c55cb

STICK = evdev.AbsInfo(0, -32768, 32767, 16, 128, 0)
TRIGGER = evdev.AbsInfo(0, 0, 255, 0, 0, 0)
HAT = evdev.AbsInfo(0, -1, 1, 0, 0, 0)


@dataclasses.dataclass
class Model:
    name: str
    ids: tuple  # bus, vendor, product, version
    codes: dict
    properties: tuple = ()


KEYBOARD = Model("Rig keyboard", (3, 1, 1, 1), {e.EV_KEY: list(range(1, 120))})
MEDIA_KEYS = Model("Rig media keys", (3, 1, 1, 1),
                   {e.EV_KEY: [e.KEY_ENTER, e.KEY_MUTE, e.KEY_VOLUMEUP, e.KEY_PLAYPAUSE]})
MOUSE = Model("Rig mouse", (3, 1, 2, 1), {
    e.EV_KEY: [e.BTN_LEFT, e.BTN_RIGHT, e.BTN_SIDE, e.BTN_EXTRA],
    e.EV_REL: [e.REL_X, e.REL_Y, e.REL_WHEEL, e.REL_WHEEL_HI_RES, e.REL_HWHEEL]})
XBOX_AXES = [(e.ABS_X, STICK), (e.ABS_Y, STICK), (e.ABS_Z, TRIGGER), (e.ABS_RX, STICK),
             (e.ABS_RY, STICK), (e.ABS_RZ, TRIGGER), (e.ABS_HAT0X, HAT), (e.ABS_HAT0Y, HAT)]
XBOX_BUTTONS = [e.BTN_A, e.BTN_B, e.BTN_X, e.BTN_Y, e.BTN_TL, e.BTN_TR, e.BTN_SELECT, e.BTN_START,
                e.BTN_MODE, e.BTN_THUMBL, e.BTN_THUMBR]
XBOX = Model("Microsoft X-Box 360 pad", (3, 0x45e, 0x28e, 0x114),
             {e.EV_KEY: XBOX_BUTTONS, e.EV_ABS: XBOX_AXES})
RUMBLING_XBOX = Model(XBOX.name, XBOX.ids, {**XBOX.codes, e.EV_FF: [e.FF_RUMBLE]})
DUALSHOCK = Model("Sony Interactive Entertainment Wireless Controller", (3, 0x54c, 0x9cc, 0x8111),
                  {e.EV_KEY: XBOX_BUTTONS + [e.BTN_TL2, e.BTN_TR2], e.EV_ABS: XBOX_AXES})
MOTION_SENSOR = Model(DUALSHOCK.name + " Motion Sensors", DUALSHOCK.ids,
                      {e.EV_ABS: [(code, STICK) for code in range(e.ABS_X, e.ABS_RZ + 1)]},
                      (e.INPUT_PROP_ACCELEROMETER,))
JOYSTICK = Model("Rig flight stick", (3, 1, 3, 1), {
    e.EV_KEY: [e.BTN_TRIGGER, e.BTN_THUMB, e.BTN_THUMB2], e.EV_REL: [e.REL_X, e.REL_Y],
    e.EV_ABS: [(e.ABS_X, STICK), (e.ABS_Y, STICK), (e.ABS_THROTTLE, TRIGGER._replace(value=255)),
               (e.ABS_HAT0X, HAT), (e.ABS_HAT0Y, HAT)]})


def evemu_lines(path, kind):
    return [line[2:].split("#")[0].strip() for line in pathlib.Path(path).read_text().splitlines()
            if line.startswith(kind + ":")]


def read_model(path):
    masks = {}
    for line in evemu_lines(path, "B"):
        kind, *mask = (int(word, 16) for word in line.split())
        masks[kind] = masks.get(kind, b"") + bytes(mask)
    codes = {
        kind: [bit for bit in range(len(masks[kind]) * 8) if masks[kind][bit // 8] >> bit % 8 & 1]
        for kind in (e.EV_KEY, e.EV_REL) if any(masks.get(kind, b""))
    }
    axes = [(int(code, 16), evdev.AbsInfo(0, *map(int, numbers[:4]), 0))
            for code, *numbers in map(str.split, evemu_lines(path, "A"))
            if int(code, 16) < e.ABS_MT_SLOT]  # uinput refuses a headset's made-up touch slots
    ids = tuple(int(word, 16) for word in evemu_lines(path, "I")[0].split())
    return Model(evemu_lines(path, "N")[0], ids, {**codes, e.EV_ABS: axes} if axes else codes)


def read_events(path):
    """A list of (time, type, code, value)."""
    return [(float(t), int(kind, 16), int(code, 16), int(value))
            for t, kind, code, value in map(str.split, evemu_lines(path, "E"))]


def event_nodes():
    """Unlike evdev.list_devices(), it does not fail on a node that is just leaving."""
    return sorted(glob.glob("/dev/input/event*"))


def settle():
    subprocess.run(["udevadm", "settle"], check=True)


class Device(evdev.UInput):
    def __init__(self, model, port=""):
        bus, vendor, product, version = model.ids
        super().__init__(model.codes, model.name, vendor, product, version, bus, phys=port,
                         input_props=list(model.properties))
        self.node = self.device.path
        self.device.close()
        self.device = None
        settle()

    def report(self, **values):
        """One report, with codes by their names."""
        for name, value in values.items():
            kind = {"BTN": e.EV_KEY, "KEY": e.EV_KEY, "ABS": e.EV_ABS, "REL": e.EV_REL}[name[:3]]
            self.write(kind, e.ecodes[name], value)
        self.syn()

    def tap(self, name):
        self.report(**{name: 1})
        self.report(**{name: 0})

    def play(self, events):
        """At the recorded pace, but for pauses."""
        last = events[0][0]
        for t, kind, code, value in events:
            if t - last > 0.001:
                time.sleep(min(t - last, 0.02))
                last = t
            self.write(kind, code, value)


class RumblePad(Device):
    """Plays the effects that it is sent as a driver would, and keeps what its motors did.

    Plug it in while nothing plays: it opens its own node before it starts to answer uploads.
    """

    def __init__(self, model, **more):
        super().__init__(model, **more)
        self.answers, self.refuses = True, False
        self.uploads = self.plays = self.refusals = self.run_outs = 0
        self.effects = {}
        self.ends = {}  # of those that are playing
        self.history = []  # of (time, (strong, weak)), on the monotonic clock
        self.running = True
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def close(self):
        self.running = False
        self.thread.join()
        super().close()

    def motors(self):
        return self.history[-1][1] if self.history else (0, 0)

    def note(self, when):
        playing = [self.effects[number].u.ff_rumble_effect for number in self.ends]
        levels = (sum(effect.strong_magnitude for effect in playing),
                  sum(effect.weak_magnitude for effect in playing))
        if levels != self.motors():
            self.history.append((when, levels))

    def run_out(self, now):
        for number, end in list(self.ends.items()):
            if end <= now:
                self.run_outs += 1
                del self.ends[number]
                self.note(end)

    def take_upload(self, request):
        upload = ff.UInputUpload(request)
        fcntl.ioctl(self.fd, UI_BEGIN_FF_UPLOAD, upload)
        if self.refuses:
            self.refusals += 1
            upload.retval = -errno.EIO
        else:
            self.effects[upload.effect.id] = upload.effect
        fcntl.ioctl(self.fd, UI_END_FF_UPLOAD, upload)

    def take_erasure(self, request):
        erasure = ff.UInputErase(request)
        fcntl.ioctl(self.fd, UI_BEGIN_FF_ERASE, erasure)
        del self.effects[erasure.effect_id]
        fcntl.ioctl(self.fd, UI_END_FF_ERASE, erasure)

    def take(self, event):
        self.run_out(event.timestamp())
        if event.type == e.EV_FF and event.value:
            self.plays += 1
            length = self.effects[event.code].ff_replay.length / 1000
            self.ends[event.code] = event.timestamp() + (length or math.inf)
        elif event.type == e.EV_FF:
            self.ends.pop(event.code, None)
        elif (event.type, event.code) == (e.EV_UINPUT, e.UI_FF_UPLOAD):
            self.uploads += 1
            if self.answers:
                self.take_upload(event.value)
        elif (event.type, event.code) == (e.EV_UINPUT, e.UI_FF_ERASE) and self.answers:
            self.take_erasure(event.value)
        self.note(event.timestamp())

    def serve(self):
        while self.running:
            now = time.monotonic()
            if select.select([self.fd], [], [], 0.1)[0]:
                self.take(self.read_one())
            else:
                self.run_out(now)
