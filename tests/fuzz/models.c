/* A model file, through our side of the reader and on its way to the library. */
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <errno.h>
#include <math.h>
#include <sanitizer/lsan_interface.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fuzz.h"
#include "load.h"
#include "transfer.h"

enum {
    PATIENCE = 2, /* seconds */
    IMPORTED = 42,
};

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-*) */
__typeof__(aiImportFileExWithProperties) __real_aiImportFileExWithProperties;
__typeof__(aiImportFileExWithProperties) __wrap_aiImportFileExWithProperties;

/*
 * assimp's own crashes and leaks are why the reader is a process, so a child tries each file first.
 */
const struct aiScene *__wrap_aiImportFileExWithProperties(const char *name, unsigned flags,
                                                          struct aiFileIO *io,
                                                          const struct aiPropertyStore *settings)
{
    pid_t pid = fork();
    if (pid == 0) {
        for (int number = 1; number < SIGSYS; number++)
            signal(number, SIG_DFL);
        alarm(PATIENCE);
        _exit(__real_aiImportFileExWithProperties(name, flags, io, settings) ? IMPORTED : 0);
    }
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != IMPORTED)
        return NULL;
    __lsan_disable();
    const struct aiScene *scene = __real_aiImportFileExWithProperties(name, flags, io, settings);
    __lsan_enable();
    return scene;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-*) */

static void check_node(const struct node *node)
{
    const struct mesh *mesh = node->mesh;
    for (size_t i = 0; mesh && i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i] >= mesh->vertex_count ||
            !isfinite(mesh->vertices[3 * mesh->triangles[i] + i % 3]))
            abort();
    }
    if (!isfinite(node->pose.position.x + node->pose.rotation[3]))
        abort();
}

/* It must arrive whole, and from half of its bytes not at all. */
static void pass_on(interact_model *model)
{
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    transfer_send(stream, model, NULL);
    fclose(stream);
    for (size_t parts = 1; parts <= 2; parts++) {
        interact_error *error = NULL;
        interact_model *copy = model_create("copy", &error);
        stream = fmemopen(bytes, size / parts, "r");
        if (transfer_receive(stream, copy, &error) != (parts == 1) || error)
            abort();
        for (size_t i = 0; parts == 1 && i < model->node_count; i++)
            check_node(&copy->nodes[i]);
        fclose(stream);
        interact_model_destroy(copy);
    }
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    int fd = memfd_create("model", MFD_CLOEXEC);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    interact_error *error = NULL;
    interact_model *model = write(fd, bytes, size) > 0 ? load_model(path, &error) : NULL;
    if (model)
        pass_on(model);
    interact_model_destroy(model);
    interact_error_destroy(error);

    error = NULL;
    model = NULL;
    if (memmem(bytes, size, "animations", strlen("animations")))
        model = load_hand(path, &(struct hand_request){"", "", 3}, &error);
    close(fd);
    if (model)
        pass_on(model);
    interact_model_destroy(model);
    interact_error_destroy(error);
    return 0;
}
