#include "grasping.h"

#include "alloc.h"
#include "grasp_hand.h"
#include "rig.h"

struct grasping {
    struct grasp_hand hands[2];
    char told[2][MAX_NAME + 1]; /* the grasp that the game knows each hand to have */
    const struct grasp_entry *told_entries[2];
};

static const char *name_of(const struct grasp_entry *entry)
{
    return entry ? entry->name : "";
}

static void take_as_told(struct grasping *grasping, int side)
{
    grasping->told_entries[side] = grasping->hands[side].choice.current;
    snprintf(grasping->told[side], MAX_NAME + 1, "%s", name_of(grasping->told_entries[side]));
}

static void connect_hands(struct player *player)
{
    struct grasp_hand *hands = player->grasping->hands;
    for (int side = 0; side < 2; side++)
        grasp_hand_connect(&hands[side], &player->actions);
    for (size_t i = 0; player->rig && i < player->rig->interactor_count; i++) {
        enum hand_choice hand;
        const char *name = rig_interactor_at(player->rig, i, &hand);
        if (hand != HAND_NONE)
            grasp_hand_add_interactor(&hands[hand == HAND_RIGHT], name);
    }
}

static struct grasping *stage_of(struct player *player)
{
    if (player->grasping)
        return player->grasping;
    struct grasping *grasping = player->grasping = alloc_zeroed(1, sizeof *grasping);
    if (!player->grasps)
        player->grasps = grasp_library_stock();
    for (int side = 0; side < 2; side++) {
        grasping->hands[side] = (struct grasp_hand){
            .side = side,
            .tree = &player->tree,
            .scene = player->context->scene,
            .settings = player->wiring.settings.service,
        };
        grasp_hand_offer(&grasping->hands[side], player->grasps);
        take_as_told(grasping, side);
    }
    connect_hands(player);
    return grasping;
}

static bool has_use_for_hands(const struct player *player)
{
    static const char *const actions[] = {"next_grasp_left", "next_grasp_right",
                                          "previous_grasp_left", "previous_grasp_right"};
    bool has_use = player->grasping != NULL;
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        has_use |= action_list_find(&player->actions, actions[i], NULL) != NULL;
    for (size_t i = 0; player->rig && i < player->rig->interactor_count; i++) {
        enum hand_choice hand;
        rig_interactor_at(player->rig, i, &hand);
        has_use |= hand != HAND_NONE;
    }
    return has_use;
}

void grasping_follow_rig(struct player *player)
{
    if (!has_use_for_hands(player))
        return;
    stage_of(player);
    connect_hands(player);
}

void grasping_finish(struct player *player)
{
    for (int side = 0; player->grasping && side < 2; side++)
        grasp_choice_finish(&player->grasping->hands[side].choice);
    free(player->grasping);
    grasp_library_unref(player->grasps);
    player->grasping = NULL;
    player->grasps = NULL;
}

/* A watch on the root covers the hands of a player who has any, and starts no headset otherwise. */
path_id grasping_provide(struct player *player, const char *name)
{
    if (*name ? !path_has_prefix(name, "/grasp") : !player->grasping)
        return PATH_NONE;
    struct grasp_hand *hands = stage_of(player)->hands;
    for (int side = 0; side < 2; side++)
        grasp_hand_show(&hands[side]);
    path_id id = path_tree_find(&player->tree, name, strlen(name));
    for (int side = 0; id == PATH_NONE && side < 2; side++)
        id = grasp_hand_provide_bone(&hands[side], name);
    return id;
}

void grasping_offer(struct player *player, struct grasp_library *library, bool quietly)
{
    struct grasping *grasping = player->grasping;
    struct grasp_library *old = player->grasps;
    player->grasps = grasp_library_ref(library);
    for (int side = 0; grasping && side < 2; side++) {
        struct grasp_hand *hand = &grasping->hands[side];
        if (quietly)
            hand->choice.current = hand->choice.chosen = NULL;
        grasp_hand_offer(hand, library);
        grasping->told_entries[side] = NULL;
        if (quietly)
            take_as_told(grasping, side);
    }
    grasp_library_unref(old);
}

static bool has_changed(const struct player *player, const struct wiring *old,
                        enum service_setting setting)
{
    return !setting_values_equal(&player->wiring.settings.service[setting],
                                 &old->settings.service[setting]);
}

void grasping_follow_settings(struct player *player, const struct wiring *old)
{
    if (!player->grasping)
        return;
    bool has_new_first = has_changed(player, old, SETTING_GRASP_FIRST);
    for (int side = 0; has_new_first && side < 2; side++) {
        struct grasp_choice *choice = &player->grasping->hands[side].choice;
        choice->current = NULL;
        choice->chosen = NULL;
    }
    if (has_new_first || has_changed(player, old, SETTING_GRASP_SKELETON))
        grasping_offer(player, player->grasps, false);
}

void grasping_check_settings(const struct player *player, struct problems *problems)
{
    if (player->grasping)
        grasp_settings_check(player->wiring.settings.service, player->grasps, problems);
}

void grasping_inherit(struct player *player, const struct player *old)
{
    if (old->grasps)
        grasping_offer(player, old->grasps, true);
    for (int side = 0; old->grasping && side < 2; side++) {
        const struct grasp_hand *before = &old->grasping->hands[side];
        struct grasping *grasping = stage_of(player);
        struct grasp_choice *choice = &grasping->hands[side].choice;
        const struct grasp_entry *kept = grasp_choice_find(choice, name_of(before->choice.chosen));
        if (kept && !has_changed(player, &old->wiring, SETTING_GRASP_FIRST))
            choice->current = choice->chosen = kept;
        snprintf(grasping->told[side], MAX_NAME + 1, "%s", name_of(before->choice.chosen));
        grasping->told_entries[side] = NULL;
    }
}

bool grasping_select(struct player *player, int side, const char *name, struct failure *failure)
{
    struct grasp_choice *choice = &stage_of(player)->hands[side].choice;
    const struct grasp_entry *entry = grasp_choice_find(choice, name);
    if (!entry)
        return grasp_choice_refuse(choice, player->grasps, name, failure);
    choice->chosen = entry;
    return true;
}

void grasping_step(struct player *player)
{
    for (int side = 0; side < 2; side++) {
        struct grasp_hand *hand = &player->grasping->hands[side];
        grasp_hand_step(hand);
        mixer_set_steady(&player->mixer, side, grasp_hand_vibration(hand));
    }
}

void grasping_emit(struct player *player)
{
    struct grasping *grasping = player->grasping;
    for (int side = 0; side < 2; side++) {
        const struct grasp_entry *current = grasping->hands[side].choice.current;
        if (current && current == grasping->told_entries[side])
            continue;
        if (strcmp(name_of(current), grasping->told[side]) != 0)
            player_emit(player, "grasp.changed",
                        (struct event_field[]){
                            integer_field("player", player->number),
                            text_field("hand", side_names[side]),
                            text_field("name", name_of(current)),
                            {0},
                        });
        take_as_told(grasping, side);
    }
}

bool grasping_needs_ticks(const struct player *player)
{
    return player->grasping->hands[0].lagging || player->grasping->hands[1].lagging;
}
