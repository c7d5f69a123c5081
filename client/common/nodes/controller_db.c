#include "controller_db.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "mapping_words.h"
#include "utf8.h"

enum {
    GUID_DIGITS = 32,
    MAX_LINE = 4096, /* bytes */
};

/* Each of these lists has a space on either side of every word. */
static const char NOTES[] = " platform crc hint type face sdk>= sdk<= ";
static const char OTHER_PLATFORMS[] = " windows mac macos android ios tvos freebsd openbsd netbsd ";

struct line {
    char clean[MAX_LINE + 2];
    char cause[256]; /* the first thing that is wrong with it; else empty */
    bool is_for_another_system;
};

static bool is_listed(const char *list, const char *word, size_t length)
{
    char padded[32];
    if (length + sizeof "  " > sizeof padded)
        return false;
    snprintf(padded, sizeof padded, " %.*s ", (int)length, word);
    return strcasestr(list, padded) != NULL;
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static void lower(char *text)
{
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

static void note_cause(struct line *line, const char *word, const char *cause)
{
    if (!*line->cause)
        snprintf(line->cause, sizeof line->cause, "\"%.64s\" %s", word, cause);
}

static void append(struct line *line, const char *text, const char *end)
{
    size_t used = strlen(line->clean);
    snprintf(line->clean + used, sizeof line->clean - used, "%s%s", text, end);
}

/* The platform is left out of the clean line, which is for this one. */
static void read_platform(struct line *line, const char *name)
{
    if (strcasecmp(name, "Linux") == 0)
        return;
    line->is_for_another_system = true;
    if (!is_listed(OTHER_PLATFORMS, name, strcspn(name, " ")))
        note_cause(line, name, "is no platform, so the line is left out; write platform:Linux");
    else
        line->cause[0] = '\0';
}

static void read_field(struct line *line, char *field)
{
    char *name = trim(strsep(&field, ":"));
    if (!field) {
        if (*name)
            note_cause(line, name, "needs a colon and a control, as in a:b0");
        return;
    }
    char *value = trim(field);
    lower(name);
    if (strcmp(name, "platform") == 0) {
        read_platform(line, value);
        return;
    }
    if (!is_listed(NOTES, name, strlen(name))) {
        lower(value);
        if (!mapping_is_part(name))
            note_cause(line, name, "is no part of a pad, such as a, dpup or leftx");
        else if (*value && !mapping_is_control(value))
            note_cause(line, value, "is no control, such as b0, a2 or h0.1");
    }
    append(line, name, ":");
    append(line, value, ",");
}

static bool is_guid(const char *text)
{
    if (strcmp(text, "xinput") == 0)
        return true;
    return strlen(text) == GUID_DIGITS && strspn(text, "0123456789abcdef") == GUID_DIGITS;
}

static void read_mapping(const struct controller_db_reader *reader, int number, char *text)
{
    struct line line = {0};
    char *guid = trim(strsep(&text, ","));
    lower(guid);
    append(&line, guid, ",");
    const char *name = "";
    if (text)
        name = trim(strsep(&text, ","));
    append(&line, name, ",");
    bool has_fields = text != NULL;
    while (text && !line.is_for_another_system)
        read_field(&line, strsep(&text, ","));

    if (!line.is_for_another_system && (!is_guid(guid) || !has_fields)) {
        reader->complain(reader->data, number,
                         "a mapping starts with a GUID of 32 hexadecimal digits, and then has a "
                         "name and its parts, with commas between them");
        return;
    }
    if (*line.cause)
        reader->complain(reader->data, number, line.cause);
    if (!line.is_for_another_system && reader->take)
        reader->take(reader->data, number, line.clean);
}

static void read_line(const struct controller_db_reader *reader, int number, char *text)
{
    static const char no_break_space[] = "\u00a0";
    for (char *at = strstr(text, no_break_space); at; at = strstr(at, no_break_space))
        memset(at, ' ', strlen(no_break_space));
    text = trim((char *)utf8_skip_bom(text));
    if (!*text || *text == '#')
        return;
    if (strlen(text) > MAX_LINE)
        reader->complain(reader->data, number, "the line is longer than the limit of 4 KiB");
    else
        read_mapping(reader, number, text);
}

void controller_db_read(FILE *file, const struct controller_db_reader *reader)
{
    char *text = NULL;
    size_t capacity = 0;
    for (int number = 1;; number++) {
        ssize_t length = getline(&text, &capacity, file);
        if (length < 0)
            break;
        if (strlen(text) < (size_t)length) {
            reader->complain(reader->data, number, "it holds NUL bytes; save it as text, in UTF-8");
            break;
        }
        for (char *rest = text; rest;)
            read_line(reader, number, strsep(&rest, "\r"));
    }
    free(text);
}
