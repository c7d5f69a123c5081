#pragma once

#include "call.h"

extern const struct method *const core_methods[];
