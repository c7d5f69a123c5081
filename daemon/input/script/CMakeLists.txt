interact_module(script
    SOURCES aiming_api.c
            api.c budget.c costs.c haptic_api.c ordered_pairs.c own_api.c path_mentions.c
            pattern_cost.c sandbox.c script.c script_extension.c setting_access.c setting_api.c
            user_table.c
    USES base haptics motion paths settings stock values
    NEEDS PkgConfig::LUA)
