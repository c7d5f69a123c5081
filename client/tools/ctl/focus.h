/* Telling people who has the focus, and how that is known. */
#pragma once

#include <jansson.h>

/* Takes the result of `status`. Returns a phrase for the caller to free. */
char *describe_focus(const json_t *status);

/* Adds the findings of `doctor`. */
void examine_focus(json_t *findings, const json_t *status);
