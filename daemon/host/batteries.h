/*
 * Keeps the devices' batteries up to date while a game listens or a client follows the service.
 * Each reading has a thread of its own, so that a slow device holds up neither the loop nor jobs.
 */
#pragma once

#include "loop.h"

/* Returns NULL, having logged why, if it cannot. The functions below accept that. */
struct batteries *batteries_create(struct host *host);
void batteries_destroy(struct batteries *batteries);

/* Call when a game starts or stops listening, or a client leaves. */
void batteries_follow(struct batteries *batteries);

void batteries_note_device(struct batteries *batteries, const struct device *device);

/* Reads them all now. The service's `is_reading_batteries` holds until then, or for a moment. */
void batteries_read(struct batteries *batteries);
