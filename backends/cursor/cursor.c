/* Light guns, pens and touch screens, straight from the kernel, where the user may read them. */
#include <stdlib.h>

#include "pointer.h"

static const struct pointer_kind *const kinds[] = {&gun_kind, &pen_kind, &touch_kind};

void pointer_set(const struct pointer *pointer, const char *input, double value)
{
    pointer->host->set(pointer->host, pointer->device, input, value);
}

void pointer_set_pair(const struct pointer *pointer, const char *input, double x, double y)
{
    pointer->host->set_value(pointer->host, pointer->device, input, &(union value){{x, y}});
}

double pointer_axis(const struct pointer *pointer, unsigned code)
{
    return input_node_fraction(pointer->node, code,
                               libevdev_get_event_value(pointer->node->evdev, EV_ABS, code));
}

bool pointer_key(const struct pointer *pointer, unsigned code)
{
    return libevdev_get_event_value(pointer->node->evdev, EV_KEY, code);
}

static bool wants(const struct node_reader *reader)
{
    return (reader->node->verdict.roles & (ROLE_PEN | ROLE_TOUCHSCREEN)) ||
           input_map_is_described(reader->host, POINTER_CLASS, reader->node);
}

static void *attach(struct node_reader *reader)
{
    struct pointer *pointer = malloc(sizeof *pointer);
    for (size_t i = 0; pointer && i < sizeof kinds / sizeof kinds[0]; i++) {
        *pointer = (struct pointer){
            .kind = kinds[i], .reader = reader, .node = reader->node, .host = reader->host};
        if (pointer->kind->attach(pointer)) {
            pointer->kind->read(pointer);
            reader->host->interrupt(reader->host, pointer->device);
            return pointer;
        }
    }
    free(pointer);
    return NULL;
}

static void handle_event(void *state, const struct input_event *event)
{
    struct pointer *pointer = state;
    if (event->type == EV_SYN)
        pointer->kind->read(pointer);
    node_reader_report(pointer->reader, pointer->device, event);
}

static void follow_listening(void *state, bool listening)
{
    if (!listening)
        gun_release(state);
}

static void detach(void *state)
{
    struct pointer *pointer = state;
    gun_release(pointer);
    pointer->host->remove_device(pointer->host, pointer->device);
    free(pointer);
}

/* Many a laptop has a touch screen that nobody wants to play with, so only a gun is told of. */
static void on_denial(struct node_set *set, const struct input_node *node)
{
    input_map_tell_of_denial(set->host, POINTER_CLASS, node);
}

static void *cursor_create(struct backend_host *host)
{
    static const struct node_set_kind kind = {
        .reader = {wants, attach, handle_event, detach, follow_listening},
        .denied = on_denial,
    };
    return node_set_start(host, &kind);
}

const struct backend cursor_backend = {
    .name = "cursor",
    .create = cursor_create,
    .listen = node_set_listen,
    .destroy = node_set_destroy,
    .redescribe = node_set_redescribe,
};
