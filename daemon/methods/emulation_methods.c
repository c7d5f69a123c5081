/* Turning a client's session into an emulation, which is what `interactctl emulate` does. */
#include "device_pool.h"
#include "emulator.h"
#include "exclusive.h"
#include "known_apps.h"
#include "method_tables.h"

static void write_pads(struct writer *result, const struct emulator *emulator, int count)
{
    writer_begin_list(result, "pads");
    for (int number = 1; number <= count; number++) {
        writer_begin_map(result, NULL);
        writer_integer(result, "player", number);
        writer_text(result, "node", emulator_pad_node(emulator, number));
        writer_end(result);
    }
    writer_end(result);
}

static void write_left_alone(struct writer *result, const struct session *session)
{
    writer_begin_list(result, "left_alone");
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        const struct device *device = placement->device;
        if (device->device_class->group != GROUP_NONE || device->whole)
            continue;
        if (service_can_pass_on(session, placement))
            continue;
        writer_begin_map(result, NULL);
        writer_text(result, "device", device->id);
        writer_text(result, "name", device->name);
        writer_text(result, "class", device->device_class->name);
        writer_integer(result, "vendor", device->vendor);
        writer_integer(result, "product", device->product);
        writer_end(result);
    }
    writer_end(result);
}

static bool continue_starting(struct call *call)
{
    struct session *session = call->session;
    session_do_pending_work(session, call->now);
    if (session_has_pending_work(session)) {
        call->connection->resume = continue_starting;
        return true;
    }
    if (session->load_state == LOAD_FAILED) {
        *call->failure = session->load_failure;
        return false;
    }
    session->emulation.is_ready = true;
    service_follow_dominance(call->service, call->now);
    service_follow_focus(call->service);
    if (!emulator_open_devices(call->service->emulator, call->failure))
        return false;
    if (session->remembered && !session->emulation.is_listed)
        known_apps_remember(call->service, session);
    writer_begin_map(call->result, NULL);
    write_pads(call->result, call->service->emulator, session->emulation.pad_count);
    write_left_alone(call->result, session);
    writer_end(call->result);
    return true;
}

static bool session_emulate(struct call *call)
{
    struct session *session = call->session;
    if (!call->service->emulator)
        return fail(call->failure, FAILURE_INVALID, "only interactd has virtual devices");
    if (session->manual_clock || !session->user_files)
        return fail(call->failure, FAILURE_INVALID,
                    "only a session with a real clock and \"profiles\" can emulate");
    if (session->emulation.kind != EMULATION_NONE)
        return fail(call->failure, FAILURE_EXISTS, "this session emulates already");
    struct emulation emulation = {
        .kind = EMULATION_OF_CLIENT,
        .has_windows = parameters_bool(call->parameters, "windows"),
        .has_fixed_pads = parameters_bool(call->parameters, "fixed"),
    };
    emulator_adopt(call->service->emulator, session, emulation);
    call->connection->resume = continue_starting;
    return true;
}

const struct method emulation_methods[] = {
    {"session.emulate", session_emulate},
    {0},
};
