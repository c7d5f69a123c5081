/* interactctl scene, and grasps from glTF, in a build without libinteract-model */
#include <stdlib.h>

#include "commands.h"
#include "grasp_model.h"
#include "output.h"

static const char NO_MODELS[] =
    "this build reads no models; install assimp, and build with -DINTERACT_MODEL=ON";

int run_scene(const struct arguments *arguments)
{
    complain("%s", NO_MODELS);
    return EXIT_FAILURE;
}

json_t *grasp_from_model(const struct arguments *arguments)
{
    complain("%s", NO_MODELS);
    return NULL;
}
