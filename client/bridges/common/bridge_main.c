/* A bridge's command line, and finding its file. */
#include <errno.h>
#include <getopt.h>
#include <string.h>

#include "alloc.h"
#include "bridge_private.h"
#include "files.h"
#include "log.h"

enum {
    EXIT_USAGE = 2
};

static int print_usage(const struct bridge_program *program)
{
    printf("Usage: interact-%s [OPTION]...\n%s\n\n", program->name, program->summary);
    puts("  --socket PATH     reach interactd here, not on $INTERACT_SOCKET or\n"
         "                    $XDG_RUNTIME_DIR/interact/socket");
    if (program->format.keys)
        printf("  --config-dir DIR  read %s.ini here, not in $XDG_CONFIG_HOME/interact\n"
               "  --check           only check that file\n",
               program->name);
    puts("  --version\n  --help");
    return EXIT_SUCCESS;
}

/* It repeats no argument, which could be a password. */
static int wrong_usage(const struct bridge_program *program)
{
    log_line("an argument is unknown or lacks its value; try 'interact-%s --help'", program->name);
    return EXIT_USAGE;
}

static void explain_unread_file(const struct bridge_program *program, const char *path, int error)
{
    if (error == 0)
        log_line("there is no %s; 'man interact-%s' says what to write there", path, program->name);
    else if (error == EILSEQ)
        log_line("%s: save it as text, in UTF-8", path);
    else
        log_line("%s: %s", path, strerror(error));
}

/* Returns NULL, having said why, if there is none that can be read. */
static struct ini_file *load_file(const struct bridge_program *program, const char *config_dir)
{
    char *folder = files_find_config_dir(config_dir);
    char *path = alloc_format("%s/%s.ini", folder ? folder : "~/.config/interact", program->name);
    errno = 0;
    char *text = NULL;
    if (folder)
        text = files_read(path);
    int error = errno; /* 0 for a file that is only missing */

    struct ini_file *file = NULL;
    if (text)
        file = bridge_file_parse(path, text);
    else if (error == 0 && program->format.optional)
        file = bridge_file_parse(path, "");
    else
        explain_unread_file(program, path, error);
    free(text);
    free(path);
    free(folder);
    return file;
}

static bool configure(const struct bridge_program *program, const struct ini_file *file, void *data)
{
    struct problems problems = {0};
    bridge_file_read(&program->format, file, data, &problems);
    for (size_t i = 0; i < problems.mistakes.count; i++)
        log_line("%s", problems.mistakes.messages[i]);
    bool clean = problems.mistakes.count == 0;
    problems_finish(&problems);
    return clean;
}

static int run_with_file(const struct bridge_program *program, void *data,
                         const struct ini_file *file, const char *socket_path, bool only_check)
{
    if (!configure(program, file, data))
        return EXIT_FAILURE;
    if (!only_check)
        return bridge_run(program, data, socket_path);
    printf("%s is fine\n", file->file);
    return EXIT_SUCCESS;
}

int bridge_main(const struct bridge_program *program, void *data, int argc, char **argv)
{
    static const struct option known[] = {
        {"config-dir", required_argument, NULL, 'd'},
        {"check", no_argument, NULL, 'c'},
        {"socket", required_argument, NULL, 's'},
        {"version", no_argument, NULL, 'v'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    enum {
        FILE_OPTIONS = 2 /* the first two, which a bridge without a file does not offer */
    };
    const struct option *offered = known;
    if (!program->format.keys)
        offered += FILE_OPTIONS;
    const char *socket_path = NULL;
    const char *config_dir = NULL;
    bool check = false;
    for (;;) {
        int option = getopt_long(argc, argv, ":h", offered, NULL);
        if (option == -1)
            break;
        switch (option) {
        case 's':
            socket_path = optarg;
            break;
        case 'd':
            config_dir = optarg;
            break;
        case 'c':
            check = true;
            break;
        case 'v':
            printf("interact-%s " INTERACT_VERSION "\n", program->name);
            return EXIT_SUCCESS;
        case 'h':
            return print_usage(program);
        default:
            return wrong_usage(program);
        }
    }
    if (optind < argc)
        return wrong_usage(program);
    if (!program->format.keys)
        return bridge_run(program, data, socket_path);

    struct ini_file *file = load_file(program, config_dir);
    if (!file)
        return EXIT_FAILURE;
    int status = run_with_file(program, data, file, socket_path, check);
    ini_unref(file);
    return status;
}
