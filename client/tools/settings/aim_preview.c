#include "aim_preview.h"

#include <math.h>

#include "classes.h"
#include "controls.h"
#include "drawing.h"
#include "gyro.h"
#include "lines.h"
#include "model.h"
#include "setting_rows.h"
#include "status.h"

#define CAMERA "interact_settings_camera"

enum {
    WIDTH = 360,
    HEIGHT = 200,
    PIXELS_IN_A_DEGREE = 4,
    GRID_DEGREES = 15,
    STEEPEST = 90,
};

/* The service looks for the action "aim" when the gyro is on only while aiming. */
static const char SCRIPT[] = "function startup()\n"
                             "  interact.action('" CAMERA "', 'delta2')\n"
                             "  interact.action('aim', 'button')\n"
                             "end";

static struct {
    struct link *link;
    json_t *request; /* the "scope" and the "bindings" that the session was opened with */
    double right;    /* degrees */
    double up;
} preview;

static void on_event(const json_t *unused, const json_t *event)
{
    const json_t *counts = json_object_get(event, "value");
    double counts_per_degree = number_at(setting_named("counts_per_degree"), "value");
    if (!text_is(event, "path", "/action/" CAMERA) || counts_per_degree <= 0)
        return;
    preview.right += json_number_value(json_array_get(counts, 0)) / counts_per_degree;
    preview.right = remainder(preview.right, 360);
    preview.up += json_number_value(json_array_get(counts, 1)) / counts_per_degree;
    preview.up = CLAMP(preview.up, -STEEPEST, STEEPEST);
    view_invalidate();
}

static const char *line_for_option(const char *option)
{
    bool is_on = number_at(line_options(gyro_target()), option) != 0;
    return format(CAMERA ".%s = %s\n", option, is_on ? "yes" : "no");
}

static const char *games_own_settings(void)
{
    json_t *lines = pack("[]");
    FOR_EACH (line, json_object_get(model_get("game"), "settings")) {
        const char *key = member_text(line, "key");
        bool shapes_aim = g_str_has_prefix(key, "gyro_") || g_str_has_prefix(key, "flick_");
        if (shapes_aim && text_is(line, "section", "settings") && !flag_at(line, "custom"))
            json_array_append(lines, pack("s++", key, " = ", member_text(line, "value")));
    }
    return join(lines, "\n");
}

/* These stand in for the game's own defaults. The player's files go over them. */
static const char *default_bindings(void)
{
    json_t *inputs = pack("[s*]", gyro_flick_stick());
    if (strcmp(gyro_state(), "off") != 0)
        json_array_append(inputs, pack("s", "gyro"));
    const char *aim = member_text(line_binding(make_line(CLASS_GAMEPAD, "aim")), "inputs");
    return format("[gamepad]\n" CAMERA " = %s\n%s%saim = %s\n"
                  "[settings]\ngyro = %s\ncounts_per_degree = %.9g\n%s\n",
                  join(inputs, ", "), line_for_option("invert_x"), line_for_option("invert_y"), aim,
                  gyro_state(), number_at(setting_named("counts_per_degree"), "value"),
                  games_own_settings());
}

static void on_loaded(const json_t *unused, const json_t *reply)
{
    if (reply_problem(reply))
        status_complain(format("The aim cannot be shown: %s", reply_problem(reply)));
}

void aim_preview_follow(bool is_wanted)
{
    const json_t *request = NULL;
    if (is_wanted && gyro_target())
        request = pack("{sOss}", "scope", model_scope("game"), "bindings", default_bindings());
    if (request == preview.request || json_equal(request, preview.request))
        return;
    hold(&preview.request, request);
    link_close(&preview.link);
    if (!request)
        return;
    preview.link = link_open(CALLBACK(on_event, NULL), NULL);
    link_open_session(preview.link, json_object_get(request, "scope"), "auto");
    link_call(preview.link, "session.reload",
              pack("{ssss}", "script", SCRIPT, "bindings", member_text(request, "bindings")),
              CALLBACK(on_loaded, NULL));
}

/* The origin is where the camera points, and the horizon is at that height. */
static void paint_grid(cairo_t *cairo, double right, double horizon, const GdkRGBA *ink)
{
    double pitch = GRID_DEGREES * PIXELS_IN_A_DEGREE;
    for (int degrees = -180; degrees < 180; degrees += GRID_DEGREES) {
        double x = remainder(degrees - right, 360) * PIXELS_IN_A_DEGREE;
        set_colour(cairo, ink, degrees % 90 == 0 ? 0.5 : 0.14);
        cairo_rectangle(cairo, x - 0.5, -HEIGHT / 2.0, 1, HEIGHT);
        cairo_fill(cairo);
        set_colour(cairo, ink, 0.7);
        cairo_move_to(cairo, x + 4, HEIGHT / 2.0 - 6);
        cairo_show_text(cairo, format("%d°", abs(degrees)));
    }
    for (int line = -STEEPEST / GRID_DEGREES; line <= STEEPEST / GRID_DEGREES; line++) {
        set_colour(cairo, ink, line == 0 ? 0.5 : 0.14);
        cairo_rectangle(cairo, -WIDTH / 2.0, horizon + line * pitch - 0.5, WIDTH, 1);
        cairo_fill(cairo);
    }
}

static void paint(cairo_t *cairo, const json_t *aim, const GdkRGBA *ink)
{
    double horizon = number_at(aim, "up") * PIXELS_IN_A_DEGREE;
    add_rounded_box(cairo, 0, 0, WIDTH, HEIGHT, 8);
    cairo_clip(cairo);
    cairo_translate(cairo, WIDTH / 2.0, HEIGHT / 2.0);
    set_colour(cairo, &ACCENT, 0.14);
    cairo_rectangle(cairo, -WIDTH / 2.0, horizon, WIDTH, -4.0 * HEIGHT);
    cairo_fill(cairo);
    set_colour(cairo, ink, 0.1);
    cairo_rectangle(cairo, -WIDTH / 2.0, horizon, WIDTH, 4.0 * HEIGHT);
    cairo_fill(cairo);
    paint_grid(cairo, number_at(aim, "right"), horizon, ink);

    set_colour(cairo, &ACCENT, 1);
    cairo_set_line_width(cairo, 2);
    add_circle(cairo, 0, 0, 11);
    cairo_stroke(cairo);
    add_circle(cairo, 0, 0, 2.5);
    cairo_fill(cairo);
}

static const char *describe_aim(void)
{
    long right = lround(preview.right);
    long up = lround(preview.up);
    if (right == 0 && up == 0)
        return "Straight ahead";
    return format("%ld° %s, %ld° %s", labs(right), right < 0 ? "left" : "right", labs(up),
                  up < 0 ? "down" : "up");
}

static void on_centre(const json_t *data, const json_t *value)
{
    preview.right = 0;
    preview.up = 0;
}

void aim_preview_show(void)
{
    static const struct painter painter = {paint, WIDTH, HEIGHT, false};
    drawing_place("The view of a camera", "camera", &painter,
                  pack("{sfsf}", "right", preview.right, "up", preview.up));
    view_row(NULL, "actions");
    view_label(describe_aim(), "grow");
    control_button("centre", "Centre", "Centre the view", "", CALLBACK(on_centre, NULL));
    view_end();
}
