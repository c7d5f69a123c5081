/* What `interactctl doctor` reports: a JSON list of findings, each with a level and often a fix. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

enum level {
    LEVEL_OK,
    LEVEL_NOTE, /* games work, with less than they could have */
    LEVEL_PROBLEM,
};

/* `check` names what was examined, such as "devices". The fix may be NULL. */
void add_finding(json_t *findings, const char *check, enum level level, const char *fix,
                 const char *format, ...) __attribute__((format(printf, 5, 6)));

bool findings_have_problem(const json_t *findings);
void print_findings(const json_t *findings);

/* Returns the command that installs a udev rule of ours, for the caller to free. */
char *rule_fix(const char *rule, const char *remark);
