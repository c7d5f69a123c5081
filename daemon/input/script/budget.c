#include "budget.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    HOOK_INTERVAL = 250, /* instructions; a shorter call never pays for the hook */
    SESSION_INSTRUCTIONS = 20000000,
    STRING_HEADER = 2 * sizeof(void *) + 9, /* Lua's own, with the terminator */
};

static const nanoseconds SESSION_CPU_TIME = 500 * MILLISECOND;

static void *refuse(struct budget *budget, const char *reason)
{
    budget->refusal = reason;
    budget->just_refused = true;
    return NULL;
}

void *budget_allocate(void *data, void *block, size_t old_size, size_t size)
{
    struct budget *budget = data;
    /* For a new block, Lua gives the type of the object in place of the old size. */
    bool new_string = !block && old_size == LUA_TSTRING;
    if (!block)
        old_size = 0;
    if (size == 0) {
        free(block);
        budget->memory -= old_size;
        return NULL;
    }
    if (new_string && size > MAX_LUA_STRING + STRING_HEADER)
        return refuse(budget, "a string is longer than the limit of 64 KiB");
    if (size > old_size && size - old_size > MAX_LUA_MEMORY - budget->memory)
        return refuse(budget, "the script needs more than the limit of 16 MiB of memory");
    void *moved = realloc(block, size);
    if (moved)
        budget->memory += size - old_size;
    return moved;
}

static void on_count(lua_State *lua, lua_Debug *unused)
{
    budget_charge(lua, HOOK_INTERVAL);
}

void budget_begin(struct script *script, const struct allowance *allowance)
{
    script->budget.allowance = allowance;
    script->budget.spent = 0;
    script->budget.cpu_deadline = 0;
    script->budget.longest_gap = 0;
    lua_sethook(script->thread, on_count, LUA_MASKCOUNT, HOOK_INTERVAL);
}

/* A virtual machine's stall counts as CPU time. So the longest gap does not end a call. */
static bool out_of_cpu_time(struct script *script)
{
    struct budget *budget = &script->budget;
    nanoseconds now = script->context.cpu_time();
    if (budget->cpu_deadline == 0) {
        budget->cpu_deadline = now + budget->allowance->cpu_time;
        budget->last_look = now;
    }
    nanoseconds gap = now - budget->last_look;
    budget->last_look = now;
    budget->longest_gap = nanoseconds_max(budget->longest_gap, gap);
    if (budget->allowance->shared)
        script->context.shared_budget->cpu_time += gap;
    return now - budget->longest_gap > budget->cpu_deadline;
}

/* Counts the instructions. If that passes a limit, it puts the message into `exhausted`. */
static void spend(struct script *script, int64_t instructions)
{
    struct budget *budget = &script->budget;
    const struct allowance *allowance = budget->allowance;
    struct shared_budget *shared = script->context.shared_budget;
    bool check_clock =
        budget->just_refused || budget->spent % HOOK_INTERVAL + instructions >= HOOK_INTERVAL;
    budget->just_refused = false;
    budget->spent += instructions;
    if (allowance->shared)
        shared->instructions += instructions;

    if (budget->spent > allowance->instructions)
        snprintf(budget->exhausted, sizeof budget->exhausted,
                 "%s ran past the limit of %lld instructions", allowance->call,
                 (long long)allowance->instructions);
    else if (allowance->shared && shared->instructions > SESSION_INSTRUCTIONS)
        snprintf(budget->exhausted, sizeof budget->exhausted,
                 "the session ran past the limit of %d instructions a second",
                 SESSION_INSTRUCTIONS);
    else if (check_clock && out_of_cpu_time(script))
        snprintf(budget->exhausted, sizeof budget->exhausted,
                 "%s ran past the limit of %lld ms of CPU time", allowance->call,
                 (long long)(allowance->cpu_time / MILLISECOND));
    else if (allowance->shared && shared->cpu_time > SESSION_CPU_TIME)
        snprintf(budget->exhausted, sizeof budget->exhausted,
                 "the session ran past the limit of %lld ms of CPU time a second",
                 (long long)(SESSION_CPU_TIME / MILLISECOND));
}

double budget_left(lua_State *lua)
{
    const struct budget *budget = &script_of(lua)->budget;
    return (double)(budget->allowance->instructions - budget->spent);
}

void budget_charge(lua_State *lua, double instructions)
{
    struct script *script = script_of(lua);
    struct budget *budget = &script->budget;
    if (!budget->exhausted[0])
        spend(script, (int64_t)fmin(fmax(instructions, 0), budget_left(lua) + 1));
    if (budget->exhausted[0]) {
        /* From now on every instruction fails, so catching the error gets a script nowhere. */
        lua_sethook(lua, on_count, LUA_MASKCOUNT, 1);
        lua_sethook(script->thread, on_count, LUA_MASKCOUNT, 1);
        lua_pushstring(lua, budget->exhausted);
        lua_error(lua);
    }
}
