/* interactctl grasp */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "connect.h"
#include "grasp_file.h"
#include "json.h"
#include "output.h"
#include "table.h"

static void print_list(const json_t *grasps)
{
    print_table(grasps, (const char *[]){"name", "skeleton", "hand", "steps", "bones", "file",
                                         "problem", NULL});
}

static int run_list(const struct arguments *arguments)
{
    return ask(arguments, "grasp.list", NULL, print_list);
}

static void print_rotations(const json_t *bones)
{
    json_t *rows = json_array();
    const char *name;
    json_t *angles;
    json_object_foreach((json_t *)bones, name, angles)
    {
        json_t *row = json_pack("{ss}", "bone", name);
        const char *key;
        json_t *angle;
        json_object_foreach(angles, key, angle)
            json_object_set_new(row, key, json_sprintf("%11.6f", json_number_value(angle)));
        json_array_append_new(rows, row);
    }
    print_table(rows, (const char *[]){"bone", "pitch", "yaw", "roll", NULL});
    json_decref(rows);
}

static int run_show(const struct arguments *arguments)
{
    if (arguments->numbers[FLAG_AT] > 1 ||
        (arguments->texts[FLAG_AT] && arguments->texts[FLAG_STEP])) {
        complain("give --at from 0 to 1, or --step");
        return EXIT_USAGE;
    }
    json_t *parameters = grasp_parameters(arguments->operands[1]);
    if (!parameters)
        return EXIT_FAILURE;
    if (arguments->texts[FLAG_AT])
        json_object_set_new(parameters, "at", json_real(arguments->numbers[FLAG_AT]));
    if (arguments->texts[FLAG_STEP])
        json_object_set_new(parameters, "step", json_integer((int)arguments->numbers[FLAG_STEP]));
    if (arguments->texts[FLAG_SPACE])
        json_object_set_new(parameters, "space", json_string(arguments->texts[FLAG_SPACE]));
    return ask(arguments, "grasp.show", parameters, print_rotations);
}

static void print_verdict(const json_t *result)
{
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        print_line("warning: %s", json_string_value(json_array_get(warnings, i)));
    if (!print_problems(result))
        print_line("%s, for the %s hand of %s: %d bones in %d steps. No mistakes.",
                   member_text(result, "name"), member_text(result, "hand"),
                   member_text(result, "skeleton"), integer_at(result, "bones"),
                   integer_at(result, "steps"));
}

static int run_grasp_check(const struct arguments *arguments)
{
    json_t *parameters = grasp_parameters(arguments->operands[1]);
    if (!parameters)
        return EXIT_FAILURE;
    interact_client *client = connect_client(arguments, 0);
    json_t *result = call(client, "grasp.check", parameters);
    bool clean = json_array_size(json_object_get(result, "problems")) == 0;
    int status = answer(arguments, client, result, print_verdict);
    if (!clean)
        return EXIT_FAILURE;
    return status;
}

static const struct verb {
    const char *name;
    const char *operands;
    int operand_count;
    uint64_t flags;
    int (*run)(const struct arguments *arguments);
} verbs[] = {
    {"list", "nothing more", 0, 0, run_list},
    {"show", "GRASP", 1, FLAG(AT) | FLAG(STEP) | FLAG(SPACE), run_show},
    {"check", "GRASP", 1, 0, run_grasp_check},
    {"new", "GRASP", 1,
     FLAG(FROM) | FLAG(SKELETON) | FLAG(STEPS) | FLAG(HAND) | FLAG(ANIMATION) | FLAG(FORCE),
     run_grasp_new},
    {"set", "GRASP STEP BONE PITCH YAW ROLL", 6, FLAG(SPACE), run_grasp_set},
    {"capture", "GRASP STEP", 2, FLAG(HAND) | FLAG(SECONDS) | FLAG(FROM) | FLAG(AT),
     run_grasp_capture},
};

int run_grasp(const struct arguments *arguments)
{
    for (const struct verb *verb = verbs; verb < verbs + sizeof verbs / sizeof *verbs; verb++) {
        if (strcmp(verb->name, arguments->operands[0]) != 0)
            continue;
        const char *stray = arguments_stray_flag(arguments, verb->flags);
        if (stray)
            complain("grasp %s does not take --%s", verb->name, stray);
        else if (arguments->operand_count != 1 + verb->operand_count)
            complain("grasp %s takes %s", verb->name, verb->operands);
        else
            return verb->run(arguments);
        return EXIT_USAGE;
    }
    complain("grasp takes list, show, check, new, set or capture, not \"%s\"",
             arguments->operands[0]);
    return EXIT_USAGE;
}
