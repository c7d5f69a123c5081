#pragma once

#include "call.h"

extern const struct method *const xr_methods[];
