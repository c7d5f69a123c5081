/*
 * An OpenXR game that forwards its input, with an action of its own for the trigger. It prints its
 * actions when they change, and buzzes the right hand on a press, until its standard input ends.
 *
 * Usage: forwarding-game PROFILE TRIGGER, where TRIGGER is that action's component.
 */
#define XR_USE_TIMESPEC
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <interact_openxr.h>
#include <openxr/openxr_platform.h>

#define MUST(call) must(call, #call)

static const char SCRIPT[] = "function startup()\n"
                             "    interact.action('fire', 'button')\n"
                             "    interact.action('jump', 'button')\n"
                             "    interact.action('hold', 'button')\n"
                             "end\n";
static const char BINDINGS[] = "[xr]\nfire = right/trigger/value\njump = left/a/click\n"
                               "[hand]\nhold = right/grab/click\n";

struct game {
    interact_client *input;
    interact_openxr *forwarder;
    XrInstance instance;
    XrSession session;
    XrActionSet sets[2];
    PFN_xrConvertTimespecTimeToTimeKHR convert_time;
};

static void must(XrResult result, const char *call)
{
    if (XR_SUCCEEDED(result))
        return;
    printf("%s: %d\n", call, result);
    exit(EXIT_FAILURE);
}

static XrPath path_of(const struct game *game, const char *text)
{
    XrPath path;
    MUST(xrStringToPath(game->instance, text, &path));
    return path;
}

static void open_session(struct game *game)
{
    const char *extensions[] = {XR_MND_HEADLESS_EXTENSION_NAME, XR_EXT_HAND_TRACKING_EXTENSION_NAME,
                                XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME};
    XrInstanceCreateInfo instance = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "Game", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 3,
        .enabledExtensionNames = extensions,
    };
    XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo session = {.type = XR_TYPE_SESSION_CREATE_INFO};
    MUST(xrCreateInstance(&instance, &game->instance));
    MUST(xrGetSystem(game->instance, &system, &session.systemId));
    MUST(xrCreateSession(game->instance, &session, &game->session));
    MUST(xrGetInstanceProcAddr(game->instance, "xrConvertTimespecTimeToTimeKHR",
                               (PFN_xrVoidFunction *)&game->convert_time));
}

static void attach_actions(struct game *game, const char *profile, const char *component)
{
    XrPath hands[] = {path_of(game, "/user/hand/left"), path_of(game, "/user/hand/right")};
    XrActionSetCreateInfo set = {XR_TYPE_ACTION_SET_CREATE_INFO, NULL, "game", "Game", 0};
    XrActionCreateInfo action = {
        XR_TYPE_ACTION_CREATE_INFO, NULL, "fire", XR_ACTION_TYPE_FLOAT_INPUT, 2, hands, "Fire"};
    XrActionSuggestedBinding own = {.binding = path_of(game, component)};
    MUST(xrCreateActionSet(game->instance, &set, &game->sets[0]));
    MUST(xrCreateAction(game->sets[0], &action, &own.action));

    MUST(interact_openxr_create(game->input, game->instance, INTERACT_OPENXR_HANDS,
                                &game->forwarder));
    MUST(interact_openxr_use_action(game->forwarder, "trigger/value", own.action,
                                    XR_ACTION_TYPE_FLOAT_INPUT));
    MUST(interact_openxr_suggest(game->forwarder, profile, &own, 1));
    game->sets[1] = interact_openxr_action_set(game->forwarder);
    XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 2,
                                            game->sets};
    MUST(xrAttachSessionActionSets(game->session, &attach));
}

static void begin(struct game *game)
{
    XrSessionBeginInfo info = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                               XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    XrReferenceSpaceCreateInfo space = {XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                        NULL,
                                        XR_REFERENCE_SPACE_TYPE_STAGE,
                                        {.orientation.w = 1}};
    XrSpace stage;
    MUST(xrBeginSession(game->session, &info));
    MUST(xrCreateReferenceSpace(game->session, &space, &stage));
    MUST(interact_openxr_start(game->forwarder, game->session, stage));
    puts("ready");
}

static void run_frame(struct game *game)
{
    XrEventDataBuffer news = {.type = XR_TYPE_EVENT_DATA_BUFFER};
    if (xrPollEvent(game->instance, &news) == XR_SUCCESS &&
        news.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
        ((XrEventDataSessionStateChanged *)&news)->state == XR_SESSION_STATE_READY)
        begin(game);

    XrActiveActionSet sets[] = {{game->sets[0], XR_NULL_PATH}, {game->sets[1], XR_NULL_PATH}};
    struct timespec now;
    XrTime time;
    clock_gettime(CLOCK_MONOTONIC, &now);
    MUST(game->convert_time(game->instance, &now, &time));
    MUST(xrSyncActions(game->session,
                       &(XrActionsSyncInfo){XR_TYPE_ACTIONS_SYNC_INFO, NULL, 2, sets}));
    MUST(interact_openxr_forward(game->forwarder, time));

    interact_poll(game->input);
    for (const interact_event *event; (event = interact_next_event(game->input));)
        interact_openxr_handle_event(game->forwarder, event);
    const char *const actions[] = {"/action/fire", "/action/jump", "/action/hold"};
    for (size_t i = 0; i < 3; i++) {
        interact_path path = interact_find(game->input, actions[i]);
        if (interact_pressed(game->input, 1, path)) {
            printf("%s pressed\n", actions[i]);
            interact_haptic(game->input, 1, "right", 0.625F, 0.1F);
        }
        if (interact_released(game->input, 1, path))
            printf("%s released\n", actions[i]);
    }
}

/* "w" takes the window's focus, and "h" the headset's. Returns false at the end of the input. */
static bool obey_input(struct game *game)
{
    char command;
    if (poll(&(struct pollfd){.events = POLLIN}, 1, 11) == 0)
        return true;
    if (read(STDIN_FILENO, &command, 1) != 1)
        return false;
    if (command == 'h')
        MUST(xrRequestExitSession(game->session));
    else
        interact_set_focus(game->input, false);
    return true;
}

int main(int argc, char **argv)
{
    interact_options *options = interact_options_create("forwarding-game");
    interact_options_set_script(options, SCRIPT);
    interact_options_set_bindings(options, BINDINGS);
    struct game game = {.input = argc == 3 ? interact_connect(options, NULL) : NULL};
    interact_options_destroy(options);
    if (!game.input)
        return EXIT_FAILURE;
    setlinebuf(stdout);
    open_session(&game);
    attach_actions(&game, argv[1], argv[2]);
    while (obey_input(&game))
        run_frame(&game);
    interact_openxr_destroy(game.forwarder);
    xrDestroyInstance(game.instance);
    interact_disconnect(game.input);
    return EXIT_SUCCESS;
}
