/* interactctl grasp new, set and capture */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "changes.h"
#include "commands.h"
#include "connect.h"
#include "grasp_file.h"
#include "grasp_model.h"
#include "hand_frames.h"
#include "json.h"
#include "output.h"

static const char RECORDING_ENDING[] = ".jsonl";

static void add_flag(json_t *parameters, const char *key, const struct arguments *arguments,
                     enum flag flag)
{
    if (arguments->texts[flag])
        json_object_set_new(parameters, key, argument_to_json(arguments->texts[flag]));
}

static void print_saved(const json_t *result)
{
    print_line("Saved %s", member_text(result, "file"));
    print_replaced(result);
}

/* The service saves a grasp that has a name. Of a file, it gives the new text. */
static int change(const struct arguments *arguments, const char *method, json_t *parameters,
                  bool replaces)
{
    const char *path = arguments->operands[1];
    interact_client *client = connect_client(arguments, 0);
    interact_error *error = NULL;
    json_t *result = try_call(client, method, parameters, &error);
    if (error_is(error, "exists"))
        complain("%s; --force replaces it", interact_error_message(error));
    else if (error)
        complain("%s", interact_error_message(error));
    interact_error_destroy(error);
    json_decref(parameters);
    if (json_object_get(result, "text")) {
        bool saved = grasp_file_save(path, member_text(result, "text"), replaces);
        json_decref(result);
        result = NULL;
        if (saved)
            result = json_pack("{so}", "file", argument_to_json(path));
    }
    return answer(arguments, client, result, print_saved);
}

static bool is_model(const char *path)
{
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && (strcasecmp(ending, ".glb") == 0 || strcasecmp(ending, ".gltf") == 0);
}

static json_t *describe_source(const struct arguments *arguments)
{
    const char *from = arguments->texts[FLAG_FROM];
    if (!from)
        return json_object();
    if (is_model(from))
        return grasp_from_model(arguments);
    if (!ends_with(from, RECORDING_ENDING))
        return grasp_parameters(from);
    const char *hand = arguments->texts[FLAG_HAND];
    json_t *frames = hand_frames_recorded(from, &hand, INFINITY);
    if (!frames)
        return NULL;
    return json_pack("{soss}", "frames", frames, "hand", hand);
}

static bool flags_fit_source(const struct arguments *arguments)
{
    const char *from = arguments->texts[FLAG_FROM];
    if (is_model(from))
        return true;
    if (arguments->texts[FLAG_ANIMATION])
        return complain("--animation needs --from FILE.glb or FILE.gltf");
    if (arguments->texts[FLAG_HAND] && !(from && ends_with(from, RECORDING_ENDING)))
        return complain("--hand picks the hand of a recording or a glTF file, so it needs --from "
                        "FILE.jsonl or FILE.glb; a copy keeps its hand, and serves the other "
                        "mirrored");
    return true;
}

int run_grasp_new(const struct arguments *arguments)
{
    if (!flags_fit_source(arguments))
        return EXIT_USAGE;
    const char *target = arguments->operands[1];
    bool is_file = grasp_is_file(target);
    json_t *parameters = describe_source(arguments);
    if (!parameters)
        return EXIT_FAILURE;
    char *name = format_text("%s", basename(target));
    if (ends_with(name, ".ini"))
        *strrchr(name, '.') = '\0';
    json_object_set_new(parameters, "name", argument_to_json(name));
    free(name);
    if (!is_file && strchr(target, '/'))
        json_object_set_new(parameters, "skeleton",
                            json_stringn(target, (size_t)(strrchr(target, '/') - target)));
    add_flag(parameters, "skeleton", arguments, FLAG_SKELETON);
    if (arguments->texts[FLAG_STEPS])
        json_object_set_new(parameters, "steps", json_integer((int)arguments->numbers[FLAG_STEPS]));
    json_object_set_new(parameters, "save", json_boolean(!is_file));
    json_object_set_new(parameters, "replace", json_boolean(arguments->texts[FLAG_FORCE]));
    return change(arguments, "grasp.new", parameters, arguments->texts[FLAG_FORCE]);
}

static bool parse_step(const char *text, json_int_t *out_step)
{
    char *end;
    *out_step = strtol(text, &end, 10);
    if (!*text || *end || *out_step < 0)
        return complain("STEP is a whole number from 0, not \"%s\"", text);
    return true;
}

/* As a file has it, with "P=" before it, or bare. */
static bool parse_angle(const char *text, char letter, double *out_angle)
{
    const char prefix[] = {letter, '=', '\0'};
    const char *number = text;
    if (strncasecmp(text, prefix, strlen(prefix)) == 0)
        number += strlen(prefix);
    char *end;
    *out_angle = strtod(number, &end);
    if (!*number || *end || !isfinite(*out_angle))
        return complain("expected pitch, yaw and roll in degrees, not \"%s\"", text);
    return true;
}

int run_grasp_set(const struct arguments *arguments)
{
    char *const *operands = arguments->operands;
    json_int_t step;
    double angles[3];
    if (!parse_step(operands[2], &step) || !parse_angle(operands[4], 'P', &angles[0]) ||
        !parse_angle(operands[5], 'Y', &angles[1]) || !parse_angle(operands[6], 'R', &angles[2]))
        return EXIT_USAGE;
    json_t *parameters = grasp_parameters(operands[1]);
    if (!parameters)
        return EXIT_FAILURE;
    json_object_update_new(parameters,
                           json_pack("{sIsosssfsfsf}", "step", step, "bone",
                                     argument_to_json(operands[3]), "space", "before", "pitch",
                                     angles[0], "yaw", angles[1], "roll", angles[2]));
    add_flag(parameters, "space", arguments, FLAG_SPACE);
    return change(arguments, "grasp.set", parameters, true);
}

/* Nobody should hold a pose only to hear that the step is not there. */
static bool has_step(const struct arguments *arguments, json_t *parameters)
{
    interact_client *client = connect_client(arguments, 0);
    bool found = call_for_effect(client, "grasp.show", json_incref(parameters));
    interact_disconnect(client);
    return found;
}

static json_t *take_joints(const struct arguments *arguments, const char **hand)
{
    if (!arguments->texts[FLAG_FROM]) {
        *hand = text_or(arguments->texts[FLAG_HAND], "right");
        return hand_frame_live(arguments, *hand);
    }
    double until = INFINITY;
    if (arguments->texts[FLAG_AT])
        until = arguments->numbers[FLAG_AT];
    json_t *frames = hand_frames_recorded(arguments->texts[FLAG_FROM], hand, until);
    json_t *last = json_incref(json_array_get(frames, json_array_size(frames) - 1));
    json_decref(frames);
    return last;
}

int run_grasp_capture(const struct arguments *arguments)
{
    json_int_t step;
    if (!parse_step(arguments->operands[2], &step))
        return EXIT_USAGE;
    json_t *parameters = grasp_parameters(arguments->operands[1]);
    if (!parameters)
        return EXIT_FAILURE;
    json_object_set_new(parameters, "step", json_integer(step));
    const char *hand = arguments->texts[FLAG_HAND];
    json_t *joints = NULL;
    if (has_step(arguments, parameters))
        joints = take_joints(arguments, &hand);
    if (!joints) {
        json_decref(parameters);
        return EXIT_FAILURE;
    }
    json_object_update_new(parameters, json_pack("{soss}", "joints", joints, "hand", hand));
    return change(arguments, "grasp.capture", parameters, true);
}
