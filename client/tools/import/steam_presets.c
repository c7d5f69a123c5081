#include "steam_presets.h"

#include "alloc.h"
#include "ascii.h"
#include "steam_names.h"
#include "text.h"

enum {
    MAX_REFERENCES = 4,
    PREVIOUS_SET = 32765,
    NEXT_SET = 32766,
};

static void add_preset(struct steam *steam, struct node *node)
{
    const char *name = node_take(node, "name");
    node_take(node, "id");
    struct preset *preset = &steam->presets[steam->preset_count++];
    *preset = (struct preset){.node = node, .mode = NO_MODE};
    struct node *about = node_find(node_find(steam->mappings, "action_layers"), name);
    if (about)
        preset->parent = node_peek(about, "parent_set_name");
    else
        about = node_find(node_find(steam->mappings, "actions"), name);
    preset->title = nonempty_or(node_peek(about, "title"), name);
}

static bool uses_source(const struct steam *steam, const char *source)
{
    for (size_t i = 0; i < steam->preset_count; i++) {
        struct node *node = preset_first_assignment(&steam->presets[i]);
        for (; node; node = node->next) {
            struct assignment assignment = assignment_read(node);
            if (assignment.is_active && ascii_case_equal(assignment.source, source))
                return true;
        }
    }
    return false;
}

void steam_read_presets(struct steam *steam)
{
    for (struct node *node = steam->mappings->children; node; node = node->next) {
        if (node_is(node, "preset") && steam->preset_count < MAX_PRESETS)
            add_preset(steam, node);
        if (node_is(node, "group"))
            steam->groups[steam->group_count++] =
                (struct numbered_group){node_peek(node, "id"), node};
    }
    /* The oldest layouts have no presets, and assign their groups at the top. */
    if (steam->preset_count == 0 && node_find(steam->mappings, "group_source_bindings"))
        add_preset(steam, steam->mappings);

    const char *type = node_peek(steam->mappings, "controller_type");
    bool may_be_one = !*type || ascii_case_find(type, "steamcontroller");
    steam->has_no_right_stick =
        may_be_one && !uses_source(steam, "right_joystick") && !uses_source(steam, "dpad");
    steam->touchpad = uses_source(steam, "center_trackpad") ? "center_trackpad" : "right_trackpad";
}

struct node *preset_first_assignment(const struct preset *preset)
{
    return node_first(node_find(preset->node, "group_source_bindings"));
}

struct assignment assignment_read(const struct node *node)
{
    struct assignment assignment = {
        .is_active = strcasestr(node->text, " inactive") == NULL,
        .is_shift = strcasestr(node->text, " modeshift") != NULL,
    };
    word_copy(assignment.source, node->text);
    assignment.source[strcspn(assignment.source, " ")] = '\0';
    return assignment;
}

static struct node *find_by_id(const struct steam *steam, const char *id)
{
    for (size_t i = 0; i < steam->group_count; i++) {
        if (strcmp(steam->groups[i].id, id) == 0)
            return steam->groups[i].node;
    }
    return NULL;
}

struct node *steam_find_group(const struct steam *steam, const char *id)
{
    for (int i = 0; i < MAX_REFERENCES; i++) {
        struct node *group = find_by_id(steam, id);
        if (!group || !node_take_if(group, "mode", "reference"))
            return group;
        id = node_take(node_find(group, "settings"), "referenced_mode");
    }
    return NULL;
}

struct preset *steam_set_of(struct steam *steam, struct preset *preset)
{
    for (size_t i = 0; preset->parent && i < steam->preset_count; i++) {
        struct preset *set = &steam->presets[i];
        if (!set->parent && ascii_case_equal(node_peek(set->node, "name"), preset->parent))
            return set;
    }
    return preset;
}

static struct preset *find_neighbour(struct steam *steam, const struct preset *set, size_t step)
{
    size_t index = (size_t)(set - steam->presets);
    for (size_t i = 0; i < steam->preset_count; i++) {
        index = (index + step) % steam->preset_count;
        if (!steam->presets[index].parent)
            return &steam->presets[index];
    }
    return NULL;
}

/* A binding counts the presets from 1, and their ids count from 0. */
static struct preset *find_target(const struct group *group, const char *number_text)
{
    struct steam *steam = group->steam;
    long number = strtol(number_text, NULL, 10);
    if (number == NEXT_SET)
        return find_neighbour(steam, steam_set_of(steam, group->preset), 1);
    if (number == PREVIOUS_SET)
        return find_neighbour(steam, steam_set_of(steam, group->preset), steam->preset_count - 1);
    for (size_t i = 0; number > 0 && i < steam->preset_count; i++) {
        if (strtol(node_peek(steam->presets[i].node, "id"), NULL, 10) == number - 1)
            return &steam->presets[i];
    }
    return NULL;
}

static void add_switch(const struct group *group, const struct press *press, struct node *binding,
                       enum switch_kind kind, int target)
{
    struct layout *layout = group->steam->layout;
    if (target != NO_MODE && layout_switch(layout, press, kind, target))
        notes_carry(layout->notes, binding);
    else
        layout_refuse(layout, binding);
}

static void switch_preset(const struct group *group, const struct press *press,
                          struct node *binding, enum switch_kind kind, const char *number)
{
    struct steam *steam = group->steam;
    struct preset *target = find_target(group, number);
    struct preset *set = steam_set_of(steam, group->preset);
    if (!target || (kind == SWITCH_CHANGE) == (target->parent != NULL)) {
        notes_add(steam->notes, IMPORT_UNUSED, binding,
                  "A switch to an action set or a layer that the file does not have.");
        return;
    }
    if (target == (kind == SWITCH_CHANGE ? set : group->preset) && kind != SWITCH_REMOVE) {
        notes_add(steam->notes, IMPORT_UNUSED, binding,
                  "A switch to \"%.60s\", which is on already.", target->title);
        return;
    }
    bool is_own_release = press->kind == PRESS_RELEASE && target->mode != NO_MODE;
    if (kind == SWITCH_REMOVE && target != group->preset && !is_own_release) {
        notes_add(steam->notes, IMPORT_LEFT_OUT, binding,
                  "Removing the layer \"%.60s\" from outside that layer.", target->title);
        return;
    }
    if (target->mode == NO_MODE)
        target->mode =
            layout_add_mode(steam->layout, target->title, target->parent ? set->mode : NO_MODE);
    add_switch(group, press, binding, kind, target->mode);
}

static int find_shift_mode(const struct group *group, const struct source *source,
                           struct node *shifted)
{
    struct steam *steam = group->steam;
    for (size_t i = 0; i < steam->shift_count; i++) {
        if (steam->shifts[i].group == shifted && steam->shifts[i].preset == group->preset)
            return steam->shifts[i].mode;
    }
    char title[WORD_SIZE];
    snprintf(title, sizeof title, "shifted %s", source->words + strlen("The "));
    int mode = layout_add_mode(steam->layout, title, group->preset->mode);
    if (mode == NO_MODE)
        return NO_MODE;
    steam->layout->modes[mode].hidden = source->all;
    steam->shifts[steam->shift_count++] = (struct mode_shift){
        .preset = group->preset, .source = source, .group = shifted, .mode = mode};
    return mode;
}

static void shift_mode(const struct group *group, const struct press *press, struct node *binding,
                       const char *source_name, const char *id)
{
    const struct source *source = steam_find_source(group->steam, source_name);
    struct node *shifted = steam_find_group(group->steam, id);
    if (source && shifted)
        add_switch(group, press, binding, SWITCH_HOLD, find_shift_mode(group, source, shifted));
    else
        notes_add(group->steam->notes, IMPORT_LEFT_OUT, binding,
                  "A mode shift of \"%s\", which has no equivalent.", source_name);
}

bool steam_translate_switch(const struct group *group, const struct press *press,
                            struct node *binding, char words[3][WORD_SIZE])
{
    static const char *const commands[] = {
        [SWITCH_HOLD] = "hold_layer",
        [SWITCH_ADD] = "add_layer",
        [SWITCH_REMOVE] = "remove_layer",
        [SWITCH_CHANGE] = "change_preset",
    };
    if (ascii_case_equal(words[0], "mode_shift")) {
        shift_mode(group, press, binding, words[1], words[2]);
        return true;
    }
    for (size_t kind = 0; kind < COUNT_OF(commands); kind++) {
        if (ascii_case_equal(words[0], "controller_action") &&
            ascii_case_equal(words[1], commands[kind])) {
            switch_preset(group, press, binding, (enum switch_kind)kind, words[2]);
            return true;
        }
    }
    return false;
}
