/* Paths are UTF-8 with forward slashes here too, and become Windows's own only for each call. */
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#include "alloc.h"
#include "files.h"
#include "unchanged.h"

enum {
    LARGEST_READ = 8 << 20,
    LOCK_ATTEMPTS = 250,
    LOCK_PAUSE = 20, /* milliseconds */
};

const char files_no_config_dir[] = "APPDATA is not set";

/*
 * Takes an absolute path. The prefix lifts the limit of 260 characters, and keeps a profile or a
 * game that is called "con" or "aux" from naming a device.
 */
static wchar_t *widen(const char *path)
{
    char *prefixed;
    if (path[0] == '/' && path[1] == '/')
        prefixed = alloc_format("//?/UNC/%s", path + 2);
    else
        prefixed = alloc_format("//?/%s", path);
    for (char *slash = strchr(prefixed, '/'); slash; slash = strchr(slash, '/'))
        *slash = '\\';
    int size = (int)strlen(prefixed) + 1;
    wchar_t *wide = alloc_zeroed((size_t)size, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, prefixed, size, wide, size);
    free(prefixed);
    return wide;
}

static char *narrow(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = alloc_zeroed((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    for (char *slash = strchr(text, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return text;
}

/* Only the daemon is given a folder, and Windows has no daemon. */
char *files_find_config_dir(const char *given)
{
    const wchar_t *variable = _wgetenv(L"APPDATA");
    if (!variable || !*variable)
        return NULL;
    wchar_t *absolute = _wfullpath(NULL, variable, 0);
    if (!absolute)
        return NULL;
    char *parent = narrow(absolute);
    free(absolute);
    bool has_slash = parent[strlen(parent) - 1] == '/';
    char *folder = alloc_format("%s%sinteract", parent, has_slash ? "" : "/");
    free(parent);
    return folder;
}

/* Calls a function of the C library that takes only a path, and that returns 0 or sets errno. */
static bool call_with_path(int (*function)(const wchar_t *path), const char *path)
{
    wchar_t *wide = widen(path);
    bool succeeded = function(wide) == 0;
    free(wide);
    return succeeded;
}

static int open_file(const char *path, int flags, int sharing)
{
    wchar_t *wide = widen(path);
    int fd = _wsopen(wide, flags | _O_BINARY | _O_NOINHERIT, sharing, _S_IREAD | _S_IWRITE);
    free(wide);
    return fd;
}

char *files_read(const char *path)
{
    int fd = open_file(path, _O_RDONLY, _SH_DENYNO);
    if (fd < 0) {
        if (errno == ENOENT)
            errno = 0;
        return NULL;
    }
    long long size = _filelengthi64(fd);
    if (size < 0 || size > LARGEST_READ)
        size = LARGEST_READ;
    char *text = alloc_zeroed((size_t)size + 1, 1);
    int length = _read(fd, text, (unsigned)size);
    int error = 0;
    if (length < 0)
        error = errno;
    else if (strlen(text) < (size_t)length)
        error = EILSEQ;
    _close(fd);
    if (error) {
        free(text);
        text = NULL;
    }
    errno = error;
    return text;
}

static bool write_draft(const char *draft, const char *text)
{
    int fd = open_file(draft, _O_WRONLY | _O_CREAT | _O_TRUNC, _SH_DENYRW);
    if (fd < 0)
        return false;
    int size = (int)strlen(text);
    errno = ENOSPC; /* for a write that is cut short */
    bool written = _write(fd, text, (unsigned)size) == size && _commit(fd) == 0;
    int error = errno;
    _close(fd);
    errno = error;
    return written;
}

static bool move_with_flags(const char *from, const char *to, DWORD flags)
{
    wchar_t *source = widen(from);
    wchar_t *target = widen(to);
    bool moved = MoveFileExW(source, target, flags);
    DWORD error = GetLastError();
    free(source);
    free(target);
    if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND)
        errno = ENOENT;
    else if (error == ERROR_ALREADY_EXISTS)
        errno = EEXIST;
    else
        errno = EACCES;
    return moved;
}

/* Without `is_update`, it does not matter what the file holds. */
static bool replace(const char *path, const char *text, bool is_update, const char *old)
{
    const char *name = strrchr(path, '/') + 1;
    char *draft = alloc_format("%.*s.%s.new", (int)(name - path), path, name);
    bool replaced =
        write_draft(draft, text) && (!is_update || is_unchanged(path, old)) &&
        move_with_flags(draft, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    int error = errno;
    if (!replaced)
        files_remove(draft);
    free(draft);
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
        call_with_path(_wmkdir, folder);
        *slash = '/';
    }
    free(folder);
}

void files_visit(const char *folder, void (*visit)(const char *name, void *data), void *data)
{
    char *pattern = alloc_format("%s/*", folder);
    wchar_t *wide = widen(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    free(wide);
    free(pattern);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        char *name = narrow(entry.cFileName);
        visit(name, data);
        free(name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

bool files_move(const char *from, const char *to)
{
    return move_with_flags(from, to, 0);
}

bool files_remove(const char *path)
{
    return call_with_path(_wunlink, path);
}

bool files_remove_folder(const char *path)
{
    return call_with_path(_wrmdir, path);
}

/* The lock is a file that nobody else may open, and that goes away when it is closed. */
int files_lock(const char *folder)
{
    char *path = alloc_format("%s/.lock", folder);
    int fd = -1;
    int error = EACCES;
    for (int attempt = 0; fd < 0 && error == EACCES && attempt < LOCK_ATTEMPTS; attempt++) {
        if (attempt > 0)
            Sleep(LOCK_PAUSE);
        fd = open_file(path, _O_RDWR | _O_CREAT | _O_TEMPORARY, _SH_DENYRW);
        error = errno;
        if (fd < 0 && _doserrno == ERROR_ACCESS_DENIED && attempt > 1)
            break; /* the folder may not be written; a lock that is just going gives this too */
    }
    if (error == EACCES && _doserrno == ERROR_SHARING_VIOLATION)
        error = EWOULDBLOCK;
    free(path);
    errno = error;
    return fd;
}

void files_unlock(int lock)
{
    _close(lock);
}
