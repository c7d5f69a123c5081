#include "player_settings.h"

#include <assert.h>

#include "alloc.h"

/* The rows from `first` up to `end`. */
static void read_service_rows(struct player_settings *settings, size_t first, size_t end,
                              const struct layers *layers, struct problems *problems)
{
    settings_read(service_settings + first, end - first, layers, settings->service + first,
                  problems);
}

void player_settings_read_service(struct player_settings *settings, const struct layers *layers,
                                  struct problems *problems)
{
    struct problems ignored = {0};
    read_service_rows(settings, 0, FIRST_SHARED_SETTING, layers, problems);
    read_service_rows(settings, FIRST_SHARED_SETTING, END_OF_SHARED_SETTINGS, layers, &ignored);
    read_service_rows(settings, END_OF_SHARED_SETTINGS, SERVICE_SETTING_COUNT, layers, problems);
    problems_finish(&ignored);
}

/* Where the script has a setting of the same name, its row says whether a line is bad. */
static void check_shared(struct player_settings *settings, const struct declared_settings *declared,
                         const struct layers *layers, struct problems *problems)
{
    for (size_t i = FIRST_SHARED_SETTING; i < END_OF_SHARED_SETTINGS; i++) {
        assert(service_settings[i].flags & SETTING_IS_SHARED);
        if (settings->service[i].last_line &&
            !declared_settings_find(declared, service_settings[i].name))
            read_service_rows(settings, i, i + 1, layers, problems);
    }
}

void player_settings_read_declared(struct player_settings *settings,
                                   const struct declared_settings *declared, size_t first,
                                   const struct layers *layers, struct problems *problems)
{
    assert(first <= settings->declared_count);
    if (first == 0)
        check_shared(settings, declared, layers, problems);
    if (first == declared->count)
        return;
    settings->declared = array_reserve(settings->declared, &settings->declared_capacity,
                                       declared->count, sizeof *settings->declared);
    settings->declared_count = declared->count;
    settings_read(declared->rows + first, declared->count - first, layers,
                  settings->declared + first, problems);
}

void player_settings_finish(struct player_settings *settings)
{
    free(settings->declared);
}

/* Through `interact.user`, a script gets a line even if the service cannot use it. */
static bool have_same_last_line(const struct setting_value *a, const struct setting_value *b)
{
    if (!a->last_line || !b->last_line)
        return a->last_line == b->last_line;
    return strcmp(a->last_line->value, b->last_line->value) == 0;
}

bool player_settings_need_restart(const struct player_settings *old,
                                  const struct player_settings *new,
                                  const struct script_settings *script)
{
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++) {
        bool is_same = setting_values_equal(&old->service[i], &new->service[i]);
        if (!is_same && (service_settings[i].flags & SETTING_RESTARTS))
            return true;
        if (script->read_at_start[i] &&
            !(is_same && have_same_last_line(&old->service[i], &new->service[i])))
            return true;
    }
    for (size_t i = 0; i < script->declared.count; i++) {
        if ((script->declared.rows[i].flags & SETTING_RESTARTS) &&
            !setting_values_equal(&old->declared[i], &new->declared[i]))
            return true;
    }
    return false;
}
