#include "installed.h"

#include "installed_games.h"
#include "pictures.h"
#include "view.h"

static json_t *games;
static bool is_searching;

static void search(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    g_task_return_pointer(task, installed_games_list(), NULL);
}

static void on_found(GObject *source, GAsyncResult *result, void *unused)
{
    hold(&games, pack("o", g_task_propagate_pointer(G_TASK(result), NULL)));
    is_searching = false;
    view_invalidate();
}

void installed_refresh(void)
{
    if (is_searching)
        return;
    is_searching = true;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_found, NULL);
    g_task_run_in_thread(task, search);
}

const json_t *installed_list(void)
{
    if (!games)
        installed_refresh();
    return games;
}

static bool icon_exists(const char *icon)
{
    if (*icon == '/')
        return g_file_test(icon, G_FILE_TEST_IS_REGULAR);
    return *icon &&
           gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()), icon);
}

void show_game_icon(const json_t *game, const char *style)
{
    const char *icon = member_text(game, "icon");
    if (!*icon)
        icon = member_text(installed_games_find_same(installed_list(), game), "icon");
    if (!icon_exists(icon)) {
        picture_icon("pad", format("middle game-icon missing %s", style));
        return;
    }
    GtkImage *image =
        GTK_IMAGE(view_place(icon, format("middle game-icon %s", style), gtk_image_new));
    if (gtk_image_get_storage_type(image) != GTK_IMAGE_EMPTY)
        return;
    g_autoptr(GIcon) picture = g_icon_new_for_string(icon, NULL);
    gtk_image_set_from_gicon(image, picture);
}
