/*
 * Hands the file to assimp under a name of our choosing, so that of its many readers only those of
 * glTF and FBX ever run.
 */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loader.h"
#include "utf8.h"

enum {
    MAX_FILE_SIZE = 1 << 30
};

struct import {
    struct loader *loader;
    char name[sizeof "<model>.gltf"];
};

struct open_file {
    struct aiFile file;
    FILE *stream;
    size_t size;
};

/* Returns NULL, or why the file cannot be read. It never waits, as it would for a pipe. */
static const char *open_regular(const char *path, FILE **out_stream, size_t *out_size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return strerror(errno);
    struct stat status;
    const char *problem = fstat(fd, &status) != 0          ? strerror(errno)
                          : S_ISDIR(status.st_mode)        ? "it is a folder"
                          : !S_ISREG(status.st_mode)       ? "it is not a regular file"
                          : status.st_size == 0            ? "it is empty"
                          : status.st_size > MAX_FILE_SIZE ? "it is larger than the limit of 1 GiB"
                          : !(*out_stream = fdopen(fd, "r")) ? strerror(errno)
                                                             : NULL;
    if (problem)
        close(fd);
    else
        *out_size = (size_t)status.st_size;
    return problem;
}

bool file_open(struct loader *loader)
{
    FILE *stream = NULL;
    size_t size = 0;
    const char *problem = open_regular(loader->model->path, &stream, &size);
    if (!stream)
        return loader_fail(loader, "file", NULL, "%s", problem);
    char *bytes = malloc(size + 1);
    size = bytes ? fread(bytes, 1, size, stream) : 0;
    problem = ferror(stream) ? strerror(errno) : NULL;
    fclose(stream);
    if (!bytes)
        return loader_has(loader, NULL);

    bytes[size] = '\0';
    size_t mark = (size_t)(utf8_skip_bom(bytes) - bytes);
    loader->size = size - mark;
    loader->bytes = memmove(bytes, bytes + mark, loader->size + 1);
    return !problem || loader_fail(loader, "file", NULL, "%s", problem);
}

void file_close(struct loader *loader)
{
    free((char *)loader->bytes);
}

static size_t read_items(struct aiFile *file, char *out_items, size_t size, size_t count)
{
    return fread(out_items, size, count, ((struct open_file *)file)->stream);
}

static size_t tell(struct aiFile *file)
{
    return (size_t)ftell(((struct open_file *)file)->stream);
}

static size_t measure(struct aiFile *file)
{
    return ((struct open_file *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(((struct open_file *)file)->stream, (long)offset, whence) == 0 ? aiReturn_SUCCESS
                                                                                : aiReturn_FAILURE;
}

/* In place, as from "my%20data.bin". */
static void decode_uri(char *text)
{
    for (const char *rest = text; (*text = *rest); text++, rest++) {
        if (*rest == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2])) {
            *text = (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16);
            rest += 2;
        }
    }
}

/* A .gltf file keeps its vertices in others, which it names from its own folder. */
static void open_beside(const char *model_path, const char *uri, struct open_file *file)
{
    int folder_length = (int)(basename(model_path) - model_path);
    char *path;
    if (asprintf(&path, "%.*s%s", folder_length, model_path, uri) < 0)
        return;
    if (access(path, F_OK) != 0)
        decode_uri(path + folder_length);
    open_regular(path, &file->stream, &file->size);
    free(path);
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *name, const char *mode)
{
    const struct import *import = (const struct import *)io->UserData;
    struct open_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (struct open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek},
        .size = import->loader->size,
    };
    if (strcmp(name, import->name) == 0)
        file->stream = fmemopen((char *)import->loader->bytes, file->size, "r");
    else
        open_beside(import->loader->model->path, name, file);
    if (file->stream)
        return &file->file;
    free(file);
    return NULL;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *file)
{
    fclose(((struct open_file *)file)->stream);
    free(file);
}

bool file_import(struct loader *loader, const char *extension)
{
    static const char *const needless[] = {
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES};
    struct import import = {.loader = loader};
    snprintf(import.name, sizeof import.name, "<model>.%s", extension);
    struct aiFileIO io = {open_for_assimp, close_for_assimp, (char *)&import};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    for (size_t i = 0; i < sizeof needless / sizeof *needless; i++)
        aiSetImportPropertyInteger(settings, needless[i], false);
    loader->scene = aiImportFileExWithProperties(import.name, aiProcess_Triangulate, &io, settings);
    aiReleasePropertyStore(settings);
    if (!loader->scene || !loader->scene->mRootNode)
        return loader_fail(loader, "invalid", NULL, "it is damaged or incomplete; assimp says: %s",
                           aiGetErrorString());
    return true;
}
