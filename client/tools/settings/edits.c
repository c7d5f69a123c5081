#include "edits.h"

#include <assert.h>

#include "model.h"
#include "status.h"

enum {
    MAX_HISTORY = 200
};

struct edit {
    json_t *what; /* "title"; "scope" and "lines", or "calls" and "undo"; or "is_undo" */
    enum edit_kind kind;
    struct callback *then;
    size_t done;               /* of its calls */
    line_maker *const *rounds; /* those that are left, which make its lines from its "data" */
};

static GQueue queue = G_QUEUE_INIT; /* its head is under way */
static json_t *history;             /* what has been done, with the latest last */
static bool is_latest_last_saved;   /* no Undo and no failure has come after it */

static void start_next(void);

static json_t *member(const struct edit *edit, const char *key)
{
    return json_object_get(edit->what, key);
}

static void destroy(void *data)
{
    struct edit *edit = data;
    hold(&edit->what, NULL);
    callback_destroy(edit->then);
    g_free(edit);
}

static json_t *latest(void)
{
    return json_array_get(history, json_array_size(history) - 1);
}

static bool is_same_slider(const json_t *a, const json_t *b)
{
    return flag_at(a, "gradual") && flag_at(b, "gradual") &&
           text_is(a, "title", member_text(b, "title")) &&
           json_equal(json_object_get(a, "scope"), json_object_get(b, "scope"));
}

static void add_to_history(json_t *what)
{
    if (!history)
        history = json_array();
    json_array_append(history, what);
    if (json_array_size(history) > MAX_HISTORY)
        json_array_remove(history, 0);
}

static void remember(const struct edit *edit)
{
    json_t *undo = member(edit, "undo");
    bool is_whole = edit->done == json_array_size(member(edit, "calls"));
    while (!is_whole && json_array_size(undo) > edit->done)
        json_array_remove(undo, edit->done);
    if (json_array_size(undo) == 0 || is_same_slider(edit->what, latest()))
        return;
    if (edit->kind == EDIT_FOLLOW_UP && latest()) {
        json_array_extend(undo, json_object_get(latest(), "undo"));
        json_array_remove(history, json_array_size(history) - 1);
    }
    add_to_history(edit->what);
}

/* Returns the end of a sentence if another of the user's lines goes over the saved one; else "". */
static const char *describe_hiding(const json_t *result)
{
    FOR_EACH (other, json_object_get(result, "conflicts")) {
        if (!flag_at(other, "overrides"))
            continue;
        const char *app = member_text(other, "app");
        return format(", but your line for %s goes over it in %s", member_text(other, "action"),
                      nonempty_or(app, "every game"));
    }
    return "";
}

static void finish(const char *problem)
{
    assert(edits_are_pending());
    struct edit *edit = g_queue_pop_head(&queue);
    const char *title = member_text(edit->what, "title");
    json_object_del(edit->what, "saved");
    remember(edit);
    is_latest_last_saved = !problem && !member(edit, "is_undo");
    if (member(edit, "is_undo") && !problem)
        json_array_remove(history, json_array_size(history) - 1);
    if (problem)
        status_complain(format("Not saved: %s", problem));
    else if (*title && member(edit, "is_undo"))
        status_say(format("Undone: %s", title));
    else if (*title)
        status_say(format("Saved: %s%s", title, describe_hiding(member(edit, "result"))));
    model_refresh();
    start_next();
    if (!problem)
        callback_run(edit->then, member(edit, "result"));
    destroy(edit);
}

static void send_next_call(void);
static void on_listing(const json_t *unused, const json_t *reply);

static void on_reply(const json_t *unused, const json_t *reply)
{
    struct edit *edit = g_queue_peek_head(&queue);
    if (reply_problem(reply)) {
        finish(reply_problem(reply));
        return;
    }
    if (edit->done++ == 0)
        json_object_set(edit->what, "result", json_object_get(reply, "result"));
    send_next_call();
}

/* The service has a history too, for `interactctl undo`. It is to have the same steps as ours. */
static bool continues_last_change(const struct edit *edit, const char *method)
{
    if (!starts_with(method, "binding."))
        return false;
    if (edit->done > 0)
        return true;
    return is_latest_last_saved &&
           (edit->kind == EDIT_FOLLOW_UP || is_same_slider(edit->what, latest()));
}

static void send_call(const struct edit *edit, const json_t *call)
{
    const char *method = json_string_value(json_array_get(call, 0));
    const json_t *parameters = json_array_get(call, 1);
    if (continues_last_change(edit, method))
        parameters = merged(parameters, pack("{sb}", "continues", true));
    link_call(model_link(), method, parameters, CALLBACK(on_reply, NULL));
}

static void send_next_call(void)
{
    const struct edit *edit = g_queue_peek_head(&queue);
    const json_t *call = json_array_get(member(edit, "calls"), edit->done);
    if (call)
        send_call(edit, call);
    else if (edit->rounds && *edit->rounds)
        link_call(model_link(), "binding.list", member(edit, "scope"), CALLBACK(on_listing, NULL));
    else
        finish(NULL);
}

bool line_is_in_scope(const json_t *line, const json_t *scope)
{
    if (!flag_at(line, "custom"))
        return false;
    const char *profile = member_text(scope, "profile");
    const char *app = member_text(scope, "app");
    const char *file = member_text(line, "file");
    if (*app)
        return g_str_has_suffix(file, format("/profiles/%s/apps/%s.ini", profile, app));
    return g_str_has_suffix(file, format("/profiles/%s/user.ini", profile));
}

const json_t *scope_for_common_line(const char *section, const char *key)
{
    FOR_EACH (line, json_object_get(model_get("game"), "settings")) {
        if (text_is(line, "section", section) && text_is(line, "key", key) &&
            line_is_in_scope(line, model_scope("game")))
            return model_scope("game");
    }
    return model_scope("common");
}

json_t *saved_lines(const json_t *listing, const json_t *scope)
{
    /* The lists of binding.list, and what each calls the members of a line. */
    static const struct form {
        const char *list;
        const char *section;
        const char *key;
        const char *value;
    } forms[] = {{"bindings", "class", "action", "inputs"},
                 {"commands", "class", "action", "inputs"},
                 {"settings", "section", "key", "value"}};
    json_t *lines = pack("[]");
    for (const struct form *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
        FOR_EACH (line, json_object_get(listing, form->list)) {
            if (line_is_in_scope(line, scope))
                lines_add(lines, member_text(line, form->section), member_text(line, form->key),
                          member_text(line, form->value));
        }
    }
    return lines;
}

/* Returns what the saved lines say for the line's key, or NULL. */
static json_t *saved_value(const json_t *saved, const json_t *line)
{
    json_t *value = NULL;
    FOR_EACH (old, saved) {
        if (text_is(old, "class", member_text(line, "class")) &&
            g_ascii_strcasecmp(member_text(old, "action"), member_text(line, "action")) == 0)
            value = json_object_get(old, "inputs");
    }
    return value;
}

static json_t *call_for_line(const json_t *scope, const json_t *line, json_t *value)
{
    json_t *parameters = merged(scope, line);
    json_object_del(parameters, "inputs");
    if (!value) {
        json_object_set(parameters, "exact", json_true());
        return pack("[sO]", "binding.reset", parameters);
    }
    json_object_set(parameters, "inputs", value);
    return pack("[sO]", "binding.set", parameters);
}

/* What undoes a line is read just before it is changed, since the model may be behind. */
static void on_listing(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply)) {
        finish(reply_problem(reply));
        return;
    }
    struct edit *edit = g_queue_peek_head(&queue);
    const json_t *scope = member(edit, "scope");
    const json_t *listing = json_object_get(reply, "result");
    json_object_update_missing(edit->what, pack("{s[]s[]so}", "calls", "undo", "saved",
                                                json_incref(saved_lines(listing, scope))));
    const json_t *lines = member(edit, "lines");
    if (edit->rounds)
        lines = (*edit->rounds++)(member(edit, "data"), listing);
    FOR_EACH (line, lines) {
        json_t *old = saved_value(member(edit, "saved"), line);
        json_array_append(member(edit, "calls"),
                          call_for_line(scope, line, json_object_get(line, "inputs")));
        json_array_append(member(edit, "undo"), call_for_line(scope, line, old));
    }
    send_next_call();
}

static void start_next(void)
{
    const struct edit *edit = g_queue_peek_head(&queue);
    if (!edit)
        return;
    if (member(edit, "is_undo") && latest())
        json_object_update(edit->what, pack("{sOsO}", "title", json_object_get(latest(), "title"),
                                            "calls", json_object_get(latest(), "undo")));
    model_refresh(); /* which also notices a service that does not answer */
    if (member(edit, "scope"))
        link_call(model_link(), "binding.list", member(edit, "scope"), CALLBACK(on_listing, NULL));
    else
        send_next_call();
}

/* An edit of lines first waits for a listing, so the caller can still give it rounds. */
static struct edit *enqueue(const json_t *what, enum edit_kind kind, struct callback then)
{
    const struct edit *last = g_queue_peek_tail(&queue);
    if (queue.length > 1 && is_same_slider(what, last->what))
        destroy(g_queue_pop_tail(&queue));
    struct edit *edit = g_new0(struct edit, 1);
    hold(&edit->what, what);
    edit->kind = kind;
    edit->then = callback_copy(then);
    g_queue_push_tail(&queue, edit);
    if (queue.length == 1)
        start_next();
    return edit;
}

void lines_add(json_t *lines, const char *section, const char *key, const char *value)
{
    json_array_append(lines, pack("{ssssss*}", "class", section, "action", key, "inputs", value));
}

void edit_lines(const char *title, enum edit_kind kind, const json_t *scope, const json_t *lines,
                struct callback then)
{
    enqueue(pack("{sssOsOsb}", "title", title, "scope", scope, "lines", lines, "gradual",
                 kind == EDIT_GRADUAL),
            kind, then);
}

void edit_line(const char *title, enum edit_kind kind, const json_t *scope, const char *section,
               const char *key, const char *value)
{
    json_t *lines = pack("[]");
    lines_add(lines, section, key, value);
    edit_lines(title, kind, scope, lines, NO_CALLBACK);
}

void edit_in_rounds(const char *title, const json_t *scope, line_maker *const *rounds,
                    const json_t *data)
{
    const json_t *what = pack("{sssOsO}", "title", title, "scope", scope, "data", data);
    enqueue(what, EDIT_STEP, NO_CALLBACK)->rounds = rounds;
}

void edit_call(const char *title, const json_t *call, const json_t *undo, struct callback then)
{
    enqueue(pack("{sss[O]s[O*]}", "title", title, "calls", call, "undo", undo), EDIT_STEP, then);
}

void edit_device(const char *title, const json_t *device, const json_t *settings)
{
    json_t *old = pack("{}");
    FOR_EACH_MEMBER (key, settings) {
        json_t *value = json_object_get(json_object_get(device, "settings"), key);
        json_object_set(old, key, value ? value : json_null());
    }
    const char *id = member_text(device, "device");
    edit_call(title, pack("[s{sssO}]", "device.configure", "device", id, "settings", settings),
              pack("[s{sssO}]", "device.configure", "device", id, "settings", old), NO_CALLBACK);
}

void edits_remember(const char *title, const json_t *undo)
{
    add_to_history(pack("{sss[O]}", "title", title, "undo", undo));
}

void edits_undo(void)
{
    if (latest() || edits_are_pending())
        enqueue(pack("{sb}", "is_undo", true), EDIT_STEP, NO_CALLBACK);
    else
        status_say("There is nothing to undo.");
}

const char *edits_undo_title(void)
{
    return json_string_value(json_object_get(latest(), "title"));
}

bool edits_are_pending(void)
{
    return queue.length > 0;
}

void edits_abandon(void)
{
    if (edits_are_pending())
        status_complain("Not saved: the service has ended");
    g_queue_clear_full(&queue, destroy);
}
