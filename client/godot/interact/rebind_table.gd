extends GridContainer
## The rows of the rebind screen: each action with its inputs, and whether it is a toggle.

signal cell_chosen(cell: Cell)
signal toggle_chosen(action: String, on: bool)

const Cell := preload("rebind_cell.gd")
const Library := preload("library.gd")
const Session := preload("session.gd")

const HEADINGS: Array[String] = ["", "Keyboard and mouse", "Controller", "Toggle"]
const ICON_HEIGHT := 28
const FEWEST_CELLS := 2

## The headings are for the owner to place above the table, where they do not scroll.
var header := Control.new()

var cells: Array[Cell] = []

## By the actions' names in Interact.
var labels: Dictionary[String, String] = {}

var _toggles: Dictionary[String, CheckButton] = {}
var _session: Session
var _player: InteractPlayer


func _init(session: Session, player: InteractPlayer) -> void:
	_session = session
	_player = player
	add_theme_constant_override("h_separation", 16)
	columns = HEADINGS.size()
	_build_header()
	var listing := _list_bindings()
	var actions: Array = listing.get("actions", []).filter(_is_shown)
	var key_count := _count_cells(listing, actions, true)
	var pad_count := _count_cells(listing, actions, false)
	for action: Dictionary in actions:
		labels[action.name] = action.label
		_add_label(action.label)
		_add_cells(action.name, true, key_count)
		_add_cells(action.name, false, pad_count)
		_add_toggle(action.name)
	refresh()


func refresh() -> void:
	var listing := _list_bindings()
	var inputs: Array[Array] = []
	for cell in cells:
		var index := cell.get_index()
		if index == 0:
			inputs = _find_inputs(listing, cell.action, cell.is_for_keys)
		if index < inputs.size():
			_show_input(cell, inputs[index])
		else:
			cell.show_nothing(index == inputs.size())
	for toggle: CheckButton in _toggles.values():
		toggle.set_pressed_no_signal(false)
	for options: Dictionary in listing.get("options", []):
		if options.action in _toggles and options.toggle:
			_toggles[options.action].set_pressed_no_signal(true)


func _list_bindings() -> Dictionary:
	var reply := Library.request("binding.list", {"player": _player.number, "details": true})
	return reply.get("result", {})


## Sticks and the like, which a script may declare, are for the settings app to bind.
func _is_shown(action: Dictionary) -> bool:
	var mapped := _session.map.find_by_path("/action/" + action.name)
	if mapped and mapped.player not in [0, _player.number]:
		return false
	return action.type in ["button", "axis"]


## Returns the class and the slot of each input that belongs in one of the two columns.
func _find_inputs(listing: Dictionary, action: String, for_keys: bool) -> Array[Array]:
	var inputs: Array[Array] = []
	for binding: Dictionary in listing.get("bindings", []):
		var is_in_column := Cell.is_keys(binding["class"]) == for_keys
		if binding.action.nocasecmp_to(action) == 0 and is_in_column and not binding.has("mode"):
			for index: int in binding.slots.size():
				inputs.append([binding["class"], index + 1])
	return inputs


func _count_cells(listing: Dictionary, actions: Array, for_keys: bool) -> int:
	var count := FEWEST_CELLS
	for action: Dictionary in actions:
		count = maxi(count, _find_inputs(listing, action.name, for_keys).size())
	return count


func _show_input(cell: Cell, input: Array) -> void:
	var prompt := _read("/action/%s/prompt/%s/%d" % ([cell.action] + input))
	var picture := _read("/action/%s/picture/%s/%d" % ([cell.action] + input))
	cell.show_input(input[0], input[1], prompt, _session.pictures.get_texture(picture, ICON_HEIGHT))


func _read(path: String) -> String:
	return Library.request("path.get", {"player": _player.number, "path": path}).get("result", "")


func _build_header() -> void:
	header.custom_minimum_size.y = 20
	for text in HEADINGS:
		var label := Label.new()
		label.text = text
		label.modulate.a = 0.7
		header.add_child(label)
	sort_children.connect(_place_headings)


func _place_headings() -> void:
	for column in mini(columns, get_child_count()):
		var label: Label = header.get_child(column)
		var below: Control = get_child(column)
		label.position.x = roundf(below.get_rect().get_center().x - label.size.x / 2)


func _add_label(text: String) -> void:
	var label := Label.new()
	label.text = text
	label.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(label)


func _add_cells(action: String, for_keys: bool, count: int) -> void:
	var box := HBoxContainer.new()
	add_child(box)
	for index in count:
		var cell := Cell.new(action, for_keys)
		cell.size_flags_horizontal = SIZE_EXPAND_FILL
		cell.pressed.connect(cell_chosen.emit.bind(cell))
		box.add_child(cell)
		cells.append(cell)


func _add_toggle(action: String) -> void:
	var toggle := CheckButton.new()
	toggle.accessibility_name = tr("Toggle")
	toggle.tooltip_text = "One press switches it on, and the next one off."
	toggle.toggled.connect(func(on: bool) -> void: toggle_chosen.emit(action, on))
	add_child(toggle)
	_toggles[action] = toggle
