#include "packet.h"

static const char MAGIC[4] = {'O', 'R', 'G', 'B'};

uint32_t bytes_to_number(struct bytes bytes)
{
    uint32_t number = 0;
    for (size_t i = bytes.size; i-- > 0;)
        number = number << 8 | bytes.start[i];
    return number;
}

enum packet_state packet_read(struct bytes bytes, struct packet *out_packet,
                              struct failure *failure)
{
    if (bytes.size >= sizeof MAGIC && memcmp(bytes.start, MAGIC, sizeof MAGIC) != 0) {
        fail(failure, FAILURE_PROTOCOL, "does not speak OpenRGB's protocol");
        return PACKET_JUNK;
    }
    if (bytes.size < PACKET_HEADER_SIZE)
        return PACKET_PARTIAL;
    *out_packet = (struct packet){
        .controller = bytes_to_number((struct bytes){bytes.start + 4, 4}),
        .id = bytes_to_number((struct bytes){bytes.start + 8, 4}),
        .body.start = bytes.start + PACKET_HEADER_SIZE,
        .body.size = bytes_to_number((struct bytes){bytes.start + 12, 4}),
    };
    if (out_packet->body.size > MAX_PACKET_BODY) {
        fail(failure, FAILURE_LIMIT, "sends a packet past the limit of 1 MiB");
        return PACKET_JUNK;
    }
    if (bytes.size - PACKET_HEADER_SIZE < out_packet->body.size)
        return PACKET_PARTIAL;
    return PACKET_WHOLE;
}

static void write_number(struct buffer *buffer, size_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        buffer_append(buffer, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

static void write_header(struct buffer *buffer, uint32_t controller, uint32_t id, size_t size)
{
    buffer_append(buffer, MAGIC, sizeof MAGIC);
    write_number(buffer, controller, 4);
    write_number(buffer, id, 4);
    write_number(buffer, size, 4);
}

void packet_write(struct buffer *buffer, struct packet packet)
{
    write_header(buffer, packet.controller, packet.id, packet.body.size);
    buffer_append(buffer, packet.body.start, packet.body.size);
}

void packet_write_number(struct buffer *buffer, uint32_t controller, enum packet_id id,
                         uint32_t number)
{
    write_header(buffer, controller, id, 4);
    write_number(buffer, number, 4);
}

/* The body starts with its own size, and a number. */
static void write_sized(struct buffer *buffer, struct packet packet, size_t number,
                        size_t number_size)
{
    size_t size = 4 + number_size + packet.body.size;
    write_header(buffer, packet.controller, packet.id, size);
    write_number(buffer, size, 4);
    write_number(buffer, number, number_size);
    buffer_append(buffer, packet.body.start, packet.body.size);
}

void packet_write_colors(struct buffer *buffer, uint32_t controller, struct bytes colors)
{
    write_sized(buffer, (struct packet){controller, PACKET_COLORS, colors},
                colors.size / COLOR_SIZE, 2);
}

void packet_write_mode(struct buffer *buffer, uint32_t controller, uint32_t mode,
                       struct bytes description)
{
    write_sized(buffer, (struct packet){controller, PACKET_MODE, description}, mode, 4);
}
