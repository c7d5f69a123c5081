/*
 * Changes the user's files in a way that can be undone. A change has one or more steps, and each
 * step is recorded in the file history/CHANGE.STEP before it is made. Call these only from a
 * store's job, which holds the lock on the folder.
 */
#pragma once

#include "line_changes.h"
#include "store.h"

enum {
    MAX_HISTORY = 200, /* changes that are kept */
};

/* One change, and what it has done so far. All zeros to start with. */
struct change {
    unsigned long number; /* 0 until its first step */
    unsigned steps;
    /*
     * The caller may set this to the number of an earlier change, and then write one file. The two
     * become one change, unless another has come between them or the file has been edited since.
     */
    unsigned long continued;
    struct line_changes lines;
    struct line_list kept; /* lines that an undo has not put back, since they were edited later */
    char *moved_from;      /* the full paths of a move; else NULL */
    char *moved_to;
};

/*
 * Replaces a file. It does nothing if the file already has that text. If the text was made by
 * editing what user_file_read() returned, give that as `original`, and this fails if the file has
 * been saved since. Otherwise give NULL.
 */
bool change_write(struct change *change, const struct store *store, const char *name,
                  const char *original, const char *text, struct failure *failure);

/* Moves a folder. An undo moves it on to `back`, which is usually where it has come from. */
bool change_move(struct change *change, const struct store *store, const char *from, const char *to,
                 const char *back, struct failure *failure);

/*
 * Takes back the latest change. A file that has been edited since then keeps those edits, and gets
 * back only the lines that they have left alone.
 */
bool change_undo(struct change *change, const struct store *store, struct failure *failure);

void change_finish(struct change *change);
