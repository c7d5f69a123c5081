#include "grasp_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "output.h"

bool grasp_is_file(const char *operand)
{
    struct stat status;
    return ends_with(operand, ".ini") || *operand == '.' || *operand == '/' ||
           (stat(operand, &status) == 0 && !S_ISDIR(status.st_mode));
}

json_t *grasp_parameters(const char *operand)
{
    if (!grasp_is_file(operand))
        return json_pack("{so}", "grasp", argument_to_json(operand));
    char *text = read_text_file(operand);
    json_t *json = text ? json_string(text) : NULL;
    if (text && !json)
        complain("%s: it is not UTF-8; save it in that encoding", operand);
    free(text);
    return json ? json_pack("{soso}", "text", json, "text_name", argument_to_json(operand)) : NULL;
}

/* Leaves no draft behind, and sets errno on failure. */
static bool save_through(char *draft, const char *target, const char *text, const struct stat *old)
{
    mode_t mask = umask(0);
    umask(mask);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return false;
    FILE *file = checked(fdopen(fd, "w"));
    bool written = fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask) == 0 &&
                   fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fd) == 0 &&
                   rename(draft, target) == 0;
    int error = errno;
    fclose(file);
    if (!written)
        unlink(draft);
    errno = error;
    return written;
}

bool grasp_file_save(const char *path, const char *text, bool replaces)
{
    char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    struct stat status;
    bool exists = lstat(target, &status) == 0;
    char *draft = format_text("%s.XXXXXX", target);
    bool saved = false;
    if (exists && !replaces)
        complain("%s exists; --force replaces it", path);
    else if (exists && !S_ISREG(status.st_mode))
        complain("cannot save %s, which is not a plain file", path);
    else if ((!exists || access(target, W_OK) == 0) &&
             save_through(draft, target, text, exists ? &status : NULL))
        saved = true;
    else
        complain("cannot save %s%s: %s", path, exists ? ", which is unchanged" : "",
                 strerror(errno));
    free(draft);
    free(resolved);
    return saved;
}
