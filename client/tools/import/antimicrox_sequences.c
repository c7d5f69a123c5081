#include "antimicrox_sequences.h"

#include "alloc.h"
#include "ascii.h"
#include "key_tables.h"
#include "keystrokes.h"
#include "text.h"
#include "text_stream.h"

/* The limits of a macro. */
enum {
    MAX_STEPS = 64,
    MAX_PRESSES = 128,
    MAX_SECONDS = 60,
    MAX_BYTES = 4000,
};

static const double GAP = 0.02; /* seconds between two steps that have a key in common */

static struct node *find_slot(struct node *node)
{
    while (node && !node->is_binding)
        node = node->next;
    return node;
}

struct node *slot_first(const struct node *parent)
{
    return find_slot(node_first(node_find(parent, "slots")));
}

struct node *slot_next(const struct node *slot)
{
    return find_slot(slot->next);
}

bool slot_is(const struct node *slot, const char *mode)
{
    return ascii_case_equal(node_peek(slot, "mode"), mode);
}

unsigned long slot_code(const struct node *slot)
{
    const char *text = node_peek(slot, "code");
    return strtoul(text, NULL, ascii_case_starts_with(text, "0x") ? 16 : 10);
}

bool slot_action(const struct profile *profile, const struct node *slot, char out_action[WORD_SIZE])
{
    static const char *const buttons[] = {
        NULL,          "button/left", "button/middle", "button/right", "scroll.up",
        "scroll.down", "scroll.left", "scroll.right",  "button/back",  "button/forward",
    };
    static const char *const movements[] = {NULL, "up", "down", "left", "right"};
    unsigned long code = slot_code(slot);
    if (slot_is(slot, "keyboard") && profile->has_x11_keycodes)
        return key_from_x11(code, out_action);
    if (slot_is(slot, "keyboard") && profile->has_us_keys && key_from_qt(NULL, code, out_action))
        return true;
    if (slot_is(slot, "keyboard"))
        return key_from_qt(profile->keys, code, out_action);
    if (slot_is(slot, "mousebutton") && code > 0 && code < COUNT_OF(buttons))
        return snprintf(out_action, WORD_SIZE, "mouse/%s", buttons[code]) > 0;
    if (slot_is(slot, "mousemovement") && code > 0 && code < COUNT_OF(movements))
        return snprintf(out_action, WORD_SIZE, "mouse/relative_move.%s", movements[code]) > 0;
    return false;
}

void slot_carry(struct notes *notes, struct node *slot)
{
    static const char *const parts[] = {"code", "mode", "text", NULL};
    notes_carry(notes, slot);
    node_pass_over(slot, parts);
    for (struct node *part = slot_first(slot); part && slot_is(slot, "mix"); part = slot_next(part))
        slot_carry(notes, part);
}

void slot_leave_out(struct notes *notes, struct node *slot)
{
    if (slot_is(slot, "execute"))
        notes_add(notes, IMPORT_LEFT_OUT, slot,
                  "Running the program \"%.200s\". An import never runs a command.",
                  node_peek(slot, "path"));
    else if (slot_is(slot, "loadprofile"))
        notes_add(notes, IMPORT_LEFT_OUT, slot, "Loading the profile \"%.200s\".",
                  node_peek(slot, "profile"));
    else if (slot_is(slot, "keyboard"))
        notes_add(notes, IMPORT_LEFT_OUT, slot,
                  "A key that was not found on your keyboard, with the code %.20s. "
                  "Bind it by its position.",
                  node_peek(slot, "code"));
    else
        notes_add(notes, IMPORT_LEFT_OUT, slot,
                  "A slot of the kind \"%.40s\", with the code %.20s.", node_peek(slot, "mode"),
                  node_peek(slot, "code"));
}

static bool is_timing(const struct node *slot)
{
    return slot_is(slot, "pause") || slot_is(slot, "delay") || slot_is(slot, "keypress") ||
           slot_is(slot, "textentry");
}

bool sequence_is_needed(struct node *first, const struct node *end)
{
    for (struct node *slot = first; slot != end; slot = slot_next(slot)) {
        if (is_timing(slot))
            return true;
    }
    return false;
}

bool slot_is_step(const struct profile *profile, const struct node *slot)
{
    char action[WORD_SIZE];
    if (!slot_is(slot, "mix"))
        return is_timing(slot) || slot_action(profile, slot, action);
    for (struct node *part = slot_first(slot); part; part = slot_next(part)) {
        if (!slot_action(profile, part, action))
            return false;
    }
    return true;
}

struct sequence {
    const struct profile *profile;
    struct text_stream *stream;
    struct chord_of_keys down;
    struct chord_of_keys before; /* those of the last step, if they have been let go */
    double press_time;
    size_t step_count;
    size_t press_count;
    double seconds;
    bool is_valid;
};

static void write_step(struct sequence *sequence, const struct chord_of_keys *keys, double seconds)
{
    if (sequence->step_count++ > 0)
        text_put(sequence->stream, ", ");
    chord_of_keys_write(keys, seconds, sequence->stream);
    sequence->press_count += keys->count;
    sequence->seconds += seconds + 0.01; /* a step is rounded up to that at most */
    sequence->before.count = 0;
}

static void write_wait(struct sequence *sequence, double seconds)
{
    write_step(sequence, &(struct chord_of_keys){0}, seconds);
}

static void hold_keys(struct sequence *sequence, double seconds)
{
    bool repeats = false;
    for (size_t i = 0; i < sequence->down.count; i++)
        repeats |= chord_of_keys_has(&sequence->before, sequence->down.actions[i]);
    if (repeats)
        write_wait(sequence, GAP);
    write_step(sequence, &sequence->down, seconds);
}

static void press_keys(struct sequence *sequence, double seconds)
{
    if (sequence->down.count == 0)
        return;
    hold_keys(sequence, seconds);
    sequence->before = sequence->down;
    sequence->down.count = 0;
}

static void type_text(struct sequence *sequence, const char *text)
{
    press_keys(sequence, sequence->press_time);
    notes_add(sequence->profile->notes, IMPORT_CHANGED, NULL,
              "It types \"%.100s\" with the keys of the keyboard layout that you have now.", text);
    while (*text && sequence->is_valid && sequence->step_count <= MAX_STEPS) {
        struct keystroke stroke;
        size_t length = keystroke_find(sequence->profile->keys, text, &stroke);
        sequence->is_valid = length > 0;
        if (!sequence->is_valid)
            return;
        text += length;
        if (stroke.modifier)
            chord_of_keys_add(&sequence->down, stroke.modifier);
        chord_of_keys_add(&sequence->down, stroke.action);
        press_keys(sequence, GAP);
    }
}

/* A pause lets go of the keys before it, and a delay keeps them down. */
static void add_slot(struct sequence *sequence, const struct node *slot)
{
    double seconds = (double)slot_code(slot) / 1000;
    char action[WORD_SIZE];
    if (slot_is(slot, "pause")) {
        press_keys(sequence, sequence->press_time);
        if (seconds > 0)
            write_wait(sequence, seconds);
    } else if (slot_is(slot, "delay")) {
        hold_keys(sequence, seconds);
    } else if (slot_is(slot, "keypress")) {
        press_keys(sequence, sequence->press_time);
        sequence->press_time = seconds;
    } else if (slot_is(slot, "textentry")) {
        type_text(sequence, node_peek(slot, "text"));
    } else if (slot_action(sequence->profile, slot, action)) {
        sequence->is_valid &= chord_of_keys_add(&sequence->down, action);
    } else {
        for (struct node *part = slot_first(slot); part; part = slot_next(part))
            add_slot(sequence, part);
    }
}

char *sequence_write(const struct profile *profile, struct node *first, const struct node *end)
{
    struct sequence sequence = {
        .profile = profile,
        .stream = text_open(),
        .press_time = profile->press_time,
        .is_valid = true,
    };
    for (struct node *slot = first; slot != end; slot = slot_next(slot)) {
        if (slot_is_step(profile, slot))
            add_slot(&sequence, slot);
    }
    if (sequence.down.count > 0)
        notes_add(profile->notes, IMPORT_CHANGED, NULL,
                  "The last keys of its sequence are pressed briefly, however long you hold it.");
    press_keys(&sequence, sequence.press_time);
    char *steps = text_close(sequence.stream);
    if (sequence.is_valid && sequence.step_count <= MAX_STEPS && strlen(steps) <= MAX_BYTES &&
        sequence.press_count <= MAX_PRESSES && sequence.seconds <= MAX_SECONDS)
        return steps;
    free(steps);
    return NULL;
}
