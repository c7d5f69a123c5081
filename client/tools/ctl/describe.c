/* interactctl describe: asks for each control of a wheel, and sees which raw input answers. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "devices.h"
#include "json.h"
#include "output.h"
#include "wait.h"

static const double LEAST_TRAVEL = 0.3; /* less is noise, or an axis that was only brushed */
static const double NEAR = 0.05;        /* to an end or the centre, which is then what is meant */

static const struct control {
    const char *input;
    const char *request;
} controls[] = {
    {"steering", "Turn the wheel to the right, at least half way, and back to the centre"},
    {"throttle", "Press the throttle all the way, and let go"},
    {"brake", "Press the brake all the way, and let go"},
    {"clutch", "Press the clutch all the way, and let go"},
    {"handbrake", "Pull the handbrake all the way, and let go"},
    {"gear/up", "Shift up with the right paddle"},
    {"gear/down", "Shift down with the left paddle"},
    {"start", "Press the button that is to pause"},
    {"a", "Press the button that is to accept in menus"},
    {"b", "Press the button that is to go back"},
    {"gear/reverse", "Put the lever into reverse, and back into neutral"},
};

enum {
    CONTROL_COUNT = sizeof controls / sizeof controls[0],
    FORWARD_GEARS = 8,
};

struct interview {
    interact_client *client;
    const char *id;  /* of the device that the user named */
    char *joystick;  /* the id of that device's raw joystick, once it is known */
    json_t *travels; /* by raw input: where it is, and its lowest and highest positions */
    json_t *section;
};

static void note_values(json_t *travels, const interact_data *values)
{
    for (size_t i = 0; i < interact_data_count(values); i++) {
        const interact_data *value = interact_data_at(values, i);
        const char *input = interact_data_key(value);
        bool is_button = starts_with(input, "button/");
        if (!is_button && !starts_with(input, "axis/"))
            continue;
        double now;
        if (is_button)
            now = interact_data_bool(value);
        else
            now = interact_data_number(value);
        double lowest = now;
        double highest = now;
        json_unpack(json_object_get(travels, input), "[fff]", &(double){0}, &lowest, &highest);
        json_object_set_new(travels, input,
                            json_pack("[fff]", now, fmin(lowest, now), fmax(highest, now)));
    }
}

static bool take_reports(struct interview *interview)
{
    bool connected = wait_poll(interview->client);
    FOR_EACH_EVENT (event, interview->client) {
        const interact_data *data = interact_event_data(event);
        const char *id = interact_data_text(interact_data_get(data, "device"));
        const char *whole = interact_data_text(interact_data_get(data, "part_of"));
        if (!interview->joystick &&
            strcmp(interact_data_text(interact_data_get(data, "class")), "sdl-joystick") == 0 &&
            (strcmp(id, interview->id) == 0 || strcmp(whole, interview->id) == 0))
            interview->joystick = format_text("%s", id);
        if (interview->joystick && strcmp(id, interview->joystick) == 0)
            note_values(interview->travels, interact_data_get(data, "values"));
    }
    return connected;
}

/* The reply to any call comes after every report that was on its way. */
static bool catch_up(struct interview *interview)
{
    if (!call_for_effect(interview->client, "status", NULL))
        return false;
    return take_reports(interview);
}

static double snap(double position)
{
    if (fabs(position - round(position)) < NEAR)
        return round(position) + 0.0; /* the sum turns -0 into 0 */
    return position;
}

/* Returns the input that went furthest from where it has come to rest, or NULL if none moved. */
static const char *choose(const json_t *travels, double *out_rest, double *out_full)
{
    const char *chosen = NULL;
    double furthest = LEAST_TRAVEL;
    for (void *at = json_object_iter((json_t *)travels); at;
         at = json_object_iter_next((json_t *)travels, at)) {
        double rest;
        double lowest;
        double highest;
        json_unpack(json_object_iter_value(at), "[fff]", &rest, &lowest, &highest);
        double full = highest - rest > rest - lowest ? highest : lowest;
        if (fabs(full - rest) > furthest) {
            furthest = fabs(full - rest);
            chosen = json_object_iter_key(at);
            *out_rest = snap(rest);
            *out_full = snap(full);
        }
    }
    return chosen;
}

static void note_answer(struct interview *interview, const char *input)
{
    double rest;
    double full;
    const char *source = choose(interview->travels, &rest, &full);
    fprintf(stderr, "  %s: %s\n", input, text_or(source, "none"));
    if (!source)
        return;
    json_object_set_new(interview->section, input, json_string(source));
    char key[32];
    snprintf(key, sizeof key, "%s.range", input);
    if (strcmp(input, "steering") == 0 && full < rest)
        json_object_set_new(interview->section, key, json_string("1, 0, -1"));
    else if (strcmp(input, "steering") != 0 && starts_with(source, "axis/"))
        json_object_set_new(interview->section, key, json_sprintf("%.3g, %.3g", rest, full));
}

static bool ask_for(struct interview *interview, const char *input, const char *request)
{
    json_object_clear(interview->travels);
    fprintf(stderr, "%s.\n", request);
    do {
        if (!take_reports(interview))
            return false;
    } while (wait_for_news_or_enter(interview->client, INFINITY));
    if (!catch_up(interview))
        return false;
    note_answer(interview, input);
    return true;
}

static bool ask_for_all(struct interview *interview)
{
    if (!call_for_effect(interview->client, "device.record", NULL) || !catch_up(interview))
        return false;
    if (!interview->joystick)
        return complain("\"%s\" is no raw joystick, so its section has to be written by hand",
                        interview->id);
    fputs("Press Enter after each step, or at once for what the device does not have.\n", stderr);
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        if (!ask_for(interview, controls[i].input, controls[i].request))
            return false;
    }
    char input[16] = "gear/reverse";
    for (int gear = 1; gear <= FORWARD_GEARS && json_object_get(interview->section, input);
         gear++) {
        char request[64];
        snprintf(input, sizeof input, "gear/%d", gear);
        snprintf(request, sizeof request, "Put it into gear %d, and back into neutral", gear);
        if (!ask_for(interview, input, request))
            return false;
    }
    if (json_object_size(interview->section) > 1)
        return true;
    return complain("nothing moved far enough");
}

static void print_section(const json_t *section)
{
    printf("\n[wheel %s]\n", member_text(section, "match"));
    for (void *at = json_object_iter((json_t *)section); at;
         at = json_object_iter_next((json_t *)section, at))
        printf("%s = %s\n", json_object_iter_key(at),
               json_string_value(json_object_iter_value(at)));
}

/* A backend's id for a device is its class, and then its USB ids. */
static json_t *start_section(const json_t *device)
{
    const char *id = member_text(device, "device");
    const char *class_name = member_text(device, "class");
    char vendor[5];
    char product[5];
    if (starts_with(id, class_name) &&
        sscanf(id + strlen(class_name), "-%4[0-9a-f]-%4[0-9a-f]", vendor, product) == 2)
        return json_pack("{so}", "match", json_sprintf("%s:%s", vendor, product));
    complain("\"%s\" is no hardware with USB ids, which is what a description is for", id);
    return NULL;
}

int run_describe(const struct arguments *arguments)
{
    interact_client *client = connect_client(arguments, CONNECT_SESSION | CONNECT_UNASSIGNED);
    json_t *devices = call(client, "device.list", NULL);
    const json_t *device = find_device(devices, arguments->operands[0]);
    struct interview interview = {
        .client = client,
        .id = member_text(device, "device"),
        .travels = checked(json_object()),
    };
    if (device)
        interview.section = start_section(device);
    if (interview.section && !ask_for_all(&interview)) {
        json_decref(interview.section);
        interview.section = NULL;
    }
    free(interview.joystick);
    json_decref(interview.travels);
    json_decref(devices);
    return answer(arguments, client, interview.section, print_section);
}
