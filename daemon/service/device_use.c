#include "device_use.h"

static bool reads(const struct session *session, const char *path)
{
    for (int number = 1; number <= session->player_count; number++) {
        const struct path_tree *tree = &session_player(session, number)->tree;
        path_id id = path_tree_find(tree, path, strlen(path));
        if (id != PATH_NONE && tree->paths[id].used)
            return true;
    }
    return false;
}

bool service_device_is_heard(const struct service *service, const struct device *device,
                             const char *path)
{
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        if (session->manual_clock || !session_may_use(session, device) ||
            session_types_on(session, device) || !assignment_find(&session->assignment, device))
            continue;
        if (!path || reads(session, path))
            return true;
    }
    return false;
}

bool service_device_is_used(const struct service *service, const struct device *device)
{
    struct input_address address = {.device_class = device->device_class};
    for (; address.index < device->device_class->input_count; address.index++) {
        if (!device->inputs[address.index].present || (input_at(&address)->flags & INPUT_PASSIVE))
            continue;
        char path[MAX_PATH_LENGTH];
        input_format_path(&address, path);
        if (service_device_is_heard(service, device, path))
            return true;
    }
    return false;
}
