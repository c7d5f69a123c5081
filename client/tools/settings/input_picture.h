/* Shows the picture of a key or a button, as libinteract draws it for games. */
#pragma once

/* Adds it to the view, in a size that follows the text's. `name` is for a screen reader. */
void show_input_picture(const char *picture, const char *name);
