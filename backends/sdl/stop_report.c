#include "stop_report.h"

enum {
    SONY_BLUETOOTH_SIZE = 78,
    BLUETOOTH_OUTPUT = 0xa2, /* the header that the link puts before an output report */
};

/* Over Bluetooth, Sony's pads take only a report that ends with the CRC-32 of all that was sent. */
static struct stop_report add_checksum(struct stop_report report)
{
    size_t size = report.size - sizeof(Uint32);
    Uint32 sum = SDL_crc32(0, &(Uint8){BLUETOOTH_OUTPUT}, 1);
    sum = SDL_SwapLE32(SDL_crc32(sum, report.bytes, size));
    SDL_memcpy(report.bytes + size, &sum, sizeof sum);
    return report;
}

/* Each starts with its id. The rest chooses what is set, and the levels are the zeros after it. */
struct stop_report stop_report_make(SDL_GameControllerType type, bool is_bluetooth)
{
    switch (type) {
    case SDL_CONTROLLER_TYPE_PS4:
        if (is_bluetooth)
            return add_checksum((struct stop_report){SONY_BLUETOOTH_SIZE, {0x11, 0xc4, 0, 0x01}});
        return (struct stop_report){32, {0x05, 0x01}};
    case SDL_CONTROLLER_TYPE_PS5: /* it rumbles only while a report has the bits for that */
        if (is_bluetooth)
            return add_checksum((struct stop_report){SONY_BLUETOOTH_SIZE, {0x31, 0x02}});
        return (struct stop_report){48, {0x02}};
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: /* each side: two tones, no amplitude */
        return (struct stop_report){is_bluetooth ? 49 : 64,
                                    {0x10, 0, 0, 0x01, 0x40, 0x40, 0, 0x01, 0x40, 0x40}};
    case SDL_CONTROLLER_TYPE_XBOXONE: /* over a cable it is no HID device */
        if (!is_bluetooth)
            return (struct stop_report){0};
        return (struct stop_report){9, {0x03, 0x0f}};
    case SDL_CONTROLLER_TYPE_GOOGLE_STADIA:
        return (struct stop_report){5, {0x05}};
    default:
        return (struct stop_report){0};
    }
}
