interact_module(rpc
    SOURCES connection.c errand.c inbox.c methods.c outbox.c parameters.c report_feed.c
            sandbox_policy.c save.c
    USES base devices jobs service session settings values wire)
