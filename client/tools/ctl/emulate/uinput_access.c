#include "uinput_access.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "findings.h"
#include "output.h"

#define PROBLEM "cannot open " UINPUT_NODE ", which emulate needs for its virtual pads: %s"

static char *format_fix(int error)
{
    if (error == EACCES)
        return rule_fix("uinput", "your programs can then type and click for you");
    return rule_fix("uinput", "or, for a container, pass the device in");
}

void uinput_suggest_fix(void)
{
    if (access(UINPUT_NODE, R_OK | W_OK) == 0)
        return;
    char *fix = format_fix(errno);
    complain("fix: %s", fix);
    free(fix);
}

void examine_uinput(json_t *findings)
{
    if (access(UINPUT_NODE, R_OK | W_OK) == 0) {
        add_finding(findings, "emulate", LEVEL_OK, NULL, "virtual pads can be made");
        return;
    }
    int error = errno;
    char *fix = format_fix(error);
    add_finding(findings, "emulate", LEVEL_NOTE, fix, PROBLEM, strerror(error));
    free(fix);
}
