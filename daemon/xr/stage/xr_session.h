/* What the players of a session share in XR: the scene, and the controls in it. */
#pragma once

#include "xr_state.h"

/* Call after each change of the scene, so that the controls and the players' avatars follow it. */
void xr_session_follow_scene(struct xr_session *xr);

/* Call after anything has been asked of the controls. It sends their changes, and plans a tick. */
void xr_session_follow_controls(struct xr_session *xr);

/*
 * Lends the scene to a job that changes it. Avatars and controls wait until it is back. A session
 * that ends meanwhile leaves it to the borrower. Returns NULL if it cannot be spared just now.
 */
struct scene *xr_session_lend_scene(struct xr_session *xr);
void xr_session_take_scene_back(struct xr_session *xr);

/* Advances the controls if their tick is overdue. Otherwise, loans in a row could keep it off. */
void xr_session_catch_up_controls(struct xr_session *xr);

/* These are hooks that stage.h describes. */
void xr_session_init(struct session *session);
void xr_session_finish(struct session *session);
nanoseconds xr_session_next_due(const struct session *session);
void xr_session_advance(struct session *session);
bool xr_session_is_busy(const struct session *session);
void xr_session_follow_watches(struct session *session);
void xr_session_follow_step(struct session *session, struct player *player);
bool xr_session_path_lasts(const struct session *session, const struct path *path);
enum value_type xr_session_type_of_absent_path(const char *name);
void xr_session_prepare_listing(struct path_tree *tree, const char *prefix);
