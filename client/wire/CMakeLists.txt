# The module was called msgpack before version 6.
interact_find_modules(MSGPACK msgpack-c)
if(NOT MSGPACK_FOUND)
    interact_find_modules(MSGPACK msgpack)
endif()
if(NOT MSGPACK_FOUND)
    message(FATAL_ERROR "Interact needs msgpack-c, and pkg-config finds neither msgpack-c nor msgpack.")
endif()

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

add_library(interact_values STATIC key_names.c utf8.c value.c)
target_include_directories(interact_values PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_library(interact_wire STATIC address.c buffer.c frame.c reader.c writer.c)
target_link_libraries(interact_wire PUBLIC interact_values PkgConfig::MSGPACK)
