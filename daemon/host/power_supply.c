#include "power_supply.h"

#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include "alloc.h"
#include "ascii.h"

enum {
    MAX_WORD = 32
};

static const double LOWEST_LEVEL = 0.01; /* since 0 says that nothing is known */

/* Gives "" for an attribute that is missing, or that the device does not answer. */
static void read_word(const char *folder, const char *name, char out_word[MAX_WORD])
{
    memset(out_word, 0, MAX_WORD);
    char *path = alloc_format("%s/%s", folder, name);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (fd < 0)
        return;
    if (read(fd, out_word, MAX_WORD - 1) > 0)
        out_word[strcspn(out_word, "\n")] = '\0';
    close(fd);
}

static bool has_word(const char *folder, const char *name, const char *wanted)
{
    char word[MAX_WORD];
    read_word(folder, name, word);
    return strcmp(word, wanted) == 0;
}

char *power_supply_find(const char *node)
{
    const char *name = strrchr(node, '/');
    if (!name)
        return NULL;
    char *pattern;
    if (ascii_case_starts_with(name, "/hidraw"))
        pattern = alloc_format("/sys/class/hidraw%s/device/power_supply/*", name);
    else
        pattern = alloc_format("/sys/class/input%s/device/device/power_supply/*", name);
    glob_t found;
    char *folder = NULL;
    if (glob(pattern, 0, NULL, &found) == 0)
        folder = alloc_text(found.gl_pathv[0]);
    globfree(&found);
    free(pattern);
    return folder;
}

static double read_level(const char *folder)
{
    static const struct {
        const char *word;
        double level;
    } steps[] = {{"Critical", 0.05}, {"Low", 0.2}, {"Normal", 0.55}, {"High", 0.8}, {"Full", 1}};
    char word[MAX_WORD];
    read_word(folder, "capacity", word);
    if (ascii_is_digit(*word))
        return fmin(fmax((double)strtol(word, NULL, 10) / 100, LOWEST_LEVEL), 1);
    read_word(folder, "capacity_level", word);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (strcmp(word, steps[i].word) == 0)
            return steps[i].level;
    }
    return 0;
}

/* The chip behind a laptop's keyboard may have the laptop's own battery too. */
struct battery_state power_supply_read(const char *folder)
{
    if (!has_word(folder, "scope", "Device") || has_word(folder, "present", "0"))
        return (struct battery_state){0};
    double level = read_level(folder);
    if (level == 0)
        return (struct battery_state){0};
    char status[MAX_WORD];
    read_word(folder, "status", status);
    /* Drivers say this of a device that has not told them yet. */
    if (level == LOWEST_LEVEL && strcmp(status, "Unknown") == 0)
        return (struct battery_state){0};
    return (struct battery_state){level, strcmp(status, "Charging") == 0};
}
