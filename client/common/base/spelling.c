#include "spelling.h"

#include <stdlib.h>
#include <string.h>

#include "ascii.h"

enum {
    SHORTEST_TELLING_NAME = 3, /* any shorter name is near to many others */
    LONG_NAME = 12,
    LONGEST_NAME = 64,
    MAX_EFFORT = 1 << 19, /* a game may have 65,536 controls, and the loop waits */
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return ascii_to_lower(a) == ascii_to_lower(b);
}

/* Counts the letters to insert, drop, replace or swap with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
                best = smaller(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, edits[i - 2][j - 2] + 1U);
            edits[i][j] = (unsigned char)best;
        }
    }
    return edits[a_length][b_length];
}

void spelling_offer(struct spelling *spelling, const char *name)
{
    if (spelling->effort > MAX_EFFORT)
        return;
    size_t typed_length = strnlen(spelling->typed, LONGEST_NAME + 1);
    size_t length = strnlen(name, LONGEST_NAME + 1);
    size_t tolerated = 1 + smaller(typed_length, length) / 3;
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME ||
        (size_t)labs((long)typed_length - (long)length) > tolerated + 1)
        return;

    /* A common start adds nothing to the distance, so only the rest is compared. */
    size_t common = smaller(typed_length, length);
    size_t same = 0;
    while (same < common && same_letter(spelling->typed[same], name[same]))
        same++;
    spelling->effort += same + (typed_length - same + 1) * (length - same + 1);
    size_t distance =
        edit_distance(spelling->typed + same, typed_length - same, name + same, length - same);
    /* A name cut short or spelt out ("escape" for "esc") is nearer than its length says. */
    if (common >= 3 && same == common)
        distance = smaller(distance, 2);
    if (distance <= tolerated && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}

bool spelling_is_slip(const struct spelling *spelling)
{
    if (!spelling->nearest)
        return false;
    size_t length = strlen(spelling->typed);
    if (length >= LONG_NAME)
        return spelling->distance <= 2;
    return length >= SHORTEST_TELLING_NAME && spelling->distance <= 1;
}

void spelling_suggest(const struct spelling *spelling, struct failure *failure)
{
    if (spelling->nearest)
        failure_append(failure, "; did you mean \"%s\"?", spelling->nearest);
}

int spelling_choose(const char *const *words, const char *word, const char *noun,
                    struct failure *failure)
{
    for (int i = 0; words[i]; i++) {
        if (ascii_case_equal(words[i], word))
            return i;
    }
    fail(failure, FAILURE_INVALID, "\"%.128s\" is not %s", word, noun);
    struct spelling spelling = {.typed = word};
    for (size_t i = 0; words[i]; i++)
        spelling_offer(&spelling, words[i]);
    if (spelling.nearest) {
        spelling_suggest(&spelling, failure);
        return -1;
    }
    for (size_t i = 0; words[i]; i++)
        failure_append_choice(failure, i, words[i]);
    return -1;
}
