/* The part of a call that works out a view of bindings. That is slow, so it runs off the loop. */
#pragma once

#include "binding_view.h"
#include "call.h"

struct inquiry;

/* It finds the view loaded, and writes the result or fails. */
typedef void inquiry_work(struct inquiry *inquiry);

/* Back on the loop, unless the work has failed. */
typedef bool inquiry_sequel(struct call *call, struct inquiry *inquiry);

struct inquiry {
    struct errand errand;
    inquiry_work *work;
    inquiry_sequel *sequel; /* may be NULL */
    char *texts[3];         /* copies of the call's own */
    const struct session_host *host;
    struct binding_view view;
    struct edit edit;
    struct ini_file *unsaved; /* with the edit made, for a scope that is not saved */
    struct writer result;
    struct failure failure;
};

/* Reads "app", "profile" and "player". It checks the parameters too, so it comes last. */
bool call_read_scope(struct call *call, struct binding_scope *out_scope);

/* The call ends when the inquiry does. NULL among the texts becomes "". */
void call_inquire(struct call *call, const struct binding_scope *scope, const char *const texts[3],
                  inquiry_work *work, inquiry_sequel *sequel);
