/* interactctl doctor: says what is missing or wrong, and how to fix it. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "desktop_setup.h"
#include "doctor_devices.h"
#include "doctor_games.h"
#include "doctor_settings.h"
#include "emulate/uinput_access.h"
#include "findings.h"
#include "focus.h"
#include "json.h"
#include "login.h"
#include "output.h"

#define ENABLE "interactctl service enable"
#define RESTART "systemctl --user restart interactd  # or end it and start it again"

#ifdef INTERACT_SYSTEMD
#define GET_LOGIND "run systemd-logind or elogind"
#else
#define GET_LOGIND "build Interact with libsystemd-dev, and run systemd-logind or elogind"
#endif

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static const char *fix_for_absence(const struct arguments *arguments, const interact_error *error)
{
    bool has_address =
        arguments->texts[FLAG_SOCKET] || is_set("INTERACT_SOCKET") || is_set("XDG_RUNTIME_DIR");
    if (!has_address)
        return "export XDG_RUNTIME_DIR=/run/user/$(id -u)  # or log in "
               "without su or sudo, which drop it";
    if (error_is(error, "no_service"))
        return ENABLE;
    if (error_is(error, "system"))
        return "run this as the user whose service it is, with that user's environment";
    return RESTART;
}

static void examine_status(json_t *findings, const json_t *status)
{
    const char *version = member_text(status, "version");
    if (strcmp(version, INTERACT_VERSION) == 0)
        add_finding(findings, "service", LEVEL_OK, NULL, "interactd %s is running", version);
    else
        add_finding(findings, "service", LEVEL_NOTE, ENABLE,
                    "interactd %s is running, and this is interactctl " INTERACT_VERSION, version);

    if (*member_text(status, "paused"))
        add_finding(findings, "lock", LEVEL_NOTE, "unlock the screen, or switch to your session",
                    "input rests, because logind says: %s", member_text(status, "paused"));
    else if (flag_at(status, "follows_login"))
        add_finding(findings, "lock", LEVEL_OK, NULL, "input rests while the screen is locked");
    else
        add_finding(findings, "lock", LEVEL_NOTE, GET_LOGIND,
                    "logind is not followed, so input stops only when the focus moves");
}

static void examine_backends(json_t *findings, const json_t *status, const json_t *devices)
{
    const json_t *backends = json_object_get(status, "backends");
    const char *fix = "add it to \"backends\" in interactd.ini, or to --backends; the daemon's log "
                      "says if this build lacks it";
    if (!list_has_text(backends, "sdl"))
        add_finding(findings, "backends", LEVEL_PROBLEM, fix,
                    "the sdl backend is not running, so games hear no pad");
    if (find_by(devices, "class", "keyboard"))
        add_finding(findings, "backends", LEVEL_OK, NULL, "the service has a keyboard");
    else if (is_set("DISPLAY") && list_has_text(backends, "x11"))
        add_finding(findings, "backends", LEVEL_NOTE,
                    "journalctl --user -u interactd  # says why, if it is a game's display too",
                    "the service is not connected to the display %s; it tries when a game starts",
                    getenv("DISPLAY"));
    else
        add_finding(findings, "backends", LEVEL_NOTE, NULL,
                    "the service has no keyboard, so games get only that of their own window");
}

static void examine_login(json_t *findings)
{
    const char *method = login_method();
    if (method)
        add_finding(findings, "login", LEVEL_OK, NULL, "it starts at login, through %s", method);
    else
        add_finding(findings, "login", LEVEL_NOTE, ENABLE, "it does not start at login");
}

/* A daemon of another version may not know the question, and its version is then the finding. */
static json_t *ask_status(interact_client *client, interact_error **out_error)
{
    json_t *question = json_pack("{sb}", "focus", true);
    json_t *status = try_call(client, "status", question, out_error);
    json_decref(question);
    if (!error_is(*out_error, "invalid"))
        return status;
    interact_error_destroy(*out_error);
    return try_call(client, "status", NULL, out_error);
}

int run_doctor(const struct arguments *arguments)
{
    json_t *findings = checked(json_array());
    interact_error *error;
    interact_client *client = try_connect_service(arguments, &error);
    json_t *status = NULL;
    json_t *devices = NULL;
    if (client)
        status = ask_status(client, &error);
    if (status) {
        devices = call(client, "device.list", NULL);
        examine_status(findings, status);
        examine_focus(findings, status);
        examine_backends(findings, status, devices);
        examine_gnome(findings, status);
    } else {
        add_finding(findings, "service", LEVEL_PROBLEM, fix_for_absence(arguments, error), "%s",
                    interact_error_message(error));
    }
    examine_login(findings);
    examine_devices(findings, json_object_get(status, "backends"), devices);
    examine_notices(findings, devices);
    json_decref(devices);
#ifdef INTERACT_EMULATE
    examine_uinput(findings);
#endif

    /* A daemon without hardware can still read the files. */
    if (error_is(error, "no_service")) {
        client = connect_client(arguments, CONNECT_MANUAL_CLOCK);
        status = call(client, "status", NULL);
    }
    if (json_object_get(status, "config_dir")) {
        examine_games(findings, client);
        examine_settings(findings, client, status);
    }
    interact_error_destroy(error);
    json_decref(status);
    bool sound = !findings_have_problem(findings);
    answer(arguments, client, findings, print_findings);
    return exit_status(sound);
}
