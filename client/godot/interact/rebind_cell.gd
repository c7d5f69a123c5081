extends Button
## A button of the rebind screen, which shows one input of an action.

## The action's name in Interact.
var action: String

## Whether it is in a column for keyboard and mouse, or in one for all other devices.
var is_for_keys: bool

## The class of its input, or "" if it has none.
var device_class := ""

## Which of the action's inputs of that class it is, from 1.
var slot := 0


static func is_keys(class_to_test: String) -> bool:
	return class_to_test in ["keyboard", "mouse"]


func _init(action_name: String, for_keys: bool) -> void:
	action = action_name
	is_for_keys = for_keys
	custom_minimum_size = Vector2(104, 40)
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER


## Only the first empty cell of a column invites an addition.
func show_nothing(is_first: bool) -> void:
	device_class = ""
	slot = 0
	icon = null
	text = "+" if is_first else ""
	tooltip_text = ""
	accessibility_name = tr("Add a binding")


func show_input(input_class: String, input_slot: int, prompt: String, picture: Texture2D) -> void:
	device_class = input_class
	slot = input_slot
	icon = picture
	text = ""
	if not picture:
		text = prompt
	tooltip_text = prompt
	accessibility_name = prompt
