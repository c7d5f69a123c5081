/* What has become of a call that was to be saved. Unless it is SAVE_DONE, nothing has changed. */
#pragma once

enum save_result {
    SAVE_DONE,
    SAVE_NO_MEMORY,

    /* With these, the call has a mistake for which a daemon would refuse it too. */
    SAVE_BAD_ID,
    SAVE_ID_TAKEN,
    SAVE_NO_NODE,
    SAVE_NO_PARENT,
    SAVE_NO_MESH,
    SAVE_OWN_ANCESTOR,
    SAVE_BAD_POSE,
    SAVE_BAD_MOVE,
    SAVE_BAD_MESH,
};
