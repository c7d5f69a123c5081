/* Reading games.ini, and telling a game's windows from all others. */
#include "alloc.h"
#include "game_match.h"
#include "test.h"
#include "text_stream.h"

static struct game_list parse(const char *text)
{
    struct game_list list = {0};
    game_list_parse(&list, "games.ini", text);
    return list;
}

static void a_file_is_read_as_people_save_it(void **state)
{
    struct game_list list = parse("\xef\xbb\xbf[Game Steins-Gate]\r\n"
                                  "Name = Steins;Gate ; a novel\r\n"
                                  "START: Keys\r\n"
                                  "program = \"Game.exe\"\r\n"
                                  "[game desktop]\r\n"
                                  "on = No\r\n");
    assert_int_equal(list.problems.mistakes.count, 0);
    assert_int_equal(list.count, 2);
    const struct listed_game *game = game_list_find(&list, "steins-gate");
    assert_string_equal(game->name, "Steins;Gate");
    assert_string_equal(game->match[GAME_PROGRAM], "Game.exe");
    assert_int_equal(game->start, START_KEYS);
    assert_true(game->is_on);
    assert_int_equal(list.games[1].start, START_DESKTOP);
    assert_false(list.games[1].is_on);
    game_list_finish(&list);
}

static void a_mistake_is_named_and_leaves_no_game_on(void **state)
{
    static const char *const cases[][2] = {
        {"[game a]\non = nope\n", "games.ini:2: "},
        {"[game a]\nprogram = a\non no\n", "games.ini:3: expected"},
        {"[game a]\nprogam = a\n", "did you mean \"program\"?"},
        {"[game a]\nstart = key\n", "did you mean \"keys\"?"},
        {"[game a]\nprogram =\n", "program has no value"},
        {"[game a]\nprogram = a\nprogram = b\n", "line 2 has this key too"},
        {"[game a]\nfolder = /usr/bin/\n", "holds other programs too"},
        {"[game a]\nfolder = /\n", "holds other programs too"},
        {"[game a]\nfolder = /home/sam/\n", "holds other programs too"},
        {"[game a]\nfolder = ~/\n", "holds other programs too"},
        {"[game desktop]\nprogram = a\n", "it takes no program"},
        {"[game org.example.Game]\n", "kept for sandboxed games"},
        {"[game a--sandbox]\n", "kept for sandboxed games"},
        {"[game Hollow Knight]\n", "is no id for a game"},
        {"[hollow-knight]\n", "is not a section of this file"},
        {"[game a]\non = no\n[game a]\n", "line 1 lists a too"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game_list list = parse(cases[i][0]);
        assert_int_equal(list.problems.mistakes.count, 1);
        assert_contains(list.problems.mistakes.messages[0], cases[i][1]);
        assert_true(list.count == 0 || !list.games[0].is_on);
        game_list_finish(&list);
    }
}

static void games_past_the_limit_are_refused(void **state)
{
    struct text_stream *stream = text_open();
    for (int i = 0; i < 513; i++)
        text_printf(stream, "[game g%d]\nprogram = g\n", i);
    char *text = text_close(stream);
    struct game_list list = parse(text);
    assert_int_equal(list.count, 512);
    assert_string_equal(list.problems.mistakes.messages[0],
                        "games.ini:1025: there are more games than the limit of 512");
    game_list_finish(&list);
    free(text);
}

static bool matches(enum game_key key, char *value, struct window_program program)
{
    struct listed_game game = {0};
    game.match[key] = value;
    return game_matches_program(&game, &program);
}

static void paths_match_by_whole_names(void **state)
{
    struct window_program game = {.executable = "/mnt/steamapps/common/Portal 2/bin/portal"};
    assert_true(matches(GAME_PROGRAM, "portal", game));
    assert_true(matches(GAME_PROGRAM, "bin/portal", game));
    assert_true(matches(GAME_PROGRAM, game.executable, game));
    assert_true(matches(GAME_FOLDER, "steamapps/common/Portal 2/", game));
    assert_true(matches(GAME_FOLDER, "/mnt//steamapps", game));
    assert_false(matches(GAME_PROGRAM, "port", game));
    assert_false(matches(GAME_PROGRAM, "Portal", game));
    assert_false(matches(GAME_PROGRAM, "/bin/portal", game));
    assert_false(matches(GAME_PROGRAM, "Portal 2", game));
    assert_false(matches(GAME_FOLDER, "steamapps/common/Portal", game));
    assert_false(matches(GAME_FOLDER, "/steamapps", game));
}

static void windows_paths_match_in_any_letter_case(void **state)
{
    struct window_program game = {
        .executable = "/steamapps/common/Proton 9.0/files/bin/wine64-preloader",
        .command = "S:\\common\\CELESTE\\celeste.EXE",
        .script = "/steamapps/common/Celeste/Celeste.exe",
        .is_windows = true,
    };
    assert_true(matches(GAME_PROGRAM, "CELESTE.exe", game));
    assert_true(matches(GAME_PROGRAM, "s:/common/celeste/celeste.exe", game));
    assert_true(matches(GAME_FOLDER, "SteamApps\\common\\celeste", game));
    assert_false(matches(GAME_FOLDER, "steamapps/common/Hades", game));
}

static void an_interpreter_is_known_by_what_it_runs(void **state)
{
    static const char *const cases[][3] = {
        {"/usr/bin/python3.11", "python3|-O|-W|ignore|../b/./main.py|level", "/home/b/main.py"},
        {"/usr/bin/python3.11", "python3|-m|idlelib|main.py", "idlelib"},
        {"/usr/bin/python3.11", "python3|-c|print()|main.py", NULL},
        {"/usr/bin/python3.11", "python3|-W", NULL},
        {"/jdk/bin/java", "java|-Xmx1g|-jar|/opt/game.jar", "/opt/game.jar"},
        {"/jdk/bin/java", "java|-cp|game.jar|net.example.Main|save", "net.example.Main"},
        {"/usr/bin/mono-sgen", "mono|--debug|Game.exe", "/home/a/Game.exe"},
        {"/usr/bin/love-11.4", "love|.", "/home/a"},
        {"/usr/bin/lovely-editor", "lovely-editor|main.py", NULL},
        {"/usr/bin/gedit", "gedit|main.py", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *words = alloc_text(cases[i][1]);
        struct command_line line = {words, strlen(words) + 1, "/home/a"};
        for (char *bar = strchr(words, '|'); bar; bar = strchr(bar + 1, '|'))
            *bar = '\0';
        char *script = command_line_script(&line, cases[i][0]);
        if (cases[i][2])
            assert_string_equal(script, cases[i][2]);
        else
            assert_null(script);
        free(script);
        free(words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_as_people_save_it),
        cmocka_unit_test(a_mistake_is_named_and_leaves_no_game_on),
        cmocka_unit_test(games_past_the_limit_are_refused),
        cmocka_unit_test(paths_match_by_whole_names),
        cmocka_unit_test(windows_paths_match_in_any_letter_case),
        cmocka_unit_test(an_interpreter_is_known_by_what_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
