/* What GDScript can call, as the static methods of one class. */
#pragma once

#include <interact.h>

#include "godot.h"

enum {
    MAX_ARGUMENTS = 4
};

/* Only the member that the signature names is set. */
struct argument {
    bool flag;           /* b */
    int64_t integer;     /* i */
    double number;       /* f */
    char *text;          /* s */
    interact_data *map;  /* d, from a Dictionary */
    const variant *held; /* a, an Array; or c, a Callable */
};

struct function {
    const char *name;
    const char *signature; /* a letter for each argument */
    variant (*run)(const struct argument *arguments);
    bool needs_no_client;
};

/* It ends with one that has no name. */
extern const struct function functions[];

bool functions_have_client(void);

/* Ends the session, if there is one. */
void functions_finish(void);
