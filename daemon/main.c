/* interactd: the per-user input service. */
#include <getopt.h>
#include <limits.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "alloc.h"
#include "host.h"
#include "log_file.h"

static const char usage[] =
    "Usage: interactd [OPTION]...\n"
    "Turns the user's input devices into the actions of each connected game.\n"
    "\n"
    "  --socket PATH     listen here, not on $INTERACT_SOCKET or\n"
    "                    $XDG_RUNTIME_DIR/interact/socket\n"
    "  --config-dir DIR  read settings here, not in $XDG_CONFIG_HOME/interact\n"
    "  --backends LIST   use these, the first dominant, as in evdev,x11,sdl,openxr;\n"
    "                    \"none\" opens no hardware\n"
    "  --client-fd N     serve only the connection on this descriptor, and end with it\n"
    "  --log-to-file     log to $XDG_STATE_HOME/interact/interactd.log\n"
    "  --version\n"
    "  --help\n";

static int wrong_usage(void)
{
    fputs("Try 'interactd --help'.\n", stderr);
    return EXIT_USAGE;
}

/* Returns -1 unless the text is a number that a descriptor can have. */
static int parse_descriptor(const char *text)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < 0 || number > INT_MAX)
        return -1;
    return (int)number;
}

/*
 * Once a large block has been freed, glibc takes others of its size from the heap, where growing
 * one means copying it. The buffer of the next large message would then hold the loop.
 */
static void keep_large_blocks_mapped(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 10); /* that the heap of each thread may keep */
    alloc_trim(); /* under another allocator, two threads must not both be the first to call it */
#endif
}

/*
 * glibc puts off merging small blocks that are freed, and later merges them all in one call of
 * malloc(). After a large scene, that call would hold the loop.
 */
static void merge_freed_blocks_at_once(void)
{
#ifdef M_MXFAST
    mallopt(M_MXFAST, 0);
#endif
}

int main(int argc, char **argv)
{
    static const struct option known[] = {
        {"socket", required_argument, NULL, 's'},   {"config-dir", required_argument, NULL, 'c'},
        {"backends", required_argument, NULL, 'b'}, {"client-fd", required_argument, NULL, 'f'},
        {"log-to-file", no_argument, NULL, 'l'},    {"version", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},           {0},
    };
    struct host_options options = {.client_fd = -1};
    bool logs_to_file = false;
    for (;;) {
        int option = getopt_long(argc, argv, "h", known, NULL);
        if (option == -1)
            break;
        switch (option) {
        case 's':
            options.socket_path = optarg;
            break;
        case 'c':
            options.config_dir = optarg;
            break;
        case 'b':
            options.backends = optarg;
            break;
        case 'f':
            options.client_fd = parse_descriptor(optarg);
            if (options.client_fd < 0) {
                fputs("interactd: --client-fd takes the number of a descriptor\n", stderr);
                return wrong_usage();
            }
            break;
        case 'l':
            logs_to_file = true;
            break;
        case 'v':
            puts("interactd " INTERACT_VERSION);
            return EXIT_SUCCESS;
        case 'h':
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        default:
            return wrong_usage();
        }
    }
    if (optind < argc) {
        fprintf(stderr, "interactd: unexpected argument \"%s\"\n", argv[optind]);
        return wrong_usage();
    }
    if (logs_to_file)
        log_file_start();
    keep_large_blocks_mapped();
    merge_freed_blocks_at_once();
    return host_run(&options);
}
