#include "mappings.h"

#include <SDL.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>

#include "utf8.h"

enum {
    GUID_LENGTH = 32,
    MAX_COMPLAINTS = 10,
};

/* Returns NULL, or what is wrong. SDL's own loader skips, in silence, a line without a platform. */
static const char *add_mapping(char *line)
{
    char *text = (char *)utf8_skip_bom(line);
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    if (!*text || *text == '#' ||
        (strcasestr(text, "platform:") && !strcasestr(text, "platform:Linux")))
        return NULL;
    if (strspn(text, "0123456789abcdefABCDEF") != GUID_LENGTH && strncmp(text, "xinput,", 7) != 0)
        return "a mapping starts with a GUID of 32 hexadecimal digits";
    return SDL_GameControllerAddMapping(text) < 0 ? SDL_GetError() : NULL;
}

void mappings_load(struct backend_host *host)
{
    if (!host->config_dir)
        return;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gamecontrollerdb.txt", host->config_dir);
    FILE *file = fopen(path, "re");
    if (!file) {
        if (errno != ENOENT)
            host->log(host, "cannot read %s: %s", path, strerror(errno));
        return;
    }
    char *line = NULL;
    size_t capacity = 0;
    for (int number = 1, complaints = 0; getline(&line, &capacity, file) >= 0; number++) {
        const char *problem = add_mapping(line);
        if (problem && complaints++ < MAX_COMPLAINTS)
            host->log(host, "%s:%d: %s", path, number, problem);
    }
    free(line);
    fclose(file);
}
