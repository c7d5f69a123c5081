#include "metadata.h"

#include <stdio.h>

#include "prompt.h"

static bool is_listed(const struct phrase *phrase, const char *path)
{
    size_t length = strlen(path);
    for (const char *at = strstr(phrase->text, path); at; at = strstr(at + length, path)) {
        if (at[length] == ';' || at[length] == '\0')
            return true;
    }
    return false;
}

static void list_chord(const struct chord *chord, const struct device_class *only,
                       struct phrase *phrase)
{
    for (size_t i = 0; i < chord->count; i++) {
        const struct chord_input *input = &chord->inputs[i];
        if ((!only || input->device_class == only) && !is_listed(phrase, input->path))
            phrase_add(phrase, ";", input->path);
    }
}

static void list_entry(const struct player *player, const struct table_entry *entry, enum part part,
                       const struct device_class *only, struct phrase *phrase)
{
    for (size_t index = 0; index < entry->line_count; index++) {
        const struct bound_line *line = &entry->lines[index];
        for (size_t i = 0; i < line->chords.count && parts_overlap(line->part, part); i++) {
            if (!settings_switch_off(&player->config.settings, line, &line->chords.chords[i]))
                list_chord(&line->chords.chords[i], only, phrase);
        }
    }
}

/* Lists the paths of the inputs that the action is bound to. `only` is NULL for every class. */
static void list_inputs(const struct player *player, const struct prompt_request *request,
                        const struct device_class *only, struct phrase *phrase)
{
    const struct binding_table *table = &player->config.table;
    size_t row = binding_table_row(table, request->action);
    for (size_t i = 0; i < table->class_count; i++)
        list_entry(player, binding_table_entry(table, row, i), request->part, only, phrase);
}

/* Cuts the last segment off a path, and returns it. */
static const char *cut_segment(char *path)
{
    char *slash = strrchr(path, '/');
    if (!slash)
        return "";
    *slash = '\0';
    return slash + 1;
}

static const struct action *find_action(const struct player *player, const char *path)
{
    path_id id = path_tree_find(&player->tree, path, strlen(path));
    for (size_t i = 0; i < player->actions.count; i++) {
        if (player->actions.actions[i].path == id)
            return &player->actions.actions[i];
    }
    return NULL;
}

/* The path is that of an action, perhaps with a part: "/action/move.up". */
static bool find_subject(const struct player *player, char *path, struct prompt_request *request)
{
    char *dot = strchr(path, '.');
    if (dot) {
        *dot = '\0';
        request->part = part_find(dot + 1);
        if (request->part == PART_COUNT || request->part == PART_WHOLE)
            return false;
    }
    request->action = find_action(player, path);
    return request->action && part_check(request->part, request->action, &(struct failure){0});
}

/* Returns 0 unless the segment is a digit from 1 to 9. */
static size_t read_slot(const char *segment)
{
    if (segment[0] < '1' || segment[0] > '9' || segment[1])
        return 0;
    return (size_t)(segment[0] - '0');
}

/* `words` is the segment that asks for the form in words. Returns false if it asks for no form. */
static bool read_form(const char *segment, const char *words, enum prompt_form *out_form)
{
    if (strcmp(segment, words) == 0)
        *out_form = PROMPT_WORDS;
    else if (strcmp(segment, "icon") == 0)
        *out_form = PROMPT_ICONS;
    else if (strcmp(segment, "picture") == 0)
        *out_form = PROMPT_PICTURE;
    else
        return false;
    return true;
}

/*
 * After an action come "prompt", "icon" or "picture", perhaps with CLASS/SLOT; or "inputs", perhaps
 * with CLASS.
 */
static bool describe_action(const struct player *player, char *subject, const char *what,
                            struct phrase *phrase)
{
    size_t slot = read_slot(what);
    if (slot)
        what = cut_segment(subject);
    const struct device_class *only = device_class_find(what, NULL);
    if (only)
        what = cut_segment(subject);
    struct prompt_request request = {0};
    if (!find_subject(player, subject, &request))
        return false;

    bool is_prompt = read_form(what, "prompt", &request.form);
    if (!slot && strcmp(what, "inputs") == 0)
        list_inputs(player, &request, only, phrase);
    else if (is_prompt && only && slot)
        prompt_for_slot(player, &request, only, slot, phrase);
    else if (is_prompt && !only && !slot)
        prompt_for_action(player, &request, phrase);
    else
        return false;
    return true;
}

static bool describe_input(const struct player *player, char *subject, const char *what,
                           struct phrase *phrase)
{
    struct input_address address;
    enum prompt_form form;
    if (!read_form(what, "description", &form))
        return false;
    if (!input_find_path(subject, &address))
        return false;
    struct chord_input input = {
        .path = subject, .device_class = address.device_class, .input = input_at(&address)};
    phrase_add(phrase, "", prompt_for_input(player, &input, form));
    return true;
}

/* Returns false for a name that is no metadata. */
static bool describe(const struct player *player, const char *name, struct phrase *out_phrase)
{
    char subject[MAX_PATH_LENGTH + 1];
    snprintf(subject, sizeof subject, "%s", name);
    const char *what = cut_segment(subject);
    out_phrase->length = 0;
    out_phrase->text[0] = '\0';
    if (path_has_prefix(subject, "/dev"))
        return describe_input(player, subject, what, out_phrase);
    if (!player->bindings)
        return false;
    return describe_action(player, subject, what, out_phrase);
}

path_id metadata_provide(void *player, struct path_tree *tree, const char *name)
{
    struct phrase phrase;
    if (!describe(player, name, &phrase))
        return PATH_NONE;
    path_id id = path_tree_add(tree, name, VALUE_TEXT, PATH_METADATA);
    path_tree_write(tree, id, &(union value){.text = phrase.text});
    return id;
}

void metadata_refresh(struct player *player)
{
    struct path_tree *tree = &player->tree;
    if (tree->provided_count == 0)
        return;
    for (path_id id = 0; id < tree->count; id++) {
        struct phrase phrase;
        if (tree->paths[id].kind == PATH_METADATA &&
            describe(player, tree->paths[id].name, &phrase))
            path_tree_write(tree, id, &(union value){.text = phrase.text});
    }
}
