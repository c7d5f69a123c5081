#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "unchanged.h"

enum {
    LARGEST_READ = 8 << 20,
    MAX_SYMLINKS = 16,
    LOCK_ATTEMPTS = 2500,
    LOCK_PAUSE = 2000, /* microseconds */
};

const char files_no_config_dir[] = "neither XDG_CONFIG_HOME nor HOME is set";

static char *make_absolute(const char *path)
{
    char folder[PATH_MAX];
    if (path[0] == '/' || !getcwd(folder, sizeof folder))
        return alloc_text(path);
    return alloc_format("%s/%s", folder, path);
}

char *files_find_config_dir(const char *given)
{
    if (given)
        return make_absolute(given);
    const char *config_home = getenv("XDG_CONFIG_HOME");
    if (config_home && config_home[0] == '/')
        return alloc_format("%s/interact", config_home);
    const char *home = getenv("HOME");
    if (!home || !*home)
        return NULL;
    return alloc_format("%s/.config/interact", home);
}

char *files_read(const char *path)
{
    /* Not blocking, in case it is a pipe. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        if (errno == ENOENT)
            errno = 0;
        return NULL;
    }
    size_t size = (size_t)MIN(status.st_size, LARGEST_READ);
    char *text = alloc_zeroed(size + 1, 1);
    ssize_t length = read(fd, text, size);
    int error = 0;
    if (length < 0)
        error = errno;
    else if (strlen(text) < (size_t)length)
        error = EILSEQ;
    close(fd);
    if (error) {
        free(text);
        text = NULL;
    }
    errno = error;
    return text;
}

/* The length includes the last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return 0;
    return (int)(slash - path) + 1;
}

char *files_resolve(const char *path)
{
    char *resolved = alloc_text(path);
    for (int i = 0; i < MAX_SYMLINKS; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(resolved, target, sizeof target);
        if (length <= 0)
            break;
        int kept = 0;
        if (target[0] != '/')
            kept = folder_length(resolved);
        char *next = alloc_format("%.*s%.*s", kept, resolved, (int)length, target);
        free(resolved);
        resolved = next;
    }
    return resolved;
}

static bool write_and_sync(FILE *file, const char *text, mode_t mode)
{
    if (fchmod(fileno(file), mode) != 0)
        return false;
    if (fputs(text, file) < 0 || fflush(file) != 0)
        return false;
    return fsync(fileno(file)) == 0;
}

static bool write_draft(const char *draft, const char *text, mode_t mode)
{
    unlink(draft); /* left by a daemon that was killed */
    FILE *file = fopen(draft, "wxe");
    if (!file)
        return false;
    bool written = write_and_sync(file, text, mode);
    int error = errno;
    fclose(file);
    errno = error;
    return written;
}

/* A file that is there keeps its permissions, and is left alone if they forbid writing. */
static bool write_draft_for(const char *target, const char *draft, const char *text)
{
    mode_t mode = 0600;
    struct stat status;
    if (stat(target, &status) == 0) {
        if (access(target, W_OK) != 0)
            return false;
        mode = status.st_mode & 0777;
    }
    return write_draft(draft, text, mode);
}

static bool rename_with(const char *from, const char *to, unsigned flags)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, flags) == 0;
}

/*
 * An editor may save between the comparison and the rename. So the two files are exchanged, and
 * what was taken out is compared again. Some file systems, such as NFS, can only rename plainly.
 */
static bool rename_if_unchanged(const char *draft, const char *target, const char *old)
{
    if (!is_unchanged(target, old))
        return false;
    if (!rename_with(draft, target, old ? RENAME_EXCHANGE : RENAME_NOREPLACE))
        return is_unchanged(target, old) && rename(draft, target) == 0;
    if (!old || is_unchanged(draft, old))
        return true;
    rename(draft, target);
    errno = EEXIST;
    return false;
}

/* Without `is_update`, it does not matter what the file holds. */
static bool replace(const char *path, const char *text, bool is_update, const char *old)
{
    char *target = files_resolve(path);
    int length = folder_length(target);
    char *draft = alloc_format("%.*s.%s.new", length, target, target + length);
    bool replaced = write_draft_for(target, draft, text);
    if (replaced && is_update)
        replaced = rename_if_unchanged(draft, target, old);
    else if (replaced)
        replaced = rename(draft, target) == 0;
    int error = errno;
    unlink(draft);
    free(draft);
    free(target);
    errno = error;
    return replaced;
}

bool files_replace(const char *path, const char *text)
{
    return replace(path, text, false, NULL);
}

bool files_update(const char *path, const char *old, const char *text)
{
    return replace(path, text, true, old);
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

void files_visit(const char *folder, void (*visit)(const char *name, void *data), void *data)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
        visit(entry->d_name, data);
    closedir(entries);
}

bool files_move(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool files_remove(const char *path)
{
    return unlink(path) == 0;
}

bool files_remove_folder(const char *path)
{
    return rmdir(path) == 0;
}

int files_lock(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    for (int attempt = 1; flock(fd, LOCK_EX | LOCK_NB) != 0; attempt++) {
        int error = errno;
        if (error != EWOULDBLOCK || attempt == LOCK_ATTEMPTS) {
            close(fd);
            errno = error;
            return -1;
        }
        usleep(LOCK_PAUSE);
    }
    return fd;
}

void files_unlock(int lock)
{
    flock(lock, LOCK_UN); /* a child that the game has just forked may share the descriptor */
    close(lock);
}
