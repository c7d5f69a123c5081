# The module was called msgpack before version 6.
interact_find_modules(MSGPACK msgpack-c)
if(NOT MSGPACK_FOUND)
    interact_find_modules(MSGPACK msgpack)
endif()
if(NOT MSGPACK_FOUND)
    message(FATAL_ERROR "Interact needs msgpack-c, and pkg-config finds neither msgpack-c nor msgpack.")
endif()

interact_module(wire
    SOURCES buffer.c frame.c reader.c writer.c
    USES values)
if(NOT WIN32)
    target_sources(interact_wire PRIVATE address.c)
endif()
target_link_libraries(interact_wire PUBLIC PkgConfig::MSGPACK)
