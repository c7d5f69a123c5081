#include "layers.h"

#include <assert.h>
#include <string.h>

void layers_push(struct layers *layers, struct ini_file *file)
{
    assert(layers->count < MAX_LAYERS);
    layers->files[layers->count++] = file;
}

struct layers layers_copy(const struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++)
        ini_ref(layers->files[i]);
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (layers->scripts[i])
            ini_ref(layers->scripts[i]);
    }
    return *layers;
}

void layers_finish(struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++)
        ini_unref(layers->files[i]);
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++)
        ini_unref(layers->scripts[i]);
    *layers = (struct layers){0};
}

bool layers_equal(const struct layers *a, const struct layers *b)
{
    if (memcmp(a->scripts, b->scripts, sizeof a->scripts) != 0)
        return false;
    return a->count == b->count &&
           memcmp(a->files, b->files, a->count * sizeof(struct ini_file *)) == 0;
}

void layers_report_repeat(const struct layers *layers, size_t layer, const struct ini_line *line,
                          const char *cause, struct problems *problems)
{
    assert(layer < layers->count);
    if (layer < layers->game_count)
        problems_warn(problems, layers->files[layer]->file, line->line, cause);
    else
        problems_add(problems, layers->files[layer]->file, line->line, cause);
}

struct cursor {
    const struct layers *layers;
    line_filter *counts;
    const void *data;
    size_t file;
    size_t line;
};

static const struct ini_line *next_line(struct cursor *cursor)
{
    for (; cursor->file < cursor->layers->count; cursor->file++, cursor->line = 0) {
        const struct ini_file *file = cursor->layers->files[cursor->file];
        while (cursor->line < file->count) {
            const struct ini_line *line = &file->lines[cursor->line++];
            if (cursor->counts(line, cursor->data))
                return line;
        }
    }
    return NULL;
}

bool layers_agree(const struct layers *a, const struct layers *b, line_filter *counts,
                  const void *data)
{
    /* The game's defaults can be long, and are usually the very same files. */
    size_t shared = 0;
    while (shared < a->count && shared < b->count && a->files[shared] == b->files[shared])
        shared++;
    struct cursor in_a = {.layers = a, .counts = counts, .data = data, .file = shared};
    struct cursor in_b = {.layers = b, .counts = counts, .data = data, .file = shared};
    for (;;) {
        const struct ini_line *x = next_line(&in_a);
        const struct ini_line *y = next_line(&in_b);
        if (!x || !y)
            return !x && !y;
        if (strcmp(x->key, y->key) != 0 || strcmp(x->value, y->value) != 0)
            return false;
    }
}
