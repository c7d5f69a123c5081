@tool
extends RefCounted
## The project settings under "interact/".

## Each has its default, and perhaps a hint for the editor with its text.
## The editor would hide one that is called "script".
const TABLE: Dictionary[String, Array] = {
	"app": [""],
	"players": [1, PROPERTY_HINT_RANGE, "1,64"],
	"assign": [0, PROPERTY_HINT_ENUM, "Auto,Join,Manual,Spread"],
	"action_script": ["", PROPERTY_HINT_FILE_PATH, "*.lua"],
	"bindings": ["", PROPERTY_HINT_FILE_PATH, "*.ini"],
	"left_to_godot": ["ui_*"],
	"rest_while_typing": [true],
}


static func declare() -> void:
	for setting in TABLE:
		var row := TABLE[setting]
		var info := {"name": "interact/" + setting, "type": typeof(row[0])}
		if row.size() > 1:
			info.merge({"hint": row[1], "hint_string": row[2]})
		if not ProjectSettings.has_setting(info.name):
			ProjectSettings.set_setting(info.name, row[0])
		ProjectSettings.set_initial_value(info.name, row[0])
		ProjectSettings.set_as_basic(info.name, true)
		ProjectSettings.add_property_info(info)


static func get_value(setting: String) -> Variant:
	return ProjectSettings.get_setting("interact/" + setting, TABLE[setting][0])


## Returns the game's id. Unless one is set, it is made of the project's name.
static func get_app() -> String:
	var app: String = get_value("app")
	if app:
		return app
	var title: String = ProjectSettings.get_setting("application/config/name")
	return "godot." + to_identifier(title).to_lower()


## Returns as much of the project's name as Interact takes for a title.
static func get_title() -> String:
	const MAX_BYTES := 128
	var title: String = ProjectSettings.get_setting("application/config/name")
	title = title.left(MAX_BYTES)
	while title.to_utf8_buffer().size() > MAX_BYTES:
		title = title.left(-1)
	return title


## Returns a name that Interact takes. It depends on nothing but the text, since players' files
## store it.
static func to_identifier(text: String) -> String:
	const MAX_LENGTH := 100
	var identifier := RegEx.create_from_string("[^A-Za-z0-9_]").sub(text, "_", true)
	var is_ascii := text.to_utf8_buffer().size() == text.length()
	if is_ascii and text.length() <= MAX_LENGTH:
		return identifier
	return "%s_%x" % [identifier.left(MAX_LENGTH), text.hash()]
