/*
 * Connects to the service and calls its methods, with JSON for parameters and results. These
 * functions print their own errors, except those whose names start with try_.
 */
#pragma once

#include <interact.h>
#include <jansson.h>

#include "arguments.h"

enum connect_flag {
    CONNECT_SESSION = 1 << 0, /* as the command line describes it */
    CONNECT_MANUAL_CLOCK = 1 << 1,
    CONNECT_SERVICE_ONLY = 1 << 2, /* a private daemon would be of no use */
    CONNECT_UNASSIGNED = 1 << 3,
    CONNECT_ONE_PLAYER = 1 << 4, /* who has every device, whatever --player says */
    CONNECT_NO_CHANGES = 1 << 5, /* it reads values, and wants no events for them */
    CONNECT_UNFOCUSED = 1 << 6,  /* it takes the focus itself, later */
    CONNECT_AS_GAME = 1 << 7,    /* its script replaces what is known of the app */
};

/* Returns NULL on failure. Changes come as events. */
interact_client *connect_client(const struct arguments *arguments, unsigned flags);

/* Without a session or a private daemon, and without a word to the user. */
interact_client *try_connect_service(const struct arguments *arguments, interact_error **out_error);

/*
 * Returns the result, or NULL with an error for the caller to destroy. Parameters may be NULL. A
 * NULL client gives NULL, and leaves the error as it is.
 */
json_t *try_call(interact_client *client, const char *method, const json_t *parameters,
                 interact_error **out_error);

/* As above, but tells of a failure, and takes over the parameters. A NULL client just fails. */
json_t *call(interact_client *client, const char *method, json_t *parameters);

/* As above, for a call that has no result. */
bool call_for_effect(interact_client *client, const char *method, json_t *parameters);

/*
 * Prints the result and ends the client. Either may be NULL, after a failure. Returns the exit
 * status.
 */
int answer(const struct arguments *arguments, interact_client *client, json_t *result,
           void (*print_for_people)(const json_t *result));

/* Connects without a session, calls and answers. Takes over the parameters. */
int ask(const struct arguments *arguments, const char *method, json_t *parameters,
        void (*print_for_people)(const json_t *result));

/* Returns the text of a script or a user file, for the caller to free; or NULL. */
char *read_text_file(const char *path);
char *try_read_text_file(const char *path, const char **out_problem);

/* A NULL error has no code. */
bool error_is(const interact_error *error, const char *code);

/* Returns the parameters that --app, --profile and --player give. */
json_t *scope_parameters(const struct arguments *arguments);

/* For the parameters of a call. Exits on what is not UTF-8, which JSON cannot hold. */
json_t *argument_to_json(const char *argument);

bool watch_prefixes(interact_client *client, const char *const *prefixes, size_t count);
