#include "hand_bones.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum {
    THUMB,
    INDEX,
    MIDDLE,
    PHALANGES = 3,
};

static const char *const finger_words[HAND_FINGERS][3] = {
    {"thumb"}, {"index"}, {"mid"}, {"ring"}, {"little", "pink"},
};
static const char *const palm_words[] = {"carpal", "palm", NULL};
static const char *const tip_words[] = {"tip", "end", "nub", "null", NULL};

static bool has_word(const struct aiNode *node, const char *const *words)
{
    for (; *words; words++) {
        if (strcasestr(node->mName.data, *words))
            return true;
    }
    return false;
}

static bool is_in_palm(const struct aiNode *node)
{
    return has_word(node, palm_words);
}

/* Returns how many bones of the finger follow the node, and gives the first of them. */
static size_t measure_chain(const struct aiNode *node, int finger, const struct aiNode **out_next)
{
    size_t longest = 0;
    *out_next = NULL;
    for (size_t i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        bool is_tip = child->mNumChildren == 0 && has_word(child, tip_words);
        bool is_named = has_word(child, finger_words[finger]);
        if (is_tip || !(is_named || is_in_palm(child)))
            continue;
        const struct aiNode *unused;
        size_t length = 1 + measure_chain(child, finger, &unused);
        if ((is_named || length > 1) && length > longest) {
            longest = length;
            *out_next = child;
        }
    }
    return longest;
}

static vec3s offset_of(const struct aiNode *node)
{
    return glms_vec3(matrix_from_assimp(&node->mTransformation).col[3]);
}

/*
 * Four nodes are either a metacarpal and three phalanges, or three phalanges and a tip. A
 * metacarpal is longer than its way from the wrist, and a first phalanx is not.
 */
static bool begins_with_metacarpal(const struct finger_bones *chain)
{
    if (chain->count > 0 && is_in_palm(chain->nodes[0]))
        return true;
    return chain->count == FINGER_BONES &&
           glms_vec3_norm(offset_of(chain->nodes[1])) > glms_vec3_norm(offset_of(chain->nodes[0]));
}

static struct finger_bones follow_finger(const struct aiNode *wrist, int finger)
{
    struct finger_bones chain = {0};
    const struct aiNode *node = wrist;
    while (chain.count < FINGER_BONES && measure_chain(node, finger, &node) > 0) {
        /* A thumb may hang from the index finger's bone in the palm, which is not its own. */
        if (finger != THUMB || chain.count > 0 || has_word(node, finger_words[THUMB]))
            chain.nodes[chain.count++] = node;
    }
    chain.has_metacarpal = finger != THUMB && begins_with_metacarpal(&chain);
    if (chain.count < FINGER_BONES || chain.has_metacarpal)
        return chain;
    if (finger != THUMB || chain.nodes[PHALANGES]->mNumChildren == 0)
        chain.count = PHALANGES;
    return chain;
}

/* True if it has a thumb and an index finger, and the fingers part there. */
static bool has_fingers(const struct aiNode *node)
{
    const struct aiNode *thumb;
    const struct aiNode *index;
    const struct aiNode *middle;
    if (measure_chain(node, THUMB, &thumb) < 2 || measure_chain(node, INDEX, &index) < 2)
        return false;
    return thumb != index || (measure_chain(node, MIDDLE, &middle) > 0 && middle != index);
}

static bool is_wrist(const struct aiNode *node)
{
    if (is_in_palm(node) && node->mParent && has_fingers(node->mParent))
        return false;
    return has_fingers(node);
}

/* True if the name has "left", or an L that stands alone; and likewise for the right. */
static bool is_on_side(const struct aiNode *node, const char *side)
{
    const char *name = node->mName.data;
    for (const char *at = name; *at; at++) {
        bool stands_alone =
            (at == name || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[1]);
        if (stands_alone && tolower((unsigned char)*at) == *side)
            return true;
    }
    return strcasestr(name, side) != NULL;
}

/* Returns how many hands are on that side, or on any for "", and gives the last one's wrist. */
static size_t count_hands(const struct loader *loader, const char *side,
                          const struct aiNode **out_wrist)
{
    size_t count = 0;
    for (size_t i = ROOT + 1; i < loader->source_count; i++) {
        const struct aiNode *node = loader->sources[i].meshes;
        if (!is_wrist(node))
            continue;
        struct finger_bones thumb = follow_finger(node, THUMB);
        assert(thumb.count > 0);
        if (*side && !is_on_side(thumb.nodes[0], side))
            continue;
        *out_wrist = node;
        count++;
    }
    return count;
}

bool hand_bones_find(struct loader *loader, const char *side,
                     struct finger_bones out_fingers[HAND_FINGERS])
{
    const struct aiNode *wrist = NULL;
    size_t count = count_hands(loader, "", &wrist);
    if (count == 0)
        return loader_fail(loader, "invalid", NULL,
                           "it has no hand: no node has a chain of bones with \"thumb\" in their "
                           "names, and one with \"index\"");
    if (count > 1 && !*side)
        side = "right";
    size_t matches = count_hands(loader, side, &wrist);
    if (matches != 1)
        return loader_fail(loader, "invalid", NULL,
                           "by the names of the thumbs' bones, it has %zu %s hands, and not one",
                           matches, side);
    for (int finger = 0; finger < HAND_FINGERS; finger++)
        out_fingers[finger] = follow_finger(wrist, finger);
    return true;
}

vec3s hand_bones_direction(const struct finger_bones fingers[HAND_FINGERS])
{
    const struct finger_bones *index = &fingers[INDEX];
    return glms_vec3_normalize(offset_of(index->nodes[index->count - 1]));
}
