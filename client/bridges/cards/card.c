#include "card.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum {
    MAX_UID = 10,            /* bytes */
    RANDOM_UID_SIZE = 4,     /* phones and passports make one up each time... */
    RANDOM_UID_START = 0x08, /* ...and say so with this first byte */
};

/* PC/SC, part 3: what a reader makes up as the answer to reset of a card without contacts. */
enum card_kind card_kind_of(const SCARD_READERSTATE *reader)
{
    static const unsigned char only_memory[] = {0x80, 0x4f, 0x0c, 0xa0, 0x00, 0x00, 0x03, 0x06};
    const unsigned char *atr = reader->rgbAtr;
    if (reader->cbAtr < 5 || atr[0] != 0x3b || (atr[1] & 0xf0) != 0x80 || atr[2] != 0x80 ||
        atr[3] != 0x01)
        return CARD_CONTACT;
    bool is_tag = reader->cbAtr >= 4 + sizeof only_memory &&
                  memcmp(atr + 4, only_memory, sizeof only_memory) == 0;
    if (is_tag)
        return CARD_TAG;
    return CARD_SMART;
}

static void write_hex(char *out_text, const unsigned char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        snprintf(out_text + 2 * i, 3, "%02x", bytes[i]);
}

/* Leaves the id alone if the reader knows no UID. */
static LONG ask_for_uid(SCARDCONTEXT context, const char *reader, char out_id[CARD_ID_SIZE])
{
    static const unsigned char get_uid[] = {0xff, 0xca, 0x00, 0x00, 0x00};
    static const unsigned char success[] = {0x90, 0x00};
    SCARDHANDLE card;
    DWORD protocol;
    LONG result = SCardConnect(context, reader, SCARD_SHARE_SHARED,
                               SCARD_PROTOCOL_T0 | SCARD_PROTOCOL_T1, &card, &protocol);
    if (result != SCARD_S_SUCCESS)
        return result;
    unsigned char answer[MAX_BUFFER_SIZE];
    DWORD size = sizeof answer;
    result = SCardTransmit(card, protocol == SCARD_PROTOCOL_T0 ? SCARD_PCI_T0 : SCARD_PCI_T1,
                           get_uid, sizeof get_uid, NULL, answer, &size);
    SCardDisconnect(card, SCARD_LEAVE_CARD);
    if (result != SCARD_S_SUCCESS || size <= sizeof success)
        return result;

    size -= sizeof success;
    bool random = size == RANDOM_UID_SIZE && answer[0] == RANDOM_UID_START;
    if (size <= MAX_UID && !random && memcmp(answer + size, success, sizeof success) == 0) {
        memset(out_id, 0, CARD_ID_SIZE);
        write_hex(out_id, answer, size);
    }
    return result;
}

LONG card_read_id(SCARDCONTEXT context, const SCARD_READERSTATE *reader, char out_id[CARD_ID_SIZE])
{
    write_hex(stpcpy(out_id, "atr-"), reader->rgbAtr, MIN(reader->cbAtr, MAX_ATR_SIZE));
    if (card_kind_of(reader) == CARD_CONTACT)
        return SCARD_S_SUCCESS;
    LONG result = SCARD_E_SHARING_VIOLATION;
    if (!(reader->dwEventState & (SCARD_STATE_INUSE | SCARD_STATE_EXCLUSIVE)))
        result = ask_for_uid(context, reader->szReader, out_id);
    if (result != SCARD_S_SUCCESS)
        out_id[0] = '\0';
    return result;
}
