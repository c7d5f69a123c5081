/*
 * Reads Valve's KeyValues text, which Steam uses for its library and for controller layouts.
 *
 *     "group" { "id" "0"  "inputs" { ... } }    // a comment
 */
#pragma once

#include <stddef.h>

#define VDF_MAX_BYTES (8 * 1024 * 1024)
#define VDF_MAX_NODES 200000
#define VDF_MAX_DEPTH 32

/* A key with either a text or a block of children. Keys may repeat, and keep the file's order. */
struct vdf {
    char *key;
    char *text;      /* NULL for a block; it need not be UTF-8 */
    char *condition; /* what stood in brackets beside it, such as "$WIN32"; else NULL */
    int line;
    struct vdf *children;
    struct vdf *next;
};

struct vdf_error {
    int line; /* 0 if the cause is the file as a whole */
    char message[160];
};

/*
 * Returns a block without a key, whose children are the keys at the top of the text. Returns NULL
 * if the text is damaged or past a limit. "#include" and "#base" are keys like any other.
 */
struct vdf *vdf_parse(const char *text, size_t size, struct vdf_error *out_error);

/* The same for a file. It also fails if that cannot be read, or is no regular file. */
struct vdf *vdf_read_file(const char *path, struct vdf_error *out_error);

void vdf_destroy(struct vdf *root);

/* Returns the first child with that key in any letter case, or NULL. The block may be NULL. */
const struct vdf *vdf_find(const struct vdf *block, const char *key);

/* Returns the next node of the same block that has the same key, or NULL. */
const struct vdf *vdf_find_next(const struct vdf *node);

/* Returns the text of what vdf_find() gives, or "" if that is missing or a block. */
const char *vdf_text(const struct vdf *block, const char *key);
