/* The calls that would bring a new daemon to where the present one is. */
#pragma once

#include "data.h"

struct entry;

/* All zeros is an empty journal. */
struct journal {
    struct entry *entries; /* oldest first */
    bool unfocused;
};

/*
 * Copies a call, before it is sent. Gives NULL for a method that leaves nothing to restore. Returns
 * false without memory.
 */
bool entry_create(const char *method, const interact_data *parameters, struct entry **out_entry);
void entry_destroy(struct entry *entry);

/*
 * Takes over the entry, which may be NULL. With `accepted`, the daemon is known to have taken it.
 */
void journal_add(struct journal *journal, struct entry *entry, bool accepted);

/* Time that a game has advanced by hand cannot be restored. */
bool journal_has_manual_clock(const struct journal *journal);

/* True if the client has added that device as a fallback, as is done for a window's. */
bool journal_has_fallback(const struct journal *journal, const char *device);

/* These write the calls, between which others can go. Each returns how many have that id. */
unsigned journal_begin_replay(const struct journal *journal, struct writer *writer, uint32_t id);
unsigned journal_end_replay(const struct journal *journal, struct writer *writer, uint32_t id);

void journal_finish(struct journal *journal);
