#include "stock.h"

#include <stdatomic.h>
#include <string.h>

#include "alloc.h"

static const struct stock_file files[] = {
#include "stock_files.inc"
};

const struct stock_file *stock_next(const char *folder, const struct stock_file *previous)
{
    const struct stock_file *file = files;
    if (previous)
        file = previous + 1;
    for (; file < files + COUNT_OF(files); file++) {
        if (strcmp(file->folder, folder) == 0)
            return file;
    }
    return NULL;
}

const struct stock_file *stock_find(const char *folder, const char *name)
{
    const struct stock_file *file = stock_next(folder, NULL);
    while (file && strcmp(file->name, name) != 0)
        file = stock_next(folder, file);
    return file;
}

const struct stock_file *stock_require(const char *folder, const char *name, const char *noun,
                                       struct failure *failure)
{
    const struct stock_file *found = stock_find(folder, name);
    if (found)
        return found;
    fail(failure, FAILURE_NOT_FOUND, "there is no %s \"%.128s\"", noun, name);
    size_t index = 0;
    for (const struct stock_file *file = stock_next(folder, NULL); file;
         file = stock_next(folder, file))
        failure_append_choice(failure, index++, file->name);
    return NULL;
}

struct ini_file *stock_ini(const char *folder, const char *name)
{
    static struct ini_file *_Atomic parsed[COUNT_OF(files)];
    const struct stock_file *file = stock_find(folder, name);
    if (!file)
        return NULL;

    size_t index = (size_t)(file - files);
    struct ini_file *ini = parsed[index];
    if (ini)
        return ini;

    /* If two threads parse it at once, the first to finish wins. */
    struct ini_file *own = ini_parse(file->file, file->text);
    if (!atomic_compare_exchange_strong(&parsed[index], &ini, own))
        ini_unref(own);
    return parsed[index];
}
