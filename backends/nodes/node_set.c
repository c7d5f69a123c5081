#include "node_set.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static struct node_set *sets; /* the oldest first */

static void offer_node(struct node_set *set, struct input_node *node)
{
    struct node_reader reader = {
        .node = node,
        .kind = &set->kind->reader,
        .host = set->host,
        .backend = set->backend,
        .listens = set->listening,
    };
    if (!node->is_ready || input_node_find_reader(node, set->host) || !reader.kind->wants(&reader))
        return;
    int last_error = node->error;
    input_node_add_reader(&reader);
    if (!node->error || node->error == last_error)
        return;
    if (node->error == EACCES && set->kind->denied)
        set->kind->denied(set, node);
    if (node->error != EACCES && node->error != ENODEV && node->error != ENOENT)
        set->host->log(set->host, "skipping %s: %s", node->facts.path, strerror(node->error));
}

void node_set_offer(struct node_set *set)
{
    for (struct input_node *node = node_list_first(); node; node = node->next) {
        if (!node->verdict.main)
            offer_node(set, node);
    }
    for (struct input_node *node = node_list_first(); node; node = node->next) {
        if (node->verdict.main)
            offer_node(set, node);
    }
}

void node_sets_offer(void)
{
    for (struct node_set *set = sets; set; set = set->next) {
        if (set->kind->before_offers)
            set->kind->before_offers(set);
        node_set_offer(set);
    }
    for (struct node_set *set = sets; set; set = set->next) {
        if (set->kind->after_offers)
            set->kind->after_offers(set);
    }
}

void node_set_release(struct node_set *set, struct input_node *node)
{
    for (struct input_node *part = node_list_first(); part; part = part->next) {
        if (part->verdict.main == &node->facts)
            node_set_release(set, part);
    }
    struct node_reader *reader = input_node_find_reader(node, set->host);
    if (reader)
        input_node_remove_reader(reader);
}

/* The latest backend lets go first, since its device may be a part of an earlier one's. */
static void release_from(struct node_set *set, struct input_node *node)
{
    if (!set)
        return;
    release_from(set->next, node);
    node_set_release(set, node);
}

static void release_from_all(struct input_node *node)
{
    release_from(sets, node);
}

static void release_every_node(struct node_set *set)
{
    for (struct input_node *node = node_list_first(); node; node = node->next)
        node_set_release(set, node);
}

void *node_reader_main_state(const struct node_reader *reader)
{
    const struct input_node *main = node_list_first();
    while (main && &main->facts != reader->node->verdict.main)
        main = main->next;
    if (!main)
        return NULL;
    const struct node_reader *found = input_node_find_reader(main, reader->host);
    if (!found)
        return NULL;
    return found->state;
}

struct node_set *node_set_create(struct backend_host *host, const struct node_set_kind *kind,
                                 void *backend)
{
    static const struct node_list_hooks hooks = {
        .release = release_from_all,
        .changed = node_sets_offer,
    };
    struct node_set *set = malloc(sizeof *set);
    if (!set)
        return NULL;
    if (!sets && !node_list_init(host, &hooks)) {
        free(set);
        return NULL;
    }
    *set = (struct node_set){.host = host, .kind = kind, .backend = backend};
    struct node_set **link = &sets;
    while (*link)
        link = &(*link)->next;
    *link = set;
    return set;
}

struct node_set *node_set_start(struct backend_host *host, const struct node_set_kind *kind)
{
    struct node_set *set = node_set_create(host, kind, NULL);
    if (set)
        node_sets_offer();
    return set;
}

void node_set_destroy(void *data)
{
    struct node_set *set = data;
    release_every_node(set);
    struct node_set **link = &sets;
    while (*link != set)
        link = &(*link)->next;
    *link = set->next;
    free(set);
    if (!sets)
        node_list_finish();
}

void node_set_listen(void *data, bool listening)
{
    struct node_set *set = data;
    set->listening = listening;
    for (struct input_node *node = node_list_first(); node; node = node->next) {
        struct node_reader *reader = input_node_find_reader(node, set->host);
        if (reader)
            node_reader_listen(reader, listening);
    }
}

void node_set_redescribe(void *data)
{
    release_every_node(data);
    node_sets_offer();
}
