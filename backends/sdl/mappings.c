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

/* SDL 2.26 numbers a lone Joy-Con's buttons as another driver than the kernel's own does. */
static const char *const corrections[] = {
    "050000007e0500000620000001800000,Nintendo Switch Joy-Con (L),a:b9,b:b8,x:b7,y:b10,start:b5,"
    "guide:b0,leftshoulder:b2,rightshoulder:b4,paddle2:b1,paddle4:b3,leftstick:b6,leftx:a1,lefty:"
    "a0~",
    "050000007e0500000720000001800000,Nintendo Switch Joy-Con (R),a:b1,b:b2,x:b0,y:b3,start:b8,"
    "guide:b9,leftshoulder:b4,rightshoulder:b6,paddle1:b5,paddle3:b7,leftstick:b10,leftx:a1~,lefty:"
    "a0",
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
    for (size_t i = 0; i < SDL_arraysize(corrections); i++)
        SDL_GameControllerAddMapping(corrections[i]);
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
