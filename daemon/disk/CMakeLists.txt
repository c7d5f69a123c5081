interact_module(disk
    SOURCES disk_store.c
    USES base files jobs settings values)
