interact_module(tracking
    SOURCES bare_hands.c hand.c one_euro.c simulator.c skeleton.c
    USES base paths pose settings stock values)
