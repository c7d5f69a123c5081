#include "antimicrox_button.h"

#include <math.h>

#include "alloc.h"

int element_take_index(struct node *node, int highest)
{
    return (int)node_take_number(node, "index", 1, highest, 0);
}

void button_move_notes(const struct button *button, const char *words, const char *detail)
{
    struct notes *notes = button->profile->notes;
    const char *comma = *detail ? ", " : "";
    if (button->set == 0)
        notes_move(notes, button->node->line, "%s%s%s", words, comma, detail);
    else
        notes_move(notes, button->node->line, "%s%s%s, in set %d", words, comma, detail,
                   button->set + 1);
}

void button_add_press(struct button *button, const char *modifier, const char *input,
                      double threshold)
{
    struct press *press = &button->presses[button->press_count++];
    *press = (struct press){.mode = button->profile->modes[button->set], .threshold = threshold};
    word_copy(press->modifier, modifier);
    word_copy(press->input, input);
}

void button_list_as(const struct button *button, enum import_note_kind kind, const char *cause)
{
    if (node_has_unread_binding(button->node) || node_find(button->node, "setselect"))
        notes_add(button->profile->notes, kind, button->node, "%s", cause);
    node_take_all(button->node);
}

void button_read_zones(struct button *button, double usual_dead_zone)
{
    button->dead_zone =
        node_take_number(button->node, "deadzone", 0, FULL_PUSH, usual_dead_zone) / FULL_PUSH;
    button->outer_zone = node_take_number(button->node, "maxzone", 0, FULL_PUSH, 32000) / FULL_PUSH;
    button->outer_zone = fmin(fmax(button->outer_zone, button->dead_zone + 0.02), 1);
}
