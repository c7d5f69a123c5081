#include "grasping.h"

#include <assert.h>

#include "alloc.h"
#include "avatar.h"
#include "grasp_hand.h"

struct grasping {
    struct grasp_hand hands[2];
    char told[2][MAX_NAME + 1];                /* the grasp that the game knows each hand to have */
    const struct grasp_entry *told_entries[2]; /* the same, to save comparing names; or NULL */
};

static const char *name_of(const struct grasp_entry *entry)
{
    if (!entry)
        return "";
    return entry->name;
}

static void mark_as_told(struct grasping *grasping, int side)
{
    grasping->told_entries[side] = grasping->hands[side].choice.current;
    snprintf(grasping->told[side], MAX_NAME + 1, "%s", name_of(grasping->told_entries[side]));
}

static void connect_hands(struct xr_player *xr)
{
    struct grasp_hand *hands = xr->grasping->hands;
    for (int side = 0; side < 2; side++)
        grasp_hand_connect(&hands[side], &xr->player->actions);
    for (size_t i = 0; xr->avatar && i < xr->avatar->interactor_count; i++) {
        enum hand_choice hand;
        const char *name = avatar_interactor_at(xr->avatar, i, &hand);
        if (hand != HAND_NONE)
            grasp_hand_add_interactor(&hands[hand == HAND_RIGHT], name);
    }
}

/* Returns the player's `grasping`, which is made when it is first asked for. */
static struct grasping *grasping_of(struct xr_player *xr)
{
    if (xr->grasping)
        return xr->grasping;
    struct grasping *grasping = alloc_zeroed(1, sizeof *grasping);
    xr->grasping = grasping;
    if (!xr->grasps)
        xr->grasps = grasp_library_stock();
    for (int side = 0; side < 2; side++) {
        grasping->hands[side] = (struct grasp_hand){
            .side = side,
            .tree = &xr->player->tree,
            .scene = xr->shared->scene,
            .settings = xr->player->config.settings.service,
        };
        grasp_hand_offer(&grasping->hands[side], xr->grasps);
        mark_as_told(grasping, side);
    }
    connect_hands(xr);
    return grasping;
}

static bool has_use_for_hands(const struct xr_player *xr)
{
    static const char *const actions[] = {"next_grasp_left", "next_grasp_right",
                                          "previous_grasp_left", "previous_grasp_right"};
    if (xr->grasping)
        return true;
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (action_list_find(&xr->player->actions, actions[i], NULL))
            return true;
    }
    for (size_t i = 0; xr->avatar && i < xr->avatar->interactor_count; i++) {
        enum hand_choice hand;
        avatar_interactor_at(xr->avatar, i, &hand);
        if (hand != HAND_NONE)
            return true;
    }
    return false;
}

void grasping_follow_avatar(struct xr_player *xr)
{
    if (!has_use_for_hands(xr))
        return;
    grasping_of(xr);
    connect_hands(xr);
}

void grasping_finish(struct xr_player *xr)
{
    for (int side = 0; xr->grasping && side < 2; side++)
        grasp_choice_finish(&xr->grasping->hands[side].choice);
    free(xr->grasping);
    grasp_library_unref(xr->grasps);
    xr->grasping = NULL;
    xr->grasps = NULL;
}

/*
 * A watch on the root covers the hands of a player who has some. It makes none, since that could
 * start a headset's runtime.
 */
path_id grasping_provide(struct xr_player *xr, const char *name)
{
    bool is_root = !*name;
    if (is_root && !xr->grasping)
        return PATH_NONE;
    if (!is_root && !path_has_prefix(name, "/grasp"))
        return PATH_NONE;
    struct grasp_hand *hands = grasping_of(xr)->hands;
    for (int side = 0; side < 2; side++)
        grasp_hand_show(&hands[side]);
    path_id id = path_tree_find(&xr->player->tree, name, strlen(name));
    for (int side = 0; id == PATH_NONE && side < 2; side++)
        id = grasp_hand_provide_bone(&hands[side], name);
    return id;
}

static void set_choice(struct grasp_choice *choice, const struct grasp_entry *entry)
{
    choice->current = entry;
    choice->chosen = entry;
}

void grasping_offer(struct xr_player *xr, struct grasp_library *library, bool quietly)
{
    struct grasping *grasping = xr->grasping;
    struct grasp_library *old = xr->grasps;
    xr->grasps = grasp_library_ref(library);
    for (int side = 0; grasping && side < 2; side++) {
        struct grasp_hand *hand = &grasping->hands[side];
        if (quietly)
            set_choice(&hand->choice, NULL);
        grasp_hand_offer(hand, library);
        grasping->told_entries[side] = NULL;
        if (quietly)
            mark_as_told(grasping, side);
    }
    grasp_library_unref(old);
}

static bool has_changed(const struct xr_player *xr, const struct player_config *old,
                        enum service_setting setting)
{
    return !setting_values_equal(&xr->player->config.settings.service[setting],
                                 &old->settings.service[setting]);
}

void grasping_follow_settings(struct xr_player *xr, const struct player_config *old)
{
    if (!xr->grasping)
        return;
    bool has_new_first = has_changed(xr, old, SETTING_GRASP_FIRST);
    if (has_new_first) {
        for (int side = 0; side < 2; side++)
            set_choice(&xr->grasping->hands[side].choice, NULL);
    }
    if (has_new_first || has_changed(xr, old, SETTING_GRASP_SKELETON))
        grasping_offer(xr, xr->grasps, false);
}

void grasping_check_settings(const struct xr_player *xr, struct problems *problems)
{
    if (xr->grasping)
        grasp_settings_check(xr->player->config.settings.service, xr->grasps, problems);
}

void grasping_inherit(struct xr_player *xr, const struct xr_player *old)
{
    if (old->grasps)
        grasping_offer(xr, old->grasps, true);
    if (!old->grasping)
        return;
    for (int side = 0; side < 2; side++) {
        const struct grasp_hand *before = &old->grasping->hands[side];
        struct grasping *grasping = grasping_of(xr);
        struct grasp_choice *choice = &grasping->hands[side].choice;
        const struct grasp_entry *kept = grasp_choice_find(choice, name_of(before->choice.chosen));
        if (kept && !has_changed(xr, &old->player->config, SETTING_GRASP_FIRST))
            set_choice(choice, kept);
        snprintf(grasping->told[side], MAX_NAME + 1, "%s", name_of(before->choice.chosen));
        grasping->told_entries[side] = NULL;
    }
}

bool grasping_select(struct xr_player *xr, int side, const char *name, struct failure *failure)
{
    struct grasp_choice *choice = &grasping_of(xr)->hands[side].choice;
    const struct grasp_entry *entry = grasp_choice_find(choice, name);
    if (!entry)
        return grasp_choice_refuse(choice, xr->grasps, name, failure);
    choice->chosen = entry;
    return true;
}

/* A player has to go on squeezing to keep what the squeeze took, so that must not hum all along. */
static double vibration_of(const struct xr_player *xr, int side)
{
    if (xr->avatar && avatar_is_grabbing(xr->avatar, side ? HAND_RIGHT : HAND_LEFT))
        return 0;
    return grasp_hand_vibration(&xr->grasping->hands[side]);
}

void grasping_step(struct xr_player *xr)
{
    assert(xr->grasping);
    for (int side = 0; side < 2; side++) {
        grasp_hand_step(&xr->grasping->hands[side]);
        mixer_set_steady(&xr->player->mixer, side, vibration_of(xr, side));
    }
}

void grasping_emit(struct xr_player *xr)
{
    assert(xr->grasping);
    struct grasping *grasping = xr->grasping;
    for (int side = 0; side < 2; side++) {
        const struct grasp_entry *current = grasping->hands[side].choice.current;
        if (current && current == grasping->told_entries[side])
            continue;
        if (strcmp(name_of(current), grasping->told[side]) != 0)
            player_emit(xr->player, "grasp.changed",
                        (struct event_field[]){
                            integer_field("player", xr->player->number),
                            text_field("hand", side_names[side]),
                            text_field("name", name_of(current)),
                            {0},
                        });
        mark_as_told(grasping, side);
    }
}

bool grasping_needs_ticks(const struct xr_player *xr)
{
    assert(xr->grasping);
    return xr->grasping->hands[0].lagging || xr->grasping->hands[1].lagging;
}
