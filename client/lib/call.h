/*
 * Sends calls to the daemon, with or without waiting for the response, and saves those that a new
 * daemon would need. This header has the forms that the library's own wrappers use.
 */
#pragma once

#include "interact.h"
#include "report.h"
#include "writer.h"

/* A call whose parameters are written straight to the wire, as the members of a map. */
struct outgoing {
    const char *method;
    void (*write)(struct writer *writer, const void *source);
    const void *source;
};

/* As interact_call() and interact_notify(). They are not for a method that is saved WHEN_SENT. */
bool call_and_wait(interact_client *client, const struct outgoing *call, interact_data **out_result,
                   interact_error **out_error);
bool call_silently(interact_client *client, const struct outgoing *call);

/* As interact_notify(). Takes over the parameters, which are NULL if memory has run out. */
bool notify_and_destroy(interact_client *client, const char *method, interact_data *parameters);

/* As interact_notify() of device.set. It allocates nothing once its buffers have grown. */
void call_report(interact_client *client, const struct report *report);

static inline void call_report_one(interact_client *client, const char *device,
                                   struct report_value value, double time)
{
    call_report(client, &(struct report){device, time, 1, {value}});
}
