interact_module(motion
    SOURCES drift.c flick.c gyro.c touch.c
    USES settings)
