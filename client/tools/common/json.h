/* Converts between libinteract's data and JSON, and reads the members of JSON objects. */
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

/* For a member that is missing or of another type, these give "", 0 or false. */
const char *member_text(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
int integer_at(const json_t *object, const char *key);
bool flag_at(const json_t *object, const char *key);

/* True if member_text() is that text. A NULL text matches nothing. */
bool text_is(const json_t *object, const char *key, const char *text);

/* Returns the first object of a list whose member is that text, or NULL. */
const json_t *find_by(const json_t *list, const char *key, const char *text);

bool list_has_text(const json_t *list, const char *text);
