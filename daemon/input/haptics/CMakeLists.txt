interact_module(haptics
    SOURCES effect.c mixer.c patterns.c
    USES base settings stock)
