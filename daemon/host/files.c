#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "name_limits.h"

char *files_read(const char *path)
{
    /* Not blocking, in case it is a pipe. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        errno = errno == ENOENT ? 0 : errno;
        return NULL;
    }
    size_t size = status.st_size > MAX_FILE_SIZE ? MAX_FILE_SIZE + 1 : (size_t)status.st_size;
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
