#include "frame.h"

#include <stdbool.h>

/* What the first byte of a value says about the bytes after it. */
struct format {
    uint8_t length_size; /* bytes of a big-endian length */
    uint8_t fixed_size;  /* bytes that follow whatever the length */
    uint8_t children;    /* values for each unit of length; 0 where the length counts bytes */
    uint8_t length;      /* where the first byte holds it */
};

enum {
    FIRST_TAG = 0xc0,
    UNUSED_TAG = 0xc1,
    LAST_TAG = 0xdf,
};

static struct format format_of(uint8_t first)
{
    /* clang-format off */
    static const struct format tagged[LAST_TAG - FIRST_TAG + 1] = {
        {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0},                /* nil, -, bool */
        {1, 0, 0, 0}, {2, 0, 0, 0}, {4, 0, 0, 0},                              /* bin */
        {1, 1, 0, 0}, {2, 1, 0, 0}, {4, 1, 0, 0},                              /* ext */
        {0, 4, 0, 0}, {0, 8, 0, 0},                                            /* float */
        {0, 1, 0, 0}, {0, 2, 0, 0}, {0, 4, 0, 0}, {0, 8, 0, 0},                /* uint */
        {0, 1, 0, 0}, {0, 2, 0, 0}, {0, 4, 0, 0}, {0, 8, 0, 0},                /* int */
        {0, 2, 0, 0}, {0, 3, 0, 0}, {0, 5, 0, 0}, {0, 9, 0, 0}, {0, 17, 0, 0}, /* fixext */
        {1, 0, 0, 0}, {2, 0, 0, 0}, {4, 0, 0, 0},                              /* str */
        {2, 0, 1, 0}, {4, 0, 1, 0},                                            /* array */
        {2, 0, 2, 0}, {4, 0, 2, 0},                                            /* map */
    };
    /* clang-format on */
    if (first >= FIRST_TAG && first <= LAST_TAG)
        return tagged[first - FIRST_TAG];
    if ((first & 0xe0) == 0xa0) /* fixstr */
        return (struct format){.length = first & 0x1f};
    if ((first & 0xf0) == 0x90) /* fixarray */
        return (struct format){.children = 1, .length = first & 0x0f};
    if ((first & 0xf0) == 0x80) /* fixmap */
        return (struct format){.children = 2, .length = first & 0x0f};
    return (struct format){0}; /* fixint */
}

/* Counts a value against its container, and closes the containers that it completes. */
static void end_value(struct frame *frame)
{
    while (frame->depth > 0) {
        frame->remaining[frame->depth - 1]--;
        if (frame->remaining[frame->depth - 1] > 0)
            return;
        frame->depth--;
    }
}

enum frame_status frame_scan(struct frame *restrict frame, const char *bytes, size_t size)
{
    while (frame->size == 0 || frame->depth > 0) {
        if (frame->size >= size)
            return FRAME_PARTIAL;
        const uint8_t *header = (const uint8_t *)bytes + frame->size;
        struct format format = format_of(header[0]);
        if (header[0] == UNUSED_TAG || (frame->size == 0 && format.children != 1))
            return FRAME_MALFORMED;
        if (size - frame->size <= format.length_size)
            return FRAME_PARTIAL;

        uint64_t length = format.length;
        for (unsigned i = 1; i <= format.length_size; i++)
            length = length << 8 | header[i];
        uint64_t children = length * format.children;
        uint64_t end = frame->size + 1 + format.length_size + format.fixed_size;
        if (!format.children)
            end += length;
        if (end + children > PROTOCOL_MAX_MESSAGE)
            return FRAME_TOO_LARGE;
        if (frame->values + children > PROTOCOL_MAX_VALUES)
            return FRAME_TOO_MANY_VALUES;
        if (format.children && frame->depth == PROTOCOL_MAX_NESTING)
            return FRAME_TOO_DEEP;
        if (end > size)
            return FRAME_PARTIAL;

        frame->size = end;
        frame->values += children;
        if (children > 0)
            frame->remaining[frame->depth++] = (uint32_t)children;
        else
            end_value(frame);
    }
    return FRAME_COMPLETE;
}

const char *frame_problem(enum frame_status status)
{
    switch (status) {
    case FRAME_TOO_LARGE:
        return "the message is larger than the limit of 64 MiB";
    case FRAME_TOO_MANY_VALUES:
        return "the message has more than the limit of 16,777,216 values";
    case FRAME_TOO_DEEP:
        return "the message's nesting is deeper than the limit of 16";
    default:
        return "this is not MessagePack-RPC, where every message is a MessagePack array";
    }
}
