#include "import.h"

#include <errno.h>

#include "alloc.h"
#include "antimicrox.h"
#include "ascii.h"
#include "ini_file.h"
#include "json.h"
#include "layout_text.h"
#include "shared_file.h"
#include "steam.h"
#include "steam_names.h"
#include "text.h"
#include "utf8.h"

enum {
    MAX_IMPORT_SIZE = 4 << 20,
};

const char *const import_note_headings[IMPORT_NOTE_KIND_COUNT] = {
    [IMPORT_LEFT_OUT] = "Left out",
    [IMPORT_CHANGED] = "Works a little differently",
    [IMPORT_UNUSED] = "In the file, but not in use",
};

static void set_text(char **text, const char *value)
{
    free(*text);
    *text = alloc_text(value);
}

static bool translate_tree(struct layout *layout, struct node *root, struct import_desk desk,
                           struct failure *failure)
{
    struct import *import = layout->notes->import;
    const struct node *crowded = node_find_crowded(root);
    if (crowded)
        return fail(failure, FAILURE_LIMIT, "the part at line %d has more than %d entries",
                    crowded->line, MAX_CHILDREN);
    struct node *mappings = node_find(root, "controller_mappings");
    struct node *profile = node_find(root, "gamecontroller");
    if (!profile)
        profile = node_find(root, "joystick");
    if (mappings) {
        import->format = "Steam Input";
        set_text(&import->name, node_peek(mappings, "title"));
        if (!steam_translate(layout, mappings, failure))
            return false;
        notes_sweep(layout->notes, root, steam_setting_words);
    } else if (profile) {
        import->format = "AntiMicroX";
        set_text(&import->name, node_peek(profile, "profilename"));
        if (!antimicrox_translate(layout, profile, desk, failure))
            return false;
        notes_sweep(layout->notes, root, antimicrox_setting_words);
    } else {
        return fail(
            failure, FAILURE_INVALID,
            "it is no Steam Input layout, AntiMicroX profile or file from `interactctl export`");
    }
    return true;
}

/* Takes over the tree, which may be NULL. */
static bool translate(struct notes *notes, const char *name, struct node *root,
                      struct import_desk desk, struct failure *failure)
{
    if (!root)
        return false;
    struct import *import = notes->import;
    struct layout *layout = layout_create(notes);
    struct failure cause;
    bool is_done = translate_tree(layout, root, desk, &cause);
    if (is_done) {
        import->name[strnlen(import->name, 200)] = '\0';
        utf8_make_printable(import->name);
        set_text(&import->start, "any");
        import->script = alloc_text("");
        import->lines = layout_to_text(layout);
    } else {
        fail(failure, cause.code, "%s: %s", name, cause.message);
    }
    layout_destroy(layout);
    node_destroy(root);
    return is_done;
}

static bool read_any(struct notes *notes, const char *name, const char *text, size_t size,
                     struct import_desk desk, struct failure *failure)
{
    const char *start = utf8_skip_bom(text);
    start += strspn(start, " \t\r\n");
    bool is_utf16 = starts_with(text, "\xff\xfe<") || starts_with(text, "\xfe\xff");
    if (*start == '<' || is_utf16)
        return translate(notes, name, node_parse_xml(name, text, size, failure), desk, failure);
    if (shared_file_is_one(text) && strlen(text) == size) {
        notes->import->format = "Interact";
        return shared_file_read(notes, name, text, failure);
    }
    if (!ascii_case_find(text, "controller_mappings"))
        return fail(
            failure, FAILURE_INVALID,
            "%s: it is no Steam Input layout, AntiMicroX profile or file from `interactctl export`",
            name);
    return translate(notes, name, node_parse_vdf(name, text, size, failure), desk, failure);
}

struct import *import_parse(const char *name, const char *bytes, size_t size,
                            struct import_desk desk, struct failure *failure)
{
    if (size > MAX_IMPORT_SIZE) {
        fail(failure, FAILURE_LIMIT, "%s is larger than the limit of %d MiB", name,
             MAX_IMPORT_SIZE >> 20);
        return NULL;
    }
    char *text = alloc_zeroed(size + 1, 1);
    memcpy(text, bytes, size);
    struct import *import = alloc_zeroed(1, sizeof *import);
    import->name = alloc_text("");
    import->start = alloc_text("");
    struct notes notes = {.import = import};
    bool is_read = read_any(&notes, name, text, size, desk, failure);
    notes_finish(&notes);
    free(text);
    if (is_read)
        return import;
    utf8_make_printable(failure->message);
    import_destroy(import);
    return NULL;
}

struct import *import_read(const char *path, struct import_desk desk, struct failure *failure)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail(failure, FAILURE_FILE, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = alloc_zeroed(MAX_IMPORT_SIZE + 1, 1);
    size_t size = fread(bytes, 1, MAX_IMPORT_SIZE + 1, file);
    struct import *import = NULL;
    if (ferror(file))
        fail(failure, FAILURE_FILE, "cannot read %s: %s", path, strerror(errno));
    else
        import = import_parse(path, bytes, size, desk, failure);
    free(bytes);
    fclose(file);
    return import;
}

void import_destroy(struct import *import)
{
    if (!import)
        return;
    for (size_t i = 0; i < import->note_count; i++)
        free(import->notes[i].text);
    free(import->notes);
    free(import->name);
    free(import->start);
    free(import->lines);
    free(import->script);
    free(import);
}

json_t *import_parameters(const struct import *import)
{
    json_t *parameters = json_pack("{ss,ss}", "text", import->lines, "script", import->script);
    if (*import->start)
        json_object_set_new(parameters, "start", json_string(import->start));
    return parameters;
}

void import_take_preview(struct import *import, const json_t *result)
{
    set_text(&import->lines, member_text(result, "text"));
    struct notes notes = {.import = import};
    const json_t *refused = json_object_get(result, "left_out");
    for (size_t i = 0; i < json_array_size(refused); i++) {
        const json_t *line = json_array_get(refused, i);
        notes_add(&notes, IMPORT_LEFT_OUT, NULL, "The line \"%.200s\": %.600s.",
                  member_text(line, "line"), member_text(line, "cause"));
    }
    notes_finish(&notes);
}

static void add_keys(json_t *keys, const char *text)
{
    static const char PREFIX[] = "keyboard/";
    while ((text = ascii_case_find(text, PREFIX))) {
        text += strlen(PREFIX);
        if (ascii_case_starts_with(text, "input/"))
            text += strlen("input/");
        char *key = alloc_format("%.*s", (int)strcspn(text, " \t,+."), text);
        ascii_make_lower(key);
        json_object_set_new(keys, key, json_true());
        free(key);
    }
}

json_t *import_keys(const struct import *import)
{
    json_t *seen = json_object();
    struct ini_file *file = ini_parse("", import->lines);
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (strcmp(line->section, "macros") == 0)
            add_keys(seen, line->value);
        else if (*line->value)
            add_keys(seen, line->key);
    }
    ini_unref(file);
    json_t *keys = json_array();
    for (void *at = json_object_iter(seen); at; at = json_object_iter_next(seen, at))
        json_array_append_new(keys, json_string(json_object_iter_key(at)));
    json_decref(seen);
    return keys;
}
