#include "model.h"

enum {
    RETRY_MILLISECONDS = 500,
    LATE_MILLISECONDS = 2000,
};

static struct {
    void (*on_change)(void);
    void (*on_record)(const json_t *line);
    struct link *tool;
    struct link *session;
    enum service_state state;
    json_t *problem;
    json_t *choice; /* "app" and "player" */
    json_t *lists;
    json_t *next_lists; /* while they are gathered, so that pages never see half of a change */
    void (*then)(void); /* once nothing is awaited */
    int awaited;
    bool stale; /* something has changed since the gathering began */
    bool late;
    bool focused;
    unsigned retry_timer;
    unsigned late_timer;
} model;

static gboolean try_to_connect(void *unused);

static void close_links(void)
{
    link_close(&model.tool);
    link_close(&model.session);
    g_clear_handle_id(&model.late_timer, g_source_remove);
    g_clear_handle_id(&model.retry_timer, g_source_remove);
    hold(&model.next_lists, NULL);
    model.awaited = 0;
    model.late = false;
}

static void give_up(enum service_state state, const char *problem)
{
    close_links();
    model.retry_timer = g_timeout_add(RETRY_MILLISECONDS, try_to_connect, NULL);
    if (state == model.state && g_strcmp0(problem, model_problem()) == 0)
        return;
    model.state = state;
    hold(&model.problem, pack("s", problem));
    model.on_change();
}

/* A device may leave between the list and the question about its inputs. */
static void on_list(const json_t *name, const json_t *reply)
{
    const json_t *error = json_object_get(reply, "error");
    if (text_is(error, "code", "disconnected"))
        return;
    if (error && !text_is(error, "code", "not_found")) {
        const char *problem = reply_problem(reply);
        if (text_is(error, "code", "unknown_method"))
            problem = "It is older than this program. Restart it, or log in again.";
        give_up(SERVICE_REFUSING, problem);
        return;
    }
    json_t *result = json_object_get(reply, "result");
    if (json_object_get(json_array_get(result, 0), "input")) {
        json_t *by_name = pack("{}");
        FOR_EACH (input, result)
            json_object_set(by_name, member_text(input, "input"), (json_t *)input);
        result = by_name;
    }
    json_object_set(model.next_lists, json_string_value(name), result);
    model.awaited--;
    if (model.awaited == 0)
        model.then();
}

static void ask(struct link *link, const char *name, const char *method, const json_t *parameters)
{
    model.awaited++;
    link_call(link, method, parameters, CALLBACK(on_list, pack("s", name)));
}

static void finish_gathering(void)
{
    hold(&model.lists, model.next_lists);
    hold(&model.next_lists, NULL);
    g_clear_handle_id(&model.late_timer, g_source_remove);
    model.late = false;
    model.state = SERVICE_READY;
    if (model.stale)
        model_refresh();
    model.on_change();
}

/* Returns the app that the user chose, or else a running one, or else the first. */
static const char *settle_app(const json_t *apps)
{
    const json_t *best = find_by(apps, "app", member_text(model.choice, "app"));
    FOR_EACH (app, apps) {
        if (!best && flag_at(app, "running"))
            best = app;
    }
    if (!best)
        best = json_array_get(apps, 0);
    if (best && !json_object_get(model.choice, "app"))
        json_object_set(model.choice, "app", json_object_get(best, "app"));
    return json_string_value(json_object_get(best, "app"));
}

/* A running game may have given the player another profile than a new game would. */
static const char *worn_profile(const json_t *lists, const char *app, int player)
{
    const json_t *seat = json_array_get(json_object_get(lists, "seats"), (size_t)player - 1);
    FOR_EACH (slot, json_object_get(lists, "slots")) {
        if (text_is(slot, "app", app) && integer_at(slot, "player") == player)
            seat = slot;
    }
    return member_text(seat, "profile");
}

static void ask_for_inputs(const json_t *list, const char *key, bool keep_old)
{
    FOR_EACH (item, list) {
        const char *name = format("%s %s", key, member_text(item, key));
        if (keep_old && model_get(name))
            json_object_set(model.next_lists, name, (json_t *)model_get(name));
        else
            ask(model.session, name, "input.list", pack("{ss}", key, member_text(item, key)));
    }
}

static void gather_details(void)
{
    json_t *lists = model.next_lists;
    const char *app = settle_app(json_object_get(lists, "apps"));
    int player = integer_at(model.choice, "player");
    json_t *common = pack("{sssb}", "profile", worn_profile(lists, app, player), "details", true);
    model.then = finish_gathering;
    json_object_set_new(lists, "player", json_integer(player));
    ask(model.tool, "common", "binding.list", common);
    json_t *game = merged(common, pack("{ss*}", "app", app));
    ask(model.tool, "game", "binding.list", game);
    json_t *scope = pack("{sOss*}", "profile", json_object_get(common, "profile"), "app", app);
    ask(model.tool, "settings", "settings.list", scope);

    /* The long lists of inputs change only with the devices and with the keyboard's layout. */
    const json_t *devices = json_object_get(lists, "devices");
    bool same = model.state == SERVICE_READY && json_equal(devices, model_get("devices")) &&
                json_equal(json_object_get(lists, "keys"), model_get("keys"));
    ask_for_inputs(json_object_get(lists, "classes"), "class", same);
    ask_for_inputs(devices, "device", same);
}

static gboolean on_late(void *unused)
{
    model.late_timer = 0;
    model.late = true;
    model.on_change();
    return G_SOURCE_REMOVE;
}

void model_refresh(void)
{
    model.stale = model.next_lists != NULL;
    if (model.stale || !model.tool)
        return;
    hold(&model.next_lists, pack("{}"));
    model.late_timer = g_timeout_add(LATE_MILLISECONDS, on_late, NULL);
    model.then = gather_details;
    ask(model.tool, "classes", "class.list", NULL);
    ask(model.tool, "apps", "app.list", NULL);
    ask(model.tool, "games", "game.list", NULL);
    ask(model.tool, "windows", "window.list", pack("{sb}", "follow", true));
    ask(model.tool, "profiles", "profile.list", NULL);
    ask(model.tool, "slots", "player.list", NULL);
    ask(model.session, "seats", "player.list", NULL);
    ask(model.session, "devices", "device.list", NULL);
    ask(model.session, "keys", "input.list", pack("{ss}", "class", "keyboard"));
}

static void on_event(const json_t *unused, const json_t *event)
{
    if (text_is(event, "event", "record"))
        model.on_record(event);
    else if (text_is(event, "event", "service.changed") ||
             text_is(event, "event", "windows.changed"))
        model_refresh();
    else if (text_is(event, "event", "connection.dropped"))
        give_up(SERVICE_REFUSING, member_text(event, "message"));
    else if (text_is(event, "event", "disconnected"))
        give_up(SERVICE_ABSENT, "interactd has ended");
}

static void on_opened(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply) && !text_is(json_object_get(reply, "error"), "code", "disconnected"))
        give_up(SERVICE_REFUSING, reply_problem(reply));
}

static gboolean try_to_connect(void *unused)
{
    const char *problem = NULL;
    model.retry_timer = 0;
    model.tool = link_open(CALLBACK(on_event, NULL), &problem);
    model.session = link_open(CALLBACK(on_event, NULL), &problem);
    if (problem) {
        give_up(SERVICE_ABSENT, problem);
        return G_SOURCE_REMOVE;
    }
    link_call(model.tool, "service.follow", NULL, NO_CALLBACK);
    link_call(model.session, "session.open",
              pack("{sssisbsb}", "app", g_get_prgname(), "players", MODEL_PLAYERS, "focused",
                   model.focused, "remember", false),
              CALLBACK(on_opened, NULL));
    link_call(model.session, "device.record", pack("{sssb}", "keys", "all", "calibrated", true),
              NO_CALLBACK);
    if (model.state == SERVICE_ABSENT)
        model.state = SERVICE_LOADING;
    model_refresh();
    model.on_change();
    return G_SOURCE_REMOVE;
}

void model_start(const char *app, int player, void (*on_change)(void),
                 void (*on_record)(const json_t *line))
{
    model.on_change = on_change;
    model.on_record = on_record;
    hold(&model.choice, pack("{ss*si}", "app", app, "player", player));
    try_to_connect(NULL);
}

void model_stop(void)
{
    close_links();
}

enum service_state model_state(void)
{
    return model.state;
}

const char *model_problem(void)
{
    return json_string_value(model.problem);
}

bool model_is_late(void)
{
    return model.late;
}

bool model_is_stale(void)
{
    return model.next_lists != NULL;
}

const json_t *model_get(const char *list)
{
    return json_object_get(model.lists, list);
}

const json_t *model_inputs(const json_t *device, const char *class_name)
{
    if (device)
        return model_get(format("device %s", member_text(device, "device")));
    return model_get(format("class %s", class_name));
}

const json_t *model_scope(const char *listing)
{
    return pack("{sO*sO*}", "profile", json_object_get(model_get(listing), "profile"), "app",
                json_object_get(model_get(listing), "app"));
}

const char *model_app(void)
{
    return member_text(model_get("game"), "app");
}

const char *model_app_name(const char *app)
{
    const json_t *known = find_by(model_get("apps"), "app", app);
    if (flag_at(known, "names_itself"))
        return format("%s (%s)", member_text(known, "name"), app);
    return nonempty_or(member_text(known, "name"), app);
}

const json_t *model_listed_game(void)
{
    return find_by(json_object_get(model_get("games"), "games"), "app", model_app());
}

int model_player(void)
{
    return integer_at(model.lists, "player");
}

void model_choose(const char *app, int player)
{
    if (app)
        json_object_set_new(model.choice, "app", json_string(app));
    if (player)
        json_object_set_new(model.choice, "player", json_integer(player));
    model_refresh();
}

void model_set_focus(bool focused)
{
    model.focused = focused;
    link_call(model.session, "session.focus", pack("{sb}", "focused", focused), NO_CALLBACK);
}

struct link *model_link(void)
{
    return model.tool;
}
