interact_module(xr_stage
    SOURCES gestures.c grasp_files.c grasping.c headset_demand.c missed_steps.c player_avatar.c
            script_functions.c xr_player.c xr_session.c xr_stage.c
    USES base controls devices grasps interaction jobs script service session tracking
    NEEDS PkgConfig::LUA)
