/* interactctl scene, in a build without libinteract-model */
#include <stdlib.h>

#include "commands.h"
#include "output.h"

int run_scene(const struct arguments *arguments)
{
    complain("this build reads no models; install assimp, and build with -DINTERACT_MODEL=ON");
    return EXIT_FAILURE;
}
