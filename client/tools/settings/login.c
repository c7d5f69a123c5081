#include "login.h"

#include "installation.h"
#include "view.h"

static unsigned running;

static json_t *read_outcome(GSubprocess *process, GAsyncResult *result)
{
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    g_subprocess_communicate_utf8_finish(process, result, &output, &complaint, NULL);
    if (!complaint || !g_subprocess_get_successful(process)) {
        const char *cause = complaint ? g_strstrip(complaint) : "";
        return pack("{ss}", "problem", nonempty_or(cause, "The service has not started."));
    }
    json_t *messages = pack("[]");
    FOR_EACH (desktop, json_object_get(pack("o?", json_loads(output, 0, NULL)), "desktops"))
        json_array_append(messages, json_object_get(desktop, "message"));
    return pack("{sO}", "messages", messages);
}

static void on_ended(GObject *source, GAsyncResult *result, void *then)
{
    running--;
    callback_run(then, read_outcome(G_SUBPROCESS(source), result));
    callback_destroy(then);
    view_invalidate();
}

void login_enable(struct callback then)
{
    g_autofree char *program = installation_expected_path("interactctl");
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error,
                         program, "service", "enable", "--json", NULL);
    if (!process) {
        callback_run(&then, pack("{ss}", "problem", format("%s", error->message)));
        return;
    }
    running++;
    g_subprocess_communicate_utf8_async(process, NULL, NULL, on_ended, callback_copy(then));
}

bool login_is_being_enabled(void)
{
    return running > 0;
}
