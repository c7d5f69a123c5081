/* The inside of interact_client. */
#pragma once

#include "events.h"
#include "link.h"
#include "values.h"

/* Set in the id of a call that nobody waits for, whose response becomes an event. */
#define SENT_ID_BIT 0x80000000U

struct interact_client {
    struct link link;
    struct values values;
    struct event_queue events;
    double timeout;
    bool change_events;
    bool connected; /* as far as the game has been told */
    uint32_t last_id;
};
