#include "simulator.h"

#include "alloc.h"
#include "inputs.h"
#include "mime.h"
#include "stock.h"

#define PREFIX "simulator/"

enum control {
    MOVE,
    RISE,
    LOOK,
    ROLL,
    REACH,
    HOLD_LEFT,
    HOLD_RIGHT,
    LEFT_STICK,
    RIGHT_STICK,
    TRIGGER,
    SQUEEZE,
    POINT,
    TELEPORT,
    PRIMARY,
    SECONDARY,
    MENU,
    STICK_CLICK,
    KEEP,
    SWAP,
    RESET,
    CONTROL_COUNT,
};

static const struct {
    const char *name;
    enum value_type type;
    const char *label;
} declarations[CONTROL_COUNT] = {
    [MOVE] = {PREFIX "move", VALUE_VEC2, "Move"},
    [RISE] = {PREFIX "rise", VALUE_AXIS, "Up and down"},
    [LOOK] = {PREFIX "look", VALUE_DELTA2, "Turn"},
    [ROLL] = {PREFIX "roll", VALUE_AXIS, "Roll"},
    [REACH] = {PREFIX "reach", VALUE_DELTA, "Reach out"},
    [HOLD_LEFT] = {PREFIX "left", VALUE_BUTTON, "Steer the left hand"},
    [HOLD_RIGHT] = {PREFIX "right", VALUE_BUTTON, "Steer the right hand"},
    [LEFT_STICK] = {PREFIX "left_stick", VALUE_VEC2, "Left stick"},
    [RIGHT_STICK] = {PREFIX "right_stick", VALUE_VEC2, "Right stick"},
    [TRIGGER] = {PREFIX "trigger", VALUE_AXIS, "Trigger or pinch"},
    [SQUEEZE] = {PREFIX "squeeze", VALUE_AXIS, "Squeeze or fist"},
    [POINT] = {PREFIX "point", VALUE_BUTTON, "Point"},
    [TELEPORT] = {PREFIX "teleport", VALUE_BUTTON, "Teleport with a bare hand"},
    [PRIMARY] = {PREFIX "a", VALUE_BUTTON, "A or X"},
    [SECONDARY] = {PREFIX "b", VALUE_BUTTON, "B or Y"},
    [MENU] = {PREFIX "menu", VALUE_BUTTON, "Menu"},
    [STICK_CLICK] = {PREFIX "stick_click", VALUE_BUTTON, "Stick click"},
    [KEEP] = {PREFIX "keep", VALUE_BUTTON, "Keep holding"},
    [SWAP] = {PREFIX "hands", VALUE_BUTTON, "Controllers or hands"},
    [RESET] = {PREFIX "reset", VALUE_BUTTON, "Start over"},
};

/* What a controller has, and which control works it on the hand in use. */
static const struct component {
    const char *name;
    enum control control;
} components[] = {
    {"trigger/value", TRIGGER}, {"trigger/click", TRIGGER}, {"select/click", TRIGGER},
    {"squeeze/value", SQUEEZE}, {"squeeze/click", SQUEEZE}, {"squeeze/force", SQUEEZE},
    {"a/click", PRIMARY},       {"b/click", SECONDARY},     {"x/click", PRIMARY},
    {"y/click", SECONDARY},     {"menu/click", MENU},       {"thumbstick/click", STICK_CLICK},
};

static const float WALK_SPEED = 1.5F; /* metres a second */
static const float HAND_SPEED = 0.4F;
static const float ROLL_SPEED = 90; /* degrees a second */
static const float DEGREES_A_COUNT = 0.1F;
static const float METRES_A_NOTCH = 0.02F;
static const float STEEPEST_PITCH = 89;
static const float FURTHEST = 1000; /* metres */

/* The head is in the tracking space. Hands hang from its position and heading. */
struct body_part {
    vec3s position;
    float yaw;
    float pitch;
    float roll;
};

struct side {
    struct body_part hand;
    double levels[CONTROL_COUNT];
    double kept[CONTROL_COUNT]; /* levels that last with no key held */
    union value stick;
};

/* All that the inputs follow from. */
struct body {
    struct body_part head;
    struct side sides[2];
    bool bare;
};

struct side_paths {
    path_id aim;
    path_id grip;
    path_id stick;
    path_id stick_axes[2];
    path_id components[COUNT_OF(components)];
    path_id joints[JOINT_COUNT];
    path_id gestures[GESTURE_COUNT];
    path_id hand_stick_axes[2];
};

struct simulator {
    struct path_tree *tree;
    path_id controls[CONTROL_COUNT];
    path_id head;
    path_id gaze;
    struct side_paths paths[2];
    struct body body;
    struct mime mimes[2];
    struct hand hands[2];
    int side_in_use;
    bool was_swapping;
    bool was_keeping;
    bool moving;
    float push[4]; /* right, up, forward and roll, since the last step */
};

static void reset(struct body *body)
{
    body->head = (struct body_part){.position = VECTOR(0, 1.7F, 0)};
    body->sides[0].hand = (struct body_part){.position = VECTOR(-0.2F, -0.25F, -0.4F)};
    body->sides[1].hand = (struct body_part){.position = VECTOR(0.2F, -0.25F, -0.4F)};
    for (int side = 0; side < 2; side++)
        memset(body->sides[side].kept, 0, sizeof body->sides[side].kept);
}

static path_id supply(struct path_tree *tree, const char *class_name, const char *side,
                      const char *input)
{
    char name[MAX_PATH_LENGTH];
    snprintf(name, sizeof name, "/dev/%s/input/%s%s", class_name, side, input);
    struct input_address address;
    input_find_path(name, &address);
    path_id id = path_tree_add(tree, name, input_at(&address)->type, PATH_INPUT);
    tree->paths[id].suppliers++;
    return id;
}

static void supply_side(struct path_tree *tree, const char *side, struct side_paths *out_paths)
{
    out_paths->aim = supply(tree, "spatial", side, "aim");
    out_paths->grip = supply(tree, "spatial", side, "grip");
    out_paths->stick = supply(tree, "xr", side, "thumbstick");
    out_paths->stick_axes[0] = supply(tree, "xr", side, "thumbstick/x");
    out_paths->stick_axes[1] = supply(tree, "xr", side, "thumbstick/y");
    for (size_t i = 0; i < COUNT_OF(components); i++)
        out_paths->components[i] = supply(tree, "xr", side, components[i].name);
    for (size_t i = 0; i < JOINT_COUNT; i++)
        out_paths->joints[i] = supply(tree, "hand", side, joint_names[i]);
    for (size_t i = 0; i < GESTURE_COUNT; i++)
        out_paths->gestures[i] = supply(tree, "hand", side, gesture_names[i]);
    out_paths->hand_stick_axes[0] = supply(tree, "hand", side, "stick/x");
    out_paths->hand_stick_axes[1] = supply(tree, "hand", side, "stick/y");
}

struct simulator *simulator_create(struct path_tree *tree, struct action_list *actions,
                                   struct failure *failure)
{
    struct simulator *simulator = alloc_zeroed(1, sizeof *simulator);
    for (enum control control = 0; control < CONTROL_COUNT; control++) {
        struct action_declaration declaration = {
            .name = declarations[control].name,
            .label = declarations[control].label,
            .set = "simulator",
            .type = declarations[control].type,
        };
        if (!action_list_add(actions, tree, &declaration, failure)) {
            failure_append(failure, ", with those that simulate_xr adds");
            free(simulator);
            return NULL;
        }
        simulator->controls[control] = actions->actions[actions->count - 1].path;
    }
    simulator->tree = tree;
    simulator->head = supply(tree, "spatial", "", "head");
    simulator->gaze = supply(tree, "spatial", "", "gaze");
    supply_side(tree, "left/", &simulator->paths[0]);
    supply_side(tree, "right/", &simulator->paths[1]);
    simulator->side_in_use = 1;
    reset(&simulator->body);
    return simulator;
}

void simulator_destroy(struct simulator *simulator)
{
    free(simulator);
}

struct layers simulator_under(const struct layers *layers, const struct action_list *actions)
{
    if (!action_list_find(actions, declarations[STICK_CLICK].name, NULL))
        return *layers;
    struct layers longer = {
        .files = {stock_ini("config/simulator", "bindings")},
        .count = layers->count + 1,
        .game_count = layers->game_count + 1,
        .app_file = layers->app_file,
    };
    if (layers->strict_count > 0)
        longer.strict_count = layers->strict_count + 1;
    memcpy(longer.files + 1, layers->files, layers->count * sizeof(struct ini_file *));
    return longer;
}

static float read_control(const struct simulator *simulator, enum control control, int axis)
{
    double number = path_tree_value(simulator->tree, simulator->controls[control])->numbers[axis];
    double most = value_is_delta(declarations[control].type) ? 1e6 : 1;
    return (float)fmin(fmax(number, -most), most);
}

/* A script may have set the controls to anything, so all of it is kept within bounds. */
static void steer(struct body_part *part, const struct simulator *simulator, float speed,
                  float heading, float dt)
{
    const float *push = simulator->push;
    vec3s step = glms_vec3_scale(VECTOR(push[0], push[1], -push[2]), speed * dt);
    step = glms_quat_rotatev(rotation_from_degrees(heading, 0, 0), step);
    part->position = glms_vec3_clamp(glms_vec3_add(part->position, step), -FURTHEST, FURTHEST);
    part->roll = remainderf(part->roll - push[3] * ROLL_SPEED * dt, 360);
    part->yaw = remainderf(part->yaw - read_control(simulator, LOOK, 0) * DEGREES_A_COUNT, 360);
    part->pitch = glm_clamp(part->pitch + read_control(simulator, LOOK, 1) * DEGREES_A_COUNT,
                            -STEEPEST_PITCH, STEEPEST_PITCH);
}

static void read_side(struct simulator *simulator, int index, bool held, bool in_use, float dt)
{
    struct side *side = &simulator->body.sides[index];
    struct body_part *hand = &side->hand;
    if (held)
        steer(hand, simulator, HAND_SPEED, 0, dt);
    vec3s reach = VECTOR(0, 0, 0);
    if (in_use)
        reach.z = -read_control(simulator, REACH, 0) * METRES_A_NOTCH;
    hand->position = glms_vec3_add(
        hand->position, glms_quat_rotatev(rotation_from_degrees(hand->yaw, hand->pitch, 0), reach));

    for (enum control control = TRIGGER; control <= STICK_CLICK; control++) {
        side->levels[control] = side->kept[control];
        if (in_use)
            side->levels[control] = fmax(read_control(simulator, control, 0), side->kept[control]);
    }
    for (int axis = 0; axis < 2; axis++)
        side->stick.numbers[axis] = read_control(simulator, LEFT_STICK + index, axis);
}

/* One mouse serves both hands, so one has to hold on by itself while the other is in use. */
static void follow_keep(struct simulator *simulator)
{
    struct side *side = &simulator->body.sides[simulator->side_in_use];
    bool keeping = read_control(simulator, KEEP, 0) != 0;
    if (keeping && !simulator->was_keeping) {
        side->kept[TRIGGER] = fmaxf(read_control(simulator, TRIGGER, 0), 0);
        side->kept[SQUEEZE] = fmaxf(read_control(simulator, SQUEEZE, 0), 0);
    }
    simulator->was_keeping = keeping;
}

/* Returns true if the bare hand looks different now. */
static bool act_out(struct simulator *simulator, int index, float dt)
{
    struct mime *mime = &simulator->mimes[index];
    if (!simulator->body.bare) {
        *mime = (struct mime){0};
        return false;
    }
    const struct side *side = &simulator->body.sides[index];
    struct mime_request request = {
        .pinch = (float)side->levels[TRIGGER],
        .fist = (float)side->levels[SQUEEZE],
        .point = (float)side->levels[POINT],
        .menu = side->levels[MENU] != 0,
        .teleport = side->levels[TELEPORT] != 0,
        .stick = {{(float)side->stick.numbers[0], (float)side->stick.numbers[1]}},
    };
    bool has_changed = mime_follow(mime, request, dt);
    simulator->moving |= mime_is_moving(mime);
    return has_changed;
}

static bool is_alike(const struct body_part *a, const struct body_part *b)
{
    return glms_vec3_eqv(a->position, b->position) && a->yaw == b->yaw && a->pitch == b->pitch &&
           a->roll == b->roll;
}

static bool sides_are_alike(const struct side *a, const struct side *b)
{
    for (enum control control = TRIGGER; control <= STICK_CLICK; control++) {
        if (a->levels[control] != b->levels[control])
            return false;
    }
    return is_alike(&a->hand, &b->hand) && value_equal(VALUE_VEC2, &a->stick, &b->stick);
}

static bool bodies_are_alike(const struct body *a, const struct body *b)
{
    return a->bare == b->bare && is_alike(&a->head, &b->head) &&
           sides_are_alike(&a->sides[0], &b->sides[0]) &&
           sides_are_alike(&a->sides[1], &b->sides[1]);
}

bool simulator_read(struct simulator *simulator, double dt)
{
    struct body *body = &simulator->body;
    const struct body before = *body;
    bool held[2] = {read_control(simulator, HOLD_LEFT, 0) != 0,
                    read_control(simulator, HOLD_RIGHT, 0) != 0};
    if (held[0] != held[1])
        simulator->side_in_use = held[1];
    bool swapping = read_control(simulator, SWAP, 0) != 0;
    if (swapping && !simulator->was_swapping)
        body->bare = !body->bare;
    simulator->was_swapping = swapping;
    follow_keep(simulator);

    simulator->moving = false;
    if (!held[0] && !held[1])
        steer(&body->head, simulator, WALK_SPEED, body->head.yaw, (float)dt);
    bool has_new_gesture = false;
    for (int side = 0; side < 2; side++) {
        read_side(simulator, side, held[side], held[side] || side == simulator->side_in_use,
                  (float)dt);
        has_new_gesture |= act_out(simulator, side, (float)dt);
    }
    if (read_control(simulator, RESET, 0))
        reset(body);

    const float push[] = {read_control(simulator, MOVE, 0), read_control(simulator, RISE, 0),
                          read_control(simulator, MOVE, 1), read_control(simulator, ROLL, 0)};
    for (size_t i = 0; i < COUNT_OF(push); i++) {
        simulator->push[i] = push[i];
        if (push[i] != 0)
            simulator->moving = true;
    }
    return has_new_gesture || !bodies_are_alike(body, &before);
}

static void write_input(struct simulator *simulator, path_id id, union value value)
{
    path_tree_write(simulator->tree, simulator->tree->paths[id].physical, &value);
}

static struct pose pose_of(const struct body_part *part)
{
    return (struct pose){part->position, rotation_from_degrees(part->yaw, part->pitch, part->roll)};
}

static void write_axes(struct simulator *simulator, const path_id axes[2], const union value *stick)
{
    for (size_t axis = 0; axis < 2; axis++)
        write_input(simulator, axes[axis], (union value){{stick->numbers[axis]}});
}

static void write_controller(struct simulator *simulator, const struct side_paths *paths,
                             const struct side *side)
{
    write_input(simulator, paths->stick, side->stick);
    write_axes(simulator, paths->stick_axes, &side->stick);
    for (size_t i = 0; i < COUNT_OF(components); i++) {
        double level = side->levels[components[i].control];
        if (simulator->tree->paths[paths->components[i]].type == VALUE_BUTTON)
            level = level >= 0.5;
        write_input(simulator, paths->components[i], (union value){{level}});
    }
}

static void write_side(struct simulator *simulator, int index, bool resting)
{
    static const struct side at_rest;
    const struct body *body = &simulator->body;
    const struct side *side = &body->sides[index];
    const struct side_paths *paths = &simulator->paths[index];
    struct hand *hand = &simulator->hands[index];
    struct pose shoulders = {body->head.position, rotation_from_degrees(body->head.yaw, 0, 0)};
    struct pose aim = pose_within(shoulders, pose_of(&side->hand));

    struct pose head = pose_of(&body->head);
    struct hand_sample sample = {.head = pose_to_value(head), .is_exact = true};
    if (body->bare && !resting)
        mime_pose(&simulator->mimes[index], index, aim, head, sample.joints);
    hand_follow(hand, index, &sample);
    for (size_t i = 0; i < JOINT_COUNT; i++)
        write_input(simulator, paths->joints[i], sample.joints[i]);
    for (size_t i = 0; i < GESTURE_COUNT; i++)
        write_input(simulator, paths->gestures[i], hand->gestures[i]);
    write_axes(simulator, paths->hand_stick_axes, &hand->gestures[GESTURE_STICK]);

    if (body->bare || resting) {
        write_controller(simulator, paths, &at_rest);
        write_input(simulator, paths->aim, hand->gestures[GESTURE_AIM]);
        write_input(simulator, paths->grip, hand->gestures[GESTURE_GRIP]);
        return;
    }

    /* A controller's handle leans forward from behind its tip. */
    struct pose grip =
        pose_within(aim, (struct pose){VECTOR(0, -0.03F, 0.05F), rotation_from_degrees(0, 60, 0)});
    write_controller(simulator, paths, side);
    write_input(simulator, paths->aim, pose_to_value(aim));
    write_input(simulator, paths->grip, pose_to_value(grip));
}

void simulator_write(struct simulator *simulator, bool resting)
{
    union value head = value_rest;
    if (resting) {
        for (struct side *side = simulator->body.sides; side < simulator->body.sides + 2; side++)
            *side = (struct side){.hand = side->hand};
        memset(simulator->mimes, 0, sizeof simulator->mimes);
        memset(simulator->push, 0, sizeof simulator->push);
        simulator->moving = false;
    } else {
        head = pose_to_value(pose_of(&simulator->body.head));
    }
    write_input(simulator, simulator->head, head);
    write_input(simulator, simulator->gaze, head);
    for (int side = 0; side < 2; side++)
        write_side(simulator, side, resting);
}

bool simulator_is_moving(const struct simulator *simulator)
{
    return simulator->moving;
}
