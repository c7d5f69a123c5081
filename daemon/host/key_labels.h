/*
 * Finds what is printed on a key in the user's keyboard layout, so that a prompt can say "Z" for
 * the key that is "W" on a US keyboard. It asks xkbcommon.
 */
#pragma once

#include "loop.h"

/* For session_host, with the host as its data. */
void key_label(void *host, const char *layout, const char *key, char out_label[KEY_LABEL_SIZE]);

/* For service_host, with the host as its data. */
bool key_characters(void *host, const char *layout, unsigned code,
                    char out_characters[KEY_LEVELS][KEY_LABEL_SIZE]);

/* Takes the display's lists of XKB layouts and variants. */
void key_labels_set_layout(struct host *host, const char *layouts, const char *variants);

/* Takes the compositor's keymap, which comes before those lists. NULL forgets it. */
void key_labels_set_keymap(struct host *host, const char *text, size_t size);

/* Fails unless XKB has such a layout. Jobs may call it. */
bool key_labels_check_layout(struct host *host, const char *layout, struct failure *failure);

void key_labels_finish(struct host *host);
