extends RefCounted
## Writes the default bindings: the game's own file, and then all that it does not say itself.

const Action := preload("action.gd")
const Inputs := preload("inputs.gd")

const MAX_LABEL_BYTES := 128

var _own_text: String
var _own_keys: Dictionary[String, bool] = {}
var _inputs := Inputs.new()


func _init(own_text: String) -> void:
	_own_text = own_text
	var section := ""
	for line in own_text.to_lower().replace("\u00a0", " ").split("\n"):
		var text := line.get_slice(";", 0).strip_edges()
		if text.begins_with("["):
			section = text.substr(1).get_slice("]", 0).strip_edges()
		elif "=" in text:
			_own_keys[_full_key(section, text.get_slice("=", 0).strip_edges())] = true


## The game's file comes first, so that errors name the right lines of it.
func write(actions: Array[Action]) -> String:
	var text := _own_text + "\n"
	for action in actions:
		text += _declare(action) + _bind(action)
	return text


func _declare(action: Action) -> String:
	# Different players' actions are on the same buttons. In sets of their own, that is no conflict.
	var section := "actions"
	if action.player:
		section += " player_%d" % action.player
	if not action.is_analog():
		return _line(section, action.id, 'button, "%s"' % _label_of(action))
	# Godot applies the action's own dead zone.
	var dead_zone := _line("gamepad", action.id + ".dead_zone", "0")
	return _line(section, action.id, 'axis, "%s"' % _label_of(action)) + dead_zone


func _bind(action: Action) -> String:
	var sections: Dictionary[String, Array] = {}
	for event in action.events:
		var input := _inputs.spell(event)
		var inputs: Array = sections.get_or_add(_inputs.section_of(event), [])
		if input and input not in inputs:
			inputs.append(input)
	var text := ""
	for section in sections:
		text += _line(section, action.id, ", ".join(sections[section]))
	return text


func _label_of(action: Action) -> String:
	var unfit := RegEx.create_from_string('["“”[:cntrl:]]')
	var label := unfit.sub(action.name.capitalize(), "", true).left(MAX_LABEL_BYTES)
	# Godot makes "Jump P 1" of "jump_p1".
	label = RegEx.create_from_string(r"\b([A-Z]) (\d)").sub(label, "$1$2", true)
	while label.to_utf8_buffer().size() > MAX_LABEL_BYTES:
		label = label.left(-1)
	if label.strip_edges().is_empty():
		return action.id
	return label


func _line(section: String, key: String, value: String) -> String:
	if _own_keys.has(_full_key(section, key.to_lower())):
		return ""
	return "[%s]\n%s = %s\n" % [section, key, value]


## An action is declared once, whatever its set.
func _full_key(section: String, key: String) -> String:
	if section.begins_with("actions "):
		section = "actions"
	return section + "\n" + key
