/*
 * An object is what a collider is to interactors: the node itself, or the whole that it is a part
 * of. Its role and its limits are the ones that count.
 */
#pragma once

#include "interactor.h"

struct object {
    node_id id;
    const struct node_state *state; /* valid until the scene changes */
    enum role role;
    enum object_kind kind;
};

/* Returns false if the node is gone, or is one that interactors ignore. */
bool object_find(const struct avatar *avatar, node_id collider, struct object *out_object);

/* Whether the interactor's layers and roles let it see the object. */
bool object_is_visible(const struct interactor *interactor, const struct object *object);

/* Whether it is visible, and is something to select rather than to stand on or to be blocked by. */
bool object_is_selectable(const struct interactor *interactor, const struct object *object);

/* Whether one of the player's hands carries the node. */
bool object_is_carried(const struct avatar *avatar, node_id id);

struct object_filter {
    const struct scene *scene;
    node_id id;
};

/* Returns a filter that passes only the colliders of one object. It borrows its argument. */
struct scene_filter object_only(struct object_filter *object);
