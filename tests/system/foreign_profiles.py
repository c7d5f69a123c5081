"""Writes small Steam Input layouts and AntiMicroX profiles, and reads real ones without our code."""
import re


def block(name, /, *children, **texts):
    pairs = "".join(f'"{key}"\t"{text}"\n' for key, text in texts.items())
    return f'"{name}"\n{{\n{pairs}{"".join(children)}}}\n'


def press(*bindings, kind="Full_Press", **settings):
    lines = (f'"binding"\t"{binding}"\n' for binding in bindings)
    return block(kind, block("bindings", *lines), block("settings", **settings))


def group(style, settings=None, **inputs):
    """Each input is an activator, or several that are joined."""
    blocks = (block(name, block("activators", activators)) for name, activators in inputs.items())
    return style, block("inputs", *blocks) + block("settings", **(settings or {}))


def steam(*presets, title="Test"):
    """A preset maps sources to groups, whose ids count from 0. A layer also has "parent"."""
    groups, blocks, layers = [], [], []
    for number, preset in enumerate(presets):
        sources = {}
        for source, (style, body) in ((k, v) for k, v in preset.items() if k != "parent"):
            name, _, shift = source.partition(" ")
            sources[str(len(groups))] = f"{name} active {shift}".strip()
            groups.append(block("group", body, id=len(groups), mode=style))
        blocks.append(block("preset", block("group_source_bindings", **sources), id=number, name=f"p{number}"))
        if "parent" in preset:
            layers.append(block(f"p{number}", parent_set_name=f"p{preset['parent']}"))
    return block("controller_mappings", block("action_layers", *layers), *groups, *blocks,
                 version=3, title=title, controller_type="controller_ps5")


def element(tag, *children, index=None, **texts):
    attribute = "" if index is None else f' index="{index}"'
    inner = "".join(f"<{name}>{text}</{name}>\n" for name, text in texts.items())
    return f"<{tag}{attribute}>\n{inner}{''.join(children)}</{tag}>\n"


def slots(*row):
    """A slot is a letter, a Qt code, a pair of a mode and a code, or an element."""
    def slot(item):
        if isinstance(item, tuple):
            return element("slot", code=item[1], mode=item[0])
        if isinstance(item, str) and item.startswith("<"):
            return item
        return element("slot", code=hex(item if isinstance(item, int) else ord(item)), mode="keyboard")
    return element("slots", *map(slot, row))


def button(index, *row, tag="button", **settings):
    return element(tag, slots(*row), index=index, **settings)


def antimicrox(*sets, root="gamecontroller", head="", version=19):
    body = element("sets", *(element("set", *controls, index=number)
                             for number, controls in enumerate(sets, 1)))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} configversion="{version}">\n{head}{body}</{root}>\n'


def parse_vdf(text):
    """Returns a list of pairs, whose values are texts or such lists."""
    stack, key = [[]], None
    for word, brace in re.findall(r'"((?:[^"\\]|\\.)*)"|([{}])', text):
        if brace == "}":
            stack.pop()
        elif brace == "{":
            stack[-1].append((key, []))
            stack.append(stack[-1][-1][1])
            key = None
        elif key is None:
            key = word
        else:
            stack[-1].append((key, word))
            key = None
    return stack[0]


def count_steam_bindings(text):
    return len(re.findall(r'"\s+"(?:key_press|mouse_button|mouse_wheel|xinput_button|controller_action|'
                          r'game_action|mode_shift) ', text))


STEAM_SAMPLE = steam(
    {"button_diamond": group("four_buttons",
                             button_a=press("key_press LEFT_CONTROL, Copy", "key_press C")
                             + press("key_press F", kind="Long_Press", long_press_time=300),
                             button_b=press("mouse_wheel SCROLL_UP", hold_repeats=1, delay_start=99),
                             button_x=press("controller_action CHANGE_PRESET 32766")
                             + press("xinput_button A", kind="chord", chord_button=1),
                             button_y=press("controller_action hold_layer 3", "mode_shift gyro 1")),
     "gyro": group("gyro_to_mouse", {"gyro_ratchet_button_mask": 12}),
     "joystick": group("dpad", {"layout": 0}, dpad_north=press("key_press W")),
     "right_joystick": group("flickstick")},
    {"left_trigger": group("trigger", {"output_trigger": 1},
                           edge=press("controller_action CHANGE_PRESET 1"))},
    {"parent": 0, "joystick": group("joystick_mouse", {"sensitivity": 50, "invert_y": 1})})

ANTIMICROX_SAMPLE = antimicrox(
    [button(1, "A", ("hold", 300), "B", ("release", 0), "C", ("cycle", 0), "D", useturbo="true"),
     button(2, "A", ("pause", 50), ("delay", 20), element("slot", text="Hi", mode="textentry")),
     button(3, element("slot", slots("A", "B"), mode="mix"), setselect=2, setselectcondition="one-way"),
     element("stick", button(1, "W", ("distance", 50), "E", tag="stickbutton"),
             button(2, ("mousemovement", 1), tag="stickbutton"), index=1, mode="eight-way")],
    [element("trigger", button(2, ("mousespeedmod", 50), ("setchange", 0), tag="triggerbutton"), index=1),
     element("dpad", button(1, ("mousebutton", 4), tag="dpadbutton"), index=1)])

JOYSTICK_SAMPLE = antimicrox(
    [button(1, "A", setselect=2, setselectcondition="while-held"),
     element("axis", button(1, "B", tag="axisbutton"), index=3, throttle="normal"),
     element("dpad", button(1, "C", tag="dpadbutton"), index=1),
     element("stick", button(1, "W", tag="stickbutton"), index=1)],
    [button(2, "D")],
    root="joystick", head='<guid>03000000aaaa0000bbbb000011010000</guid>\n'
                          '<stickAxisAssociation index="1" xAxis="1" yAxis="2"/>\n')
