/*
 * Says for each method of the protocol whether the library repeats it after a reconnection, and
 * how. The table is in rules.c.
 */
#pragma once

#include "reader.h"

struct saved_call;
struct saved_scene;

/* What a call does to the saved session. */
enum restore_how {
    HOW_REPEAT,     /* it is saved, and the older calls that it replaces are forgotten */
    HOW_MERGE,      /* its keys go over those of the older call that it replaces */
    HOW_CANCEL,     /* it only makes older calls be forgotten */
    HOW_SET_FOCUS,  /* only its `focused` is remembered */
    HOW_EDIT_SCENE, /* it changes the saved scene */
    HOW_RESEND,     /* it is a report, which is sent again only if no daemon has answered it */
};

/* When a call has that effect. */
enum restore_when {
    /* At once; or, if the game waits for the response, as soon as the call has succeeded. */
    WHEN_SENT,
    /*
     * The call always goes out as a request, and has no effect if it is refused. The daemon must
     * answer these methods in the order in which they were sent.
     */
    WHEN_ANSWERED,
};

/* Where a saved call goes among those that a new daemon gets, in that order. */
enum restore_stage {
    STAGE_NONE,
    STAGE_ASSIGNMENT,
    STAGE_OPEN,
    STAGE_RELOAD,
    STAGE_SESSION,
    STAGE_AVATAR, /* after the scene, because these calls can name its nodes */
};

struct restore_rule {
    const char *method;
    enum restore_how how;
    enum restore_when when;
    enum restore_stage stage;

    /* True if the older call is no longer needed. It may also trim the older call. */
    bool (*replaces)(const struct saved_call *newer, struct saved_call *older);

    const char *cancels;       /* with HOW_CANCEL, the method of the older calls */
    const char *unsaved_value; /* a member of the call's `values` that is never repeated */
    bool (*edit_scene)(struct saved_scene *scene, const msgpack_object *parameters);
};

/* Returns NULL for a method that is not repeated. */
const struct restore_rule *restore_rule_find(const char *method);
