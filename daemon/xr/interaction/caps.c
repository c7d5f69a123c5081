#include "caps.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"

/* Keys that a file gives by name: those that do more than type, and INI's special characters. */
static const struct named_cap {
    const char *name;
    const char *text;
    const char *label;
    enum cap_kind kind;
    float width;
} named_caps[] = {
    {"shift", "", "Shift", CAP_SHIFT, 2},   {"backspace", "\b", "Back", CAP_BACKSPACE, 2},
    {"enter", "\n", "Enter", CAP_ENTER, 2}, {"space", " ", "Space", CAP_TEXT, 6},
    {"semicolon", ";", ";", CAP_TEXT, 1},   {"hash", "#", "#", CAP_TEXT, 1},
    {"quote", "\"", "\"", CAP_TEXT, 1},     {"apostrophe", "'", "'", CAP_TEXT, 1},
};

static struct named_cap name_cap(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(named_caps); i++) {
        if (ascii_case_equal(word, named_caps[i].name))
            return named_caps[i];
    }
    return (struct named_cap){word, word, word, CAP_TEXT, 1};
}

/*
 * Reads a row's keys into the layout from `first` on, and returns the index after the last. Level 0
 * is plain and level 1 is shifted; a plain key serves for both until a shifted one replaces it.
 */
static size_t read_row(const struct ini_line *line, size_t level, struct cap_layout *layout,
                       size_t first, struct problems *problems, const char *file)
{
    char words[MAX_INI_LINE + 1];
    snprintf(words, sizeof words, "%s", line->value);
    char *rest;
    size_t at = first;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (at == MAX_CAPS) {
            problems_add(problems, file, line->line, "past the limit of 128 keys");
            break;
        }
        if (strlen(word) >= CAP_TEXT_SIZE) {
            problems_add(problems, file, line->line,
                         "a key types 31 bytes at most; spaces separate keys");
            break;
        }
        struct named_cap named = name_cap(word);
        struct cap *cap = &layout->caps[at++];
        if (level == 0)
            *cap = (struct cap){.kind = named.kind, .width = named.width};
        else if (cap->kind != named.kind)
            problems_add(problems, file, line->line,
                         "shift, backspace and enter must be where they are in [rows]");
        for (size_t above = level; above < 2; above++) {
            snprintf(cap->texts[above], CAP_TEXT_SIZE, "%s", named.text);
            snprintf(cap->labels[above], CAP_TEXT_SIZE, "%s", named.label);
        }
    }
    return at;
}

/* Rows are centred, each under the last. */
static void place_row(struct cap_layout *layout, size_t first)
{
    float width = 0;
    for (size_t i = first; i < layout->count; i++)
        width += layout->caps[i].width;
    layout->width = fmaxf(layout->width, width);
    layout->height++;
    float left = -width / 2;
    for (struct cap *cap = &layout->caps[first]; cap < &layout->caps[layout->count]; cap++) {
        cap->left = left;
        cap->bottom = -layout->height;
        left += cap->width;
    }
}

static void add_row(const struct ini_file *file, const struct ini_line *line,
                    struct cap_layout *layout, struct problems *problems)
{
    size_t first = layout->count;
    layout->count = read_row(line, 0, layout, first, problems, file->file);
    const struct ini_line *shifted = ini_find(file, "shifted", line->key);
    if (shifted && read_row(shifted, 1, layout, first, problems, file->file) != layout->count)
        problems_add(problems, file->file, shifted->line,
                     "this row must have as many keys as it has in [rows]");
    if (layout->count == first && problems->mistakes.count == 0)
        problems_add(problems, file->file, line->line, "this row has no keys");
    place_row(layout, first);
}

bool cap_layout_read(const struct ini_file *file, struct cap_layout *out_layout,
                     struct failure *failure)
{
    *out_layout = (struct cap_layout){0};
    struct problems problems = {0};
    for (size_t i = 0; i < file->problems.mistakes.count; i++)
        problems_add_message(&problems, file->problems.mistakes.messages[i]);
    for (size_t i = 0; i < file->count && problems.mistakes.count == 0; i++) {
        const struct ini_line *line = &file->lines[i];
        if (ini_find(file, line->section, line->key) != line)
            problems_add(&problems, file->file, line->line, "a later row has the same name");
        else if (strcmp(line->section, "rows") == 0)
            add_row(file, line, out_layout, &problems);
        else if (strcmp(line->section, "shifted") != 0)
            problems_add(&problems, file->file, line->line, "a row is in [rows] or [shifted]");
        else if (!ini_find(file, "rows", line->key))
            problems_add(&problems, file->file, line->line, "[rows] has no row of this name");
    }
    for (size_t i = 0; i < out_layout->count; i++)
        out_layout->caps[i].bottom += out_layout->height / 2;
    if (problems_check(&problems, failure) && out_layout->count > 0)
        return true;
    if (failure->code == FAILURE_NONE)
        fail(failure, FAILURE_INVALID, "%s: there is no key in [rows]", file->file);
    failure->code = FAILURE_INVALID;
    return false;
}

bool cap_layouts_are_alike(const struct cap_layout *a, const struct cap_layout *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (a->caps[i].bottom != b->caps[i].bottom)
            return false;
        if (memcmp(a->caps[i].labels, b->caps[i].labels, sizeof a->caps[i].labels) != 0)
            return false;
    }
    return true;
}
