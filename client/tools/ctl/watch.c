/* interactctl watch */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "live_view.h"
#include "output.h"
#include "wait.h"

static const double FRAME = 1.0 / 30; /* seconds between two drawings */

/* The view is NULL where lines are printed. Returns whether there was anything. */
static bool show_events(interact_client *client, struct live_view *view, bool as_json)
{
    bool any = false;
    FOR_EACH_EVENT (event, client) {
        any = true;
        json_t *line = event_to_json(event);
        if (view)
            live_view_add(view, line);
        else
            print_happening(line, as_json);
        json_decref(line);
    }
    return any;
}

/* Returns false if the service goes away. */
static bool follow(interact_client *client, struct live_view *view, bool as_json, double end)
{
    double last_drawing = 0;
    bool stale = view != NULL;
    do {
        if (!interact_poll(client))
            return false;
        bool has_news = show_events(client, view, as_json);
        if (has_news && view)
            stale = true;
        if (stale && wait_now() >= last_drawing + FRAME) {
            live_view_draw(view);
            last_drawing = wait_now();
            stale = false;
        }
    } while (fflush(stdout) == 0 && wait_now() < end &&
             wait_for_news(client, stale ? last_drawing + FRAME : end));
    return true;
}

int run_watch(const struct arguments *arguments)
{
    static const char *const all_inputs[] = {"/dev"};
    bool has_actions = arguments->texts[FLAG_SCRIPT] || arguments->texts[FLAG_STOCK] ||
                       arguments->texts[FLAG_BINDINGS];
    bool as_json = arguments->texts[FLAG_JSON];
    double seconds = arguments->numbers[FLAG_SECONDS];

    wait_catch_signals();
    interact_client *client = connect_client(arguments, CONNECT_SESSION);
    bool succeeded;
    if (arguments->operand_count == 0 && !has_actions)
        succeeded = watch_prefixes(client, all_inputs, 1);
    else
        succeeded = watch_prefixes(client, (const char *const *)arguments->operands,
                                   (size_t)arguments->operand_count);
    if (succeeded) {
        struct live_view *view = NULL;
        if (!as_json && isatty(STDOUT_FILENO))
            view = live_view_create();
        succeeded = follow(client, view, as_json, wait_deadline(seconds));
        if (view)
            live_view_destroy(view);
        /* Only now can an error be printed where it will stay on the screen. */
        if (!succeeded)
            succeeded = wait_poll(client);
    }
    interact_disconnect(client);
    return exit_status(succeeded);
}
