#include "steam_buttons.h"

#include "alloc.h"
#include "ascii.h"
#include "key_tables.h"
#include "steam_names.h"
#include "steam_presets.h"
#include "switches.h"
#include "text.h"
#include "text_stream.h"

/* A binding reads "key_press SPACE, Jump, icon". */
struct binding_text {
    char words[3][WORD_SIZE];
    char label[WORD_SIZE];
};

/* How an activator presses its keys. */
struct activator {
    struct press press;
    bool is_brief; /* however long the button is held */
    bool cycles;
    double turbo;
    double delay;
};

static struct binding_text read_binding(const char *text)
{
    struct binding_text binding = {0};
    for (size_t i = 0; i < COUNT_OF(binding.words); i++) {
        text += strspn(text, " ");
        word_copy(binding.words[i], text);
        binding.words[i][strcspn(binding.words[i], " ,")] = '\0';
        text += strcspn(text, " ,");
    }
    text += strcspn(text, ",");
    if (*text)
        word_copy(binding.label, text + 1 + strspn(text + 1, " "));
    binding.label[strcspn(binding.label, ",")] = '\0';
    return binding;
}

/* Returns words such as `the key F5 ("Save")`, for the caller to free. */
static char *describe(const struct binding_text *binding)
{
    static const char *const nouns[][2] = {
        {"key_press", "the key"},
        {"mouse_button", "the mouse button"},
        {"mouse_wheel", "the wheel's"},
        {"xinput_button", "the pad's"},
        {"controller_action", "Steam's own command"},
        {"game_action", "the game's own Steam action"},
    };
    const char *noun = binding->words[0];
    for (size_t i = 0; i < COUNT_OF(nouns); i++) {
        if (ascii_case_equal(binding->words[0], nouns[i][0]))
            noun = nouns[i][1];
    }
    const char *name = binding->words[ascii_case_equal(binding->words[0], "game_action") ? 2 : 1];
    if (ascii_case_equal(name, "change_preset"))
        return alloc_format("a change to action set %s", binding->words[2]);
    if (*binding->label)
        return alloc_format("%s %s (\"%s\")", noun, name, binding->label);
    return alloc_format("%s %s", noun, name);
}

void steam_leave_out(const struct steam *steam, struct node *node, const char *cause)
{
    if (node->is_binding) {
        struct binding_text binding = read_binding(node->text);
        char *words = describe(&binding);
        notes_add(steam->notes, IMPORT_LEFT_OUT, node, "%s. %s.", words, cause);
        free(words);
    }
    for (struct node *child = node->children; child; child = child->next) {
        if (!node_is(child, "disabled_activators"))
            steam_leave_out(steam, child, cause);
    }
    node->is_read = true;
}

size_t steam_read_mask(const struct steam *steam, struct node *settings,
                       const char *out_buttons[64])
{
    unsigned long long mask = strtoull(node_take(settings, "gyro_ratchet_button_mask"), NULL, 10);
    size_t count = 0;
    for (int bit = 0; bit < 64; bit++) {
        const char *button = steam_mask_button(steam, bit);
        if (mask >> bit & 1 && button)
            out_buttons[count++] = button;
        else if (mask >> bit & 1)
            notes_add(steam->notes, IMPORT_LEFT_OUT, NULL,
                      "Depending on a touch, or on a control that pads do not have.");
    }
    if (count > 1 && node_take_if(settings, "gyro_ratchet_button_requireany_or_all", "1"))
        notes_add(steam->notes, IMPORT_CHANGED, NULL,
                  "Any one of its buttons will do, where Steam wants them all.");
    node_take(settings, "gyro_ratchet_button_requireany_or_all");
    return count;
}

static bool find_action(const struct binding_text *binding, char out_action[WORD_SIZE])
{
    if (ascii_case_equal(binding->words[0], "key_press"))
        return key_from_steam(binding->words[1], out_action);
    const char *output = steam_find_output(binding->words[0], binding->words[1]);
    if (output)
        word_copy(out_action, output);
    return output != NULL;
}

static bool bind_briefly(struct layout *layout, const struct activator *activator,
                         const struct chord_of_keys *keys, const char *label)
{
    struct text_stream *stream = text_open();
    if (activator->delay > 0) {
        chord_of_keys_write(&(struct chord_of_keys){0}, activator->delay, stream);
        text_put(stream, ", ");
    }
    chord_of_keys_write(keys, BRIEF_PRESS, stream);
    char *steps = text_close(stream);
    bool is_bound = layout_bind_macro(layout, &activator->press, steps, 0, label);
    free(steps);
    return is_bound;
}

static bool bind_keys(struct layout *layout, const struct activator *activator,
                      const struct chord_of_keys *keys, const char *label)
{
    if (activator->turbo > 0)
        return layout_bind_turbo(layout, &activator->press, keys, activator->turbo, label);
    /* An axis on the wheel would be a speed, and Steam gives one notch. */
    bool is_notch =
        starts_with(keys->actions[0], "mouse/scroll") && input_is_analog(activator->press.input);
    if (activator->is_brief || is_notch)
        return bind_briefly(layout, activator, keys, label);
    bool is_bound = true;
    for (size_t i = 0; i < keys->count; i++)
        is_bound &= layout_bind(layout, &activator->press, keys->actions[i], label);
    return is_bound;
}

static void translate_command(const struct group *group, const struct press *press,
                              struct node *node)
{
    struct steam *steam = group->steam;
    struct binding_text binding = read_binding(node->text);
    if (steam_translate_switch(group, press, node, binding.words))
        return;
    if (!ascii_case_equal(binding.words[1], "empty_binding") && *binding.words[0])
        steam_leave_out(steam, node, "Interact has no equivalent");
    else
        notes_carry(steam->notes, node);
    /* The press still must not reach the input's other bindings, or the set under a layer. */
    bool is_special = press->kind == PRESS_HOLD || press->kind == PRESS_DOUBLE || *press->modifier;
    if (is_special || steam->layout->modes[group->mode].parent != NO_MODE)
        layout_silence(steam->layout, press);
}

/* Takes the bindings from `first` on, and stops at `end`. */
static void translate_bindings(const struct group *group, const struct activator *activator,
                               struct node *first, const struct node *end)
{
    struct steam *steam = group->steam;
    struct chord_of_keys keys = {0};
    struct node *nodes[MAX_TOGETHER];
    size_t count = 0;
    for (struct node *node = first; node != end; node = node->next) {
        struct binding_text binding = read_binding(node->text);
        char action[WORD_SIZE];
        if (!node->is_binding)
            continue;
        if (activator->cycles && node != first)
            steam_leave_out(steam, node, "Only the first binding of a cycle carries over");
        else if (!find_action(&binding, action))
            translate_command(group, &activator->press, node);
        else if (count < MAX_TOGETHER && chord_of_keys_add(&keys, action))
            nodes[count++] = node;
        else
            layout_refuse(steam->layout, node);
    }
    if (count == 0)
        return;
    bool is_bound = bind_keys(steam->layout, activator, &keys, read_binding(nodes[0]->text).label);
    for (size_t i = 0; i < count; i++) {
        if (is_bound)
            notes_carry(steam->notes, nodes[i]);
        else
            layout_refuse(steam->layout, nodes[i]);
    }
}

static double take_seconds(struct node *settings, const char *name, double fallback)
{
    return node_take_number(settings, name, 0, 10000, fallback * 1000) / 1000;
}

/* Returns false for a kind of activator that has no equivalent. The fallbacks are Steam's. */
static bool read_kind(struct node *node, struct activator *activator)
{
    struct node *settings = node_find(node, "settings");
    struct press *press = &activator->press;
    if (node_is(node, "long_press")) {
        press->kind = PRESS_HOLD;
        press->seconds = take_seconds(settings, "long_press_time", 0.45);
    } else if (node_is(node, "double_press")) {
        press->kind = PRESS_DOUBLE;
        press->seconds = take_seconds(settings, "double_tap_time", 0.19);
    } else if (node_is(node, "release")) {
        press->kind = PRESS_RELEASE;
    } else if (node_is(node, "start_press")) {
        activator->is_brief = true;
    } else if (node_is(node, "soft_press")) {
        double threshold = node_take_number(settings, "activation_threshold", 0, STEAM_FULL, 4096);
        if (press->threshold > 0)
            press->threshold = threshold / STEAM_FULL;
    } else {
        return node_is(node, "full_press") || node_is(node, "chord");
    }
    return true;
}

static void read_delay(struct notes *notes, struct node *settings, struct activator *activator)
{
    double delay = take_seconds(settings, "delay_start", 0);
    if (delay == 0)
        return;
    if (activator->is_brief || activator->press.kind == PRESS_RELEASE) {
        activator->is_brief = true;
        activator->delay = delay;
    } else if (delay <= BRIEF_PRESS || activator->press.toggles || activator->turbo > 0) {
        notes_add(notes, IMPORT_CHANGED, NULL, "It comes at once, and not after %g s.", delay);
    } else {
        activator->is_brief = true;
        activator->delay = delay;
        notes_add(notes, IMPORT_CHANGED, NULL,
                  "Its keys are pressed briefly after their delay, and not held.");
    }
}

static void read_manner(struct notes *notes, struct node *settings, struct activator *activator)
{
    activator->press.toggles = node_take_number(settings, "toggle", 0, 1, 0) > 0;
    activator->is_brief &= !activator->press.toggles;
    activator->cycles = node_take_number(settings, "cycle", 0, 1, 0) > 0;
    double interval = node_take_number(settings, "repeat_rate", 1, 10000, 100);
    if (node_take_number(settings, "hold_repeats", 0, 1, 0) > 0)
        activator->turbo = 1000 / interval;
    read_delay(notes, settings, activator);
}

static void translate_chord(const struct group *group, struct node *node,
                            struct activator *activator)
{
    struct node *settings = node_find(node, "settings");
    const char *buttons[64];
    size_t count = steam_read_mask(group->steam, settings, buttons);
    int number = (int)node_take_number(settings, "chord_button", 0, 1000, 0);
    if (count == 0 && steam_chord_button(group->steam, number))
        buttons[count++] = steam_chord_button(group->steam, number);
    size_t bound = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(buttons[i], activator->press.input) == 0)
            continue;
        word_copy(activator->press.modifier, buttons[i]);
        translate_bindings(group, activator, node_first(node_find(node, "bindings")), NULL);
        bound++;
    }
    if (bound == 0)
        steam_leave_out(group->steam, node, "Its chord needs a control that pads do not have");
}

static void translate_activator(const struct group *group, struct node *node,
                                const struct press *press, bool has_rival)
{
    struct notes *notes = group->steam->notes;
    struct node *settings = node_find(node, "settings");
    struct activator activator = {.press = *press};
    if (!read_kind(node, &activator)) {
        steam_leave_out(group->steam, node, "This kind of press has no equivalent");
        return;
    }
    if (node_take_number(settings, "activator_invert_input", 0, 1, 0) > 0 ||
        node_take_number(settings, "edge_binding_invert", 0, 1, 0) > 0) {
        steam_leave_out(group->steam, node, "Acting while a button is up has no equivalent");
        return;
    }
    read_manner(notes, settings, &activator);
    bool waits = node_take_number(settings, "interruptable", 0, 1, !activator.is_brief) > 0;
    if (!waits && has_rival && activator.press.kind == PRESS_PLAIN && !node_is(node, "chord"))
        notes_add(notes, IMPORT_CHANGED, NULL,
                  "Its plain press gives way to its long, double or chorded press.");
    if (node_is(node, "chord"))
        translate_chord(group, node, &activator);
    else
        translate_bindings(group, &activator, node_first(node_find(node, "bindings")), NULL);
}

void steam_translate_input(const struct group *group, struct node *input, struct press press)
{
    struct activator plain = {.press = press};
    double interval = group_number(group, "hold_repeat_inverval", 1, 10000, 100);
    if (input->is_binding && group_number(group, "hold_repeats", 0, 1, 0) > 0)
        plain.turbo = 1000 / interval;
    if (input->is_binding)
        translate_bindings(group, &plain, input, input->next);

    struct node *activators = node_find(input, "activators");
    bool has_rival = node_find(activators, "long_press") || node_find(activators, "double_press") ||
                     node_find(activators, "chord");
    for (struct node *node = node_first(activators); node; node = node->next)
        translate_activator(group, node, &press, has_rival);
}
