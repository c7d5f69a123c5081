/* What the window shows while there is no service to talk to. */
#include "login.h"
#include "model.h"
#include "pages.h"
#include "pictures.h"
#include "status.h"

static void on_enabled(const json_t *unused, const json_t *outcome)
{
    if (json_object_get(outcome, "problem"))
        status_complain(member_text(outcome, "problem"));
    else
        status_say("The service now starts at each login.");
}

static void on_start(const json_t *data, const json_t *value)
{
    login_enable(CALLBACK(on_enabled, NULL));
}

static void show_absence(void)
{
    view_label("The Interact service is not running", "big centre wrap");
    view_label("It reads your controllers and keeps your settings.\n"
               "This window comes alive as soon as it starts.",
               "centre wrap");
    gtk_widget_set_sensitive(control_button("start", "Start it now and at each login", NULL,
                                            "suggested-action centre", CALLBACK(on_start, NULL)),
                             !login_is_being_enabled());
    view_label("In a terminal, this does the same:", "detail centre wrap");
    view_label("interactctl service enable", "command centre");
    view_label(model_problem(), "detail centre wrap");
}

void show_service(void)
{
    if (model_state() == SERVICE_LOADING && !model_is_late())
        return;
    view_column(NULL, "empty");
    picture_icon("pad", "huge centre");
    if (model_state() == SERVICE_ABSENT && model_problem()) {
        show_absence();
    } else if (model_state() == SERVICE_REFUSING) {
        view_label("The Interact service cannot be used", "big centre wrap");
        view_label(model_problem(), "centre wrap");
        view_label(
            "This window goes on trying. If that lasts, close some games, or log out and in again.",
            "detail centre wrap");
    } else {
        view_label("The Interact service does not answer", "big centre wrap");
        view_label("This window goes on waiting for it. If that lasts, log out and in again.",
                   "centre wrap");
    }
    view_end();
}
