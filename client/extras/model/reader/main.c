/* interact-model-reader FILE [ANIMATION SIDE STEPS]: the child process of libinteract-model. */
#include <stdlib.h>
#include <sys/resource.h>

#include "load.h"
#include "transfer.h"

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 5) {
        fputs("This is run by libinteract-model. Try: interactctl scene FILE\n", stderr);
        return EXIT_FAILURE;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* a crash is one of the answers */
    interact_error *error = NULL;
    interact_model *model;
    if (argc == 2) {
        model = load_model(argv[1], &error);
    } else {
        struct hand_request request = {argv[2], argv[3], strtoul(argv[4], NULL, 10)};
        model = load_hand(argv[1], &request, &error);
    }
    bool sent = transfer_send(stdout, model, error) && fflush(stdout) == 0;
    _Exit(sent ? EXIT_SUCCESS : EXIT_FAILURE); /* the library is waiting */
}
