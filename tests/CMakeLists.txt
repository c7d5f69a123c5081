set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The system's own comes first, since it sees the modules that the system's packages install.
find_program(INTERACT_PYTHON python3 HINTS /usr/bin)
set(python_environment
    INTERACT_BUILD=${PROJECT_BINARY_DIR}
    PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/system
    PYTHONDONTWRITEBYTECODE=1)

# Link-time optimisation would compile the core anew for each test that links it. So its objects
# carry machine code too, which the tests use. interactd and the libraries for games do not.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
interact_targets_under(${PROJECT_SOURCE_DIR} product_targets)
foreach(target IN LISTS product_targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
        get_target_property(has_lto ${target} INTERPROCEDURAL_OPTIMIZATION_${build_type})
        if(has_lto)
            target_compile_options(${target} PRIVATE -ffat-lto-objects)
            set(test_link_options -fno-lto)
        endif()
    endif()
endforeach()

# A cmocka program, from NAME.c and the libraries that follow.
function(interact_c_test name)
    add_executable(test-${name} ${name}.c)
    target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit)
    target_link_libraries(test-${name} PRIVATE ${ARGN} PkgConfig::INTERACT_TESTS_DEPENDS m)
    target_link_options(test-${name} PRIVATE ${test_link_options})
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

# A unittest module, test_NAME.py, with whatever is to run it in front.
function(interact_python_test name)
    add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${ARGN} ${INTERACT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py -v)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${python_environment}" TIMEOUT 1500)
endfunction()

# interact_start_early(COST NAME...): the higher the cost, the earlier these start if they exist.
# That keeps a long suite from running alone at the end.
function(interact_start_early cost)
    foreach(name IN LISTS ARGN)
        if(TEST ${name})
            set_tests_properties(${name} PROPERTIES COST ${cost})
        endif()
    endforeach()
endfunction()

# Most suites touch XR somewhere. A build without it has only the replay cases.
if(NOT INTERACT_XR)
    add_test(NAME recordings WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
             COMMAND ${INTERACT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/system/test_recordings.py -v)
    set_tests_properties(recordings PROPERTIES ENVIRONMENT "${python_environment}")
    return()
endif()

add_subdirectory(unit)
add_subdirectory(system)
add_subdirectory(fuzz)
add_subdirectory(rigs)
add_subdirectory(bench)
