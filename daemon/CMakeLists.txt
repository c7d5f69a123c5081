interact_find_modules(JANSSON REQUIRED jansson)

# Each system has its own name for Lua 5.4, and plain "lua" can be any version.
foreach(module lua5.4 lua-5.4 lua54 lua)
    interact_find_modules(LUA ${module}>=5.4 ${module}<5.5)
    if(LUA_FOUND)
        break()
    endif()
endforeach()
if(NOT LUA_FOUND)
    message(FATAL_ERROR "interactd needs Lua 5.4, and no other version will do. pkg-config has no 5.4 "
                        "under the names lua5.4, lua-5.4, lua54 and lua. Install it beside any other "
                        "Lua: the package is liblua5.4-dev on Debian, and lua54 on Arch.")
endif()

include(CheckIPOSupported)
check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ${CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO})

add_subdirectory(jobs)
add_subdirectory(stock)
add_subdirectory(input)
add_subdirectory(session)
add_subdirectory(service)
add_subdirectory(emulation)
add_subdirectory(rpc)
add_subdirectory(methods)
if(INTERACT_XR)
    add_subdirectory(xr)
endif()
add_subdirectory(host)

add_executable(interactd main.c)
target_link_libraries(interactd PRIVATE interact_base interact_host)
install(TARGETS interactd)
