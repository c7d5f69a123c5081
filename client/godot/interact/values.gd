extends RefCounted
## What the paths of one player read. Changes keep it up to date.

const Library := preload("library.gd")

var player: int
var active_device := ""

## Of buttons and axes, from 0 to 1.
var _strengths: Dictionary[String, float] = {}
var _pressed: Dictionary[String, bool] = {}

## The frames that see the last press and the last release: process in x, and physics in y.
var _pressed_at: Dictionary[String, Vector2i] = {}
var _released_at: Dictionary[String, Vector2i] = {}

## Only of the paths that the game has asked for.
var _values: Dictionary[String, Variant] = {}

## What each delta among those has gathered for the next frame.
var _sums: Dictionary[String, Variant] = {}


func _init(number: int) -> void:
	player = number


func store(path: String, value: Variant) -> void:
	if path == "/active-dev":
		active_device = value
	if path in _sums:
		_sums[path] += _convert(value)
	elif path in _values:
		_values[path] = _convert(value)


func store_strength(path: String, strength: float, dead_zone: float) -> void:
	_strengths[path] = strength
	var is_pressed_now := strength > 0 and strength >= dead_zone
	if is_pressed_now == is_pressed(path):
		return
	_pressed[path] = is_pressed_now
	var frames := Vector2i(Engine.get_process_frames(), Engine.get_physics_frames() + 1)
	if is_pressed_now:
		_pressed_at[path] = frames
	else:
		_released_at[path] = frames


func start_frame() -> void:
	for path in _sums:
		_values[path] = _sums[path]
		_sums[path] *= 0


func release_all() -> void:
	for path in _strengths:
		store_strength(path, 0, 0)


## Has every path read afresh, since the session's actions may be others now.
func forget() -> void:
	_values.clear()
	_sums.clear()


func get_strength(path: String) -> float:
	return _strengths.get(path, 0.0)


func is_pressed(path: String) -> bool:
	return _pressed.get(path, false)


func has_just_become(path: String, pressed: bool) -> bool:
	var changes := _released_at
	if pressed:
		changes = _pressed_at
	if path not in changes:
		return false
	if Engine.is_in_physics_frame():
		return changes[path].y == Engine.get_physics_frames()
	return changes[path].x == Engine.get_process_frames()


## Returns null for a path that does not exist, and reports that once.
func read(path: String) -> Variant:
	if path not in _values:
		_watch(path)
	return _values[path]


func read_text(path: String) -> String:
	var text: Variant = read(path)
	if text is String:
		return text
	return ""


func _watch(path: String) -> void:
	_values[path] = null
	var reply := Library.request("path.describe", {"player": player, "path": path})
	if reply.has("error") and reply.error.code == "disconnected":
		return
	if not Library.succeeded(reply):
		return
	Library.notify("path.watch", {"paths": [path]})
	_values[path] = _convert(reply.result.value)
	if reply.result.type == "delta":
		_sums[path] = 0.0
	elif reply.result.type == "delta2":
		_sums[path] = Vector2.ZERO


func _convert(value: Variant) -> Variant:
	if value is not Array:
		return value
	match value.size():
		2:
			return Vector2(value[0], value[1])
		3:
			return Vector3(value[0], value[1], value[2])
		7:
			var rotation := Quaternion(value[3], value[4], value[5], value[6])
			return Transform3D(Basis(rotation), Vector3(value[0], value[1], value[2]))
	return value
