#include "settings.h"

#include <ctype.h>
#include <ini.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "name_limits.h"
#include "stock.h"
#include "utf8.h"

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

struct parser {
    struct settings *settings;
    const char *rest;
    int line;
    const char *section; /* NULL before the first, and after a broken header */
    int section_line;
};

char *setting_trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

void setting_lower(char *text)
{
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

static void complain(struct parser *parser, const char *cause)
{
    problems_add(&parser->settings->problems, parser->settings->file, parser->line, cause);
}

/* ";" starts a comment anywhere; "#" after a space, unless it starts a value such as #ff8800. */
static size_t comment_start(const char *line, size_t length)
{
    char previous_word_end = '\0';
    for (size_t i = 0; i < length; i++) {
        bool after_space = i == 0 || isspace((unsigned char)line[i - 1]);
        bool colour =
            previous_word_end == '=' && i + 1 < length && isxdigit((unsigned char)line[i + 1]);
        if (line[i] == ';' || (line[i] == '#' && after_space && !colour))
            return i;
        if (!isspace((unsigned char)line[i]))
            previous_word_end = line[i];
    }
    return length;
}

/* Whether the "#" there follows a value, or stands alone. */
static bool ends_value(const char *line, size_t at)
{
    const char *value = strchr(line, '=') + 1;
    return value + strspn(value, " \t") < line + at || strchr(" \t", line[at + 1]);
}

/* After the "=", a comment needs a space before it. */
static size_t free_comment_start(const char *line, size_t length)
{
    size_t start = comment_start(line, length);
    if (!memchr(line, '=', start))
        return start;
    while (start < length &&
           !(isspace((unsigned char)line[start - 1]) &&
             (line[start] == ';' || (line[start] == '#' && ends_value(line, start)))))
        start++;
    return start;
}

/* A no-break space becomes as many plain ones as it has bytes, so that all else keeps its place. */
static void copy_line(const char *line, size_t length, char out_copy[MAX_INI_LINE + 1])
{
    snprintf(out_copy, MAX_INI_LINE + 1, "%.*s", (int)length, line);
    for (char *pasted = out_copy; (pasted = strstr(pasted, NO_BREAK_SPACE));)
        memset(pasted, ' ', strlen(NO_BREAK_SPACE));
}

struct line_marks setting_mark_line(const char *line, size_t length)
{
    char copy[MAX_INI_LINE + 1];
    copy_line(line, length, copy);
    size_t comment = comment_start(copy, strlen(copy));
    size_t end = comment;
    while (end > 0 && isspace((unsigned char)copy[end - 1]))
        end--;
    return (struct line_marks){end, comment};
}

/* Headers are taken here because inih cuts a section's name at 49 bytes. */
static void enter_section(struct parser *parser, char *header)
{
    struct settings *settings = parser->settings;
    char *end = strchr(header, ']');
    parser->section = NULL;
    parser->section_line = parser->line;
    if (!end || end[1]) {
        complain(parser, "a section's header is its name between [ and ], on a line of its own");
        return;
    }
    *end = '\0';
    char *name = alloc_text(setting_trim(header + 1));
    setting_lower(name);
    settings->sections = array_reserve(settings->sections, &settings->section_capacity,
                                       settings->section_count + 1, sizeof *settings->sections);
    settings->sections[settings->section_count++] = (struct section){name, parser->line};
    parser->section = name;
}

/*
 * Hands inih one line, without its indentation and comment. A bad line is reported here and handed
 * on empty, because inih would only tell of the first.
 */
static char *read_line(char *out_line, int room, void *data)
{
    struct parser *parser = data;
    if (!*parser->rest)
        return NULL;
    const char *start = parser->rest;
    size_t length = strcspn(start, "\r\n");
    parser->rest += length;
    parser->rest += *parser->rest == '\r';
    parser->rest += *parser->rest == '\n';
    parser->line++;
    out_line[0] = '\0';

    char copy[MAX_INI_LINE + 1];
    if (length > MAX_INI_LINE) {
        complain(parser, "the line is longer than the limit of 4 KiB");
        return out_line;
    }
    copy_line(start, length, copy);
    bool free_values = parser->settings->free_values;
    copy[(free_values ? free_comment_start : comment_start)(copy, length)] = '\0';
    char *line = setting_trim(copy);

    if (utf8_valid_length(line, strlen(line)) != strlen(line))
        complain(parser, "the line is not UTF-8; save the file in that encoding");
    else if (line[0] == '[')
        enter_section(parser, line);
    else if (line[0] && (!strpbrk(line, "=:") || strchr("=:", line[0])))
        complain(parser, "expected \"key = value\" or \"[section]\"");
    else if (strlen(line) + 1 >= (size_t)room)
        complain(parser, "the line is longer than this system's inih library can read");
    else
        memcpy(out_line, line, strlen(line) + 1);
    return out_line;
}

static char *copy_unquoted(const char *value)
{
    size_t length = strlen(value);
    bool quoted =
        length >= 2 && strchr("\"'", value[0]) && strchr(value + 1, value[0]) == value + length - 1;
    return quoted ? alloc_format("%.*s", (int)length - 2, value + 1) : alloc_text(value);
}

static int add_line(void *data, const char *cut_section, const char *key, const char *value)
{
    struct parser *parser = data;
    struct settings *settings = parser->settings;
    if (!parser->section) {
        if (parser->section_line == 0)
            complain(parser, settings->free_values
                                 ? "the line needs a [section] above it"
                                 : "the line needs a section above it, such as [keyboard]");
        return true;
    }
    settings->lines = array_reserve(settings->lines, &settings->capacity, settings->count + 1,
                                    sizeof *settings->lines);
    struct setting *line = &settings->lines[settings->count++];
    *line = (struct setting){parser->section, alloc_text(key), copy_unquoted(value), parser->line,
                             parser->section_line};
    setting_lower(line->key);
    return true;
}

struct settings *settings_create(const char *file, const char *text)
{
    struct settings *settings = alloc_zeroed(1, sizeof *settings);
    settings->references = 1;
    settings->file = alloc_text(file);
    settings->text = alloc_text(text);
    return settings;
}

#ifdef HAVE_INI_MAX_LINE
__attribute__((constructor)) static void allow_long_lines(void)
{
    ini_max_line = MAX_INI_LINE + sizeof "\r\n";
}
#endif

void settings_read(struct settings *settings)
{
    if (settings->read)
        return;
    settings->read = true;
    struct parser parser = {.settings = settings, .rest = utf8_skip_bom(settings->text)};
    if (strlen(settings->text) > MAX_FILE_SIZE)
        problems_add(&settings->problems, settings->file, 1,
                     "the file is larger than the limit of 1 MiB");
    else
        ini_parse_stream(read_line, &parser, add_line, &parser);
}

struct settings *settings_parse(const char *file, const char *text)
{
    struct settings *settings = settings_create(file, text);
    settings_read(settings);
    return settings;
}

struct settings *settings_stock(const char *folder, const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct loaded {
        const struct stock_file *file;
        struct settings *settings;
    } * loaded;
    static size_t count;
    static size_t capacity;
    const struct stock_file *file = stock_find(folder, name);
    if (!file)
        return NULL;
    pthread_mutex_lock(&lock);
    size_t index = 0;
    while (index < count && loaded[index].file != file)
        index++;
    if (index == count) {
        loaded = array_reserve(loaded, &capacity, ++count, sizeof *loaded);
        loaded[index] = (struct loaded){file, settings_parse(file->file, file->text)};
    }
    struct settings *settings = loaded[index].settings;
    pthread_mutex_unlock(&lock);
    return settings;
}

struct settings *settings_ref(struct settings *settings)
{
    settings->references++;
    return settings;
}

void settings_unref(struct settings *settings)
{
    if (!settings || --settings->references > 0)
        return;
    for (size_t i = 0; i < settings->count; i++) {
        free(settings->lines[i].key);
        free(settings->lines[i].value);
    }
    for (size_t i = 0; i < settings->section_count; i++)
        free(settings->sections[i].name);
    free(settings->lines);
    free(settings->sections);
    problems_finish(&settings->problems);
    free(settings->text);
    free(settings->file);
    free(settings);
}

const struct setting *settings_find(const struct settings *settings, const char *section,
                                    const char *key)
{
    for (size_t i = settings->count; i-- > 0;) {
        const struct setting *line = &settings->lines[i];
        if (strcmp(line->key, key) == 0 && strcmp(line->section, section) == 0)
            return line;
    }
    return NULL;
}

bool setting_to_bool(const char *text, bool *out_bool, struct failure *failure)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *out_bool = i % 2;
            return true;
        }
    }
    return failure && fail(failure, FAILURE_INVALID, "\"%.128s\" is neither yes nor no", text);
}

bool setting_to_number(const char *text, double *out_number, struct failure *failure)
{
    char *end;
    *out_number = strtod(text, &end);
    if (end != text && !*end && isfinite(*out_number) && !strpbrk(text, "xX"))
        return true;
    return failure && fail(failure, FAILURE_INVALID, "\"%.128s\" is not a number%s", text,
                           *end == ',' ? "; write a decimal point, not a comma" : "");
}

/* A comma between two digits could be a decimal one, so it is refused rather than guessed at. */
bool setting_to_range(const char *text, double out_positions[3], size_t *out_count,
                      struct failure *failure)
{
    char *copy = alloc_text(text);
    bool valid = true;
    *out_count = 0;
    for (const char *comma = strstr(text, "0,"); comma; comma = strstr(comma + 1, "0,"))
        valid &= comma[2] < '0' || comma[2] > '9';
    for (char *rest = copy; valid && rest;) {
        double *position = &out_positions[*out_count];
        valid = (*out_count)++ < 3 &&
                setting_to_number(setting_trim(strsep(&rest, ",")), position, NULL) &&
                fabs(*position) <= 1;
    }
    free(copy);
    const double *at = out_positions;
    if (valid && *out_count >= 2 && at[0] != at[1] &&
        (*out_count == 2 || (at[1] - at[0]) * (at[2] - at[1]) > 0))
        return true;
    return fail(
        failure, FAILURE_INVALID,
        "a range is two positions from -1 to 1 (\"1, -0.9\": rest, full), or three in order "
        "(low, centre, high), with decimal points and a space after each comma");
}
