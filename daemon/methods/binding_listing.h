/* Writes the lines of a view, and where each comes from. */
#pragma once

#include "binding_view.h"
#include "writer.h"

/* The members "app" and "profile". */
void write_scope(struct writer *result, const struct binding_scope *scope);

/* The result of binding.list. An empty section or key stands for all. */
void write_listing(struct writer *result, struct binding_view *view, const char *section,
                   const char *key, bool details);

/* Writes members of a map: "file", "line", and "custom" for a file of the user's. */
void write_origin(struct writer *result, const struct binding_view *view,
                  const struct ini_file *file, int line);
