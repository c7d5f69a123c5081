#include "display.h"

#include <limits.h>

#include "alloc.h"
#include "name_limits.h"

#define DISPLAY "DISPLAY="
#define AUTHORITY "XAUTHORITY="

/* The environment points at these, which only the loop's thread reads past their names. */
static char display[sizeof DISPLAY + MAX_NAME] = DISPLAY;
static char authority_file[sizeof AUTHORITY + PATH_MAX] = AUTHORITY;

static bool assign(char *entry, size_t size, const char *text)
{
    char *value = strchr(entry, '=') + 1;
    bool changed = strcmp(value, text) != 0;
    snprintf(value, size - (size_t)(value - entry), "%s", text);
    return changed;
}

static bool assign_both(const char *name, const char *authority)
{
    const char *home = getenv("HOME");
    char *usual = alloc_format("%s/.Xauthority", home ? home : "");
    bool changed = assign(display, sizeof display, name ? name : "");
    changed |= assign(authority_file, sizeof authority_file, authority ? authority : usual);
    free(usual);
    return changed;
}

void display_init(void)
{
    assign_both(getenv("DISPLAY"), getenv("XAUTHORITY"));
    putenv(display);
    putenv(authority_file);
}

bool display_set(const char *name, const char *authority)
{
    return name[0] == ':' && assign_both(name, authority);
}
