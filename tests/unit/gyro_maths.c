/* A simulated pad, with a bias, a noisy sensor and a trembling hand, against the turn it makes. */
#include "test.h"

#include "gyro.h"

static const double DT = 0.004;
static const double RADIANS = M_PI / 180;
static const struct triple STILL = {0, 0, 0};
static const struct triple FLAT = {0, 1, 0};
static const struct triple UPRIGHT = {0, 0, -1};

/* Rates are in degrees a second. */
struct pad {
    struct player_settings settings;
    struct gyro gyro;
    struct drift kept;
    uint64_t seed;
    double time;
    struct triple up;
    struct triple bias;
    double noise;  /* the standard deviation on each axis */
    double tremor; /* the amplitude, at 8 Hz */
    double turned[2];
    double farthest_right;
};

static struct pad make_pad(struct triple up, struct triple bias, double noise)
{
    struct pad pad = {.seed = 1, .up = up, .bias = bias, .noise = noise};
    for (size_t i = 0; i < SERVICE_SETTING_COUNT; i++)
        pad.settings.service[i] = setting_default(&service_settings[i]);
    return pad;
}

static void set_space(struct pad *pad, const char *space)
{
    struct failure failure;
    assert_true(setting_parse(&service_settings[SETTING_GYRO_SPACE], space,
                              &pad->settings.service[SETTING_GYRO_SPACE], &failure));
}

/* The sum of 12 uniform numbers is close to normal, with a variance of 1. */
static struct triple draw_noise(struct pad *pad, double deviation)
{
    double sums[3] = {-6, -6, -6};
    for (size_t i = 0; i < 36; i++)
        sums[i % 3] += (double)random_below(&pad->seed, 10001) / 10000;
    return triple_times((struct triple){sums[0], sums[1], sums[2]}, deviation);
}

static void move(struct pad *pad, struct triple rate, double seconds)
{
    for (long step = lround(seconds / DT); step > 0; step--) {
        double shake = pad->tremor * sin(2 * M_PI * 8 * pad->time);
        struct triple real = triple_plus(rate, (struct triple){shake, shake, 0});
        struct triple read = triple_plus(triple_plus(real, pad->bias), draw_noise(pad, pad->noise));
        struct motion_reading reading = {
            triple_times(read, RADIANS),
            triple_plus(triple_times(pad->up, 9.80665), draw_noise(pad, pad->noise / 5))};
        struct turning turning = gyro_step(&pad->gyro, &pad->settings, reading, DT);
        drift_keep(&pad->gyro.drift, &pad->kept);
        pad->turned[0] += turning.degrees[0];
        pad->turned[1] += turning.degrees[1];
        pad->farthest_right = fmax(pad->farthest_right, pad->turned[0]);
        struct triple tilt = triple_cross(pad->up, triple_times(real, RADIANS * DT));
        pad->up = triple_direction(triple_plus(pad->up, tilt));
        pad->time += DT;
    }
}

static void pan_right(struct pad *pad, double speed, double seconds)
{
    move(pad, triple_times(pad->up, -speed), seconds);
}

static void start_counting(struct pad *pad)
{
    pad->turned[0] = pad->turned[1] = pad->farthest_right = 0;
}

#define assert_within(actual, expected, margin) assert_float_equal(actual, expected, margin)

static void a_steady_pan_from_the_very_start_is_no_drift(void **state)
{
    static const double noises[] = {0, 0.1, 0.3};
    for (size_t i = 0; i < 3; i++) {
        struct pad pad = make_pad(FLAT, STILL, noises[i]);
        pan_right(&pad, 5, 4);
        move(&pad, STILL, 5);
        assert_within(pad.turned[0], 20, 0.15);
        assert_within(pad.farthest_right, 20, 0.15);
    }
}

static void a_resting_bias_is_learnt_and_a_pan_on_top_of_it_is_whole(void **state)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        struct pad pad = make_pad(FLAT, (struct triple){0.6, -0.9, 0.4}, 0.15);
        pad.seed = seed * 7919;
        move(&pad, STILL, 2);
        start_counting(&pad);
        pan_right(&pad, 5, 4);
        move(&pad, STILL, 10);
        assert_within(pad.turned[0], 20, 0.2);
        assert_within(pad.turned[1], 0, 0.2);
    }
}

static void a_trembling_hand_is_never_at_rest_however_slowly_it_pans(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    pad.tremor = 1;
    pan_right(&pad, 1, 30);
    assert_within(pad.turned[0], 30, 0.3);
}

static void the_accelerometer_tells_a_slow_tilt_from_a_bias(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    move(&pad, (struct triple){1, 0, 0}, 30);
    assert_within(pad.turned[1], 30, 0.3);
}

static void a_large_bias_takes_longer_to_learn(void **state)
{
    static const struct {
        double bias;
        double seconds;
    } rows[] = {{1.4, 1}, {2.5, 5}, {6, 20}};
    for (size_t i = 0; i < 3; i++) {
        struct pad pad = make_pad(FLAT, (struct triple){0, -rows[i].bias, 0}, 0.15);
        move(&pad, STILL, rows[i].seconds + 1);
        assert_within(pad.turned[0], rows[i].bias * rows[i].seconds, 0.2);
        start_counting(&pad);
        move(&pad, STILL, 10);
        assert_within(pad.turned[0], 0, 0.15);
    }
}

static void a_bias_is_followed_as_the_pad_warms_up(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    for (int second = 0; second < 200; second++) {
        pad.bias.y += 0.01;
        move(&pad, STILL, 1);
    }
    assert_within(pad.gyro.drift.bias.y, 2, 0.1);
}

static const double SLOW_SPEEDS[] = {0.4, 0.5, 1, 1.5, 2, 2.9, -0.5, -2};
#define SLOW_SPEED_COUNT (sizeof SLOW_SPEEDS / sizeof SLOW_SPEEDS[0])

static void a_bias_does_not_jump_so_a_pan_without_any_tremor_is_whole(void **state)
{
    static const double noises[] = {0, 0.05, 0.15};
    for (size_t i = 0; i < 3 * SLOW_SPEED_COUNT; i++) {
        struct pad pad = make_pad(FLAT, (struct triple){0.2, 0.7, 0}, noises[i % 3]);
        set_space(&pad, "world");
        move(&pad, STILL, 4);
        start_counting(&pad);
        pan_right(&pad, SLOW_SPEEDS[i / 3], 15);
        move(&pad, STILL, 1);
        assert_within(pad.turned[0], SLOW_SPEEDS[i / 3] * 15, 0.3);
    }
}

static void the_steadiest_hand_is_told_from_the_table_however_long_it_pans(void **state)
{
    for (size_t i = 0; i < SLOW_SPEED_COUNT; i++) {
        struct pad pad = make_pad(FLAT, (struct triple){0, 0.7, 0}, 0.05);
        move(&pad, STILL, 4);
        start_counting(&pad);
        pad.tremor = 0.15;
        pan_right(&pad, SLOW_SPEEDS[i], 60);
        assert_within(pad.turned[0], SLOW_SPEEDS[i] * 60, 0.5);
    }
}

static void a_steady_hand_pans_before_the_pad_has_ever_lain_still(void **state)
{
    for (size_t i = 0; i < SLOW_SPEED_COUNT; i++) {
        struct pad pad = make_pad(FLAT, STILL, 0.1);
        pad.tremor = 0.35;
        pan_right(&pad, SLOW_SPEEDS[i], 15);
        assert_within(pad.turned[0], SLOW_SPEEDS[i] * 15, 0.3);
    }
}

static void start_next_game(struct pad *pad)
{
    pad->gyro = (struct gyro){0};
    drift_recall(&pad->gyro.drift, &pad->kept);
    start_counting(pad);
}

static void the_next_game_knows_the_bias_and_tells_the_steadiest_hand_from_it(void **state)
{
    struct pad pad = make_pad(FLAT, (struct triple){0, -0.4, 0}, 0.05);
    move(&pad, STILL, 2);
    start_next_game(&pad);
    pad.tremor = 0.15;
    pan_right(&pad, 1, 30);
    assert_within(pad.turned[0], 30, 0.5);
}

static void a_bias_that_has_moved_between_two_games_is_learnt_in_two_seconds(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    move(&pad, STILL, 2);
    start_next_game(&pad);
    pad.bias.y = 1.2;
    move(&pad, STILL, 2);
    assert_within(pad.gyro.drift.bias.y, 1.2, 0.05);
}

static void the_table_corrects_a_bias_that_was_learnt_in_a_hand(void **state)
{
    struct pad pad = make_pad(FLAT, (struct triple){0, -0.4, 0}, 0.05);
    pad.tremor = 0.15;
    pan_right(&pad, 1, 3);
    assert_within(pad.gyro.drift.bias.y, -1.4, 0.05);
    pad.tremor = 0;
    move(&pad, STILL, 2);
    assert_within(pad.gyro.drift.bias.y, -0.4, 0.05);
}

static void a_pad_that_has_warmed_up_in_the_hand_is_learnt_again_in_two_seconds(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    move(&pad, STILL, 2);
    pad.tremor = 1;
    move(&pad, STILL, 300);
    pad.tremor = 0;
    pad.bias.y = 0.8;
    move(&pad, STILL, 2);
    assert_within(pad.gyro.drift.bias.y, 0.8, 0.05);
}

/* The sensor then reads zero, as one without a bias does at rest. */
static void a_pan_that_cancels_a_large_bias_is_whole(void **state)
{
    struct pad pad = make_pad(FLAT, (struct triple){0, 2.5, 0}, 0.05);
    move(&pad, STILL, 8);
    pad.tremor = 0.15;
    move(&pad, STILL, 3);
    start_counting(&pad);
    pan_right(&pad, 2.5, 10);
    assert_within(pad.turned[0], 25, 0.3);
}

/* On a turntable, nothing tells 2 degrees a second from a bias. It is believed after 20 s. */
static void the_view_does_not_move_back_after_a_turn_that_was_taken_for_a_bias(void **state)
{
    struct pad pad = make_pad(FLAT, (struct triple){0, 0.5, 0}, 0.05);
    move(&pad, STILL, 2);
    start_counting(&pad);
    pan_right(&pad, 2, 25);
    move(&pad, STILL, 10);
    assert_within(pad.turned[0], 40, 0.2);
    assert_within(pad.farthest_right, pad.turned[0], 0.1);
}

static void an_interruption_ends_the_movement_and_keeps_the_bias(void **state)
{
    struct pad pad = make_pad(FLAT, (struct triple){0, 1, 0}, 0);
    move(&pad, STILL, 2);
    pan_right(&pad, 1, 0.2);
    gyro_interrupt(&pad.gyro);
    assert_false(gyro_is_moving(&pad.gyro));
    start_counting(&pad);
    move(&pad, STILL, 0.5);
    assert_near(pad.turned[0], 0);
}

static void a_turn_about_the_vertical_is_yaw_however_the_pad_is_held(void **state)
{
    static const char *const spaces[] = {"player", "world"};
    for (size_t i = 0; i < 2; i++) {
        for (int tilt = -30; tilt <= 180; tilt += 15) {
            struct triple up = {0, cos(tilt * RADIANS), -sin(tilt * RADIANS)};
            struct pad pad = make_pad(up, STILL, 0.1);
            set_space(&pad, spaces[i]);
            pan_right(&pad, 45, 2);
            move(&pad, STILL, 0.2);
            assert_within(pad.turned[0], 90, 0.1);
            assert_within(pad.turned[1], 0, 0.1);
        }
    }
}

static void up_keeps_pace_with_a_pad_that_is_raised_quickly(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0.1);
    set_space(&pad, "world");
    move(&pad, (struct triple){450, 0, 0}, 0.2);
    pan_right(&pad, 100, 0.2);
    move(&pad, STILL, 0.2);
    assert_within(pad.turned[0], 20, 0.5);
    assert_within(pad.turned[1], 90, 0.5);
}

/* An upright pad that turns right turns anticlockwise about its z, which points down. */
static void the_spaces_of_the_pads_own_axes_ignore_gravity(void **state)
{
    static const struct {
        const char *space;
        double right;
    } rows[] = {{"yaw", 0}, {"roll", -30}};
    for (size_t i = 0; i < 2; i++) {
        struct pad pad = make_pad(UPRIGHT, STILL, 0);
        set_space(&pad, rows[i].space);
        pan_right(&pad, 30, 1);
        move(&pad, STILL, 0.2);
        assert_near(pad.turned[0], rows[i].right);
    }
}

/* Unsmoothed, 1 degree a second at 8 Hz swings by 2 / (2 pi 8), which is 0.04 degrees. */
static void smoothing_takes_two_thirds_off_a_tremor(void **state)
{
    struct pad pad = make_pad(FLAT, STILL, 0);
    pad.tremor = 1;
    move(&pad, STILL, 1);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int step = 0; step < 250; step++) {
        move(&pad, STILL, DT);
        lowest = fmin(lowest, pad.turned[0]);
        highest = fmax(highest, pad.turned[0]);
    }
    assert_within(highest - lowest, 0.0398 / hypot(1, 2 * M_PI * 8 * 0.06), 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_pan_from_the_very_start_is_no_drift),
        cmocka_unit_test(a_resting_bias_is_learnt_and_a_pan_on_top_of_it_is_whole),
        cmocka_unit_test(a_trembling_hand_is_never_at_rest_however_slowly_it_pans),
        cmocka_unit_test(the_accelerometer_tells_a_slow_tilt_from_a_bias),
        cmocka_unit_test(a_large_bias_takes_longer_to_learn),
        cmocka_unit_test(a_bias_is_followed_as_the_pad_warms_up),
        cmocka_unit_test(a_bias_does_not_jump_so_a_pan_without_any_tremor_is_whole),
        cmocka_unit_test(the_steadiest_hand_is_told_from_the_table_however_long_it_pans),
        cmocka_unit_test(a_steady_hand_pans_before_the_pad_has_ever_lain_still),
        cmocka_unit_test(the_next_game_knows_the_bias_and_tells_the_steadiest_hand_from_it),
        cmocka_unit_test(a_bias_that_has_moved_between_two_games_is_learnt_in_two_seconds),
        cmocka_unit_test(the_table_corrects_a_bias_that_was_learnt_in_a_hand),
        cmocka_unit_test(a_pad_that_has_warmed_up_in_the_hand_is_learnt_again_in_two_seconds),
        cmocka_unit_test(a_pan_that_cancels_a_large_bias_is_whole),
        cmocka_unit_test(the_view_does_not_move_back_after_a_turn_that_was_taken_for_a_bias),
        cmocka_unit_test(an_interruption_ends_the_movement_and_keeps_the_bias),
        cmocka_unit_test(a_turn_about_the_vertical_is_yaw_however_the_pad_is_held),
        cmocka_unit_test(up_keeps_pace_with_a_pad_that_is_raised_quickly),
        cmocka_unit_test(the_spaces_of_the_pads_own_axes_ignore_gravity),
        cmocka_unit_test(smoothing_takes_two_thirds_off_a_tremor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
