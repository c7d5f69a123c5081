#include "user_mappings.h"

#include <stdlib.h>
#include <string.h>

#include "controller_db.h"
#include "mapping_words.h"

/* Places among a GUID's digits. Each word has four, with its low byte first. */
enum {
    WORD_DIGITS = 4,
    CHECKSUM = 4, /* of the device's name */
    AFTER_VENDOR = 12,
    VERSION = 24,
    GUID_DIGITS = 32,
};

static const char ZERO_WORD[] = "0000";

struct user_mapping {
    char guid[GUID_DIGITS + 1]; /* with the checksum of its "crc" field, if it has one */
    char *text;
};

/* From the worst to the best. */
enum fit {
    FIT_NONE,
    FIT_OTHER_VERSION,
    FIT_MODEL,
    FIT_MODEL_AND_NAME,
};

struct reading {
    struct user_mappings *mappings;
    void (*complain)(void *data, int line, const char *cause);
    void *data;
};

/* A condition is "hint:NAME:=DEFAULT" or "hint:!NAME:=DEFAULT". We go by places, not by labels. */
static bool meets_condition(const char *text)
{
    static const char labels[] = "SDL_GAMECONTROLLER_USE_BUTTON_LABELS";
    const char *hint = strstr(text, ",hint:");
    if (!hint)
        return true;
    hint += strlen(",hint:");
    bool is_negated = *hint == '!';
    hint += is_negated;
    const char *initial = hint + strcspn(hint, ":,");
    bool is_set = strncmp(initial, ":=1", strlen(":=1")) == 0;
    if (strncmp(hint, labels, strlen(labels)) == 0)
        is_set = false;
    return is_set != is_negated;
}

static void take_checksum(struct user_mapping *line)
{
    const char *field = strstr(line->text, ",crc:");
    if (!field)
        return;
    unsigned checksum = (uint16_t)strtoul(field + strlen(",crc:"), NULL, 16);
    char digits[WORD_DIGITS + 1];
    snprintf(digits, sizeof digits, "%02x%02x", checksum & 0xff, checksum >> 8);
    memcpy(line->guid + CHECKSUM, digits, WORD_DIGITS);
}

static void take(void *data, int number, const char *text)
{
    struct user_mappings *mappings = ((struct reading *)data)->mappings;
    if (strcspn(text, ",") != GUID_DIGITS || !meets_condition(text))
        return;
    if (mappings->count == mappings->capacity) {
        size_t capacity = 2 * mappings->capacity + 1;
        struct user_mapping *lines = reallocarray(mappings->lines, capacity, sizeof *lines);
        if (!lines)
            return;
        mappings->lines = lines;
        mappings->capacity = capacity;
    }
    struct user_mapping line = {.text = strdup(text)};
    if (!line.text)
        return;
    memcpy(line.guid, text, GUID_DIGITS);
    take_checksum(&line);
    mappings->lines[mappings->count++] = line;
}

static void pass_complaint(void *data, int line, const char *cause)
{
    const struct reading *reading = data;
    reading->complain(reading->data, line, cause);
}

void user_mappings_read(struct user_mappings *mappings, const char *text,
                        void (*complain)(void *data, int line, const char *cause), void *data)
{
    user_mappings_finish(mappings);
    FILE *file = fmemopen((char *)text, strlen(text), "r");
    if (!file)
        return;
    struct reading reading = {mappings, complain, data};
    controller_db_read(file, &(struct controller_db_reader){take, pass_complaint, &reading});
    fclose(file);
}

void user_mappings_finish(struct user_mappings *mappings)
{
    for (size_t i = 0; i < mappings->count; i++)
        free(mappings->lines[i].text);
    free(mappings->lines);
    *mappings = (struct user_mappings){0};
}

static bool share_word(const char *a, const char *b, size_t start)
{
    return memcmp(a + start, b + start, WORD_DIGITS) == 0;
}

static bool is_zero(const char *guid, size_t start)
{
    return memcmp(guid + start, ZERO_WORD, WORD_DIGITS) == 0;
}

static enum fit fit_of(const struct user_mapping *line, const char *guid)
{
    if (strlen(guid) != GUID_DIGITS)
        return FIT_NONE;
    for (size_t start = 0; start < GUID_DIGITS; start += WORD_DIGITS) {
        if (start != CHECKSUM && start != VERSION && !share_word(line->guid, guid, start))
            return FIT_NONE;
    }
    bool has_checksum = !is_zero(line->guid, CHECKSUM);
    if (has_checksum && !share_word(line->guid, guid, CHECKSUM))
        return FIT_NONE;
    if (share_word(line->guid, guid, VERSION))
        return has_checksum ? FIT_MODEL_AND_NAME : FIT_MODEL;
    /* A GUID without USB ids has a name in their place, and no version. */
    if (!is_zero(guid, AFTER_VENDOR) || strstr(line->text, MAPPING_TAUGHT))
        return FIT_NONE;
    return FIT_OTHER_VERSION;
}

/* SDL makes up a line for a pad that it does not know, and puts the name's checksum into it. */
static bool is_from_sdls_database(const char *line)
{
    return line && !strstr(line, ",crc:");
}

/* As in SDL, the last line for the very model counts, or else the first for another version. */
struct database_line user_mappings_choose(const struct user_mappings *mappings, const char *guid,
                                          const char *other_guid, const char *sdl_line)
{
    enum fit best = FIT_NONE;
    const char *text = NULL;
    for (size_t i = 0; i < mappings->count; i++) {
        enum fit fit = fit_of(&mappings->lines[i], guid);
        if (fit == FIT_NONE)
            fit = fit_of(&mappings->lines[i], other_guid);
        if (fit > best || (fit == best && fit >= FIT_MODEL)) {
            best = fit;
            text = mappings->lines[i].text;
        }
    }
    if (!text || (best == FIT_OTHER_VERSION && is_from_sdls_database(sdl_line)))
        return (struct database_line){.text = sdl_line};
    return (struct database_line){.text = text, .is_users_own = best >= FIT_MODEL};
}
