/* The ids of requests. An id tells which part of the library is to get the response. */
#pragma once

/* Set in the ids of interact_send(), whose responses become "reply" events. */
#define SENT_ID_BIT 0x80000000U

/* The library's own requests. No call of the game's gets one of these. */
#define IGNORED_ID 0U
#define RESTORING_ID SENT_ID_BIT
#define PING_ID (SENT_ID_BIT - 1)
#define REPORT_ID (SENT_ID_BIT - 2)

/* The game's calls count from 1 up to this, and then start again. */
#define LAST_CALL_ID (REPORT_ID - 1)
