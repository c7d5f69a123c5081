interact_module(bindings
    SOURCES binding_table.c binding_text.c bindings.c chord.c commands.c compile.c compile_buttons.c
            conflicts.c declared_actions.c evaluate.c inherit.c line_fit.c line_key.c macro_text.c
            merge_layers.c modes.c motion_actions.c options.c precedence.c press.c press_options.c
            remap.c remap_links.c run_commands.c section.c shape.c source.c time_text.c
            timed_button.c timed_inputs.c turn_inputs.c twin_lines.c virtual_actions.c
    USES base ini paths settings values)
