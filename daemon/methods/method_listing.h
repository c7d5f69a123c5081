/* The result of method.list, from which completion and the manual's reference are made. */
#pragma once

#include "call.h"

/* Lists the declarations of those methods that the service has handlers for. */
bool method_list(struct call *call);
