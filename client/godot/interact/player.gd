class_name InteractPlayer
extends RefCounted
## One player's actions, prompts and haptics. Get it from [method InteractSingleton.get_player].
##
## An action is named as in the InputMap, or as the game's script or bindings declare it.

const ActionMap := preload("action_map.gd")
const Library := preload("library.gd")
const Pictures := preload("pictures.gd")
const Values := preload("values.gd")

## Players count from 1.
var number: int

## Whether the player has a device.
var is_joined := false

var _map: ActionMap
var _values: Values
var _pictures: Pictures


func _init(values: Values, map: ActionMap, pictures: Pictures) -> void:
	number = values.player
	_values = values
	_map = map
	_pictures = pictures


## As [method Input.is_action_pressed], for this player alone.
func is_action_pressed(action: StringName) -> bool:
	return _values.is_pressed(_map.path_of(action))


## As [method Input.is_action_just_pressed], for this player alone.
func is_action_just_pressed(action: StringName) -> bool:
	return _values.has_just_become(_map.path_of(action), true)


## As [method Input.is_action_just_released], for this player alone.
func is_action_just_released(action: StringName) -> bool:
	return _values.has_just_become(_map.path_of(action), false)


## As [method Input.get_action_strength], for this player alone.
func get_action_strength(action: StringName) -> float:
	return _past_dead_zone(_get_raw_strength(action), _get_dead_zone(action))


## As [method Input.get_axis], for this player alone.
func get_axis(negative: StringName, positive: StringName) -> float:
	return get_action_strength(positive) - get_action_strength(negative)


## As [method Input.get_vector], for this player alone.
func get_vector(left: StringName, right: StringName, up: StringName, down: StringName) -> Vector2:
	var x := _get_raw_strength(right) - _get_raw_strength(left)
	var y := _get_raw_strength(down) - _get_raw_strength(up)
	var dead_zone := 0.0
	for action: StringName in [left, right, up, down]:
		dead_zone += _get_dead_zone(action) / 4
	var vector := Vector2(x, y)
	return vector.normalized() * _past_dead_zone(vector.length(), dead_zone)


## Returns the value of an action or of a whole path, such as "/dev/gamepad/input/a". Pairs, triples
## and poses are a Vector2, a Vector3 and a Transform3D. A delta is the sum for this frame.
func get_value(action_or_path: String) -> Variant:
	if action_or_path.begins_with("/"):
		return _values.read(action_or_path)
	return _values.read(_map.path_of(action_or_path))


## Returns the class of the device that the player last used, such as "keyboard" or "gamepad".
func get_active_device() -> String:
	return _values.active_device


## Returns what to press on that device, such as "Space" or "Hold X", or "" if nothing works.
func get_prompt(action: StringName) -> String:
	return _describe(action, "prompt")


## Returns the same as a picture, or null.
func get_icon(action: StringName, height := 32) -> Texture2D:
	return _pictures.get_texture(_describe(action, "picture"), height)


## Shakes the device that the player last used. The amplitude is from 0 to 1.
func vibrate(amplitude: float, seconds: float) -> void:
	Library.notify("haptic.play", {"player": number, "amplitude": amplitude, "duration": seconds})


## Plays a pattern such as "hit" or "explosion", or one of the game's bindings.
func play_haptic(pattern: String, amplitude := 1.0) -> void:
	Library.notify("haptic.play", {"player": number, "pattern": pattern, "amplitude": amplitude})


func stop_haptics() -> void:
	Library.notify("haptic.stop", {"player": number})


## Switches one of the sets of actions that the game's script or bindings declare.
func switch_set(set_name: String, on: bool) -> void:
	Library.notify("session.sets", {"player": number, "sets": {set_name: on}})


func _describe(action: StringName, what: String) -> String:
	if _map.is_godots_own(action):
		return ""
	return _values.read_text(_map.path_of(action).path_join(what))


func _get_raw_strength(action: StringName) -> float:
	return _values.get_strength(_map.path_of(action))


func _get_dead_zone(action: StringName) -> float:
	if InputMap.has_action(action):
		return InputMap.action_get_deadzone(action)
	return 0


func _past_dead_zone(strength: float, dead_zone: float) -> float:
	if strength >= 1:
		return 1
	if strength <= dead_zone:
		return 0
	return inverse_lerp(dead_zone, 1.0, strength)
