/* Between the library's data and JSON. */
#pragma once

#include <interact.h>
#include <jansson.h>

json_t *data_to_json(const interact_data *data);

/* Takes an object. */
interact_data *json_to_data(const json_t *object);

/* A change has no "event" in the lines that are printed. */
json_t *event_to_json(const interact_event *event);

/* For a path or a device's name, which need not be UTF-8. If it is not, the text is changed. */
json_t *any_text_to_json(char *text);

/* Returns "" for a member that is missing or no string. */
const char *member_text(const json_t *object, const char *key);
