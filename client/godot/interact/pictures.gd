extends RefCounted
## Draws the pictures of keys and buttons, each once.

const Library := preload("library.gd")

const MAX_KEPT := 256

var _textures: Dictionary[Array, Texture2D] = {}


## Returns null if there is nothing to draw.
func get_texture(picture: String, height: int) -> Texture2D:
	var key := [picture, height]
	if key not in _textures:
		if _textures.size() >= MAX_KEPT:
			_textures.clear()
		_textures[key] = _draw(picture, height)
	return _textures[key]


func _draw(picture: String, height: int) -> Texture2D:
	var pixels: Variant = Library.run(&"draw", [picture, height])
	if not pixels:
		return null
	@warning_ignore("integer_division")
	var width: int = pixels.size() / (4 * height)
	var image := Image.create_from_data(width, height, false, Image.FORMAT_RGBA8, pixels)
	return ImageTexture.create_from_image(image)
