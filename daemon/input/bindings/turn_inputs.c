#include "turn_inputs.h"

#include "shape.h"

/* A game that reads its stick once in a frame would miss a shorter push. */
static const double SHORTEST_PUSH = 0.04; /* seconds */

/* A sensor's noise is less, and must not be lifted past the game's dead zone. */
static const double NOISE = 0.005; /* of a full push */

/* So that the camera does not spin on for long after the pad has been swung about. */
static const double MOST_CARRIED = 360; /* degrees */

static double setting_of(const struct bindings *bindings, enum service_setting setting)
{
    return bindings->settings->service[setting].number;
}

static bool is_gyro(const struct binding *binding)
{
    return binding->input.flags & INPUT_GYRO;
}

/* A player who binds the gyro wants it, unless they have also said that it is off. */
static bool is_gyro_off(const struct player_settings *settings, bool is_for_default_line)
{
    const struct setting_value *mode = &settings->service[SETTING_GYRO];
    return strcmp(mode->text, "off") == 0 && (is_for_default_line || mode->is_players);
}

bool settings_switch_off(const struct player_settings *settings, const struct bound_line *line,
                         const struct chord *chord)
{
    return (chord_last(chord)->input->flags & INPUT_GYRO) &&
           is_gyro_off(settings, line->is_default);
}

/* The game's bindings of the gyro give way to the player's, or the action would turn twice. */
static void compile_action(struct bindings *bindings, const struct bound_action *action)
{
    if (action->group_count == 0)
        return;
    const struct group *last = &action->groups[action->group_count - 1];
    struct binding *first = action->groups[0].bindings;
    struct binding *end = last->bindings + last->count;
    bool has_own = false;
    for (const struct binding *binding = first; binding < end; binding++)
        has_own |= is_gyro(binding) && !binding->is_default;

    for (struct binding *binding = first; binding < end; binding++) {
        if (!is_gyro(binding))
            continue;
        binding->is_switched_off = is_gyro_off(bindings->settings, binding->is_default) ||
                                   (binding->is_default && has_own);
        bindings->gyro.is_bound |= !binding->is_switched_off;
    }
}

void turn_inputs_compile(struct bindings *bindings)
{
    for (size_t row = 0; row < bindings->row_count; row++)
        compile_action(bindings, &bindings->actions[row]);
    const char *mode = bindings->settings->service[SETTING_GYRO].text;
    bindings->gyro.needs_aim = strcmp(mode, "aiming") == 0;
    const struct action *aim = action_list_find_exact(bindings->list, "aim");
    if (bindings->gyro.needs_aim && aim && value_width(aim->type) == 1)
        bindings->gyro.aim = &bindings->actions[aim - bindings->list->actions];
    turn_inputs_follow_aim(bindings);
}

/* A script may change the action in every step, so only a binding's change gets a step at once. */
void turn_inputs_follow_aim(struct bindings *bindings)
{
    struct gyro_state *gyro = &bindings->gyro;
    if (!gyro->aim)
        return;
    double level = path_tree_value(bindings->tree, gyro->aim->path)->numbers[0];
    bool is_aiming = past_threshold(level, DEFAULT_THRESHOLD, gyro->is_aiming);
    if (is_aiming == gyro->is_aiming)
        return;
    gyro->is_aiming = is_aiming;
    bindings->all_stale = true;
    bool is_turning = gyro->speed[0] != 0 || gyro->speed[1] != 0;
    bindings->pulsing |= is_turning && level == gyro->aim->value.numbers[0];
}

bool bindings_use_gyro(const struct bindings *bindings)
{
    return bindings->gyro.is_bound;
}

void bindings_set_gyro_speed(struct bindings *bindings, const double speed[2])
{
    struct gyro_state *gyro = &bindings->gyro;
    if (gyro->speed[0] == speed[0] && gyro->speed[1] == speed[1])
        return;
    memcpy(gyro->speed, speed, sizeof gyro->speed);
    for (size_t i = 0; i < bindings->count; i++) {
        if (is_gyro(&bindings->all[i]))
            mark_stale(bindings, bindings->all[i].action);
    }
}

bool turn_is_allowed(const struct bindings *bindings, const struct binding *binding)
{
    if (!is_gyro(binding))
        return true;
    if (binding->is_switched_off || bindings->is_gyro_stopped)
        return false;
    return bindings->gyro.is_aiming || !bindings->gyro.needs_aim;
}

/* The option "sensitivity" is tuned for the stick beside them, and a flick has to be exact. */
void turn_add_binding(struct turn *turn, const struct bindings *bindings, const struct group *group,
                      const struct binding *binding, const double position[2])
{
    double degrees[2] = {position[0], position[1]};
    place_on_part(binding->part, degrees);
    if (!is_gyro(binding)) {
        turn->flicked[0] += degrees[0];
        turn->flicked[1] += degrees[1];
        return;
    }
    if (!turn_is_allowed(bindings, binding))
        return;
    const struct source *input = &binding->input;
    double speed[2] = {take_half(bindings->gyro.speed[input->axis], input->half), 0};
    if (input->type == VALUE_DELTA2)
        speed[1] = bindings->gyro.speed[1];
    place_on_part(binding->part, speed);
    for (size_t axis = 0; axis < 2; axis++) {
        turn->degrees[axis] += degrees[axis] * shape_sign(&group->options, axis);
        turn->speed[axis] += speed[axis] * shape_sign(&group->options, axis);
    }
}

/*
 * A stick turns only so fast, so it stays pushed until it has made all of a flick's turn, and all
 * that the gyro has turned beyond its speed.
 */
static double follow_payout(struct payout *payout, const struct bindings *bindings, double flicked)
{
    nanoseconds now = bindings->time.now;
    double missed = payout->excess * to_seconds(now - payout->excess_since);
    if (bindings->time.is_interrupted)
        missed = 0;
    if (now >= payout->end || bindings->time.is_interrupted)
        *payout = (struct payout){0};
    if (flicked == 0 && missed == 0)
        return payout->speed;
    double owed = flicked + payout->speed * to_seconds(payout->end - now);
    double most = fmax(fabs(owed), MOST_CARRIED);
    owed = fmin(fmax(owed + missed, -most), most);
    double seconds =
        fmax(fabs(owed) / setting_of(bindings, SETTING_STICK_TURN_SPEED), SHORTEST_PUSH);
    *payout = (struct payout){.speed = owed / seconds, .end = now + from_seconds(seconds)};
    return payout->speed;
}

static void note_excess(const struct bindings *bindings, struct bound_action *action,
                        const double speed[2])
{
    double length = sqrt(speed[0] * speed[0] + speed[1] * speed[1]);
    double full = setting_of(bindings, SETTING_STICK_TURN_SPEED);
    double share = 0;
    if (action->on && length > full * (1 + NOISE))
        share = 1 - full / length;
    for (size_t axis = 0; axis < 2; axis++) {
        action->payouts[axis].excess = speed[axis] * share;
        action->payouts[axis].excess_since = bindings->time.now;
    }
}

static void push_stick(const struct bindings *bindings, struct bound_action *action,
                       const double speed[2])
{
    double length = hypot(speed[0], speed[1]);
    if (length == 0)
        return;
    double push = length / setting_of(bindings, SETTING_STICK_TURN_SPEED);
    double dead_zone = setting_of(bindings, SETTING_GAME_DEAD_ZONE);
    if (dead_zone > 0 && push <= NOISE)
        return;
    push = fmin(dead_zone + push * (1 - dead_zone), 1);
    for (size_t axis = 0; axis < value_width(action->type); axis++) {
        double *value = &action->value.numbers[axis];
        *value = fmin(fmax(*value + push * speed[axis] / length, -1), 1);
    }
}

void turn_apply(const struct turn *turn, const struct bindings *bindings,
                struct bound_action *action)
{
    double speed[2] = {0};
    for (size_t axis = 0; axis < value_width(action->type); axis++) {
        double degrees = turn->degrees[axis] + turn->flicked[axis];
        if (!value_is_delta(action->type)) {
            struct payout *payout = &action->payouts[axis];
            speed[axis] = turn->speed[axis] + follow_payout(payout, bindings, turn->flicked[axis]);
            if (!action->on)
                *payout = (struct payout){0};
            if (payout->speed != 0)
                plan_step(&action->due, payout->end);
        } else if (degrees != 0) {
            action->value.numbers[axis] +=
                degrees * setting_of(bindings, SETTING_COUNTS_PER_DEGREE);
            action->moving = true;
        }
    }
    note_excess(bindings, action, speed);
    push_stick(bindings, action, speed);
}
