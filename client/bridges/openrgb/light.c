#include "light.h"

#include <sys/param.h>

#include "alloc.h"
#include "saved_light.h"

/* Newer servers queue what they have read, and meanwhile describe a device as it was. */
static const nanoseconds QUEUE_TIME = 2 * SECOND;

struct light *light_create(struct controller *controller, nanoseconds now)
{
    struct light *light = alloc_zeroed(1, sizeof *light);
    light->own = saved_light_read(controller);
    light->is_taken = light->own != NULL;
    if (light->is_taken) {
        light_update(light, controller, now);
        return light;
    }
    light->latest = controller;
    light->own = controller_copy(controller);
    return light;
}

void light_destroy(struct light *light)
{
    free(light->latest);
    free(light->own);
    free(light);
}

static void set_taken(struct light *light, bool is_taken)
{
    if (is_taken == light->is_taken)
        return;
    light->is_taken = is_taken;
    if (is_taken)
        saved_light_write(light->own);
    else
        saved_light_remove(light->own);
}

/* A device that has left the direct mode is the user's again, or a restarted server's. */
void light_update(struct light *light, struct controller *controller, nanoseconds now)
{
    free(light->latest);
    light->latest = controller;
    light->is_stale = true;
    bool doubted = now < light->doubted_until;
    light->is_direct = !doubted && controller_is_direct(controller);
    if (doubted || (light->is_taken && light->is_direct))
        return;
    free(light->own);
    light->own = controller_copy(controller);
    set_taken(light, false);
}

static size_t wish_count(const struct light *light)
{
    return WISH_FIRST_ZONE + light->latest->zone_count;
}

static void name_output(const struct light *light, size_t wish, char out_name[MAX_NAME])
{
    if (wish >= WISH_FIRST_ZONE)
        snprintf(out_name, MAX_NAME, "%s/zone/%zu", light->latest->kind, wish - WISH_FIRST_ZONE);
    else if (wish == WISH_KIND)
        snprintf(out_name, MAX_NAME, "%s", light->latest->kind);
    else
        snprintf(out_name, MAX_NAME, "all");
}

void light_offer(const struct light *light, interact_client *client)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", light->id);
    interact_data_add_text(parameters, "class", "lighting");
    interact_data_add_text(parameters, "name", light->latest->name);
    interact_data_add_text(parameters, "serial", light->latest->serial);
    interact_data_add_text(parameters, "port", light->latest->location);
    interact_data_add_bool(parameters, "shared", true);
    interact_data *outputs = interact_data_add_list(parameters, "outputs");
    for (size_t wish = 0; wish < wish_count(light); wish++) {
        char name[MAX_NAME];
        name_output(light, wish, name);
        interact_data_add_text(outputs, NULL, name);
    }
    interact_notify(client, "device.add", parameters);
    interact_data_destroy(parameters);
}

void light_withdraw(struct light *light, interact_client *client)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "device", light->id);
    interact_notify(client, "device.remove", parameters);
    interact_data_destroy(parameters);
    light->id[0] = '\0';
    light_forget_wishes(light);
}

void light_hear(struct light *light, const interact_data *event)
{
    const interact_data *value = interact_data_get(event, "value");
    struct wish heard = {.is_set = interact_data_count(value) > 0};
    for (size_t part = 0; part < 3; part++)
        heard.color[part] =
            (uint8_t)lround(interact_data_number(interact_data_at(value, part)) * UINT8_MAX);

    for (size_t wish = 0; wish < wish_count(light); wish++) {
        char name[MAX_NAME];
        name_output(light, wish, name);
        if (strcmp(name, interact_data_text(interact_data_get(event, "output"))) == 0) {
            light->is_stale |= memcmp(&heard, &light->wishes[wish], sizeof heard) != 0;
            light->wishes[wish] = heard;
            return;
        }
    }
}

void light_forget_wishes(struct light *light)
{
    memset(light->wishes, 0, sizeof light->wishes);
    light->is_stale = true;
}

static bool is_wanted(const struct light *light)
{
    bool wanted = false;
    for (size_t wish = 0; wish < wish_count(light); wish++)
        wanted |= light->wishes[wish].is_set;
    return wanted;
}

bool light_needs_update(const struct light *light)
{
    return !light->is_taken && is_wanted(light);
}

static void fill(uint8_t *colors, size_t start, size_t end, const struct wish *wish)
{
    if (!wish->is_set)
        return;
    for (size_t at = start; at < end; at += COLOR_SIZE)
        memcpy(colors + at, wish->color, COLOR_SIZE);
}

/* A zone may have been resized since its own colours were kept. */
static void write_colors(const struct light *light, struct buffer *output)
{
    const size_t *ends = light->latest->zone_ends;
    size_t size = light->latest->colors.size;
    struct bytes own = light->own->colors;
    uint8_t *colors = alloc_zeroed(size, 1);
    memcpy(colors, own.start, MIN(own.size, size));
    fill(colors, 0, size, &light->wishes[WISH_ALL]);
    fill(colors, 0, size, &light->wishes[WISH_KIND]);
    size_t start = 0;
    for (size_t zone = 0; zone < light->latest->zone_count; zone++) {
        fill(colors, start, ends[zone], &light->wishes[WISH_FIRST_ZONE + zone]);
        start = ends[zone];
    }
    packet_write_colors(output, light->index, (struct bytes){colors, size});
    free(colors);
}

static void write_mode(const struct light *light, const struct mode *mode, struct buffer *output)
{
    packet_write_mode(output, light->index, mode->index, mode->description);
}

void light_paint(struct light *light, struct buffer *output)
{
    bool wanted = is_wanted(light);
    light->is_stale = false;
    light->is_going_back = light->is_taken && !wanted;
    if (!wanted && !light->is_taken)
        return;
    if (wanted && !light->is_direct)
        write_mode(light, &light->latest->direct, output);
    if (!wanted && !controller_is_direct(light->own))
        write_mode(light, &light->own->active, output);
    write_colors(light, output);
    light->is_direct = wanted;
    set_taken(light, true);
}

void light_confirm(struct light *light, nanoseconds now)
{
    if (!light->is_going_back)
        return;
    light->is_going_back = false;
    set_taken(light, false);
    light->doubted_until = now + QUEUE_TIME;
}
