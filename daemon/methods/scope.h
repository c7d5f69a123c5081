/* Works out whose bindings a call is about, and in which game. */
#pragma once

#include "binding_view.h"
#include "call.h"

/* Reads the parameters "app", "profile" and "player". Fails for what the caller may not name. */
bool call_read_scope(struct call *call, struct binding_scope *out_scope);
