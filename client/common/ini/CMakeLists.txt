interact_module(ini
    SOURCES ini_file.c ini_values.c problems.c
    USES base values)
