#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"

enum {
    LARGEST_READ = 8 << 20,
    MAX_SYMLINKS = 16,
};

char *files_find_config_dir(const char *given)
{
    const char *config_home = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    char folder[PATH_MAX];
    if (given)
        return given[0] != '/' && getcwd(folder, sizeof folder)
                   ? alloc_format("%s/%s", folder, given)
                   : alloc_text(given);
    if (config_home && config_home[0] == '/')
        return alloc_format("%s/interact", config_home);
    return home && *home ? alloc_format("%s/.config/interact", home) : NULL;
}

char *files_read(const char *path)
{
    /* Not blocking, in case it is a pipe. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        errno = errno == ENOENT ? 0 : errno;
        return NULL;
    }
    size_t size = status.st_size > LARGEST_READ ? LARGEST_READ : (size_t)status.st_size;
    char *text = alloc_zeroed(size + 1, 1);
    ssize_t length = read(fd, text, size);
    int error = length < 0 ? errno : strlen(text) < (size_t)length ? EILSEQ : 0;
    close(fd);
    if (error) {
        free(text);
        text = NULL;
    }
    errno = error;
    return text;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

char *files_resolve(const char *path)
{
    char *resolved = alloc_text(path);
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MAX_SYMLINKS && (length = readlink(resolved, target, sizeof target)) > 0;
         i++) {
        char *next = alloc_format("%.*s%.*s", target[0] == '/' ? 0 : folder_length(resolved),
                                  resolved, (int)length, target);
        free(resolved);
        resolved = next;
    }
    return resolved;
}

static bool write_draft(const char *draft, const char *text, mode_t mode)
{
    unlink(draft); /* left by a daemon that was killed */
    FILE *file = fopen(draft, "wxe");
    if (!file)
        return false;
    bool written = fchmod(fileno(file), mode) == 0 && fputs(text, file) >= 0 && fflush(file) == 0 &&
                   fsync(fileno(file)) == 0;
    int error = errno;
    fclose(file);
    errno = error;
    return written;
}

bool files_replace(const char *path, const char *text)
{
    char *target = files_resolve(path);
    int length = folder_length(target);
    char *draft = alloc_format("%.*s.%s.new", length, target, target + length);
    struct stat status;
    bool exists = stat(target, &status) == 0;
    bool replaced = (!exists || access(target, W_OK) == 0) &&
                    write_draft(draft, text, exists ? status.st_mode & 0777 : 0600) &&
                    rename(draft, target) == 0;
    int error = errno;
    if (!replaced)
        unlink(draft);
    free(draft);
    free(target);
    errno = error;
    return replaced;
}

void files_make_parents(const char *path)
{
    char *folder = alloc_text(path);
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, 0700);
        *slash = '/';
    }
    free(folder);
}
