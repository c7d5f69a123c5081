/* A file to import, in any format: what is shown of it is plain text, and its lines stay lines. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "import.h"
#include "ini_file.h"
#include "utf8.h"

static void check_plain(const char *text, const char *allowed)
{
    if (utf8_valid_length(text, strlen(text)) != strlen(text))
        abort();
    for (; *text; text++) {
        if (utf8_control_length(text) > 0 && !strchr(allowed, *text))
            abort();
    }
}

/* A translation has only our own words, so nothing in it may need quoting. */
static void check_translation(const char *text)
{
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz0123456789_-+/., ";
    struct ini_file *file = ini_parse("", text);
    if (file->problems.total > 0)
        abort();
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (line->earlier_line || line->key[strspn(line->key, PLAIN)] ||
            line->value[strspn(line->value, PLAIN)])
            abort();
    }
    ini_unref(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct failure failure;
    struct import *import = import_parse("file", size ? (const char *)bytes : "", size,
                                         (struct import_desk){0}, &failure);
    if (!import) {
        check_plain(failure.message, "");
        return 0;
    }
    check_plain(import->name, "");
    check_plain(import->start, "");
    check_plain(import->lines, "\n\t");
    check_plain(import->script, "\n\t");
    for (size_t i = 0; i < import->note_count; i++)
        check_plain(import->notes[i].text, "");
    if (strcmp(import->format, "Interact") != 0)
        check_translation(import->lines);
    json_decref(import_keys(import));
    import_destroy(import);
    return 0;
}
