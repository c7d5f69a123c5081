interact_option(INTERACT_MODEL "libinteract-model" assimp jansson>=2.14 cglm)
if(INTERACT_MODEL)
    add_subdirectory(model)
endif()

interact_option(INTERACT_OPENXR "libinteract-openxr" openxr)
if(INTERACT_OPENXR)
    add_subdirectory(openxr)
endif()
