extends RefCounted
## The way to the extension's functions, which extension/functions.c lists. It goes by their names,
## so that the scripts also load on a system for which there is no extension.

const CLASS := &"InteractExtension"


static func is_present() -> bool:
	return ClassDB.class_exists(CLASS)


## Returns null if there is no extension, or if the function needs a session and there is none.
static func run(function: StringName, arguments: Array = []) -> Variant:
	if not is_present():
		return null
	return ClassDB.callv(&"class_call_static", [CLASS, function] + arguments)


## Waits for a method of the protocol. The reply has "result", or "error" with "code" and "message".
static func request(method: String, parameters: Dictionary) -> Dictionary:
	var reply: Variant = run(&"request", [method, parameters])
	if reply is Dictionary:
		return reply
	return refuse(method)


## Calls a method without waiting. Returns the id of the event "reply" that will come, or 0.
static func send(method: String, parameters: Dictionary) -> int:
	var id: Variant = run(&"send", [method, parameters])
	if id is int:
		return id
	return 0


## Calls a method without waiting. A refusal comes later, as an event.
static func notify(method: String, parameters: Dictionary) -> void:
	run(&"notify", [method, parameters])


## Returns the reply to a method that could not be called.
static func refuse(method: String) -> Dictionary:
	return {"error": {"code": "disconnected", "message": "%s could not be called" % method}}


## Reports the error of a reply, if it has one.
static func succeeded(reply: Dictionary) -> bool:
	if reply.has("error"):
		push_error("Interact: %s" % reply.error.message)
	return not reply.has("error")
