/* Finds the declaration and the handler of the method that a message names. */
#pragma once

#include "call.h"

/* Returns NULL if the service has no such method, as when it is built without that part. */
const struct method *method_find(const struct service *service, msgpack_object_str name);

/* Returns the method, or else fails with the name that was probably meant. */
const struct method *method_require(const struct service *service, msgpack_object_str name,
                                    struct failure *failure);
