add_library(interact_backend INTERFACE)
target_include_directories(interact_backend INTERFACE .)
target_link_libraries(interact_backend INTERFACE interact_values)

# Every backend that is built, for the daemon's table.
add_library(interact_backends INTERFACE)

# Declares the backend in the folder NAME, and its option. With IN_CHILD, what it NEEDS stays out of
# the daemon.
function(interact_backend name)
    cmake_parse_arguments(backend "IN_CHILD" "" "SOURCES;NEEDS" ${ARGN})
    string(TOUPPER INTERACT_BACKEND_${name} option)
    interact_option(${option} "Backend ${name}" ${backend_NEEDS})
    if(NOT ${option})
        return()
    endif()
    list(TRANSFORM backend_SOURCES PREPEND ${name}/)
    set(target interact_backend_${name})
    add_library(${target} STATIC ${backend_SOURCES})
    target_link_libraries(${target} PRIVATE interact_backend interact_values m)
    if(NOT backend_IN_CHILD)
        target_link_libraries(${target} PRIVATE PkgConfig::${option}_DEPENDS)
    endif()
    if(libevdev IN_LIST backend_NEEDS)
        target_link_libraries(${target} PRIVATE interact_event_nodes)
    endif()
    target_link_libraries(interact_backends INTERFACE ${target})
    target_link_options(interact_backends INTERFACE LINKER:--undefined=${name}_backend)
endfunction()

# Declares the desktop in the folder NAME, and its option.
function(interact_desktop name)
    cmake_parse_arguments(desktop "" "" "SOURCES;NEEDS" ${ARGN})
    string(TOUPPER INTERACT_DESKTOP_${name} option)
    interact_option(${option} "Desktop ${name}" ${desktop_NEEDS})
    if(NOT ${option})
        return()
    endif()
    list(TRANSFORM desktop_SOURCES PREPEND ${name}/)
    set(target interact_desktop_${name})
    add_library(${target} STATIC ${desktop_SOURCES})
    target_link_libraries(${target} PRIVATE interact_backend PkgConfig::${option}_DEPENDS)
    target_link_libraries(interact_backends INTERFACE ${target})
    target_link_options(interact_backends INTERFACE LINKER:--undefined=${name}_desktop)
endfunction()

add_library(interact_launch STATIC EXCLUDE_FROM_ALL launch.c)
target_include_directories(interact_launch PUBLIC .)

interact_find_modules(EVDEV libevdev)
if(TARGET interact_nodes AND EVDEV_FOUND)
    add_library(interact_event_nodes STATIC EXCLUDE_FROM_ALL nodes/control_numbers.c nodes/effects.c
                nodes/input_map.c nodes/input_node.c nodes/node_list.c nodes/node_set.c)
    target_include_directories(interact_event_nodes PUBLIC nodes)
    target_link_libraries(interact_event_nodes
                          PUBLIC interact_backend interact_launch interact_nodes PkgConfig::EVDEV m)

    add_executable(interactd-effects nodes/effect_child.c)
    target_link_libraries(interactd-effects PRIVATE interact_launch)
    add_dependencies(interact_event_nodes interactd-effects)
    install(TARGETS interactd-effects)
endif()

interact_backend(evdev SOURCES evdev.c keyboard.c leds.c mouse.c NEEDS libevdev libudev)
interact_backend(wheel SOURCES forces.c wheel.c NEEDS libevdev libudev)
interact_backend(cursor SOURCES cursor.c gun.c pen.c touch.c NEEDS libevdev libudev)
interact_backend(x11 SOURCES events.c focus.c pointers.c probe.c server.c survey.c x11.c
                 NEEDS xcb xcb-xinput xcb-res)
if(INTERACT_BACKEND_X11)
    # The desktop of that name shares the backend's connection, and so is built with it.
    target_link_options(interact_backends INTERFACE LINKER:--undefined=x11_desktop)
endif()
interact_backend(sdl SOURCES brake.c database.c hidraw_pad.c light_bar.c motors.c node_pad.c pad.c
                 pad_parts.c sdl.c senses.c stop_report.c NEEDS sdl2>=2.24 libevdev libudev)
if(INTERACT_BACKEND_SDL)
    add_library(interact_mappings STATIC sdl/kernel_mapping.c sdl/mapping.c sdl/mapping_choice.c)
    target_include_directories(interact_mappings PUBLIC sdl)
    target_link_libraries(interact_mappings PUBLIC interact_event_nodes)
    target_link_libraries(interact_backend_sdl PRIVATE interact_mappings interact_launch interact_nodes)

    add_executable(interactd-brake sdl/brake_child.c)
    target_link_libraries(interactd-brake PRIVATE interact_launch)
    add_dependencies(interact_backend_sdl interactd-brake)
    install(TARGETS interactd-brake)
endif()

interact_desktop(wlroots SOURCES keymap.c sockets.c sway.c toplevels.c wlroots.c
                 NEEDS wayland-client jansson)

# The child has its libraries linked in, so that it runs wherever it is put beside the daemon.
if(INTERACT_OPENXR)
    interact_backend(openxr SOURCES openxr.c NEEDS openxr IN_CHILD)
endif()
if(INTERACT_OPENXR AND INTERACT_BACKEND_OPENXR)
    add_executable(interactd-openxr openxr/child.c openxr/headless.c)
    target_link_libraries(interactd-openxr PRIVATE interact_launch interact_openxr_objects
                          interact_objects)
    target_link_libraries(interact_backend_openxr PRIVATE interact_launch)
    add_dependencies(interact_backend_openxr interactd-openxr)
    install(TARGETS interactd-openxr)
endif()

interact_desktop(kwin SOURCES kwin.c NEEDS libsystemd)
interact_desktop(gnome SOURCES gnome.c NEEDS libsystemd)
if(INTERACT_DESKTOP_KWIN OR INTERACT_DESKTOP_GNOME)
    interact_find_modules(SD_BUS REQUIRED libsystemd)
    add_library(interact_bus STATIC bus/compositor.c bus/focus_message.c)
    target_include_directories(interact_bus PUBLIC bus)
    target_link_libraries(interact_bus PUBLIC interact_backend PkgConfig::SD_BUS)
endif()
if(INTERACT_DESKTOP_KWIN)
    interact_embed(backends/kwin/script.js text)
    file(CONFIGURE OUTPUT kwin_script.inc CONTENT "static const char script[] = ${text};\n")
    target_include_directories(interact_desktop_kwin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(interact_desktop_kwin PRIVATE interact_bus)
endif()
if(INTERACT_DESKTOP_GNOME)
    target_link_libraries(interact_desktop_gnome PRIVATE interact_bus)
endif()
