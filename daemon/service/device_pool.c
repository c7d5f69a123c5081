#include "device_pool.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "battery.h"
#include "device_ids.h"
#include "dominance.h"
#include "forwarded_pads.h"
#include "hearing_rule.h"
#include "twins.h"

static void add_to_session(const struct service *service, struct session *session,
                           struct device *device, bool swallow, nanoseconds now)
{
    if (!session->manual_clock)
        forwarded_pads_hand_over(service, session, device);
    session_add_device(session, device, swallow, now);
}

/* Adds the device to the sessions that are to hear it and do not have it yet. */
static void offer(struct service *service, struct device *device, nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if (session != service->arriving && hearing_rule_admits(service, session, device) &&
            !assignment_find(&session->assignment, device))
            add_to_session(service, session, device, true, now);
    }
}

/* Removes the device from the sessions that are no longer to hear it, or with `gone`, from all. */
static void withdraw(struct service *service, const struct device *device, bool gone,
                     nanoseconds now)
{
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if ((gone || !hearing_rule_admits(service, session, device)) &&
            assignment_find(&session->assignment, device))
            session_remove_device(session, device, now);
    }
}

static bool may_be_overruled(const struct device *device)
{
    if (device_reaches_everyone(device))
        return true;
    if (device->whole)
        return device->whole->fallback;
    return device->fallback;
}

/* A twin gives up its slot before its whole asks for one, and is offered after it. */
static void join_twins(struct service *service, nanoseconds now)
{
    for (size_t i = service->device_count; i-- > 0;) {
        struct device *device = service->devices[i];
        struct device *whole = twins_find_whole(service->devices, service->device_count, device);
        if (!whole)
            continue;
        withdraw(service, device, true, now);
        twins_join(whole, device);
        array_remove(service->devices, &service->device_count, i, sizeof(struct device *));
        service->devices[service->device_count++] = device;
    }
}

void service_release_twins(struct service *service, nanoseconds now)
{
    for (size_t i = 0; i < service->device_count; i++)
        service->devices[i]->left_behind = false;
    service_follow_dominance(service, now);
}

static void review_muted_devices(struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if (session_is_emulating(session))
            session_add_work(session, session_everybody(session), WORK_HEARING);
    }
}

void service_note_grab(struct service *service, const char *node, bool is_held)
{
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *device = service->devices[i];
        if (device->source && strcmp(device->node, node) == 0)
            device->is_grabbed = is_held;
    }
    review_muted_devices(service);
}

void service_follow_dominance(struct service *service, nanoseconds now)
{
    join_twins(service, now);
    dominance_update(service->devices, service->device_count);
    pad_matches_update(service->devices, service->device_count);
    review_muted_devices(service);
    service->changed = true;
    /* Arrivals come first, so a player whose keyboard changes backends is never without one. */
    for (size_t i = 0; i < service->device_count; i++) {
        if (may_be_overruled(service->devices[i]))
            offer(service, service->devices[i], now);
    }
    for (size_t i = 0; i < service->device_count; i++) {
        if (may_be_overruled(service->devices[i]))
            withdraw(service, service->devices[i], false, now);
    }
    forwarded_pads_follow_seats(service);
}

void service_offer_devices(struct service *service, struct session *session, nanoseconds now)
{
    for (size_t i = 0; i < service->device_count; i++) {
        if (hearing_rule_admits(service, session, service->devices[i]))
            add_to_session(service, session, service->devices[i], false, now);
    }
    forwarded_pads_follow_seats(service);
}

static void append_device(struct service *service, struct device *device)
{
    if (*device->serial && device_reaches_everyone(device))
        device->masked_id = device_ids_make_masked(service, device);
    service->devices = array_reserve(service->devices, &service->device_capacity,
                                     service->device_count + 1, sizeof(struct device *));
    service->devices[service->device_count++] = device;
    service->changed = true;
    if (device->whole && strcmp(device->device_class->name, "battery") == 0)
        device->whole->battery = device;
    service_stage(service)->add_device(device);
}

static bool are_interfaces_of_one_unit(const struct device *a, const struct device *b)
{
    size_t length = strcspn(a->port, "/");
    return strcmp(a->port, b->port) != 0 && strcspn(b->port, "/") == length &&
           strncmp(a->port, b->port, length) == 0;
}

/* The device is no longer the only one of its model, so a rule may stop applying to it. */
static void note_second_of_model(struct service *service, struct device *device, nanoseconds now)
{
    free(device->only_of_model);
    device->only_of_model = NULL;
    for (size_t i = 0; i < service->session_count; i++) {
        session_catch_up(service->sessions[i], now);
        session_follow_rule(service->sessions[i], device);
        if (device->whole)
            session_follow_rule(service->sessions[i], device->whole);
    }
}

/*
 * A device with no serial number has its port in its id. The user's rule follows it to another port
 * unless a second of its model is there. The departure of that second one changes nothing, or the
 * pad of one player would take on the pin of another in mid-game.
 */
static void follow_model(struct service *service, struct device *device,
                         const struct device_info *info, nanoseconds now)
{
    if (device->whole || device->aggregate)
        return;
    char *model = alloc_format("%s-%04x-%04x", info->class_name, info->vendor, info->product);
    bool is_only = true;
    for (size_t i = 0; i < service->device_count; i++) {
        struct device *other = service->devices[i];
        if (!other->source || strncmp(other->id, model, strlen(model)) != 0 ||
            are_interfaces_of_one_unit(device, other))
            continue;
        is_only = false;
        note_second_of_model(service, other, now);
    }
    bool has_ids = info->vendor || info->product;
    if (is_only && has_ids && !*device->serial)
        device->only_of_model = model;
    else
        free(model);
}

struct device *service_add_backend_device(struct service *service,
                                          const struct device_source *source,
                                          const struct device_info *info, nanoseconds now,
                                          struct failure *failure)
{
    char id[MAX_NAME];
    device_ids_make(service, source, info, id);
    struct device *device = device_create(id, info, failure);
    if (!device)
        return NULL;
    device->source = source;
    follow_model(service, device, info, now);
    append_device(service, device);
    service_follow_dominance(service, now);
    return device;
}

struct device *service_find_client_device(const struct service *service, const void *owner,
                                          const char *id)
{
    for (size_t i = 0; i < service->device_count; i++) {
        if (service->devices[i]->owner == owner && strcmp(service->devices[i]->id, id) == 0)
            return service->devices[i];
    }
    return NULL;
}

/* A screen's pen often has the name of its touch input, with a word added. */
const struct device *service_find_by_name(const struct service *service,
                                          const struct device_class *device_class, const char *name)
{
    const struct device *best = NULL;
    size_t best_length = 0;
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device->device_class != device_class || !*device->node || device->whole ||
            device->dominated)
            continue;
        size_t length = strlen(device->name);
        if (length > best_length && strncmp(device->name, name, length) == 0) {
            best = device;
            best_length = length;
        }
    }
    return best;
}

static bool check_client_limits(const struct service *service, const struct device *device,
                                struct failure *failure)
{
    size_t owned = 0;
    size_t outputs = device->output_count;
    for (size_t i = 0; i < service->device_count; i++) {
        if (service->devices[i]->owner != device->owner)
            continue;
        owned++;
        outputs += service->devices[i]->output_count;
    }
    if (outputs > MAX_CLIENT_OUTPUTS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d outputs of a client's devices",
                    MAX_CLIENT_OUTPUTS);
    if (owned == MAX_CLIENT_DEVICES)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d devices of a client",
                    MAX_CLIENT_DEVICES);
    return true;
}

bool service_add_client_device(struct service *service, struct device *device, nanoseconds now,
                               struct failure *failure)
{
    if (!check_client_limits(service, device, failure))
        return false;
    if (service_find_client_device(service, device->owner, device->id) ||
        (device->shared && device_ids_is_taken(service, device->id)))
        return fail(failure, FAILURE_EXISTS, "there already is a device \"%s\"", device->id);
    forwarded_pads_meet(service, device);
    append_device(service, device);
    if (device->whole && twins_fit(device->whole, device->device_class))
        twins_join(device->whole, device);
    if (device->source || device->fallback)
        service_follow_dominance(service, now);
    else
        offer(service, device, now);
    return true;
}

void service_remove_device(struct service *service, struct device *device, nanoseconds now)
{
    if (device->twin && device->twin->source != device->source) {
        withdraw(service, device->twin, true, now);
        twins_part(device);
    }
    for (size_t i = service->device_count; i-- > 0;) {
        if (service->devices[i]->whole == device)
            service_remove_device(service, service->devices[i], now);
    }
    size_t index = 0;
    while (service->devices[index] != device) {
        index++;
        assert(index < service->device_count);
    }
    array_remove(service->devices, &service->device_count, index, sizeof(struct device *));
    if (device->source || device->fallback)
        service_follow_dominance(service, now);
    withdraw(service, device, true, now);
    if (device_is_twin(device))
        device->whole->twin = NULL;
    if (device_is_battery(device))
        device->whole->battery = NULL;
    service->changed = true;
    device_destroy(device);
}

void service_set_raw_model(struct service *service, const void *owner, const char *guid)
{
    service->raw_model.owner = owner;
    snprintf(service->raw_model.guid, sizeof service->raw_model.guid, "%s", guid);
    if (service->host.follow_mappings)
        service->host.follow_mappings(service->host.data);
}

void service_end_raw_model(struct service *service, const void *owner)
{
    if (service->raw_model.owner == owner)
        service->raw_model = (struct raw_model){0};
    if (service->host.follow_mappings)
        service->host.follow_mappings(service->host.data);
}

void service_read_batteries(const struct service *service)
{
    if (service->host.read_batteries)
        service->host.read_batteries(service->host.data);
}
