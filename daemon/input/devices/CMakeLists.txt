interact_module(devices
    SOURCES absent_list.c add_ons.c assignment.c battery.c
            copies.c device.c device_rule.c dominance.c mounts.c
            named_inputs.c pad_match.c twins.c
    USES backend base ini motion paths stock values)
