/*
 * The part of a method's declaration that says whether libinteract repeats its calls after a
 * reconnection, and how. The library keeps them in a saved session, which a new daemon gets.
 */
#pragma once

/* What a call does to the saved session. */
enum restore_how {
    HOW_NEVER,      /* it is not repeated */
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
enum restore_phase {
    PHASE_NONE,
    PHASE_ASSIGNMENT,
    PHASE_OPEN,
    PHASE_RELOAD,
    PHASE_SESSION,
    PHASE_AVATAR, /* after the scene, because these calls can name its nodes */
};

/* Which older calls a call makes needless. */
enum restore_replaces {
    REPLACES_ANY_ONCE_ACCEPTED, /* any call of its method, once the daemon has accepted it */
    REPLACES_SAME_PARAMETERS,
    REPLACES_SAME_PLAYER, /* which includes calls that name none */
    REPLACES_SAME_DEVICE, /* and calls about its parts */
    REPLACES_SAME_HAND,
    REPLACES_SAME_TARGET,     /* the same player, and the same interactor or none */
    REPLACES_COVERED_SETS,    /* calls that switch no set which it leaves alone */
    REPLACES_COVERED_RELOAD,  /* calls that load nothing which it leaves alone */
    REPLACES_COVERED_OUTPUTS, /* those outputs of older calls that it sets again */
};

enum scene_edit {
    SCENE_EDIT_SET_MESH,
    SCENE_EDIT_ADD,
    SCENE_EDIT_UPDATE,
    SCENE_EDIT_MOVE,
    SCENE_EDIT_REMOVE,
};

struct restore_rule {
    enum restore_how how;
    enum restore_when when;
    enum restore_phase phase;
    enum restore_replaces replaces;
    enum scene_edit scene_edit; /* with HOW_EDIT_SCENE */
    const char *cancels;        /* with HOW_CANCEL, the method of the older calls */
    const char *unsaved_value;  /* a member of the call's `values` that is never repeated */
};
