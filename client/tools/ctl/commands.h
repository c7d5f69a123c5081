/* What each command runs. They return the exit status. */
#pragma once

#include <interact.h>
#include <jansson.h>

#include "arguments.h"

int run_status(const struct arguments *arguments);
int run_devices(const struct arguments *arguments);
int run_tree(const struct arguments *arguments);
int run_get(const struct arguments *arguments);
int run_call(const struct arguments *arguments);
int run_watch(const struct arguments *arguments);
int run_record(const struct arguments *arguments);
int run_replay(const struct arguments *arguments);
int run_scene(const struct arguments *arguments);
int run_apps(const struct arguments *arguments);
int run_players(const struct arguments *arguments);
int run_assign(const struct arguments *arguments);
int run_profile(const struct arguments *arguments);
int run_bindings(const struct arguments *arguments);
int run_bind(const struct arguments *arguments);
int run_unbind(const struct arguments *arguments);
int run_reset(const struct arguments *arguments);
int run_settings(const struct arguments *arguments);
int run_undo(const struct arguments *arguments);
int run_calibrate(const struct arguments *arguments);
int run_describe(const struct arguments *arguments);
int run_check(const struct arguments *arguments);
int run_haptic(const struct arguments *arguments);
int run_emulate(const struct arguments *arguments);
int run_light(const struct arguments *arguments);
int run_grasp(const struct arguments *arguments);
int run_grasp_new(const struct arguments *arguments);
int run_grasp_set(const struct arguments *arguments);
int run_grasp_capture(const struct arguments *arguments);
int run_service(const struct arguments *arguments);
int run_doctor(const struct arguments *arguments);

/* In any letter case. */
bool ends_with(const char *text, const char *end);

/* Returns the parameters that --app, --profile and --player give. */
json_t *scope_parameters(const struct arguments *arguments);

/*
 * Checks a file as what its name says that it is. The app is NULL to go by the name, or "" for the
 * session's own. Returns a map with "problems" and perhaps "warnings", or NULL after a failure that
 * has been told.
 */
json_t *check_file(interact_client *client, const char *path, const char *app);

/* Saves settings, which it takes over, for the device of the first operand. Ends the client. */
int configure_device(const struct arguments *arguments, interact_client *client, json_t *settings);

/* Returns the one in a result of device.list that the user means; else NULL, having said so. */
const json_t *find_device(const json_t *devices, const char *text);
