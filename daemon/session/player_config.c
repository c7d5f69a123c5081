#include "player_config.h"

#include <stdio.h>

#include "merge_layers.h"

/* Where a binding or a remap is repeated, the message suggests joining the lines. */
static bool has_own_message(const struct ini_line *line)
{
    enum key_kind kind = line_key_parse(line->section, line->key).kind;
    return kind == KEY_OF_BINDING || kind == KEY_OF_MODE ||
           section_parse(line->section).kind == SECTION_REMAP;
}

static void report_repeated_keys(const struct layers *layers, struct problems *problems)
{
    for (size_t layer = 0; layer < layers->count; layer++) {
        const struct ini_file *file = layers->files[layer];
        for (size_t i = 0; i < file->count && !problems_overwhelm(problems); i++) {
            const struct ini_line *line = &file->lines[i];
            struct failure failure;
            if (!ini_check_unique(line, &failure) && !has_own_message(line))
                layers_report_repeat(layers, layer, line, failure.message, problems);
        }
    }
}

const char *player_config_key_layout(const struct ini_file *service_file)
{
    if (!service_file)
        return "";
    const struct ini_line *line = ini_find(service_file, "service", "keyboard_layout");
    if (!line)
        return "";
    return line->value;
}

void player_config_read_settings(struct player_config *config, const struct ini_file *service_file,
                                 struct problems *problems)
{
    snprintf(config->key_layout, sizeof config->key_layout, "%s",
             player_config_key_layout(service_file));
    patterns_init(&config->patterns, &config->layers, problems);
    player_settings_read_service(&config->settings, &config->layers, problems);
}

void player_config_bind(struct player_config *config, const struct action_list *actions,
                        const struct declared_settings *declared, struct ini_file *service_file,
                        struct problems *problems)
{
    struct device_rules *rules = NULL;
    const struct name_map *device_names = NULL;
    if (service_file) {
        rules = device_rules_create(ini_ref(service_file));
        device_names = &rules->names;
    }
    struct layers layers = config->stage->files.add_default_bindings(&config->layers, actions);
    player_settings_read_declared(&config->settings, declared, 0, &config->layers, problems);
    merge_layers(&config->table, actions, &layers, device_names, problems);
    config->remap = remap_create(&layers, &config->table, problems);
    config->virtual_use =
        virtual_use_find(&config->table, remap_links(config->remap), config->layers.app_file);
    report_repeated_keys(&config->layers, problems);
    device_rules_destroy(rules);
}

void player_config_finish(struct player_config *config)
{
    patterns_finish(&config->patterns);
    player_settings_finish(&config->settings);
    binding_table_finish(&config->table);
    remap_destroy(config->remap);
    layers_finish(&config->layers);
}
