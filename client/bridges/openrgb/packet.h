/* The packets of OpenRGB's SDK protocol. Numbers have their lowest byte first. */
#pragma once

#include <stdint.h>

#include "buffer.h"
#include "failure.h"

enum {
    OUR_PROTOCOL_VERSION = 3, /* the first whose modes have a brightness, which is to be restored */
    PACKET_HEADER_SIZE = 16,
    MAX_PACKET_BODY = 1 << 20,
    COLOR_SIZE = 4, /* red, green, blue and a zero */
};

enum packet_id {
    PACKET_COUNT = 0,
    PACKET_CONTROLLER = 1,
    PACKET_VERSION = 40,
    PACKET_CLIENT_NAME = 50,
    PACKET_LIST_CHANGED = 100,
    PACKET_COLORS = 1050,
    PACKET_MODE = 1101,
};

struct bytes {
    const uint8_t *start;
    size_t size;
};

struct packet {
    uint32_t controller; /* its place in the server's list */
    uint32_t id;
    struct bytes body;
};

enum packet_state {
    PACKET_WHOLE,
    PACKET_PARTIAL,
    PACKET_JUNK,
};

/* Reads the packet that the bytes start with. A failure's message follows "the server". */
enum packet_state packet_read(struct bytes bytes, struct packet *out_packet,
                              struct failure *failure);

/* Reads a number of up to four bytes. */
uint32_t bytes_to_number(struct bytes bytes);

void packet_write(struct buffer *buffer, struct packet packet);
void packet_write_number(struct buffer *buffer, uint32_t controller, enum packet_id id,
                         uint32_t number);
void packet_write_colors(struct buffer *buffer, uint32_t controller, struct bytes colors);

/* The description is as the server gave it. */
void packet_write_mode(struct buffer *buffer, uint32_t controller, uint32_t mode,
                       struct bytes description);
