/* The one place that knows which optional parts of the daemon are in this build. */
#pragma once

#include "service.h"

/* Gives the service its stage and its methods. */
void stages_plug_in(struct service *service);
