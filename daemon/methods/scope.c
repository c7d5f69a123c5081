#include "scope.h"

#include "sandbox_policy.h"

/* A sandboxed game may go by the id that it claimed, or by the one that it was given. */
static bool is_own_app(const struct call *call, const char *app)
{
    if (!call->session)
        return false;
    if (!app || strcmp(app, call->session->app) == 0)
        return true;
    char qualified[MAX_NAME + 1];
    return sandbox_qualify_app(call->connection, app, qualified) &&
           strcmp(qualified, call->session->app) == 0;
}

static bool is_worn(struct service *service, const char *profile)
{
    bool is_found = false;
    for (size_t i = 0; i < service->session_count; i++) {
        const struct session *session = service->sessions[i];
        for (int slot = 0; slot < session->player_count; slot++)
            is_found |= strcmp(session->slots[slot].profile, profile) == 0;
    }
    struct device_rules *rules = service_read_rules(service);
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        is_found |= rules->profiles[slot] && strcmp(rules->profiles[slot], profile) == 0;
    device_rules_destroy(rules);
    return is_found;
}

/* A game may name a new profile, which its first save makes. In a tool, such a name is a slip. */
static bool find_profile(struct call *call, const char *typed, char out_name[MAX_NAME + 1])
{
    struct failure absence;
    if (profile_find_in(call->service->user_files.store, typed, out_name, &absence))
        return true;
    if (call->session || is_worn(call->service, typed))
        return true;
    return fail(call->failure, absence.code, "%s", absence.message);
}

/*
 * Gives the profile that a player wears in the latest running game, of that app unless it is NULL.
 */
static void find_worn_profile(struct service *service, const char *app, int player,
                              char out_profile[MAX_NAME + 1])
{
    const struct session *session = service_find_game(service, app);
    if (session && player <= session->player_count) {
        memcpy(out_profile, session->slots[player - 1].profile, MAX_NAME + 1);
        return;
    }
    struct device_rules *rules = service_read_rules(service);
    device_rules_slot_profile(rules, player, out_profile);
    device_rules_destroy(rules);
}

bool call_read_scope(struct call *call, struct binding_scope *out_scope)
{
    const char *app = parameters_text(call->parameters, "app");
    const char *profile = parameters_text(call->parameters, "profile");
    struct session *own = is_own_app(call, app) ? call->session : NULL;
    *out_scope = (struct binding_scope){
        .player = 1,
        .hidden_folder = sandbox_hidden_folder(call->connection),
    };
    int last_player = own ? own->player_count : MAX_PLAYERS;
    if (!parameters_integer_within(call->parameters, "player", 1, last_player, &out_scope->player))
        return false;
    if (own)
        app = own->app;
    if (app)
        snprintf(out_scope->app, sizeof out_scope->app, "%s", app);

    if (own && !profile) {
        out_scope->session = own;
        memcpy(out_scope->profile, own->slots[out_scope->player - 1].profile, MAX_NAME + 1);
        return true;
    }
    if (sandbox_forbids(call, "name a \"profile\", or another game as \"app\""))
        return false;
    if (!profile) {
        find_worn_profile(call->service, app, out_scope->player, out_scope->profile);
        return true;
    }
    if (parameters_has(call->parameters, "player"))
        return fail(call->failure, FAILURE_INVALID, "give \"player\" or \"profile\", not both");
    return find_profile(call, profile, out_scope->profile);
}
