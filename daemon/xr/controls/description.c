#include "description.h"

#include <stdio.h>

#include "alloc.h"
#include "ini_file.h"
#include "spelling.h"

const char *const control_type_names[] = {"button", "slider", "knob", "lever",
                                          "shaft",  "pedal",  NULL};

static const char *const motion_names[] = {"rX", "rY", "rZ", "tX", "tY", "tZ", NULL};
enum motion {
    ROTATE_X,
    ROTATE_Y,
    ROTATE_Z,
    TRANSLATE_X,
    TRANSLATE_Y,
};

static const struct {
    enum motion motion;
    double min; /* degrees or centimetres */
    double max;
} usual_animations[] = {
    [CONTROL_BUTTON] = {TRANSLATE_Y, 0, 1}, [CONTROL_SLIDER] = {TRANSLATE_X, -1, 1},
    [CONTROL_KNOB] = {ROTATE_Y, -90, 90},   [CONTROL_LEVER] = {ROTATE_Z, -15, 15},
    [CONTROL_SHAFT] = {ROTATE_X, -15, 15},  [CONTROL_PEDAL] = {ROTATE_X, 0, 30},
};

/* They keep every product and quotient of the motion finite. */
static const double SMALLEST = 1e-9;
static const double LARGEST = 1e12;
static const double LARGEST_AMOUNT = 1e6;

/* Reads one string, field by field. After the first failure, every field reads as empty. */
struct fields {
    const char *string; /* "type", "action" or "animation" */
    const char *field;  /* the name of the field that was taken last */
    char *rest;
    struct failure *failure;
    bool failed;
    char text[MAX_CONTROL_STRING + 1];
};

static void begin(struct fields *fields, const char *string, const char *text)
{
    static const char bom[] = "\xEF\xBB\xBF";
    snprintf(fields->text, sizeof fields->text, "%s", text ? text : "");
    fields->string = string;
    fields->rest = fields->text;
    if (strncmp(fields->text, bom, strlen(bom)) == 0)
        fields->rest += strlen(bom);
}

static char *take(struct fields *fields, const char *name)
{
    static char empty[1];
    fields->field = name;
    if (!fields->rest || fields->failed)
        return empty;
    return ini_trim(strsep(&fields->rest, ";"));
}

/* Call after fail(). It puts the names of the string and the field before the message. */
static void add_place_to_failure(struct fields *fields)
{
    struct failure cause = *fields->failure;
    fail(fields->failure, cause.code, "ot_controlbone_%s, field \"%s\": %s", fields->string,
         fields->field, cause.message);
    fields->failed = true;
}

static void end(struct fields *fields)
{
    if (!fields->rest || fields->failed)
        return;
    const char *extra = fields->rest + strspn(fields->rest, "; \t\r\n");
    if (*extra) {
        fail(fields->failure, FAILURE_INVALID, "it is the last, but \"%.128s\" follows it", extra);
        add_place_to_failure(fields);
    }
}

static double take_number(struct fields *fields, const char *name, double fallback, double lowest,
                          double highest)
{
    const char *text = take(fields, name);
    double number = fallback;
    if (*text && !ini_to_number(text, &number, fields->failure)) {
        add_place_to_failure(fields);
    } else if (number < lowest || number > highest) {
        if (number <= 0 && lowest > 0)
            fail(fields->failure, FAILURE_INVALID, "it must be more than 0, not %g", number);
        else
            fail(fields->failure, FAILURE_INVALID, "it must be from %g to %g, not %g", lowest,
                 highest, number);
        add_place_to_failure(fields);
    }
    if (fields->failed)
        return fallback;
    return number;
}

static int take_count(struct fields *fields, const char *name, int fallback, int highest)
{
    double number = take_number(fields, name, fallback, 0, highest);
    if (number != floor(number)) {
        fail(fields->failure, FAILURE_INVALID, "it must be a whole number, not %g", number);
        add_place_to_failure(fields);
    }
    return (int)number;
}

static int choose(struct fields *fields, const char *word, const char *const *words,
                  const char *noun)
{
    int index = spelling_choose(words, word, noun, fields->failure);
    if (index < 0) {
        add_place_to_failure(fields);
        return 0;
    }
    return index;
}

static void copy_name(struct fields *fields, const char *name, char out_name[MAX_NAME + 1])
{
    if (snprintf(out_name, MAX_NAME + 1, "%s", name) > MAX_NAME) {
        fail(fields->failure, FAILURE_LIMIT, "a name is longer than the limit of %d bytes",
             MAX_NAME);
        add_place_to_failure(fields);
    }
}

static bool has_handle(const struct description *description, const char *name)
{
    for (size_t i = 0; i < description->handle_count; i++) {
        if (strcmp(description->handles[i], name) == 0)
            return true;
    }
    return false;
}

static void read_type(struct fields *fields, struct description *description)
{
    description->type =
        choose(fields, take(fields, "type"), control_type_names, "a type of control");
    char *handles = take(fields, "handles");
    while (handles && !fields->failed) {
        const char *name = ini_trim(strsep(&handles, ","));
        if (!*name || has_handle(description, name))
            continue;
        if (description->handle_count < MAX_HANDLES) {
            copy_name(fields, name, description->handles[description->handle_count++]);
        } else {
            fail(fields->failure, FAILURE_LIMIT, "past the limit of %d handles", MAX_HANDLES);
            add_place_to_failure(fields);
        }
    }
    end(fields);
}

bool control_name_check(const char *name, struct failure *failure)
{
    for (const char *c = name; *c; c++) {
        if ((unsigned char)*c < ' ')
            return fail(failure, FAILURE_INVALID, "a name cannot have a control character");
        if (*c == '/' && (c == name || c[1] == '/' || !c[1]))
            return fail(failure, FAILURE_INVALID,
                        "\"%s\" needs something on both sides of each \"/\"", name);
    }
    return true;
}

static void read_action(struct fields *fields, struct description *description)
{
    copy_name(fields, take(fields, "action name"), description->action);
    if (!fields->failed && !control_name_check(description->action, fields->failure))
        add_place_to_failure(fields);
    struct response *response = &description->response;
    response->is_button = description->type == CONTROL_BUTTON;
    response->velocity = take_number(fields, "max velocity", 1, SMALLEST, LARGEST);
    response->acceleration = take_number(fields, "acceleration", 1000, SMALLEST, LARGEST);
    response->centering = take_number(fields, "centering", 0, 0, LARGEST);
    response->min = take_number(fields, "min value", -1, -LARGEST, LARGEST);
    response->max = take_number(fields, "max value", 1, -LARGEST, LARGEST);
    if (!fields->failed && response->max - response->min < SMALLEST) {
        fail(fields->failure, FAILURE_INVALID, "it must be more than the min value, %g, not %g",
             response->min, response->max);
        add_place_to_failure(fields);
    }
    response->steps = take_count(fields, "step count", 1, MAX_STEPS);
    description->extra_channels = take_count(fields, "channel count", 0, MAX_EXTRA_CHANNELS);
    response->friction = take_number(fields, "friction", 0, 0, LARGEST);
    if (response->friction > 0)
        response->friction = fmax(response->friction, SMALLEST);
    end(fields);
}

static void read_animation(struct fields *fields, struct description *description)
{
    const char *word = take(fields, "type");
    int motion = (int)usual_animations[description->type].motion;
    if (*word)
        motion = choose(fields, word, motion_names, "a type of animation");
    struct animation *animation = &description->animation;
    animation->rotates = motion < TRANSLATE_X;
    animation->axis = motion % 3;
    double unit = 0.01; /* from centimetres */
    if (animation->rotates)
        unit = M_PI / 180;
    animation->at_min = unit * take_number(fields, "min", usual_animations[description->type].min,
                                           -LARGEST_AMOUNT, LARGEST_AMOUNT);
    animation->at_max = unit * take_number(fields, "max", usual_animations[description->type].max,
                                           -LARGEST_AMOUNT, LARGEST_AMOUNT);
    end(fields);
}

bool description_read(struct control_strings strings, struct description *out_description,
                      struct failure *failure)
{
    struct fields fields = {.failure = failure};
    out_description->handle_count = 0;
    begin(&fields, "type", strings.type);
    read_type(&fields, out_description);
    begin(&fields, "action", strings.action);
    read_action(&fields, out_description);
    begin(&fields, "animation", strings.animation);
    read_animation(&fields, out_description);
    return !fields.failed;
}

struct pose animation_offset(const struct animation *animation, double amount)
{
    struct pose offset = POSE_IDENTITY;
    if (animation->rotates) {
        offset.rotation.raw[animation->axis] = (float)sin(amount / 2);
        offset.rotation.w = (float)cos(amount / 2);
    } else {
        offset.position.raw[animation->axis] = (float)amount;
    }
    return offset;
}

vec3s animation_way(const struct animation *animation, vec3s point)
{
    vec3s axis = {0};
    axis.raw[animation->axis] = 1;
    if (animation->rotates)
        return glms_vec3_crossn(axis, point);
    return axis;
}
