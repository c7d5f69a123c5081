/* interact-settings: games, players, bindings, accessibility and tuning, in a window. */
#include <glib-unix.h>
#include <locale.h>

#include "edits.h"
#include "model.h"
#include "style.inc"
#include "window.h"

enum {
    EXIT_USAGE = 2,
    LAST_SAVES_MILLISECONDS = 3000,
};

static gboolean raise_flag(void *flag)
{
    *(bool *)flag = true;
    return G_SOURCE_CONTINUE;
}

static void load_style(void)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, style_css, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void run(const char *app, int player, int page)
{
    static bool closed;
    static bool out_of_time;
    setlocale(LC_NUMERIC, "C"); /* the user's files take a decimal point */
    load_style();
    GtkWindow *window = window_create(page);
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(raise_flag), &closed);
    g_unix_signal_add(SIGTERM, raise_flag, &closed);
    g_unix_signal_add(SIGINT, raise_flag, &closed);
    model_start(app, player, window_follow_model, window_hear);
    gtk_window_present(window);
    while (!closed)
        g_main_context_iteration(NULL, TRUE);

    gtk_widget_hide(GTK_WIDGET(window));
    g_timeout_add(LAST_SAVES_MILLISECONDS, raise_flag, &out_of_time);
    while (edits_are_pending() && !out_of_time)
        g_main_context_iteration(NULL, TRUE);
    model_stop();
}

static int refuse(int status, const char *message)
{
    g_printerr("interact-settings: %s\n", message);
    return status;
}

int main(int argc, char **argv)
{
    g_autofree char *app = NULL;
    g_autofree char *page_name = NULL;
    int player = 1;
    gboolean version = FALSE;
    const GOptionEntry entries[] = {
        {"app", 0, 0, G_OPTION_ARG_STRING, &app, "Start with this game chosen", "APP"},
        {"player", 0, 0, G_OPTION_ARG_INT, &player, "Start with this player chosen", "N"},
        {"page", 0, 0, G_OPTION_ARG_STRING, &page_name,
         "Start on games, players, bindings, accessibility, tuning, gyro, settings or live",
         "PAGE"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        {0},
    };
    setlocale(LC_ALL, "");
    g_set_prgname("interact-settings");
    g_set_application_name("Interact Settings");
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return refuse(EXIT_USAGE, error->message);
    if (version) {
        puts("interact-settings " INTERACT_VERSION);
        return EXIT_SUCCESS;
    }
    int page = 0;
    if (page_name)
        page = window_find_page(page_name);
    if (argc > 1)
        return refuse(EXIT_USAGE, format("unexpected \"%s\"; see --help", argv[1]));
    if (page < 0)
        return refuse(EXIT_USAGE, format("there is no page \"%s\"; see --help", page_name));
    if (player < 1 || player > MODEL_PLAYERS)
        return refuse(EXIT_USAGE, format("--player must be from 1 to %d", MODEL_PLAYERS));
    if (!gtk_init_check())
        return refuse(EXIT_FAILURE, "cannot open a display; in a terminal, use interactctl");
    run(app, player, page);
    return EXIT_SUCCESS;
}
