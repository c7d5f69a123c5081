extends CanvasLayer
## Lets a player change their bindings, by pad, keyboard or mouse. The game is paused meanwhile.

const Cell := preload("rebind_cell.gd")
const Library := preload("library.gd")
const Session := preload("session.gd")
const Table := preload("rebind_table.gd")

const MARGIN := 24
const CAPTURE_SECONDS := 6
const SLOT_PAST_THE_LAST := 9

## The screen is scaled down in a viewport that is lower than this.
const LEAST_HEIGHT := 400.0

var _session: Session
var _player: InteractPlayer
var _table: Table
var _backdrop := ColorRect.new()
var _page := VBoxContainer.new()
var _scroller := ScrollContainer.new()
var _note := Label.new()
var _reset := Button.new()
var _capturing: Cell
var _capture_id := 0
var _is_reset_asked := false

# What to put back.
var _was_paused: bool
var _old_mouse_mode: Input.MouseMode
var _old_focus: Control


func _init(session: Session, player: InteractPlayer) -> void:
	_session = session
	_player = player
	name = "InteractRebindScreen"
	layer = 128
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	_was_paused = get_tree().paused
	_old_mouse_mode = Input.mouse_mode
	_old_focus = get_viewport().gui_get_focus_owner()
	get_tree().paused = true
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_session.set_resting(true)

	_build()
	_show_help()
	_fit()
	get_viewport().size_changed.connect(_fit)
	_session.event_received.connect(_on_event)
	get_viewport().gui_focus_changed.connect(_on_focus_changed)
	_focus_first()
	# Before the rows have their places, following the focus would scroll to a wrong one.
	_scroller.follow_focus = true


func _exit_tree() -> void:
	get_viewport().gui_focus_changed.disconnect(_on_focus_changed)
	_session.set_resting(false)
	get_tree().paused = _was_paused
	Input.mouse_mode = _old_mouse_mode
	if is_instance_valid(_old_focus) and _old_focus.is_visible_in_tree():
		_old_focus.grab_focus()


## Godot's own ui_accept and ui_cancel have no buttons of a pad.
func _input(event: InputEvent) -> void:
	var focused := get_viewport().gui_get_focus_owner() as BaseButton
	if _capturing:
		get_viewport().set_input_as_handled()
	elif event.is_action_pressed("ui_cancel") or _is_press_of(event, JOY_BUTTON_B):
		get_viewport().set_input_as_handled()
		queue_free()
	elif focused and _is_press_of(event, JOY_BUTTON_A):
		get_viewport().set_input_as_handled()
		_press(focused)
	elif focused is Cell and _is_removal(event):
		get_viewport().set_input_as_handled()
		_remove(focused)


func _unhandled_input(_event: InputEvent) -> void:
	get_viewport().set_input_as_handled()


func _build() -> void:
	_backdrop.color = Color(0.2, 0.22, 0.27)
	_backdrop.mouse_filter = Control.MOUSE_FILTER_STOP
	add_child(_backdrop)
	_backdrop.add_child(_page)
	_page.add_theme_constant_override("separation", 8)

	var title := Label.new()
	title.text = "Controls"
	if _session.players.size() > 1:
		title.text = tr("Controls of player %d") % _player.number
	title.add_theme_font_size_override("font_size", 24)
	_page.add_child(title)
	_build_table()
	_build_footer()


func _build_table() -> void:
	_table = Table.new(_session, _player)
	if _table.cells.is_empty():
		push_warning(
			(
				"Interact: there is nothing to rebind, as ui_* actions stay Godot's own. "
				+ "Add actions for the gameplay in Project Settings, under Input Map."
			)
		)
	_table.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_table.cell_chosen.connect(_capture)
	_table.toggle_chosen.connect(_set_toggle)
	_table.minimum_size_changed.connect(_fit)
	for cell in _table.cells:
		cell.gui_input.connect(_on_cell_input.bind(cell))
	_scroller.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroller.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_scroller.add_child(_table)
	_page.add_child(_table.header)
	_page.add_child(_scroller)


func _build_footer() -> void:
	_note.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_note.max_lines_visible = 3
	_note.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_note.add_theme_font_size_override("font_size", 14)
	_reset.text = "Reset all"
	_reset.pressed.connect(_on_reset_pressed)
	_reset.focus_exited.connect(_forget_reset)
	var done := Button.new()
	done.text = "Done"
	done.pressed.connect(queue_free)
	var footer := HBoxContainer.new()
	footer.custom_minimum_size.y = 46
	footer.add_child(_note)
	for button: Button in [_reset, done]:
		button.custom_minimum_size = Vector2(96, 0)
		footer.add_child(button)
	_page.add_child(footer)


## Centres the page, and scales it down if the viewport is too small for it.
func _fit() -> void:
	var room := get_viewport().get_visible_rect().size
	var width := _table.get_combined_minimum_size().x + MARGIN
	var factor := minf(room.x / (width + 2 * MARGIN), room.y / LEAST_HEIGHT)
	scale = Vector2.ONE * minf(factor, 1)
	_backdrop.size = room / scale
	_page.size = Vector2(width, _backdrop.size.y - 2 * MARGIN)
	_page.position = Vector2(roundf((_backdrop.size.x - width) / 2), MARGIN)


func _show_help() -> void:
	_note.text = (
		"Choose a binding to change it. "
		+ "Delete, a right click or the controller's left face button removes it."
	)


func _is_press_of(event: InputEvent, button: JoyButton) -> bool:
	return event is InputEventJoypadButton and event.pressed and event.button_index == button


func _is_removal(event: InputEvent) -> bool:
	if event is InputEventKey:
		return event.pressed and not event.echo and event.keycode in [KEY_DELETE, KEY_BACKSPACE]
	return _is_press_of(event, JOY_BUTTON_X)


func _press(button: BaseButton) -> void:
	if button.toggle_mode:
		button.button_pressed = not button.button_pressed
	else:
		button.pressed.emit()


func _on_cell_input(event: InputEvent, cell: Cell) -> void:
	if event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_RIGHT:
			_remove(cell)


func _on_event(event: Dictionary) -> void:
	if event.event == "reply" and event.id == _capture_id:
		_finish_capture(event.get("result"))
	elif event.event in ["bindings.changed", "device.added", "device.used"] and not _capturing:
		_table.refresh()


## The game's own controls lie under the screen, where Tab could reach them.
func _on_focus_changed(control: Control) -> void:
	if not is_ancestor_of(control):
		_focus_first.call_deferred()


func _focus_first() -> void:
	if _table.cells:
		_table.cells[0].grab_focus()
	else:
		_reset.grab_focus()


func _capture(cell: Cell) -> void:
	_capturing = cell
	cell.icon = null
	cell.text = "…"
	var request := tr("Press a button or move a stick for %s, or wait to cancel.")
	if cell.is_for_keys:
		request = tr("Press a key or a mouse button for %s. Escape cancels.")
	_note.text = request % tr(_table.labels[cell.action])

	var parameters := {"player": _player.number, "timeout": CAPTURE_SECONDS}
	_capture_id = Library.send("binding.capture", parameters)
	if _capture_id == 0:
		_finish_capture(null)


## `captured` is null if the player has pressed nothing.
func _finish_capture(captured: Variant) -> void:
	_show_help()
	# A device of the other column cancels, so that a pad alone can get out.
	if captured and Cell.is_keys(captured["class"]) == _capturing.is_for_keys:
		_replace(_capturing, captured["class"], captured.inputs)
	# The service may have heard the press before the window has, and it must not work the screen.
	await get_tree().process_frame
	_capturing = null
	_table.refresh()


func _replace(cell: Cell, device_class: String, inputs: String) -> void:
	var old_class := cell.device_class
	var old_slot := cell.slot
	if device_class == old_class:
		_save(device_class, cell.action, inputs, old_slot)
	elif _save(device_class, cell.action, inputs, SLOT_PAST_THE_LAST) and old_class:
		_save(old_class, cell.action, "", old_slot)


func _remove(cell: Cell) -> void:
	if cell.device_class:
		_save(cell.device_class, cell.action, "", cell.slot)


func _set_toggle(action: String, on: bool) -> void:
	_save("settings", action + ".toggle", str(on))


## Returns false if the line was refused. The note says why, or names what shares the input.
func _save(section: String, key: String, value: String, slot: Variant = null) -> bool:
	var line := {"class": section, "action": key, "inputs": value, "slot": slot}
	var result := _change("binding.set", line)
	var others: PackedStringArray = []
	for conflict: Dictionary in result.get("conflicts", []):
		if conflict.action in _table.labels and value:
			others.append(tr(_table.labels[conflict.action]))
	if others:
		_note.text = tr("That also works: %s") % ", ".join(others)
	return not result.is_empty()


func _change(method: String, parameters: Dictionary) -> Dictionary:
	var reply := Library.request(method, parameters.merged({"player": _player.number}))
	if reply.has("error"):
		_note.text = reply.error.message
	_table.refresh()
	return reply.get("result", {})


func _on_reset_pressed() -> void:
	if not _is_reset_asked:
		_is_reset_asked = true
		_note.text = "Choose it again to put all controls back as the game has them."
		return
	_forget_reset()
	_change("binding.reset", {})
	for action in _table.labels:
		var toggle := {"class": "settings", "action": action + ".toggle", "exact": true}
		Library.request("binding.reset", toggle.merged({"player": _player.number}))
	_table.refresh()


func _forget_reset() -> void:
	if _is_reset_asked:
		_is_reset_asked = false
		_show_help()
