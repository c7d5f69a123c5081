#include "test.h"

#include <stdio.h>

#include "alloc.h"
#include "script.h"

struct run {
    char printed[1024];
    struct script_error error; /* its message is empty if all went well */
};

static nanoseconds cpu_step;

/* A clock that moves only by being read, so that no result depends on the machine. */
static nanoseconds fake_cpu_time(void)
{
    static nanoseconds now = 1;
    return now += cpu_step;
}

static void keep_print(void *data, const char *text)
{
    struct run *run = data;
    snprintf(run->printed, sizeof run->printed, "%s", text);
}

/* The body of poll is on line 2. */
static struct run run_poll(const char *body, int polls)
{
    static const struct watch_list no_watches;
    struct run run = {0};
    struct path_tree tree;
    path_tree_init(&tree, &no_watches, NULL, NULL);
    struct action_list actions = {0};
    struct script_context context = {
        .file = "game.lua",
        .tree = &tree,
        .actions = &actions,
        .layers = &(struct layers){0},
        .settings = &(struct script_settings){0},
        .values = &(struct player_settings){0},
        .shared_budget = &(struct shared_budget){0},
        .cpu_time = fake_cpu_time,
        .print = keep_print,
        .data = &run,
    };
    char *text = alloc_format("\xef\xbb\xbf"
                              "function startup() interact.action('a', 'axis') end\r\n"
                              "function poll() %s end",
                              body);
    struct script *script = script_create(&context, text, &run.error);
    for (int i = 0; script && i < polls && script_poll(script, 0, 0, false, &run.error); i++)
        continue;
    script_destroy(script);
    free(text);
    action_list_finish(&actions);
    path_tree_finish(&tree);
    return run;
}

static void assert_prints(const char *body, const char *expected)
{
    struct run run = run_poll(body, 1);
    assert_string_equal(run.error.failure.message, "");
    assert_string_equal(run.printed, expected);
}

static void assert_fails(const char *body, const char *cause)
{
    struct run run = run_poll(body, 1);
    assert_contains(run.error.failure.message, cause);
    assert_contains(run.error.failure.message, "game.lua:2: ");
    assert_int_equal(run.error.line, 2);
}

static void the_globals_are_exactly_these(void **state)
{
    static const char *const tables[][2] = {
        {"_G", "_G _VERSION assert coroutine error getmetatable interact ipairs math next pairs "
               "pcall poll print rawequal rawget rawlen rawset require select setmetatable startup "
               "string table tonumber tostring type utf8 xpcall"},
        {"string", "byte char find format gmatch gsub len lower match rep reverse sub upper"},
        {"math", "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min "
                 "mininteger modf pi rad random randomseed sin sqrt tan tointeger type ult"},
        {"coroutine", "close create isyieldable resume running status wrap yield"},
        {"utf8", "char charpattern codepoint codes len offset"},
        {"table", "concat insert move pack remove sort unpack"},
        {"interact",
         "action get haptic idle inputs interrupted player set setting sleep stop_haptic"},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        char *body =
            alloc_format("local names = {} for name in pairs(%s) do names[#names + 1] = name "
                         "end table.sort(names) print(table.concat(names, ' '))",
                         tables[i][0]);
        assert_prints(body, tables[i][1]);
        free(body);
    }
    assert_prints("print(('').dump, getmetatable(''))", "nil\tfalse");
}

static void nothing_escapes_the_budget(void **state)
{
    static const char *const hangs[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(error, function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')",
        "(('a'):rep(40)):gsub(('[%a]-'):rep(30) .. 'b', '')",
        "for _ in (('a'):rep(40)):gmatch(('a?'):rep(40) .. ('a'):rep(40) .. 'b') do end",
        "string.rep('', 1 << 40)",
        "local t, s = {}, ('\\0'):rep(60000) for i = 1, 300 do t[i] = s end table.sort(t)",
        "table.move({}, 1, 1 << 40, 1)",
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 40)",
        ("local t = {} for i = 1, 150 do t = setmetatable({}, { __index = t }) end "
         "table.move(t, 1, 50000, 1, {})"),
        ("local t = {} for i = 1, 150 do t = setmetatable({}, { __newindex = t }) end "
         "table.move({}, 1, 50000, 1, t)"),
        "local t = { 1 } for i = 1, 40 do t[1 << i] = 1 end while 1 do table.insert(t, 1, 1) end",
    };
    for (size_t i = 0; i < COUNT_OF(hangs); i++)
        assert_fails(hangs[i], "poll ran past the limit of 100000 instructions");
}

static void what_would_run_outside_the_budget_is_refused(void **state)
{
    assert_fails("setmetatable({}, { __gc = print })", "cannot use __gc");
    assert_fails("setmetatable({}, { __mode = 'k' })", "cannot use __mode");
    assert_fails(
        "local mt = {} local t = setmetatable({}, mt) mt.__close = print local x <close> = t",
        "non-closable");
    assert_fails("table.insert(setmetatable({}, { __len = function() return 1 << 40 end }), 1, 1)",
                 "__len");
    assert_fails("local t = {} setmetatable(t, { __call = t })()", "__call must be a function");
    assert_fails("require 'os'", "there is no module \"os\"");
}

static void memory_and_strings_have_limits(void **state)
{
    assert_prints("print(#(('x'):rep(1 << 15) .. ('x'):rep(1 << 15)))", "65536");
    assert_fails("local s = 'x' while true do s = s .. s end", "limit of 64 KiB");
    assert_fails("local s = ('x'):rep(65537)", "limit of 64 KiB");
    assert_fails("local t, s = {}, ('x'):rep(60000) for i = 1, 999 do t[i] = s .. i end",
                 "limit of 16 MiB");
}

static void a_session_has_a_budget_for_each_second(void **state)
{
    const char *body = "for i = 1, 90000 do end";
    assert_string_equal(run_poll(body, 220).error.failure.message, "");
    assert_contains(run_poll(body, 225).error.failure.message, "20000000 instructions a second");
}

static void slow_instructions_meet_the_backstop(void **state)
{
    cpu_step = MILLISECOND;
    assert_fails("for i = 1, 90000 do end", "20 ms of CPU time");
    assert_fails(
        "local s = ('x'):rep(40000) for i = 1, 25 do pcall(function() return s .. s end) end",
        "20 ms of CPU time");
    const char *slow = "for i = 1, 2600 do end"; /* 10 looks at the clock, so 9 ms */
    assert_string_equal(run_poll(slow, 55).error.failure.message, "");
    assert_contains(run_poll(slow, 57).error.failure.message, "500 ms of CPU time a second");
    cpu_step = 0;
}

static void one_stall_of_the_machine_ends_no_script(void **state)
{
    cpu_step = 100 * MILLISECOND;
    const char *two_looks = "for i = 1, 600 do end";
    assert_string_equal(run_poll(two_looks, 1).error.failure.message, "");
    assert_fails("for i = 1, 850 do end", "20 ms of CPU time");
    cpu_step = 0;
}

static void ordinary_lua_is_unharmed(void **state)
{
    assert_prints(
        "local C = {} C.__index = C local o = setmetatable({}, C) function C.f() return 1 end "
        "print(o.f(), getmetatable(o) == C)",
        "1\ttrue");
    assert_prints("print((('word '):rep(20) .. ' key = value'):match('%s*(%w+)%s*=%s*(.*)'))",
                  "key\tvalue");
    assert_prints("print(xpcall(math.max, print, 1, 2)) print(xpcall(error, string.upper, 'x'))",
                  "false\tX");
    assert_prints("print(coroutine.wrap(function(a) pcall(coroutine.yield, a + 1) end)(1))", "2");
    const char *dice = "math.randomseed() print(math.random(1 << 60))";
    assert_prints(dice, run_poll("print(math.random(1 << 60))", 1).printed);
}

static void misuse_of_the_api_is_named(void **state)
{
    assert_fails("interact.get('/action/b')", "there is no path \"/action/b\"");
    assert_fails("interact.set('/dev/gamepad/input/a', true)", "not an action");
    assert_fails("interact.set('/action/a', 0 / 0)", "not finite");
    assert_fails("interact.set('/action/a', true)", "number expected");
    assert_fails("interact.action('b', 'button')", "declared in startup");
    assert_fails("error({})", "not a string");
    assert_fails("coroutine.yield()", "outside a coroutine");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_globals_are_exactly_these),
        cmocka_unit_test(nothing_escapes_the_budget),
        cmocka_unit_test(what_would_run_outside_the_budget_is_refused),
        cmocka_unit_test(memory_and_strings_have_limits),
        cmocka_unit_test(a_session_has_a_budget_for_each_second),
        cmocka_unit_test(slow_instructions_meet_the_backstop),
        cmocka_unit_test(one_stall_of_the_machine_ends_no_script),
        cmocka_unit_test(ordinary_lua_is_unharmed),
        cmocka_unit_test(misuse_of_the_api_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
