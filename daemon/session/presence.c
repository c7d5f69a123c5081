#include "presence.h"

#include "feedback.h"

void presence_pulse(void *data, enum hand_choice hand, const char *pattern)
{
    struct player *player = data;
    struct effect effect = {0};
    struct failure failure;
    if (pulse_set(&effect.whole, "target", hand == HAND_LEFT ? "left" : "right", 0, &failure) &&
        patterns_fill(&player->wiring.patterns, pattern, &effect, &failure) &&
        effect_complete(&effect, &failure))
        feedback_play(player, &effect);
}

struct rig *presence_rig(struct player *player)
{
    if (player->rig)
        return player->rig;
    struct player_context *context = player->context;
    struct rig_context rig_context = {
        .tree = &player->tree,
        .actions = &player->actions,
        .scene = context->scene,
        .claims = &context->claims,
        .controls = context->controls,
        .settings = player->wiring.settings.service,
        .player = player->number,
        .pulse = presence_pulse,
        .data = player,
    };
    /* Only a library that reconnects has a use for /origin/local, and not on a manual clock. */
    player->rig = rig_create(&rig_context, !context->repeatable);
    return player->rig;
}

path_id presence_provide(struct player *player, const char *name)
{
    if (strcmp(name, "/origin") == 0 || path_has_prefix(name, "/keyboard"))
        presence_rig(player);
    return path_tree_find(&player->tree, name, strlen(name));
}

bool presence_start(struct player *player, struct failure *failure)
{
    if (!player->rig)
        return true;
    struct failure cause;
    return rig_connect(player->rig, &cause) ||
           fail(failure, FAILURE_SCRIPT, "%s: %s", player->script_file, cause.message);
}

static struct event_field vector_field(const char *key, vec3s vector)
{
    return (struct event_field){key, VALUE_VEC3, vector_to_value(vector)};
}

static void emit(const struct player *player, const struct rig_event *event)
{
    static const char *const cap_names[] = {
        [CAP_TEXT] = "", [CAP_BACKSPACE] = "backspace", [CAP_ENTER] = "enter"};
    struct event_field fields[8] = {integer_field("player", player->number),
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
        *field = vector_field("angular_velocity", event->velocity.angular);
    }
    player_emit(player, event->name, fields);
}

void presence_emit(struct player *player)
{
    struct rig *rig = player->rig;
    for (size_t i = 0; i < rig->event_count; i++)
        emit(player, &rig->events[i]);
    rig->event_count = 0;
}
