/* The handlers that every daemon has. A host gives them to its service. */
#pragma once

struct method;

/* Tables of methods, ended by NULL. */
extern const struct method *const core_methods[];
