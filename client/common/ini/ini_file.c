#include "ini_file.h"

#include <assert.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "name_limits.h"
#include "utf8.h"

struct parser {
    struct ini_file *ini;
    int line;
    const char *section; /* NULL before the first header, and after a damaged one */
    int section_line;
    bool follows_blank_line;
};

/* ";" starts a comment anywhere; "#" after a space, unless it starts a value such as #ff8800. */
static size_t comment_start(const char *line, size_t length)
{
    char previous_word_end = '\0';
    for (size_t i = 0; i < length; i++) {
        bool after_space = i == 0 || ascii_is_space(line[i - 1]);
        bool starts_value = previous_word_end == '=';
        bool is_colour = starts_value && ascii_is_hex_digit(line[i + 1]);
        if (line[i] == ';' || (line[i] == '#' && after_space && !is_colour))
            return i;
        if (!ascii_is_space(line[i]))
            previous_word_end = line[i];
    }
    return length;
}

/* True if the "#" there follows a value, or stands alone. */
static bool ends_value(const char *line, size_t at)
{
    const char *value = strchr(line, '=') + 1;
    return value + strspn(value, " \t") < line + at || strchr(" \t", line[at + 1]);
}

/* In a file with free values, a comment after the "=" needs a space before it. */
static size_t free_comment_start(const char *line, size_t length)
{
    size_t start = comment_start(line, length);
    if (!memchr(line, '=', start))
        return start;
    for (; start < length; start++) {
        if (!ascii_is_space(line[start - 1]))
            continue;
        if (line[start] == ';' || (line[start] == '#' && ends_value(line, start)))
            break;
    }
    return start;
}

/* Any kind of space becomes as many plain ones as it has bytes, so offsets stay the same. */
static void copy_keeping_offsets(const char *line, size_t length, char out_copy[MAX_INI_LINE + 1])
{
    snprintf(out_copy, MAX_INI_LINE + 1, "%.*s", (int)length, line);
    for (char *at = out_copy; *at; at++)
        memset(at, ' ', ini_space_length(at));
}

struct line_marks ini_mark_line(const char *line, size_t length)
{
    char copy[MAX_INI_LINE + 1] = "";
    copy_keeping_offsets(line, length, copy);
    size_t comment = comment_start(copy, strlen(copy));
    size_t end = comment;
    while (end > 0 && ascii_is_space(copy[end - 1]))
        end--;
    return (struct line_marks){end, comment};
}

/* Here any kind of space becomes a single plain one. What is past the limit is cut off. */
static void copy_line(const char *line, size_t length, char out_copy[MAX_INI_LINE + 1])
{
    size_t used = 0;
    for (const char *at = line; at < line + length && used < MAX_INI_LINE;) {
        size_t space = ini_space_length(at);
        if (space > 1) {
            out_copy[used++] = ' ';
            at += space;
        } else {
            out_copy[used++] = *at++;
        }
    }
    out_copy[used] = '\0';
}

/* Turns an offset in the copy of a line into one in the line itself. */
static size_t original_offset(const char *line, size_t offset)
{
    const char *at = line;
    for (; offset > 0; offset--) {
        size_t space = ini_space_length(at);
        if (space > 0)
            at += space;
        else
            at++;
    }
    return (size_t)(at - line);
}

struct line_span ini_locate(const char *line, size_t length, const char *end_of_value)
{
    char copy[MAX_INI_LINE + 1] = "";
    copy_line(line, length, copy);
    size_t wanted = strlen(end_of_value);
    size_t end = comment_start(copy, strlen(copy));
    while (end > wanted && strncmp(copy + end - wanted, end_of_value, wanted) != 0)
        end--;
    assert(end >= wanted);
    return (struct line_span){original_offset(line, end - wanted), original_offset(line, end)};
}

static void complain(struct parser *parser, const char *cause)
{
    problems_add(&parser->ini->problems, parser->ini->file, parser->line, cause);
    if (parser->section)
        parser->ini->sections[parser->ini->section_count - 1].has_unread_line = true;
}

/* True if the line is a header, or was probably meant as one: "gamepad]" or "(gamepad)". */
static bool is_meant_as_header(const struct parser *parser, const char *line)
{
    size_t key_length = strcspn(line, "=");
    if (*line == '[' || (memchr(line, ']', key_length) && !memchr(line, '[', key_length)))
        return true;
    if (strpbrk(line, "=:"))
        return false;
    bool is_one_word = *line && !strpbrk(line, " \t");
    return strpbrk(line, "[(){}<>") || (is_one_word && parser->follows_blank_line);
}

static void enter_section(struct parser *parser, char *header)
{
    struct ini_file *ini = parser->ini;
    char *end = strchr(header, ']');
    if (*header != '[' || !end || end[1]) {
        complain(parser, "a section's header is its name between [ and ], on a line of its own; "
                         "the lines under this one are left out");
        return;
    }
    *end = '\0';
    char *name = alloc_text(header + 1);
    ini_join_spaces(name);
    ini_lower(name);
    ini->sections = array_reserve(ini->sections, &ini->section_capacity, ini->section_count + 1,
                                  sizeof *ini->sections);
    ini->sections[ini->section_count++] = (struct ini_section){.name = name, .line = parser->line};
    parser->section = name;
}

static void add_line(struct parser *parser, char *text)
{
    struct ini_file *ini = parser->ini;
    char *sign = strpbrk(text, "=:");
    if (!sign || sign == text) {
        complain(parser, "expected \"key = value\" or \"[section]\"");
        return;
    }
    if (parser->section_line == 0) {
        complain(parser, "the line needs a section above it, whose name stands between [ and ]");
        return;
    }
    if (!parser->section)
        return;

    *sign = '\0';
    ini_lower(text);
    ini->lines = array_reserve(ini->lines, &ini->capacity, ini->count + 1, sizeof *ini->lines);
    ini->lines[ini->count++] = (struct ini_line){
        .section = parser->section,
        .key = alloc_text(ini_unquote(ini_trim(text))),
        .value = alloc_text(ini_unquote(ini_trim(sign + 1))),
        .line = parser->line,
        .section_line = parser->section_line,
    };
}

static void read_line(struct parser *parser, const char *start, size_t length)
{
    char copy[MAX_INI_LINE + 1] = "";
    copy_line(start, length, copy);
    if (parser->ini->free_values)
        copy[free_comment_start(copy, strlen(copy))] = '\0';
    else
        copy[comment_start(copy, strlen(copy))] = '\0';
    char *line = ini_trim(copy);

    /* The lines under a header that cannot be read must not go to the section before it. */
    bool is_header = is_meant_as_header(parser, line);
    if (is_header) {
        parser->section = NULL;
        parser->section_line = parser->line;
    }
    parser->follows_blank_line = !*line;

    if (length > MAX_INI_LINE)
        complain(parser, "the line is longer than the limit of 4 KiB");
    else if (utf8_valid_length(line, strlen(line)) != strlen(line))
        complain(parser, "the line is not UTF-8; save the file in that encoding");
    else if (is_header)
        enter_section(parser, line);
    else if (*line)
        add_line(parser, line);
}

static int compare_keys(const struct ini_line *a, const struct ini_line *b)
{
    int order = strcmp(a->key, b->key);
    if (order != 0 || a->section == b->section)
        return order;
    return strcmp(a->section, b->section);
}

static int compare_lines(const void *first, const void *second)
{
    const struct ini_line *a = *(struct ini_line *const *)first;
    const struct ini_line *b = *(struct ini_line *const *)second;
    int order = compare_keys(a, b);
    if (order != 0)
        return order;
    return a->line - b->line;
}

static void find_repeated_keys(struct ini_file *ini)
{
    struct ini_line **sorted = alloc_zeroed(ini->count, sizeof(struct ini_line *));
    for (size_t i = 0; i < ini->count; i++)
        sorted[i] = &ini->lines[i];
    qsort(sorted, ini->count, sizeof(struct ini_line *), compare_lines);
    for (size_t first = 0, i = 1; i < ini->count; i++) {
        if (compare_keys(sorted[first], sorted[i]) == 0)
            sorted[i]->earlier_line = sorted[first]->line;
        else
            first = i;
    }
    free(sorted);
}

struct ini_file *ini_create(const char *file, const char *text)
{
    struct ini_file *ini = alloc_zeroed(1, sizeof *ini);
    ini->references = 1;
    ini->file = alloc_text(file);
    ini->text = alloc_text(text);
    return ini;
}

void ini_read(struct ini_file *ini)
{
    if (ini->read)
        return;
    ini->read = true;
    if (strlen(ini->text) > MAX_FILE_SIZE) {
        problems_add(&ini->problems, ini->file, 1, "the file is larger than the limit of 1 MiB");
        return;
    }
    struct parser parser = {.ini = ini, .follows_blank_line = true};
    for (const char *rest = utf8_skip_bom(ini->text); *rest;) {
        size_t length = strcspn(rest, "\r\n");
        parser.line++;
        read_line(&parser, rest, length);
        rest += length;
        if (*rest == '\r')
            rest++;
        if (*rest == '\n')
            rest++;
    }
    find_repeated_keys(ini);
}

struct ini_file *ini_parse(const char *file, const char *text)
{
    struct ini_file *ini = ini_create(file, text);
    ini_read(ini);
    return ini;
}

struct ini_file *ini_ref(struct ini_file *ini)
{
    assert(ini->references > 0);
    ini->references++;
    return ini;
}

void ini_unref(struct ini_file *ini)
{
    if (!ini || --ini->references > 0)
        return;
    for (size_t i = 0; i < ini->count; i++) {
        free(ini->lines[i].key);
        free(ini->lines[i].value);
    }
    for (size_t i = 0; i < ini->section_count; i++)
        free(ini->sections[i].name);
    free(ini->lines);
    free(ini->sections);
    problems_finish(&ini->problems);
    free(ini->text);
    free(ini->file);
    free(ini);
}

const struct ini_line *ini_find(const struct ini_file *ini, const char *section, const char *key)
{
    for (size_t i = ini->count; i-- > 0;) {
        const struct ini_line *line = &ini->lines[i];
        if (strcmp(line->key, key) == 0 && strcmp(line->section, section) == 0)
            return line;
    }
    return NULL;
}

bool ini_check_unique(const struct ini_line *line, struct failure *failure)
{
    if (!line->earlier_line)
        return true;
    return fail(failure, FAILURE_INVALID, "line %d has this key too; keep one of the two",
                line->earlier_line);
}

const char *ini_section_name(const char *section, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(section, word, length) != 0)
        return NULL;
    if (section[length] == ' ')
        return section + length + 1;
    if (section[length])
        return NULL;
    return "";
}
