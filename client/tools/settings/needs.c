#include "needs.h"

#include "access_rules.h"
#include "controls.h"
#include "model.h"
#include "status.h"

static json_t *rules_by_start; /* a cache, since each look opens many files */
static json_t *installing;     /* the name of a rule, while polkit asks */

void needs_forget(void)
{
    hold(&rules_by_start, NULL);
}

static const json_t *rules_of(const char *start)
{
    if (!rules_by_start)
        hold(&rules_by_start, pack("{}"));
    if (!json_object_get(rules_by_start, start))
        json_object_set_new(rules_by_start, start, access_rules_list(start));
    return json_object_get(rules_by_start, start);
}

json_t *missing_rules(const json_t *games)
{
    json_t *missing = pack("[]");
    FOR_EACH (game, games) {
        FOR_EACH (rule, flag_at(game, "on") ? rules_of(member_text(game, "start")) : NULL) {
            if (!flag_at(rule, "works") && !find_by(missing, "rule", member_text(rule, "rule")))
                json_array_append(missing, (json_t *)rule);
        }
    }
    return missing;
}

static void install(GTask *task, void *source, void *name, GCancellable *cancellable)
{
    char *problem;
    access_rule_install(name, &problem);
    g_task_return_pointer(task, problem, free);
}

static void on_installed(GObject *source, GAsyncResult *result, void *unused)
{
    g_autofree char *problem = g_task_propagate_pointer(G_TASK(result), NULL);
    g_autofree char *removal = access_rule_describe_removal(json_string_value(installing));
    if (problem)
        status_complain(format("%s", problem));
    else
        status_say(format("Allowed. %s", removal));
    hold(&installing, NULL);
    needs_forget();
}

static void on_allow(const json_t *name, const json_t *unused)
{
    if (installing)
        return;
    hold(&installing, name);
    status_say("Waiting for an administrator's password. The request names /bin/sh.");
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_installed, NULL);
    g_task_set_task_data(task, g_strdup(json_string_value(name)), g_free);
    g_task_run_in_thread(task, install);
}

static const char *subject_of(const json_t *rule)
{
    if (text_is(rule, "rule", "uinput"))
        return "virtual devices";
    if (text_is(rule, "rule", "keyboards"))
        return "reading keyboards";
    return "the gyros of pads";
}

static void show_rule(const json_t *rule)
{
    const json_t *name = json_object_get(rule, "rule");
    view_row(json_string_value(name), "notice actions");
    view_column(NULL, "grow lines");
    view_label(format("%s permission for %s",
                      flag_at(rule, "required") ? "Needs" : "Works better with", subject_of(rule)),
               "grow wrap strong");
    view_label(member_text(rule, "gives"), "grow wrap");
    view_label(format("The cost: %s", member_text(rule, "cost")), "grow wrap");
    view_end();
    control_button("allow", json_equal(name, installing) ? "Asking…" : "Allow…",
                   format("Allow %s", subject_of(rule)), "suggested-action remedy",
                   CALLBACK(on_allow, name));
    view_end();
}

void show_required_rules(const json_t *game)
{
    FOR_EACH (rule, missing_rules(pack("[O]", game))) {
        if (flag_at(rule, "required"))
            show_rule(rule);
    }
}

void show_needs(const json_t *games)
{
    FOR_EACH (rule, missing_rules(games))
        show_rule(rule);
    if (json_array_size(games) > 0 && !json_object_get(model_get("windows"), "source"))
        view_label("This desktop does not tell which window has the focus, so Interact cannot find "
                   "a game. On GNOME, log out and in again after adding your first game. "
                   "Elsewhere, “interactctl doctor” says what to do.",
                   "notice wrap");
}
