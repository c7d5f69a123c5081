/* When movement is sent at once, and when it waits. */
#include "pacing.h"

#include "test.h"

static const nanoseconds START = 5 * SECOND;

/* Offers movement at that rate for a second, and returns how often it was sent. */
static int count_sends(int rate)
{
    struct pacing pacing = {.deadline = NEVER};
    int sends = 0;
    for (int i = 0; i < rate; i++) {
        nanoseconds now = START + i * SECOND / rate;
        if (pacing_allows_send(&pacing, now))
            sends++;
        else
            assert_in_range(pacing.deadline - now, 1, 3 * MILLISECOND / 4);
    }
    return sends;
}

static void ordinary_devices_never_wait(void **state)
{
    assert_int_equal(count_sends(1000), 1000);
    assert_int_equal(count_sends(2000), 2000);
}

static void a_flood_goes_out_twice_in_a_millisecond(void **state)
{
    assert_in_range(count_sends(8000), 2000, 2020);
}

static void reports_that_come_together_after_a_pause_do_not_wait(void **state)
{
    struct pacing pacing = {.deadline = NEVER};
    for (nanoseconds frame = START; frame < START + SECOND; frame += SECOND / 90) {
        for (int device = 0; device < 16; device++)
            assert_true(pacing_allows_send(&pacing, frame));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_devices_never_wait),
        cmocka_unit_test(a_flood_goes_out_twice_in_a_millisecond),
        cmocka_unit_test(reports_that_come_together_after_a_pause_do_not_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
