#include "text_sheet.h"

#include "sheet.h"

enum {
    KEYS_IN_A_ROW = 13,
    MAX_LENGTH = 128,
};

static GtkEntryBuffer *buffer;
static struct callback *answer;

static void on_done(const json_t *data, const json_t *value)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_buffer_get_text(buffer)));
    callback_run(answer, pack("s", text));
}

static void on_key(const json_t *letter, const json_t *unused)
{
    unsigned length = gtk_entry_buffer_get_length(buffer);
    if (letter)
        gtk_entry_buffer_insert_text(buffer, length, json_string_value(letter), -1);
    else if (length > 0)
        gtk_entry_buffer_delete_text(buffer, length - 1, 1);
}

static void on_entered(GtkEntry *entry, void *unused)
{
    control_press(g_object_get_data(G_OBJECT(entry), "default"));
}

static GtkWidget *create_entry(void)
{
    GtkWidget *entry = gtk_entry_new_with_buffer(buffer);
    g_signal_connect(entry, "activate", G_CALLBACK(on_entered), NULL);
    return entry;
}

void show_letter_keys(GtkEntryBuffer *target)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    g_set_object(&buffer, target);
    view_column(NULL, "keys");
    for (size_t first = 0; first < sizeof letters; first += KEYS_IN_A_ROW) {
        view_row(NULL, "even");
        for (size_t i = first; i < first + KEYS_IN_A_ROW; i++) {
            const char *letter = format("%.1s", letters + i);
            if (*letter)
                control_button(letter, letter, NULL, "", CALLBACK(on_key, pack("s", letter)));
            else
                control_button("", "⌫", "Backspace", "", CALLBACK(on_key, NULL));
        }
        view_end();
    }
    view_end();
}

static void show_question(const json_t *question, const json_t *unused)
{
    view_label(member_text(question, "detail"), "detail centre wrap");
    GtkWidget *entry = view_place("name", "", create_entry);
    view_name(entry, member_text(question, "field"));
    show_letter_keys(buffer);
    view_row(NULL, "even actions");
    GtkWidget *button = control_button("done", member_text(question, "button"), NULL,
                                       "suggested-action", CALLBACK(on_done, NULL));
    g_object_set_data(G_OBJECT(entry), "default", button);
    sheet_cancel_button();
    view_end();
}

void text_sheet_open(struct text_question question, struct callback on_answer)
{
    g_clear_object(&buffer);
    buffer =
        g_object_new(GTK_TYPE_ENTRY_BUFFER, "max-length", MAX_LENGTH, "text", question.text, NULL);
    callback_destroy(answer);
    answer = callback_copy(on_answer);
    json_t *texts = pack("{ssssss}", "detail", question.detail, "field", question.field, "button",
                         question.button);
    sheet_open((struct sheet){.title = question.title, .show = CALLBACK(show_question, texts)});
}
