#include "stock.h"

#include <string.h>

#include "alloc.h"

static const struct stock_file files[] = {
#include "stock_files.inc"
};

const struct stock_file *stock_find(const char *folder, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].folder, folder) == 0 && strcmp(files[i].name, name) == 0)
            return &files[i];
    }
    return NULL;
}

const struct stock_file *stock_require(const char *folder, const char *name, const char *noun,
                                       struct failure *failure)
{
    const struct stock_file *found = stock_find(folder, name);
    if (found)
        return found;
    fail(failure, FAILURE_NOT_FOUND, "there is no %s \"%.128s\"", noun, name);
    const char *separator = "; choose from: ";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(files[i].folder, folder) == 0) {
            failure_append(failure, "%s%s", separator, files[i].name);
            separator = ", ";
        }
    }
    return NULL;
}
