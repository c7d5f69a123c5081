add_custom_target(benchmarks)

# A program from NAME.c and the libraries that follow. Only the target "benchmarks" builds it.
function(interact_benchmark name)
    add_executable(bench-${name} EXCLUDE_FROM_ALL ${name}.c)
    target_link_libraries(bench-${name} PRIVATE ${ARGN})
    add_dependencies(benchmarks bench-${name})
endfunction()

interact_benchmark(latency Interact::interact interact_wire)
interact_benchmark(keys Interact::interact)
foreach(name calls flood forwarding hangs)
    interact_benchmark(${name} test_game Interact::interact)
endforeach()
if(INTERACT_EMBEDDED)
    interact_benchmark(embedded Interact::embedded)
endif()

interact_c_test(kills test_game Interact::interact)

# The sanitizers have an allocator of their own.
if(NOT INTERACT_SANITIZE)
    add_library(count-allocations MODULE count_allocations.c)
    add_library(time-turns MODULE time_turns.c)
    interact_python_test(costs)
    interact_python_test(soak)
endif()

# Only tests/bench/run builds this one.
find_library(EMBREE_LIBRARY embree3)
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h)
interact_find_modules(BULLET bullet)
if(EMBREE_LIBRARY AND EMBREE_INCLUDE_DIR AND BULLET_FOUND)
    enable_language(CXX)
    add_executable(bench-rays EXCLUDE_FROM_ALL rays.cpp)
    set_target_properties(bench-rays PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra" CXX_STANDARD 17)
    target_compile_definitions(bench-rays PRIVATE CGLM_USE_ANONYMOUS_STRUCT=1)
    target_include_directories(bench-rays SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
    target_link_libraries(bench-rays PRIVATE interact_scene ${EMBREE_LIBRARY} PkgConfig::BULLET)
endif()
