/* The estimate of a Lua pattern's cost. What it lets through must not keep Lua busy for long. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "pattern_cost.h"

static const double STEP_LIMIT = 400000;

/* The first line is the pattern, and the rest the subject. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static lua_State *lua;
    if (!lua) {
        lua = luaL_newstate();
        luaL_openlibs(lua);
    }
    const char *end = size ? memchr(bytes, '\n', size) : NULL;
    if (!end)
        return 0;
    size_t pattern_length = (size_t)(end - (const char *)bytes);
    size_t length = size - pattern_length - 1;
    lua_settop(lua, 0);
    lua_getglobal(lua, "string");
    lua_getfield(lua, 1, "find");
    const char *subject = lua_pushlstring(lua, end + 1, length);
    const char *pattern = lua_pushlstring(lua, (const char *)bytes, pattern_length);
    if (pattern_cost(subject, length, pattern, pattern_length, STEP_LIMIT) <= STEP_LIMIT)
        lua_pcall(lua, 2, 0, 0);
    return 0;
}
