/* What the window shows while there is no service to talk to. */
#include "installation.h"
#include "model.h"
#include "pages.h"
#include "pictures.h"
#include "status.h"

static bool starting;

static void on_enabled(GObject *source, GAsyncResult *result, void *unused)
{
    GSubprocess *process = G_SUBPROCESS(source);
    g_autofree char *complaint = NULL;
    g_subprocess_communicate_utf8_finish(process, result, NULL, &complaint, NULL);
    starting = false;
    if (complaint && g_subprocess_get_successful(process))
        status_say("The service now starts at each login.");
    else if (complaint && *complaint)
        status_complain(g_strstrip(complaint));
    else
        status_complain("The service has not started.");
}

static void on_start(const json_t *data, const json_t *value)
{
    g_autofree char *program = installation_expected_path("interactctl");
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error,
                         program, "service", "enable", NULL);
    starting = process != NULL;
    if (process)
        g_subprocess_communicate_utf8_async(process, NULL, NULL, on_enabled, NULL);
    else
        status_complain(error->message);
}

static void show_absence(void)
{
    view_label("The Interact service is not running", "big centre wrap");
    view_label("It reads your controllers and keeps your settings.\n"
               "This window comes alive as soon as it starts.",
               "centre wrap");
    gtk_widget_set_sensitive(control_button("start", "Start it now and at each login", NULL,
                                            "suggested-action centre", CALLBACK(on_start, NULL)),
                             !starting);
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
