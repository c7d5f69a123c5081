#include "actions.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "inputs.h"
#include "name_limits.h"
#include "spelling.h"

/* Unlike those of <ctype.h>, these two do not depend on the locale. */
static bool is_letter_or_digit(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static char to_lower_case(char c)
{
    if (c >= 'A' && c <= 'Z')
        return (char)(c - 'A' + 'a');
    return c;
}

/*
 * No segment of a name is empty or starts with a dash. There are no dots, since a user file would
 * read what follows one as a part or an option.
 */
static bool is_valid_name(const char *name)
{
    bool at_segment_start = true;
    for (const char *c = name; *c; c++) {
        bool is_separator = *c == '-' || *c == '/';
        if (is_separator && at_segment_start)
            return false;
        if (!is_separator && *c != '_' && !is_letter_or_digit(*c))
            return false;
        at_segment_start = *c == '/';
    }
    return !at_segment_start;
}

static bool check_name(const char *noun, const char *name, struct failure *failure)
{
    if (strlen(name) > MAX_NAME)
        return fail(failure, FAILURE_LIMIT, "the %s's name is longer than the limit of %d bytes",
                    noun, MAX_NAME);
    if (!is_valid_name(name))
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" cannot name an %s; use letters, digits, \"_\", \"-\" and \"/\"", name,
                    noun);
    return true;
}

static uint32_t add_set(struct action_list *list, const char *name)
{
    const struct action_set *known = action_list_find_set(list, name, NULL);
    if (known)
        return (uint32_t)(known - list->sets);
    list->sets =
        array_reserve(list->sets, &list->set_capacity, list->set_count + 1, sizeof *list->sets);
    list->sets[list->set_count] = (struct action_set){.name = alloc_text(name), .on = true};
    name_map_add(&list->set_index, list->sets[list->set_count].name, (uint32_t)list->set_count);
    return (uint32_t)list->set_count++;
}

/* The action's key is as a remap would name the input. */
static void find_stood_for(struct action *action)
{
    static const char *const class_names[] = {"keyboard", "mouse"};
    for (size_t i = 0; i < COUNT_OF(class_names); i++) {
        size_t length = strlen(class_names[i]);
        if (strncmp(action->key, class_names[i], length) != 0 || action->key[length] != '/')
            continue;
        const struct device_class *device_class = device_class_find(class_names[i], NULL);
        struct input_address address;
        if (!input_parse(device_class, action->key + length + 1, &address, NULL) ||
            input_at(&address)->type != action->type)
            continue;
        action->stands_for_class = device_class;
        action->stands_for = input_at(&address);
    }
}

/* `taken` is NULL if the name is that of some other path. */
static bool refuse_taken_name(const struct action_declaration *declaration,
                              const struct action *taken, struct failure *failure)
{
    fail(failure, FAILURE_EXISTS, "the action \"%s\" is already declared", declaration->name);
    if (!taken)
        return false;
    if (strcmp(taken->name, declaration->name) != 0)
        failure_append(failure, " as \"%s\"", taken->name);
    if (*taken->file && declaration->file && strcmp(taken->file, declaration->file) != 0)
        failure_append(failure, " in %s", taken->file);
    return false;
}

bool action_list_add(struct action_list *list, struct path_tree *tree,
                     const struct action_declaration *declaration, struct failure *failure)
{
    const char *name = declaration->name;
    const char *set = declaration->set ? declaration->set : "default";
    const char *label = declaration->label ? declaration->label : name;
    if (!check_name("action", name, failure) || !check_name("action set", set, failure))
        return false;
    if (strlen(label) > MAX_NAME)
        return fail(failure, FAILURE_LIMIT, "the label is longer than the limit of %d bytes",
                    MAX_NAME);
    if (list->count == MAX_ACTIONS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d actions", MAX_ACTIONS);

    char key[MAX_NAME + 1] = {0};
    for (size_t i = 0; name[i]; i++)
        key[i] = to_lower_case(name[i]);
    char path[MAX_PATH_LENGTH];
    snprintf(path, sizeof path, ACTION_PREFIX "%s", name);
    const struct action *taken = action_list_find(list, key, NULL);
    if (taken || path_tree_find(tree, path, strlen(path)) != PATH_NONE)
        return refuse_taken_name(declaration, taken, failure);

    list->actions =
        array_reserve(list->actions, &list->capacity, list->count + 1, sizeof *list->actions);
    struct action *action = &list->actions[list->count];
    *action = (struct action){
        .path = path_tree_add(tree, path, declaration->type, PATH_ACTION),
        .type = declaration->type,
        .set = add_set(list, set),
        .name = alloc_text(name),
        .key = alloc_text(key),
        .label = alloc_text(label),
        .file = alloc_text(declaration->file),
        .is_virtual = declaration->is_virtual,
    };
    if (action->is_virtual)
        find_stood_for(action);
    list->has_virtual |= action->is_virtual;
    name_map_add(&list->index, action->key, (uint32_t)list->count++);
    return true;
}

const struct action *action_list_find(const struct action_list *list, const char *key,
                                      struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&list->index, key, strlen(key), &index))
        return &list->actions[index];
    if (failure) {
        fail(failure, FAILURE_NOT_FOUND, "the game declares no action \"%.128s\"", key);
        struct spelling spelling = {.typed = key};
        for (size_t i = 0; i < list->count; i++)
            spelling_offer(&spelling, list->actions[i].name);
        spelling_suggest(&spelling, failure);
    }
    return NULL;
}

const struct action *action_list_find_exact(const struct action_list *list, const char *name)
{
    char key[MAX_NAME + 1] = {0};
    for (size_t i = 0; i < MAX_NAME && name[i]; i++)
        key[i] = to_lower_case(name[i]);
    const struct action *action = action_list_find(list, key, NULL);
    if (!action || strcmp(action->name, name) != 0)
        return NULL;
    return action;
}

const char *action_path_name(const char *path)
{
    if (strncmp(path, ACTION_PREFIX, strlen(ACTION_PREFIX)) != 0)
        return NULL;
    return path + strlen(ACTION_PREFIX);
}

/* Paths are numbered in the order in which they are added, so the list is sorted by them. */
const struct action *action_list_at_path(const struct action_list *list, path_id path)
{
    size_t first = 0;
    for (size_t end = list->count; end - first > 1;) {
        size_t middle = first + (end - first) / 2;
        if (list->actions[middle].path <= path)
            first = middle;
        else
            end = middle;
    }
    assert(list->actions[first].path == path);
    return &list->actions[first];
}

struct action_set *action_list_find_set(const struct action_list *list, const char *name,
                                        struct failure *failure)
{
    uint32_t index;
    if (name_map_find(&list->set_index, name, strlen(name), &index))
        return &list->sets[index];
    if (failure) {
        fail(failure, FAILURE_NOT_FOUND, "the game declares no action set \"%.128s\"", name);
        struct spelling spelling = {.typed = name};
        for (size_t i = 0; i < list->set_count; i++)
            spelling_offer(&spelling, list->sets[i].name);
        spelling_suggest(&spelling, failure);
    }
    return NULL;
}

void action_list_switch_set(struct action_list *list, struct action_set *set, bool on)
{
    set->waking = on && (set->waking || !set->on);
    set->stopping = !on && (set->stopping || set->on);
    set->on = on;
    list->restricted = true;
}

void action_list_start_set(struct action_list *list, struct action_set *set, bool on)
{
    set->on = on;
    list->restricted = true;
}

void action_list_enforce_sets(struct action_list *list, struct path_tree *tree)
{
    if (!list->restricted)
        return;
    list->restricted = false;
    for (size_t i = 0; i < list->count; i++) {
        struct action *action = &list->actions[i];
        const struct action_set *set = &list->sets[action->set];
        action->held_off = action->type == VALUE_BUTTON && (action->held_off || set->waking) &&
                           path_tree_value(tree, action->path)->numbers[0] != 0;
        if (!set->on || action->held_off) {
            path_tree_write(tree, action->path, &value_rest);
            list->restricted = true;
        }
    }
    for (size_t i = 0; i < list->set_count; i++) {
        list->sets[i].waking = false;
        list->sets[i].stopping = false;
    }
}

void action_list_rest(const struct action_list *list, struct path_tree *tree)
{
    for (size_t i = 0; i < list->count; i++)
        path_tree_write(tree, list->actions[i].path, &value_rest);
}

void action_list_finish(struct action_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->actions[i].name);
        free(list->actions[i].key);
        free(list->actions[i].label);
        free(list->actions[i].file);
    }
    for (size_t i = 0; i < list->set_count; i++)
        free(list->sets[i].name);
    free(list->actions);
    free(list->sets);
    name_map_finish(&list->index);
    name_map_finish(&list->set_index);
}
