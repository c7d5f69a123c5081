#include "recording.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum {
    MAX_LINE = 64 << 20
};

static const double LONGEST_GAP = 86400; /* seconds; times since 1970 would tick for years */

bool recording_reject(struct recording *recording, const char *format, ...)
{
    char cause[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    recording->failed = true;
    return complain("%s:%ld: %s", recording->name, recording->line, cause);
}

/* getline() would take a file without line ends into memory whole. */
static bool read_line(struct recording *recording)
{
    recording->line++;
    for (size_t length = 0;; length++) {
        if (length == recording->capacity) {
            recording->capacity = length ? length * 2 : 4096;
            recording->text = checked(realloc(recording->text, recording->capacity));
        }
        int c = getc_unlocked(recording->file);
        if (c == EOF && ferror(recording->file))
            return recording_reject(recording, "%s", strerror(errno));
        if (c == EOF || c == '\n') {
            recording->text[length] = '\0';
            return c == '\n' || length > 0;
        }
        recording->text[length] = (char)c;
        if (c == '\0')
            return recording_reject(recording, "the line holds a NUL byte; save the file in UTF-8");
        if (length == MAX_LINE)
            return recording_reject(recording, "the line is longer than the limit of 64 MiB");
    }
}

static bool take_time(struct recording *recording, json_t *object)
{
    const json_t *member = json_object_get(object, "t");
    double time = json_number_value(member);
    if (!json_is_number(member))
        return recording_reject(recording, "the line needs \"t\", a number of seconds");
    if (time < recording->time)
        return recording_reject(recording, "\"t\" goes back from %.9g to %.9g", recording->time,
                                time);
    if (time - recording->time > LONGEST_GAP)
        return recording_reject(
            recording,
            "\"t\" leaps by more than the limit of %g s; it counts seconds from "
            "the start of the recording",
            LONGEST_GAP);
    recording->time = time;
    json_object_del(object, "t");
    return true;
}

static bool parse_line(struct recording *recording, const char *text)
{
    json_error_t syntax;
    json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    recording->parameters = object;
    if (!object)
        return recording_reject(recording, "column %d: %s; each line is one JSON object",
                                syntax.column, syntax.text);
    if (!json_is_object(object))
        return recording_reject(recording, "each line is one JSON object, not a list");
    if (!take_time(recording, object))
        return false;

    recording->method = json_incref(json_object_get(object, "call"));
    json_object_del(object, "call");
    bool is_only_time = !recording->method && json_object_size(object) == 0;
    if (!is_only_time && !json_is_string(recording->method))
        return recording_reject(recording, "the line needs \"call\", the name of a method");
    return true;
}

static void forget_line(struct recording *recording)
{
    json_decref(recording->method);
    json_decref(recording->parameters);
    recording->method = NULL;
    recording->parameters = NULL;
}

bool recording_next(struct recording *recording)
{
    static const char bom[] = "\xef\xbb\xbf";
    forget_line(recording);
    while (read_line(recording)) {
        const char *text = recording->text;
        if (starts_with(text, bom))
            text += strlen(bom);
        if (text[strspn(text, " \t\r")])
            return parse_line(recording, text);
    }
    return false;
}

void recording_finish(struct recording *recording)
{
    forget_line(recording);
    free(recording->text);
}
