/* Reads the user's gamecontrollerdb.txt, which has a line in SDL's format for each model of pad. */
#pragma once

#include <stdio.h>

struct controller_db_reader {
    /* Gets each line for Linux, in the form that SDL expects. May be NULL. */
    void (*take)(void *data, int line, const char *mapping);

    /* Gets what is wrong with a line. One that has a good GUID is taken all the same. */
    void (*complain)(void *data, int line, const char *cause);
    void *data;
};

void controller_db_read(FILE *file, const struct controller_db_reader *reader);
