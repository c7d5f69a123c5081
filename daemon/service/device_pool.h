/*
 * The service's devices as they come and go. Each is added to the sessions that are to hear it, and
 * is removed from them again when hearing_rule.h says otherwise.
 */
#pragma once

#include "service_state.h"

/* Gives a backend's device an id that it will have again when it returns. NULL on a failure. */
struct device *service_add_backend_device(struct service *service,
                                          const struct device_source *source,
                                          const struct device_info *info, nanoseconds now,
                                          struct failure *failure);

/* Takes over a client's device, unless its id is in use or the client has too many. */
bool service_add_client_device(struct service *service, struct device *device, nanoseconds now,
                               struct failure *failure);

/* Destroys the device and its parts. */
void service_remove_device(struct service *service, struct device *device, nanoseconds now);

/* Returns NULL unless that client supplies such a device. */
struct device *service_find_client_device(const struct service *service, const void *owner,
                                          const char *id);

/* Returns the device on a node whose name is the longest start of this one, or NULL. */
const struct device *service_find_by_name(const struct service *service,
                                          const struct device_class *device_class,
                                          const char *name);

/* Gives a new session the devices that it hears. */
void service_offer_devices(struct service *service, struct session *session, nanoseconds now);

/* Lets the twins whose whole devices have gone be heard by themselves again. */
void service_release_twins(struct service *service, nanoseconds now);

/* Notes whether the daemon holds a grab on the event node, and so on all of its devices. */
void service_note_grab(struct service *service, const char *node, bool is_held);

/* Works out again who hears which device. Call it after a change in what a backend can read. */
void service_follow_dominance(struct service *service, nanoseconds now);

/* Makes the pads of that model raw joysticks, for a client that maps them. */
void service_set_raw_model(struct service *service, const void *owner, const char *guid);

/* Ends that, if it was this client's doing. Either way, the pads follow their mappings. */
void service_end_raw_model(struct service *service, const void *owner);

/* Has the host read the batteries anew. */
void service_read_batteries(const struct service *service);
