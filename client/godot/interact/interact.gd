class_name InteractSingleton
extends Node
## The singleton "Interact": players, prompts, haptics and the rebind screen.
##
## [Input] and [method Node._input] follow the player's bindings without any call to it.

## A player has got their first device.
signal player_joined(player: InteractPlayer)

## A player has lost their last device.
signal player_left(player: InteractPlayer)

## A prompt or an icon may be another now.
signal prompts_changed

## Gives every event of Interact's protocol. Its key "event" has the name.
signal event_received(event: Dictionary)

const Library := preload("library.gd")
const RebindScreen := preload("rebind_screen.gd")
const Session := preload("session.gd")

var _session := Session.new()
var _screen: RebindScreen


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_session.event_received.connect(_on_event)
	_session.prompts_changed.connect(prompts_changed.emit)
	add_child(_session)


## Returns false if Interact could not start, as on a system that the add-on has no library for.
## Godot then works the InputMap by itself.
func is_active() -> bool:
	return _session.is_open


## Players count from 1.
func get_player(number := 1) -> InteractPlayer:
	var count := _session.players.size()
	if number < 1 or number > count:
		push_error("Interact: there is no player %d, as interact/players is %d" % [number, count])
		return null
	return _session.players[number - 1]


## Returns all players, whether they have joined or not.
func get_players() -> Array[InteractPlayer]:
	return _session.players.duplicate()


## Pauses the game and lets a player change their bindings. Await it to learn when they are done.
func show_rebind_screen(player := 1) -> void:
	if not is_active() or not get_player(player):
		return
	if not is_instance_valid(_screen):
		_screen = RebindScreen.new(_session, get_player(player))
		# The last node is the first to get input, which the game's own nodes then do not see.
		get_tree().root.add_child.call_deferred(_screen)
	await _screen.tree_exited


## Waits for a method of Interact's protocol. The reply has "result", or "error" with its "code"
## and "message".
func call_method(method: String, parameters := {}) -> Dictionary:
	return Library.request(method, parameters)


## The same for a method that takes its time, such as "binding.capture". Await it.
func call_method_async(method: String, parameters := {}) -> Dictionary:
	var id := Library.send(method, parameters)
	while id:
		var event: Dictionary = await event_received
		if event.event == "reply" and event.id == id:
			return event
	return Library.refuse(method)


func _on_event(event: Dictionary) -> void:
	match event.event:
		"player.joined":
			get_player(event.player).is_joined = true
			player_joined.emit(get_player(event.player))
		"player.left":
			get_player(event.player).is_joined = false
			player_left.emit(get_player(event.player))
		"script.print":
			print(event.text)
		"script.error":
			push_error("Interact: %s" % event.message)
		"call.failed":
			push_error("Interact: %s: %s" % [event.method, event.message])
		"settings.error":
			push_warning("Interact: %s" % event.message)
	event_received.emit(event)
