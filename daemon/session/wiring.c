#include "wiring.h"

#include <stdio.h>

void wiring_read_key_layout(struct wiring *wiring, const struct settings *service_file)
{
    const struct setting *layout =
        service_file ? settings_find(service_file, "service", "keyboard_layout") : NULL;
    snprintf(wiring->key_layout, sizeof wiring->key_layout, "%s", layout ? layout->value : "");
}

void wiring_work_out(struct wiring *wiring, const struct action_list *actions,
                     struct settings *service_file, struct problems *problems)
{
    struct device_rules *rules =
        service_file ? device_rules_create(settings_ref(service_file)) : NULL;
    wiring->remap = remap_create(&wiring->layers, problems);
    binding_table_init(&wiring->table, actions, &wiring->layers, rules ? &rules->names : NULL,
                       problems);
    device_rules_destroy(rules);
    wiring_read_key_layout(wiring, service_file);
}

void wiring_finish(struct wiring *wiring)
{
    binding_table_finish(&wiring->table);
    remap_destroy(wiring->remap);
    layers_finish(&wiring->layers);
}
