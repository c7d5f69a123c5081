/* Plugs in the optional parts of the daemon. The build chooses one of the two files for this. */
#pragma once

#include "service.h"

/* Gives the service its stage and its methods. */
void stages_plug_in(struct service *service);
