/* games.ini, and the command lines that its games are matched against. A NUL parts the two. */
#include "alloc.h"
#include "fuzz.h"
#include "game_match.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = alloc_zeroed(size + 2, 1);
    if (size > 0)
        memcpy(text, bytes, size);
    struct game_list list = {0};
    game_list_parse(&list, GAMES_FILE, text);

    const char *words = text + strlen(text) + 1;
    struct command_line line = {words, size + 1 - (size_t)(words - text), "/home/sam"};
    struct window_program program = {
        .executable = alloc_text(words),
        .script = command_line_script(&line, words),
        .is_windows = executable_is_wine(words),
    };
    for (size_t i = 0; i < list.count; i++) {
        game_matches_program(&list.games[i], &program);
        game_matches_app_id(&list.games[i], words);
    }

    char id[MAX_NAME + 1];
    struct game_proposal proposal = game_propose(&program);
    game_list_free_id(&list, proposal.name, id);
    struct failure failure;
    if (!game_id_check(id, &failure) || game_list_find(&list, id))
        abort();
    window_program_finish(&program);
    game_list_finish(&list);
    free(text);
    return 0;
}
