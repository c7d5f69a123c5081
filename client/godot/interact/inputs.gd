extends RefCounted
## Spells an event of the InputMap as an input in Interact's bindings.

const Keys := preload("keys.gd")
const Library := preload("library.gd")

const KEYBOARD := "/dev/keyboard/input/"
const MOUSE := "/dev/mouse/input/"

const MODIFIERS: Array[String] = ["ctrl", "shift", "alt", "meta"]

const MOUSE_BUTTONS: Dictionary[int, String] = {
	MOUSE_BUTTON_LEFT: "button/left",
	MOUSE_BUTTON_RIGHT: "button/right",
	MOUSE_BUTTON_MIDDLE: "button/middle",
	MOUSE_BUTTON_XBUTTON1: "button/back",
	MOUSE_BUTTON_XBUTTON2: "button/forward",
	MOUSE_BUTTON_WHEEL_UP: "+scroll/y",
	MOUSE_BUTTON_WHEEL_DOWN: "-scroll/y",
	MOUSE_BUTTON_WHEEL_LEFT: "-scroll/x",
	MOUSE_BUTTON_WHEEL_RIGHT: "+scroll/x",
}

## In the order of JoyButton.
const PAD_BUTTONS: Array[String] = [
	"a",
	"b",
	"x",
	"y",
	"select",
	"guide",
	"start",
	"thumbstick_left/click",
	"thumbstick_right/click",
	"shoulder_left",
	"shoulder_right",
	"dpad/up",
	"dpad/down",
	"dpad/left",
	"dpad/right",
	"misc",
	"paddle/1",
	"paddle/2",
	"paddle/3",
	"paddle/4",
	"touchpad/click",
]

## In the order of JoyAxis, with Godot's negative half first. Up is negative only in Godot.
const PAD_AXES: Array[Array] = [
	["-thumbstick_left/x", "+thumbstick_left/x"],
	["+thumbstick_left/y", "-thumbstick_left/y"],
	["-thumbstick_right/x", "+thumbstick_right/x"],
	["+thumbstick_right/y", "-thumbstick_right/y"],
	["", "trigger_left"],
	["", "trigger_right"],
]

var _keys := Keys.new()


## Returns the section of the bindings that an event belongs in.
func section_of(event: InputEvent) -> String:
	if event is InputEventKey:
		return "keyboard"
	if event is InputEventMouseButton:
		return "mouse"
	return "gamepad"


## Returns "" for an event that Interact has no input for.
func spell(event: InputEvent) -> String:
	if event is InputEventKey:
		return _with_modifiers(_spell_key(event), event, "")
	if event is InputEventMouseButton:
		var button: String = MOUSE_BUTTONS.get(event.button_index, "")
		return _with_modifiers(button, event, KEYBOARD)
	if event is InputEventJoypadButton and event.button_index in range(PAD_BUTTONS.size()):
		return PAD_BUTTONS[event.button_index]
	if event is InputEventJoypadMotion and event.axis in range(PAD_AXES.size()):
		return PAD_AXES[event.axis][int(event.axis_value >= 0)]
	return ""


## Returns the path of the key or the mouse button that an event is about, or "" for the wheel.
func path_of_press(event: InputEvent) -> String:
	if event is InputEventKey:
		return KEYBOARD + Library.run(&"key_name", [_keys.usage_of_press(event)])
	var button: String = MOUSE_BUTTONS.get(event.button_index, "")
	if button.begins_with("button/"):
		return MOUSE + button
	return ""


func _spell_key(event: InputEventKey) -> String:
	var usage := _keys.usage_of_binding(event)
	if usage >= Keys.LEFT_CTRL and event.location == KEY_LOCATION_UNSPECIFIED:
		return MODIFIERS[usage - Keys.LEFT_CTRL]
	return Library.run(&"key_name", [usage])


func _with_modifiers(input: String, event: InputEventWithModifiers, folder: String) -> String:
	if input.is_empty():
		return ""
	var chord: PackedStringArray = []
	for modifier in MODIFIERS:
		if event.get(modifier + "_pressed") and not input.ends_with(modifier):
			chord.append(folder + modifier)
	chord.append(input)
	return " + ".join(chord)
