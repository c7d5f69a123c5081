interact_module(controls
    SOURCES by_action.c channel.c channel_table.c control.c controls.c description.c grip.c
            handles.c leverage.c pace.c travel.c
    USES base ini paths pose scene tracking)
