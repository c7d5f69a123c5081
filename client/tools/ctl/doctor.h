/* What the files of `interactctl doctor` share. */
#pragma once

#include <interact.h>
#include <jansson.h>
#include <stdbool.h>

enum level {
    LEVEL_OK,
    LEVEL_NOTE, /* games work, with less than they could have */
    LEVEL_PROBLEM,
};

/* Appends a finding to a list. The fix may be NULL. */
void add_finding(json_t *findings, const char *check, enum level level, const char *fix,
                 const char *format, ...) __attribute__((format(printf, 5, 6)));

/* True if a list has the text, or with a key, an object that has the text under that. */
bool list_has(const json_t *list, const char *key, const char *text);

/*
 * doctor_devices.c: the kernel's input nodes that games do not get, and why. The lists are the
 * service's, or NULL if it does not answer.
 */
void examine_devices(json_t *findings, const json_t *backends, const json_t *devices);

/* doctor_settings.c: the files of the settings folder, and what they do to the listed devices. */
void examine_settings(json_t *findings, interact_client *client, const char *folder);
void examine_notices(json_t *findings, const json_t *devices);

/* Returns the commands that install a udev rule of ours, for the caller to free. */
char *rule_fix(const char *rule, const char *cost);
