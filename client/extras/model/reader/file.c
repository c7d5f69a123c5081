#include "file.h"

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

/* Returns why a file cannot be a model, or NULL. */
static const char *judge_file(const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        return "it is a folder";
    if (!S_ISREG(status->st_mode))
        return "it is not a regular file";
    if (status->st_size == 0)
        return "it is empty";
    if (status->st_size > MAX_FILE_SIZE)
        return "it is larger than the limit of 1 GiB";
    return NULL;
}

/* Returns NULL, or why the file cannot be read. It never waits, as it would for a pipe. */
static const char *open_regular(const char *path, FILE **out_stream, size_t *out_size)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return strerror(errno);
    struct stat status;
    const char *problem;
    if (fstat(fd, &status) != 0)
        problem = strerror(errno);
    else
        problem = judge_file(&status);
    if (problem) {
        close(fd);
        return problem;
    }
    *out_stream = fdopen(fd, "r");
    if (!*out_stream) {
        problem = strerror(errno);
        close(fd);
        return problem;
    }
    *out_size = (size_t)status.st_size;
    return NULL;
}

bool file_open(struct loader *loader)
{
    FILE *stream = NULL;
    size_t size = 0;
    const char *problem = open_regular(loader->model->path, &stream, &size);
    if (!stream)
        return loader_fail(loader, "file", NULL, "%s", problem);
    char *bytes = malloc(size + 1);
    if (!bytes) {
        fclose(stream);
        return loader_out_of_memory(loader);
    }
    size = fread(bytes, 1, size, stream);
    if (ferror(stream))
        problem = strerror(errno);
    fclose(stream);

    bytes[size] = '\0';
    size_t mark = (size_t)(utf8_skip_bom(bytes) - bytes);
    loader->size = size - mark;
    loader->bytes = memmove(bytes, bytes + mark, loader->size + 1);
    if (problem)
        return loader_fail(loader, "file", NULL, "%s", problem);
    return true;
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
    int whence = SEEK_END;
    if (origin == aiOrigin_SET)
        whence = SEEK_SET;
    else if (origin == aiOrigin_CUR)
        whence = SEEK_CUR;
    if (fseek(((struct open_file *)file)->stream, (long)offset, whence) != 0)
        return aiReturn_FAILURE;
    return aiReturn_SUCCESS;
}

/* Decodes a name such as "my%20data.bin", in place. */
static void decode_uri(char *text)
{
    for (const char *rest = text; *rest; text++, rest++) {
        *text = *rest;
        if (*rest == '%' && isxdigit((unsigned char)rest[1]) && isxdigit((unsigned char)rest[2])) {
            *text = (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16);
            rest += 2;
        }
    }
    *text = '\0';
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
