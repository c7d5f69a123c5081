"""Devices that ordinary desks have, with the codes that drivers and public reports give them."""
import dataclasses

from evdev import AbsInfo
from evdev import ecodes as e

from uinput_devices import (DUALSHOCK, HAT, KEYBOARD, STICK, TRIGGER, XBOX, XBOX_AXES, XBOX_BUTTONS,
                            Model)


def like(model, **changes):
    return dataclasses.replace(model, **changes)


def with_keys(model, *keys):
    return like(model, codes={**model.codes, e.EV_KEY: [*model.codes[e.EV_KEY], *keys]})


def axes(info, *codes):
    return [(code, info) for code in codes]


DPAD = axes(HAT, e.ABS_HAT0X, e.ABS_HAT0Y)
WORD = AbsInfo(0, 0, 65535, 0, 0, 0)
TEN_BITS = AbsInfo(0, 0, 1023, 0, 0, 0)

REMAPPERS_PAD = like(XBOX, name="input-remapper gamepad", ids=(3, 1, 1, 1))
STEAMS_PAD = like(XBOX, name="Microsoft X-Box 360 pad 0", ids=(3, 0x28de, 0x11ff, 1))
SYSTEM_CONTROL = Model("Rig keyboard System Control", (3, 0x342d, 0xe483, 0x111), {
    e.EV_KEY: [e.KEY_POWER, e.KEY_SLEEP, e.KEY_WAKEUP, e.KEY_MENU],
    e.EV_ABS: DPAD + [(e.ABS_MISC, TRIGGER)]})
LED_CONTROLLER = Model("ASRock LED Controller", (3, 0x26ce, 0x01a2, 0x110), {
    e.EV_KEY: list(range(e.BTN_TRIGGER, e.BTN_BASE)), e.EV_ABS: axes(TRIGGER, *range(11))})
TABLET_BUTTONS = Model("Rig tablet Pad", (3, 0x56a, 0x357, 1), {
    e.EV_KEY: [*range(e.BTN_0, e.BTN_9), e.BTN_SOUTH, e.BTN_STYLUS],
    e.EV_ABS: axes(TRIGGER, e.ABS_X, e.ABS_Y, e.ABS_WHEEL)})

XBOX_ONE_S_ON_XPADNEO = Model("Xbox Wireless Controller", (5, 0x45e, 0x2fd, 0x1130), {
    e.EV_KEY: XBOX_BUTTONS,
    e.EV_ABS: [(code, TEN_BITS if info is TRIGGER else info) for code, info in XBOX_AXES]})
XBOX_ONE_S = Model("Xbox Wireless Controller", (5, 0x45e, 0x2fd, 0x903), {
    e.EV_KEY: [*range(e.BTN_GAMEPAD, e.BTN_THUMBR + 1), e.KEY_BACK, e.KEY_HOMEPAGE],
    e.EV_ABS: axes(WORD, e.ABS_X, e.ABS_Y, e.ABS_Z, e.ABS_RZ) +
    axes(TEN_BITS, e.ABS_GAS, e.ABS_BRAKE) + DPAD})
XBOX_SECOND_NODE = like(XBOX, name=XBOX.name + " Consumer Control",
                        codes={e.EV_KEY: [e.KEY_F12, e.KEY_RECORD]})
WIRELESS_360 = like(with_keys(XBOX, *range(e.BTN_DPAD_UP, e.BTN_DPAD_RIGHT + 1)),
                    name="Xbox 360 Wireless Receiver", ids=(3, 0x45e, 0x2a1, 0x100))
WII_CLASSIC = Model("Nintendo Wii Remote Classic Controller", (5, 0x57e, 0x306, 0x600), {
    e.EV_KEY: [e.BTN_A, e.BTN_B, e.BTN_X, e.BTN_Y, e.BTN_TL, e.BTN_TR, e.BTN_TL2, e.BTN_TR2,
               e.BTN_MODE, e.KEY_NEXT, e.KEY_PREVIOUS, e.KEY_UP, e.KEY_DOWN, e.KEY_LEFT, e.KEY_RIGHT],
    e.EV_ABS: axes(AbsInfo(0, -30, 30, 1, 1, 0), *range(e.ABS_HAT1X, e.ABS_HAT3Y + 1))})

SONY_TOUCHPAD = like(DUALSHOCK, name=DUALSHOCK.name + " Touchpad", codes={
    e.EV_KEY: [e.BTN_LEFT, e.BTN_TOUCH, e.BTN_TOOL_FINGER, e.BTN_TOOL_DOUBLETAP],
    e.EV_ABS: [(e.ABS_X, AbsInfo(0, 0, 1920, 0, 0, 0)), (e.ABS_Y, AbsInfo(0, 0, 940, 0, 0, 0))]},
    properties=(e.INPUT_PROP_POINTER, e.INPUT_PROP_BUTTONPAD))
SONY_MOTION = like(DUALSHOCK, name=DUALSHOCK.name + " Motion Sensors", codes={
    e.EV_ABS: axes(AbsInfo(0, -32768, 32768, 0, 0, 8192), e.ABS_X, e.ABS_Y, e.ABS_Z) +
    axes(AbsInfo(0, -2097152, 2097152, 0, 0, 1024), e.ABS_RX, e.ABS_RY, e.ABS_RZ)},
    properties=(e.INPUT_PROP_ACCELEROMETER,))

GAMING_MOUSE = Model("Rig gaming mouse", (3, 1, 10, 1), {
    e.EV_KEY: list(range(272, 280)), e.EV_REL: [e.REL_X, e.REL_Y, e.REL_WHEEL, e.REL_WHEEL_HI_RES]})
MEDIA_NODE = like(KEYBOARD, name="Rig keyboard Consumer Control",
                  codes={e.EV_KEY: [e.KEY_VOLUMEUP, e.KEY_PLAYPAUSE, e.BTN_0]})
FOOT_SWITCH = Model("Rig foot switch", (3, 1, 11, 1), {e.EV_KEY: [e.KEY_F14, e.KEY_F15, e.KEY_F16]})
RUDDER_PEDALS = Model("Rig rudder pedals", (3, 1, 12, 1),
                      {e.EV_ABS: axes(TRIGGER, e.ABS_X, e.ABS_Y, e.ABS_Z)})
FLIGHT_STICK = Model("Rig  Rig flight stick", (3, 1, 13, 1), {
    e.EV_KEY: [e.BTN_TRIGGER, e.BTN_THUMB],
    e.EV_ABS: axes(STICK, e.ABS_X, e.ABS_Y) + [(e.ABS_THROTTLE, TRIGGER)]})


def t300rs(product):
    return Model("Thrustmaster Thrustmaster T300RS Racing wheel", (3, 0x44f, product, 0x111), {
        e.EV_KEY: list(range(e.BTN_TRIGGER, e.BTN_TRIGGER + 13)),
        e.EV_ABS: [(e.ABS_X, WORD)] + axes(TEN_BITS, e.ABS_Y, e.ABS_RZ, e.ABS_THROTTLE) + DPAD})


# None of these is ever touched, and none may keep a pad from its player.
IDLE_DEVICES = REMAPPERS_PAD, STEAMS_PAD, SYSTEM_CONTROL, LED_CONTROLLER, TABLET_BUTTONS
