extends RefCounted
## Turns Godot's keys into usages of the USB keyboard page, by which Interact knows their positions.

## Each row has a usage, and then the keys that have it and those after it.
const RUNS: Array[Array] = [
	[39, KEY_0, KEY_ENTER, KEY_ESCAPE, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUAL],
	[47, KEY_BRACKETLEFT, KEY_BRACKETRIGHT, KEY_BACKSLASH],
	[51, KEY_SEMICOLON, KEY_APOSTROPHE, KEY_QUOTELEFT, KEY_COMMA, KEY_PERIOD, KEY_SLASH],
	[57, KEY_CAPSLOCK],
	[70, KEY_PRINT, KEY_SCROLLLOCK, KEY_PAUSE, KEY_INSERT, KEY_HOME, KEY_PAGEUP, KEY_DELETE],
	[77, KEY_END, KEY_PAGEDOWN, KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP, KEY_NUMLOCK],
	[84, KEY_KP_DIVIDE, KEY_KP_MULTIPLY, KEY_KP_SUBTRACT, KEY_KP_ADD, KEY_KP_ENTER],
	[98, KEY_KP_0, KEY_KP_PERIOD, KEY_SECTION, KEY_MENU],
	[127, KEY_VOLUMEMUTE, KEY_VOLUMEUP, KEY_VOLUMEDOWN],
	[137, KEY_YEN],
	[LEFT_CTRL, KEY_CTRL, KEY_SHIFT, KEY_ALT, KEY_META],
]

## Each row has a usage, its key, and the last of the keys that follow in the same order.
const RANGES: Array[Array] = [
	[4, KEY_A, KEY_Z],
	[30, KEY_1, KEY_9],
	[58, KEY_F1, KEY_F12],
	[89, KEY_KP_1, KEY_KP_9],
	[104, KEY_F13, KEY_F24],
]

const LEFT_CTRL := 224
const RIGHT_CTRL := 228

var _usages: Dictionary[Key, int] = {}


func _init() -> void:
	for row in RUNS:
		for index in range(1, row.size()):
			_usages[row[index]] = row[0] + index - 1
	for row in RANGES:
		for key: int in range(row[1], row[2] + 1):
			_usages[key as Key] = row[0] + key - row[1]


## Returns the usage of a key that was pressed, or 0 if it has none.
func usage_of_press(event: InputEventKey) -> int:
	if event.physical_keycode == KEY_NONE:
		return usage_of_binding(event)
	return _usage_at(event.physical_keycode, event.location)


## The same for a key of the InputMap, which may be given by what it types.
func usage_of_binding(event: InputEventKey) -> int:
	if event.keycode != KEY_NONE:
		return _usage_at(_find_position(event.keycode), event.location)
	if event.physical_keycode != KEY_NONE:
		return _usage_at(event.physical_keycode, event.location)
	return _usage_at(_find_position(event.key_label), event.location)


## Returns the character that is printed on each usage's key, or 0.
func read_layout() -> Array[int]:
	var characters: Array[int] = []
	characters.resize(LEFT_CTRL)
	for position in _usages:
		if position < KEY_SPECIAL and _has_layout():
			var label := DisplayServer.keyboard_get_label_from_physical(position)
			if label < KEY_SPECIAL:
				characters[_usages[position]] = label
	return characters


func _usage_at(position: Key, location: KeyLocation) -> int:
	var usage: int = _usages.get(position, 0)
	if usage >= LEFT_CTRL and location == KEY_LOCATION_RIGHT:
		return usage + RIGHT_CTRL - LEFT_CTRL
	return usage


## A character that no key of the player's layout has gets its place on a US keyboard.
func _find_position(key: Key) -> Key:
	if key >= KEY_SPECIAL or not _has_layout():
		return key
	for position in _usages:
		if position >= KEY_SPECIAL:
			continue
		if key == DisplayServer.keyboard_get_keycode_from_physical(position):
			return position
		if key == DisplayServer.keyboard_get_label_from_physical(position):
			return position
	return key


func _has_layout() -> bool:
	return DisplayServer.get_name() != "headless"
