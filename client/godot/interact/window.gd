extends Node
## Forwards the game's windows and pads to Interact, and plays rumble on the pads.

## An event of a key or a pad or a mouse button has been forwarded. No node has seen it yet.
signal forwarded(event: InputEvent)

const Action := preload("action.gd")
const Keys := preload("keys.gd")
const Library := preload("library.gd")
const Settings := preload("settings.gd")

const MOUSE_BUTTONS: Dictionary[int, int] = {
	MOUSE_BUTTON_LEFT: 1,
	MOUSE_BUTTON_MIDDLE: 2,
	MOUSE_BUTTON_RIGHT: 3,
	MOUSE_BUTTON_XBUTTON1: 4,
	MOUSE_BUTTON_XBUTTON2: 5,
}

## Right and up.
const WHEEL_TURNS: Dictionary[int, Vector2] = {
	MOUSE_BUTTON_WHEEL_UP: Vector2(0, 1),
	MOUSE_BUTTON_WHEEL_DOWN: Vector2(0, -1),
	MOUSE_BUTTON_WHEEL_LEFT: Vector2(-1, 0),
	MOUSE_BUTTON_WHEEL_RIGHT: Vector2(1, 0),
}

var is_typing := false

var _has_focus := true
var _keys := Keys.new()
var _layout: Array[int] = []
var _keys_down: Dictionary[int, bool] = {}
var _buttons_down: Dictionary[int, bool] = {}
var _last_event: InputEvent
var _rests_while_typing: bool = Settings.get_value("rest_while_typing")


static func rumble(pad: int, light: float, heavy: float, seconds: float) -> void:
	if light > 0 or heavy > 0:
		Input.start_joy_vibration(pad, light, heavy, seconds)
	else:
		Input.stop_joy_vibration(pad)


func _ready() -> void:
	Input.joy_connection_changed.connect(_on_pad_changed)
	get_tree().process_frame.connect(_on_frame)
	_listen_to(get_tree().root)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_APPLICATION_FOCUS_IN:
			_has_focus = true
			Library.run(&"window_focus", [true])
		NOTIFICATION_APPLICATION_FOCUS_OUT:
			_has_focus = false
			Library.run(&"window_focus", [false])
		NOTIFICATION_WM_MOUSE_ENTER:
			Library.run(&"hover", [true])
		NOTIFICATION_WM_MOUSE_EXIT:
			Library.run(&"hover", [false])


## Tells a new session how things are.
func introduce() -> void:
	is_typing = false
	_layout = []
	_follow_layout()
	Library.run(&"set_focus", [_has_focus])
	for pad in Input.get_connected_joypads():
		_on_pad_changed(pad, true)


## Switches toggles off, and makes what is down now no press, as any loss of the focus does.
func interrupt() -> void:
	Library.run(&"set_focus", [false])
	Library.run(&"set_focus", [_has_focus])


func _listen_to(window: Window) -> void:
	window.window_input.connect(_on_input)
	window.focus_exited.connect(_on_focus_exited.bind(window))


func _on_frame() -> void:
	# An embedded window's events pass through the one that holds it.
	var window := Window.get_focused_window()
	if window and not window.is_embedded() and not window.window_input.is_connected(_on_input):
		_listen_to(window)
	_follow_typing()


## Godot now lets go of every action, and will not hear the releases of keys. It tells us that the
## whole game has lost the focus only later, and not at all if that comes back soon.
func _on_focus_exited(window: Window) -> void:
	var id := window.get_window_id()
	if id in DisplayServer.get_window_list() and DisplayServer.window_is_focused(id):
		return  # the focus has gone to an embedded window
	interrupt()
	_release_all()


func _on_input(event: InputEvent) -> void:
	Action.intercept(event)
	# Every window gets a pad's events.
	if event == _last_event and Action.is_pad_event(event):
		return
	if event is InputEventMouseMotion:
		_forward_motion(event)
		return
	if event is InputEventKey:
		_forward_key(event)
	elif event is InputEventMouseButton:
		_forward_button(event)
	elif event is InputEventJoypadButton:
		Library.run(&"pad_button", [event.device, event.button_index, event.pressed])
	elif event is InputEventJoypadMotion and event.axis != Action.SPARE_AXIS:
		Library.run(&"pad_axis", [event.device, event.axis, event.axis_value])
	else:
		return
	_last_event = event
	forwarded.emit(event)


func _forward_key(event: InputEventKey) -> void:
	var usage := _keys.usage_of_press(event)
	if event.echo or usage == 0:
		return
	_follow_typing()
	# Godot does not tell when the player switches the layout.
	if event.pressed and usage < _layout.size() and _layout[usage] not in [0, event.key_label]:
		_follow_layout()
	_keys_down[usage] = event.pressed
	Library.run(&"key", [usage, event.pressed])


func _forward_button(event: InputEventMouseButton) -> void:
	if event.button_index in MOUSE_BUTTONS:
		var button := MOUSE_BUTTONS[event.button_index]
		_buttons_down[button] = event.pressed
		Library.run(&"button", [button, event.pressed])
	elif event.button_index in WHEEL_TURNS and event.pressed:
		var turn := WHEEL_TURNS[event.button_index]
		if event.factor > 0:
			turn *= event.factor
		Library.run(&"wheel", [turn.x, turn.y])


func _forward_motion(event: InputEventMouseMotion) -> void:
	Library.run(&"motion", [event.screen_relative.x, event.screen_relative.y])
	if event.window_id == DisplayServer.MAIN_WINDOW_ID:
		var place := event.position / Vector2(get_tree().root.size)
		Library.run(&"cursor", [place.x, place.y])


func _release_all() -> void:
	for usage in _keys_down:
		Library.run(&"key", [usage, false])
	for button in _buttons_down:
		Library.run(&"button", [button, false])
	_keys_down.clear()
	_buttons_down.clear()


func _follow_layout() -> void:
	var layout := _keys.read_layout()
	if layout != _layout:
		_layout = layout
		Library.run(&"set_layout", [layout])


func _follow_typing() -> void:
	var is_typing_now := _rests_while_typing and _has_text_field()
	if is_typing_now != is_typing:
		is_typing = is_typing_now
		Library.run(&"set_typing", [is_typing])


func _has_text_field() -> bool:
	var window := Window.get_focused_window()
	if not window:
		window = get_tree().root
	var control := window.gui_get_focus_owner()
	if control is LineEdit:
		return control.is_editing()
	return control is TextEdit and control.editable


func _on_pad_changed(pad: int, is_connected_now: bool) -> void:
	if not is_connected_now:
		Library.run(&"pad_remove", [pad])
		return
	# The signal comes late, so the pad may have gone again.
	var info := {}
	if pad in Input.get_connected_joypads():
		info = Input.get_joy_info(pad)
	var vendor := int(info.get("vendor_id", 0))
	var product := int(info.get("product_id", 0))
	Library.run(&"pad_add", [pad, Input.get_joy_name(pad), vendor, product])
