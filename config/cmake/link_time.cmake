# Link-time optimisation, for the folders that a report passes through. The others have none,
# whatever a parent project does.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

# Only GCC can turn such objects back into the one plain object of a static library.
set(interact_has_lto OFF)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT WIN32)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT interact_has_lto)
endif()

# Applies to the current folder and those below it, in optimised builds. UNLESS_FETCHED is for
# objects that a game's own linker would get, since only some linkers can read them.
macro(interact_optimise_across_files)
    if(interact_is_top_level OR NOT "${ARGN}" STREQUAL "UNLESS_FETCHED")
        set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ${interact_has_lto})
        set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO ${interact_has_lto})
    endif()
endmacro()
