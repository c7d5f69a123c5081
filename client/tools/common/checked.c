#include "checked.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *checked(void *memory)
{
    if (!memory) {
        fprintf(stderr, "%s: out of memory\n", program_invocation_short_name);
        exit(EXIT_FAILURE);
    }
    return memory;
}
