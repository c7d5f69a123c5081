interact_module(bindings
    SOURCES binding_table.c binding_text.c bindings.c compile.c conflicts.c evaluate.c line_fit.c
            line_key.c options.c remap.c shape.c
    USES base ini paths settings)
