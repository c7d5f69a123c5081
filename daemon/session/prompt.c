#include "prompt.h"

#include "labels.h"

void phrase_add(struct phrase *phrase, const char *separator, const char *word)
{
    if (phrase->length == 0)
        separator = "";
    if (phrase->length + strlen(separator) + strlen(word) >= sizeof phrase->text)
        return;
    char *end = stpcpy(phrase->text + phrase->length, separator);
    end = stpcpy(end, word);
    phrase->length = (size_t)(end - phrase->text);
}

void prompt_for_chord(const struct player *player, const struct chord *chord, bool icons,
                      struct phrase *phrase)
{
    for (size_t i = 0; i < chord->count; i++) {
        const struct chord_input *input = &chord->inputs[i];
        if (icons)
            phrase_add(phrase, ";", label_icon(player, input));
        else
            phrase_add(phrase, i ? "+" : "/", label_description(player, input));
    }
}

/*
 * Undoes the remaps of a chord. Returns true if its last input is then on that class of device. A
 * modifier may be on another, as Shift is with a mouse button.
 */
static bool to_physical(const struct player *player, const struct chord *chord,
                        const struct device_class *device_class, struct chord *out_chord)
{
    bool found = false;
    out_chord->count = chord->count;
    for (size_t i = 0; i < chord->count; i++)
        found = remap_find_source(player->config.remap, &chord->inputs[i], device_class,
                                  &out_chord->inputs[i]);
    return found;
}

static bool add_first_chord(const struct player *player, const struct chord_list *list,
                            const struct device_class *device_class, bool icons,
                            struct phrase *phrase)
{
    for (size_t i = 0; i < list->count; i++) {
        struct chord physical;
        if (to_physical(player, &list->chords[i], device_class, &physical)) {
            prompt_for_chord(player, &physical, icons, phrase);
            return true;
        }
    }
    return false;
}

/* The class's own section comes first; a remap or a full path can bring its inputs into others. */
static bool add_for_class(const struct player *player, size_t action, size_t class_index,
                          bool icons, struct phrase *phrase)
{
    const struct binding_table *table = &player->config.table;
    bool found = false;
    for (size_t i = 0; !found && i < table->class_count; i++) {
        const struct table_entry *entry =
            binding_table_entry(table, action, (class_index + i) % table->class_count);
        for (enum part part = 0; part < PART_COUNT; part++) {
            found |= add_first_chord(player, &entry->parts[part].chords,
                                     device_class_at(class_index), icons, phrase);
            if (found && part == PART_WHOLE)
                break;
        }
    }
    return found;
}

static bool is_twin_of(const struct player *player, const struct device_class *twin_class,
                       const struct device_class *active)
{
    const struct device *device = mounts_find_class(&player->mounts, active);
    return device && device->twin && device->twin->device_class == twin_class;
}

void prompt_for_action(const struct player *player, const struct action *action, bool icons,
                       struct phrase *phrase)
{
    size_t index = (size_t)(action - player->actions.actions);
    const struct device_class *active =
        device_class_find(value_text(path_tree_value(&player->tree, player->active_class)), NULL);
    if (active &&
        add_for_class(player, index, (size_t)(active - device_class_at(0)), icons, phrase))
        return;

    /* The mouse is in the same hands as the keyboard. Before any device, any binding will do. */
    for (size_t i = 0; i < player->config.table.class_count; i++) {
        bool at_hand = !active || device_classes_go_together(active, device_class_at(i)) ||
                       is_twin_of(player, device_class_at(i), active);
        if (at_hand && add_for_class(player, index, i, icons, phrase))
            return;
    }
}
