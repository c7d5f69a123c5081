interact_module(files
    SOURCES files.c
    USES base)
