/* Playing, stopping and listing haptic effects. */
#include <assert.h>
#include <math.h>

#include "feedback.h"
#include "method_tables.h"

static bool read_field(struct call *call, struct pulse *pulse, const char *field,
                       const msgpack_object *object)
{
    if (!object || object->type == MSGPACK_OBJECT_NIL)
        return true;
    if (object->type == MSGPACK_OBJECT_STR) {
        char text[MAX_NAME];
        string_copy(object->via.str, text, sizeof text);
        return pulse_set(pulse, field, text, NAN, call->failure);
    }
    double number;
    if (!object_to_number(object, &number))
        number = NAN;
    return pulse_set(pulse, field, NULL, number, call->failure);
}

static bool is_map_of_fields(const msgpack_object *step)
{
    if (step->type != MSGPACK_OBJECT_MAP || step->via.map.size > MAX_PARAMETERS)
        return false;
    for (uint32_t i = 0; i < step->via.map.size; i++) {
        if (step->via.map.ptr[i].key.type != MSGPACK_OBJECT_STR)
            return false;
    }
    return true;
}

static bool read_step(struct call *call, struct effect *effect, const msgpack_object *step)
{
    if (!is_map_of_fields(step))
        return fail(call->failure, FAILURE_INVALID,
                    "each of \"sequence\" is a map with the parameters of a pulse");
    struct pulse *pulse = effect_add_step(effect, call->failure);
    assert(pulse); /* the method's declaration limits the sequence */
    for (uint32_t i = 0; i < step->via.map.size; i++) {
        char field[MAX_NAME];
        string_copy(step->via.map.ptr[i].key.via.str, field, sizeof field);
        if (!read_field(call, pulse, field, &step->via.map.ptr[i].val))
            return false;
    }
    return true;
}

static bool read_effect(struct call *call, struct effect *effect)
{
    for (size_t i = 0; i < PULSE_FIELD_COUNT; i++) {
        const char *field = pulse_field_names[i];
        if (!read_field(call, &effect->whole, field, parameters_object(call->parameters, field)))
            return false;
    }
    const msgpack_object_array *steps = parameters_list(call->parameters, "sequence");
    if (!steps)
        return true;
    if (steps->size == 0)
        return fail(call->failure, FAILURE_INVALID, "\"sequence\" needs at least one pulse");
    for (uint32_t i = 0; i < steps->size; i++) {
        if (!read_step(call, effect, &steps->ptr[i]))
            return false;
    }
    return true;
}

static bool haptic_play(struct call *call)
{
    struct player *player = call_player(call);
    struct effect effect = {0};
    if (!read_effect(call, &effect))
        return false;
    const char *pattern = parameters_text(call->parameters, "pattern");
    if (pattern && !patterns_fill(&player->config.patterns, pattern, &effect, call->failure))
        return false;
    if (!effect_complete(&effect, call->failure))
        return false;
    if (parameters_bool(call->parameters, "replace"))
        mixer_stop(&player->mixer, 0);
    writer_integer(call->result, NULL, session_play(call->session, player, &effect, call->now));
    return true;
}

static bool haptic_stop(struct call *call)
{
    struct session *session = call->session;
    int only = parameters_integer(call->parameters, "player");
    const msgpack_object *given = parameters_object(call->parameters, "id");
    int64_t id = 0;
    if (given && (!object_to_integer(given, &id) || id < 1))
        return fail(call->failure, FAILURE_INVALID, "\"id\" must be a result of haptic.play");
    if (id)
        only = feedback_player_of(id);
    for (int number = 1; number <= session->player_count; number++) {
        if (!only || number == only)
            session_stop_effect(session, session_player(session, number), id, call->now);
    }
    return true;
}

static bool haptic_list(struct call *call)
{
    const struct patterns *patterns = &call_player(call)->config.patterns;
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
    {"haptic.play", haptic_play},
    {"haptic.stop", haptic_stop},
    {"haptic.list", haptic_list},
    {0},
};
