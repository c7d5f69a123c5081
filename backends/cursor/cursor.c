/* Light guns, pens and touch screens, straight from the kernel, where the user may read them. */
#include <stdlib.h>

#include "pointer.h"

static const struct pointer_kind *const kinds[] = {&gun_kind, &pen_kind, &touch_kind};

static bool wants(const struct node_reader *reader)
{
    return (reader->node->verdict.roles & (ROLE_PEN | ROLE_TOUCHSCREEN)) ||
           input_map_is_described(reader->host, POINTER_CLASS, reader->node);
}

static void *attach(struct node_reader *reader)
{
    struct pointer *pointer = malloc(sizeof *pointer);
    if (!pointer)
        return NULL;
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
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

static void apply_listening(void *state, bool listening)
{
    if (!listening)
        pointer_set_grabbed(state, false);
}

static void detach(void *state)
{
    struct pointer *pointer = state;
    pointer_set_grabbed(pointer, false);
    pointer->host->remove_device(pointer->host, pointer->device);
    free(pointer);
}

/* Many a laptop has a touch screen that nobody wants to play with, so we log only guns. */
static void on_denial(struct node_set *set, const struct input_node *node)
{
    input_map_tell_of_denial(set->host, POINTER_CLASS, node);
}

static void *cursor_create(struct backend_host *host)
{
    static const struct node_set_kind kind = {
        .reader.wants = wants,
        .reader.attach = attach,
        .reader.handle = handle_event,
        .reader.detach = detach,
        .reader.listen = apply_listening,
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
