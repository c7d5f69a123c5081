# Keeps the layers apart. A file may include only the headers of its own target and of those that the
# target names itself, and dependencies go one way: daemon, then backends, then client.

# Declares the static library interact_NAME from the SOURCES of the current folder. It USES other
# modules, by their names, and NEEDS libraries that its headers do not show.
function(interact_module name)
    cmake_parse_arguments(module "" "" "SOURCES;USES;NEEDS" ${ARGN})
    list(TRANSFORM module_USES PREPEND interact_)
    add_library(interact_${name} STATIC ${module_SOURCES})
    target_include_directories(interact_${name} PUBLIC .)
    target_link_libraries(interact_${name} PUBLIC ${module_USES} PRIVATE ${module_NEEDS} m)
endfunction()

# Gives the targets of a folder and of all folders below it.
function(interact_targets_under folder out_targets)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        interact_targets_under(${child} child_targets)
        list(APPEND targets ${child_targets})
    endforeach()
    set(${out_targets} ${targets} PARENT_SCOPE)
endfunction()

# Gives a property that is a list, which is empty if the target does not have it.
function(interact_list_property target property out_list)
    get_target_property(list ${target} ${property})
    if(NOT list)
        set(list "")
    endif()
    list(TRANSFORM list REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
    list(FILTER list EXCLUDE REGEX "^\\$<")
    set(${out_list} "${list}" PARENT_SCOPE)
endfunction()

# Adds a rule that checks the includes of a target, and gives the file that the rule makes.
function(interact_check_includes target higher_targets out_stamp)
    set(allowed_folders "")
    interact_list_property(${target} LINK_LIBRARIES dependencies)
    foreach(dependency IN LISTS dependencies)
        if(dependency IN_LIST higher_targets)
            message(FATAL_ERROR "${target} cannot use ${dependency}, which is of a higher layer.")
        endif()
        if(TARGET ${dependency})
            interact_list_property(${dependency} INTERFACE_INCLUDE_DIRECTORIES folders)
            list(APPEND allowed_folders ${folders})
        endif()
    endforeach()

    get_target_property(folder ${target} SOURCE_DIR)
    interact_list_property(${target} INCLUDE_DIRECTORIES own_folders)
    interact_list_property(${target} SOURCES sources)
    list(FILTER sources INCLUDE REGEX "\\.c$")
    list(TRANSFORM sources PREPEND ${folder}/)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)

    set(script ${PROJECT_SOURCE_DIR}/config/cmake/check_includes.cmake)
    set(stamp ${PROJECT_BINARY_DIR}/CMakeFiles/${target}.includes-checked)
    add_custom_command(OUTPUT ${stamp}
        COMMAND ${CMAKE_COMMAND} -Dtarget=${target} "-Dfiles=${sources}" "-Down_folders=${own_folders}"
                "-Dallowed_folders=${allowed_folders}" -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${script} ${sources} ${headers}
        COMMENT "Checking the includes of ${target}"
        VERBATIM)
    set(${out_stamp} ${stamp} PARENT_SCOPE)
endfunction()

# Has the build check every target under the folders, which are given from the highest layer down.
function(interact_enforce_layers)
    set(higher_targets "")
    foreach(layer IN LISTS ARGN)
        interact_targets_under(${layer} targets)
        foreach(target IN LISTS targets)
            get_target_property(type ${target} TYPE)
            if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
                interact_check_includes(${target} "${higher_targets}" stamp)
                list(APPEND stamps ${stamp})
            endif()
        endforeach()
        list(APPEND higher_targets ${targets})
    endforeach()
    add_custom_target(interact_layers ALL DEPENDS ${stamps})
endfunction()
