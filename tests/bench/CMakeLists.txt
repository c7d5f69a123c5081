add_executable(bench-latency latency.c)
target_link_libraries(bench-latency PRIVATE Interact::interact interact_wire)

interact_c_test(kills test_game Interact::interact)

# The sanitizers have an allocator of their own.
if(NOT INTERACT_SANITIZE)
    add_library(count-allocations MODULE count_allocations.c)
    add_library(time-turns MODULE time_turns.c)
    interact_python_test(costs)
    interact_python_test(soak)
endif()
