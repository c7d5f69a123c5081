# Turns the rows of CMakeLists.txt into build options, and into the two C tables through which the
# daemon knows the backends and the desktops.

# The tables, with everything that they name.
add_library(interact_backends INTERFACE)
target_include_directories(interact_backends INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/tables)

# Builds a folder that makes the target, and links that into the daemon without its headers.
function(interact_build_folder folder target)
    add_subdirectory(${folder})
    target_link_libraries(interact_backends INTERFACE $<LINK_ONLY:${target}>)
endfunction()

# The daemon still knows the name of a backend that is not built, and tells a user who asks for it.
macro(interact_list_absent_backend name)
    string(APPEND backend_rows "    {\"${name}\", NULL},\n")
endmacro()

macro(interact_list_desktop name)
    string(APPEND desktop_declarations "extern const struct desktop ${name}_desktop;\n")
    string(APPEND desktop_rows "    &${name}_desktop,\n")
endmacro()

# Declares the option INTERACT_BACKEND_NAME, which is on when the pkg-config modules after NEEDS are
# there. The folder NAME must make the target interact_backend_NAME, which defines NAME_backend.
macro(interact_backend name)
    cmake_parse_arguments(row "" "" "NEEDS" ${ARGN})
    string(TOUPPER INTERACT_BACKEND_${name} row_option)
    interact_option(${row_option} "Backend ${name}" ${row_NEEDS})
    if(${row_option})
        interact_build_folder(${name} interact_backend_${name})
        string(APPEND backend_declarations "extern const struct backend ${name}_backend;\n")
        string(APPEND backend_rows "    {\"${name}\", &${name}_backend},\n")
    else()
        interact_list_absent_backend(${name})
    endif()
endmacro()

# The same for a desktop: INTERACT_DESKTOP_NAME, interact_desktop_NAME and NAME_desktop.
macro(interact_desktop name)
    cmake_parse_arguments(row "" "" "NEEDS" ${ARGN})
    string(TOUPPER INTERACT_DESKTOP_${name} row_option)
    interact_option(${row_option} "Desktop ${name}" ${row_NEEDS})
    if(${row_option})
        interact_build_folder(${name} interact_desktop_${name})
        interact_list_desktop(${name})
    endif()
endmacro()

function(interact_write_tables)
    configure_file(backend_rows.h.in tables/backend_rows.h @ONLY)
    configure_file(desktop_rows.h.in tables/desktop_rows.h @ONLY)
endfunction()
