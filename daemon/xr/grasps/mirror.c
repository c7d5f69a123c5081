#include "mirror.h"

#include "alloc.h"
#include "ascii.h"

static const char *const words[][2] = {
    {"Left", "Right"}, {"left", "right"}, {"LEFT", "RIGHT"}, {"l", "r"}, {"L", "R"},
};

struct side_word {
    const char *at; /* NULL if there is none */
    const char *const *pair;
    int side;
};

/* A single letter counts only if it stands alone. */
static struct side_word find_side_word(const char *name)
{
    for (size_t i = 0; i < 2 * COUNT_OF(words); i++) {
        const char *word = words[i / 2][i % 2];
        for (const char *at = strstr(name, word); at; at = strstr(at + 1, word)) {
            bool stands_alone = (at == name || !ascii_is_alpha(at[-1])) && !ascii_is_alpha(at[1]);
            if (word[1] || stands_alone)
                return (struct side_word){at, words[i / 2], (int)(i % 2)};
        }
    }
    return (struct side_word){.side = 1};
}

char *mirror_name(const char *name)
{
    struct side_word word = find_side_word(name);
    if (!word.at)
        return alloc_text(name);
    return alloc_format("%.*s%s%s", (int)(word.at - name), name, word.pair[!word.side],
                        word.at + strlen(word.pair[word.side]));
}

int grasp_side(const struct grasp *grasp)
{
    struct side_word word = find_side_word(grasp->bones[0].name);
    if (word.at)
        return word.side;
    return find_side_word(grasp->skeleton).side;
}
