#include "rumble.h"

#include "devices.h"
#include "status.h"

enum {
    MILLISECONDS = 600,
    AFTERMATH_MILLISECONDS = 200,
};

static const double AMPLITUDE = 0.5; /* so that twice the strength can still be felt */

/* A session of its own can wear any profile and hold any device. */
static struct link *session;
static unsigned timer;

static gboolean end(void *unused)
{
    timer = 0;
    link_close(&session);
    return G_SOURCE_REMOVE;
}

static void on_playing(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply))
        status_complain(reply_problem(reply));
    timer = g_timeout_add(MILLISECONDS + AFTERMATH_MILLISECONDS, end, NULL);
}

void rumble(const json_t *devices, const json_t *scope)
{
    json_t *names = pack("[]");
    FOR_EACH (device, devices) {
        if (flag_at(device, "motors"))
            json_array_append(names, pack("s", device_name(device)));
    }
    if (json_array_size(names) == 0) {
        status_complain("This player has no device that can vibrate.");
        return;
    }
    status_say(format("Vibrating: %s", join(names, ", ")));
    g_clear_handle_id(&timer, g_source_remove);
    link_close(&session);
    session = link_open(NO_CALLBACK, NULL);
    link_open_session(session, scope, "manual");
    FOR_EACH (device, model_get("devices")) {
        const char *id = member_text(device, "device");
        link_call(session, "player.assign",
                  pack("{sssi}", "device", id, "player", find_by(devices, "device", id) != NULL),
                  NO_CALLBACK);
    }
    link_call(
        session, "haptic.play",
        pack("{sssfsf}", "target", "all", "amplitude", AMPLITUDE, "duration", MILLISECONDS / 1e3),
        CALLBACK(on_playing, NULL));
}
