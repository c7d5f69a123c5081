/*
 * Has a child process read the file. assimp crashes on some damaged files and leaks on others, and
 * a game may well link another version of it.
 */
#pragma once

#include "model.h"

enum {
    HAND_REQUEST_WORDS = 3 /* the animation, the side and the count of steps */
};

/*
 * With a request, which may be NULL, the model has only its `hand`. Returns NULL on failure, and
 * sets the error unless `out_error` is NULL.
 */
interact_model *child_read(const char *path, const char *const *hand_request,
                           interact_error **out_error);
