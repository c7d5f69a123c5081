#include "rotator.h"

#include <string.h>

#include "ascii.h"
#include "c_numbers.h"
#include "ini_file.h"

static const double DEGREE = M_PI / 180;
static const char LETTERS[] = "PYR";
static const char GAPS[] = " \t";

/* Closer to straight up or down than this, yaw and roll cannot be told apart. */
static const double LEAST_LEVEL = 1e-9;

static bool parse_angle(const char *text, size_t length, double *out_angle, struct failure *failure)
{
    char word[MAX_INI_LINE];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    if (!ini_to_number(word, out_angle, failure))
        return false;
    if (fabs(*out_angle) <= MAX_ROTATOR_ANGLE)
        return true;
    return fail(failure, FAILURE_INVALID, "%.32s is past the limit of %d degrees", word,
                MAX_ROTATOR_ANGLE);
}

bool rotator_parse(const char *text, struct rotator *out_rotator, struct failure *failure)
{
    double angles[] = {NAN, NAN, NAN};
    for (const char *at = text + strspn(text, GAPS); *at; at += strspn(at, GAPS)) {
        const char *letter = strchr(LETTERS, ascii_to_upper(*at));
        at += 1 + strspn(at + 1, GAPS);
        if (!letter || *at != '=' || !isnan(angles[letter - LETTERS]))
            return fail(failure, FAILURE_INVALID,
                        "expected \"P=pitch Y=yaw R=roll\", not \"%.128s\"", text);
        at += 1 + strspn(at + 1, GAPS);
        size_t length = strcspn(at, GAPS);
        if (!parse_angle(at, length, &angles[letter - LETTERS], failure))
            return false;
        at += length;
    }
    for (int i = 0; i < 3; i++) {
        if (isnan(angles[i]))
            return fail(failure, FAILURE_INVALID, "\"%c=\" is missing", LETTERS[i]);
    }
    *out_rotator = (struct rotator){angles[0], angles[1], angles[2]};
    return true;
}

void rotator_format(struct rotator rotator, char out_text[ROTATOR_TEXT_SIZE])
{
    c_snprintf(out_text, ROTATOR_TEXT_SIZE, "P=%.6f Y=%.6f R=%.6f", rotator.pitch, rotator.yaw,
               rotator.roll);
}

/* The first rounding finds the half that a double just misses. Adding 0 drops the sign of -0. */
static double round_angle(double angle)
{
    return round(round(angle * 1e9) / 1e3) / 1e6 + 0;
}

struct rotator rotator_round(struct rotator rotator)
{
    return (struct rotator){round_angle(rotator.pitch), round_angle(rotator.yaw),
                            round_angle(rotator.roll)};
}

static double blend_angle(double from, double to, double fraction)
{
    double change = remainder(to - from, 360);
    if (fraction < 0.5)
        return from + change * fraction;
    return to - change * (1 - fraction);
}

struct rotator rotator_blend(struct rotator from, struct rotator to, double fraction)
{
    return (struct rotator){blend_angle(from.pitch, to.pitch, fraction),
                            blend_angle(from.yaw, to.yaw, fraction),
                            blend_angle(from.roll, to.roll, fraction)};
}

struct turn turn_from_rotator(struct rotator rotator)
{
    double pitch = rotator.pitch * DEGREE / 2;
    double yaw = rotator.yaw * DEGREE / 2;
    double roll = rotator.roll * DEGREE / 2;
    return turn_product(turn_product((struct turn){.z = sin(yaw), .w = cos(yaw)},
                                     (struct turn){.y = -sin(pitch), .w = cos(pitch)}),
                        (struct turn){.x = -sin(roll), .w = cos(roll)});
}

struct rotator turn_to_rotator(struct turn turn)
{
    double x = turn.x;
    double y = turn.y;
    double z = turn.z;
    double w = turn.w;
    double forward = w * w + x * x - y * y - z * z;
    double right = 2 * (w * z + x * y);
    double level = hypot(forward, right);
    double pitch = atan2(2 * (z * x - w * y), level) / DEGREE;
    if (level < LEAST_LEVEL)
        return (struct rotator){pitch, remainder(2 * atan2(z, w) / DEGREE, 360), 0};
    return (struct rotator){pitch, atan2(right, forward) / DEGREE,
                            atan2(-2 * (w * x + y * z), w * w - x * x - y * y + z * z) / DEGREE};
}

struct turn turn_product(struct turn outer, struct turn inner)
{
    struct turn a = outer;
    struct turn b = inner;
    return (struct turn){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

struct turn turn_inverse(struct turn turn)
{
    return (struct turn){-turn.x, -turn.y, -turn.z, turn.w};
}

static double half_angle_of(struct turn turn)
{
    return atan2(hypot(hypot(turn.x, turn.y), turn.z), fabs(turn.w));
}

struct turn turn_blend(struct turn from, struct turn to, double fraction)
{
    struct turn whole = turn_product(turn_inverse(from), to);
    double half = half_angle_of(whole);
    double scale = 0;
    if (half > 0)
        scale = copysign(sin(half * fraction) / sin(half), whole.w);
    return turn_product(from, (struct turn){whole.x * scale, whole.y * scale, whole.z * scale,
                                            cos(half * fraction)});
}

double turn_degrees_between(struct turn a, struct turn b)
{
    return 2 * half_angle_of(turn_product(turn_inverse(a), b)) / DEGREE;
}

/* A point (x, y, z) of theirs is our (y, z, -x). That is a reflection, which reverses an axis. */
versors turn_to_rotation(struct turn turn)
{
    return glms_quat_init((float)-turn.y, (float)-turn.z, (float)turn.x, (float)turn.w);
}

struct turn turn_from_rotation(versors rotation)
{
    return (struct turn){rotation.z, -rotation.x, -rotation.y, rotation.w};
}
