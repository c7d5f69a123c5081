/*
 * An OpenXR game that draws the right hand, and a ball at (0, 1, 0) which that can take. The
 * left hand points at a wall.
 *
 * Monado's remote driver predicts nothing, so the test does. In each frame, the game prints its
 * display time, and reads the X at which the test has put the hand for that time. Then it prints a
 * line of JSON on what it has drawn.
 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "headset_screen.h"

#include <interact_openxr.h>
#include <interact_scene.h>
#include <interact_xr.h>

struct game {
    struct screen screen;
    interact_client *input;
    interact_openxr *forwarder;
    XrSpace hand;
    PFN_xrConvertTimeToTimespecTimeKHR convert_time;
};

static void add_ball(interact_client *input)
{
    interact_data *ball = interact_data_create();
    interact_data_add_integer(ball, "id", 1);
    interact_data_add_number(ball, "sphere", 0.03);
    interact_data_add_text(ball, "role", "interactable");
    interact_data *pose = interact_data_add_list(ball, "pose");
    for (size_t i = 0; i < 7; i++)
        interact_data_add_number(pose, NULL, i == 1 || i == 6);
    MUST(interact_call(input, "scene.add", ball, NULL, NULL) - 1);
    interact_data_destroy(ball);
}

/* Its face is at a Z of -3. */
static void add_wall(interact_client *input)
{
    interact_node *wall = interact_node_create();
    interact_node_set_box(wall, (interact_vec3){500, 500, 1});
    interact_node_set_pose(wall, (interact_pose){.position = {0, 0, -4}, .rotation = {0, 0, 0, 1}});
    interact_scene_add(input, 2, wall);
    interact_node_destroy(wall);
}

/* The game locates the hand by an action of its own, which owes nothing to Interact. */
static void attach_actions(struct game *game)
{
    XrInstance instance = game->screen.instance;
    XrActionSet set;
    XrActionSuggestedBinding own;
    XrActionCreateInfo action = {
        XR_TYPE_ACTION_CREATE_INFO, NULL, "own", XR_ACTION_TYPE_POSE_INPUT, 0, NULL, "Own"};
    MUST(interact_openxr_create(game->input, instance, 0, &game->forwarder));
    set = interact_openxr_action_set(game->forwarder);
    MUST(xrCreateAction(set, &action, &own.action));
    MUST(xrStringToPath(instance, "/user/hand/right/input/grip/pose", &own.binding));
    MUST(interact_openxr_suggest(game->forwarder, "/interaction_profiles/valve/index_controller",
                                 &own, 1));
    XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 1, &set};
    MUST(xrAttachSessionActionSets(game->screen.session, &attach));
    XrActionSpaceCreateInfo space = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                     .action = own.action,
                                     .poseInActionSpace.orientation.w = 1};
    MUST(xrCreateActionSpace(game->screen.session, &space, &game->hand));
}

/* Returns true if there was an event, and it says that the session is in that state. */
static bool has_come_to(const struct game *game, XrSessionState state)
{
    XrEventDataBuffer news = {.type = XR_TYPE_EVENT_DATA_BUFFER};
    MUST(xrPollEvent(game->screen.instance, &news));
    return news.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
           ((XrEventDataSessionStateChanged *)&news)->state == state;
}

static XrTime begin_frame(const struct game *game)
{
    XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
    MUST(xrWaitFrame(game->screen.session, NULL, &frame));
    MUST(xrBeginFrame(game->screen.session, NULL));
    return frame.predictedDisplayTime;
}

static void begin(struct game *game)
{
    XrSessionBeginInfo info = {XR_TYPE_SESSION_BEGIN_INFO, NULL,
                               XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    while (!has_come_to(game, XR_SESSION_STATE_READY))
        usleep(1000);
    MUST(xrBeginSession(game->screen.session, &info));
    MUST(interact_openxr_start(game->forwarder, game->screen.session, game->screen.stage));
    while (!has_come_to(game, XR_SESSION_STATE_FOCUSED))
        screen_show(&game->screen, begin_frame(game), NULL, 0);
}

/* Returns the hand once the runtime has heard of it at that X. */
static XrVector3f await_hand(const struct game *game, XrTime time, float x)
{
    XrActiveActionSet set = {interact_openxr_action_set(game->forwarder), XR_NULL_PATH};
    XrActionsSyncInfo sync = {XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &set};
    XrSpaceLocation hand = {.type = XR_TYPE_SPACE_LOCATION};
    do {
        MUST(xrSyncActions(game->screen.session, &sync));
        MUST(xrLocateSpace(game->hand, game->screen.stage, time, &hand));
    } while (!hand.locationFlags || hand.pose.position.x < x - 1e-5F ||
             hand.pose.position.x > x + 1e-5F);
    return hand.pose.position;
}

static void print_place(const char *key, interact_pose pose)
{
    interact_vec3 place = pose.position;
    if (pose.tracked)
        printf("\"%s\": [%f, %f, %f], ", key, place.x, place.y, place.z);
}

static interact_pose read_pose(const struct game *game, const char *path)
{
    return interact_get_pose(game->input, 1, interact_find(game->input, path));
}

/* Returns false at the end of the input. */
static bool run_frame(struct game *game)
{
    XrTime time = begin_frame(game);
    struct timespec converted;
    MUST(game->convert_time(game->screen.instance, time, &converted));
    double seconds = (double)converted.tv_sec + (double)converted.tv_nsec / 1e9;
    printf("%.9f\n", seconds);
    char line[64];
    if (!fgets(line, sizeof line, stdin))
        return false;
    XrVector3f hand = await_hand(game, time, strtof(line, NULL));

    MUST(interact_openxr_forward(game->forwarder, time));
    double before_poll = interact_now();
    interact_poll(game->input);
    double waited = interact_now() - before_poll;
    interact_pose held = read_pose(game, "/interactor/right/held");
    XrVector2f dots[] = {{hand.x, hand.y}, {held.position.x, held.position.y}};
    screen_show(&game->screen, time, dots, 2);

    interact_motion grip = interact_get_motion(game->input, 1, "right/grip");
    interact_pose in_hand = read_pose(game, "/interactor/right/held_in_hand");
    size_t count;
    interact_path rays = interact_find(game->input, "/interactor/left/line");
    const interact_vec3 *ray = interact_get_points(game->input, 1, rays, &count);
    interact_vec3 hit =
        interact_get_vec3(game->input, 1, interact_find(game->input, "/interactor/left/hit"));
    printf("{");
    print_place("hit", (interact_pose){.position = hit, .tracked = true});
    print_place("held", held);
    print_place("wrist", read_pose(game, "/dev/hand/input/left/wrist"));
    print_place("later", interact_pose_within(interact_pose_at(grip, seconds + 0.02), in_hand));
    if (count > 0)
        print_place("ray", (interact_pose){.position = ray[0], .tracked = true});
    printf("\"hand\": [%f, %f, %f], \"time\": %.9f, \"speed\": %f, \"waited\": %f}\n", hand.x,
           hand.y, hand.z, grip.time, grip.velocity.x, waited);
    return true;
}

int main(void)
{
    interact_options *options = interact_options_create("drawing-game");
    interact_options_set_stock(options, "xr");
    struct game game = {.input = interact_connect(options, NULL)};
    interact_options_destroy(options);
    if (!game.input)
        return EXIT_FAILURE;
    setlinebuf(stdout);
    add_ball(game.input);
    add_wall(game.input);
    screen_open(&game.screen);
    MUST(xrGetInstanceProcAddr(game.screen.instance, "xrConvertTimeToTimespecTimeKHR",
                               (PFN_xrVoidFunction *)&game.convert_time));
    attach_actions(&game);
    begin(&game);
    puts("ready");
    while (run_frame(&game))
        continue;
    interact_openxr_destroy(game.forwarder);
    interact_disconnect(game.input);
    _Exit(EXIT_SUCCESS); /* the system frees what Vulkan and the runtime have */
}
