extends RefCounted
## Changes of actions on their way to Godot, in order. Those of keys and mouse buttons wait here for
## Godot's own event, since the service may hear a key before the window does.
##
## It may even have heard several. So the queue also notes each stroke, which is a press or a
## release of a key or a button. A change belongs to the stroke that has the same time.

const Action := preload("action.gd")

## The time of a change that the service has not sent.
const NO_TIME := -1.0

var _changes: Array[Change] = []
var _strokes: Array[Stroke] = []
var _latest: Dictionary[Action, float] = {}


func add(action: Action, value: float, player: InteractPlayer, time := NO_TIME) -> void:
	if value == _latest.get(action, 0.0):
		return
	_latest[action] = value
	if value == 0:
		_latest.erase(action)
	var change := Change.new()
	change.action = action
	change.value = value
	change.player = player
	change.time = time
	_changes.append(change)


func add_stroke(path: String, is_press: bool, time: float) -> void:
	# Players who share a keyboard each hear it.
	for known in _strokes:
		if known.path == path and known.is_press == is_press and known.time == time:
			return
	var stroke := Stroke.new()
	stroke.path = path
	stroke.is_press = is_press
	stroke.time = time
	_strokes.append(stroke)


## Lets a key or mouse event carry the next change of each action that it has caused. The path is
## that of its key or button, or "" for the wheel.
func carry(event: InputEvent, path: String) -> void:
	var stroke := _claim_stroke(path, event.is_pressed())
	var seen: Array[Action] = []
	for change: Change in _changes.duplicate():
		if change.action in seen or not InputMap.has_action(change.action.name):
			continue
		seen.append(change.action)
		if _has_caused(event, stroke, change) and change.action.carry(event, change.value):
			_changes.erase(change)


func send_all() -> void:
	_strokes.clear()
	while _changes:
		_send_next()


func send_until_keys() -> void:
	while _changes and _changes[0].player.get_active_device() not in ["keyboard", "mouse"]:
		_send_next()


## Returns the stroke that an event of the window repeats, or null.
func _claim_stroke(path: String, is_press: bool) -> Stroke:
	if path.is_empty():
		return null
	var claimed: Stroke = null
	for stroke in _strokes:
		if stroke.is_claimed or stroke.is_press != is_press:
			continue
		if stroke.path == path:
			claimed = stroke
			break
		# A key that a remap has renamed is known only by its turn.
		if not claimed:
			claimed = stroke
	if claimed:
		claimed.is_claimed = true
	return claimed


func _has_caused(event: InputEvent, stroke: Stroke, change: Change) -> bool:
	if stroke and stroke.time != change.time:
		return false
	# Of keys that have come in one report, only the InputMap can tell which has worked the action.
	for other in _strokes:
		if other != stroke and other.time == change.time:
			return change.action.has_default_like(event)
	return true


func _send_next() -> void:
	var change: Change = _changes.pop_front()
	if InputMap.has_action(change.action.name):
		change.action.send(change.value, change.player.number)


class Change:
	var action: Action
	var value: float
	var player: InteractPlayer
	var time: float


class Stroke:
	var path: String
	var is_press: bool
	var time: float
	var is_claimed := false
