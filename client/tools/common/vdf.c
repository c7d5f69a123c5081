#include "vdf.h"

#include "checked.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

struct reader {
    const char *at;
    const char *end;
    int line;
    int node_count;
    struct vdf_error *error;
};

/* Always returns false. */
__attribute__((format(printf, 3, 4))) static bool fail(struct vdf_error *error, int line,
                                                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->line = line;
    return false;
}

/* Returns the byte that far ahead, or 0 past the end. */
static char peek(const struct reader *reader, int ahead)
{
    if (reader->end - reader->at <= ahead)
        return '\0';
    return reader->at[ahead];
}

static void advance(struct reader *reader)
{
    if (peek(reader, 0) == '\n' || (peek(reader, 0) == '\r' && peek(reader, 1) != '\n'))
        reader->line++;
    reader->at++;
}

/* Also stops at the end of the text. */
static void advance_to(struct reader *reader, const char *stops)
{
    while (!strchr(stops, peek(reader, 0)))
        advance(reader);
}

static void skip_blanks_and_comments(struct reader *reader)
{
    while (peek(reader, 0)) {
        if (peek(reader, 0) == '/' && peek(reader, 1) == '/')
            advance_to(reader, "\r\n");
        else if (strchr(" \t\r\n\v\f", peek(reader, 0)))
            advance(reader);
        else
            return;
    }
}

/* An unknown escape keeps its backslash, as a Windows path needs. */
static void unescape(char *text)
{
    static const char written[] = "nrt\\\"";
    static const char meant[] = "\n\r\t\\\"";
    char *out = text;
    for (const char *in = text; *in; in++) {
        const char *escape = NULL;
        if (in[0] == '\\' && in[1])
            escape = strchr(written, in[1]);
        if (escape) {
            *out++ = meant[escape - written];
            in++;
        } else if (in[0] != '\r' || in[1] != '\n') {
            *out++ = *in;
        }
    }
    *out = '\0';
}

static bool read_quoted(struct reader *reader, char **out_text)
{
    int line = reader->line;
    const char *start = ++reader->at;
    while (peek(reader, 0) != '"') {
        if (!peek(reader, 0))
            return fail(reader->error, line, "a quote opens here and is never closed");
        if (peek(reader, 0) == '\\' && peek(reader, 1))
            advance(reader);
        advance(reader);
    }
    *out_text = checked(strndup(start, (size_t)(reader->at - start)));
    unescape(*out_text);
    advance(reader);
    return true;
}

static bool read_text(struct reader *reader, char **out_text)
{
    if (peek(reader, 0) == '"')
        return read_quoted(reader, out_text);
    const char *start = reader->at;
    advance_to(reader, " \t\r\n\v\f\"{}");
    *out_text = checked(strndup(start, (size_t)(reader->at - start)));
    return true;
}

/* A condition may follow a key or a text. */
static bool read_condition(struct reader *reader, struct vdf *node)
{
    skip_blanks_and_comments(reader);
    if (peek(reader, 0) != '[' || node->condition)
        return true;
    const char *start = ++reader->at;
    advance_to(reader, "]\r\n");
    if (peek(reader, 0) != ']')
        return fail(reader->error, reader->line, "a [ opens here and is never closed");
    node->condition = checked(strndup(start, (size_t)(reader->at - start)));
    advance(reader);
    skip_blanks_and_comments(reader);
    return true;
}

static bool read_children(struct reader *reader, struct vdf *block, int depth);

static bool read_node(struct reader *reader, struct vdf *node, int depth)
{
    node->line = reader->line;
    if (peek(reader, 0) == '{')
        return fail(reader->error, node->line, "this { has no key before it");
    if (!read_text(reader, &node->key) || !read_condition(reader, node))
        return false;
    if (!peek(reader, 0) || peek(reader, 0) == '}')
        return fail(reader->error, node->line, "this key has no value");
    if (peek(reader, 0) != '{')
        return read_text(reader, &node->text) && read_condition(reader, node);

    if (depth == VDF_MAX_DEPTH)
        return fail(reader->error, node->line, "blocks are nested more than %d deep",
                    VDF_MAX_DEPTH);
    advance(reader);
    if (!read_children(reader, node, depth + 1))
        return false;
    if (!peek(reader, 0))
        return fail(reader->error, node->line, "a block opens here and is never closed");
    advance(reader);
    return true;
}

/* Stops before a closing brace, or at the end of the text. */
static bool read_children(struct reader *reader, struct vdf *block, int depth)
{
    for (struct vdf **link = &block->children;; link = &(*link)->next) {
        skip_blanks_and_comments(reader);
        if (!peek(reader, 0) || peek(reader, 0) == '}')
            return true;
        if (++reader->node_count > VDF_MAX_NODES)
            return fail(reader->error, reader->line, "it has more than %d keys", VDF_MAX_NODES);
        *link = checked(calloc(1, sizeof **link));
        if (!read_node(reader, *link, depth))
            return false;
    }
}

static bool check_size(size_t size, struct vdf_error *error)
{
    if (size > VDF_MAX_BYTES)
        return fail(error, 0, "it is larger than %d MiB", VDF_MAX_BYTES >> 20);
    return true;
}

static bool read_top(struct reader *reader, struct vdf *root)
{
    /* Steam ends some files with a zero byte. */
    while (reader->end > reader->at && !reader->end[-1])
        reader->end--;
    size_t size = (size_t)(reader->end - reader->at);
    if (memchr(reader->at, '\0', size))
        return fail(reader->error, 0, "it is binary or UTF-16, and must be text in UTF-8");
    if (size >= 3 && memcmp(reader->at, "\xef\xbb\xbf", 3) == 0)
        reader->at += 3;
    if (!read_children(reader, root, 0))
        return false;
    if (peek(reader, 0))
        return fail(reader->error, reader->line, "this } closes no block");
    return true;
}

struct vdf *vdf_parse(const char *text, size_t size, struct vdf_error *out_error)
{
    if (!check_size(size, out_error))
        return NULL;
    struct reader reader = {.at = text, .end = text + size, .line = 1, .error = out_error};
    struct vdf *root = checked(calloc(1, sizeof *root));
    if (!read_top(&reader, root)) {
        vdf_destroy(root);
        return NULL;
    }
    return root;
}

static struct vdf *read_descriptor(int descriptor, struct vdf_error *error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        fail(error, 0, "it is not a regular file");
        return NULL;
    }
    size_t size = (size_t)status.st_size;
    if (!check_size(size, error))
        return NULL;
    char *text = checked(malloc(size + 1));
    ssize_t count = read(descriptor, text, size);
    struct vdf *root = NULL;
    if (count < 0)
        fail(error, 0, "%s", strerror(errno));
    else
        root = vdf_parse(text, (size_t)count, error);
    free(text);
    return root;
}

struct vdf *vdf_read_file(const char *path, struct vdf_error *out_error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        fail(out_error, 0, "%s", strerror(errno));
        return NULL;
    }
    struct vdf *root = read_descriptor(descriptor, out_error);
    close(descriptor);
    return root;
}

void vdf_destroy(struct vdf *root)
{
    while (root) {
        struct vdf *next = root->next;
        vdf_destroy(root->children);
        free(root->key);
        free(root->text);
        free(root->condition);
        free(root);
        root = next;
    }
}

static const struct vdf *find_from(const struct vdf *node, const char *key)
{
    while (node && strcasecmp(node->key, key) != 0)
        node = node->next;
    return node;
}

const struct vdf *vdf_find(const struct vdf *block, const char *key)
{
    if (!block)
        return NULL;
    return find_from(block->children, key);
}

const struct vdf *vdf_find_next(const struct vdf *node)
{
    return find_from(node->next, node->key);
}

const char *vdf_text(const struct vdf *block, const char *key)
{
    const struct vdf *node = vdf_find(block, key);
    if (!node || !node->text)
        return "";
    return node->text;
}
