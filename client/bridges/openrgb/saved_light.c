#include "saved_light.h"

#include <errno.h>
#include <inttypes.h>

#include "alloc.h"
#include "files.h"
#include "log.h"
#include "name_map.h"

/* Returns the path, for the caller to free; or NULL. The server's texts are kept out of it. */
static char *find_path(const struct controller *controller)
{
    const char *folder = getenv("XDG_RUNTIME_DIR");
    if (!folder || *folder != '/')
        return NULL;
    char *identity = alloc_format("%s\n%s\n%s\n%" PRIu32, controller->name, controller->serial,
                                  controller->location, controller->version);
    uint32_t hash = name_hash(identity, strlen(identity));
    free(identity);
    return alloc_format("%s/interact-openrgb/%08" PRIx32, folder, hash);
}

static bool write_description(const char *path, const struct controller *controller)
{
    files_make_parents(path);
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool is_written = fwrite(controller->description, controller->size, 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

void saved_light_write(const struct controller *own)
{
    char *path = find_path(own);
    if (path && !write_description(path, own))
        log_line("\"%s\" will keep a game's colours if we are killed: cannot write %s: %s",
                 own->name, path, strerror(errno));
    free(path);
}

/* Returns NULL if there is no such file, or if it has been cut short. */
static struct controller *read_description(const char *path, uint32_t version)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    uint8_t *description = alloc_zeroed(MAX_PACKET_BODY, 1);
    size_t size = fread(description, 1, MAX_PACKET_BODY, file);
    fclose(file);
    struct controller *controller = controller_read((struct bytes){description, size}, version);
    free(description);
    return controller;
}

struct controller *saved_light_read(const struct controller *controller)
{
    char *path = find_path(controller);
    if (!path)
        return NULL;
    struct controller *saved = read_description(path, controller->version);
    free(path);
    if (saved && controller_is_usable(saved) && controller_is_same(saved, controller))
        return saved;
    free(saved);
    return NULL;
}

void saved_light_remove(const struct controller *controller)
{
    char *path = find_path(controller);
    if (path)
        files_remove(path);
    free(path);
}
