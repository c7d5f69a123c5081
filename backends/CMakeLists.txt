interact_optimise_across_files()

include(tables.cmake)

# What a backend or a desktop must implement, and what the daemon does for it.
add_library(interact_backend INTERFACE)
target_include_directories(interact_backend INTERFACE .)
target_link_libraries(interact_backend INTERFACE interact_values)
if(NOT INTERACT_DAEMON)
    return() # the embedded core has no backends
endif()

add_library(interact_launch STATIC EXCLUDE_FROM_ALL launch.c)
target_include_directories(interact_launch PUBLIC .)

# Code that several backends or desktops share.
add_library(interact_echoes STATIC EXCLUDE_FROM_ALL echoes.c)
target_include_directories(interact_echoes PUBLIC .)
interact_find_modules(EVDEV libevdev)
if(TARGET interact_nodes AND EVDEV_FOUND)
    add_subdirectory(nodes)
endif()
interact_find_modules(SD_BUS libsystemd)
if(SD_BUS_FOUND)
    add_subdirectory(bus EXCLUDE_FROM_ALL)
endif()

# The backends, in the order of dominance that users get by default.
interact_backend(evdev NEEDS libevdev libudev)
interact_backend(wheel NEEDS libevdev libudev)
interact_backend(cursor NEEDS libevdev libudev)
interact_backend(x11 NEEDS xcb xcb-xinput xcb-res)
interact_backend(sdl NEEDS sdl2>=2.24 libevdev libudev)
if(INTERACT_OPENXR)
    interact_backend(openxr NEEDS openxr)
else()
    interact_list_absent_backend(openxr)
endif()

# The virtual devices of emulations.
interact_option(INTERACT_UINPUT "Virtual pads, keyboard and mouse" libevdev libudev)
if(INTERACT_UINPUT)
    add_subdirectory(uinput)
endif()

# The desktops. `interactctl status` names the first one that can tell who has the focus.
interact_desktop(kwin NEEDS libsystemd)
interact_desktop(gnome NEEDS libsystemd)
interact_desktop(wlroots NEEDS wayland-client jansson)
if(INTERACT_BACKEND_X11)
    # It shares the backend's connection, and so is built with it.
    interact_list_desktop(x11)
endif()

interact_write_tables()
