#include "inquiry.h"

#include "alloc.h"
#include "profiles.h"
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

bool call_read_scope(struct call *call, struct binding_scope *out_scope)
{
    struct session *session = call->session;
    const char *app = parameters_file_name(call->parameters, "app");
    const char *profile = parameters_file_name(call->parameters, "profile");
    bool own = is_own_app(call, app);
    int player = parameters_integer(call->parameters, "player", 1,
                                    own ? session->player_count : MAX_PLAYERS, 0);
    *out_scope = (struct binding_scope){
        .session = own && !profile ? session : NULL,
        .player = player ? player : 1,
        .hidden_folder = sandbox_hidden_folder(call->connection),
    };
    snprintf(out_scope->app, sizeof out_scope->app, "%s", own ? session->app : app ? app : "");
    if (!parameters_check(call->parameters))
        return false;
    if (!out_scope->session &&
        sandbox_forbids(call, "name a \"profile\", or another game as \"app\""))
        return false;
    if (player && profile)
        return fail(call->failure, FAILURE_INVALID, "give \"player\" or \"profile\", not both");

    if (profile)
        return find_profile(call, profile, out_scope->profile);
    if (own)
        memcpy(out_scope->profile, session->slots[out_scope->player - 1].profile, MAX_NAME + 1);
    else
        profile_of_player(call->service, app, out_scope->player, out_scope->profile);
    return true;
}

static void work_off_loop(struct job *job)
{
    struct inquiry *inquiry = (struct inquiry *)job;
    binding_view_load(&inquiry->view);
    inquiry->work(inquiry);
}

static void destroy(void *data)
{
    struct inquiry *inquiry = data;
    for (size_t i = 0; i < COUNT_OF(inquiry->texts); i++)
        free(inquiry->texts[i]);
    binding_view_finish(&inquiry->view);
    ini_unref(inquiry->unsaved);
    buffer_finish(&inquiry->result.buffer);
    free(inquiry);
}

static bool conclude(struct call *call)
{
    struct inquiry *inquiry = (struct inquiry *)call->connection->errand;
    call->connection->errand = NULL;
    struct writer unused = *call->result;
    *call->result = inquiry->result;
    inquiry->result = unused;
    *call->failure = inquiry->failure;
    bool succeeded = inquiry->failure.code == FAILURE_NONE &&
                     (!inquiry->sequel || inquiry->sequel(call, inquiry));
    errand_release(&inquiry->errand);
    return succeeded;
}

void call_inquire(struct call *call, const struct binding_scope *scope, const char *const texts[3],
                  inquiry_work *work, inquiry_sequel *sequel)
{
    struct inquiry *inquiry = alloc_zeroed(1, sizeof *inquiry);
    inquiry->work = work;
    inquiry->sequel = sequel;
    inquiry->host = &call->service->session_host;
    for (size_t i = 0; i < COUNT_OF(inquiry->texts); i++)
        inquiry->texts[i] = alloc_text(texts[i]);
    binding_view_init(&inquiry->view, call->service->user_files.store,
                      call->service->session_host.stage, scope);
    binding_view_copy_game(&inquiry->view, call->service);
    call->connection->errand = &inquiry->errand;
    call->connection->resume = conclude;
    errand_start(&inquiry->errand, call->service->session_host.jobs, work_off_loop, destroy);
}
