/*
 * The gyro, accelerometer and touchpad of a pad that SDL drives through hidraw. They become devices
 * of their own, of the classes "spatial" and "cursor".
 */
#pragma once

#include "hidraw_pad.h"

/* The info is that of the pad itself. */
void senses_add(struct hidraw_pad *pad, struct device_info info);
void senses_remove(struct hidraw_pad *pad);

void senses_handle_event(struct hidraw_pad *pad, const SDL_Event *event);

/* Call after the events of an update. */
void senses_report(struct hidraw_pad *pad);
