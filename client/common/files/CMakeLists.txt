interact_module(files
    SOURCES files_${interact_system}.c
    USES base)
