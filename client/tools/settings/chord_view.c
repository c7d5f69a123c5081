#include "chord_view.h"

#include <interact_icon.h>

#include "chords.h"
#include "devices.h"
#include "input_picture.h"
#include "view.h"

/* A blank with a label on it says no more than the words, which are easier to read. */
static bool is_blank(const char *picture)
{
    return !*picture || g_str_has_prefix(picture, "button:") || g_str_has_prefix(picture, "axis:");
}

/* True for a key, for a button such as A or L1, and for one that has grown to fit its label. */
static bool is_labelled(const char *picture, const char *words)
{
    if (g_str_has_prefix(picture, "key") || strlen(words) <= 2)
        return true;
    const char *first_icon = format("%.*s", (int)strcspn(picture, ";"), picture);
    return interact_icon_width(first_icon, INTERACT_ICON_MAX_HEIGHT) > INTERACT_ICON_MAX_HEIGHT;
}

static void show_input(const char *class_name, const char *input)
{
    const char *picture = input_picture(class_name, input);
    const char *words = describe_input(class_name, input);
    if (!is_blank(picture))
        show_input_picture(picture, words);
    if (is_blank(picture) || !is_labelled(picture, words))
        view_label(words, "");
}

void show_chord_pictures(const char *class_name, const char *text)
{
    const json_t *chord = chord_read(text);
    const json_t *inputs = json_object_get(chord, "inputs");
    view_row(NULL, "pictures");
    if (*chord_press(chord)->word)
        view_label(chord_press(chord)->label, "");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        if (i > 0)
            view_label(chord_joiner(chord), "");
        show_input(class_name, json_string_value(json_array_get(inputs, i)));
    }
    const char *ending = chord_ending(chord);
    if (*ending)
        view_label(ending + strlen(" "), "");
    view_end();
}
