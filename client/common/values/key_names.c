#include "key_names.h"

#include <stddef.h>

static const char *const names[KEY_CNT] = {
#include "key_names.inc"
};

const char *key_name(unsigned code)
{
    if (code >= KEY_CNT)
        return NULL;
    return names[code];
}
