#include "script.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "api.h"
#include "budget.h"
#include "c_numbers.h"
#include "name_limits.h"
#include "own_api.h"
#include "sandbox.h"
#include "user_table.h"
#include "utf8.h"

static const struct allowance STARTUP = {
    .call = "startup",
    .instructions = 10000000,
    .cpu_time = 250 * MILLISECOND,
};
static const struct allowance STEP = {
    .call = "poll",
    .instructions = 100000,
    .cpu_time = 20 * MILLISECOND,
    .shared = true,
};

/*
 * The chunk has a short name of its own, which describe_error() turns into the file's: Lua would
 * cut a long one.
 */
#define CHUNK "script"

static int innermost_line(lua_State *thread)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sl", &frame) && strcmp(frame.source, "=" CHUNK) == 0)
            return frame.currentline;
    }
    return 0;
}

static const char *cause_of(struct script *script, int status)
{
    if (script->budget.exhausted[0])
        return script->budget.exhausted;
    if (status == LUA_YIELD)
        return "attempt to yield from outside a coroutine";
    if (lua_type(script->thread, -1) != LUA_TSTRING)
        return "an error was raised with a value that is not a string";
    const char *message = lua_tostring(script->thread, -1);
    if (script->budget.refusal && strstr(message, "not enough memory"))
        return script->budget.refusal;
    return message;
}

static void describe_error(struct script *script, int status, struct script_error *out_error)
{
    const char *cause = cause_of(script, status);
    out_error->line = innermost_line(script->thread);
    if (strncmp(cause, CHUNK ":", strlen(CHUNK ":")) == 0) {
        char *end;
        long line = strtol(cause + strlen(CHUNK ":"), &end, 10);
        if (strncmp(end, ": ", 2) == 0) {
            out_error->line = (int)line;
            cause = end + 2;
        }
    }
    fail(&out_error->failure, FAILURE_SCRIPT, "%s:", script->context.file);
    if (out_error->line > 0)
        failure_append(&out_error->failure, "%d:", out_error->line);
    failure_append(&out_error->failure, " %s", cause);
}

/* Calls the function on the thread's stack with its one argument. */
static bool run(struct script *script, const struct allowance *allowance,
                struct script_error *out_error)
{
    budget_begin(script, allowance);
    int result_count;
    /* Lua follows the locale when it reads or prints a number, and when it compares strings. */
    struct saved_locale previous = c_locale_enter();
    int status = lua_resume(script->thread, NULL, 1, &result_count);
    c_locale_leave(previous);
    if (status != LUA_OK || script->budget.exhausted[0]) {
        describe_error(script, status, out_error);
        return false;
    }
    lua_settop(script->thread, 0);
    return true;
}

static bool push_global_function(lua_State *lua, const char *name)
{
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    int type = lua_rawget(lua, -2);
    if (type != LUA_TFUNCTION && type != LUA_TNIL)
        luaL_error(lua, "\"%s\" must be a function, not a %s", name, lua_typename(lua, type));
    return type == LUA_TFUNCTION;
}

/* Calls the function on top of the stack. It gets `interact.user` only if it takes an argument. */
static void call_startup(lua_State *lua)
{
    lua_Debug function;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">u", &function);
    bool takes_user = function.nparams > 0 || function.isvararg;
    if (!takes_user || script_of(lua)->context.is_own) {
        lua_call(lua, 0, 0);
        return;
    }
    user_table_push(lua);
    lua_call(lua, 1, 0);
}

static int start(lua_State *lua)
{
    struct script *script = script_of(lua);
    const char *text = utf8_skip_bom(lua_touserdata(lua, 1));
    sandbox_open(lua);
    api_open(lua);
    if (script->context.is_own)
        own_api_install(lua);
    else
        user_table_offer(lua);

    if (luaL_loadbufferx(lua, text, strlen(text), "=" CHUNK, "t") != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 0, 0);
    if (push_global_function(lua, "startup")) {
        call_startup(lua);
    } else if (*text && !script->context.is_own && script->context.actions->count == 0) {
        return luaL_error(lua, "there is no global function \"startup\" to declare the actions");
    }
    if (push_global_function(lua, "poll"))
        script->poll = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

struct script *script_create(const struct script_context *context, const char *text,
                             struct script_error *out_error)
{
    struct script *script = alloc_zeroed(1, sizeof *script);
    script->context = *context;
    script->poll = LUA_NOREF;
    script->starting = true;
    if (context->is_own)
        script->overwritten = alloc_zeroed(context->actions->count, sizeof *script->overwritten);
    script->lua = lua_newstate(budget_allocate, &script->budget);
    if (!script->lua)
        abort(); /* out of memory, as in alloc.h */
    *(struct script **)lua_getextraspace(script->lua) = script;
    script->thread = lua_newthread(script->lua);

    lua_pushcfunction(script->thread, start);
    lua_pushlightuserdata(script->thread, (void *)text);
    if (!run(script, &STARTUP, out_error)) {
        script_destroy(script);
        return NULL;
    }
    script->starting = false;
    struct script_settings *settings = context->settings;
    /* Its `poll` may take `interact.user` later, but hardly without that word in its text. */
    settings->may_read_user_file |= settings->reads_user_file || strstr(text, "user");
    return script;
}

void script_destroy(struct script *script)
{
    if (!script)
        return;
    lua_close(script->lua);
    free(script->overwritten);
    free(script);
}

struct script_context *script_context_of(struct script *script)
{
    return &script->context;
}

bool script_has_poll(const struct script *script)
{
    return script->poll != LUA_NOREF;
}

bool script_is_idle(const struct script *script)
{
    return script->is_idle;
}

void script_wake(struct script *script)
{
    if (script->is_asleep)
        script->is_idle = false;
    script->is_asleep = false;
}

static bool has_cause_to_wake(const struct script *script)
{
    for (size_t i = 0; i < script->waking_count; i++) {
        const struct path *path = &script->context.tree->paths[script->waking_paths[i]];
        if (!value_at_rest(path->type, &path->value))
            return true;
    }
    return false;
}

bool script_poll(struct script *script, nanoseconds now, double dt, bool interrupted,
                 struct script_error *out_error)
{
    assert(script_has_poll(script));
    if (script->is_asleep && !has_cause_to_wake(script))
        return true;
    script->is_asleep = false;
    struct shared_budget *shared = script->context.shared_budget;
    if (shared->second != now / SECOND)
        *shared = (struct shared_budget){.second = now / SECOND};
    script->interrupted = interrupted;
    script->is_idle = false;
    lua_rawgeti(script->thread, LUA_REGISTRYINDEX, script->poll);
    lua_pushnumber(script->thread, dt);
    script->overwritten_count = 0;
    if (run(script, &STEP, out_error))
        return true;
    own_api_take_back(script);
    return false;
}

nanoseconds script_no_time(void)
{
    return 1;
}
