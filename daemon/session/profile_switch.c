#include "profile_switch.h"

#include <stdio.h>

#include "feedback.h"
#include "profile_names.h"
#include "session_files.h"

static const char PATTERN[] = "success";

static void play_pulse(struct player *player)
{
    struct effect effect = {0};
    struct failure failure;
    if (!patterns_fill(&player->config.patterns, PATTERN, &effect, &failure) ||
        !effect_complete(&effect, &failure))
        return;
    feedback_play(player, &effect);
    player_publish(player);
}

/* Where the user's files do not apply, as in a replay, any name will do. */
static bool find_profile(struct session *session, const char *typed, char out_name[MAX_NAME + 1])
{
    if (!session->user_files) {
        snprintf(out_name, MAX_NAME + 1, "%s", typed);
        return true;
    }
    struct failure failure;
    if (profile_find_in(session->user_files->store, typed, out_name, &failure))
        return true;
    problems_add_message(&session->problems, failure.message);
    session_tell_problems(session);
    return false;
}

void profile_switch_work(struct session *session, int number)
{
    struct slot *slot = &session->slots[number - 1];
    const char *wanted = bindings_wanted_profile(slot->player->bindings);
    if (!wanted) {
        if (slot->owes_pulse)
            play_pulse(slot->player);
        slot->owes_pulse = false;
        return;
    }
    bindings_clear_wanted_profile(slot->player->bindings);
    char profile[MAX_NAME + 1];
    if (!find_profile(session, wanted, profile))
        return;
    session_choose_profile(session, number, profile);
    slot->owes_pulse = true;
    session->seating_changed = true;
}
