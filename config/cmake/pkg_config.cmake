# Finding libraries through pkg-config. Some systems' .pc files name folders that are relative or do
# not exist. A compiler ignores those, but CMake stops, so they are corrected or dropped here.
find_package(PkgConfig REQUIRED)

# Gives the FOLDERS that exist. A relative one is looked for under the prefix of each of the MODULES.
function(interact_existing_folders out_folders folders modules)
    set(existing)
    foreach(folder IN LISTS folders)
        if(IS_ABSOLUTE "${folder}")
            if(IS_DIRECTORY "${folder}")
                list(APPEND existing "${folder}")
            endif()
            continue()
        endif()
        foreach(module IN LISTS modules)
            string(REGEX REPLACE "[<>=].*" "" name "${module}")
            pkg_get_variable(prefix ${name} prefix)
            if(IS_ABSOLUTE "${prefix}" AND IS_DIRECTORY "${prefix}/${folder}")
                list(APPEND existing "${prefix}/${folder}")
            endif()
        endforeach()
    endforeach()
    list(REMOVE_DUPLICATES existing)
    set(${out_folders} "${existing}" PARENT_SCOPE)
endfunction()

# interact_find_modules(NAME [REQUIRED] MODULE...) is pkg_check_modules() with those corrections. It
# makes the target PkgConfig::NAME, and sets NAME_FOUND, NAME_INCLUDE_DIRS and NAME_LDFLAGS.
function(interact_find_modules name)
    cmake_parse_arguments(find "REQUIRED" "" "" ${ARGN})
    set(modules ${find_UNPARSED_ARGUMENTS})
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${modules})
    if(NOT ${name}_FOUND)
        if(find_REQUIRED)
            list(JOIN modules ", " names)
            message(FATAL_ERROR "pkg-config cannot find ${names}. scripts/build installs what is missing.")
        endif()
        return()
    endif()

    interact_existing_folders(include_folders "${${name}_INCLUDE_DIRS}" "${modules}")
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${include_folders})
    set(${name}_INCLUDE_DIRS "${include_folders}" CACHE INTERNAL "")

    interact_existing_folders(library_folders "${${name}_LIBRARY_DIRS}" "${modules}")
    if("${library_folders}" STREQUAL "${${name}_LIBRARY_DIRS}")
        return()
    endif()
    # CMake has looked for the libraries in the wrong folders, so the linker is left to find them.
    list(REMOVE_ITEM library_folders "" ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_DIRECTORIES ${library_folders})
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_LIBRARIES ${${name}_LIBRARIES})

    # These flags go into the files that we install for pkg-config and CMake.
    set(flags ${${name}_LDFLAGS})
    list(FILTER flags EXCLUDE REGEX "^-L")
    list(TRANSFORM library_folders PREPEND -L)
    list(PREPEND flags ${library_folders})
    set(${name}_LDFLAGS "${flags}" CACHE INTERNAL "")
endfunction()
