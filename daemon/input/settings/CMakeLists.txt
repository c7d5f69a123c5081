interact_module(settings
    SOURCES declared_settings.c edit.c history.c history_record.c layers.c line_changes.c
            line_list.c mapping_file.c player_settings.c profile_names.c service_settings.c
            setting.c store.c user_files.c
    USES base ini stock values)
