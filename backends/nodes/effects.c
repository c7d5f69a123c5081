#include "effects.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RENEWALS_PER_LENGTH = 5
};

struct slot {
    struct effects *effects;
    struct ff_effect wanted;   /* of type 0 while it is off */
    struct ff_effect uploaded; /* of type 0 while the device has none */
    bool is_playing;
    bool needs_renewal;
    bool was_refused; /* it is tried again at its next change or renewal */
    struct backend_timer *timer;
};

struct effects {
    struct backend_host *host;
    const char *device_name;
    void (*on_idle)(void *data);
    void *data;
    int socket; /* -1 once we have given up */
    struct backend_watch *watch;
    pid_t starter;        /* the child's first process, until the child is ready; then 0 */
    struct slot *awaited; /* whose request is under way, or NULL */
    size_t next_turn;
    struct slot slots[SLOT_COUNT];
};

static bool has_changed(const struct slot *slot)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): padding costs one upload. */
    return memcmp(&slot->wanted, &slot->uploaded, sizeof slot->wanted) != 0;
}

static bool must_stop(const struct slot *slot)
{
    return slot->is_playing && !slot->wanted.type;
}

static bool must_play(const struct slot *slot)
{
    if (!slot->wanted.type || slot->was_refused)
        return false;
    return !slot->is_playing || slot->needs_renewal || has_changed(slot);
}

/* A stop goes first. The others take turns, so a force that always changes starves no spring. */
static struct slot *choose_slot(struct effects *effects)
{
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        if (must_stop(&effects->slots[i]))
            return &effects->slots[i];
    }
    for (size_t i = 0; i < SLOT_COUNT; i++) {
        struct slot *slot = &effects->slots[effects->next_turn++ % SLOT_COUNT];
        if (must_play(slot))
            return slot;
    }
    return NULL;
}

static void send_next_request(struct effects *effects)
{
    if (effects->socket < 0 || effects->starter || effects->awaited)
        return;
    struct slot *slot = choose_slot(effects);
    if (!slot)
        return;
    enum effect_slot number = (enum effect_slot)(slot - effects->slots);
    /* A wireless pad that has slept may have forgotten its effect. */
    bool may_be_forgotten = number == SLOT_RUMBLE && slot->needs_renewal;
    struct effect_request request = {
        .slot = number,
        .effect = slot->wanted,
        .uploads = has_changed(slot) || may_be_forgotten,
        .plays = !slot->is_playing || slot->needs_renewal,
    };
    /* If the child has gone, our watch is about to say so. */
    send(effects->socket, &request, sizeof request, MSG_NOSIGNAL);
    effects->awaited = slot;
    slot->is_playing = slot->wanted.type != 0;
    slot->needs_renewal = false;
    if (slot->is_playing)
        slot->uploaded = slot->wanted;
}

static void stop_renewing(struct slot *slot)
{
    slot->effects->host->stop_timer(slot->timer);
    slot->timer = NULL;
}

static void collect_starter(struct effects *effects)
{
    if (effects->starter)
        waitpid(effects->starter, NULL, 0);
    effects->starter = 0;
}

static void hang_up(struct effects *effects)
{
    for (size_t i = 0; i < SLOT_COUNT; i++)
        stop_renewing(&effects->slots[i]);
    if (effects->socket < 0)
        return;
    effects->host->unwatch(effects->watch);
    close(effects->socket);
    effects->socket = -1;
}

static void give_up(struct effects *effects, const char *cause)
{
    effects->host->log(effects->host,
                       "\"%s\" gets no more rumble or force until it is connected again: %s",
                       effects->device_name, cause);
    hang_up(effects);
}

static void on_answer(void *data)
{
    struct effects *effects = data;
    int error = 0;
    ssize_t size = recv(effects->socket, &error, sizeof error, MSG_DONTWAIT);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    collect_starter(effects);
    struct slot *slot = effects->awaited;
    effects->awaited = NULL;
    if (size <= 0) {
        give_up(effects, "interactd-effects has ended");
    } else if (error == ETIMEDOUT) {
        give_up(effects, "it did not answer; if a program stands in for it, check that program");
    } else if (error && slot) {
        slot->uploaded = (struct ff_effect){0};
        slot->is_playing = false;
        slot->was_refused = true;
    }
    effects->on_idle(effects->data);
    send_next_request(effects);
}

static bool start_child(struct effects *effects, int fd)
{
    effects->socket = launch_with_socket("interactd-effects", fd, false, &effects->starter);
    if (effects->socket < 0)
        return false;
    effects->watch = effects->host->watch(effects->host, effects->socket, on_answer, effects);
    return true;
}

struct effects *effects_create(struct backend_host *host, int fd, const char *device_name,
                               void (*on_idle)(void *data), void *data)
{
    struct effects *effects = malloc(sizeof *effects);
    if (!effects)
        return NULL;
    *effects = (struct effects){
        .host = host, .device_name = device_name, .on_idle = on_idle, .data = data};
    for (size_t i = 0; i < SLOT_COUNT; i++)
        effects->slots[i].effects = effects;
    if (start_child(effects, fd))
        return effects;
    host->log(host, "\"%s\" gets no rumble or force: cannot start interactd-effects: %s",
              device_name, strerror(errno));
    free(effects);
    return NULL;
}

void effects_destroy(struct effects *effects)
{
    if (!effects)
        return;
    hang_up(effects);
    collect_starter(effects);
    free(effects);
}

static void on_renewal(void *data)
{
    struct slot *slot = data;
    slot->needs_renewal = true;
    slot->was_refused = false;
    send_next_request(slot->effects);
}

static void turn_on(struct slot *slot, const struct ff_effect *effect)
{
    struct backend_host *host = slot->effects->host;
    slot->wanted = *effect;
    if (!slot->timer)
        slot->timer =
            host->start_timer(host, effect->replay.length / RENEWALS_PER_LENGTH, on_renewal, slot);
}

static void turn_off(struct slot *slot)
{
    slot->wanted = (struct ff_effect){0};
    stop_renewing(slot);
    /* If it is set again before this stop is sent, it must be played anew, like its timer. */
    slot->needs_renewal = true;
}

void effects_set(struct effects *effects, enum effect_slot number, const struct ff_effect *effect)
{
    assert(number < SLOT_COUNT);
    if (!effects || effects->socket < 0)
        return;
    struct slot *slot = &effects->slots[number];
    slot->was_refused = false;
    if (effect)
        turn_on(slot, effect);
    else
        turn_off(slot);
    send_next_request(effects);
}

bool effects_are_busy(const struct effects *effects)
{
    return effects && effects->awaited;
}
