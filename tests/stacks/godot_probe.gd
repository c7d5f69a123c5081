extends Node
## A game that notes what it hears, and runs the GDScript that a test sends it.
##
## Each line of its standard input is a function's body, in JSON. It answers "answer: " and JSON.

const PREAMBLE := """@warning_ignore_start("untyped_declaration", "unused_parameter")
func run(probe):
"""

## What each way of hearing actions has heard: "+jump" for a press, and "-jump" for a release.
var heard: Dictionary[String, Array] = {}
var last_press: InputEvent
var repeats: Array[StringName] = []

var _reader := Thread.new()


func _ready() -> void:
	forget()
	_reader.start(_read)


func _process(_delta: float) -> void:
	_note_state("process")


func _physics_process(_delta: float) -> void:
	_note_state("physics")


func _input(event: InputEvent) -> void:
	_note_event("input", event)
	if event.is_echo():
		repeats.append_array(get_actions().filter(event.is_action))


func _unhandled_input(event: InputEvent) -> void:
	_note_event("unhandled", event)


func _exit_tree() -> void:
	_reader.wait_to_finish()


func forget() -> void:
	heard = {"input": [], "unhandled": [], "process": [], "physics": []}


## Waits until both kinds of frame have seen all that has happened.
func settle() -> void:
	for turn in 3:
		await get_tree().physics_frame
		await get_tree().process_frame


## Gives Godot an event, as one of its drivers does.
func feed(event: InputEvent, properties: Dictionary) -> void:
	for property: String in properties:
		event.set(property, properties[property])
	Input.parse_input_event(event)
	await settle()


func get_actions() -> Array[StringName]:
	return InputMap.get_actions().filter(
		func(action: String) -> bool: return not action.match("ui_*")
	)


func _note_state(way: String) -> void:
	for action in get_actions():
		if Input.is_action_just_pressed(action):
			heard[way].append("+" + action)
		if Input.is_action_just_released(action):
			heard[way].append("-" + action)


func _note_event(way: String, event: InputEvent) -> void:
	for action in get_actions():
		if event.is_action_pressed(action):
			heard[way].append("+" + action)
			last_press = event
		if event.is_action_released(action):
			heard[way].append("-" + action)


func _read() -> void:
	var line := OS.read_string_from_stdin(1 << 16)
	while line:
		_run.call_deferred(JSON.parse_string(line))
		line = OS.read_string_from_stdin(1 << 16)
	get_tree().quit.call_deferred()


func _run(body: String) -> void:
	var script := GDScript.new()
	script.source_code = PREAMBLE + body.indent("    ") + "\n"
	var answer: Variant = "it does not compile"
	if script.reload() == OK:
		var runner: RefCounted = script.new()
		answer = await runner.run(self)
	print("answer: ", JSON.stringify(answer))
