/*
 * Gamepads and raw joysticks. We read their event nodes ourselves, and take names and mappings from
 * SDL. Only a pad that one of SDL's own drivers has on hidraw is read through SDL.
 */
#include "hidraw_pad.h"
#include "light_bar.h"
#include "motors.h"
#include "node_pad.h"
#include "pad_parts.h"

enum {
    POLL_MILLISECONDS = 4, /* for motors, and for a pad that has no node to wait on */
};

struct sdl {
    struct backend_host *host;
    struct node_set *nodes;
    struct database database;
    struct hidraw_owner owner;
    struct hidraw_pad *pads;
    struct backend_timer *timer;
    bool must_restart; /* SDL has missed a pad */
};

static void update(void *data);

/* Event nodes. */

static const struct hidraw_pad *find_covering_pad(const struct sdl *sdl,
                                                  const struct node_facts *node)
{
    const struct hidraw_pad *pad = sdl->pads;
    while (pad && !database_is_same_pad(pad->joystick, node))
        pad = pad->next;
    return pad;
}

/* Nothing can grab hidraw, but other programs are at least kept from such a pad's event node. */
static bool wants(const struct node_reader *reader)
{
    const struct input_node *node = reader->node;
    const struct hidraw_pad *covering = find_covering_pad(reader->backend, &node->facts);
    if (node->verdict.roles & ROLE_JOYSTICK)
        return !covering || covering->is_exclusive;
    return !covering && node_reader_main_state(reader);
}

static void *attach(struct node_reader *reader)
{
    const struct sdl *sdl = reader->backend;
    if (reader->node->verdict.main)
        return pad_part_create(reader, node_reader_main_state(reader));
    if (!find_covering_pad(sdl, &reader->node->facts))
        return node_pad_create(reader, &sdl->database);
    reader->is_mute = true;
    node_grab_wish(reader->node, GRAB_AT_REST);
    return node_pad_allocate(reader);
}

static void handle_node_event(void *state, const struct input_event *event)
{
    node_pad_handle_event(state, event);
}

static void detach(void *state)
{
    node_pad_destroy(state);
}

/* Lets go of the nodes that are now SDL's, and of grabs that are no longer wanted. */
static void release_nodes(struct sdl *sdl)
{
    for (struct input_node *node = node_list_first(); node; node = node->next) {
        const struct node_reader *reader = input_node_find_reader(node, sdl->host);
        if (!reader || node->verdict.main)
            continue;
        const struct hidraw_pad *covering = find_covering_pad(sdl, &node->facts);
        bool is_still_needed = !covering;
        if (reader->is_mute)
            is_still_needed = covering && covering->is_exclusive;
        if (!is_still_needed)
            node_set_release(sdl->nodes, node);
    }
}

static void follow_exclusive(void *data)
{
    struct sdl *sdl = data;
    release_nodes(sdl);
    node_set_offer(sdl->nodes);
}

/* Pads on hidraw. */

static struct hidraw_pad *find_pad(const struct sdl *sdl, SDL_JoystickID id)
{
    struct hidraw_pad *pad = sdl->pads;
    while (pad && pad->id != id)
        pad = pad->next;
    return pad;
}

/*
 * SDL lets go of everything on a pad that is unplugged. Those events are dropped: the daemon
 * releases the inputs itself, and tells scripts that the player did not. Returns true if a joystick
 * came.
 */
static bool take_events(struct sdl *sdl)
{
    bool arrival = false;
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        /* Every event of a pad has its id in the same place. */
        struct hidraw_pad *pad = find_pad(sdl, event.jbutton.which);
        if (event.type == SDL_JOYDEVICEADDED)
            arrival = true;
        else if (pad && SDL_JoystickGetAttached(pad->joystick))
            hidraw_pad_handle_event(pad, &event);
    }
    return arrival;
}

static void report_pads(struct sdl *sdl)
{
    for (struct hidraw_pad **link = &sdl->pads; *link;) {
        struct hidraw_pad *pad = *link;
        if (SDL_JoystickGetAttached(pad->joystick)) {
            hidraw_pad_report(pad);
            link = &pad->next;
        } else {
            *link = pad->next;
            hidraw_pad_close(pad);
        }
    }
}

static const char *find_event_node(const struct hidraw_pad *pad)
{
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        if ((node->verdict.roles & ROLE_JOYSTICK) &&
            database_is_same_pad(pad->joystick, &node->facts))
            return node->facts.path;
    }
    return NULL;
}

/* If it was read from its event node so far, that device leaves first, and hands on its player. */
static void open_new_pads(struct sdl *sdl)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (!hidraw_pad_is_at(index) || find_pad(sdl, SDL_JoystickGetDeviceInstanceID(index)))
            continue;
        sdl->host->warn_of_delay(sdl->host);
        struct hidraw_pad *pad = hidraw_pad_open(&sdl->owner, index);
        if (!pad)
            continue;
        pad->next = sdl->pads;
        sdl->pads = pad;
        release_nodes(sdl);
        hidraw_pad_add_device(pad, find_event_node(pad));
    }
}

static void follow_needs(struct sdl *sdl)
{
    bool listening = sdl->nodes->listening;
    bool needs_timer = false;
    for (struct hidraw_pad *pad = sdl->pads; pad; pad = pad->next) {
        hidraw_pad_pause(pad, !listening);
        needs_timer |= (listening && !pad->watch) || motors_need_updates(pad);
    }
    if (needs_timer && !sdl->timer) {
        sdl->timer = sdl->host->start_timer(sdl->host, POLL_MILLISECONDS, update, sdl);
    } else if (!needs_timer) {
        sdl->host->stop_timer(sdl->timer);
        sdl->timer = NULL;
    }
}

/* SDL gives another number to a pad that had the one which a player's pad now takes. */
static void follow_outputs(void *data)
{
    struct sdl *sdl = data;
    for (struct hidraw_pad *pad = sdl->pads; pad; pad = pad->next)
        light_bar_follow_player(pad);
    follow_needs(sdl);
}

static bool drain_pads(struct sdl *sdl)
{
    bool any = false;
    for (struct hidraw_pad *pad = sdl->pads; pad; pad = pad->next)
        any |= hidraw_pad_drain(pad);
    return any;
}

/*
 * Our descriptors are drained on both sides of SDL's read, so we have seen all that SDL has. What
 * the second drain finds may have come too late for SDL, and gets another round.
 */
static void update(void *data)
{
    struct sdl *sdl = data;
    drain_pads(sdl);
    for (bool more = true; more;) {
        SDL_PumpEvents();
        more = drain_pads(sdl);
        bool arrival = take_events(sdl);
        report_pads(sdl);
        if (arrival)
            open_new_pads(sdl);
        more |= arrival;
    }
    follow_needs(sdl);
}

/* SDL itself. */

static bool start_sdl(struct sdl *sdl)
{
    static const char *const hints[][2] = {
        {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
        {SDL_HINT_AUTO_UPDATE_JOYSTICKS, "1"},
        {SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"},
        {SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"},
        {SDL_HINT_ACCELEROMETER_AS_JOYSTICK, "0"},
        {SDL_HINT_LINUX_JOYSTICK_CLASSIC, "0"},
        {SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES, ""},
        {SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, ""},
        {SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1"}, /* and sensors, over Bluetooth */
        {SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, "1"},
        {"SDL_JOYSTICK_HIDAPI_LG4FF", "0"}, /* SDL 3.4 would command the wheels that we drive */
    };
    /* The environment would otherwise win, and games' launchers set some of these. */
    for (size_t i = 0; i < SDL_arraysize(hints); i++)
        SDL_SetHintWithPriority(hints[i][0], hints[i][1], SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_GAMECONTROLLER) != 0) {
        sdl->host->log(sdl->host, "cannot start SDL: %s", SDL_GetError());
        return false;
    }
    return true;
}

static void stop_sdl(struct sdl *sdl)
{
    while (sdl->pads) {
        struct hidraw_pad *pad = sdl->pads;
        sdl->pads = pad->next;
        hidraw_pad_close(pad);
    }
    SDL_Quit();
}

/* SDL tries a device once, so it misses one that was plugged in while the seat was another's. */
static bool has_missed_a_pad(const struct sdl *sdl)
{
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        if (!(node->verdict.roles & ROLE_JOYSTICK) || find_covering_pad(sdl, &node->facts))
            continue;
        if (node->new_access & ACCESS_HIDRAW)
            return true;
        if ((node->new_access & ACCESS_NODE) && database_find_index(node->facts.path) < 0)
            return true;
    }
    return false;
}

/* A restart takes the pads on hidraw from their players for a moment, and opens every node. */
static bool can_restart(const struct sdl *sdl)
{
    for (const struct input_node *node = node_list_first(); node; node = node->next) {
        if (effects_are_busy(node->effects))
            return false;
    }
    return !sdl->pads || !sdl->nodes->listening;
}

static void catch_up_with_devices(struct node_set *set)
{
    struct sdl *sdl = set->backend;
    update(sdl);
    sdl->must_restart |= has_missed_a_pad(sdl);
    if (sdl->must_restart && can_restart(sdl)) {
        sdl->must_restart = false;
        stop_sdl(sdl);
        start_sdl(sdl);
        update(sdl);
    }
    release_nodes(sdl);
}

static void sdl_destroy(void *data)
{
    struct sdl *sdl = data;
    stop_sdl(sdl);
    sdl->host->stop_timer(sdl->timer);
    node_set_destroy(sdl->nodes);
    database_finish(&sdl->database);
    free(sdl);
}

static void *sdl_create(struct backend_host *host)
{
    static const struct node_set_kind kind = {
        .reader = {.wants = wants, .attach = attach, .handle = handle_node_event, .detach = detach},
        .before_offers = catch_up_with_devices,
    };
    struct sdl *sdl = calloc(1, sizeof *sdl);
    if (!sdl)
        return NULL;
    sdl->nodes = node_set_create(host, &kind, sdl);
    if (!sdl->nodes) {
        free(sdl);
        return NULL;
    }
    sdl->host = host;
    sdl->owner = (struct hidraw_owner){
        .host = host,
        .udev = node_list_udev(),
        .database = &sdl->database,
        .wake = update,
        .follow_outputs = follow_outputs,
        .follow_exclusive = follow_exclusive,
        .data = sdl,
    };
    database_load(&sdl->database, host);
    if (!start_sdl(sdl)) {
        sdl_destroy(sdl);
        return NULL;
    }
    node_sets_offer();
    return sdl;
}

static void sdl_listen(void *data, bool listening)
{
    struct sdl *sdl = data;
    /* Between two games is the time for a restart that had to wait. */
    if (sdl->must_restart && listening && !sdl->nodes->listening)
        node_sets_offer();
    node_set_listen(sdl->nodes, listening);
    update(sdl);
    if (!listening)
        return;
    /* Without this wait, a button that went down during the pause would come as a press. */
    bool news = false;
    for (const struct hidraw_pad *pad = sdl->pads; pad; pad = pad->next)
        news |= hidraw_pad_await_report(pad);
    if (news)
        update(sdl);
}

static void remap_hidraw_pads(struct sdl *sdl)
{
    for (struct hidraw_pad **link = &sdl->pads; *link;) {
        struct hidraw_pad *pad = *link;
        if (database_has_other_line(&sdl->database, &pad->model, pad->controller, &pad->line)) {
            *link = pad->next;
            hidraw_pad_close(pad);
        } else {
            link = &pad->next;
        }
    }
    open_new_pads(sdl);
    update(sdl);
}

/* A pad whose line has changed leaves and comes back. The others notice nothing. */
static void sdl_remap(void *data, bool has_new_text)
{
    struct sdl *sdl = data;
    sdl->host->warn_of_delay(sdl->host);
    if (has_new_text)
        database_load(&sdl->database, sdl->host);
    remap_hidraw_pads(sdl);
    for (struct input_node *node = node_list_first(); node; node = node->next) {
        const struct node_reader *reader = input_node_find_reader(node, sdl->host);
        if (!reader || !reader->state || reader->is_mute || node->verdict.main)
            continue;
        const struct node_pad *pad = reader->state;
        if (database_has_other_line(&sdl->database, &pad->model, NULL, &pad->line))
            node_set_release(sdl->nodes, node);
    }
    node_set_offer(sdl->nodes);
}

static void sdl_output(void *handle, const char *output, const union value *value)
{
    struct pad *pad = handle;
    pad->driver->output(pad, output, value);
}

static void sdl_set_exclusive(void *handle, bool exclusive)
{
    struct pad *pad = handle;
    pad->driver->set_exclusive(pad, exclusive);
}

const struct backend sdl_backend = {
    .name = "sdl",
    .create = sdl_create,
    .listen = sdl_listen,
    .destroy = sdl_destroy,
    .output = sdl_output,
    .set_exclusive = sdl_set_exclusive,
    .remap = sdl_remap,
};
