/* A change to the user's files. It is made off the loop, and then applied to running games. */
#pragma once

#include "call.h"
#include "history.h"

struct save;

/* It runs under the lock of the settings folder, so that no edit from elsewhere is lost. */
typedef bool save_work(struct save *save, const struct store *store, struct failure *failure);

/* What a call wants saved. Each kind of work reads the members that it needs. */
struct save_request {
    save_work *work;
    const char *name;     /* of a file or of a profile */
    const char *original; /* the profile to copy */
    const struct edit *edits;
    size_t edit_count;
    bool continues;        /* it is undone together with the connection's last change */
    bool changes_mappings; /* a success ends the caller's mapping.begin */
};

struct save {
    struct call_job job;
    struct save_request request; /* it owns these copies, in which NULL has become "" */
    struct change change;        /* what it has done */
    unsigned undo_count;         /* the service's, when the call came */
};

/*
 * The call ends when the save does. Its result is a map that says what the save has changed. The
 * caller may have begun that map, and then leaves it open. All return true.
 */
bool call_save(struct call *call, struct save_request request);
bool call_save_edits(struct call *call, const char *file, const struct edit *edits, size_t count);
bool call_save_line(struct call *call, const char *file, const struct edit *edit, bool continues);

/* For a work function: makes the save's edits to a file. */
bool save_apply_edits(struct save *save, const struct store *store, const char *file,
                      struct failure *failure);
