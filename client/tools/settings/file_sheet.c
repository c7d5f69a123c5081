#include "file_sheet.h"

#include "sheet.h"

enum {
    MAX_ENTRIES = 300
};

static struct {
    json_t *folder;
    json_t *entries; /* each has a "name", a "path" and "is_folder" */
    struct callback *on_path;
} browser;

const char *downloads_folder(void)
{
    const char *folder = g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD);
    if (!folder)
        folder = format("%s/Downloads", g_get_home_dir());
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? folder : g_get_home_dir();
}

static bool may_have_controls(const char *name)
{
    static const char *const endings[] = {".vdf", "_legacy.bin", ".amgp", ".xml", ".ini", ".txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (ends_with(name, endings[i]))
            return true;
    }
    return false;
}

/* Files come first, since they are what is looked for. */
static int compare_entries(const void *a, const void *b)
{
    const json_t *first = *(json_t *const *)a;
    const json_t *second = *(json_t *const *)b;
    int order = flag_at(first, "is_folder") - flag_at(second, "is_folder");
    if (order != 0)
        return order;
    return g_utf8_collate(member_text(first, "name"), member_text(second, "name"));
}

/* Returns NULL for a folder that cannot be read. */
static json_t *read_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return NULL;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (*name != '.' && g_utf8_validate(name, -1, NULL) &&
            (is_folder || may_have_controls(name)))
            g_ptr_array_add(found,
                            pack("{sssssb}", "name", name, "path", path, "is_folder", is_folder));
    }
    g_ptr_array_sort(found, compare_entries);
    json_t *entries = pack("[]");
    for (unsigned i = 0; i < found->len; i++)
        json_array_append(entries, found->pdata[i]);
    return entries;
}

static void on_folder(const json_t *path, const json_t *unused)
{
    hold(&browser.folder, path);
    hold(&browser.entries, read_folder(json_string_value(path)));
}

static void on_file(const json_t *path, const json_t *unused)
{
    sheet_close();
    callback_run(browser.on_path, path);
}

static void show_place(const char *title, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        control_button(path, title, NULL, "", CALLBACK(on_folder, pack("s", format("%s", path))));
}

static void show_places(void)
{
    static const char *const steams[][2] = {
        {"Steam's layouts", ".local/share/Steam"},
        {"Flatpak Steam's layouts", ".var/app/com.valvesoftware.Steam/.local/share/Steam"}};
    g_autofree char *parent = g_path_get_dirname(json_string_value(browser.folder));
    view_row("places", "actions");
    control_button("up", "Up", "Up one folder", "", CALLBACK(on_folder, pack("s", parent)));
    show_place("Home", g_get_home_dir());
    if (strcmp(downloads_folder(), g_get_home_dir()) != 0)
        show_place("Downloads", downloads_folder());
    for (size_t i = 0; i < G_N_ELEMENTS(steams); i++)
        show_place(steams[i][0], format("%s/%s/steamapps/common/Steam Controller Configs",
                                        g_get_home_dir(), steams[i][1]));
    view_label("", "grow");
    sheet_cancel_button();
    view_end();
}

static void show_entry(const json_t *entry)
{
    const char *name = member_text(entry, "name");
    bool is_folder = flag_at(entry, "is_folder");
    control_tile(name, name, "flat choice initial",
                 CALLBACK(is_folder ? on_folder : on_file, json_object_get(entry, "path")));
    view_icon(is_folder ? "folder-symbolic" : "text-x-generic-symbolic", "");
    view_label(name, "grow");
    view_end();
}

static void show(const json_t *data, const json_t *value)
{
    view_label("A layout of Steam Input, a profile of AntiMicroX, or a file that Interact has "
               "exported. You see what it does before it applies.",
               "detail centre wrap");
    show_places();
    view_label(json_string_value(browser.folder), "grow wrap strong");
    view_column(json_string_value(browser.folder), "choices found-games");
    FOR_EACH (entry, browser.entries) {
        if (entry_index < MAX_ENTRIES)
            show_entry(entry);
    }
    if (!browser.entries)
        view_label("This folder cannot be read.", "detail centre wrap");
    else if (json_array_size(browser.entries) == 0)
        view_label("There is no such file in this folder.", "detail centre wrap");
    else if (json_array_size(browser.entries) > MAX_ENTRIES)
        view_label(format("Only the first %d are shown.", MAX_ENTRIES), "detail centre wrap");
    view_end();
}

void file_sheet_open(const char *title, struct callback on_path)
{
    callback_destroy(browser.on_path);
    browser.on_path = callback_copy(on_path);
    on_folder(browser.folder ? browser.folder : pack("s", format("%s", downloads_folder())), NULL);
    sheet_open((struct sheet){.title = title, .wide = true, .show = CALLBACK(show, NULL)});
}
