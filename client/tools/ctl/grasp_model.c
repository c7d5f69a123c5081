#include "grasp_model.h"

#include <ctype.h>
#include <interact_model.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "output.h"

enum {
    USUAL_STEPS = 6
};

/* The skeleton is called after the file, with "_" for what a folder's name should not have. */
static json_t *skeleton_of(const char *path)
{
    char *name = format_text("%s", basename(path));
    *strrchr(name, '.') = '\0';
    for (char *at = name; *at; at++) {
        if (!isascii(*at) || !(isalnum((unsigned char)*at) || *at == '-'))
            *at = '_';
    }
    json_t *skeleton = json_string(name);
    free(name);
    return skeleton;
}

json_t *grasp_from_model(const struct arguments *arguments)
{
    const char *path = arguments->texts[FLAG_FROM];
    int steps = USUAL_STEPS;
    if (arguments->texts[FLAG_STEPS])
        steps = (int)arguments->numbers[FLAG_STEPS];
    interact_error *error;
    interact_data *data = interact_model_read_grasp(path, arguments->texts[FLAG_ANIMATION],
                                                    arguments->texts[FLAG_HAND], steps, &error);
    if (!data) {
        complain("%s", interact_error_message(error));
        interact_error_destroy(error);
        return NULL;
    }
    json_t *parameters = data_to_json(data);
    interact_data_destroy(data);
    json_object_set_new(parameters, "skeleton", skeleton_of(path));
    return parameters;
}
