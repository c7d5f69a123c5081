#include "player_avatar.h"

#include "feedback.h"

void player_avatar_pulse(struct xr_player *xr, enum hand_choice hand, const char *pattern)
{
    struct effect effect = {0};
    struct failure unused;
    const char *target = hand == HAND_LEFT ? "left" : "right";
    if (!pulse_set(&effect.whole, "target", target, 0, &unused))
        return;
    if (!patterns_fill(&xr->player->config.patterns, pattern, &effect, &unused))
        return;
    if (effect_complete(&effect, &unused))
        feedback_play(xr->player, &effect);
}

static void pulse(void *xr, enum hand_choice hand, const char *pattern)
{
    player_avatar_pulse(xr, hand, pattern);
}

struct avatar *player_avatar(struct xr_player *xr)
{
    if (xr->avatar)
        return xr->avatar;
    struct player *player = xr->player;
    struct avatar_context context = {
        .tree = &player->tree,
        .actions = &player->actions,
        .scene = xr->shared->scene,
        .claims = &xr->shared->claims,
        .controls = xr->shared->controls,
        .settings = player->config.settings.service,
        .player = player->number,
        .pulse = pulse,
        .data = xr,
    };
    /* Only a library that reconnects has a use for /origin/local, and not on a manual clock. */
    xr->avatar = avatar_create(&context, !player->context->repeatable);
    return xr->avatar;
}

static struct event_field vector_field(const char *key, vec3s vector)
{
    return (struct event_field){key, VALUE_VEC3, vector_to_value(vector)};
}

static struct event_field flag_field(const char *key)
{
    return (struct event_field){key, VALUE_BUTTON, {{1}}};
}

static void emit(const struct xr_player *xr, const struct avatar_event *event)
{
    static const char *const cap_names[] = {
        [CAP_TEXT] = "", [CAP_BACKSPACE] = "backspace", [CAP_ENTER] = "enter"};
    struct event_field fields[16] = {integer_field("player", xr->player->number),
                                     text_field("interactor", event->interactor)};
    struct event_field *field = &fields[2];
    if (*event->text) {
        *field++ = text_field("text", event->text);
        *field++ = text_field("key", cap_names[event->cap]);
    } else {
        *field++ = integer_field("id", event->id);
    }
    if (event->by)
        *field++ = text_field("by", event->by);
    if (event->has_point)
        *field++ = vector_field("point", event->point);
    if (event->has_velocity) {
        *field++ = vector_field("velocity", event->velocity.linear);
        *field++ = vector_field("angular_velocity", event->velocity.angular);
    }
    if (event->on_panel)
        *field++ = vector_field("local_hit", event->local_hit);
    if (event->clicked)
        *field++ = flag_field("clicked");
    if (event->still_held)
        *field++ = flag_field("still_held");
    if (event->socket)
        *field++ = integer_field("socket", event->socket);
    if (event->has_pose)
        *field = (struct event_field){"pose", VALUE_POSE, pose_to_value(event->pose)};
    player_emit(xr->player, event->name, fields);
}

void player_avatar_emit(struct xr_player *xr)
{
    struct avatar *avatar = xr->avatar;
    for (size_t i = 0; i < avatar->event_count; i++)
        emit(xr, &avatar->events[i]);
    avatar->event_count = 0;
}
