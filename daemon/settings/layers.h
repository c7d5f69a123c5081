/* Files that apply one over another. */
#pragma once

#include "settings.h"

enum {
    MAX_LAYERS = 6, /* the simulator's and the stock bindings, the game's, and the user's three */
};

/* All zeros is an empty stack. The last file is on top, and each is held by a reference. */
struct layers {
    struct settings *files[MAX_LAYERS];
    size_t count;
    size_t game_count;   /* of those at the bottom that are the game's own */
    size_t strict_count; /* of those at the bottom that may only name actions which exist */
};

/* Takes over the caller's reference. */
void layers_push(struct layers *layers, struct settings *file);

struct layers layers_copy(const struct layers *layers);
void layers_finish(struct layers *layers);

/* Whether they are the very same files. */
bool layers_equal(const struct layers *a, const struct layers *b);

/* Whether they have the same lines in the same order, counting only those that `counts` accepts. */
bool layers_agree(const struct layers *a, const struct layers *b,
                  bool (*counts)(const struct setting *line));
