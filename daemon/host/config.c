#include "config.h"

#include "alloc.h"
#include "files.h"
#include "log.h"

char *config_find_dir(const char *given)
{
    const char *config_home = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (given)
        return alloc_text(given);
    if (config_home && config_home[0] == '/')
        return alloc_format("%s/interact", config_home);
    return home && *home ? alloc_format("%s/.config/interact", home) : NULL;
}

static struct backend_set *backends_from_file(struct host *host)
{
    char *path = alloc_format("%s/interactd.ini", host->config_dir);
    char *text = files_read(path);
    if (!text && errno)
        log_line("cannot read %s: %s", path, strerror(errno));

    struct problems problems = {0};
    struct settings *settings = settings_parse(path, text ? text : "", &problems);
    const struct setting *line = settings_find(settings, "service", "backends");
    struct failure failure;
    struct backend_set *backends = line ? backend_set_create(host, line->value, &failure) : NULL;
    if (line && !backends)
        problems_add(&problems, path, line->line, failure.message);
    for (size_t i = 0; i < problems.count; i++)
        log_line("%s", problems.messages[i]);

    problems_finish(&problems);
    settings_destroy(settings);
    free(text);
    free(path);
    return backends;
}

struct backend_set *config_choose_backends(struct host *host, const char *given)
{
    struct backend_set *backends = !given && host->config_dir ? backends_from_file(host) : NULL;
    struct failure failure;
    if (!backends)
        backends = backend_set_create(host, given, &failure);
    if (!backends)
        log_line("--backends: %s", failure.message);
    return backends;
}
