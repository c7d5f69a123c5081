/*
 * Of a pad that a game forwards and the backend's device that is its match (pad_match.h), the
 * game's session hears exactly one. Whichever that is has the same player, also in the next daemon.
 */
#pragma once

#include "pad_match.h"
#include "service_state.h"

/* Call before a device is added. It notes whether the pad may be one of our own virtual ones. */
void forwarded_pads_meet(const struct service *service, struct device *device);

/* True if the session is not to hear this half of such a pair, or this part of that half. */
bool forwarded_pads_silence(const struct service *service, const struct session *session,
                            const struct device *device);

/* Call before the session gets a device, which then takes the seat of its other half. */
void forwarded_pads_hand_over(const struct service *service, struct session *session,
                              const struct device *device);

/* Call after who hears what has changed. Games then learn the seats of their silent pads. */
void forwarded_pads_follow_seats(const struct service *service);

/* Call for a report that is more than noise. Returns true if who hears what may have changed. */
bool forwarded_pads_note_use(const struct service *service, struct device *pad, nanoseconds now);
