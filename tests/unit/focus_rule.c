/* The rule of who hears what, against the table in the manual's page on the focus. */
#include "test.h"

#include "alloc.h"
#include "focus_rule.h"

enum {
    PADS = PADS_INPUT | ROOM_INPUT,
    ON_ITS_WORD = OWN_INPUT | XR_INPUT,
    WITHOUT_KEYS = ON_ITS_WORD | PADS | SHARED_DESK_INPUT,
};

static struct focus_facts at(enum place place)
{
    return (struct focus_facts){
        .claims_focus = true,
        .location = {.place = place, .is_on_display = true, .is_certain = place != PLACE_UNKNOWN},
    };
}

static void each_place_has_its_inputs(void **state)
{
    static const struct {
        enum place place;
        unsigned plain;
        unsigned sandboxed;
    } rows[] = {
        {PLACE_UNKNOWN, ALL_INPUT, WITHOUT_KEYS},
        {PLACE_FOCUSED_WINDOW, ALL_INPUT, ALL_INPUT},
        {PLACE_UNFOCUSED_WINDOW, ON_ITS_WORD, OWN_INPUT},
        {PLACE_NO_WINDOW, WITHOUT_KEYS, OWN_INPUT},
        {PLACE_TERMINAL_BACKGROUND, WITHOUT_KEYS, OWN_INPUT},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct focus_facts facts = at(rows[i].place);
        assert_int_equal(focus_grant(&facts, false, false), rows[i].plain);
        assert_int_equal(focus_grant(&facts, true, false), rows[i].sandboxed);
    }
}

static void a_job_hears_its_terminal_unless_it_says_that_it_has_a_window(void **state)
{
    struct focus_facts facts = at(PLACE_TERMINAL_FOREGROUND);
    assert_int_equal(focus_grant(&facts, false, false), ALL_INPUT);
    facts.forwards_window = true;
    assert_int_equal(focus_grant(&facts, false, false), WITHOUT_KEYS);
}

/* Each bit of the number is one fact. */
static struct focus_facts facts_of(unsigned number)
{
    return (struct focus_facts){
        .claims_focus = number & 1,
        .forwards_window = number & 2,
        .location.is_certain = number & 4,
        .location.is_on_display = number & 8,
        .location.is_shut_out = number & 16,
        .location.may_hold_grab = number & 32,
        .scope = (number >> 6) % 4,
        .headset = (number >> 8) % 3,
        .location.place = (number >> 8) / 3,
    };
}

static void no_set_of_facts_leaks(void **state)
{
    for (unsigned number = 0; number < (PLACE_FOCUSED_WINDOW + 1) * 3 << 8; number++) {
        struct focus_facts facts = facts_of(number);
        enum place place = facts.location.place;
        unsigned kinds = focus_grant(&facts, false, true);
        bool is_elsewhere = place == PLACE_NO_WINDOW || place == PLACE_UNFOCUSED_WINDOW ||
                            place == PLACE_TERMINAL_BACKGROUND;
        if (!facts.claims_focus || facts.scope == SCOPE_NONE ||
            (is_elsewhere && facts.scope != SCOPE_ANYWHERE))
            assert_int_equal(kinds & BACKEND_DESK_INPUT, 0);
        if (facts.location.is_shut_out)
            assert_int_equal(kinds & (DESK_INPUT | PADS), 0);
        if (facts.headset != HEADSET_UNSAID)
            assert_int_equal((kinds & XR_INPUT) != 0, facts.headset == HEADSET_FOCUSED);
        assert_int_equal(focus_grant(&facts, true, true) & ~kinds, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_place_has_its_inputs),
        cmocka_unit_test(a_job_hears_its_terminal_unless_it_says_that_it_has_a_window),
        cmocka_unit_test(no_set_of_facts_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
