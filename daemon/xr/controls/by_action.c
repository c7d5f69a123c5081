/* An action operates the controls that have its name. Only actions that have changed are read. */
#include "channel_table.h"

static const double PRESSED = 0.5; /* for an axis on a latching button */

/* A latching button takes an axis as a press too. */
static bool acts_as_button(const struct response *response, const struct path *action)
{
    return action->type == VALUE_BUTTON || (response->is_button && response->centering == 0);
}

/* Returns false if the action's change asks nothing of the channel. */
static bool read_request(const struct channel *channel, const struct path *action, bool interrupted,
                         struct request *out_request)
{
    const struct response *response = &channel->response;
    double level = action->value.numbers[0];
    *out_request = (struct request){REQUEST_LET_GO, 0};
    if (action->type == VALUE_DELTA) {
        *out_request = channel_notch(channel, level);
        return true;
    }
    if (!acts_as_button(response, action)) {
        if (level != 0 || !interrupted)
            *out_request = channel_tilt(channel, fmin(fmax(level, -1), 1));
        return true;
    }

    bool down = level >= PRESSED;
    bool was_down = action->previous.numbers[0] >= PRESSED;
    if (down == was_down)
        return false;
    if (!down)
        return response->centering > 0;
    *out_request = channel_press(channel);
    return true;
}

static bool can_work_a_control(const struct path *path)
{
    return path->kind == PATH_ACTION &&
           (path->type == VALUE_BUTTON || path->type == VALUE_AXIS || path->type == VALUE_DELTA);
}

void controls_follow_actions(struct controls *controls, const struct path_tree *player_tree,
                             bool interrupted, nanoseconds now)
{
    for (size_t i = 0; controls->by_node.count > 0 && i < player_tree->written_count; i++) {
        const struct path *action = &player_tree->paths[player_tree->written[i]];
        if (!can_work_a_control(action) || !path_changed(action))
            continue;
        const char *name = action->name + strlen(ACTION_PREFIX);
        for (struct channel *channel = channel_first_for_action(controls, name); channel;
             channel = channel->next_with_key) {
            struct request request;
            if (channel->users > 0 && read_request(channel, action, interrupted, &request)) {
                channel_ask(channel, request, now);
                channel_note(controls, channel);
            }
        }
    }
}
