/*
 * Reads an OpenRGB server's description of one of its devices, which it calls controllers: its
 * name, its modes, its zones and its colours.
 */
#pragma once

#include "name_limits.h"
#include "packet.h"

enum {
    MAX_ZONES = 16, /* that have an output of their own */
};

/* The description is empty if there is no such mode. */
struct mode {
    uint32_t index;
    struct bytes description;
};

/* Its texts are valid UTF-8 without control characters. */
struct controller {
    const char *kind; /* as the outputs of the class "lighting" name it */
    char name[MAX_NAME + 1];
    char serial[MAX_NAME + 1];
    char location[MAX_NAME + 1];
    struct mode active;
    struct mode direct; /* in which it shows the colours that it is sent, and stores none */
    struct bytes colors;
    size_t zone_count;
    size_t zone_ends[MAX_ZONES]; /* offsets into the colours, none past their end */
    uint32_t version;
    size_t size;
    uint8_t description[]; /* into which the members above point */
};

/* Reads the body of a PACKET_CONTROLLER. Returns NULL if it is malformed, else one to free. */
struct controller *controller_read(struct bytes body, uint32_t version);
struct controller *controller_copy(const struct controller *controller);

/* Whether we can colour it, and put it back as it is. */
bool controller_is_usable(const struct controller *controller);
bool controller_is_direct(const struct controller *controller);

/* Whether they describe one device, which has the same outputs. */
bool controller_is_same(const struct controller *a, const struct controller *b);
