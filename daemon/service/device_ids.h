/*
 * The ids of backends' devices, such as "gamepad-054c-09cc-SERIAL". A device gets the same id when
 * it returns, so the user's rules can name it.
 */
#pragma once

#include "service_state.h"

/* Devices that would have the same id are told apart by a count. */
void device_ids_make(const struct service *service, const struct device_source *source,
                     const struct device_info *info, char out_id[MAX_NAME]);

/* Returns the id that sandboxes see, which hides the serial number. The caller frees it. */
char *device_ids_make_masked(const struct service *service, const struct device *device);

/* True if a backend's device or a shared one has that id. */
bool device_ids_is_taken(const struct service *service, const char *id);
