#include "window.h"

#include "activity.h"
#include "aim_preview.h"
#include "capture.h"
#include "classes.h"
#include "definitions.h"
#include "edits.h"
#include "input_picture.h"
#include "mapping_sheet.h"
#include "model.h"
#include "navigation.h"
#include "needs.h"
#include "pages.h"
#include "scroller.h"
#include "sheet.h"
#include "status.h"
#include "window_input.h"

enum {
    WIDTH = 1120,
    HEIGHT = 720,
    LEAST_WIDTH = 1000,
    PAGE_WIDTH = 1040,
};

static const struct page {
    const char *name;
    const char *title;
    void (*show)(void);
    bool is_live;       /* it shows sticks as they move, so they must not also move the focus */
    bool is_for_trying; /* any button may be pressed just to see it, so none may undo */
} pages[] = {
    {"games", "Games", .show = show_games},
    {"players", "Players", .show = show_players, .is_for_trying = true},
    {"bindings", "Bindings", .show = show_bindings},
    {"accessibility", "Accessibility", .show = show_accessibility},
    {"tuning", "Tuning", .show = show_tuning, .is_live = true},
    {"gyro", "Gyro", .show = show_gyro, .is_live = true},
    {"settings", "Settings", .show = show_settings},
    {"live", "Live view", .show = show_live_view, .is_live = true, .is_for_trying = true},
};

static struct {
    GtkWindow *window;
    GtkWidget *frame;
    GtkWidget *bar;
    GtkWidget *scroller;
    GtkWidget *body;
    GtkWidget *foot;
    int page;
    bool was_ready;
} shell;

int window_find_page(const char *name)
{
    int page = G_N_ELEMENTS(pages) - 1;
    while (page >= 0 && g_ascii_strcasecmp(pages[page].name, name) != 0)
        page--;
    return page;
}

static void on_tab(const json_t *page, const json_t *unused)
{
    shell.page = (int)json_integer_value(page);
    status_say("");
    live_view_stop_testing();
    definition_forget();
    scroller_rewind(shell.scroller);
}

static void open_page(const char *name)
{
    on_tab(pack("i", window_find_page(name)), NULL);
}

static void on_undo(const json_t *data, const json_t *value)
{
    edits_undo();
}

static void show_glyph(enum command command)
{
    if (model_state() != SERVICE_READY)
        return;
    const json_t *button = pad_button(command);
    if (button)
        show_input_picture(member_text(button, "picture"), member_text(button, "description"));
}

static void show_bar(void)
{
    view_label("Interact", "brand side");
    view_label("", "grow");
    show_glyph(COMMAND_PREVIOUS_PAGE);
    for (int page = 0; page < (int)G_N_ELEMENTS(pages); page++)
        control_tab(pages[page].title,
                    page == shell.page ? "flat page-tab initial" : "flat page-tab",
                    page == shell.page, CALLBACK(on_tab, pack("i", page)));
    show_glyph(COMMAND_NEXT_PAGE);
    view_label("", "grow");
    view_column(NULL, "side middle");
    const char *last = edits_undo_title();
    const char *name = "Undo";
    if (last)
        name = format("Undo: %s", last);
    GtkWidget *undo = control_button("undo", "Undo", name, "end", CALLBACK(on_undo, NULL));
    gtk_widget_set_sensitive(undo, last != NULL);
    view_end();
}

static void show_hint(enum command command, const char *text)
{
    view_row(text, "hint middle");
    show_glyph(command);
    view_label(text, "detail");
    view_end();
}

static void show_foot(void)
{
    status_show();
    if (model_state() != SERVICE_READY || !pad_button(COMMAND_PRESS) ||
        capture_takes(CLASS_GAMEPAD) || mapping_sheet_is_open())
        return;
    if (live_view_is_testing()) {
        show_hint(COMMAND_BACK, "Hold to stop");
        return;
    }
    if (control_can_clear(gtk_window_get_focus(shell.window)))
        show_hint(COMMAND_CLEAR, "Remove");
    if (edits_undo_title() && !sheet_widget() && !pages[shell.page].is_for_trying)
        show_hint(COMMAND_UNDO, "Undo");
    show_hint(COMMAND_PRESS, "Select");
    show_hint(COMMAND_BACK, "Back");
}

static void show(void)
{
    bool ready = model_state() == SERVICE_READY;
    controls_keep_values(edits_are_pending() || model_is_stale());
    aim_preview_follow(ready && pages[shell.page].show == show_gyro &&
                       gtk_window_is_active(shell.window));
    gtk_widget_set_visible(shell.bar, ready);
    view_begin(shell.bar);
    show_bar();
    view_end();
    view_begin(shell.body);
    if (ready) {
        view_column(pages[shell.page].name, "page");
        pages[shell.page].show();
    } else {
        view_column("service", "page");
        show_service();
    }
    view_end();
    view_end();
    view_begin(shell.foot);
    show_foot();
    view_end();
    sheet_show();
    navigation_await_frame();
}

static void turn_page(int step)
{
    int count = G_N_ELEMENTS(pages);
    on_tab(pack("i", (shell.page + count + step) % count), NULL);
}

static bool obey_pad(enum command command, bool by_stick)
{
    if (command == COMMAND_LONG_BACK) {
        live_view_stop_testing();
        return true;
    }
    const struct page *page = &pages[shell.page];
    if (!gtk_window_is_active(shell.window) || capture_takes(CLASS_GAMEPAD) ||
        mapping_sheet_is_open() || live_view_is_testing())
        return false;
    if (by_stick && page->is_live)
        return false;
    if (command == COMMAND_UNDO && page->is_for_trying)
        return false;
    navigation_obey(command);
    return true;
}

static void on_active_changed(GtkWindow *window, GParamSpec *property, void *unused)
{
    model_set_focus(gtk_window_is_active(window));
    needs_forget();
    view_invalidate();
    if (gtk_window_is_active(window))
        return;
    capture_cancel();
    pad_release_all();
    window_input_release_all();
    activity_release_all();
}

void window_follow_model(void)
{
    bool ready = model_state() == SERVICE_READY;
    if (!ready) {
        sheet_close();
        edits_abandon();
        pad_release_all();
    }
    if (!ready || !shell.was_ready)
        navigation_restart();
    shell.was_ready = ready;
    view_invalidate();
}

void window_hear(const json_t *line)
{
    activity_hear(line);
    pad_hear(line);
    if (pages[shell.page].is_live)
        view_invalidate();
}

static GtkWidget *create_box(GtkOrientation orientation, const char *style)
{
    GtkWidget *box = gtk_box_new(orientation, 0);
    gtk_widget_add_css_class(box, style);
    return box;
}

GtkWindow *window_create(int page)
{
    shell.page = page;
    shell.bar = create_box(GTK_ORIENTATION_HORIZONTAL, "bar");
    shell.body = create_box(GTK_ORIENTATION_VERTICAL, "body");
    shell.foot = create_box(GTK_ORIENTATION_HORIZONTAL, "foot");
    shell.scroller = scroller_create(shell.body, PAGE_WIDTH, false);
    shell.frame = create_box(GTK_ORIENTATION_VERTICAL, "shell");
    gtk_box_append(GTK_BOX(shell.frame), shell.bar);
    gtk_box_append(GTK_BOX(shell.frame), shell.scroller);

    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", shell.frame, NULL);
    GtkWidget *all = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(all), overlay);
    gtk_box_append(GTK_BOX(all), shell.foot);
    shell.window = g_object_new(GTK_TYPE_WINDOW, "title", "Interact Settings", "icon-name",
                                "interact-settings", "default-width", WIDTH, "default-height",
                                HEIGHT, "width-request", LEAST_WIDTH, "child", all, NULL);
    sheet_start(GTK_OVERLAY(overlay), shell.frame);
    gtk_widget_realize(GTK_WIDGET(shell.window));
    navigation_start(shell.bar, shell.body, turn_page, open_page, definition_close);
    window_input_start(shell.window);
    pad_start(obey_pad);
    view_start(show);
    g_signal_connect(shell.window, "notify::is-active", G_CALLBACK(on_active_changed), NULL);
    g_signal_connect(shell.window, "notify::focus-widget", G_CALLBACK(view_invalidate), NULL);
    return shell.window;
}
