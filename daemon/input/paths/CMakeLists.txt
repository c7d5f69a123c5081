interact_module(paths
    SOURCES actions.c device_class.c input_table.c inputs.c output_list.c output_table.c outputs.c
            path_tree.c row_names.c watch_list.c
    USES base values)
