#include "arguments.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum {
    FIRST_FLAG_CODE = 256, /* past what getopt returns by itself */
};

static const char *const assign_choices[] = {"auto", "join", "manual", "spread", NULL};
static const char *const space_choices[] = {"after", "before", "component", NULL};
static const char *const start_choices[] = {"pad", "keys", "keyboard", "gyro", "desktop", NULL};
static const char *const hand_choices[] = {"left", "right", NULL};

static const struct flag_row {
    const char *name;
    const char *value; /* NULL if it takes none */
    const char *help;
    double highest; /* of a number, which is above 0 unless it may be `zero` */
    bool whole;
    bool zero;
    const char *const *choices;
} rows[FLAG_COUNT] = {
    [FLAG_SCRIPT] = {"script", "FILE", .help = "the action script"},
    [FLAG_STOCK] = {"stock", "NAMES", .help = "stock scripts, such as platformer or shooter,menu"},
    [FLAG_BINDINGS] = {"bindings", "FILE",
                       .help = "the default bindings, which may declare actions"},
    [FLAG_PLAYERS] = {"players", "N", "how many players there are (1)", 64, .whole = true},
    [FLAG_ASSIGN] = {"assign", "MODE", "auto, spread, join or manual (auto)",
                     .choices = assign_choices},
    [FLAG_APP] = {"app", "APP", .help = "the app id"},
    [FLAG_PROFILES] = {"profiles", .help = "apply the user's files, also to a replay"},
    [FLAG_PROFILE] = {"profile", "NAME", .help = "which profile, instead of a player's"},
    [FLAG_NAME] = {"name", "NAME", .help = "what to call it in the user's files"},
    [FLAG_PLAYER] = {"player", "N", "which player (1)", 64, .whole = true},
    [FLAG_WATCH] = {"watch", "PREFIX", .help = "also print the paths below this; may be repeated"},
    [FLAG_LIVE] = {"live", .help = "feed it to the running games, in real time"},
    [FLAG_ALL_KEYS] = {"all-keys", .help = "also keys that the focused game has not bound"},
    [FLAG_KEYBOARD] = {"keyboard", .help = "read keyboard and mouse in every window"},
    [FLAG_FORCE] = {"force", .help = "replace a file that exists"},
    [FLAG_YES] = {"yes", .help = "do it without asking"},
    [FLAG_DRY_RUN] = {"dry-run", .help = "only show what it would do"},
    [FLAG_FORGET] = {"forget", .help = "remove your mapping of the pad instead"},
    [FLAG_OPTIONS] = {"options", .help = "take away options such as dead zones, not bindings"},
    [FLAG_MODE] = {"mode", "NAME", .help = "only while this mode is on"},
    [FLAG_SLOT] = {"slot", "N", "only this one of the action's inputs, from 1", 9, .whole = true},
    [FLAG_SECONDS] = {"seconds", "N", "stop after this long", .highest = 1e9},
    [FLAG_TARGET] = {"target", "NAME",
                     .help =
                         "gamepad, left, right, trigger_left, trigger_right, active or all (all)"},
    [FLAG_AMPLITUDE] = {"amplitude", "N", "how strong it is, up to 1 (1)", 1, .zero = true},
    [FLAG_DURATION] = {"duration", "N", "how many seconds it lasts (0.5)", 3600, .zero = true},
    [FLAG_FREQUENCY] = {"frequency", "N", "in hertz; on a pad, low is the heavy motor", 20000,
                        .zero = true},
    [FLAG_ATTACK] = {"attack", "N", "seconds that it takes to rise", 3600, .zero = true},
    [FLAG_FADE] = {"fade", "N", "seconds that it takes to fall", 3600, .zero = true},
    [FLAG_LIST] = {"list", .help = "list the patterns, or the nodes, instead"},
    [FLAG_AT] = {"at", "N", "the amount, up to 1 (1); or the second of a recording", 1e9,
                 .zero = true},
    [FLAG_STEP] = {"step", "N", "which step, from 0", 255, .whole = true, .zero = true},
    [FLAG_STEPS] = {"steps", "N", "how many steps it gets", 256, .whole = true},
    [FLAG_SPACE] = {"space", "SET", "after, before or component", .choices = space_choices},
    [FLAG_FROM] = {"from", "SOURCE", .help = "a grasp, a recording (.jsonl) or a glTF file"},
    [FLAG_SKELETON] = {"skeleton", "NAME", .help = "the skeleton that it is for"},
    [FLAG_HAND] = {"hand", "SIDE", "left or right", .choices = hand_choices},
    [FLAG_ANIMATION] = {"animation", "NAME", .help = "which of a glTF file's animations"},
    [FLAG_START] = {"start", "POINT", "pad, keys, keyboard, gyro or desktop",
                    .choices = start_choices},
    [FLAG_WINDOW] = {"window", .help = "the game whose window you click next"},
    [FLAG_PROGRAM] = {"program", "PATH", .help = "the game that this file is"},
    [FLAG_SOCKET] = {"socket", "PATH", .help = "where the service listens"},
    [FLAG_JSON] = {"json", .help = "print JSON, for programs"},
    [FLAG_HELP] = {"help", .help = "print this"},
};

static_assert(FLAG_COUNT <= 64, "a command's flags are the bits of a uint64_t");

static bool takes(const struct command *command, enum flag flag)
{
    return (command->flags | FLAG(SOCKET) | FLAG(JSON) | FLAG(HELP)) >> flag & 1;
}

static int print_help(const struct command *command)
{
    printf("Usage: interactctl %s [OPTION]...", command->name);
    if (command->operands)
        printf(" %s", command->operands);
    printf("\n%s.\n%s\n", command->summary, text_or(command->details, ""));
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        char form[32];
        snprintf(form, sizeof form, "--%s %s", rows[flag].name, text_or(rows[flag].value, ""));
        if (takes(command, flag))
            printf("  %-18s %s\n", form, rows[flag].help);
    }
    return EXIT_SUCCESS;
}

static bool parse_choice(const struct flag_row *row, const char *text, double *out_index)
{
    for (size_t i = 0; row->choices[i]; i++) {
        if (strcmp(text, row->choices[i]) == 0) {
            *out_index = (double)i;
            return true;
        }
    }
    return complain("--%s takes %s, not \"%s\"", row->name, row->help, text);
}

static bool is_in_range(const struct flag_row *row, double number)
{
    if (number == 0)
        return row->zero;
    bool is_between = number > 0 && number <= row->highest;
    if (!is_between)
        return false;
    return !row->whole || number == (int)number;
}

static bool parse_value(const struct flag_row *row, const char *text, double *out_number)
{
    if (row->choices)
        return parse_choice(row, text, out_number);
    if (row->highest == 0)
        return true; /* it is no number */
    char *end;
    *out_number = strtod(text, &end);
    if (*text && !*end && is_in_range(row, *out_number))
        return true;
    const char *noun = row->whole ? "whole number" : "number";
    const char *lowest = row->zero ? "from 0" : "above 0 and";
    return complain("--%s takes a %s %s up to %g, not \"%s\"", row->name, noun, lowest,
                    row->highest, text);
}

static bool parse_flags(const struct command *command, int argc, char **argv,
                        struct arguments *arguments)
{
    struct option known[FLAG_COUNT + 1] = {0};
    size_t count = 0;
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (takes(command, flag))
            known[count++] = (struct option){rows[flag].name, rows[flag].value != NULL, NULL,
                                             FIRST_FLAG_CODE + (int)flag};
    }
    int code = 0; /* -1 once "--" has ended the options */
    while (optind < argc) {
        /* Operands may start with a dash, as half an axis does: -thumbstick_left/y. */
        const char *next = argv[optind];
        if (code == -1 || (strncmp(next, "--", 2) != 0 && strcmp(next, "-h") != 0)) {
            arguments->operands[arguments->operand_count++] = argv[optind++];
            continue;
        }
        code = getopt_long(argc, argv, "+h", known, NULL);
        if (code == -1)
            continue;
        if (code == '?')
            return false;
        enum flag flag = code == 'h' ? FLAG_HELP : code - FIRST_FLAG_CODE;
        arguments->texts[flag] = text_or(optarg, "");
        if (!parse_value(&rows[flag], arguments->texts[flag], &arguments->numbers[flag]))
            return false;
        if (flag == FLAG_WATCH)
            arguments->watches[arguments->watch_count++] = optarg;
    }
    /* The command's own name is the first operand, wherever it stood. */
    memmove(arguments->operands, arguments->operands + 1,
            (size_t)arguments->operand_count * sizeof(char *));
    arguments->operand_count--;
    return true;
}

static bool check_arguments(const struct command *command, const struct arguments *arguments)
{
    if (arguments->operand_count < command->least_operands)
        return complain("%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->most_operands)
        return complain("unexpected argument \"%s\"", arguments->operands[command->most_operands]);
    if (arguments->texts[FLAG_PLAYER] && arguments->texts[FLAG_PROFILE])
        return complain("give --player or --profile, not both");
    return true;
}

bool arguments_describe_session(const struct arguments *arguments)
{
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if ((SESSION_FLAGS >> flag & 1) && arguments->texts[flag])
            return true;
    }
    return false;
}

int arguments_number_or_one(const struct arguments *arguments, enum flag flag)
{
    if (!arguments->texts[flag])
        return 1;
    return (int)arguments->numbers[flag];
}

const char *arguments_stray_flag(const struct arguments *arguments, uint64_t flags)
{
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (arguments->texts[flag] && !takes(&(struct command){.flags = flags}, flag))
            return rows[flag].name;
    }
    return NULL;
}

int command_run(const struct command *command, int argc, char **argv)
{
    struct arguments arguments = {
        .watches = checked(calloc((size_t)argc, sizeof(char *))),
        .operands = checked(calloc((size_t)argc + 1, sizeof(char *))),
    };
    int status = EXIT_USAGE;
    bool parsed = parse_flags(command, argc, argv, &arguments);
    if (parsed && arguments.texts[FLAG_HELP])
        status = print_help(command);
    else if (parsed && check_arguments(command, &arguments))
        status = command->run(&arguments);
    if (status == EXIT_USAGE)
        fprintf(stderr, "Try 'interactctl %s --help'.\n", command->name);
    free(arguments.watches);
    free(arguments.operands);
    return status;
}
