#include "navigation.h"

#include "edits.h"
#include "focus.h"
#include "model.h"
#include "pages.h"
#include "sheet.h"

static struct {
    GtkWidget *bar;
    GtkWidget *page;
    void (*turn_page)(int step);
    void (*open_page)(const char *name);
    bool (*close_subpage)(void);
    GQueue waiting; /* commands, until what earlier ones did is on the screen */
    bool awaits_view;
    bool awaits_frame;
    bool wants_first;
    struct focus_mark mark;
} navigation;

static GtkWidget *focused(void)
{
    return gtk_root_get_focus(gtk_widget_get_root(navigation.page));
}

static GtkWidget *scope(void)
{
    if (sheet_widget())
        return sheet_widget();
    return gtk_widget_get_parent(navigation.bar);
}

static void go_back(void)
{
    if (sheet_widget())
        sheet_close();
    else if (live_view_is_testing())
        live_view_stop_testing();
    else if (!navigation.close_subpage())
        focus_first(navigation.bar);
}

static void carry_out(enum command command)
{
    int right = (command == COMMAND_RIGHT) - (command == COMMAND_LEFT);
    int down = (command == COMMAND_DOWN) - (command == COMMAND_UP);
    int pages = (command == COMMAND_NEXT_PAGE) - (command == COMMAND_PREVIOUS_PAGE);
    if (right || down) {
        if (down || !control_step(focused(), right))
            focus_move(scope(), right, down);
        return;
    }
    navigation.awaits_view = true;
    view_invalidate();
    if (command == COMMAND_PRESS) {
        control_press(focused());
    } else if (command == COMMAND_BACK) {
        go_back();
    } else if (command == COMMAND_CLEAR) {
        control_clear(focused());
    } else if (sheet_widget() || model_state() != SERVICE_READY) {
        return;
    } else if (pages) {
        navigation.turn_page(pages);
        navigation.wants_first = true;
    } else {
        edits_undo();
    }
}

static void catch_up(void)
{
    while (navigation.waiting.length > 0 && !navigation.awaits_view && !navigation.awaits_frame)
        carry_out(GPOINTER_TO_INT(g_queue_pop_head(&navigation.waiting)));
}

void navigation_obey(enum command command)
{
    g_queue_push_tail(&navigation.waiting, GINT_TO_POINTER(command));
    catch_up();
}

static void keep_focus(void)
{
    if (sheet_widget()) {
        if (!focused())
            focus_first(sheet_widget());
    } else if (navigation.wants_first) {
        /* The next view may replace that control, and the focus must then stay near it. */
        if (focus_first(navigation.page) || focus_first(navigation.bar))
            navigation.wants_first = !focus_mark(scope(), &navigation.mark);
    } else if (!focus_mark(scope(), &navigation.mark)) {
        focus_return(scope(), &navigation.mark);
    }
}

static void after_frame(GdkFrameClock *clock, void *unused)
{
    navigation.awaits_frame = false;
    if (!navigation.awaits_view)
        keep_focus();
    catch_up();
}

void navigation_start(GtkWidget *bar, GtkWidget *page, void (*turn_page)(int step),
                      void (*open_page)(const char *name), bool (*close_subpage)(void))
{
    navigation.bar = bar;
    navigation.page = page;
    navigation.turn_page = turn_page;
    navigation.open_page = open_page;
    navigation.close_subpage = close_subpage;
    g_signal_connect_after(gtk_widget_get_frame_clock(GTK_WIDGET(gtk_widget_get_root(page))),
                           "after-paint", G_CALLBACK(after_frame), NULL);
}

void navigation_await_frame(void)
{
    navigation.awaits_view = false;
    navigation.awaits_frame = true;
    gdk_frame_clock_request_phase(
        gtk_widget_get_frame_clock(GTK_WIDGET(gtk_widget_get_root(navigation.page))),
        GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

void navigation_enter_page(void)
{
    navigation.awaits_view = true;
    navigation.wants_first = true;
    view_invalidate();
}

void navigation_open_bindings(const char *app)
{
    model_choose(app, 0);
    navigation.open_page("bindings");
    navigation_enter_page();
}

void navigation_restart(void)
{
    g_queue_clear(&navigation.waiting);
    navigation_enter_page();
}
