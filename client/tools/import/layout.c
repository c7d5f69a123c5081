#include "layout.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "c_numbers.h"
#include "text_stream.h"
#include "utf8.h"

enum {
    MAX_INPUTS_OF_ACTION = 32, /* so that its line stays within the limit of an INI file */
    MAX_NAME_FROM_TITLE = 24,
};

struct layout *layout_create(struct notes *notes)
{
    struct layout *layout = alloc_zeroed(1, sizeof *layout);
    layout->notes = notes;
    layout->modes[BASE_MODE].parent = NO_MODE;
    layout->mode_count = 1;
    return layout;
}

void layout_destroy(struct layout *layout)
{
    for (size_t i = 0; i < layout->macro_count; i++)
        free(layout->macros[i].steps);
    free(layout);
}

void word_copy(char out_word[WORD_SIZE], const char *text)
{
    size_t length = strnlen(text, WORD_SIZE - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memmove(out_word, text, length);
    out_word[length] = '\0';
    utf8_make_printable(out_word);
}

/* "Web Navigation" becomes "web-navigation". */
static void make_name(const char *title, char out_name[MAX_NAME_FROM_TITLE + 1])
{
    size_t length = 0;
    for (; *title && length < MAX_NAME_FROM_TITLE; title++) {
        char letter = ascii_to_lower(*title);
        if (strchr("abcdefghijklmnopqrstuvwxyz0123456789", letter))
            out_name[length++] = letter;
        else if (length > 0 && out_name[length - 1] != '-')
            out_name[length++] = '-';
    }
    if (length > 0 && out_name[length - 1] == '-')
        length--;
    out_name[length] = '\0';
}

int layout_add_mode(struct layout *layout, const char *title, int parent)
{
    if (layout->mode_count == MAX_LAYOUT_MODES)
        return NO_MODE;
    char name[MAX_NAME_FROM_TITLE + 1];
    make_name(title, name);
    bool is_taken = false;
    for (int i = 0; i < layout->mode_count; i++)
        is_taken |= strcmp(layout->modes[i].name, name) == 0;

    struct layout_mode *mode = &layout->modes[layout->mode_count];
    mode->parent = parent;
    word_copy(mode->title, title);
    word_copy(mode->name, name);
    if (is_taken)
        snprintf(mode->name, sizeof mode->name, "%s_%d", *name ? name : "mode", layout->mode_count);
    return layout->mode_count++;
}

int layout_set_of(const struct layout *layout, int mode)
{
    while (layout->modes[mode].parent != NO_MODE)
        mode = layout->modes[mode].parent;
    return mode;
}

static bool is_same_press(const struct press *a, const struct press *b)
{
    return strcmp(a->input, b->input) == 0 && strcmp(a->modifier, b->modifier) == 0 &&
           a->kind == b->kind && a->seconds == b->seconds && a->toggles == b->toggles;
}

bool layout_bind(struct layout *layout, const struct press *press, const char *action,
                 const char *label)
{
    size_t input_count = 0;
    for (size_t i = 0; i < layout->binding_count; i++) {
        const struct layout_binding *other = &layout->bindings[i];
        if (other->press.mode != press->mode || strcmp(other->action, action) != 0)
            continue;
        if (is_same_press(&other->press, press))
            return true;
        input_count++;
    }
    if (layout->binding_count == MAX_LAYOUT_BINDINGS || input_count == MAX_INPUTS_OF_ACTION)
        return false;
    struct layout_binding *binding = &layout->bindings[layout->binding_count++];
    binding->press = *press;
    word_copy(binding->action, action);
    word_copy(binding->label, label);
    if (press->threshold > 0 && !strchr(action, '.'))
        layout_option(layout, press->mode, action, "threshold", fmax(press->threshold, 0.02));
    return true;
}

bool layout_bind_macro(struct layout *layout, const struct press *press, const char *steps,
                       double turbo, const char *label)
{
    size_t index = 0;
    while (index < layout->macro_count && (strcmp(layout->macros[index].steps, steps) != 0 ||
                                           layout->macros[index].turbo != turbo))
        index++;
    if (index == MAX_LAYOUT_MACROS)
        return false;
    char action[WORD_SIZE];
    snprintf(action, sizeof action, "macro/m%zu", index + 1);
    if (!layout_bind(layout, press, action, label))
        return false;
    if (index == layout->macro_count)
        layout->macros[layout->macro_count++] = (struct layout_macro){alloc_text(steps), turbo};
    if (turbo > 0)
        layout_option(layout, press->mode, action, "turbo", turbo);
    return true;
}

bool layout_silence(struct layout *layout, const struct press *press)
{
    struct press plain = *press;
    plain.threshold = 0;
    return layout_bind(layout, &plain, "macro/nothing", "");
}

/* The option `turbo` on a key itself would repeat it for all of its inputs. */
bool layout_bind_turbo(struct layout *layout, const struct press *press,
                       const struct chord_of_keys *keys, double rate, const char *label)
{
    rate = fmin(rate, 50);
    struct text_stream *stream = text_open();
    chord_of_keys_write(keys, 0.5 / rate, stream);
    char *steps = text_close(stream);
    bool is_bound = layout_bind_macro(layout, press, steps, rate, label);
    free(steps);
    return is_bound;
}

bool layout_switch(struct layout *layout, const struct press *press, enum switch_kind kind,
                   int target)
{
    if (layout->switch_count == MAX_LAYOUT_SWITCHES)
        return false;
    if (press->threshold > 0 && fabs(press->threshold - 0.5) > 0.15)
        notes_add(layout->notes, IMPORT_CHANGED, NULL, "It switches at half of its travel.");
    layout->switches[layout->switch_count++] = (struct layout_switch){*press, kind, target};
    return true;
}

const struct layout_option *layout_find_option(const struct layout *layout, int mode,
                                               const char *action, const char *name)
{
    for (size_t i = 0; i < layout->option_count; i++) {
        const struct layout_option *option = &layout->options[i];
        if (option->mode == mode && strcmp(option->action, action) == 0 &&
            strcmp(option->name, name) == 0)
            return option;
    }
    return NULL;
}

static void set_option(struct layout *layout, int mode, const char *action, const char *name,
                       const char *value)
{
    const struct layout_option *first = layout_find_option(layout, mode, action, name);
    if (first && strcmp(first->value, value) != 0)
        notes_add(layout->notes, IMPORT_CHANGED, NULL,
                  "It shares %s%s%s with another control, so that is %s instead of %s.", action,
                  *action ? "." : "", name, first->value, value);
    if (first)
        return;
    if (layout->option_count == COUNT_OF(layout->options)) {
        notes_add(layout->notes, IMPORT_LEFT_OUT, NULL, "Its %s, since there are too many.", name);
        return;
    }
    struct layout_option *option = &layout->options[layout->option_count++];
    option->mode = mode;
    option->name = name;
    word_copy(option->action, action);
    word_copy(option->value, value);
}

void layout_option(struct layout *layout, int mode, const char *action, const char *name,
                   double value)
{
    char text[WORD_SIZE];
    c_snprintf(text, sizeof text, "%g", round(value * 100) / 100);
    set_option(layout, mode, action, name, text);
}

void layout_flag(struct layout *layout, int mode, const char *action, const char *name, bool value)
{
    set_option(layout, mode, action, name, value ? "yes" : "no");
}

void layout_setting(struct layout *layout, const char *name, const char *value)
{
    set_option(layout, BASE_MODE, "", name, value);
}

void layout_number_setting(struct layout *layout, const char *name, double value)
{
    layout_option(layout, BASE_MODE, "", name, value);
}

bool chord_of_keys_has(const struct chord_of_keys *keys, const char *action)
{
    for (size_t i = 0; i < keys->count; i++) {
        if (strcmp(keys->actions[i], action) == 0)
            return true;
    }
    return false;
}

bool chord_of_keys_add(struct chord_of_keys *keys, const char *action)
{
    if (chord_of_keys_has(keys, action))
        return true;
    if (keys->count == MAX_TOGETHER)
        return false;
    word_copy(keys->actions[keys->count++], action);
    return true;
}

void chord_of_keys_write(const struct chord_of_keys *keys, double seconds,
                         struct text_stream *stream)
{
    if (keys->count == 0)
        text_put(stream, "wait");
    for (size_t i = 0; i < keys->count; i++)
        text_printf(stream, "%s%s", i > 0 ? " + " : "", keys->actions[i]);
    text_printf(stream, " %g", fmax(round(seconds * 1000) / 1000, 0.01));
}

void layout_refuse(struct layout *layout, struct node *binding)
{
    notes_add(layout->notes, IMPORT_LEFT_OUT, binding,
              "A binding past the number of bindings, macros or modes that a game can have.");
}
