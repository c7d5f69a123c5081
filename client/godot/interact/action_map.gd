extends RefCounted
## The actions that Interact has taken over. It follows the game's changes to the InputMap.

const Action := preload("action.gd")
const Inputs := preload("inputs.gd")
const Settings := preload("settings.gd")

var actions: Array[Action] = []

## How many players the InputMap has if it gives different pads their own actions, or else 0.
var pad_count := 0

var _names: Array[StringName] = []
var _by_name: Dictionary[StringName, Action] = {}
var _by_path: Dictionary[String, Action] = {}
var _is_edited := false
var _inputs := Inputs.new()


func find(name: StringName) -> Action:
	return _by_name.get(name)


func find_by_path(path: String) -> Action:
	return _by_path.get(path)


## Returns the path of one of the InputMap's actions, or of one that only Interact knows.
func path_of(name: StringName) -> String:
	if name in _by_name:
		return "/action/" + _by_name[name].id
	return "/action/" + name


## True for an action of the InputMap that Godot works by itself, for now or for good.
func is_godots_own(name: StringName) -> bool:
	return name not in _by_name and InputMap.has_action(name)


## Taking a change over lets go of all that is held. So new actions wait until nothing is, and
## Godot works them meanwhile.
func should_be_read() -> bool:
	if _is_edited:
		return true
	for action in actions:
		if not InputMap.has_action(action.name) or action.has_new_events():
			return true
	return _names != InputMap.get_actions() and not Input.is_anything_pressed()


func read() -> void:
	var known := _by_name.duplicate()
	_names = InputMap.get_actions()
	actions.clear()
	_by_name.clear()
	_by_path.clear()
	var ids: Dictionary[String, bool] = {}
	for name in _names:
		Action.erase_temporary_events(name)  # a saved keymap may have had one
		if _is_left_to_godot(name):
			# A saved keymap may have given it an event that was muted, or that carried an action.
			for event in InputMap.action_get_events(name):
				Action.unmute(event)
			continue
		var action: Action = known.get(name, Action.new())
		action.name = name
		action.set_events(InputMap.action_get_events(name))
		action.id = Settings.to_identifier(name)
		if action.id.to_lower() in ids:
			action.id += "_%x" % name.hash()
		ids[action.id.to_lower()] = true
		actions.append(action)
		_by_name[name] = action
		_by_path[path_of(name)] = action
	_find_players()
	_is_edited = false


## Keeps Godot from matching the events that Interact has inputs for.
func mute() -> void:
	for action in actions:
		for event in action.events:
			if _inputs.spell(event):
				_mute_event(event, action)
			if not event.changed.is_connected(_on_event_changed):
				event.changed.connect(_on_event_changed)
	_is_edited = false


func unmute() -> void:
	for action in actions:
		for event in action.events:
			Action.unmute(event)


## An event that carries an action names another device. Godot's own actions must still match it.
func let_others_match_any_device() -> void:
	for name in InputMap.get_actions():
		if name in _by_name:
			continue
		for event in InputMap.action_get_events(name):
			if event is InputEventWithModifiers:
				event.device = Action.ALL_DEVICES


func _mute_event(event: InputEvent, action: Action) -> void:
	var old_device := event.device
	Action.mute(event)
	# Godot may have heard a press of a new event, and will not hear its release.
	if event.device != old_device and action.value == 0 and Input.is_action_pressed(action.name):
		Input.action_release(action.name)


func _is_left_to_godot(name: String) -> bool:
	var patterns: String = Settings.get_value("left_to_godot")
	for pattern in patterns.split(","):
		if name.match(pattern.strip_edges()):
			return true
	return name.is_empty()


## Many games for one player name only pad 0, and they get every pad.
func _find_players() -> void:
	var pads: Dictionary[int, bool] = {}
	for action in actions:
		for pad in action.get_pads():
			pads[pad] = true
	pad_count = 0
	if pads.size() > 1:
		pad_count = pads.keys().max() + 1
	for action in actions:
		action.player = 0
		if pad_count and action.get_pads().size() == 1:
			action.player = action.get_pads()[0] + 1


func _on_event_changed() -> void:
	_is_edited = true
