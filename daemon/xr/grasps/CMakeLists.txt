interact_module(grasps
    SOURCES axes.c fingers.c grasp.c grasp_build.c grasp_choice.c grasp_edit.c grasp_format.c
            grasp_hand.c grasp_library.c grasp_read.c grasp_write.c hand_outputs.c mirror.c
            rotator.c squeeze.c tracked_hand.c
    USES base ini paths pose scene settings stock tracking values)
