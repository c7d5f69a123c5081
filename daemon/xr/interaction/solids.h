/*
 * What a player's body asks of the scene. A solid is a collider that it cannot go through: an
 * obstacle, ground, something to climb, or a control such as a door. Things that can be carried are
 * not solid, and nor is whatever hangs from one that the player carries.
 *
 * Points and directions are in the scene.
 */
#pragma once

#include "avatar.h"

/* Borrows the avatar. */
struct scene_filter solids_filter(const struct avatar *avatar);

bool solids_cast(const struct avatar *avatar, vec3s from, vec3s direction, float distance,
                 struct hit *out_hit);

/*
 * Returns how far a column gets on its way, sliding along what it meets. It neither rises nor sinks
 * along `up`, which may be zeros.
 */
vec3s solids_slide(const struct avatar *avatar, struct column column, vec3s way, vec3s up);

/* True if the edge of a solid is under a foot that stands at this point, as on a grating. */
bool solids_bear_foot(const struct avatar *avatar, vec3s foot, vec3s up);

/* True if the player could stand on this point without their head in or beyond a solid. */
bool solids_leave_room(const struct avatar *avatar, vec3s ground, vec3s up);
