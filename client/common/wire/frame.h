/*
 * Finds where a message ends in a stream of bytes, and checks it against the limits, without
 * allocating. msgpack-c allocates whatever a header declares, so it is only given messages that
 * have passed here.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "protocol.h"

/* All zeros starts a message. The state carries over, so no byte is walked twice. */
struct frame {
    size_t size; /* of what has been walked; of the message, once it is complete */
    size_t values;
    unsigned depth;
    uint32_t remaining[PROTOCOL_MAX_NESTING]; /* values still to come in each open container */
};

enum frame_status {
    FRAME_COMPLETE,
    FRAME_PARTIAL,
    FRAME_MALFORMED,
    FRAME_TOO_LARGE,
    FRAME_TOO_MANY_VALUES,
    FRAME_TOO_DEEP,
};

/* `bytes` starts at the message, and holds all that has arrived so far. */
enum frame_status frame_scan(struct frame *frame, const char *bytes, size_t size);

/* Says what is wrong, for a status after FRAME_PARTIAL. */
const char *frame_problem(enum frame_status status);
