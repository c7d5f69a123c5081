/* Reads single slots of an AntiMicroX button, and makes a macro of a row with pauses or text. */
#pragma once

#include "antimicrox_profile.h"

enum {
    MAX_SLOTS = 256, /* of a button */
};

/* These go through the slots of a button, or of a slot that mixes several. */
struct node *slot_first(const struct node *parent);
struct node *slot_next(const struct node *slot);

bool slot_is(const struct node *slot, const char *mode);
unsigned long slot_code(const struct node *slot);

/* Returns false unless the slot is a key, a mouse button or a movement that we have. */
bool slot_action(const struct profile *profile, const struct node *slot,
                 char out_action[WORD_SIZE]);

void slot_carry(struct notes *notes, struct node *slot);
void slot_leave_out(struct notes *notes, struct node *slot);

/* A row goes from `first`, and stops at `end`. */
bool sequence_is_needed(struct node *first, const struct node *end);

/* True for a slot that sequence_write() puts into its macro. */
bool slot_is_step(const struct profile *profile, const struct node *slot);

/* Returns the steps of a macro, for the caller to free; or NULL if they cannot be one. */
char *sequence_write(const struct profile *profile, struct node *first, const struct node *end);
