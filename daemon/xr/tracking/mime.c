#include "mime.h"

static const float FINGER_SPEED = 10; /* whole shapes a second */

/* Where the hand that opens the menu is, from the head. This is the right one. */
static const vec3s BEFORE_THE_FACE = {{0.1F, -0.05F, -0.35F}};

static bool is_pushed(vec2s stick)
{
    return stick.x != 0 || stick.y != 0;
}

static struct hand_shape goal_of(const struct mime *mime)
{
    const struct mime_request *request = &mime->request;
    if (mime->is_palm_up)
        return (struct hand_shape){.point = 1, .pinch = request->teleport ? 0 : 1};
    if (request->menu)
        return (struct hand_shape){.pinch = 1};
    if (is_pushed(request->stick))
        return (struct hand_shape){.middle_pinch = 1};
    return (struct hand_shape){
        .point = request->point, .pinch = request->pinch, .fist = request->fist};
}

static float approach(float level, float goal, float dt)
{
    if (fabsf(goal - level) <= FINGER_SPEED * dt)
        return goal;
    return level + copysignf(FINGER_SPEED * dt, goal - level);
}

static bool shapes_are_alike(struct hand_shape a, struct hand_shape b)
{
    return a.point == b.point && a.pinch == b.pinch && a.middle_pinch == b.middle_pinch &&
           a.fist == b.fist;
}

static bool is_dragging(const struct mime *mime)
{
    return mime->shape.middle_pinch == 1;
}

bool mime_follow(struct mime *mime, struct mime_request request, float dt)
{
    /* What follows a finished shape waits for the next step, so that the shape is seen first. */
    const struct mime before = *mime;
    struct hand_shape goal = goal_of(mime);
    struct hand_shape *shape = &mime->shape;
    shape->point = approach(shape->point, goal.point, dt);
    shape->pinch = approach(shape->pinch, goal.pinch, dt);
    shape->middle_pinch = approach(shape->middle_pinch, goal.middle_pinch, dt);
    shape->fist = approach(shape->fist, goal.fist, dt);

    mime->request = request;
    mime->is_palm_up = request.teleport || (before.is_palm_up && before.shape.pinch < 1);
    mime->drag = is_dragging(&before) ? request.stick : GLMS_VEC2_ZERO;
    return !shapes_are_alike(*shape, before.shape) || !glms_vec2_eqv(mime->drag, before.drag) ||
           mime->is_palm_up != before.is_palm_up || request.menu != before.request.menu;
}

bool mime_is_moving(const struct mime *mime)
{
    if (mime->is_palm_up && !mime->request.teleport)
        return true;
    if (is_dragging(mime) && !glms_vec2_eqv(mime->drag, mime->request.stick))
        return true;
    return !shapes_are_alike(mime->shape, goal_of(mime));
}

/* It keeps what the player has rolled it by, since that chooses a teleport's facing. */
static struct pose turned_palm_up(struct pose aim)
{
    return pose_within(aim, (struct pose){.rotation = rotation_from_degrees(0, 0, 180)});
}

static struct pose facing_the_head(int side, struct pose head)
{
    struct pose raised = {BEFORE_THE_FACE, rotation_from_degrees(0, 90, 180)};
    if (side == 0)
        raised.position.x *= -1;
    return pose_within(head, raised);
}

/* While it drags, the hand does not go along with the head, since that would push its stick. */
static struct pose dragged(struct mime *mime, struct pose aim, struct pose head)
{
    if (!mime->was_touching) {
        mime->drag_start = aim;
        mime->drag_heading = pose_level(head).rotation;
    }
    mime->was_touching = mime->shape.middle_pinch > 0;
    if (!mime->was_touching)
        return aim;
    vec3s push = glms_vec3_scale(VECTOR(mime->drag.x, 0, -mime->drag.y), STICK_TRAVEL);
    aim = mime->drag_start;
    aim.position = glms_vec3_add(aim.position, rotated(mime->drag_heading, push));
    return aim;
}

void mime_pose(struct mime *mime, int side, struct pose aim, struct pose head,
               union value out_joints[JOINT_COUNT])
{
    aim = dragged(mime, aim, head);
    if (mime->is_palm_up)
        aim = turned_palm_up(aim);
    else if (mime->request.menu)
        aim = facing_the_head(side, head);
    struct hand_shape shape = mime->shape;
    shape.keeps_thumb_out = mime->is_palm_up;
    skeleton_pose(side, aim, shape, out_joints);
}
