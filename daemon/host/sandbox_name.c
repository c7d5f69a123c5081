#include "sandbox_name.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "ini_file.h"
#include "name_limits.h"

/* Neither can be a Flatpak's id, which has dots. */
#define NO_FLATPAK "sandbox"
#define UNKNOWN "unknown"

enum {
    HEAD_SIZE = 4096, /* Flatpak writes the keys that we want first */
};

/*
 * Returns a value from one of Flatpak's INI files, for the caller to free. Returns NULL unless it
 * is there and is safe in a file's name. The file may be a sandbox's, and so a link or a pipe.
 */
static char *read_name(int folder, const char *path, const char *section, const char *key)
{
    int fd = openat(folder, path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return NULL;
    char head[HEAD_SIZE + 1] = "";
    struct stat status;
    bool has_text =
        fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && read(fd, head, HEAD_SIZE) > 0;
    close(fd);
    if (!has_text)
        return NULL;

    struct ini_file *file = ini_parse(path, head);
    const struct ini_line *line = ini_find(file, section, key);
    char *name = NULL;
    if (line && name_is_file_name(line->value))
        name = alloc_text(line->value);
    ini_unref(file);
    return name;
}

/*
 * A program in a sandbox of another kind could write a /.flatpak-info for itself. So that file
 * gives only the random number of the instance, and the id comes from Flatpak's record outside.
 */
static char *read_flatpak_id(int root)
{
    const char *runtime_dir = getenv("XDG_RUNTIME_DIR");
    if (!runtime_dir)
        return NULL;
    char *instance = read_name(root, ".flatpak-info", "instance", "instance-id");
    if (!instance)
        return NULL;
    char *record = alloc_format("%s/.flatpak/%s/info", runtime_dir, instance);
    char *id = read_name(AT_FDCWD, record, "application", "name");
    free(record);
    free(instance);
    return id;
}

char *sandbox_name_of(pid_t pid)
{
    char *path = alloc_format("/proc/%d/root", (int)pid);
    int root = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    free(path);
    if (root < 0)
        return alloc_text(UNKNOWN);

    struct stat status;
    char *name;
    if (fstatat(root, ".flatpak-info", &status, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT)
        name = alloc_text(NO_FLATPAK);
    else
        name = read_flatpak_id(root);
    close(root);
    if (!name)
        return alloc_text(UNKNOWN);
    return name;
}
