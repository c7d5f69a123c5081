if(INTERACT_XR)
    interact_module(stages
        SOURCES stages_with_xr.c
        USES methods service xr_methods xr_stage)
else()
    interact_module(stages
        SOURCES stages_without_xr.c
        USES methods service session)
endif()
