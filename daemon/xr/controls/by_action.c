/* An action works the controls of its name. Only actions that have changed cost anything. */
#include <ctype.h>

#include "control.h"

static const double PRESSED = 0.5; /* for an axis on a latching button */

void action_key(const char *name, char out_key[MAX_PATH_LENGTH])
{
    size_t i = 0;
    for (; name[i]; i++) {
        unsigned char c = (unsigned char)name[i];
        out_key[i] = (char)(isalnum(c) || c == '/' || c == '-' ? tolower(c) : '_');
    }
    out_key[i] = '\0';
}

/* Returns whether the change asks for anything. */
static bool read_request(const struct channel *channel, const struct path *action, bool interrupted,
                         struct request *out_request)
{
    const struct response *response = &channel->response;
    double level = action->value.numbers[0];
    *out_request = (struct request){REQUEST_LET_GO, 0};
    if (action->type == VALUE_DELTA) {
        *out_request = channel_notch(channel, level);
    } else if (action->type == VALUE_BUTTON || (response->is_button && response->centering == 0)) {
        bool down = level >= PRESSED;
        if (down)
            *out_request = channel_press(channel);
        return down != (action->previous.numbers[0] >= PRESSED) &&
               (down || response->centering > 0);
    } else if (level != 0 || !interrupted) {
        *out_request = channel_tilt(channel, fmin(fmax(level, -1), 1));
    }
    return true;
}

static struct channel *first_of(const struct controls *controls, const struct path *action)
{
    char key[MAX_PATH_LENGTH];
    uint32_t index;
    action_key(action->name + strlen(ACTION_PREFIX), key);
    return name_map_find(&controls->by_key, key, strlen(key), &index)
               ? controls->by_path.channels[index]
               : NULL;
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
        for (struct channel *channel = first_of(controls, action); channel;
             channel = channel->alike) {
            struct request request;
            if (channel->users > 0 && read_request(channel, action, interrupted, &request)) {
                channel_ask(channel, request, now);
                channel_note(controls, channel);
            }
        }
    }
}
