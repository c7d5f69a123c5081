#include "profile_choice.h"

#include <stdio.h>

/* A card gives its profile to the players of its reader, unless its own rule names players. */
static const char *profile_of_card(const struct session *session, int player)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *reader = &session->assignment.placements[i];
        if (!reader->players || device_is_personal(reader->device))
            continue;
        const struct device_rule *card =
            device_rules_find_identity(session->context.rules, reader->device);
        if (!card)
            continue;
        player_set players = reader->players;
        assignment_pins(&session->assignment, card, &players);
        if (players & only_player(player))
            return card->profile;
    }
    return NULL;
}

static const char *profile_of_device(const struct session *session, int player)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if ((placement->players & only_player(player)) && placement->rule &&
            placement->rule->profile)
            return placement->rule->profile;
    }
    return NULL;
}

void profile_choice_update(struct session *session, int player)
{
    struct slot *slot = &session->slots[player - 1];
    if (slot->profile_chosen)
        return;
    const char *profile = profile_of_card(session, player);
    if (!profile)
        profile = profile_of_device(session, player);
    if (profile)
        snprintf(slot->profile, sizeof slot->profile, "%s", profile);
    else
        device_rules_slot_profile(session->context.rules, player, slot->profile);
}
