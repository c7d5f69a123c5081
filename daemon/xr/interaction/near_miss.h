/* Forgives a ray that passes a thing by a few degrees, since a hand shakes by as much. */
#pragma once

#include "interactor.h"

/*
 * Finds the collider that the interactor's straight ray comes nearest to, within its cone. It must
 * pass the first filter, and nothing that passes the second may hide it. The hit says where the ray
 * has ended, and is replaced only if this returns true.
 */
bool near_miss_find(const struct avatar *avatar, const struct interactor *interactor,
                    const struct scene_filter *wanted, const struct scene_filter *hiding,
                    struct hit *hit);
