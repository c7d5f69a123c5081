#include "service.h"

#include "alloc.h"
#include "battery.h"
#include "desktop_input.h"
#include "device_outputs.h"
#include "emulation_choice.h"
#include "exclusive.h"
#include "forwarded_pads.h"
#include "frozen_games.h"
#include "log.h"
#include "motors.h"
#include "player_leds.h"

void service_finish(struct service *service)
{
    past_errors_finish(&service->past_errors);
    game_list_finish(&service->games);
    user_files_finish(&service->user_files);
    service_stage(service)->finish(service);
    free(service->devices);
}

bool service_has_room_for_session(const struct service *service, struct failure *failure)
{
    if (service->session_count >= MAX_SESSIONS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d sessions", MAX_SESSIONS);
    return true;
}

bool service_add_session(struct service *service, struct session *session, nanoseconds now,
                         struct failure *failure)
{
    if (!service_has_room_for_session(service, failure))
        return false;
    session_pause(session, service->away, now);
    service_locate(service, session, now);
    service->sessions[service->session_count++] = session;
    service->changed = true;
    past_errors_forget(&service->past_errors, session);
    session_begin(session, now);
    /* It has no devices until the backends have caught up, and so takes nothing for a press. */
    service->arriving = session;
    service_follow_focus(service);
    service->arriving = NULL;
    if (session->user_files)
        service_stage(service)->await_files(service, session);
    service_offer_devices(service, session, now);
    return true;
}

static void follow_away(struct service *service, nanoseconds now)
{
    service->away = service->login_away;
    if (!service->away && service->desktop.state == FOCUS_LOCKED)
        service->away = "locked";
    for (size_t i = 0; i < service->session_count; i++)
        session_pause(service->sessions[i], service->away, now);
    service_follow_focus(service);
}

void service_set_away(struct service *service, const char *reason, nanoseconds now)
{
    service->login_away = reason;
    follow_away(service, now);
}

static void locate_sessions(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++)
        service_locate(service, service->sessions[i], now);
    follow_away(service, now);
}

void service_set_desktop(struct service *service, const struct desktop_summary *desktop,
                         bool has_moved, nanoseconds now)
{
    if (service->is_escaped && desktop->pid != service->desktop.pid) {
        service->is_escaped = false;
        service->seating_changed = true;
    }
    service->games_are_stale |= has_moved || desktop->is_pending != service->desktop.is_pending;
    service->desktop = *desktop;
    if (has_moved)
        locate_sessions(service, now);
}

void service_remove_client(struct service *service, const void *owner, nanoseconds now)
{
    for (size_t i = service->session_count; i-- > 0;) {
        if (service->sessions[i]->owner == owner) {
            service->seating_changed = true;
            if (service->playing_emulation == service->sessions[i])
                service->playing_emulation = NULL;
            past_errors_keep(&service->past_errors, service->sessions[i]);
            session_destroy(service->sessions[i]);
            array_remove(service->sessions, &service->session_count, i, sizeof(struct session *));
        }
    }
    for (size_t i = service->device_count; i-- > 0;) {
        if (service->devices[i]->owner == owner)
            service_remove_device(service, service->devices[i], now);
    }
    if (service->raw_model.owner == owner)
        service_end_raw_model(service, owner);
    service_follow_focus(service);
}

struct session *service_find_game(const struct service *service, const char *app)
{
    for (size_t i = service->session_count; i-- > 0;) {
        struct session *session = service->sessions[i];
        if (session_is_game(session) && (!app || strcmp(session->app, app) == 0))
            return session;
    }
    return NULL;
}

/* No emulation plays and nothing is grabbed, until another program has the focus. */
static void escape(struct service *service)
{
    if (service->playing_emulation)
        log_line("%s: stopped by both Shift keys and Esc, until the focus moves",
                 service->playing_emulation->app);
    service->is_escaped = true;
    service->seating_changed = true;
    service_follow_focus(service);
}

void service_report(struct service *service, struct device *device, nanoseconds now)
{
    if (emulation_is_escape(device))
        escape(service);
    if (device->pressed)
        service_drop_repeated_click(service, device);
    if (device->stage_data)
        service_stage(service)->complete_report(service, device);
    if (device->purposeful && device_is_forwarded_pad(device) &&
        forwarded_pads_note_use(service, device, now))
        service_follow_dominance(service, now);
    if (device->pressed && device_reaches_everyone(device))
        service_recheck_focus(service, device, now);
    for (size_t i = 0; i < service->session_count; i++)
        session_report(service->sessions[i], device, now);
    service->changed |= device_is_battery(device) && device->change_count > 0;
    device_end_report(device);
}

struct device_rules *service_read_rules(struct service *service)
{
    return session_read_rules(&service->user_files, &service->session_host);
}

void service_follow_files(struct service *service, nanoseconds now)
{
    service_stage(service)->follow_files(service);
    bool has_changed = user_files_refresh(&service->user_files);
    if (game_list_follow(&service->games, &service->user_files)) {
        service->games_are_stale = true;
        locate_sessions(service, now);
    }
    if (!has_changed)
        return;
    for (size_t i = 0; i < service->session_count; i++)
        session_follow_files(service->sessions[i], now);
}

bool service_is_rebinding(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (session_is_rebinding(service->sessions[i]))
            return true;
    }
    return false;
}

void service_follow_key_layout(struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++)
        session_watch(service->sessions[i], NULL, 0);
    service->changed = true;
}

static bool is_focus_stale(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (service->sessions[i]->context.focus_is_stale)
            return true;
    }
    return false;
}

void service_settle(struct service *service, nanoseconds now)
{
    bool motors_stale = false;
    bool outputs_stale = false;
    bool was_focus_stale = is_focus_stale(service);
    if (was_focus_stale)
        service_follow_focus(service);
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        service->seating_changed |= session->seating_changed;
        motors_stale |= session->context.motors_changed;
        outputs_stale |= session->context.outputs_changed;
        service->changed |= session->context.problems_changed;
        session->context.problems_changed = false;
        session->seating_changed = false;
        session->context.motors_changed = false;
        session->context.outputs_changed = false;
    }
    if (service->seating_changed)
        service_update_player_leds(service, now);
    if (service->seating_changed || motors_stale)
        service_update_motors(service, now);
    if (service->seating_changed || outputs_stale)
        service_update_outputs(service, now);
    if (service->seating_changed || was_focus_stale)
        service_update_exclusive(service);
    service->changed |= service->seating_changed;
    service->seating_changed = false;
    service_stage(service)->settle(service);
    user_files_trim(&service->user_files);
}

void service_rest(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++)
        service->sessions[i]->paused = true;
    service_follow_focus(service);
    service_settle(service, now);
}

nanoseconds service_next_tick(const struct service *service)
{
    nanoseconds next = service->emulator ? service->games_due : NEVER;
    for (size_t i = 0; i < service->session_count; i++) {
        next = nanoseconds_min(next, session_next_tick(service->sessions[i]));
        next = nanoseconds_min(next, frozen_game_due(service->sessions[i]));
    }
    return next;
}

bool service_tick(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[service->turn++ % service->session_count];
        if (frozen_game_due(session) <= now) {
            frozen_game_check(session, now);
            return true;
        }
        if (session_next_tick(session) <= now) {
            session_tick(session, now);
            return true;
        }
    }
    return false;
}
