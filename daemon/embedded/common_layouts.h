/* What keys type in the commonest keyboard layouts. The daemon asks libxkbcommon instead. */
#pragma once

#include "player.h"

/* This is `key_label` of struct session_host. It gives "" for any other layout. */
void common_layout_label(void *data, const char *layout, const char *key,
                         char out_label[KEY_LABEL_SIZE]);
