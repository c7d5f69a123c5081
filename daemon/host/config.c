#include "config.h"

#include "key_labels.h"
#include "log.h"

bool config_check_line(void *host, const struct ini_line *line, struct failure *failure)
{
    if (strcmp(line->key, "backends") == 0)
        return backend_list_check(line->value, failure);
    if (strcmp(line->key, "keyboard_layout") == 0 && *line->value)
        return key_labels_check_layout(host, line->value, failure);
    return true;
}

struct backend_set *config_choose_backends(struct host *host, const char *given)
{
    struct failure failure;
    if (given && !backend_list_check(given, &failure)) {
        log_line("--backends: %s", failure.message);
        return NULL;
    }
    struct device_rules *rules = service_read_rules(&host->service);
    for (size_t i = 0; i < rules->problems.mistakes.count; i++)
        log_line("%s", rules->problems.mistakes.messages[i]);
    const struct ini_line *line = ini_find(rules->file, "service", "backends");
    if (!given && line)
        given = line->value;
    struct backend_set *backends = backend_set_create(host, given);
    device_rules_destroy(rules);
    return backends;
}
