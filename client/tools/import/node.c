#include "node.h"

#include <strings.h>

#include "alloc.h"
#include "c_numbers.h"
#include "vdf.h"

static struct node *copy_children(const struct vdf *block)
{
    struct node *first = NULL;
    struct node **link = &first;
    bool has_bindings = block->key && strcasecmp(block->key, "bindings") == 0;
    for (const struct vdf *child = block->children; child; child = child->next) {
        struct node *node = alloc_zeroed(1, sizeof *node);
        node->name = alloc_text(child->key);
        if (child->condition) {
            /* No translator knows such a name, so it is listed. */
            free(node->name);
            node->name = alloc_format("%s [%s]", child->key, child->condition);
        }
        node->text = alloc_text(child->text);
        node->line = child->line;
        node->is_binding = has_bindings && child->text;
        node->children = copy_children(child);
        *link = node;
        link = &node->next;
    }
    return first;
}

struct node *node_parse_vdf(const char *name, const char *bytes, size_t size,
                            struct failure *failure)
{
    struct vdf_error error;
    struct vdf *tree = vdf_parse(bytes, size, &error);
    if (!tree && error.line > 0)
        fail(failure, FAILURE_INVALID, "%s:%d: %s", name, error.line, error.message);
    else if (!tree)
        fail(failure, FAILURE_INVALID, "%s: %s", name, error.message);
    if (!tree)
        return NULL;
    struct node *root = alloc_zeroed(1, sizeof *root);
    root->name = alloc_text("");
    root->text = alloc_text("");
    root->children = copy_children(tree);
    vdf_destroy(tree);
    return root;
}

void node_destroy(struct node *root)
{
    while (root) {
        struct node *next = root->next;
        node_destroy(root->children);
        free(root->name);
        free(root->text);
        free(root);
        root = next;
    }
}

bool node_is(const struct node *node, const char *name)
{
    return strcasecmp(node->name, name) == 0;
}

struct node *node_first(const struct node *parent)
{
    if (!parent)
        return NULL;
    return parent->children;
}

struct node *node_find(const struct node *parent, const char *name)
{
    struct node *node = node_first(parent);
    while (node && !node_is(node, name))
        node = node->next;
    return node;
}

const char *node_peek(const struct node *parent, const char *name)
{
    const struct node *node = node_find(parent, name);
    if (!node)
        return "";
    return node->text;
}

const char *node_take(struct node *parent, const char *name)
{
    struct node *node = node_find(parent, name);
    if (!node || node->is_binding)
        return "";
    node->is_read = true;
    return node->text;
}

double node_take_number(struct node *parent, const char *name, double lowest, double highest,
                        double fallback)
{
    const char *text = node_peek(parent, name);
    char *end;
    double number = c_strtod(text, &end);
    if (end == text || *end || !(number >= lowest && number <= highest))
        return fallback;
    node_take(parent, name);
    return number;
}

bool node_take_if(struct node *parent, const char *name, const char *text)
{
    if (strcasecmp(node_peek(parent, name), text) != 0)
        return false;
    node_take(parent, name);
    return true;
}

int node_take_all(struct node *node)
{
    int count = node->is_binding && !node->is_read;
    node->is_read = true;
    for (struct node *child = node->children; child; child = child->next)
        count += node_take_all(child);
    return count;
}

void node_pass_over(struct node *parent, const char *const *names)
{
    for (struct node *node = node_first(parent); node; node = node->next) {
        for (const char *const *name = names; *name; name++) {
            if (node_is(node, *name) && !node_has_unread_binding(node))
                node_take_all(node);
        }
    }
}

bool node_has_unread_binding(const struct node *node)
{
    bool has = node->is_binding && !node->is_read;
    for (const struct node *child = node->children; child && !has; child = child->next)
        has = node_has_unread_binding(child);
    return has;
}

size_t node_count(const struct node *node)
{
    size_t count = 1;
    for (const struct node *child = node->children; child; child = child->next)
        count += node_count(child);
    return count;
}

const struct node *node_find_crowded(const struct node *root)
{
    size_t count = 0;
    for (const struct node *child = root->children; child; child = child->next) {
        const struct node *crowded = node_find_crowded(child);
        if (crowded)
            return crowded;
        count++;
    }
    return count > MAX_CHILDREN ? root : NULL;
}
