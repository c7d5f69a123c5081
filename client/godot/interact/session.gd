extends Node
## Keeps a session open for the InputMap, and brings its changes to Godot.

## Gives each event that is no change, at the start of a frame.
signal event_received(event: Dictionary)
signal prompts_changed

const Action := preload("action.gd")
const ActionMap := preload("action_map.gd")
const BindingsText := preload("bindings_text.gd")
const ChangeQueue := preload("change_queue.gd")
const GameWindow := preload("window.gd")
const Inputs := preload("inputs.gd")
const Library := preload("library.gd")
const Pictures := preload("pictures.gd")
const Settings := preload("settings.gd")
const Values := preload("values.gd")

const MAX_PLAYERS := 64

## The keys and buttons whose events can carry an action.
const CARRIERS: Array[String] = ["/dev/keyboard/input", "/dev/mouse/input/button"]

var is_open := false
var map := ActionMap.new()
var pictures := Pictures.new()
var players: Array[InteractPlayer] = []

var _values: Array[Values] = []
var _window := GameWindow.new()
var _inputs := Inputs.new()
var _queue := ChangeQueue.new()
var _events: Array[Dictionary] = []
var _bindings := ""
var _is_resting := false
var _have_prompts_changed := false


func _init() -> void:
	_window.forwarded.connect(_on_forwarded)
	add_child(_window)


func _enter_tree() -> void:
	get_tree().process_frame.connect(_on_frame)
	_add_players(Settings.get_value("players"))
	if Library.is_present():
		map.read()
		_open()


func _exit_tree() -> void:
	_close()


## While the session rests, the game hears no action.
func set_resting(resting: bool) -> void:
	if resting:
		_is_resting = true
		_release_all()
		return
	# A busy service may not have answered the press that ends the rest.
	Library.request("ping", {})
	_poll()
	_is_resting = false
	_window.interrupt()
	_poll()


func _open() -> void:
	_add_players(mini(map.pad_count, MAX_PLAYERS))
	_bindings = _write_bindings()
	var options := {
		"app": Settings.get_app(),
		"name": Settings.get_title(),
		"players": players.size(),
		"assign": Settings.get_value("assign"),
		"script": _read_file("action_script"),
		"script_name": Settings.get_value("action_script"),
		"bindings": _bindings,
		"bindings_name": Settings.get_value("bindings"),
	}
	if not options.bindings_name:
		options.bindings_name = "InputMap"
	is_open = Library.succeeded(Library.run(&"open", [options, GameWindow.rumble]))
	if is_open:
		Library.notify("path.watch", {"paths": CARRIERS})
		map.mute()
		_window.introduce()


## Godot then works the InputMap by itself.
func _close() -> void:
	Library.run(&"close")
	is_open = false
	_release_all()
	_forget_values()
	map.unmute()


func _add_players(count: int) -> void:
	while players.size() < maxi(count, 1):
		_values.append(Values.new(players.size() + 1))
		players.append(InteractPlayer.new(_values.back(), map, pictures))


func _read_file(setting: String) -> String:
	var path: String = Settings.get_value(setting)
	if path.is_empty():
		return ""
	if not FileAccess.file_exists(path):
		push_error("Interact: %s does not exist, but interact/%s names it" % [path, setting])
	return FileAccess.get_file_as_string(path)


func _write_bindings() -> String:
	return BindingsText.new(_read_file("bindings")).write(map.actions)


func _follow_input_map() -> void:
	map.read()
	if not is_open:
		map.unmute()  # the game may have loaded events that it saved while they were muted
		return
	if mini(map.pad_count, MAX_PLAYERS) > players.size():
		_close()
		_open()
		return
	var bindings := _write_bindings()
	if bindings != _bindings:
		if not Library.succeeded(Library.run(&"reload", [bindings])):
			return
		_bindings = bindings
		_forget_values()
	map.mute()


func _on_frame() -> void:
	_give_back()
	_queue.send_all()
	if map.should_be_read():
		_follow_input_map()
	if not is_open:
		return
	_poll()
	_queue.send_until_keys()
	for values in _values:
		values.start_frame()
	while _events:
		event_received.emit(_events.pop_front())
	if _have_prompts_changed:
		_have_prompts_changed = false
		prompts_changed.emit()


func _on_forwarded(event: InputEvent) -> void:
	if not is_open:
		return
	_give_back()
	_poll()
	if Action.is_pad_event(event):
		_queue.send_until_keys()
		return
	var device := event.device
	if event is InputEventKey and _window.is_typing:
		_pass_typed_key(event)
	elif event.is_echo():
		for action in map.actions:
			action.carry_echo(event)
	else:
		_queue.carry(event, _inputs.path_of_press(event))
	if event.device != device:
		map.let_others_match_any_device()


## The keyboard's actions rest while the player types, but the game must hear what closes its chat
## or its console. So the event matches the InputMap's own keys. One that types nothing also taps
## its action, for a game that polls.
func _pass_typed_key(event: InputEventKey) -> void:
	event.device = Action.MUTED
	if event.unicode != 0:
		return
	for action in map.actions:
		if InputMap.has_action(action.name) and event.is_action_pressed(action.name):
			Input.action_press(action.name)
			Input.action_release(action.name)


func _give_back() -> void:
	for action in map.actions:
		action.give_back()


func _poll() -> void:
	if not is_open:
		return
	for event: Dictionary in Library.run(&"poll"):
		if event.event == "change":
			var time: float = event.get("t", ChangeQueue.NO_TIME)
			_take_change(event.player, event.path, event.get("value"), time)
		else:
			_take_event(event)


func _take_change(player: int, path: String, value: Variant, time: float) -> void:
	if player == 0:
		for values in _values:
			values.store(path, value)
		return
	_values[player - 1].store(path, value)
	if value is String:
		_have_prompts_changed = true
	if _is_resting or typeof(value) not in [TYPE_BOOL, TYPE_INT, TYPE_FLOAT]:
		return
	if value is bool and CARRIERS.any(path.begins_with):
		_queue.add_stroke(path, value, time)
		return
	var action := map.find_by_path(path)
	if action and float(value) == 1 and _is_borrowed_key(action, players[player - 1]):
		return
	var dead_zone := 0.0
	if action and InputMap.has_action(action.name):
		dead_zone = InputMap.action_get_deadzone(action.name)
	_values[player - 1].store_strength(path, clampf(float(value), 0, 1), dead_zone)
	if action:
		_queue.add(action, _combine_players(action, path), players[player - 1], time)


## Later players share the keyboard only for actions of their own. Otherwise a key that player 1 has
## unbound would go on working through them.
func _is_borrowed_key(action: Action, player: InteractPlayer) -> bool:
	if map.pad_count == 0 or action.player != 0 or player.number == 1:
		return false
	return player.get_active_device() in ["keyboard", "mouse"]


func _combine_players(action: Action, path: String) -> float:
	var strongest := 0.0
	for values in _values:
		if action.player in [0, values.player]:
			strongest = maxf(strongest, values.get_strength(path))
	return strongest


func _take_event(event: Dictionary) -> void:
	match event.event:
		"reconnected":
			_forget_values()
		"device.added":
			if map.pad_count and event["class"] in ["keyboard", "mouse"]:
				_share(event.device)
	_events.append(event)


## In an InputMap with actions for each pad, every player may have keys too. The device may have
## gone again, which is no error.
func _share(device: String) -> void:
	for player in players:
		Library.request("player.assign", {"device": device, "player": player.number, "share": true})


func _release_all() -> void:
	for values in _values:
		values.release_all()
	for action in map.actions:
		_queue.add(action, 0, players[0])


func _forget_values() -> void:
	for values in _values:
		values.forget()
	_have_prompts_changed = true
