#include "session_names.h"

#include "session.h"

const char *const assign_names[] = {[ASSIGN_AUTO] = "auto",
                                    [ASSIGN_JOIN] = "join",
                                    [ASSIGN_MANUAL] = "manual",
                                    [ASSIGN_SPREAD] = "spread",
                                    NULL};
const char *const clock_names[] = {"real", "manual", NULL};
