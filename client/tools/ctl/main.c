/* interactctl: the command line of the Interact input service. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "output.h"

#define OWN_SESSION "It opens a session of its own, which has actions if it is given a script.\n"

#define SCOPE_FLAGS (FLAG(PLAYER) | FLAG(PROFILE) | FLAG(APP))
#define SCOPE                                                                                      \
    "It is for player 1 unless you name another, and for every game unless you give --app.\n"

static const struct command commands[] = {
    {.name = "service",
     .operands = "enable | disable",
     .least_operands = 1,
     .most_operands = 1,
     .run = run_service,
     .summary = "Start the service now and at each login, or stop doing that",
     .details = "It uses systemd's user units, or else an XDG autostart entry.\n"},
    {.name = "doctor",
     .run = run_doctor,
     .summary = "Say what is missing or wrong, and how to fix it",
     .details = "It changes nothing, and exits 1 if it finds a problem.\n"},
    {.name = "status",
     .run = run_status,
     .summary = "Show the service and the games that are connected"},
    {.name = "devices", .run = run_devices, .summary = "List the devices that games hear"},
    {.name = "games",
     .operands = "[installed | add [NAME] | set ID KEY [VALUE] | remove ID]",
     .most_operands = 4,
     .flags = GAMES_ADD_FLAGS,
     .run = run_games,
     .summary = "Play any game through Interact, while its window has the focus",
     .details =
         "Alone, it lists those games. add takes the NAME of an installed game, --window or "
         "--program;\n"
         "\"add desktop\" is for all other windows. It can --start as a pad (pad), a pad as "
         "keyboard\n"
         "and mouse (keys), a keyboard as a pad (keyboard), or a pad whose gyro aims (gyro).\n"
         "set changes a key of games.ini, as in: games set sopwith on no\n"},
    {.name = "allow",
     .operands = "[uinput | keyboards | pads | cursors | pedals]",
     .most_operands = 1,
     .run = run_allow,
     .summary = "Install a udev rule that gives your programs more devices",
     .details = "It says what the rule costs, and polkit asks for a password. Alone, it lists the "
                "rules.\n"},
    {.name = "apps", .run = run_apps, .summary = "List the games that can be remapped"},
    {.name = "players", .run = run_players, .summary = "Show each player's profile and devices"},
    {.name = "assign",
     .operands = "DEVICE PLAYER",
     .least_operands = 2,
     .most_operands = 2,
     .flags = FLAG(NAME),
     .run = run_assign,
     .summary = "Pin a device to a player, in every game",
     .details = "PLAYER is a number; several, as in 1,2, to share a keyboard; \"none\" to keep the "
                "device\n"
                "out of games; or \"auto\" to take the pin away.\n"},
    {.name = "profile",
     .operands = "list | create NAME | copy FROM TO | use NAME | remove NAME",
     .least_operands = 1,
     .most_operands = 3,
     .flags = FLAG(PLAYER),
     .run = run_profile,
     .summary = "Look after profiles",
     .details = "\"use\" puts a profile on player 1, or on --player.\n"},
    {.name = "bindings",
     .flags = SCOPE_FLAGS,
     .run = run_bindings,
     .summary = "Show a player's bindings",
     .details = SCOPE},
    {.name = "bind",
     .operands = "CLASS ACTION [INPUTS]",
     .least_operands = 2,
     .most_operands = INT_MAX,
     .flags = SCOPE_FLAGS | FLAG(MODE) | FLAG(SLOT) | FLAG(SECONDS),
     .run = run_bind,
     .summary = "Bind an action; without INPUTS, to what you press",
     .details = SCOPE "It sets options and remaps too: bind settings sprint.toggle yes\n"},
    {.name = "unbind",
     .operands = "CLASS ACTION",
     .least_operands = 2,
     .most_operands = 2,
     .flags = SCOPE_FLAGS | FLAG(MODE) | FLAG(SLOT),
     .run = run_unbind,
     .summary = "Leave an action with no input of a class",
     .details = SCOPE},
    {.name = "reset",
     .operands = "[CLASS [ACTION]]",
     .most_operands = 2,
     .flags = SCOPE_FLAGS | FLAG(MODE) | FLAG(OPTIONS),
     .run = run_reset,
     .summary = "Go back to the game's own bindings",
     .details = SCOPE
     "Options stay, unless ACTION names one. So do [settings], [remap] and [haptics], unless\n"
     "CLASS names them. It prints the lines that it removes.\n"},
    {.name = "settings",
     .flags = SCOPE_FLAGS,
     .run = run_settings,
     .summary = "List the settings, with their values",
     .details = SCOPE "To change one: bind settings NAME VALUE\n"},
    {.name = "undo",
     .run = run_undo,
     .summary = "Take back the last change to your settings",
     .details =
         "That may be one of a command, of the settings app or of a game. Repeat it to go further "
         "back.\n"},
#ifdef INTERACT_IMPORT
    {.name = "import",
     .operands = "FILE",
     .least_operands = 1,
     .most_operands = 1,
     .flags = SCOPE_FLAGS | FLAG(YES) | FLAG(DRY_RUN),
     .run = run_import,
     .summary = "Take a game's controls from Steam Input, AntiMicroX or a friend",
     .details =
         "It needs --app. It shows the keys, macros and Lua, and what has no equivalent, and then\n"
         "asks. They replace what the profile has for that game. --json only shows them.\n"},
    {.name = "export",
     .operands = "[FILE]",
     .most_operands = 1,
     .flags = SCOPE_FLAGS | FLAG(FORCE),
     .run = run_export,
     .summary = "Write a game's controls into one file, for import",
     .details = "It needs --app. Without a file, it goes to standard output.\n"},
#endif
    {.name = "calibrate",
     .operands = "DEVICE [AXIS]...",
     .least_operands = 1,
     .most_operands = INT_MAX,
     .flags = FLAG(NAME) | FLAG(SECONDS),
     .run = run_calibrate,
     .summary = "Measure the travel of pedals, throttles and sticks",
     .details = "It saves the range of each axis that you move.\n"},
    {.name = "map",
     .operands = "[DEVICE]",
     .most_operands = 1,
     .flags = FLAG(FORGET),
     .run = run_map,
     .summary = "Teach Interact the buttons of a pad that it does not know, or has wrong",
     .details = "It asks for each control in turn. Without DEVICE, it takes the only unknown pad, "
                "or else\n"
                "the one on which you press a button.\n"},
    {.name = "describe",
     .operands = "DEVICE",
     .least_operands = 1,
     .most_operands = 1,
     .run = run_describe,
     .summary = "Make a joystick a wheel, pedals or a shifter",
     .details =
         "It asks for each control in turn, and prints a section to add to devices.ini in the\n"
         "settings folder.\n"},
    {.name = "haptic",
     .operands = "[PATTERN]",
     .most_operands = 1,
     .flags = FLAG(PLAYER) | FLAG(PLAYERS) | FLAG(TARGET) | FLAG(AMPLITUDE) | FLAG(DURATION) |
              FLAG(FREQUENCY) | FLAG(ATTACK) | FLAG(FADE) | FLAG(LIST),
     .run = run_haptic,
     .summary = "Play a pulse or a pattern on a player's motors",
     .details =
         "It waits until that has ended. Alone, player 1 has every device; with --players 2, one "
         "pad.\n"},
#ifdef INTERACT_EMULATE
    {.name = "emulate",
     .operands = "[-- COMMAND]",
     .most_operands = INT_MAX,
     .flags = FLAG(PLAYERS) | FLAG(APP) | FLAG(KEYBOARD),
     .run = run_emulate,
     .summary = "Play any game through virtual pads, keys and a mouse",
     .details =
         "It runs until COMMAND and all that it starts have ended, or without one until Ctrl+C.\n"
         "Bindings are kept under the app id, which is \"emulate\" unless you give one.\n"
         "Without --players, each player gets a pad as they begin to play.\n"},
#endif
    {.name = "light",
     .operands = "[COLOUR [LIGHT]...]",
     .most_operands = INT_MAX,
     .flags = FLAG(PLAYER) | FLAG(PLAYERS) | FLAG(SECONDS),
     .run = run_light,
     .summary = "List a player's lights, or try a colour on them",
     .details =
         "COLOUR is a name, as in red, on and off, or six digits, as in ff8000. LIGHT is the start "
         "of\n"
         "a listed name, as in gamepad; without one, all are lit. They go back after 3 seconds.\n"},
    {.name = "grasp",
     .operands = "list | show GRASP | check GRASP | new GRASP | set GRASP ... | capture GRASP STEP",
     .least_operands = 1,
     .most_operands = 7,
     .flags = FLAG(AT) | FLAG(STEP) | FLAG(STEPS) | FLAG(SPACE) | FLAG(FROM) | FLAG(SKELETON) |
              FLAG(HAND) | FLAG(ANIMATION) | FLAG(FORCE) | FLAG(SECONDS),
     .run = run_grasp,
     .summary = "Make, check and edit the animations of a closing hand",
     .details =
         "GRASP is a name, SKELETON/NAME, or a FILE that ends in .ini.\n"
         "show prints each bone's rotation --at an amount or --step, in the --space \"after\".\n"
         "new copies \"power\", or starts --from another grasp, a recording or a glTF file.\n"
         "set GRASP STEP BONE PITCH YAW ROLL turns one bone, in the --space \"before\": its "
         "parent's.\n"
         "capture takes a step from a tracked hand, on Enter or after --seconds, or --from a "
         "recording.\n"},
    {.name = "check",
     .operands = "FILE",
     .least_operands = 1,
     .most_operands = 1,
     .flags = FLAG(APP) | FLAG(SCRIPT) | FLAG(STOCK) | FLAG(BINDINGS),
     .run = run_check,
     .summary = "Find the mistakes in a file of the settings folder, or of a game",
     .details = "Given a game, it checks each name and value against that game. Otherwise it goes "
                "by every\n"
                "game that has run. It exits 1 for a mistake, and not for a warning.\n"},
    {.name = "tree",
     .operands = "[PATH]",
     .most_operands = 1,
     .flags = SESSION_FLAGS | FLAG(PLAYER),
     .run = run_tree,
     .summary = "List a player's paths, with their types and values",
     .details = OWN_SESSION},
    {.name = "get",
     .operands = "PATH",
     .least_operands = 1,
     .most_operands = 1,
     .flags = SESSION_FLAGS | FLAG(PLAYER),
     .run = run_get,
     .summary = "Print the value of a path",
     .details = OWN_SESSION},
    {.name = "watch",
     .operands = "[PREFIX]...",
     .most_operands = INT_MAX,
     .flags = SESSION_FLAGS | FLAG(SECONDS),
     .run = run_watch,
     .summary = "Show inputs and actions as they change",
     .details = OWN_SESSION "Without a script or a prefix, it watches /dev. Ctrl+C stops it.\n"},
    {.name = "call",
     .operands = "METHOD [JSON]",
     .least_operands = 1,
     .most_operands = 2,
     .flags = SESSION_FLAGS,
     .run = run_call,
     .summary = "Call any method of the protocol",
     .details =
         "JSON is an object with the parameters. A session is opened if the method needs one.\n"},
    {.name = "record",
     .operands = "[FILE]",
     .most_operands = 1,
     .flags = FLAG(ALL_KEYS) | FLAG(FORCE) | FLAG(SECONDS),
     .run = run_record,
     .summary = "Write what the devices do to a recording",
     .details =
         "Only you can read the file. Without one, it goes to standard output. Ctrl+C stops it.\n"},
    {.name = "replay",
     .operands = "FILE",
     .least_operands = 1,
     .most_operands = 1,
     .flags = SESSION_FLAGS | FLAG(WATCH) | FLAG(LIVE),
     .run = run_replay,
     .summary = "Run a recording through a script, and print what happens",
     .details =
         "It runs as fast as it can, with the same output every time. \"-\" is standard input.\n"},
    {.name = "scene",
     .operands = "FILE [FIRST_ID]",
     .least_operands = 1,
     .most_operands = 2,
     .flags = FLAG(LIST),
     .run = run_scene,
     .summary = "Check a glTF or FBX model, and print it as a recording",
     .details =
         "Its nodes and meshes get ids from FIRST_ID, or from 1. --list shows a table of them.\n"},
};

static const size_t command_count = sizeof commands / sizeof commands[0];

static void print_commands(FILE *stream)
{
    fputs("Usage: interactctl COMMAND [OPTION]...\n\n", stream);
    for (size_t i = 0; i < command_count; i++)
        fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
    fputs("\nEvery command takes --json, --socket PATH and --help.\n", stream);
}

/* Returns NULL if there is none. The options that every command takes may come before it. */
static const char *find_command_name(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--socket") == 0)
            i++; /* past its value */
        else if (strcmp(argv[i], "--json") != 0 && !starts_with(argv[i], "--socket"))
            return argv[i];
    }
    return NULL;
}

static int run(int argc, char **argv)
{
    const char *name = find_command_name(argc, argv);
    if (!name) {
        print_commands(stderr);
        return EXIT_USAGE;
    }
    for (size_t i = 0; i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0)
            return command_run(&commands[i], argc, argv);
    }
    if (strcmp(name, "--version") == 0) {
        puts("interactctl " INTERACT_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_commands(stdout);
        return EXIT_SUCCESS;
    }
    complain("\"%s\" is not a command", name);
    print_commands(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    argv[0] = "interactctl"; /* for getopt's messages */
    int status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write the output: %s", strerror(errno));
        return EXIT_FAILURE;
    }
    return status;
}
