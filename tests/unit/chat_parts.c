/* The parts of interact-chat and of bridges that take time as an argument. */
#include "test.h"

#include <stdio.h>

#include "audience.h"
#include "outage.h"
#include "plain_text.h"

static const nanoseconds START = 1000 * SECOND;

struct show {
    struct ini_file *file;
    struct chat_settings settings;
    struct audience *audience;
};

static void start_show(struct show *show, const char *controls)
{
    char text[512];
    snprintf(text, sizeof text, "[server]\nhost = a\nnick = b\nchannel = c\n%s", controls);
    *show = (struct show){bridge_file_parse("chat.ini", text), chat_defaults, NULL};
    struct problems problems = {0};
    bridge_file_read(&chat_format, show->file, &show->settings, &problems);
    assert_string_equal(problems.mistakes.count ? problems.mistakes.messages[0] : "", "");
    show->audience = audience_create(&show->settings, 1);
}

static void end_show(struct show *show)
{
    audience_destroy(show->audience);
    ini_unref(show->file);
}

static struct verdict say(struct show *show, int viewer, const char *text, double seconds)
{
    struct chat_message message = {.role = viewer < 0 ? ROLE_MODERATOR : ROLE_VIEWER};
    snprintf(message.text, sizeof message.text, "%s", text);
    snprintf(message.sender, sizeof message.sender, "%d", viewer);
    return audience_hear(show->audience, &message, START + from_seconds(seconds));
}

static struct audience_state look(struct show *show, double seconds)
{
    return audience_read(show->audience, START + from_seconds(seconds));
}

static void a_line_falls_into_its_parts(void **state)
{
    char text[] = "@a=1  :nick!user@host  privmsg  #show  :: two  words ";
    struct irc_line line;
    assert_true(irc_line_parse(text, &line));
    assert_string_equal(line.nick, "nick");
    assert_string_equal(line.address, "user@host");
    assert_string_equal(line.command, "PRIVMSG");
    assert_int_equal(line.parameter_count, 2);
    assert_string_equal(line.parameters[1], ": two  words ");
    assert_string_equal(line.parameters[2], "");

    char many[] = "005 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16";
    assert_true(irc_line_parse(many, &line));
    assert_string_equal(line.parameters[14], "15 16");
    char junk[][12] = {"", "@a=1", ":nick", "12", "1234", "HTTP/1.1 x", " PING"};
    for (size_t i = 0; i < sizeof junk / sizeof junk[0]; i++)
        assert_false(irc_line_parse(junk[i], &line));
}

/* As in IRCv3's specification of message tags. */
static void tags_are_unescaped(void **state)
{
    static const char *const expected[][2] = {
        {"a", "; \\\r\n"}, {"b", "bs"}, {"c", "end"}, {"d", ""},
        {"e", "2"},        {"f", ""},   {"g", "\\s"}, {"long", "0123456"},
    };
    char text[] = "@a=\\:\\s\\\\\\r\\n;b=\\bs;c=end\\;d;e=1;ff=1;e=2;g=\\\\s;long=0123456789 PING";
    struct irc_line line;
    assert_true(irc_line_parse(text, &line));
    for (size_t i = 0; i < sizeof expected / sizeof expected[0]; i++) {
        char value[8];
        irc_line_tag(&line, expected[i][0], value, sizeof value);
        assert_string_equal(value, expected[i][1]);
    }
}

static void plain_text_ends_between_characters(void **state)
{
    char text[6];
    plain_text_copy(text, sizeof text, " a\xe2\x82\xac\xe2\x82\xac");
    assert_string_equal(text, "a\xe2\x82\xac");
    /* Leaving the bell out must not join its neighbours into U+009B. */
    plain_text_copy(text, sizeof text, "\xc2\a\x9b");
    assert_string_equal(text, "\xef\xbf\xbd");
}

static void a_viewer_has_a_burst_and_then_one_an_interval(void **state)
{
    struct show show;
    start_show(&show, "[limits]\nburst = 3\ninterval = 2");
    int passed = 0;
    for (int tenth = 0; tenth <= 100; tenth++)
        passed += say(&show, 1, "hi", tenth / 10.0).passes;
    assert_int_equal(passed, 3 + 10 / 2);
    assert_true(say(&show, 2, "hi", 10).passes);
    end_show(&show);
}

static void a_million_newcomers_do_not_free_a_spammer(void **state)
{
    struct show show;
    start_show(&show, "[limits]\ninterval = 60");
    for (int i = 0; i < 3; i++)
        assert_true(say(&show, -1, "spam", 0).passes);
    for (int viewer = 0; viewer < 1000000; viewer++)
        say(&show, viewer, "hi", 1);
    assert_false(say(&show, -1, "spam", 2).passes);
    assert_true(say(&show, 1000001, "hi", 3).passes);
    end_show(&show);
}

static void a_crowd_keeps_out_neither_commands_nor_moderators(void **state)
{
    struct show show;
    start_show(&show, "[limits]\ntotal = 2\n[command go]");
    for (int viewer = 0; viewer < 3; viewer++)
        assert_int_equal(say(&show, viewer, "hi", 0).crowded, viewer == 2);
    for (int viewer = 0; viewer < 3; viewer++)
        assert_int_equal(say(&show, viewer, "!go", 0).pressed, viewer < 2);
    assert_int_equal(say(&show, -1, "!go", 0).pressed, 1);
    end_show(&show);
}

static void a_command_is_held_and_cools_down(void **state)
{
    struct show show;
    start_show(&show, "[command a]\n[Command B]\nhold = 2\n[command b]\ncooldown = 5");
    assert_int_equal(say(&show, 1, "!b", 0).pressed, 2);
    assert_int_equal(look(&show, 1.9).held, 2);
    assert_int_equal(look(&show, 1.9).until, START + 2 * SECOND);
    assert_int_equal(look(&show, 2).held, 0);
    assert_int_equal(say(&show, 2, "!b", 4.9).pressed, 0);
    assert_int_equal(say(&show, 2, "!b", 5).pressed, 2);
    end_show(&show);
}

static void ten_thousand_votes_are_counted_and_run_out(void **state)
{
    struct show show;
    start_show(&show, "[vote way]\nnegative = l\nneutral = m\npositive = r\nseconds = 10");
    for (int viewer = 0; viewer < 10000; viewer++)
        say(&show, viewer, viewer < 6000 ? "r" : viewer < 9000 ? "L" : "m", viewer < 6000 ? 0 : 5);
    assert_true(fabs(look(&show, 9).levels[0] - (6000 - 3000) / 10000.0) < 0.005);
    assert_true(fabs(look(&show, 10).levels[0] - -3000 / 4000.0) < 0.005);
    assert_near(look(&show, 15).levels[0], 0);
    assert_int_equal(look(&show, 16).until, NEVER);
    end_show(&show);
}

static void a_vote_counts_only_those_who_have_its_role(void **state)
{
    struct show show;
    start_show(&show, "[vote way]\nnegative = l\npositive = r\nrole = moderator");
    say(&show, 1, "l", 0);
    assert_near(look(&show, 1).levels[0], 0);
    say(&show, -1, "r", 1);
    assert_true(look(&show, 2).levels[0] > 0);
    end_show(&show);
}

static void pauses_grow_until_a_connection_has_lasted(void **state)
{
    static const double pauses[] = {0.25, 0.5, 1, 2, 4, 8, 16, 30, 30};
    struct outage outage = {0};
    for (size_t i = 0; i < sizeof pauses / sizeof pauses[0]; i++) {
        assert_near(to_seconds(outage_note_failure(&outage, "down")), pauses[i]);
        outage_note_success(&outage, "up", START);
        outage_follow(&outage, START + 29 * SECOND);
    }
    assert_int_equal(outage.told.count, 2);
    outage_follow(&outage, START + 30 * SECOND);
    assert_int_equal(outage.told.count, 0);
    assert_near(to_seconds(outage_note_failure(&outage, "down")), pauses[0]);
    outage_finish(&outage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_falls_into_its_parts),
        cmocka_unit_test(tags_are_unescaped),
        cmocka_unit_test(plain_text_ends_between_characters),
        cmocka_unit_test(a_viewer_has_a_burst_and_then_one_an_interval),
        cmocka_unit_test(a_million_newcomers_do_not_free_a_spammer),
        cmocka_unit_test(a_crowd_keeps_out_neither_commands_nor_moderators),
        cmocka_unit_test(a_command_is_held_and_cools_down),
        cmocka_unit_test(ten_thousand_votes_are_counted_and_run_out),
        cmocka_unit_test(a_vote_counts_only_those_who_have_its_role),
        cmocka_unit_test(pauses_grow_until_a_connection_has_lasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
