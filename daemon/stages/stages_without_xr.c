#include "stages.h"

#include "core_methods.h"

void stages_plug_in(struct service *service)
{
    service->session_host.stage = &no_stage;
    service->methods[0] = core_methods;
}
