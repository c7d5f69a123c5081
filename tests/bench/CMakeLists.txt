add_executable(bench-latency latency.c)
target_link_libraries(bench-latency PRIVATE Interact::interact interact_wire)
set_target_properties(bench-latency PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
