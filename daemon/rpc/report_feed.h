/* Tells a client what the devices of its session do, as the calls that would do the same. */
#pragma once

#include "outbox.h"
#include "service.h"

struct report_feed;

/*
 * Starts with the devices as they are. Keyboard and mouse are told only while some session hears
 * them, and without `all_keys`, only the keys that such a session reads.
 */
struct report_feed *report_feed_create(const struct service *service, const struct session *session,
                                       struct outbox *outbox, bool all_keys, bool calibrated,
                                       nanoseconds now);
void report_feed_destroy(struct report_feed *feed);

void report_feed_tell(struct report_feed *feed, nanoseconds time, const struct device *device,
                      enum device_news news);
