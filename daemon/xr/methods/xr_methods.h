/* The handlers that XR adds. A host gives them to its service along with the stage. */
#pragma once

struct method;

/* Tables of methods, ended by NULL. */
extern const struct method *const xr_methods[];
