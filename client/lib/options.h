/* The inside of interact_options: what a game chooses before it connects. */
#pragma once

#include "interact.h"

enum option_text {
    TEXT_APP,
    TEXT_NAME,
    TEXT_SCRIPT,
    TEXT_SCRIPT_NAME,
    TEXT_BINDINGS,
    TEXT_BINDINGS_NAME,
    TEXT_STOCK,
    TEXT_SOCKET,
    TEXT_DAEMON_PATH,
    TEXT_COUNT,
};

struct interact_options {
    char *texts[TEXT_COUNT]; /* NULL where not set */
    int players;
    interact_assign assign;
    bool focused;
    bool manual_clock;
    bool profiles;
    bool profiles_set;
    bool remembered;
    bool change_events;
    bool private_daemon;
    int descriptor; /* -1 unless set */
    double timeout;
    bool failed; /* memory ran out in a setter */
};

/* Returns the parameters of session.open, or NULL without memory. */
interact_data *options_to_parameters(const interact_options *options);

/* Fails for NULL, after a setter has run out of memory, and for values that cannot be sent. */
bool options_check(const interact_options *options, interact_error **out_error);

/* Fails unless both texts are UTF-8. The writer would replace bad bytes, which changes a script. */
bool texts_check(const char *script, const char *script_name, const char *bindings,
                 const char *bindings_name, interact_error **out_error);
