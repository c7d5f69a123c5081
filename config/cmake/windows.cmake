# What a build for Windows with MinGW needs before any of our code is compiled.
set(shims ${PROJECT_SOURCE_DIR}/client/common/windows)
add_compile_options(-include ${shims}/posix_functions.h)
add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 WIN32_LEAN_AND_MEAN NOGDI)

# GCC would check our formats by Microsoft's rules, though the printf above follows the standard's.
add_compile_options(-Wno-format)

# Keys have the names and numbers of Linux's on every system. That header holds nothing else, so a
# cross build takes a copy of this machine's.
find_file(KERNEL_EVENT_CODES linux/input-event-codes.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${KERNEL_EVENT_CODES} ${PROJECT_BINARY_DIR}/kernel/linux/input-event-codes.h COPYONLY)
include_directories(SYSTEM ${shims} ${PROJECT_BINARY_DIR}/kernel)
