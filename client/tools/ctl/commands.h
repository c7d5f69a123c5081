/*
 * The function behind each command of interactctl. main.c has their table. Each returns the exit
 * status.
 */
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
int run_scene(const struct arguments *arguments);
int run_games(const struct arguments *arguments);
int run_allow(const struct arguments *arguments);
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
int run_import(const struct arguments *arguments);
int run_export(const struct arguments *arguments);
int run_map(const struct arguments *arguments);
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
