add_executable(bench-latency latency.c)
target_link_libraries(bench-latency PRIVATE Interact::interact interact_wire)

# The sanitizers have an allocator of their own.
if(NOT INTERACT_SANITIZE)
    add_library(count-allocations MODULE count_allocations.c)
    interact_python_test(costs)
endif()
