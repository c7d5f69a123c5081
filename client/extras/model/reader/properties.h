/*
 * Reads the custom properties that an artist has put on nodes. The strings of a control go to the
 * daemon as they are, and it checks them.
 */
#pragma once

#include "loader.h"

/* Sets the node's control strings, and changes the traits that it has inherited. */
bool properties_read(struct loader *loader, const struct source *source, struct node *node);

/* Marks each source that some control names as a handle. */
bool properties_mark_handles(struct loader *loader);

/* Warns if the file has a control's properties, but not on a node. The nodes must be built. */
void properties_warn_of_strays(struct loader *loader);
