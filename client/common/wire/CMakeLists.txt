# The module was called msgpack before version 6.
interact_find_modules(MSGPACK msgpack-c)
if(NOT MSGPACK_FOUND)
    interact_find_modules(MSGPACK msgpack)
endif()
if(NOT MSGPACK_FOUND)
    message(FATAL_ERROR "Interact needs msgpack-c, and pkg-config finds neither msgpack-c nor msgpack.")
endif()

interact_module(wire
    SOURCES address.c buffer.c frame.c reader.c writer.c
    USES values)
target_link_libraries(interact_wire PUBLIC PkgConfig::MSGPACK)
