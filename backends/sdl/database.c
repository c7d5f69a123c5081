#include "database.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "controller_db.h"

enum {
    GUID_LENGTH = 32,
    GUID_CHECKSUM = 2, /* where in a GUID's bytes the two for the device's name are */
    MAX_COMPLAINTS = 10,
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
};

static SDL_JoystickGUID parse_guid_without_checksum(const char *text)
{
    char digits[GUID_LENGTH + 1];
    SDL_strlcpy(digits, text, sizeof digits);
    SDL_JoystickGUID guid = SDL_JoystickGetGUIDFromString(digits);
    memset(guid.data + GUID_CHECKSUM, 0, 2);
    return guid;
}

static void note_guid(struct database *database, const char *line)
{
    if (database->count == database->capacity) {
        size_t capacity = 2 * database->capacity + 1;
        SDL_JoystickGUID *guids = reallocarray(database->users_guids, capacity, sizeof *guids);
        if (!guids)
            return;
        database->users_guids = guids;
        database->capacity = capacity;
    }
    database->users_guids[database->count++] = parse_guid_without_checksum(line);
}

struct loading {
    struct database *database;
    struct backend_host *host;
    char path[PATH_MAX];
    int complaints_left;
};

static void complain(void *data, int line, const char *cause)
{
    struct loading *loading = data;
    if (loading->complaints_left == 0)
        return;
    loading->complaints_left--;
    loading->host->log(loading->host, "%s:%d: %s", loading->path, line, cause);
}

/* SDL's own loader would skip, in silence, a line without a platform. */
static void take(void *data, int line, const char *mapping)
{
    const struct loading *loading = data;
    if (SDL_GameControllerAddMapping(mapping) < 0)
        complain(data, line, SDL_GetError());
    else
        note_guid(loading->database, mapping);
}

void database_init(struct database *database, struct backend_host *host, bool complains)
{
    *database = (struct database){0};
    if (!host->config_dir)
        return;
    struct loading loading = {.database = database, .host = host};
    if (complains)
        loading.complaints_left = MAX_COMPLAINTS;
    snprintf(loading.path, sizeof loading.path, "%s/gamecontrollerdb.txt", host->config_dir);
    FILE *file = fopen(loading.path, "re");
    if (!file) {
        if (errno != ENOENT && complains)
            host->log(host, "cannot read %s: %s", loading.path, strerror(errno));
        return;
    }
    controller_db_read(file, &(struct controller_db_reader){take, complain, &loading});
    fclose(file);
}

void database_finish(struct database *database)
{
    free(database->users_guids);
    *database = (struct database){0};
}

int database_find_index(const char *path)
{
    for (int index = SDL_NumJoysticks(); index-- > 0;) {
        const char *listed = SDL_JoystickPathForIndex(index);
        if (listed && strcmp(listed, path) == 0)
            return index;
    }
    return -1;
}

/* A pad without a node is made of several, which SDL no longer lists by any of their nodes. */
bool database_is_same_pad(SDL_Joystick *joystick, const struct node_facts *node)
{
    const char *path = SDL_JoystickPath(joystick);
    if (path && strncmp(path, "/dev/", strlen("/dev/")) == 0)
        return strcmp(path, node->hidraw) == 0;
    if (SDL_JoystickGetVendor(joystick) != node->id.vendor)
        return false;
    if (access(node->hidraw, R_OK | W_OK) != 0)
        return false;
    return database_find_index(node->path) < 0 && database_find_index(node->hidraw) < 0;
}

static const char *layout_of_type(SDL_GameControllerType type)
{
    switch (type) {
    case SDL_CONTROLLER_TYPE_PS3:
        return "playstation3";
    case SDL_CONTROLLER_TYPE_PS4:
        return "playstation";
    case SDL_CONTROLLER_TYPE_PS5:
        return "playstation5";
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return "switch";
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
        return "joycon-left";
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
        return "joycon-right";
    case SDL_CONTROLLER_TYPE_XBOX360:
        return "xbox360";
    default:
        return "xbox";
    }
}

static const char *layout_of_vendor(unsigned vendor)
{
    if (vendor == VENDOR_SONY)
        return "playstation";
    if (vendor == VENDOR_NINTENDO)
        return "switch";
    return "xbox";
}

struct pad_model database_model_at(int index)
{
    struct pad_model model = {.layout = layout_of_type(SDL_GameControllerTypeForIndex(index))};
    const char *name = SDL_JoystickNameForIndex(index);
    if (name)
        SDL_strlcpy(model.name, name, sizeof model.name);
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(index), model.guid, sizeof model.guid);
    return model;
}

/* A GUID is eight 16-bit words. Without USB ids, the start of the name stands in their place. */
static SDL_JoystickGUID make_guid(const struct input_id *id, const char *name)
{
    const Uint16 words[] = {
        id->bustype, SDL_crc16(0, name, strlen(name)), id->vendor, 0, id->product, 0, id->version,
    };
    SDL_JoystickGUID guid = {0};
    bool has_ids = id->vendor && id->product;
    size_t word_count = 2;
    if (has_ids)
        word_count = SDL_arraysize(words);
    for (size_t i = 0; i < word_count; i++) {
        guid.data[2 * i] = (Uint8)words[i];
        guid.data[2 * i + 1] = (Uint8)(words[i] >> 8);
    }
    if (!has_ids)
        SDL_strlcpy((char *)guid.data + 4, name, sizeof guid.data - 4);
    return guid;
}

/* SDL 2.26 makes a GUID of the name that it has tidied, and later versions of the kernel's. */
static void find_other_guid(struct pad_model *model, const struct node_facts *facts)
{
    const char *const names[] = {model->name, facts->name};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        char guid[sizeof model->guid];
        SDL_JoystickGetGUIDString(make_guid(&facts->id, names[i]), guid, sizeof guid);
        if (strcmp(guid, model->guid) != 0)
            memcpy(model->other_guid, guid, sizeof guid);
    }
}

struct pad_model database_model_of(const struct node_facts *facts)
{
    int index = database_find_index(facts->path);
    if (index >= 0) {
        struct pad_model listed = database_model_at(index);
        find_other_guid(&listed, facts);
        return listed;
    }
    struct pad_model model = {.layout = layout_of_vendor(facts->id.vendor)};
    SDL_strlcpy(model.name, facts->name, sizeof model.name);
    SDL_JoystickGetGUIDString(make_guid(&facts->id, facts->name), model.guid, sizeof model.guid);
    return model;
}

char *database_find_line(const struct pad_model *model)
{
    return SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(model->guid));
}

bool database_is_users_own(const struct database *database, const struct pad_model *model)
{
    SDL_JoystickGUID guid = parse_guid_without_checksum(model->guid);
    for (size_t i = 0; i < database->count; i++) {
        if (memcmp(database->users_guids[i].data, guid.data, sizeof guid.data) == 0)
            return true;
    }
    return false;
}
