#include "grasp_choice.h"

#include "alloc.h"
#include "ascii.h"
#include "spelling.h"

const char *grasp_name_for_control(const struct setting_value *settings, const char *type)
{
    if (strcmp(type, "pedal") == 0)
        type = "lever";
    for (size_t i = SETTING_GRASP_BUTTON; *type && i <= SETTING_GRASP_SHAFT; i++) {
        if (strcmp(type, service_settings[i].name + strlen("grasp_")) == 0)
            return settings[i].text;
    }
    return "";
}

static bool fits(const struct grasp_entry *entry, const char *skeleton)
{
    if (!entry->grasp)
        return false;
    return !*skeleton || ascii_case_equal(entry->skeleton, skeleton) ||
           ascii_case_equal(entry->mirrored_skeleton, skeleton);
}

static bool check_setting(const struct grasp_library *library, enum service_setting setting,
                          const char *name, struct failure *failure)
{
    bool is_skeleton = setting == SETTING_GRASP_SKELETON;
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < library->count; i++) {
        const struct grasp_entry *entry = &library->entries[i];
        const char *offered = is_skeleton ? entry->skeleton : entry->name;
        if (ascii_case_equal(offered, name) || (is_skeleton && fits(entry, name)))
            return true;
        spelling_offer(&spelling, offered);
    }
    if (is_skeleton)
        fail(failure, FAILURE_NOT_FOUND, "there is no grasp for the skeleton \"%s\"", name);
    else
        fail(failure, FAILURE_NOT_FOUND, "there is no grasp \"%s\"", name);
    spelling_suggest(&spelling, failure);
    return false;
}

void grasp_settings_check(const struct setting_value *settings, const struct grasp_library *library,
                          struct problems *problems)
{
    for (enum service_setting setting = 0; setting < SERVICE_SETTING_COUNT; setting++) {
        const struct setting_value *value = &settings[setting];
        struct failure failure;
        if (service_settings[setting].type != SETTING_GRASP || !value->line || !*value->text)
            continue;
        if (!check_setting(library, setting, value->text, &failure))
            problems_add(problems, value->file->file, value->line->line, failure.message);
    }
}

static void list_offered(struct grasp_choice *choice, const struct grasp_library *library, int side,
                         const char *skeleton)
{
    choice->offered = alloc_zeroed(library->count, sizeof(struct grasp_entry *));
    const struct grasp_entry *last = NULL;
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        if (!fits(entry, skeleton))
            continue;
        /* Of the user's files, one for this side comes before one that has to be mirrored. */
        if (!last || strcmp(last->name, entry->name) != 0)
            last = choice->offered[choice->count++] = entry;
        else if (entry->file && last->side != side && entry->side == side)
            last = choice->offered[choice->count - 1] = entry;
    }
}

const char *grasp_entry_name(const struct grasp_entry *entry)
{
    if (!entry)
        return "";
    return entry->name;
}

void grasp_choice_offer(struct grasp_choice *choice, const struct grasp_library *library, int side,
                        const struct setting_value *settings)
{
    struct grasp_choice old = *choice;
    *choice = (struct grasp_choice){0};
    list_offered(choice, library, side, settings[SETTING_GRASP_SKELETON].text);
    const char *names[] = {grasp_entry_name(old.current), settings[SETTING_GRASP_FIRST].text,
                           service_settings[SETTING_GRASP_FIRST].initial};
    for (size_t i = 0; !choice->current && i < COUNT_OF(names); i++)
        choice->current = grasp_choice_find(choice, names[i]);
    if (!choice->current && choice->count > 0)
        choice->current = choice->offered[0];
    choice->chosen = grasp_choice_find(choice, grasp_entry_name(old.chosen));
    if (!choice->chosen)
        choice->chosen = choice->current;
    grasp_choice_finish(&old);
}

const struct grasp_entry *grasp_choice_find(const struct grasp_choice *choice, const char *name)
{
    const struct grasp_entry *found = NULL;
    for (size_t i = 0; *name && i < choice->count; i++) {
        const struct grasp_entry *entry = choice->offered[i];
        if (strcmp(entry->name, name) == 0 || (!found && ascii_case_equal(entry->name, name)))
            found = entry;
    }
    return found;
}

void grasp_choice_cycle(struct grasp_choice *choice, int steps)
{
    size_t count = choice->count;
    for (size_t i = 0; i < count; i++) {
        if (choice->offered[i] == choice->chosen) {
            choice->chosen = choice->offered[(i + count + (size_t)steps) % count];
            return;
        }
    }
}

bool grasp_choice_refuse(const struct grasp_choice *choice, const struct grasp_library *library,
                         const char *name, struct failure *failure)
{
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        if (!ascii_case_equal(entry->name, name))
            continue;
        if (entry->problem)
            return fail(failure, FAILURE_INVALID, "%s", entry->problem);
        return fail(failure, FAILURE_NOT_FOUND,
                    "the grasp \"%s\" is for %s, which is not this game's grasp_skeleton", name,
                    entry->skeleton);
    }
    fail(failure, FAILURE_NOT_FOUND, "there is no grasp \"%s\"", name);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < choice->count; i++)
        spelling_offer(&spelling, choice->offered[i]->name);
    spelling_suggest(&spelling, failure);
    return false;
}

void grasp_choice_finish(struct grasp_choice *choice)
{
    free(choice->offered);
}
