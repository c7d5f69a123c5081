#include "forces.h"

#include <math.h>
#include <string.h>

enum {
    EFFECT_MILLISECONDS = 500, /* after which a daemon that hangs has let go of the wheel */
    TO_THE_LEFT = 0x4000,      /* drivers take only this part of a direction */
};

static const struct {
    const char *output;
    uint16_t type;
} kinds[FORCE_COUNT] = {
    [SLOT_FORCE] = {"force", FF_CONSTANT},
    [SLOT_SPRING] = {"spring", FF_SPRING},
    [SLOT_DAMPER] = {"damper", FF_DAMPER},
};

bool forces_are_possible(const struct input_node *node)
{
    for (size_t slot = 0; slot < FORCE_COUNT; slot++) {
        if (input_node_can_play(node, kinds[slot].type))
            return true;
    }
    return false;
}

void forces_init(struct forces *forces, const struct input_node *node, double gain,
                 struct device_info *info)
{
    *forces = (struct forces){.node = node, .gain = gain};
    info->outputs = forces->names;
    if (gain == 0)
        return;
    for (size_t slot = 0; slot < FORCE_COUNT; slot++) {
        if (input_node_can_play(node, kinds[slot].type))
            forces->names[info->output_count++] = kinds[slot].output;
    }
}

void forces_finish(const struct forces *forces)
{
    for (enum effect_slot slot = 0; slot <= SLOT_DAMPER; slot++)
        effects_set(forces->node->effects, slot, NULL);
}

/* A negative gain is for a driver that pushes the wrong way. A spring must still pull inwards. */
static struct ff_effect make_effect(uint16_t type, double level, double gain)
{
    struct ff_effect effect = {
        .type = type, .direction = TO_THE_LEFT, .replay.length = EFFECT_MILLISECONDS};
    if (type == FF_CONSTANT) {
        effect.u.constant.level = (int16_t)lround(-level * INT16_MAX * gain);
        return effect;
    }
    int16_t stiffness = (int16_t)lround(level * INT16_MAX * fabs(gain));
    uint16_t most = (uint16_t)lround(UINT16_MAX * fabs(gain));
    effect.u.condition[0] = (struct ff_condition_effect){
        .right_saturation = most,
        .left_saturation = most,
        .right_coeff = stiffness,
        .left_coeff = stiffness,
    };
    return effect;
}

void forces_set(const struct forces *forces, const char *output, double level)
{
    for (enum effect_slot slot = 0; slot <= SLOT_DAMPER; slot++) {
        if (strcmp(output, kinds[slot].output) != 0)
            continue;
        if (level == 0) {
            effects_set(forces->node->effects, slot, NULL);
            continue;
        }
        struct ff_effect effect = make_effect(kinds[slot].type, level, forces->gain);
        effects_set(forces->node->effects, slot, &effect);
    }
}
