/* The data of a script, which all files of this folder share. Other folders use script.h. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "script.h"

enum {
    MAX_LUA_MEMORY = 16 << 20,
    MAX_LUA_STRING = 64 << 10,
    MAX_WAKING_PATHS = 16,
};

/* The limits of one call from the daemon into the script. */
struct allowance {
    const char *call; /* its name, for messages */
    int64_t instructions;
    nanoseconds cpu_time;
    bool shared; /* it also counts against the session's limits for each second */
};

/* What the script has used. All but the memory is counted for each call. */
struct budget {
    const struct allowance *allowance;
    int64_t spent;            /* instructions */
    nanoseconds cpu_deadline; /* 0 until the call has run long enough to be worth a clock */
    nanoseconds last_look;    /* at the CPU clock */
    nanoseconds longest_gap;  /* between two such looks */
    char exhausted[128];      /* the limit that was passed; empty until then */
    size_t memory;            /* bytes */
    bool just_refused;        /* an allocation was refused, which makes Lua collect its garbage */
    const char *refusal;      /* the limit behind the last allocation that was refused */
};

struct overwritten_action {
    path_id path;
    union value value; /* as it was */
};

struct script {
    struct script_context context;
    lua_State *lua;
    lua_State *thread; /* runs every call, and keeps its stack after an error for the line number */
    int poll;          /* a reference in the registry */
    bool starting;     /* until `startup` has returned */
    bool interrupted;  /* as script_poll() was told */
    bool is_idle;      /* the last poll has called interact.idle() */
    struct budget budget;

    /* It has called interact.sleep(), which ends once one of these paths is not at rest. */
    bool is_asleep;
    path_id waking_paths[MAX_WAKING_PATHS];
    size_t waking_count;

    /* What a player's own script has set in the current poll. There is room for every action. */
    struct overwritten_action *overwritten;
    size_t overwritten_count;
};

static inline struct script *script_of(lua_State *lua)
{
    return *(struct script **)lua_getextraspace(lua);
}

/* Returns the string at that index of the stack, or "" for a value of any other type. */
static inline const char *string_or_empty(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TSTRING)
        return "";
    return lua_tostring(lua, index);
}
