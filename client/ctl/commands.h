/* What each command runs. They return the exit status. */
#pragma once

#include "arguments.h"

int run_status(const struct arguments *arguments);
int run_devices(const struct arguments *arguments);
int run_tree(const struct arguments *arguments);
int run_get(const struct arguments *arguments);
int run_call(const struct arguments *arguments);
int run_watch(const struct arguments *arguments);
int run_record(const struct arguments *arguments);
int run_replay(const struct arguments *arguments);
