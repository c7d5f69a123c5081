interact_module(games
    SOURCES game_proposal.c window_program.c
    USES base)
