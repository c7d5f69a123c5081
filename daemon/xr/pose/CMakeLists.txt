interact_module(pose
    SOURCES pose.c)
target_include_directories(interact_pose SYSTEM PUBLIC ${CGLM_INCLUDE_DIRS}) # it is all inline
