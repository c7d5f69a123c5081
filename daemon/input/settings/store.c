#include "store.h"

#include <stdlib.h>
#include <string.h>

bool store_fail_as_edited(const struct store *store, const char *name, struct failure *failure)
{
    return fail(failure, FAILURE_FILE,
                "another program has just saved %s/%s, so this change was not made; try it again",
                store->root, name);
}

bool store_list_has(char *const *names, const char *name)
{
    for (; *names; names++) {
        if (strcmp(*names, name) == 0)
            return true;
    }
    return false;
}

void store_free_list(char **names)
{
    for (char **name = names; *name; name++)
        free(*name);
    free(names);
}
