/* interact-model-reader FILE: the child process of libinteract-model. */
#include <stdlib.h>
#include <sys/resource.h>

#include "load.h"
#include "transfer.h"

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("This is run by libinteract-model. Try: interactctl scene FILE\n", stderr);
        return EXIT_FAILURE;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* a crash is one of the answers */
    interact_error *error = NULL;
    interact_model *model = load_model(argv[1], &error);
    bool sent = transfer_send(stdout, model, error) && fflush(stdout) == 0;
    _Exit(sent ? EXIT_SUCCESS : EXIT_FAILURE); /* the library is waiting */
}
