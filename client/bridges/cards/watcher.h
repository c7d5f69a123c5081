/*
 * Watches the card readers through pcscd, and sends a survey of them whenever something changes. It
 * runs in a thread of its own, since any call of PC/SC can block for ever.
 */
#pragma once

#include "card.h"
#include "nanoseconds.h"

enum {
    MAX_READERS = 16, /* as in pcscd before 2.5; any more are ignored */
};

/* The longest time between two surveys, while pcscd answers. */
#define SURVEY_PAUSE (5 * SECOND)

struct reader_view {
    char name[MAX_READERNAME];
    bool present;       /* false for a key on USB, which has an id all the same */
    bool refused;       /* the last time that it was asked for an id, polkit forbade that */
    unsigned insertion; /* changes with each card, however quickly that follows the last */
    char id[CARD_ID_SIZE];
};

/* The state of all readers at one moment. */
struct survey {
    LONG error;    /* other than SCARD_S_SUCCESS in the last one of a connection */
    bool admitted; /* pcscd had accepted the connection */
    size_t count;
    struct reader_view readers[MAX_READERS];
};

/*
 * Starts the thread, which ends with the process. Returns a socket, or -1 with errno. Each byte
 * sent there makes it connect to pcscd once, and surveys come back for as long as that lasts.
 */
int watcher_start(void);
