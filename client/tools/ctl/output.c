#include "output.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "utf8.h"

enum {
    /* All that a double holds for certain, so that 0.1 prints as it was written. */
    PROGRAM_DIGITS = 15,
    PEOPLE_DIGITS = 4,
};

char *shell_word(const char *text)
{
    char *word = checked(malloc(strlen(text) * strlen("'\\''") + sizeof "''"));
    char *end = stpcpy(word, "'");
    for (const char *c = text; *c; c++) {
        if (*c == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *c;
    }
    stpcpy(end, "'");
    return word;
}

char *make_printable(char *text)
{
    utf8_make_printable(text);
    return text;
}

bool complain(const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    for (char *rest = message; rest;)
        fprintf(stderr, "interactctl: %s\n", make_printable(strsep(&rest, "\n")));
    return false;
}

void print_line(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    puts(make_printable(line));
}

void print_nothing(const json_t *result)
{
}

static size_t print_messages(const json_t *messages)
{
    fflush(stdout);
    for (size_t i = 0; i < json_array_size(messages); i++) {
        char *text = format_value(json_array_get(messages, i));
        fprintf(stderr, "%s\n", text);
        free(text);
    }
    return json_array_size(messages);
}

bool print_problems(const json_t *result)
{
    return print_messages(json_object_get(result, "problems")) > 0;
}

bool print_warnings(const json_t *result)
{
    return print_messages(json_object_get(result, "warnings")) > 0;
}

/* Returns the code point of a UTF-8 character of one, two or three bytes. */
static unsigned decode(const unsigned char *bytes, size_t length)
{
    if (length == 1)
        return bytes[0];
    unsigned code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3fU);
    return code;
}

/* Jansson escapes only the first 32 control characters, and JSON often goes to a terminal too. */
void print_json(FILE *stream, const json_t *json)
{
    char *text = checked(json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(PROGRAM_DIGITS)));
    for (const char *at = text; *at;) {
        size_t length = utf8_control_length(at);
        if (length == 0) {
            putc_unlocked(*at++, stream);
            continue;
        }
        fprintf(stream, "\\u%04x", decode((const unsigned char *)at, length));
        at += length;
    }
    fputc('\n', stream);
    free(text);
}

static void put_value(FILE *stream, const json_t *value)
{
    if (json_is_string(value)) {
        fputs(json_string_value(value), stream);
    } else if (json_is_real(value)) {
        double number = json_real_value(value);
        fprintf(stream, "%.*g", number > -1000 && number < 1000 ? PEOPLE_DIGITS : 9, number);
    } else if (json_is_array(value) && !json_is_object(json_array_get(value, 0))) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            if (i > 0)
                fputs(", ", stream);
            put_value(stream, json_array_get(value, i));
        }
    } else if (value) {
        json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(PEOPLE_DIGITS));
    }
}

static void put_happening(FILE *stream, const json_t *line)
{
    bool event = json_object_get(line, "event") != NULL;
    if (!event && json_object_get(line, "path")) {
        fprintf(stream, "player %d  %s = ", integer_at(line, "player"), member_text(line, "path"));
        put_value(stream, json_object_get(line, "value"));
        return;
    }
    const char *heading = event ? "event" : "call";
    fputs(member_text(line, heading), stream);
    for (void *at = json_object_iter((json_t *)line); at;
         at = json_object_iter_next((json_t *)line, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "t") != 0 && strcmp(key, heading) != 0) {
            fprintf(stream, "  %s: ", key);
            put_value(stream, json_object_iter_value(at));
        }
    }
}

static char *format_with(void (*put)(FILE *, const json_t *), const json_t *json)
{
    char *text = NULL;
    size_t size;
    FILE *stream = checked(open_memstream(&text, &size));
    put(stream, json);
    fclose(stream);
    return make_printable(checked(text));
}

char *format_value(const json_t *value)
{
    return format_with(put_value, value);
}

char *format_happening(const json_t *line)
{
    return format_with(put_happening, line);
}

void print_happening(const json_t *line, bool as_json)
{
    if (as_json) {
        print_json(stdout, line);
        return;
    }
    char *text = format_happening(line);
    printf("%8.3f  %s\n", number_at(line, "t"), text);
    free(text);
}
