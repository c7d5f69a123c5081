#include "wiring.h"

#include <stdio.h>

#include "simulator.h"

void wiring_read_settings(struct wiring *wiring, const struct settings *service_file,
                          struct problems *problems)
{
    const struct setting *layout =
        service_file ? settings_find(service_file, "service", "keyboard_layout") : NULL;
    snprintf(wiring->key_layout, sizeof wiring->key_layout, "%s", layout ? layout->value : "");

    patterns_init(&wiring->patterns, &wiring->layers, problems);
    wiring->haptic_strength = 1;
    wiring->allows_lights = true;
    for (size_t i = 0; i < wiring->layers.count; i++) {
        const struct setting *line = settings_find(wiring->layers.files[i], "settings", "haptics");
        struct failure failure;
        if (line && general_setting_check(line->key, line->value, &failure))
            setting_to_number(line->value, &wiring->haptic_strength, NULL);
        line = settings_find(wiring->layers.files[i], "settings", "game_lights");
        if (line && general_setting_check(line->key, line->value, &failure))
            setting_to_bool(line->value, &wiring->allows_lights, NULL);
        /* It is the player's to give, so the game's own files do not count. */
        line = settings_find(wiring->layers.files[i], "settings", "background_pads");
        if (line && i >= wiring->layers.game_count)
            setting_to_bool(line->value, &wiring->keeps_pads, &failure);
    }
}

void wiring_bind(struct wiring *wiring, const struct action_list *actions,
                 struct settings *service_file, struct problems *problems)
{
    struct device_rules *rules =
        service_file ? device_rules_create(settings_ref(service_file)) : NULL;
    struct layers layers = simulator_under(&wiring->layers, actions);
    binding_table_init(&wiring->table, actions, &layers, rules ? &rules->names : NULL, problems);
    wiring->remap = remap_create(&layers, problems);
    device_rules_destroy(rules);
}

void wiring_check(const struct layers *layers, const struct action_list *actions,
                  struct settings *service_file, struct problems *problems)
{
    struct wiring wiring = {.layers = layers_copy(layers)};
    wiring_read_settings(&wiring, service_file, problems);
    wiring_bind(&wiring, actions, service_file, problems);
    wiring_finish(&wiring);
}

void wiring_finish(struct wiring *wiring)
{
    patterns_finish(&wiring->patterns);
    binding_table_finish(&wiring->table);
    remap_destroy(wiring->remap);
    layers_finish(&wiring->layers);
}
