# Finds the libraries that the core needs. The daemon cannot do without them, while
# libinteract-embedded is left out if one is missing.
set(missing "")

# Each system has its own name for Lua 5.4, and plain "lua" can be any version.
foreach(module lua5.4 lua-5.4 lua54 lua)
    interact_find_modules(LUA ${module}>=5.4 ${module}<5.5)
    if(LUA_FOUND)
        break()
    endif()
endforeach()
if(NOT LUA_FOUND)
    string(APPEND missing " It needs Lua 5.4, and no other version will do. pkg-config has no 5.4 "
           "under the names lua5.4, lua-5.4, lua54 and lua. Install it beside any other Lua: the "
           "package is liblua5.4-dev on Debian, and lua54 on Arch.")
endif()

interact_find_modules(JANSSON jansson)
if(NOT JANSSON_FOUND)
    string(APPEND missing " pkg-config cannot find jansson, which is libjansson-dev on Debian.")
endif()

interact_find_modules(CGLM cglm)
if(INTERACT_XR AND NOT CGLM_FOUND)
    string(APPEND missing " pkg-config cannot find cglm, which is libcglm-dev on Debian. A game "
           "without XR can set INTERACT_XR to OFF instead.")
endif()

option(INTERACT_EMBEDDED "libinteract-embedded, which has the core in it" ON)
if(missing AND INTERACT_DAEMON)
    message(FATAL_ERROR "interactd cannot be built.${missing}")
elseif(missing AND INTERACT_EMBEDDED)
    # Only a game that links it has to stop.
    set(INTERACT_EMBEDDED OFF)
    message(STATUS "libinteract-embedded cannot be built.${missing}")
    add_custom_target(interact_embedded_is_missing
        COMMAND ${CMAKE_COMMAND} -E echo "libinteract-embedded cannot be built.${missing}"
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
    add_library(Interact::embedded INTERFACE IMPORTED GLOBAL)
    add_dependencies(Interact::embedded interact_embedded_is_missing)
endif()
