interact_module(descriptions
    SOURCES descriptions.c model_match.c model_section.c source_names.c
    USES backend base ini paths stock)

# Axes and buttons have the kernel's names, so those are read from its header.
set(definition "^#define[ \t]+((ABS|BTN)_[A-Z0-9_]+)")
set(type_of_ABS EV_ABS)
set(type_of_BTN EV_KEY)
file(STRINGS ${KERNEL_EVENT_CODES} lines REGEX "${definition}")
foreach(line IN LISTS lines)
    if(NOT line MATCHES "ABS_(MAX|CNT|MT_)" AND line MATCHES "${definition}")
        string(APPEND source_rows
               "{\"${CMAKE_MATCH_1}\", ${type_of_${CMAKE_MATCH_2}}, ${CMAKE_MATCH_1}},\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT source_names.inc CONTENT "${source_rows}")
target_include_directories(interact_descriptions PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
