interact_module(interaction
    SOURCES attach.c avatar.c body.c caps.c carry.c claims.c climb.c comfort.c handling.c hold.c
            hover.c interactor.c keyboard.c keys.c line.c locomotion.c near_miss.c object.c origin.c
            outputs.c reading.c search.c socket.c solids.c sources.c stance.c stick.c surface.c
            teleport.c torso.c typing.c walls.c
    USES base controls ini paths pose scene settings stock tracking)
