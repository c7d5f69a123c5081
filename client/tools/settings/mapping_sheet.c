#include "mapping_sheet.h"

#include "devices.h"
#include "edits.h"
#include "pad_wizard.h"
#include "pictures.h"
#include "sheet.h"
#include "status.h"

enum {
    TICK_MILLISECONDS = 50
};

static struct {
    struct link *link; /* closing it gives the pad back */
    struct pad_wizard *wizard;
    json_t *begun;
    bool is_saving;
    unsigned timer;
} mapping;

static double now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void on_close(const json_t *data, const json_t *value)
{
    link_close(&mapping.link);
    g_clear_handle_id(&mapping.timer, g_source_remove);
    g_clear_pointer(&mapping.wizard, pad_wizard_destroy);
    mapping.is_saving = false;
}

/* The line that a save has replaced reads "NAME,a:b0,b:b1,platform:Linux," and so on. */
static json_t *call_that_restores(const char *guid, const json_t *line)
{
    if (!line)
        return pack("[s{ss}]", "mapping.forget", "guid", guid);
    const json_t *fields = split(member_text(line, "value"), ",");
    json_t *controls = pack("{}");
    FOR_EACH (field, fields) {
        g_auto(GStrv) pair = g_strsplit(json_string_value(field), ":", 2);
        if (field_index > 0 && pair[1] &&
            !g_strv_contains((const char *[]){"platform", "hint", "crc", NULL}, pair[0]))
            json_object_set(controls, pair[0], pack("s", pair[1]));
    }
    return pack("[s{sssO*sO}]", "mapping.save", "guid", guid, "name", json_array_get(fields, 0),
                "controls", controls);
}

static void on_saved(const json_t *unused, const json_t *reply)
{
    sheet_close();
    if (reply_problem(reply)) {
        status_complain(format("Not saved: %s", reply_problem(reply)));
        return;
    }
    const json_t *removed = json_object_get(json_object_get(reply, "result"), "removed");
    const char *title = format("%s is set up", device_name(mapping.begun));
    edits_remember(
        title, call_that_restores(member_text(mapping.begun, "guid"), json_array_get(removed, 0)));
    status_say(format("Saved: %s", title));
}

static void follow(void)
{
    view_invalidate();
    if (mapping.is_saving || pad_wizard_view(mapping.wizard).state != PAD_WIZARD_ACCEPTED)
        return;
    mapping.is_saving = true;
    link_call(mapping.link, "mapping.save", pack("o", pad_wizard_mapping(mapping.wizard)),
              CALLBACK(on_saved, NULL));
}

static gboolean on_tick(void *unused)
{
    if (pad_wizard_deadline(mapping.wizard) <= now()) {
        pad_wizard_tick(mapping.wizard, now());
        follow();
    }
    return G_SOURCE_CONTINUE;
}

static void on_event(const json_t *unused, const json_t *event)
{
    if (!mapping.wizard)
        return;
    pad_wizard_hear(mapping.wizard, event, now());
    follow();
}

static void on_begun(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply)) {
        sheet_close();
        status_complain(reply_problem(reply));
        return;
    }
    hold(&mapping.begun, json_object_get(reply, "result"));
    mapping.wizard = pad_wizard_create(mapping.begun);
    mapping.timer = g_timeout_add(TICK_MILLISECONDS, on_tick, NULL);
    link_call(mapping.link, "device.record", NULL, NO_CALLBACK);
    view_invalidate();
}

static void on_back(const json_t *data, const json_t *value)
{
    pad_wizard_back(mapping.wizard, now());
}

static void on_skip(const json_t *data, const json_t *value)
{
    pad_wizard_skip(mapping.wizard, now());
}

static void on_finish(const json_t *data, const json_t *value)
{
    pad_wizard_finish(mapping.wizard, now());
    follow();
}

/* Returns the value with which the picture of a pad lights that input, or all of its stick. */
static json_t *lit(const char *input)
{
    if (starts_with(input, "thumbstick_"))
        input = format("%.*s/click", (int)strcspn(input, "/"), input);
    return pack("{sb}", input, true);
}

static void show_review(void)
{
    json_t *found = pack("{}");
    json_t *skipped = pack("[]");
    FOR_EACH (answer, pack("o", pad_wizard_answers(mapping.wizard))) {
        if (*member_text(answer, "control"))
            json_object_update(found, lit(member_text(answer, "input")));
        else
            json_array_append(skipped, json_object_get(answer, "label"));
    }
    picture_pad(found);
    if (json_array_size(skipped) > 0)
        view_label(format("Skipped: %s", join(skipped, ", ")), "detail centre wrap");
}

static void show_question(const struct pad_wizard_view *view)
{
    picture_pad(lit(view->input));
    view_label(format("Step %d of %d. To skip it, hold the bottom face button or wait %g seconds. "
                      "To go back, hold the right one.",
                      view->step + 1, view->step_count, PAD_WIZARD_WAIT_SECONDS),
               "detail centre wrap");
}

static void show(const json_t *data, const json_t *value)
{
    if (!mapping.wizard) {
        view_label("One moment…", "centre wrap");
        sheet_cancel_button();
        return;
    }
    struct pad_wizard_view view = pad_wizard_view(mapping.wizard);
    bool is_asking = view.state == PAD_WIZARD_ASKING;
    view_column("request", view.is_held ? "prompt brief heard" : "prompt brief");
    view_label(view.request, "section centre wrap");
    view_label(nonempty_or(view.remark, " "), "detail centre wrap");
    view_end();
    if (is_asking)
        show_question(&view);
    else if (view.state == PAD_WIZARD_REVIEW)
        show_review();
    view_row(NULL, "even actions");
    control_button("back", "Back", NULL, "", CALLBACK(on_back, NULL));
    if (is_asking)
        control_button("skip", "Skip", NULL, "initial", CALLBACK(on_skip, NULL));
    control_button("finish", is_asking ? "Skip the rest" : "Save", NULL,
                   is_asking ? "" : "suggested-action initial", CALLBACK(on_finish, NULL));
    sheet_cancel_button();
    view_end();
}

void mapping_sheet_open(const json_t *device, const json_t *unused)
{
    sheet_close();
    const char *problem;
    mapping.link = link_open(CALLBACK(on_event, NULL), &problem);
    if (!mapping.link) {
        status_complain(problem);
        return;
    }
    link_open_session(mapping.link, NULL, "manual");
    link_call(mapping.link, "mapping.begin", pack("{ss}", "device", member_text(device, "device")),
              CALLBACK(on_begun, NULL));
    sheet_open((struct sheet){.title = format("Set up %s", device_name(device)),
                              .show = CALLBACK(show, NULL),
                              .on_close = CALLBACK(on_close, NULL)});
}

bool mapping_sheet_is_open(void)
{
    return mapping.link != NULL;
}

void show_unknown_pads(void)
{
    FOR_EACH (device, model_get("devices")) {
        if (!text_is(device, "mapping", "missing"))
            continue;
        view_row(member_text(device, "device"), "notice actions");
        view_label(format("Interact does not know the buttons of %s yet, so games get it as it is. "
                          "Press each of them once to set it up.",
                          device_name(device)),
                   "grow wrap");
        control_button("map", "Set it up…", format("Set up %s", device_name(device)),
                       "suggested-action remedy", CALLBACK(mapping_sheet_open, device));
        view_end();
    }
}
