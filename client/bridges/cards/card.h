/*
 * Identifies the card in a reader without sending anything to the card itself, which may be
 * somebody's security key in the middle of its work. Only an NFC reader is asked for an id, and it
 * answers by itself.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <winscard.h>

enum {
    CARD_ID_SIZE = sizeof "atr-" + 2 * (size_t)MAX_ATR_SIZE
};

enum card_kind {
    CARD_CONTACT, /* or a key on USB */
    CARD_TAG,     /* NFC, with only memory: NTAG, MIFARE Classic */
    CARD_SMART,   /* NFC, with programs that others may be waiting to use */
};

enum card_kind card_kind_of(const SCARD_READERSTATE *reader);

/*
 * Gives the card's UID in hexadecimal; for one that has none that lasts, "atr-" and its answer to
 * reset, which cards of a make share. Returns PC/SC's error, and "", while another program is using
 * an NFC card, if that was gone too soon, or if polkit forbids asking.
 */
LONG card_read_id(SCARDCONTEXT context, const SCARD_READERSTATE *reader, char out_id[CARD_ID_SIZE]);
