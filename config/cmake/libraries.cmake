# How the libraries for games are put together and published.

# Gives the static libraries of ours that some targets need, directly or not.
function(interact_needed_archives targets out_archives)
    set(seen "")
    while(targets)
        list(POP_FRONT targets target)
        if(NOT TARGET ${target} OR target IN_LIST seen)
            continue()
        endif()
        list(APPEND seen ${target})
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "STATIC_LIBRARY")
            list(APPEND archives ${target})
        endif()
        foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
            if(NOT type STREQUAL "INTERFACE_LIBRARY" OR property MATCHES "^INTERFACE")
                interact_list_property(${target} ${property} more)
                list(APPEND targets ${more})
            endif()
        endforeach()
    endwhile()
    set(${out_archives} ${archives} PARENT_SCOPE)
endfunction()

# Makes one object in which only our public functions are visible, so that nothing in it can clash
# with a game's own symbols. It holds the object libraries TARGETS, with all of ours that they need.
#
# MODULES are prefixes that interact_find_modules() has set. Each goes in too if it has a static
# library, which NAME_ARCHIVE then names. Otherwise its flags are added to OUT_LIBRARIES.
# REDIRECT has pairs such as abort=ours: what refers to the first then gets the second.
function(interact_merge object)
    cmake_parse_arguments(merge "" "OUT_LIBRARIES" "TARGETS;MODULES;REDIRECT" ${ARGN})
    interact_needed_archives("${merge_TARGETS}" archives)
    list(TRANSFORM merge_TARGETS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)

    set(libraries "")
    foreach(module IN LISTS merge_MODULES)
        list(SUBLIST ${module}_LIBRARIES 0 1 name)
        find_library(${module}_ARCHIVE lib${name}.a HINTS ${${module}_LIBRARY_DIRS} ${${module}_LIBDIR})
        if(${module}_ARCHIVE)
            list(APPEND files ${${module}_ARCHIVE})
        else()
            list(APPEND libraries ${${module}_LDFLAGS})
        endif()
    endforeach()

    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
        list(APPEND flags -flto=auto -flinker-output=nolto-rel -fPIC)
    endif()
    list(TRANSFORM merge_REDIRECT PREPEND --redefine-sym= OUTPUT_VARIABLE changes)
    if(WIN32)
        list(APPEND flags -T${PROJECT_SOURCE_DIR}/config/cmake/windows_merge.ld)
        # The linker keeps one such section of each name. It must not take ours for the game's own.
        list(APPEND changes --set-section-flags=.rdata$.refptr.*=alloc,load,readonly,data,contents)
    endif()

    # The second link joins the renamed references to their definitions.
    add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -o whole-${object} ${objects}
                -Wl,--start-group ${files} -Wl,--end-group
        COMMAND ${CMAKE_OBJCOPY} ${changes} whole-${object}
        COMMAND ${CMAKE_LINKER} -r -o ${object} whole-${object}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=interact_* --localize-hidden ${object}
        DEPENDS ${merge_TARGETS} ${objects} ${archives}
        COMMENT "Merging ${object}"
        COMMAND_EXPAND_LISTS VERBATIM)
    set(${merge_OUT_LIBRARIES} ${libraries} PARENT_SCOPE)
endfunction()

# Offers a library with libinteract's API to games: as Interact::ALIAS, and as the file libFILE.
function(interact_publish target alias file)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${alias} OUTPUT_NAME ${file} LINKER_LANGUAGE C
                          ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY" AND NOT WIN32)
        set(map ${PROJECT_SOURCE_DIR}/client/lib/interact.map)
        set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${map})
        target_link_options(${target} PRIVATE LINKER:--version-script=${map})
    endif()
    target_include_directories(${target} INTERFACE
                               $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    add_library(Interact::${alias} ALIAS ${target})
    install(TARGETS ${target} EXPORT Interact)
endfunction()
