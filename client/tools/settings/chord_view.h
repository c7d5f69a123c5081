/* Shows a chord with the pictures of its inputs, as a game's prompts have them. */
#pragma once

/*
 * Adds a row to the view. It says what describe_chord() does, which a screen reader must be given.
 */
void show_chord_pictures(const char *class_name, const char *text);
