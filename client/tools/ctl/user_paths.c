#include "user_paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"

char *user_path(const char *variable, const char *usual_folder, const char *place)
{
    const char *folder = getenv(variable);
    if (folder && folder[0] == '/')
        return format_text("%s/%s", folder, place);
    const char *home = getenv("HOME");
    if (!home || !*home)
        home = "/nonexistent";
    return format_text("%s/%s/%s", home, usual_folder, place);
}

static void make_folders_above(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static bool write_text(const char *path, const char *text)
{
    FILE *stream = fopen(path, "we");
    if (!stream)
        return false;
    bool is_written = fputs(text, stream) >= 0;
    return fclose(stream) == 0 && is_written;
}

bool replace_file(const char *path, const char *text)
{
    char *draft = format_text("%s.new", path);
    make_folders_above(draft);
    bool is_replaced = write_text(draft, text) && rename(draft, path) == 0;
    int error = errno;
    if (!is_replaced)
        unlink(draft);
    free(draft);
    errno = error;
    return is_replaced;
}
