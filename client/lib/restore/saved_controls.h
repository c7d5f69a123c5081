/*
 * The values that a new daemon has to give to controls. The daemon tells them in "control.kept"
 * events, so the game need not watch a control for it to be restored.
 */
#pragma once

#include "writer.h"

/* All zeros is an empty list. */
struct saved_controls {
    struct saved_control **sorted; /* by name */
    size_t count;
    size_t capacity;
};

/* A value of 0 forgets the control. Without memory, it keeps what it had. */
void saved_controls_set(struct saved_controls *controls, const char *name, double value);

/* Writes them as calls of control.restore. */
void saved_controls_write(const struct saved_controls *controls, struct writer *writer);

void saved_controls_finish(struct saved_controls *controls);
