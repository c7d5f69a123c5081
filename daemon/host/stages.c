#include "stages.h"

#include "core_methods.h"
#ifdef INTERACT_XR
#include "xr_methods.h"
#include "xr_stage.h"
#endif

void stages_plug_in(struct service *service)
{
    service->methods[0] = core_methods;
#ifdef INTERACT_XR
    service->session_host.stage = &xr_stage;
    service->methods[1] = xr_methods;
#else
    service->session_host.stage = &no_stage;
#endif
}
