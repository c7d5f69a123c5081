#include "database.h"

#include <unistd.h>

#include "mapping_words.h"

enum {
    MAX_COMPLAINTS = 10,
    VENDOR_SONY = 0x054c,
    VENDOR_NINTENDO = 0x057e,
};

struct loading {
    struct backend_host *host;
    int complaints_left;
};

static void complain(void *data, int line, const char *cause)
{
    struct loading *loading = data;
    if (loading->complaints_left == 0)
        return;
    loading->complaints_left--;
    loading->host->log(loading->host, "%s/" MAPPING_FILE ":%d: %s", loading->host->config_dir, line,
                       cause);
}

void database_load(struct database *database, struct backend_host *host)
{
    database->wishes = host->mappings;
    user_mappings_read(&database->own, host->mappings->text, complain,
                       &(struct loading){host, MAX_COMPLAINTS});
}

void database_finish(struct database *database)
{
    user_mappings_finish(&database->own);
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

struct model_line database_find_line(const struct database *database, const struct pad_model *model,
                                     SDL_GameController *controller)
{
    if (strcmp(database->wishes->raw_guid, model->guid) == 0)
        return (struct model_line){.is_raw = true};
    char *sdl_line;
    if (controller)
        sdl_line = SDL_GameControllerMapping(controller);
    else
        sdl_line = SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(model->guid));
    struct database_line chosen =
        user_mappings_choose(&database->own, model->guid, model->other_guid, sdl_line);
    struct model_line line = {.is_users_own = chosen.is_users_own};
    if (chosen.text)
        line.text = strdup(chosen.text);
    SDL_free(sdl_line);
    return line;
}

bool database_has_other_line(const struct database *database, const struct pad_model *model,
                             SDL_GameController *controller, const struct model_line *line)
{
    struct model_line now = database_find_line(database, model, controller);
    bool is_same = now.text == line->text;
    if (now.text && line->text)
        is_same = strcmp(now.text, line->text) == 0;
    free(now.text);
    return !is_same || now.is_raw != line->is_raw;
}
