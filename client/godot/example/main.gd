extends Node2D
## Two players join, and each moves a disc.

const COLORS: Array[Color] = [Color8(240, 96, 88), Color8(88, 184, 255)]
const HINTS: Dictionary[StringName, String] = {
	&"grow": "Grow", &"shrink": "Shrink", &"run": "Run", &"controls": "Controls"
}
const SPEED := 200.0
const DASH := 80.0
const SMALL := 16.0

var _places: Array[Vector2] = [Vector2(200, 280), Vector2(600, 280)]
var _radii: Array[float] = [SMALL, SMALL]


func _ready() -> void:
	Interact.player_joined.connect(
		func(player: InteractPlayer) -> void: player.play_haptic("success")
	)


func _process(delta: float) -> void:
	for player in Interact.get_players():
		_play(player, player.number - 1, delta)
	queue_redraw()


func _draw() -> void:
	for player in Interact.get_players():
		var index := player.number - 1
		var corner := Vector2(24 + 400 * index, 24)
		if player.is_joined:
			draw_circle(_places[index], _radii[index], COLORS[index])
			_draw_hints(player, corner)
		else:
			_write("Player %d: press anything to join" % player.number, corner)


func _play(player: InteractPlayer, index: int, delta: float) -> void:
	var direction := player.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	_places[index] += direction * SPEED * (1 + player.get_action_strength(&"run")) * delta
	if player.is_action_just_pressed(&"dash"):
		_places[index] += direction * DASH
	_places[index] = _places[index].clamp(Vector2.ZERO, get_viewport_rect().size)

	if player.is_action_just_pressed(&"grow"):
		_radii[index] += 8
		player.play_haptic("bump")
	if player.is_action_just_pressed(&"shrink"):
		_radii[index] = SMALL
	if player.is_action_just_pressed(&"controls"):
		Interact.show_rebind_screen(player.number)


func _draw_hints(player: InteractPlayer, corner: Vector2) -> void:
	for action in HINTS:
		_write(HINTS[action], corner)
		var icon := player.get_icon(action, 28)
		if icon:
			draw_texture(icon, corner + Vector2(90, 0))
		corner.y += 34


func _write(text: String, corner: Vector2) -> void:
	draw_string(ThemeDB.fallback_font, corner + Vector2(0, 20), text)
