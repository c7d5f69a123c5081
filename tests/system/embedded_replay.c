/*
 * `interactctl replay` on libinteract-embedded, and nothing else of interactctl, so that it builds
 * for Windows too. Its first argument is "replay".
 */
#include "commands.h"
#include "output.h"
#include "wait.h"

bool wait_poll(interact_client *client)
{
    return interact_poll(client) || complain("the embedded core has failed");
}

/* Only --live uses these two, and it is not among the flags below. */
double wait_now(void)
{
    abort();
}

bool wait_for_news(const interact_client *client, double until)
{
    abort();
}

int main(int argc, char **argv)
{
    static const struct command replay = {
        .name = "replay",
        .operands = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .flags = SESSION_FLAGS | FLAG(WATCH),
        .run = run_replay,
        .summary = "Replay a recording",
    };
    return command_run(&replay, argc, argv);
}
