#include "notes.h"

#include <stdarg.h>
#include <string.h>

#include "alloc.h"
#include "c_numbers.h"
#include "utf8.h"

void notes_finish(struct notes *notes)
{
    name_map_finish(&notes->by_text);
}

void notes_move(struct notes *notes, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(notes->place, sizeof notes->place, format, arguments);
    va_end(arguments);
    notes->line = line;
}

/* Takes over the text. */
static struct import_note *find_or_add(struct notes *notes, char *text)
{
    struct import *import = notes->import;
    uint32_t index;
    if (name_map_find(&notes->by_text, text, strlen(text), &index)) {
        free(text);
        return &import->notes[index];
    }
    import->notes = array_reserve(import->notes, &import->note_capacity, import->note_count + 1,
                                  sizeof *import->notes);
    name_map_add(&notes->by_text, text, (uint32_t)import->note_count);
    import->notes[import->note_count].text = text;
    return &import->notes[import->note_count++];
}

void notes_add(struct notes *notes, enum import_note_kind kind, struct node *node,
               const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char *text = alloc_format("%s%s%s", notes->place, *notes->place ? ": " : "", cause);
    utf8_make_printable(text);

    struct import_note *note = find_or_add(notes, text);
    int line = node ? node->line : notes->line;
    if (note->count == 0) {
        note->kind = kind;
        note->line = line;
    }
    if (note->count == 0 || line != note->line)
        note->count++;
    if (node)
        note->bindings += node_take_all(node);
}

void notes_carry(struct notes *notes, struct node *binding)
{
    notes->import->carried += binding->is_binding && !binding->is_read;
    binding->is_read = true;
}

static void list_setting(struct notes *notes, struct node *node, const struct setting_words *words)
{
    while (words->name && !node_is(node, words->name))
        words++;
    if (!words->name)
        notes_add(notes, IMPORT_LEFT_OUT, node, "The setting \"%.60s\", which is \"%.60s\".",
                  node->name, node->text);
    else if (!words->idle || strcmp(words->idle, node->text) != 0)
        notes_add(notes, IMPORT_LEFT_OUT, node, "%s.", words->words);
}

static void sweep(struct notes *notes, struct node *parent, const struct setting_words *words)
{
    for (struct node *node = parent->children; node; node = node->next) {
        if (!node->is_read && node->is_binding)
            notes_add(
                notes, IMPORT_LEFT_OUT, node,
                "A binding in a part of the file that Interact does not know: \"%.80s%.20s\".",
                node->text, node_peek(node, "mode"));
        else if (!node->is_read && *node->text)
            list_setting(notes, node, words);
        sweep(notes, node, words);
    }
}

void notes_sweep(struct notes *notes, struct node *root, const struct setting_words *words)
{
    notes_move(notes, 0, "%s", "");
    sweep(notes, root, words);
}
