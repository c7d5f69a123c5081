#include "mirror.h"

#include <ctype.h>

#include "alloc.h"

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
        for (const char *at = name; (at = strstr(at, word)); at++) {
            if (word[1] ||
                ((at == name || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[1])))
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
    return word.at ? word.side : find_side_word(grasp->skeleton).side;
}
