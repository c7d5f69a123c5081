#include "chooser.h"

#include "sheet.h"

static void on_clicked(GtkButton *button, void *unused)
{
    const struct callback *on_choice = g_object_get_data(G_OBJECT(button), "on_choice");
    const json_t *question = g_object_get_data(G_OBJECT(button), "question");
    sheet_choose(member_text(question, "name"), json_object_get(question, "choices"),
                 json_object_get(question, "current"), *on_choice);
}

static void release(void *question)
{
    json_decref(question);
}

static const char *label_of(const json_t *choices, const json_t *current)
{
    const char *label = text_or(json_string_value(current), "");
    FOR_EACH (choice, choices) {
        if (json_equal(json_object_get(choice, "value"), current))
            label = member_text(choice, "label");
    }
    return label;
}

void chooser_show(const char *name, const json_t *choices, const json_t *current, const char *style,
                  struct callback on_choice)
{
    const char *label = label_of(choices, current);
    GObject *button = G_OBJECT(control_tile(name, format("%s: %s", name, label),
                                            format("middle chooser %s", style), NO_CALLBACK));
    bool is_new = !g_object_get_data(button, "on_choice");
    if (is_new)
        g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), NULL);
    json_t *question = pack("{sssOsO*}", "name", name, "choices", choices, "current", current);
    g_object_set_data_full(button, "question", json_incref(question), release);
    g_object_set_data_full(button, "on_choice", callback_copy(on_choice), callback_destroy);
    view_label(label, "grow");
    view_icon("pan-down-symbolic", "");
    view_end();
}
