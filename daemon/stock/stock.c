#include "stock.h"

#include <pthread.h>
#include <string.h>

#include "alloc.h"

static const struct stock_file files[] = {
#include "stock_files.inc"
};

const struct stock_file *stock_next(const char *folder, const struct stock_file *previous)
{
    const struct stock_file *file = previous ? previous + 1 : files;
    while (file < files + COUNT_OF(files) && strcmp(file->folder, folder) != 0)
        file++;
    return file < files + COUNT_OF(files) ? file : NULL;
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
    const char *separator = "; choose from: ";
    for (const struct stock_file *file = NULL; (file = stock_next(folder, file)); separator = ", ")
        failure_append(failure, "%s%s", separator, file->name);
    return NULL;
}

struct ini_file *stock_ini(const char *folder, const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct loaded {
        const struct stock_file *file;
        struct ini_file *ini;
    } * loaded;
    static size_t count;
    static size_t capacity;
    const struct stock_file *file = stock_find(folder, name);
    if (!file)
        return NULL;
    pthread_mutex_lock(&lock);
    size_t index = 0;
    while (index < count && loaded[index].file != file)
        index++;
    if (index == count) {
        loaded = array_reserve(loaded, &capacity, ++count, sizeof *loaded);
        loaded[index] = (struct loaded){file, ini_parse(file->file, file->text)};
    }
    struct ini_file *ini = loaded[index].ini;
    pthread_mutex_unlock(&lock);
    return ini;
}
