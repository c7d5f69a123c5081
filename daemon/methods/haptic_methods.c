#include "call.h"
#include "feedback.h"

static bool read_field(struct call *call, struct pulse *pulse, const char *field,
                       const msgpack_object *object)
{
    if (!object || object->type == MSGPACK_OBJECT_NIL)
        return true;
    char text[MAX_NAME];
    double number;
    bool is_text = object->type == MSGPACK_OBJECT_STR;
    if (is_text)
        string_copy(object->via.str, text, sizeof text);
    if (!object_to_number(object, &number))
        number = NAN;
    return pulse_set(pulse, field, is_text ? text : NULL, number, call->failure);
}

static bool read_step(struct call *call, struct effect *effect, const msgpack_object *step)
{
    bool valid = step->type == MSGPACK_OBJECT_MAP && step->via.map.size <= MAX_PARAMETERS;
    for (uint32_t i = 0; valid && i < step->via.map.size; i++)
        valid = step->via.map.ptr[i].key.type == MSGPACK_OBJECT_STR;
    if (!valid)
        return fail(call->failure, FAILURE_INVALID,
                    "each of \"sequence\" is a map with the parameters of a pulse");
    struct pulse *pulse = effect_add_step(effect, call->failure);
    for (uint32_t i = 0; valid && i < step->via.map.size; i++) {
        char field[MAX_NAME];
        string_copy(step->via.map.ptr[i].key.via.str, field, sizeof field);
        valid = read_field(call, pulse, field, &step->via.map.ptr[i].val);
    }
    return valid;
}

static bool haptic_play(struct call *call)
{
    struct player *player = call_player(call);
    const msgpack_object *fields[PULSE_FIELD_COUNT];
    for (size_t i = 0; i < PULSE_FIELD_COUNT; i++)
        fields[i] = parameters_object(call->parameters, pulse_field_names[i]);
    const char *pattern = parameters_text(call->parameters, "pattern", MAX_NAME);
    const msgpack_object_array *steps = parameters_list(call->parameters, "sequence", MAX_PULSES);
    bool replace = parameters_bool(call->parameters, "replace", false);

    struct effect effect = {0};
    bool valid = parameters_check(call->parameters);
    for (size_t i = 0; valid && i < PULSE_FIELD_COUNT; i++)
        valid = read_field(call, &effect.whole, pulse_field_names[i], fields[i]);
    for (uint32_t i = 0; valid && steps && i < steps->size; i++)
        valid = read_step(call, &effect, &steps->ptr[i]);
    if (valid && steps && steps->size == 0)
        return fail(call->failure, FAILURE_INVALID, "\"sequence\" needs at least one pulse");
    if (!valid ||
        (pattern && !patterns_fill(&player->wiring.patterns, pattern, &effect, call->failure)) ||
        !effect_complete(&effect, call->failure))
        return false;
    if (replace)
        mixer_stop(&player->mixer, 0);
    writer_integer(call->result, NULL, session_play(call->session, player, &effect, call->now));
    return true;
}

static bool haptic_stop(struct call *call)
{
    struct session *session = call->session;
    int only = parameters_integer(call->parameters, "player", 1, session->player_count, 0);
    const msgpack_object *given = parameters_object(call->parameters, "id");
    int64_t id = 0;
    if (!parameters_check(call->parameters))
        return false;
    if (given && (!object_to_integer(given, &id) || id < 1))
        return fail(call->failure, FAILURE_INVALID, "\"id\" must be a result of haptic.play");
    for (int number = 1; number <= session->player_count; number++) {
        if (id ? number == feedback_player_of(id) : !only || number == only)
            session_stop_effect(session, session_player(session, number), id, call->now);
    }
    return true;
}

static bool haptic_list(struct call *call)
{
    const struct patterns *patterns = &call_player(call)->wiring.patterns;
    if (!parameters_check(call->parameters))
        return false;
    writer_begin_list(call->result, NULL);
    for (size_t i = 0; i < patterns->count; i++) {
        struct effect effect = {0};
        patterns_fill(patterns, patterns->list[i].name, &effect, call->failure);
        writer_begin_map(call->result, NULL);
        writer_text(call->result, "pattern", patterns->list[i].name);
        writer_number(call->result, "duration", effect_length(&effect));
        writer_text(call->result, "pulses", patterns->list[i].text);
        writer_end(call->result);
    }
    writer_end(call->result);
    return true;
}

const struct method haptic_methods[] = {
    {"haptic.play", haptic_play, NEEDS_SESSION},
    {"haptic.stop", haptic_stop, NEEDS_SESSION},
    {"haptic.list", haptic_list, NEEDS_SESSION},
    {0},
};
