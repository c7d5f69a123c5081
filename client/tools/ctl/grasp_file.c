#include "grasp_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    if (!text)
        return NULL;
    json_t *json = json_string(text);
    free(text);
    if (!json) {
        complain("%s: it is not UTF-8; save it in that encoding", operand);
        return NULL;
    }
    return json_pack("{soso}", "text", json, "text_name", argument_to_json(operand));
}

static mode_t mode_for_new_file(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Writes a draft and renames it. On failure it removes the draft, and sets errno. */
static bool save_through(char *draft, const char *target, const char *text, mode_t mode)
{
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return false;
    FILE *file = checked(fdopen(fd, "w"));
    bool written = fchmod(fd, mode) == 0 && fputs(text, file) >= 0 && fflush(file) == 0 &&
                   fsync(fd) == 0 && rename(draft, target) == 0;
    int error = errno;
    fclose(file);
    if (!written)
        unlink(draft);
    errno = error;
    return written;
}

/* The target is the file that the user's path leads to. */
static bool save_as(const char *path, const char *target, const char *text, bool replaces)
{
    struct stat status;
    bool exists = lstat(target, &status) == 0;
    if (exists && !replaces)
        return complain("%s exists; --force replaces it", path);
    if (exists && !S_ISREG(status.st_mode))
        return complain("cannot save %s, which is not a plain file", path);

    char *draft = format_text("%s.XXXXXX", target);
    bool saved = false;
    if (!exists)
        saved = save_through(draft, target, text, mode_for_new_file());
    else if (access(target, W_OK) == 0)
        saved = save_through(draft, target, text, status.st_mode & 0777);
    if (!saved)
        complain("cannot save %s%s: %s", path, exists ? ", which is unchanged" : "",
                 strerror(errno));
    free(draft);
    return saved;
}

bool grasp_file_save(const char *path, const char *text, bool replaces)
{
    char *resolved = realpath(path, NULL);
    bool saved = save_as(path, text_or(resolved, path), text, replaces);
    free(resolved);
    return saved;
}
