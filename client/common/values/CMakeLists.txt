# The names of the keys are the kernel's, so they are read from its header.
find_file(KERNEL_EVENT_CODES linux/input-event-codes.h REQUIRED)
set(key_definition "^#define[ \t]+KEY_([A-Z0-9_]+)[ \t]+(0x[0-9a-fA-F]+|[1-9][0-9]*)")
file(STRINGS ${KERNEL_EVENT_CODES} key_lines REGEX "${key_definition}")
foreach(line IN LISTS key_lines)
    if(line MATCHES "${key_definition}" AND NOT CMAKE_MATCH_1 STREQUAL "MAX")
        string(TOLOWER ${CMAKE_MATCH_1} name)
        string(APPEND key_rows "[${CMAKE_MATCH_2}] = \"${name}\",\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT key_names.inc CONTENT "${key_rows}")

interact_module(values
    SOURCES joint_names.c key_names.c utf8.c value.c)
target_include_directories(interact_values PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
