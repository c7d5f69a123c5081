/* Between the library's data and JSON. */
#pragma once

#include <interact.h>
#include <jansson.h>

json_t *data_to_json(const interact_data *data);

/* Takes an object. */
interact_data *json_to_data(const json_t *object);

/* A change has no "event" in the lines that are printed. */
json_t *event_to_json(const interact_event *event);

/* Returns "" for a member that is missing or no string. */
const char *member_text(const json_t *object, const char *key);
