#include "path_mentions.h"

#include <string.h>

#include "actions.h"
#include "alloc.h"

static const char TEST_FUNCTION[] = "has_action";

struct scanner {
    const char *at;
    int line;
    bool is_in_test; /* only spaces and a bracket have come since the name of the test function */
    struct path_mentions *mentions;
};

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A line ends with LF, CRLF or CR. */
static void advance(struct scanner *scanner)
{
    char passed = *scanner->at++;
    if (passed == '\n' || (passed == '\r' && *scanner->at != '\n'))
        scanner->line++;
}

/* True for "[[", "[=[" and so on, or the same with the other bracket. It counts the signs. */
static bool is_long_bracket(const char *text, char bracket, size_t *out_level)
{
    if (*text != bracket)
        return false;
    *out_level = strspn(text + 1, "=");
    return text[1 + *out_level] == bracket;
}

/* Returns false, and stays where it is, unless a long string starts here. */
static bool skip_long_string(struct scanner *scanner)
{
    size_t level;
    if (!is_long_bracket(scanner->at, '[', &level))
        return false;
    for (; *scanner->at; advance(scanner)) {
        size_t closing_level;
        if (is_long_bracket(scanner->at, ']', &closing_level) && closing_level == level) {
            scanner->at += level + strlen("]]");
            break;
        }
    }
    return true;
}

static void skip_comment(struct scanner *scanner)
{
    scanner->at += strlen("--");
    if (!skip_long_string(scanner))
        scanner->at += strcspn(scanner->at, "\r\n");
}

/* Takes over the path. */
static void add(struct scanner *scanner, char *path)
{
    struct path_mentions *mentions = scanner->mentions;
    for (size_t i = 0; i < mentions->count; i++) {
        if (strcmp(mentions->list[i].path, path) == 0) {
            mentions->list[i].is_tested |= scanner->is_in_test;
            free(path);
            return;
        }
    }
    if (mentions->count == MAX_MENTIONS) {
        free(path);
        return;
    }
    mentions->list[mentions->count++] = (struct path_mention){
        .path = path, .line = scanner->line, .is_tested = scanner->is_in_test};
}

/* False for a string that has more joined to it, or that is a format or has escapes. */
static bool is_whole(const char *start, size_t length)
{
    if (length == 0 || length > MAX_PATH_LENGTH || start[length - 1] == '/')
        return false;
    if (memchr(start, '%', length) || memchr(start, '\\', length))
        return false;
    const char *after = start + length + 1;
    return !begins(after + strspn(after, " \t\r\n"), "..");
}

static void read_string(struct scanner *scanner)
{
    char quote = *scanner->at++;
    const char *start = scanner->at;
    for (; *scanner->at && *scanner->at != quote; advance(scanner)) {
        if (*scanner->at == '\\' && scanner->at[1])
            advance(scanner);
    }
    if (!*scanner->at)
        return;
    size_t length = (size_t)(scanner->at++ - start);
    if (!is_whole(start, length))
        return;
    if (*start == '/')
        add(scanner, alloc_format("%.*s", (int)length, start));
    else if (scanner->is_in_test)
        add(scanner, alloc_format(ACTION_PREFIX "%.*s", (int)length, start));
}

static void read_token(struct scanner *scanner)
{
    if (begins(scanner->at, TEST_FUNCTION)) {
        scanner->at += strlen(TEST_FUNCTION);
        scanner->is_in_test = true;
        return;
    }
    if (strchr(" \t\r\n(", *scanner->at)) {
        advance(scanner);
        return;
    }
    if (begins(scanner->at, "--"))
        skip_comment(scanner);
    else if (*scanner->at == '"' || *scanner->at == '\'')
        read_string(scanner);
    else if (!skip_long_string(scanner))
        advance(scanner);
    scanner->is_in_test = false;
}

void path_mentions_init(struct path_mentions *mentions, const char *text)
{
    mentions->count = 0;
    struct scanner scanner = {.at = text, .line = 1, .mentions = mentions};
    while (*scanner.at)
        read_token(&scanner);
}

void path_mentions_finish(struct path_mentions *mentions)
{
    for (size_t i = 0; i < mentions->count; i++)
        free(mentions->list[i].path);
}
