/* The game whose delays are measured: 32 actions of three bindings each, and a Lua poll. */
#pragma once

#include <interact.h>

#include "bench.h"

enum {
    ACTIONS = 32
};

static const char script[] =
    "local filters = require 'filters'\n"
    "local charged = filters.hold(0.5)\n"
    "function startup()\n"
    "  for i = 1, 32 do interact.action('action' .. i, 'button') end\n"
    "end\n"
    "function poll(dt)\n"
    "  interact.set('/action/action2', charged(interact.get('/action/action2'), dt))\n"
    "end\n";

/* Three bindings an action: a key, a chord of keys, and a pad's button. */
static inline char *make_bindings(void)
{
    static const char *const buttons[] = {"b", "x", "y", "start", "dpad/up", "trigger_left"};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream, "out of memory");
    for (int i = 0; i < ACTIONS; i++)
        fprintf(stream, "[keyboard]\naction%d = %c, leftctrl + f%d\n[gamepad]\naction%d = %s\n",
                i + 1, 'a' + i % 26, 1 + i % 24, i + 1, i == 0 ? "a" : buttons[i % 6]);
    fclose(stream);
    return text;
}

/* The key A and the pad's A work /action/action1. */
static inline interact_options *make_bench_options(void)
{
    char *bindings = make_bindings();
    interact_options *options = interact_options_create("bench");
    interact_options_set_script(options, script);
    interact_options_set_bindings(options, bindings);
    free(bindings);
    return options;
}
