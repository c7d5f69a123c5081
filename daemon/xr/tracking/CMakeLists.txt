interact_module(tracking
    SOURCES bare_hands.c hand.c hand_intent.c hand_measures.c mime.c one_euro.c simulator.c skeleton.c
    USES base paths pose settings stock values)
