/* Looks things up in the JSON of a glTF file, which may be damaged in any way. */
#pragma once

#include "loader.h"

/* Returns an item of one of the file's lists, or NULL if the index is not one of its own. */
json_t *gltf_item(const struct loader *loader, const char *list, const json_t *index);

/* Both return "" if there is no such text. */
const char *gltf_text(const json_t *object, const char *key);
const char *gltf_name(const json_t *node);
