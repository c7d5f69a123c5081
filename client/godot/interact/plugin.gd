@tool
extends EditorPlugin
## Adds the singleton and the project settings when the add-on is switched on.

const Settings := preload("settings.gd")
const Exporter := preload("exporter.gd")

var _exporter := Exporter.new()


func _enable_plugin() -> void:
	add_autoload_singleton("Interact", "interact.gd")
	# Players' bindings are saved under the id, so it must not follow a later change of name.
	ProjectSettings.set_setting("interact/app", Settings.get_app())
	ProjectSettings.save()
	_list_sections_again()


func _disable_plugin() -> void:
	remove_autoload_singleton("Interact")


func _enter_tree() -> void:
	Settings.declare()
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


## Project Settings lists its sections only as it opens, and the add-on is enabled while it is open.
func _list_sections_again() -> void:
	var editor := EditorInterface.get_base_control()
	for dialog in editor.find_children("*", "ProjectSettingsEditor", true, false):
		dialog.propagate_call(&"update_category_list")
