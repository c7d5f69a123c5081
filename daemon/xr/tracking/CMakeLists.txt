interact_module(tracking
    SOURCES bare_hands.c hand.c hand_intent.c hand_measures.c mime.c motion.c one_euro.c
            pose_rates.c simulator.c skeleton.c
    USES base paths pose settings stock values)
