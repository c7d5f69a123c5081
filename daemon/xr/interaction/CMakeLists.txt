interact_module(interaction
    SOURCES caps.c claims.c handling.c hold.c interactor.c keyboard.c keys.c line.c locomotion.c
            motion.c origin.c outputs.c avatar.c search.c sources.c
    USES base controls ini paths pose scene settings stock tracking)
