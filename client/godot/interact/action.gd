extends RefCounted
## An action of the InputMap that Interact has taken over.
##
## Its events stay in the InputMap, where the game can read and erase them. But they are muted:
## they name a device that does not exist, so Godot matches no input with them. A change of the
## action then reaches the game in one of two ways.
##
## - The key or mouse event that caused it carries it. For that one event, the InputMap matches.
##   So the game gets the event that it expects, and a Control that takes it hides the action too.
## - Any other comes as an InputEventAction.
##
## get_vector() and get_action_strength() need Godot to apply a dead zone, which it does only to
## the motion of an axis. So a stick or a trigger also moves an axis that no pad has. Nodes see that
## axis at rest, or else a game's own rebind menu would take it for the player's choice.

## What muting adds to the number of a device.
const MUTED := 1000
const ALL_DEVICES := -1
const CARRYING_DEVICE := 2000
const SPARE_AXIS := JOY_AXIS_MAX
const STEP_BEFORE_NODES := &"interact_step"

## Marks an event that is in the InputMap only while a remapped key or click works the action.
const TEMPORARY := &"interact_temporary"

var name: StringName

## Its name in Interact.
var id: String

## The only player who works it, or 0 for any.
var player := 0

var events: Array[InputEvent] = []

## What Godot was last told, from 0 to 1.
var value := 0.0

var _device := 0
var _is_pressed_by_call := false
var _carrying_key := KEY_NONE

## The event of the InputMap that is changed for the moment, and what to put back.
var _borrowed: InputEvent
var _original: Dictionary[String, Variant] = {}
var _has_temporary_event := false


static func is_pad_event(event: InputEvent) -> bool:
	return event is InputEventJoypadButton or event is InputEventJoypadMotion


## Returns the device that an event of the InputMap had before it was muted.
static func device_of(event: InputEvent) -> int:
	if event.device >= MUTED + ALL_DEVICES:
		return event.device - MUTED
	return event.device


static func mute(event: InputEvent) -> void:
	if is_pad_event(event):
		event.device = device_of(event) + MUTED
	else:
		event.device = MUTED


static func unmute(event: InputEvent) -> void:
	if event.device == device_of(event):
		return
	if is_pad_event(event):
		event.device = device_of(event)
	else:
		event.device = ALL_DEVICES


static func is_lasting(event: InputEvent) -> bool:
	return not event.has_meta(TEMPORARY)


## Godot also releases the action, if it has such events.
static func erase_temporary_events(action: StringName) -> void:
	var all_events := InputMap.action_get_events(action)
	if all_events.all(is_lasting):
		return
	InputMap.action_erase_events(action)
	for event: InputEvent in all_events.filter(is_lasting):
		InputMap.action_add_event(action, event)


## Call it for each event that a window gets. Godot has then changed the state of its actions, and
## no node has seen the event yet.
static func intercept(event: InputEvent) -> void:
	if event.has_meta(STEP_BEFORE_NODES):
		var step: Callable = event.get_meta(STEP_BEFORE_NODES)
		event.remove_meta(STEP_BEFORE_NODES)
		step.call()


func set_events(new_events: Array[InputEvent]) -> void:
	# Godot keeps a state for each position in the list, which a release might now miss.
	if new_events != events and value > 0:
		Input.action_release(name)
	events = new_events


## True if the game has given the action other events since set_events().
func has_new_events() -> bool:
	var present := InputMap.action_get_events(name)
	if _has_temporary_event:
		return events != present.filter(is_lasting)
	return events != present


func is_analog() -> bool:
	return _find_event("InputEventJoypadMotion") >= 0


## Returns the pads that its events name by number.
func get_pads() -> Array[int]:
	var pads: Array[int] = []
	for event in events:
		var pad := device_of(event)
		if is_pad_event(event) and pad != ALL_DEVICES and pad not in pads:
			pads.append(pad)
	return pads


## True if the InputMap has the key or the button of that event for this action.
func has_default_like(event: InputEvent) -> bool:
	return events.any(_is_same_input.bind(event))


## Lets a key or mouse event carry a change. Returns false if it does not fit that.
func carry(event: InputEvent, new_value: float) -> bool:
	if new_value != float(event.is_pressed()) or not _match(event):
		return false
	value = new_value
	_is_pressed_by_call = event.is_pressed()
	_carrying_key = KEY_NONE
	if not event.is_pressed():
		# The game may have released it already, and must not hear that twice.
		if Input.is_action_pressed(name):
			Input.action_release(name)
		return true
	Input.action_press(name)
	if event is InputEventKey:
		_carrying_key = event.physical_keycode
	return true


## The key that carried the press also repeats the action.
func carry_echo(event: InputEventKey) -> void:
	if value > 0 and _carrying_key != KEY_NONE and event.physical_keycode == _carrying_key:
		_match(event)


## Sends a change in an event of its own.
func send(new_value: float, by_player: int) -> void:
	# Godot keeps a state for each device, so the release has to name the same one as the press.
	if value == 0:
		_device = by_player - 1
	if _is_pressed_by_call and new_value > 0:
		Input.action_press(name, 0)
	_is_pressed_by_call = false
	_carrying_key = KEY_NONE

	var is_partial := fposmod(value, 1) != 0 or fposmod(new_value, 1) != 0
	var axis := _find_event("InputEventJoypadMotion")
	value = new_value
	var event := InputEventAction.new()
	event.action = name
	event.device = _device
	event.pressed = value > 0
	event.strength = value
	event.event_index = maxi(axis, 0)  # shares its state with the motion
	if is_partial and axis >= 0:
		var dead_zone := InputMap.action_get_deadzone(name)
		event.pressed = value > 0 and value >= dead_zone
		if value < 1:
			event.strength = maxf(inverse_lerp(dead_zone, 1.0, value), 0)
		event.set_meta(STEP_BEFORE_NODES, _send_motion.bind(events[axis]))
	_parse_now(event)


## Undoes what was changed in the InputMap for the last event. A temporary event stays there, muted,
## until the action is released.
func give_back() -> void:
	_return_borrowed()
	if _has_temporary_event and InputMap.has_action(name) and not Input.is_action_pressed(name):
		erase_temporary_events(name)
		_has_temporary_event = false


func _return_borrowed() -> void:
	if not _borrowed:
		return
	_borrowed.set_block_signals(true)
	for property in _original:
		_borrowed.set(property, _original[property])
	_borrowed.set_block_signals(false)
	_borrowed = null
	_original.clear()


func _find_event(type: String) -> int:
	return events.find_custom(func(event: InputEvent) -> bool: return event.is_class(type))


## Makes the action match this event, and no later one.
func _match(event: InputEvent) -> bool:
	if _find_event(event.get_class()) < 0 or not InputMap.has_action(name):
		return false
	event.device = CARRYING_DEVICE
	# The game may save the InputMap while it handles the event, so the defaults stay in it.
	var present := InputMap.action_get_events(name)
	var same := present.find_custom(_is_same_input.bind(event))
	if same >= 0:
		_borrow(present[same], event, ["device"])
	else:
		_borrow(_add_temporary_event(event), event, ["device"])
	return true


func _add_temporary_event(model: InputEvent) -> InputEvent:
	var temporary: InputEvent = model.duplicate()
	temporary.set_meta(TEMPORARY, true)
	mute(temporary)
	InputMap.action_add_event(name, temporary)
	_has_temporary_event = true
	return temporary


## True if Godot would match the two, were it not for their devices.
func _is_same_input(mapped: InputEvent, event: InputEventWithModifiers) -> bool:
	if not mapped.is_match(event, false):
		return false
	var lacking: int = mapped.get_modifiers_mask() & ~event.get_modifiers_mask()
	return lacking == 0 or not event.is_pressed()


func _borrow(mapped: InputEvent, model: InputEvent, properties: Array) -> void:
	_return_borrowed()
	_borrowed = mapped
	mapped.set_block_signals(true)
	for property: String in properties:
		_original[property] = mapped.get(property)
		mapped.set(property, model.get(property))
	mapped.set_block_signals(false)


func _send_motion(mapped: InputEventJoypadMotion) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = _device
	event.axis = SPARE_AXIS
	event.axis_value = value
	_borrow(mapped, event, ["device", "axis", "axis_value"])
	event.set_meta(STEP_BEFORE_NODES, _hide_motion.bind(event))
	_parse_now(event)
	intercept(event)  # in case no window of ours has got it


func _hide_motion(event: InputEventJoypadMotion) -> void:
	give_back()
	event.axis_value = 0


func _parse_now(event: InputEvent) -> void:
	var was_accumulating := Input.use_accumulated_input
	Input.use_accumulated_input = false
	Input.parse_input_event(event)
	Input.use_accumulated_input = was_accumulating
	if ProjectSettings.get_setting("input_devices/buffering/agile_event_flushing"):
		Input.flush_buffered_events()
