#include "object.h"

#include "handles.h"

static const enum object_kind kinds[ROLE_COUNT] = {
    [ROLE_PANEL] = OBJECT_PANEL, [ROLE_CLIMB] = OBJECT_CLIMB};

static bool find_control(struct controls *controls, node_id collider, enum object_kind *out_kind)
{
    struct linkage linkage;
    if (!handles_find(controls, collider, &linkage))
        return false;
    *out_kind = OBJECT_CONTROL;
    if (linkage.count > 0 && linkage.controls[0]->type == CONTROL_BUTTON)
        *out_kind = OBJECT_BUTTON;
    return true;
}

bool object_find(const struct avatar *avatar, node_id collider, struct object *out_object)
{
    const struct scene *scene = avatar->context.scene;
    struct controls *controls = avatar->context.controls;
    struct object object = {.id = collider, .state = scene_find(scene, collider, NULL)};
    if (!object.state)
        return false;
    /* A whole needs no shape of its own. */
    if (!controls_role_of(controls, collider, object.state, &object.role) && !object.state->whole)
        return false;
    if (object.role != ROLE_INTERACTABLE || !find_control(controls, collider, &object.kind)) {
        object.id = scene_whole_of(scene, collider);
        if (object.id != collider)
            object.state = scene_find(scene, object.id, NULL);
        object.role = object.state->role;
        object.kind = kinds[object.role];
    }
    *out_object = object;
    return true;
}

bool object_is_visible(const struct interactor *interactor, const struct object *object)
{
    uint32_t layers = (uint32_t)keys_number(&interactor->keys, KEY_LAYERS);
    unsigned roles = (unsigned)keys_number(&interactor->keys, KEY_ROLES);
    return (object->state->layers & layers) && (roles >> object->role & 1);
}

bool object_is_selectable(const struct interactor *interactor, const struct object *object)
{
    if (object->role == ROLE_OBSTACLE || object->role == ROLE_TELEPORT)
        return false;
    return object_is_visible(interactor, object);
}

bool object_is_carried(const struct avatar *avatar, node_id id)
{
    for (size_t i = 0; i < avatar->interactor_count; i++) {
        const struct hold *hold = &avatar->interactors[i]->hold;
        if (hold->id && hold->kind == HOLD_CARRY &&
            scene_is_within(avatar->context.scene, id, hold->id))
            return true;
    }
    return false;
}

static bool is_of_object(void *data, node_id id, const struct node_state *state)
{
    const struct object_filter *object = data;
    return id == object->id || scene_whole_of(object->scene, id) == object->id;
}

struct scene_filter object_only(struct object_filter *object)
{
    return (struct scene_filter){
        .layers = UINT32_MAX, .accepts = is_of_object, .data = object, .stand_ins = true};
}
