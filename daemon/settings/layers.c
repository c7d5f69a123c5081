#include "layers.h"

#include <assert.h>
#include <string.h>

void layers_push(struct layers *layers, struct settings *file)
{
    assert(layers->count < MAX_LAYERS);
    layers->files[layers->count++] = file;
}

struct layers layers_copy(const struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++)
        settings_ref(layers->files[i]);
    return *layers;
}

void layers_finish(struct layers *layers)
{
    for (size_t i = 0; i < layers->count; i++)
        settings_unref(layers->files[i]);
    *layers = (struct layers){0};
}

bool layers_equal(const struct layers *a, const struct layers *b)
{
    return a->count == b->count &&
           memcmp(a->files, b->files, a->count * sizeof(struct settings *)) == 0;
}

struct cursor {
    const struct layers *layers;
    size_t file;
    size_t line;
};

static const struct setting *next_line(struct cursor *cursor,
                                       bool (*counts)(const struct setting *))
{
    for (; cursor->file < cursor->layers->count; cursor->file++, cursor->line = 0) {
        const struct settings *file = cursor->layers->files[cursor->file];
        while (cursor->line < file->count) {
            const struct setting *line = &file->lines[cursor->line++];
            if (counts(line))
                return line;
        }
    }
    return NULL;
}

bool layers_agree(const struct layers *a, const struct layers *b,
                  bool (*counts)(const struct setting *line))
{
    struct cursor in_a = {.layers = a};
    struct cursor in_b = {.layers = b};
    for (;;) {
        const struct setting *x = next_line(&in_a, counts);
        const struct setting *y = next_line(&in_b, counts);
        if (!x || !y)
            return !x && !y;
        if (strcmp(x->key, y->key) != 0 || strcmp(x->value, y->value) != 0)
            return false;
    }
}
