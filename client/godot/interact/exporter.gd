@tool
extends EditorExportPlugin
## Packs the action script and the bindings, which Godot would leave out as they are no resources.

const Settings := preload("settings.gd")


func _get_name() -> String:
	return "Interact"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	for setting: String in ["action_script", "bindings"]:
		var path: String = Settings.get_value(setting)
		if path:
			add_file(path, FileAccess.get_file_as_bytes(path), false)
