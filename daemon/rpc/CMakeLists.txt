interact_module(rpc
    SOURCES call.c call_job.c connection.c dispatch.c inbox.c notices.c outbox.c parameters.c
            report_feed.c results.c sandbox_policy.c
    USES base bindings devices protocol service session settings values wire)
