cmake_minimum_required(VERSION 3.18)
project(Interact VERSION 0.4.0 LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" interact_is_top_level)
if(NOT CMAKE_BUILD_TYPE AND interact_is_top_level)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(GNUInstallDirs)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN/${bin_to_lib}")

add_compile_definitions(_GNU_SOURCE INTERACT_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wvla -Wno-unused-parameter)

# A report finds the caches cold, so every jump that it is spared counts.
if(NOT WIN32)
    add_compile_options(-fno-plt -fno-semantic-interposition)
endif()

option(INTERACT_WERROR "Fail the build on a warning" OFF)
if(INTERACT_WERROR)
    add_compile_options(-Werror)
endif()

option(INTERACT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
if(INTERACT_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

option(INTERACT_FUZZ "Build the libFuzzer targets; needs Clang and INTERACT_SANITIZE" OFF)
if(INTERACT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Files that differ between the systems have this in their names.
if(WIN32)
    set(interact_system windows)
    include(config/cmake/windows.cmake)
else()
    set(interact_system linux)
endif()

include(config/cmake/layers.cmake)
include(config/cmake/libraries.cmake)
include(config/cmake/link_time.cmake)
include(config/cmake/pkg_config.cmake)

# Declares the option NAME, on when the pkg-config modules that follow are all there. The modules
# become the target PkgConfig::NAME_DEPENDS.
macro(interact_option name description)
    interact_find_modules(${name}_DEPENDS ${ARGN})
    if(${name}_DEPENDS_FOUND)
        option(${name} "${description}" ON)
    else()
        option(${name} "${description}" OFF)
    endif()
    if(${name} AND NOT ${name}_DEPENDS_FOUND)
        message(FATAL_ERROR "${name} needs the pkg-config modules ${ARGN}")
    endif()
    message(STATUS "${description}: ${${name}}")
endmacro()

# Gives a file of the project as the initialiser of a C string.
function(interact_embed path out_text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
    file(READ ${PROJECT_SOURCE_DIR}/${path} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    set(${out_text} "{${bytes} 0}" PARENT_SCOPE)
endfunction()

# A game that fetches Interact gets only the libraries that it links, and installs nothing of ours.
if(interact_is_top_level)
    set(only_if_needed "")
else()
    set(only_if_needed EXCLUDE_FROM_ALL)
endif()

include(CMakeDependentOption)
cmake_dependent_option(INTERACT_DAEMON "interactd" ${interact_is_top_level} "NOT WIN32" OFF)
option(INTERACT_XR "Hands, the simulator, scenes, controls, interactors and grasps" ON)
include(config/cmake/core_libraries.cmake)

add_subdirectory(client ${only_if_needed})
if(INTERACT_DAEMON OR INTERACT_EMBEDDED)
    add_subdirectory(backends ${only_if_needed})
    add_subdirectory(daemon ${only_if_needed})
endif()
if(NOT interact_is_top_level)
    if(INTERACT_DAEMON)
        add_custom_target(interact_daemon ALL DEPENDS interactd)
    endif()
    return()
endif()

# `interactctl doctor` says whether the daemon was built to follow logind.
if(TARGET interactctl AND INTERACT_SYSTEMD)
    target_compile_definitions(interactctl PRIVATE INTERACT_SYSTEMD)
endif()

add_subdirectory(config)
if(INTERACT_DAEMON)
    interact_enforce_layers(daemon backends client)
    add_subdirectory(docs)
endif()
include(config/package/debian.cmake)
interact_option(INTERACT_TESTS "Tests and benchmarks" cmocka)
if(INTERACT_TESTS AND INTERACT_DAEMON)
    enable_testing()
    add_subdirectory(tests)
endif()
