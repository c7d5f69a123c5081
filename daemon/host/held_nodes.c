#include "held_nodes.h"

#include <dirent.h>
#include <limits.h>
#include <unistd.h>

#include "alloc.h"
#include "processes.h"
#include "program_reader.h"

#define HIDRAW "/dev/hidraw"
#define INPUT "/dev/input/"

struct search {
    char *hardware; /* the folder in /sys of the node that is looked for */
    char *wine_prefix;
    enum node_hold hold;
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns the folder in /sys of the node's device, for the caller to free; or NULL. */
static char *find_hardware(const char *node)
{
    if (!starts_with(node, HIDRAW) && !starts_with(node, INPUT))
        return NULL;
    const char *class_name = starts_with(node, HIDRAW) ? "hidraw" : "input";
    char *link = alloc_format("/sys/class/%s/%s/device", class_name, strrchr(node, '/') + 1);
    char *folder = realpath(link, NULL);
    free(link);
    return folder;
}

/* An event node's device lies in the folder of the HID device that it comes from. */
static bool lies_in(const char *path, const char *folder)
{
    return starts_with(path, folder) && strchr("/", path[strlen(folder)]);
}

static void examine_descriptor(struct search *search, int folder, const char *name)
{
    char node[64] = "";
    if (readlinkat(folder, name, node, sizeof node - 1) <= 0)
        return;
    char *hardware = find_hardware(node);
    if (hardware && (lies_in(hardware, search->hardware) || lies_in(search->hardware, hardware))) {
        enum node_hold hold = starts_with(node, HIDRAW) ? HOLDS_HIDRAW : HOLDS_EVENT_NODE;
        if (hold > search->hold)
            search->hold = hold;
    }
    free(hardware);
}

static void examine_process(struct search *search, pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", pid);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        examine_descriptor(search, dirfd(folder), entry->d_name);
    closedir(folder);
}

static void examine_if_driver(const struct process *process, void *data)
{
    struct search *search = data;
    if (strcmp(process->name, "winedevice.exe") != 0)
        return;
    char *prefix = program_read_variable(process->pid, "WINEPREFIX");
    if (strcmp(prefix, search->wine_prefix) == 0)
        examine_process(search, process->pid);
    free(prefix);
}

enum node_hold held_node_find(pid_t pid, bool is_windows, const char *node)
{
    struct search search = {.hardware = find_hardware(node)};
    if (!search.hardware)
        return HOLDS_NOTHING;
    examine_process(&search, pid);
    if (is_windows) {
        search.wine_prefix = program_read_variable(pid, "WINEPREFIX");
        processes_visit(examine_if_driver, &search);
    }
    free(search.wine_prefix);
    free(search.hardware);
    return search.hold;
}
