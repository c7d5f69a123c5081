interact_module(jobs
    SOURCES job.c
    USES base)
