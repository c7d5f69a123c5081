extends RefCounted
## Changes of actions on their way to Godot, in order. Those of keys and mouse buttons wait here for
## Godot's own event, since the service may hear a key before the window does.

const Action := preload("action.gd")

var _changes: Array[Change] = []
var _latest: Dictionary[Action, float] = {}


func add(action: Action, value: float, player: InteractPlayer) -> void:
	if value == _latest.get(action, 0.0):
		return
	_latest[action] = value
	if value == 0:
		_latest.erase(action)
	var change := Change.new()
	change.action = action
	change.value = value
	change.player = player
	_changes.append(change)


## Lets a key or mouse event carry the next change of each action that it fits.
func carry(event: InputEvent) -> void:
	var seen: Array[Action] = []
	for change: Change in _changes.duplicate():
		if change.action in seen or not InputMap.has_action(change.action.name):
			continue
		seen.append(change.action)
		if change.action.carry(event, change.value):
			_changes.erase(change)


func send_all() -> void:
	while _changes:
		_send_next()


func send_until_keys() -> void:
	while _changes and _changes[0].player.get_active_device() not in ["keyboard", "mouse"]:
		_send_next()


func _send_next() -> void:
	var change: Change = _changes.pop_front()
	if InputMap.has_action(change.action.name):
		change.action.send(change.value, change.player.number)


class Change:
	var action: Action
	var value: float
	var player: InteractPlayer
