/*
 * Random presses of one button, with every mix of plain, tap, hold, double and release bound to it.
 * The expected presses are worked out from the manual's rules, with all of the run in view.
 */
#include "test.h"

#include "alloc.h"
#include "bindings.h"
#include "merge_layers.h"

enum {
    PRESSES = 300,
    MAX_EDGES = 2 * PRESSES + 2,
};

static const nanoseconds TAP = 200 * MILLISECOND;
static const nanoseconds HOLD = 400 * MILLISECOND;
static const nanoseconds DOUBLE = 250 * MILLISECOND;
static const nanoseconds PULSE = 50 * MILLISECOND;

struct press {
    nanoseconds down;
    nanoseconds up;
};

/* For each activator, the times at which its action goes on and off in turn. */
struct edges {
    nanoseconds times[ACTIVATOR_COUNT][MAX_EDGES];
    size_t counts[ACTIVATOR_COUNT];
};

struct run {
    unsigned bound; /* a bit for each activator */
    struct watch_list watches;
    struct path_tree tree;
    struct action_list actions;
    struct layers layers;
    struct binding_table table;
    struct player_settings settings;
    struct bindings *bindings;
    struct edges seen;
    nanoseconds now;
};

static bool is_bound(const struct run *run, enum activator activator)
{
    return run->bound & 1U << activator;
}

static struct run *run_create(unsigned bound)
{
    struct run *run = alloc_zeroed(1, sizeof *run);
    run->bound = bound;
    path_tree_init(&run->tree, &run->watches, NULL, NULL);
    char text[256] = "[gamepad]\n";
    for (enum activator activator = 0; activator < ACTIVATOR_COUNT; activator++) {
        char name[] = {'n', (char)('0' + activator), '\0'};
        action_list_add(&run->actions, &run->tree,
                        &(struct action_declaration){.name = name, .type = VALUE_BUTTON},
                        &(struct failure){0});
        if (is_bound(run, activator))
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s = a %s\n", name,
                     activator_infos[activator].word);
    }
    layers_push(&run->layers, ini_parse("f", text));
    struct problems problems = {0};
    merge_layers(&run->table, &run->actions, &run->layers, NULL, &problems);
    player_settings_read_service(&run->settings, &run->layers, &problems);
    assert_int_equal(problems.mistakes.count, 0);
    run->bindings = bindings_create(&run->table, &run->settings, &run->tree);
    return run;
}

static void run_destroy(struct run *run)
{
    bindings_destroy(run->bindings);
    binding_table_finish(&run->table);
    layers_finish(&run->layers);
    action_list_finish(&run->actions);
    path_tree_finish(&run->tree);
    free(run);
}

static void step(struct run *run, nanoseconds now)
{
    run->now = now;
    do {
        bindings_step(run->bindings, (struct step_time){.now = now});
        for (size_t i = 0; i < ACTIVATOR_COUNT; i++) {
            if (path_changed(&run->tree.paths[run->actions.actions[i].path]))
                run->seen.times[i][run->seen.counts[i]++] = now;
        }
        bindings_end_step(run->bindings);
        path_tree_end_step(&run->tree);
    } while (bindings_pulsing(run->bindings));
    assert_true(bindings_due(run->bindings) > now);
}

/* Besides the steps that are asked for, it runs some for no reason, which must change nothing. */
static void advance(struct run *run, nanoseconds end, uint64_t *seed)
{
    for (;;) {
        nanoseconds idle = run->now + 1 + (nanoseconds)random_below(seed, 300) * MILLISECOND;
        nanoseconds next = nanoseconds_min(bindings_due(run->bindings), idle);
        if (next > end)
            return;
        step(run, next);
    }
}

static void set_button(struct run *run, nanoseconds time, bool is_down, uint64_t *seed)
{
    advance(run, time, seed);
    path_tree_write(&run->tree, path_tree_resolve(&run->tree, "/dev/gamepad/input/a", NULL),
                    &(union value){{is_down}});
    step(run, time);
}

/* A press that begins during another cuts that short. */
static void expect(const struct run *run, struct edges *edges, enum activator activator,
                   nanoseconds on, nanoseconds off)
{
    if (!is_bound(run, activator))
        return;
    nanoseconds *next = &edges->times[activator][edges->counts[activator]];
    if (edges->counts[activator] > 0)
        next[-1] = nanoseconds_min(next[-1], on);
    next[0] = on;
    next[1] = off;
    edges->counts[activator] += 2;
}

static void expect_single(const struct run *run, struct edges *edges, struct press press)
{
    nanoseconds length = press.up - press.down;
    nanoseconds no_double = press.down + (is_bound(run, ACTIVATOR_DOUBLE) ? DOUBLE : 0);
    nanoseconds no_tap = press.down + (is_bound(run, ACTIVATOR_TAP) ? TAP : 0);
    nanoseconds known = nanoseconds_max(no_double, no_tap);
    nanoseconds pulse = nanoseconds_max(press.up, no_double);
    if (is_bound(run, ACTIVATOR_HOLD) && length > HOLD)
        expect(run, edges, ACTIVATOR_HOLD, press.down + HOLD, press.up);
    else if (is_bound(run, ACTIVATOR_TAP) && length < TAP)
        expect(run, edges, ACTIVATOR_TAP, pulse, pulse + PULSE);
    else if (!is_bound(run, ACTIVATOR_HOLD) && known < press.up)
        expect(run, edges, ACTIVATOR_PLAIN, known,
               known > press.down ? nanoseconds_max(press.up, known + PULSE) : press.up);
    else
        expect(run, edges, ACTIVATOR_PLAIN, pulse, pulse + PULSE);
}

static void expect_all(const struct run *run, struct edges *edges, const struct press *presses)
{
    for (size_t i = 0; i < PRESSES; i++)
        expect(run, edges, ACTIVATOR_RELEASE, presses[i].up, presses[i].up + PULSE);
    for (size_t i = 0; i < PRESSES; i++) {
        if (is_bound(run, ACTIVATOR_DOUBLE) && i + 1 < PRESSES &&
            presses[i + 1].down - presses[i].down < DOUBLE) {
            i++;
            expect(run, edges, ACTIVATOR_DOUBLE, presses[i].down, presses[i].up);
        } else {
            expect_single(run, edges, presses[i]);
        }
    }
}

/* The odd nanoseconds keep every time off the limits, where either answer would be right. */
static nanoseconds random_wait(uint64_t *seed)
{
    uint64_t longest = random_below(seed, 2) ? 120 : 600;
    return (nanoseconds)random_below(seed, longest) * MILLISECOND + 7;
}

static void each_press_has_one_meaning_at_its_exact_time(void **state)
{
    uint64_t seed = 20;
    for (unsigned bound = 1; bound < 1U << ACTIVATOR_COUNT; bound++) {
        struct run *run = run_create(bound);
        step(run, 0);
        struct press presses[PRESSES];
        for (size_t i = 0; i < PRESSES; i++) {
            presses[i].down = run->now + random_wait(&seed);
            presses[i].up = presses[i].down + random_wait(&seed);
            set_button(run, presses[i].down, true, &seed);
            set_button(run, presses[i].up, false, &seed);
        }
        advance(run, run->now + SECOND, &seed);
        assert_true(bindings_due(run->bindings) == NEVER);
        assert_false(bindings_need_ticks(run->bindings));

        struct edges *expected = alloc_zeroed(1, sizeof *expected);
        expect_all(run, expected, presses);
        for (enum activator activator = 0; activator < ACTIVATOR_COUNT; activator++)
            assert_int_equal(expected->counts[activator] > 0, is_bound(run, activator));
        assert_memory_equal(&run->seen, expected, sizeof *expected);
        free(expected);
        run_destroy(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_press_has_one_meaning_at_its_exact_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
