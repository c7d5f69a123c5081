#include "lights.h"

#include "alloc.h"
#include "ascii.h"
#include "log.h"

static struct light *find(const struct lights *lights, const char *id)
{
    for (size_t i = 0; i < lights->count; i++) {
        if (strcmp(lights->list[i]->id, id) == 0)
            return lights->list[i];
    }
    return NULL;
}

/* The location may differ at each boot, so it is left out. Identical devices get a number. */
static void give_id(const struct lights *lights, struct light *light)
{
    const struct controller *controller = light->latest;
    char id[sizeof light->id];
    int length = snprintf(id, sizeof id, "lighting-%.56s%s%.48s", controller->name,
                          *controller->serial ? "-" : "", controller->serial);
    ascii_make_lower(id);
    for (char *c = id; *c; c++) {
        if (!ascii_is_alnum(*c))
            *c = '-';
    }
    for (int count = 2; find(lights, id); count++)
        snprintf(id + length, sizeof id - (size_t)length, "~%d", count);
    memcpy(light->id, id, sizeof id);
}

static void tell_of_unusable(struct lights *lights, const struct controller *controller)
{
    size_t before = lights->told.count;
    message_list_add(&lights->told, controller->name);
    if (lights->told.count > before)
        log_line("leaving \"%s\" alone: it has no Direct mode to take colours in",
                 controller->name);
}

/* Takes over the controller, and moves its light out of the old list if that has one. */
static struct light *carry_over(struct lights *old, struct controller *controller)
{
    for (size_t i = 0; i < old->count; i++) {
        struct light *light = old->list[i];
        if (controller_is_same(light->latest, controller)) {
            array_remove(old->list, &old->count, i, sizeof(struct light *));
            light_update(light, controller, bridge_now());
            return light;
        }
    }
    return light_create(controller, bridge_now());
}

static void destroy_all(struct lights *lights)
{
    while (lights->count > 0)
        light_destroy(lights->list[--lights->count]);
}

/* Takes over the controllers, of which any may be NULL. */
static void replace_list(struct lights *lights, interact_client *client,
                         struct controller **controllers, uint32_t count)
{
    struct lights old = *lights;
    lights->count = 0;
    for (uint32_t index = 0; index < count; index++) {
        struct controller *controller = controllers[index];
        if (controller && controller_is_usable(controller)) {
            struct light *light = carry_over(&old, controller);
            light->index = index;
            lights->list[lights->count++] = light;
        } else if (controller) {
            tell_of_unusable(lights, controller);
            free(controller);
        }
    }
    lights_withdraw(&old, client);
    destroy_all(&old);
    for (size_t i = 0; i < lights->count; i++) {
        if (!*lights->list[i]->id) {
            give_id(lights, lights->list[i]);
            light_offer(lights->list[i], client);
        }
    }
}

/* A list that changes meanwhile is left for the next time. */
static bool read_list(struct lights *lights, struct server *server)
{
    struct controller *controllers[MAX_CONTROLLERS] = {0};
    server->list_changed = false;
    bool going = server_catch_up(server);
    uint32_t count = 0;
    while (going && !server->list_changed && count < server->count) {
        going = server_describe(server, count, &controllers[count]);
        count++;
    }
    if (going && !server->list_changed) {
        replace_list(lights, bridge_client(server->bridge), controllers, count);
        return true;
    }
    while (count > 0)
        free(controllers[--count]);
    return going;
}

/* The user may have chosen other colours since the list was read. */
static bool update(struct light *light, struct server *server)
{
    struct controller *controller;
    if (!server_describe(server, light->index, &controller))
        return false;
    server->list_changed |= !controller || !controller_is_usable(controller) ||
                            !controller_is_same(light->latest, controller);
    if (server->list_changed)
        free(controller);
    else
        light_update(light, controller, bridge_now());
    return true;
}

/* Wishes go on arriving while this waits, and only the last of each is ever sent. */
static bool paint(struct lights *lights, struct server *server)
{
    for (size_t i = 0; i < lights->count && !server->list_changed; i++) {
        struct light *light = lights->list[i];
        if (light_needs_update(light) && !update(light, server))
            return false;
        if (light->is_stale && !server->list_changed)
            light_paint(light, &server->output);
    }
    if (!server_catch_up(server))
        return false;
    /* After a change of the list there is no telling which controllers got the packets. */
    for (size_t i = 0; i < lights->count && !server->list_changed; i++)
        light_confirm(lights->list[i], bridge_now());
    return true;
}

bool lights_have_work(const struct lights *lights, const struct server *server)
{
    bool any = server->list_changed;
    for (size_t i = 0; i < lights->count; i++)
        any |= lights->list[i]->is_stale;
    return any;
}

bool lights_work(struct lights *lights, struct server *server)
{
    if (server->list_changed)
        return read_list(lights, server);
    return paint(lights, server);
}

void lights_hear(struct lights *lights, const interact_event *event)
{
    const char *name = interact_event_name(event);
    const interact_data *data = interact_event_data(event);
    struct light *light = find(lights, interact_data_text(interact_data_get(data, "device")));
    if (light && strcmp(name, "device.output") == 0)
        light_hear(light, data);
    else if (strcmp(name, "disconnected") == 0)
        lights_forget_wishes(lights);
}

void lights_forget_wishes(struct lights *lights)
{
    for (size_t i = 0; i < lights->count; i++)
        light_forget_wishes(lights->list[i]);
}

bool lights_withdraw(struct lights *lights, interact_client *client)
{
    bool any_taken = false;
    for (size_t i = 0; i < lights->count; i++) {
        any_taken |= lights->list[i]->is_taken;
        if (*lights->list[i]->id)
            light_withdraw(lights->list[i], client);
    }
    return any_taken;
}

void lights_finish(struct lights *lights)
{
    destroy_all(lights);
    message_list_finish(&lights->told);
}
