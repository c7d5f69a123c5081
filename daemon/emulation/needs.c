#include "needs.h"

#include "game_list.h"
#include "own_script.h"

/* The keyboard is a pad from the start, and is not merely free to become one. */
static bool is_keyboard_a_player(const struct emulation *emulation)
{
    return emulation->is_listed && emulation->start == START_KEYBOARD;
}

/* A remapper's pad is there all day, so it counts only once it has been used. */
static bool is_at_hand(const struct session *session, const struct placement *pad)
{
    if (!pad->is_idle || pad->chosen)
        return true;
    return session->player_count == 1 && pad->device->origin == ORIGIN_HARDWARE;
}

static bool is_gamepad(const struct device *device)
{
    return !device->whole && strcmp(device->device_class->name, "gamepad") == 0;
}

static player_set players_with_pads(const struct session *session)
{
    player_set players = 0;
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if (is_gamepad(placement->device) && is_at_hand(session, placement))
            players |= placement->players;
    }
    return players;
}

static enum stock_keys choose_stock_keys(const struct emulation *emulation, bool has_pad)
{
    if (has_pad)
        return STOCK_KEYS_SILENT;
    if (is_keyboard_a_player(emulation))
        return STOCK_KEYS_ONLY_PLAY;
    return STOCK_KEYS_PLAY_TOO;
}

/* Returns the classes of the desk, as in struct virtual_use, that a player's lines take. */
static unsigned remapped_by(const struct session *session, const struct player *player)
{
    const struct virtual_use *use = &player->config.virtual_use;
    /* Lines for every game would garble all that the user types. */
    if (session->emulation.kind == EMULATION_OF_DESKTOP)
        return use->remapped_for_app;
    if (is_keyboard_a_player(&session->emulation))
        return use->remapped | USES_KEYBOARD;
    return use->remapped;
}

static bool has_own_script(const struct player *player)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (player->own_scripts[i] && own_script_is_running(player->own_scripts[i]))
            return true;
    }
    return false;
}

static bool needs_pad(const struct session *session, const struct player *player)
{
    const struct virtual_use *use = &player->config.virtual_use;
    bool can_type = session->facts.scope != SCOPE_NONE;
    return use->works_pad || (use->stock_keys_work_pad && can_type);
}

static void follow_player(struct session *session, struct player *player, bool has_pad)
{
    struct emulation *emulation = &session->emulation;
    bindings_set_stock_keys(player->bindings, choose_stock_keys(emulation, has_pad));
    bool is_playing = player->number == 1 || has_pad;
    if (is_playing && needs_pad(session, player) && emulation->pad_count < player->number)
        emulation->pad_count = player->number;
    emulation->needs_desk |= player->config.virtual_use.works_desk || has_own_script(player) ||
                             remapped_by(session, player);
}

void needs_choose_desk_slot(struct session *session)
{
    if (is_keyboard_a_player(&session->emulation) && !session->emulation.has_fixed_pads)
        session->assignment.desk_slot = only_player(1);
}

/* Whoever has bound keys beside their pad keeps the keyboard, which is then no player by itself. */
static void choose_assignment(struct session *session)
{
    const struct emulation *emulation = &session->emulation;
    struct assignment *assignment = &session->assignment;
    if (emulation->has_fixed_pads)
        return;
    bool may_move =
        !emulation->is_listed && !session_player(session, 1)->config.virtual_use.remapped;
    assignment->mode = may_move ? ASSIGN_SPREAD : ASSIGN_AUTO;
    if (!may_move && !is_keyboard_a_player(emulation))
        assignment->desk_slot = 0;
}

static player_set players_at_desk(const struct session *session)
{
    player_set players = 0;
    for (size_t i = 0; i < session->assignment.count; i++) {
        if (device_is_of_desk(session->assignment.placements[i].device))
            players |= session->assignment.placements[i].players;
    }
    return players;
}

static void choose_grabs(struct session *session, bool has_desk)
{
    struct emulation *emulation = &session->emulation;
    unsigned taken = 0;
    for (player_set players = players_at_desk(session); players && has_desk; players &= players - 1)
        taken |= remapped_by(session, session_first_of(session, players));
    bool takes_keyboard = taken & USES_KEYBOARD;
    bool takes_mouse = taken & USES_MOUSE;
    if (takes_keyboard != emulation->takes_keyboard || takes_mouse != emulation->takes_mouse)
        session->seating_changed = true;
    emulation->takes_keyboard = takes_keyboard;
    emulation->takes_mouse = takes_mouse;
}

/* The desktop's session hears no key that is typed, unless the user has bound some for it. */
static void choose_scope(struct session *session)
{
    enum key_scope scope = SCOPE_NONE;
    if (remapped_by(session, session_player(session, 1)))
        scope = SCOPE_ANYWHERE;
    session->context.focus_is_stale |= scope != session->facts.scope;
    session->facts.scope = scope;
}

void needs_update(struct session *session, bool has_desk)
{
    struct emulation *emulation = &session->emulation;
    if (emulation->has_fixed_pads)
        emulation->pad_count = session->player_count;
    player_set with_pads = players_with_pads(session);
    for (int number = 1; number <= session->player_count; number++)
        follow_player(session, session_player(session, number), with_pads & only_player(number));
    choose_assignment(session);
    choose_grabs(session, has_desk);
    if (emulation->kind == EMULATION_OF_DESKTOP)
        choose_scope(session);
}
