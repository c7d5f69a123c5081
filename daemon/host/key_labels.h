/* What the keys type in the user's keyboard layout, through xkbcommon. */
#pragma once

#include "loop.h"

/* For session_host, with the host as its data. */
const char *key_label(void *host, const char *layout, const char *key);

/* Takes XKB's lists, of which the first counts, and gives "fr" or "us(dvorak)". */
void key_layout_name(const char *layouts, const char *variants, char out_name[MAX_NAME + 1]);

void key_labels_finish(struct host *host);
