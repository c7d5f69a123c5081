/* Which presses are taken for those of the daemon's own virtual keyboard. */
#include "echoes.h"

#include <linux/input-event-codes.h>
#include <time.h>

#include "test.h"

static long milliseconds = 1000;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
int __wrap_clock_gettime(clockid_t clock, struct timespec *out_time);

int __wrap_clock_gettime(clockid_t clock, struct timespec *out_time)
{
    *out_time = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void tap(unsigned code)
{
    echoes_note_key(code, true);
    echoes_note_key(code, false);
}

static void each_virtual_press_cancels_one_press_and_no_more(void **state)
{
    tap(KEY_A);
    tap(KEY_A);
    assert_false(echoes_take_press(KEY_B));
    assert_true(echoes_take_press(KEY_A));
    assert_true(echoes_take_press(KEY_A));
    assert_false(echoes_take_press(KEY_A));
}

static void a_real_press_is_heard_while_the_virtual_key_is_held_and_after(void **state)
{
    echoes_note_key(KEY_C, true);
    milliseconds += 2000;
    assert_true(echoes_take_press(KEY_C));
    assert_false(echoes_take_press(KEY_C));
    echoes_note_key(KEY_C, false);
    assert_false(echoes_take_press(KEY_C));
}

static void presses_that_never_came_back_do_not_pile_up(void **state)
{
    for (int i = 0; i < 1000; i++) {
        tap(KEY_D);
        milliseconds += 400;
    }
    assert_true(echoes_take_press(KEY_D));
    assert_false(echoes_take_press(KEY_D));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_virtual_press_cancels_one_press_and_no_more),
        cmocka_unit_test(a_real_press_is_heard_while_the_virtual_key_is_held_and_after),
        cmocka_unit_test(presses_that_never_came_back_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
