/* Waiting, for the commands that run until they are stopped. */
#pragma once

#include <interact.h>

/* Seconds on a steady clock. */
double wait_now(void);

/* From now on, Ctrl+C and SIGTERM ask the command to stop instead of killing it. */
void wait_catch_signals(void);

/* Returns the time that many seconds from now; for 0, INFINITY. */
double wait_deadline(double seconds);

/* Sleeps until the client has news or the time comes. Returns false once a signal has come. */
bool wait_for_news(const interact_client *client, double until);

/* As above, but a line on standard input, or its end, is a reason to stop too. */
bool wait_for_news_or_enter(const interact_client *client, double until);

/* Sleeps as wait_for_news() does. Returns true if standard input can be read, or has ended. */
bool wait_for_news_or_input(const interact_client *client, double until);

/* Returns false once the deadline has passed, or if that is INFINITY, once Enter is pressed. */
bool wait_for_news_or_end(const interact_client *client, double until);

/* Loops over the events that the last poll has brought. */
#define FOR_EACH_EVENT(event, client)                                                              \
    for (const interact_event *(event) = interact_next_event(client); (event);                     \
         (event) = interact_next_event(client))

/* Polls. Returns false, having told the user, if the service is gone. */
bool wait_poll(interact_client *client);
