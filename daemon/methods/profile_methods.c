/* The profiles, and which player wears which. */
#include "alloc.h"
#include "method_tables.h"
#include "profile_folders.h"
#include "sandbox_policy.h"
#include "stock.h"

static void write_profile(struct writer *result, const struct device_rules *rules, const char *name,
                          bool stock)
{
    writer_begin_map(result, NULL);
    writer_text(result, "profile", name);
    writer_bool(result, "stock", stock);
    writer_begin_list(result, "players");
    for (int player = 1; player <= MAX_PLAYERS; player++) {
        char worn[MAX_NAME + 1];
        device_rules_slot_profile(rules, player, worn);
        if (strcmp(worn, name) == 0)
            writer_integer(result, NULL, player);
    }
    writer_end(result);
    writer_end(result);
}

static bool profile_list(struct call *call)
{
    struct device_rules *rules = service_read_rules(call->service);
    char **names = profiles_list(call->service->user_files.store);
    writer_begin_list(call->result, NULL);
    for (char **name = names; *name; name++)
        write_profile(call->result, rules, *name, false);
    for (const struct stock_file *file = NULL; (file = stock_next(STOCK_PROFILES, file));) {
        if (!store_list_has(names, file->name))
            write_profile(call->result, rules, file->name, true);
    }
    writer_end(call->result);
    store_free_list(names);
    device_rules_destroy(rules);
    return true;
}

static bool find(struct call *call, const char *typed, char out_name[MAX_NAME + 1])
{
    return profile_find_in(call->service->user_files.store, typed, out_name, call->failure);
}

static bool profile_create_method(struct call *call)
{
    const char *profile = parameters_text(call->parameters, "profile");
    const char *from = parameters_text(call->parameters, "from");
    if (!call_may_save(call))
        return false;
    char original[MAX_NAME + 1] = "";
    if (from && !find(call, from, original))
        return false;
    return call_save(call,
                     (struct save_request){profile_create, .name = profile, .original = original});
}

static bool profile_remove_method(struct call *call)
{
    const char *typed = parameters_text(call->parameters, "profile");
    char profile[MAX_NAME + 1];
    if (!call_may_save(call))
        return false;
    profile_find_in(call->service->user_files.store, typed, profile, &(struct failure){0});
    return call_save(call, (struct save_request){profile_remove, .name = profile});
}

static bool profile_use(struct call *call)
{
    const char *typed = parameters_text(call->parameters, "profile");
    int player = parameters_integer(call->parameters, "player");
    char profile[MAX_NAME + 1];
    if (!call_may_save(call) || !find(call, typed, profile))
        return false;
    char section[32];
    snprintf(section, sizeof section, "player %d", player);
    struct edit edit = {.section = section, .key = "profile", .value = profile};
    return call_save_edits(call, SERVICE_FILE, &edit, 1);
}

/* A game may name a new profile, which its first save makes. A sandboxed game may not. */
static bool player_profile(struct call *call)
{
    int player = parameters_integer(call->parameters, "player");
    const char *typed = parameters_text(call->parameters, "profile");
    char profile[MAX_NAME + 1];
    struct failure absence;
    bool is_new =
        typed && !profile_find_in(call->service->user_files.store, typed, profile, &absence);
    if (is_new && call->connection->sandbox)
        return fail(call->failure, absence.code, "%s", absence.message);
    session_choose_profile(call->session, player, typed ? profile : NULL);
    call->service->changed = true;
    return true;
}

static void write_players(struct writer *result, const struct session *session, bool is_sandboxed)
{
    for (int number = 1; number <= session->player_count; number++) {
        const struct mounts *mounts = &session_player(session, number)->mounts;
        writer_begin_map(result, NULL);
        writer_text(result, "app", session->app);
        writer_integer(result, "player", number);
        writer_text(result, "profile", session->slots[number - 1].profile);
        writer_begin_list(result, "devices");
        for (size_t i = 0; i < mounts->count; i++) {
            const struct device *device = mounts->list[i].device;
            if (!device->whole)
                writer_text(result, NULL, device_id_for(device, is_sandboxed));
        }
        writer_end(result);
        writer_end(result);
    }
}

/* What holds in every game: the first two slots, and any other with a profile or a pin. */
static void write_slots(struct writer *result, const struct device_rules *rules)
{
    player_set pinned = 0;
    for (size_t i = 0; i < rules->count; i++)
        pinned |= rules->rules[i].players;
    for (int player = 1; player <= MAX_PLAYERS; player++) {
        if (player > 2 && !rules->profiles[player - 1] && !(pinned & only_player(player)))
            continue;
        char profile[MAX_NAME + 1];
        device_rules_slot_profile(rules, player, profile);
        writer_begin_map(result, NULL);
        writer_integer(result, "player", player);
        writer_text(result, "profile", profile);
        writer_begin_list(result, "devices");
        for (size_t i = 0; i < rules->count; i++) {
            if (rules->rules[i].match && (rules->rules[i].players & only_player(player)))
                writer_text(result, NULL, rules->rules[i].match);
        }
        writer_end(result);
        writer_end(result);
    }
}

static void write_every_game(struct writer *result, struct service *service)
{
    struct device_rules *rules = service_read_rules(service);
    write_slots(result, rules);
    device_rules_destroy(rules);
    for (size_t i = 0; i < service->session_count; i++) {
        if (session_is_game(service->sessions[i]))
            write_players(result, service->sessions[i], false);
    }
}

static bool player_list(struct call *call)
{
    writer_begin_list(call->result, NULL);
    if (call->session)
        write_players(call->result, call->session, call->session->process.is_sandboxed);
    else
        write_every_game(call->result, call->service);
    writer_end(call->result);
    return true;
}

const struct method profile_methods[] = {
    {"profile.list", profile_list},
    {"profile.create", profile_create_method},
    {"profile.remove", profile_remove_method},
    {"profile.use", profile_use},
    {"player.profile", player_profile},
    {"player.list", player_list},
    {0},
};
