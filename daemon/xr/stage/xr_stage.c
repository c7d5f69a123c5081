#include "xr_stage.h"

#include "alloc.h"
#include "gestures.h"
#include "grasp_choice.h"
#include "grasp_files.h"
#include "grasp_library.h"
#include "script_functions.h"
#include "service.h"
#include "xr_player.h"
#include "xr_session.h"

struct xr_service {
    struct grasp_files grasp_files;
    bool wants_headset; /* as the host was last told */
};

static struct xr_service *xr_service_of(struct service *service)
{
    if (!service->stage_data) {
        struct xr_service *xr = alloc_zeroed(1, sizeof *xr);
        xr->grasp_files.service = service;
        service->stage_data = xr;
    }
    return service->stage_data;
}

static void finish_service(struct service *service)
{
    grasp_library_unref(xr_service_of(service)->grasp_files.library);
    free(service->stage_data);
    service->stage_data = NULL;
}

static void follow_files(struct service *service)
{
    grasp_files_refresh(&xr_service_of(service)->grasp_files);
}

static void await_files(struct service *service, struct session *session)
{
    session->awaits_stage = true;
    follow_files(service);
}

static bool is_reading_files(const struct service *service)
{
    const struct xr_service *xr = service->stage_data;
    return xr && xr->grasp_files.loading;
}

static bool is_headset_wanted(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (xr_session_of(service->sessions[i])->headset_players)
            return true;
    }
    return false;
}

static void settle_service(struct service *service)
{
    struct xr_service *xr = xr_service_of(service);
    bool wants_headset = is_headset_wanted(service);
    if (xr->wants_headset != wants_headset) {
        xr->wants_headset = wants_headset;
        service->host.want_xr(service->host.data, wants_headset);
    }
    grasp_files_trim(&xr->grasp_files);
}

static bool names_a_grasp(const struct setting_value *values)
{
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++) {
        if (service_settings[i].type == SETTING_GRASP && values[i].line)
            return true;
    }
    return false;
}

static void check_named_grasps(const struct setting_value *values, const struct store *store,
                               struct problems *problems)
{
    if (!names_a_grasp(values))
        return;
    struct grasp_library *library = grasp_library_load(store, NULL);
    grasp_settings_check(values, library, problems);
    grasp_library_unref(library);
}

const struct stage xr_stage = {
    .script_functions = xr_script_functions,

    .files.add_default_bindings = simulator_under,
    .files.check_settings = check_named_grasps,

    .service.await_files = await_files,
    .service.follow_files = follow_files,
    .service.is_reading_files = is_reading_files,
    .service.settle = settle_service,
    .service.finish = finish_service,
    .service.add_device = gestures_attach,
    .service.complete_report = gestures_follow,

    .session.init = xr_session_init,
    .session.finish = xr_session_finish,
    .session.next_due = xr_session_next_due,
    .session.advance = xr_session_advance,
    .session.is_busy = xr_session_is_busy,
    .session.follow_watches = xr_session_follow_watches,
    .session.follow_step = xr_session_follow_step,
    .session.path_lasts = xr_session_path_lasts,
    .session.type_of_absent_path = xr_session_type_of_absent_path,
    .session.prepare_listing = xr_session_prepare_listing,

    .player.init = xr_player_init,
    .player.start = xr_player_start,
    .player.finish = xr_player_finish,
    .player.provide = xr_player_provide,
    .player.before_bindings = xr_player_before_bindings,
    .player.after_actions = xr_player_after_actions,
    .player.before_publishing = xr_player_before_publishing,
    .player.after_publishing = xr_player_after_publishing,
    .player.write_inputs = xr_player_write_inputs,
    .player.step_alone = xr_player_step_alone,
    .player.follow_device = xr_player_follow_device,
    .player.follow_rest = xr_player_follow_rest,
    .player.follow_config = xr_player_follow_config,
    .player.check_settings = xr_player_check_settings,
    .player.needs_ticks = xr_player_needs_ticks,
    .player.begin_takeover = xr_player_begin_takeover,
    .player.end_takeover = xr_player_end_takeover,
};
