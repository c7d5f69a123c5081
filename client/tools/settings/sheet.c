#include "sheet.h"

#include "scroller.h"

enum {
    NARROW = 520, /* pixels */
    WIDE = 900,
    LONGEST_COLUMN = 12,
    COLUMNS = 4,             /* for more choices than that, if they are short */
    LONGEST_IN_COLUMNS = 22, /* characters */
};

static struct {
    GtkOverlay *overlay;
    GtkWidget *behind;
    GtkWidget *scrim;
    GtkWidget *content;
    GWeakRef opener; /* the control that had focus */
    json_t *title;
    struct callback *show;
    struct callback *on_close;
    struct callback *on_choice;
} current;

void sheet_start(GtkOverlay *overlay, GtkWidget *behind)
{
    current.overlay = overlay;
    current.behind = behind;
}

static void on_scrim_clicked(GtkGestureClick *gesture, int count, double x, double y, void *unused)
{
    if (gtk_widget_pick(current.scrim, x, y, GTK_PICK_DEFAULT) == current.scrim)
        sheet_close();
}

static void create_widgets(const struct sheet *sheet)
{
    current.content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(current.content, "sheet-content");
    GtkWidget *scroller = scroller_create(current.content, sheet->wide ? WIDE : NARROW, true);
    GtkWidget *dialog =
        g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_DIALOG, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "vexpand", TRUE, "orientation",
                     GTK_ORIENTATION_VERTICAL, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(dialog, "sheet");

    gtk_accessible_update_property(GTK_ACCESSIBLE(dialog), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   sheet->title, GTK_ACCESSIBLE_PROPERTY_MODAL, TRUE, -1);
    gtk_box_append(GTK_BOX(dialog), scroller);

    current.scrim = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(current.scrim, "scrim");
    gtk_box_append(GTK_BOX(current.scrim), dialog);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "released", G_CALLBACK(on_scrim_clicked), NULL);
    gtk_widget_add_controller(current.scrim, GTK_EVENT_CONTROLLER(click));
    gtk_overlay_add_overlay(current.overlay, current.scrim);
}

void sheet_open(struct sheet sheet)
{
    sheet_close();
    GtkRoot *root = gtk_widget_get_root(current.behind);
    g_weak_ref_set(&current.opener, gtk_root_get_focus(root));
    gtk_root_set_focus(root, NULL);
    gtk_widget_set_can_focus(current.behind, FALSE);
    hold(&current.title, pack("s", sheet.title));
    current.show = callback_copy(sheet.show);
    current.on_close = callback_copy(sheet.on_close);
    create_widgets(&sheet);
    sheet_show();
    view_invalidate();
}

void sheet_close(void)
{
    if (!current.scrim)
        return;
    gtk_root_set_focus(gtk_widget_get_root(current.behind), NULL);
    gtk_overlay_remove_overlay(current.overlay, g_steal_pointer(&current.scrim));
    gtk_widget_set_can_focus(current.behind, TRUE);
    g_autoptr(GtkWidget) opener = g_weak_ref_get(&current.opener);
    if (opener && gtk_widget_get_root(opener))
        gtk_widget_grab_focus(opener);

    struct callback *on_close = g_steal_pointer(&current.on_close);
    g_clear_pointer(&current.show, callback_destroy);
    g_clear_pointer(&current.on_choice, callback_destroy);
    callback_run(on_close, NULL);
    callback_destroy(on_close);
    view_invalidate();
}

void sheet_show(void)
{
    if (!current.scrim)
        return;
    view_begin(current.content);
    view_label(json_string_value(current.title), "sheet-title wrap centre");
    callback_run(current.show, NULL);
    view_end();
}

GtkWidget *sheet_widget(void)
{
    return current.scrim;
}

static void on_cancel(const json_t *data, const json_t *value)
{
    sheet_close();
}

void sheet_cancel_button(void)
{
    control_button("cancel", "Cancel", NULL, "", CALLBACK(on_cancel, NULL));
}

void sheet_done_button(void)
{
    control_button("done", "Done", NULL, "", CALLBACK(on_cancel, NULL));
}

static void on_chosen(const json_t *choice, const json_t *unused)
{
    struct callback *on_choice = g_steal_pointer(&current.on_choice);
    sheet_close();
    callback_run(on_choice, json_object_get(choice, "value"));
    callback_destroy(on_choice);
}

static void show_choice(const json_t *choice, size_t index, bool chosen)
{
    const char *label = member_text(choice, "label");
    const char *detail = member_text(choice, "detail");
    const char *name = label;
    if (*detail)
        name = format("%s, %s", label, detail);
    control_tile(format("choice %zu", index), name,
                 chosen ? "grow flat choice chosen initial" : "grow flat choice",
                 CALLBACK(on_chosen, choice));
    view_label(label, "grow");
    if (*detail)
        view_label(detail, "detail");
    view_end();
}

static size_t columns_for(const json_t *choices)
{
    if (json_array_size(choices) <= LONGEST_COLUMN)
        return 1;
    FOR_EACH (choice, choices) {
        size_t length =
            strlen(member_text(choice, "label")) + strlen(member_text(choice, "detail"));
        if (length > LONGEST_IN_COLUMNS)
            return 1;
    }
    return COLUMNS;
}

static void show_choices(const json_t *data, const json_t *unused)
{
    const json_t *choices = json_object_get(data, "choices");
    size_t count = json_array_size(choices);
    size_t columns = columns_for(choices);
    view_column(NULL, "choices");
    for (size_t first = 0; first < count; first += columns) {
        view_row(NULL, "even");
        for (size_t i = first; i < first + columns; i++) {
            const json_t *choice = json_array_get(choices, i);
            if (choice)
                show_choice(
                    choice, i,
                    json_equal(json_object_get(choice, "value"), json_object_get(data, "current")));
            else
                view_label("", "");
        }
        view_end();
    }
    view_end();
    if (count == 0)
        view_label("There is nothing that would fit.", "detail centre wrap");
    sheet_cancel_button();
}

void sheet_choose(const char *title, const json_t *choices, const json_t *chosen,
                  struct callback on_choice)
{
    sheet_open((struct sheet){
        .title = title,
        .wide = columns_for(choices) > 1,
        .show = CALLBACK(show_choices, pack("{sOsO*}", "choices", choices, "current", chosen)),
    });
    current.on_choice = callback_copy(on_choice);
}

void choices_add(json_t *choices, const char *label, const char *detail, const json_t *value)
{
    json_array_append(choices, pack("{ssss*sO}", "label", label, "detail", detail, "value", value));
}
