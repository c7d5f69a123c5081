/* What the files of this module share. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "script.h"

enum {
    MAX_LUA_MEMORY = 16 << 20,
    MAX_LUA_STRING = 64 << 10,
};

/* The limits of one call from the daemon into the script. */
struct allowance {
    const char *call;
    int64_t instructions;
    nanoseconds cpu_time;
    bool shared; /* it also counts against the session's second */
};

struct budget {
    const struct allowance *allowance;
    int64_t spent;
    nanoseconds cpu_deadline; /* 0 until the call has run long enough to be worth a clock */
    nanoseconds last_look;
    char exhausted[128]; /* the limit that was passed; empty until then */
    size_t memory;
    bool just_refused;   /* Lua has then collected all its garbage, which takes long */
    const char *refusal; /* the limit behind the last allocation that was refused */
};

struct script {
    struct script_context context;
    lua_State *lua;
    lua_State *thread; /* runs every call, and keeps its stack after an error for the line number */
    int poll;          /* a reference in the registry */
    bool starting;
    bool interrupted;
    struct budget budget;
};

static inline struct script *script_of(lua_State *lua)
{
    return *(struct script **)lua_getextraspace(lua);
}

/* budget.c: the limits of time and memory. */
void *budget_allocate(void *data, void *block, size_t old_size, size_t size);
void budget_begin(struct script *script, const struct allowance *allowance);

/*
 * Pays for work that the hook cannot see. Past a limit it raises an error that no pcall outlives.
 */
void budget_charge(lua_State *lua, double instructions);

/* costs.c: makes the library's functions pay for their work. */
void costs_install(lua_State *lua);

/* pattern_cost.c: the most steps that matching can take, or more than `limit`. */
double pattern_cost(const char *subject, size_t length, const char *pattern, size_t pattern_length,
                    double limit);

/* sandbox.c: opens the part of Lua's library that a script may have. */
void sandbox_open(lua_State *lua);

/* ordered_pairs.c */
int ordered_pairs(lua_State *lua);

/* api.c: the `interact` table and `print`. */
void api_open(lua_State *lua);

/* haptic_api.c */
int api_haptic(lua_State *lua);
int api_stop_haptic(lua_State *lua);

/* setting_api.c */
int api_setting(lua_State *lua);

/* Pushes the value of a setting that the script has declared. Returns false if there is none. */
bool setting_push_declared(lua_State *lua, const char *name);

/* Gives one of the service's settings to the script, and notes if that happens as it starts. */
const struct setting_value *setting_take_service(lua_State *lua, enum service_setting setting);

/* user_table.c: gives the table on top of the stack the field `user`. */
void user_table_offer(lua_State *lua);
void user_table_push(lua_State *lua);

/* Call when a setting has been declared, so that its typed value replaces the line's. */
void user_table_forget(lua_State *lua, const char *name);
