#include "stages.h"

#include "core_methods.h"
#include "xr_methods.h"
#include "xr_stage.h"

void stages_plug_in(struct service *service)
{
    service->session_host.stage = &xr_stage;
    service->methods[0] = core_methods;
    service->methods[1] = xr_methods;
}
