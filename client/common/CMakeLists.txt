interact_optimise_across_files(UNLESS_FETCHED)

add_subdirectory(font)
add_subdirectory(values)
add_subdirectory(wire)

# A game that builds only the library needs none of the rest.
add_subdirectory(base EXCLUDE_FROM_ALL)
add_subdirectory(files EXCLUDE_FROM_ALL)
add_subdirectory(games EXCLUDE_FROM_ALL)
add_subdirectory(ini EXCLUDE_FROM_ALL)
add_subdirectory(protocol EXCLUDE_FROM_ALL)

interact_find_modules(UDEV libudev)
if(UDEV_FOUND AND NOT WIN32)
    add_subdirectory(nodes EXCLUDE_FROM_ALL)
endif()
