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
    {"service", "enable | disable", 1, 1, 0, run_service,
     "Start the service now and at each login, or stop doing that",
     "It uses systemd's user units, or else an XDG autostart entry.\n"},
    {"doctor", "", 0, 0, 0, run_doctor, "Say what is missing or wrong, and how to fix it",
     "It changes nothing, and exits 1 if it finds a problem.\n"},
    {"status", "", 0, 0, 0, run_status, "Show the service and the games that are connected", ""},
    {"devices", "", 0, 0, 0, run_devices, "List the devices that games hear", ""},
    {"apps", "", 0, 0, 0, run_apps, "List the games that can be remapped", ""},
    {"players", "", 0, 0, 0, run_players, "Show each player's profile and devices", ""},
    {"assign", "DEVICE PLAYER", 2, 2, FLAG(NAME), run_assign,
     "Pin a device to a player, in every game",
     "PLAYER is a number; several, as in 1,2, to share a keyboard; \"none\" to keep the device\n"
     "out of games; or \"auto\" to take the pin away.\n"},
    {"profile", "list | create NAME | copy FROM TO | use NAME | remove NAME", 1, 3, FLAG(PLAYER),
     run_profile, "Look after profiles", "\"use\" puts a profile on player 1, or on --player.\n"},
    {"bindings", "", 0, 0, SCOPE_FLAGS, run_bindings, "Show a player's bindings", SCOPE},
    {"bind", "CLASS ACTION [INPUTS]", 2, INT_MAX, SCOPE_FLAGS | FLAG(SECONDS), run_bind,
     "Bind an action; without INPUTS, to what you press",
     SCOPE "It sets options and remaps too: bind settings sprint.toggle yes\n"},
    {"unbind", "CLASS ACTION", 2, 2, SCOPE_FLAGS, run_unbind,
     "Leave an action with no input of a class", SCOPE},
    {"reset", "[CLASS [ACTION]]", 0, 2, SCOPE_FLAGS | FLAG(OPTIONS), run_reset,
     "Go back to the game's own bindings",
     SCOPE
     "Options stay, unless ACTION names one. So do [settings], [remap] and [haptics], unless\n"
     "CLASS names them. It prints the lines that it removes.\n"},
    {"settings", "", 0, 0, SCOPE_FLAGS, run_settings, "List the settings, with their values",
     SCOPE "To change one: bind settings NAME VALUE\n"},
    {"undo", "", 0, 0, 0, run_undo, "Take back the last change to your settings",
     "That may be one of a command, of the settings app or of a game. Repeat it to go further "
     "back.\n"},
    {"calibrate", "DEVICE [AXIS]...", 1, INT_MAX, FLAG(NAME) | FLAG(SECONDS), run_calibrate,
     "Measure the travel of pedals, throttles and sticks",
     "It saves the range of each axis that you move.\n"},
    {"describe", "DEVICE", 1, 1, 0, run_describe, "Make a joystick a wheel, pedals or a shifter",
     "It asks for each control in turn, and prints a section to add to devices.ini in the\n"
     "settings folder.\n"},
    {"haptic", "[PATTERN]", 0, 1,
     FLAG(PLAYER) | FLAG(PLAYERS) | FLAG(TARGET) | FLAG(AMPLITUDE) | FLAG(DURATION) |
         FLAG(FREQUENCY) | FLAG(ATTACK) | FLAG(FADE) | FLAG(LIST),
     run_haptic, "Play a pulse or a pattern on a player's motors",
     "It waits until that has ended. Alone, player 1 has every device; with --players 2, one "
     "pad.\n"},
#ifdef INTERACT_EMULATE
    {"emulate", "[-- COMMAND]", 0, INT_MAX, FLAG(PLAYERS) | FLAG(APP) | FLAG(KEYBOARD), run_emulate,
     "Give each player a virtual Xbox pad, for any game",
     "It runs until COMMAND ends, or without one until Ctrl+C. Bindings are kept under the\n"
     "app id, which is \"emulate\" unless you give one.\n"},
#endif
    {"light", "[COLOUR [LIGHT]...]", 0, INT_MAX, FLAG(PLAYER) | FLAG(PLAYERS) | FLAG(SECONDS),
     run_light, "List a player's lights, or try a colour on them",
     "COLOUR is a name, as in red, on and off, or six digits, as in ff8000. LIGHT is the start of\n"
     "a listed name, as in gamepad; without one, all are lit. They go back after 3 seconds.\n"},
    {"grasp", "list | show GRASP | check GRASP | new GRASP | set GRASP ... | capture GRASP STEP", 1,
     7,
     FLAG(AT) | FLAG(STEP) | FLAG(STEPS) | FLAG(SPACE) | FLAG(FROM) | FLAG(SKELETON) | FLAG(HAND) |
         FLAG(FORCE) | FLAG(SECONDS),
     run_grasp, "Make, check and edit the animations of a closing hand",
     "GRASP is a name, SKELETON/NAME, or a FILE that ends in .ini.\n"
     "show prints each bone's rotation --at an amount or --step, in the --space \"after\".\n"
     "new copies \"power\", or starts --from another grasp or a recording.\n"
     "set GRASP STEP BONE PITCH YAW ROLL turns one bone, in the --space \"before\": its parent's.\n"
     "capture takes a step from a tracked hand, on Enter or after --seconds, or --from a "
     "recording.\n"},
    {"check", "FILE", 1, 1, FLAG(APP) | FLAG(SCRIPT) | FLAG(STOCK), run_check,
     "Find the mistakes in a file of the settings folder, or in a script",
     "Given a game, it checks each name and value against that game. Otherwise it goes by every\n"
     "game that has run. It exits 1 for a mistake, and not for a warning.\n"},
    {"tree", "[PATH]", 0, 1, SESSION_FLAGS | FLAG(PLAYER), run_tree,
     "List a player's paths, with their types and values", OWN_SESSION},
    {"get", "PATH", 1, 1, SESSION_FLAGS | FLAG(PLAYER), run_get, "Print the value of a path",
     OWN_SESSION},
    {"watch", "[PREFIX]...", 0, INT_MAX, SESSION_FLAGS | FLAG(SECONDS), run_watch,
     "Show inputs and actions as they change",
     OWN_SESSION "Without a script or a prefix, it watches /dev. Ctrl+C stops it.\n"},
    {"call", "METHOD [JSON]", 1, 2, SESSION_FLAGS, run_call, "Call any method of the protocol",
     "JSON is an object with the parameters. A session is opened if the method needs one.\n"},
    {"record", "[FILE]", 0, 1, FLAG(ALL_KEYS) | FLAG(FORCE) | FLAG(SECONDS), run_record,
     "Write what the devices do to a recording",
     "Only you can read the file. Without one, it goes to standard output. Ctrl+C stops it.\n"},
    {"replay", "FILE", 1, 1, SESSION_FLAGS | FLAG(WATCH) | FLAG(LIVE), run_replay,
     "Run a recording through a script, and print what happens",
     "It runs as fast as it can, with the same output every time. \"-\" is standard input.\n"},
    {"scene", "FILE [FIRST_ID]", 1, 2, FLAG(LIST), run_scene,
     "Check a glTF or FBX model, and print it as a recording",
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

static int run(int argc, char **argv)
{
    /* The options that every command takes may also come before it. */
    int first = 1;
    while (first < argc && (strcmp(argv[first], "--json") == 0 ||
                            strncmp(argv[first], "--socket", strlen("--socket")) == 0))
        first += strcmp(argv[first], "--socket") == 0 ? 2 : 1;
    const char *name = first < argc ? argv[first] : NULL;

    for (size_t i = 0; name && i < command_count; i++) {
        if (strcmp(name, commands[i].name) == 0)
            return command_run(&commands[i], argc, argv);
    }
    if (name && strcmp(name, "--version") == 0) {
        puts("interactctl " INTERACT_VERSION);
        return EXIT_SUCCESS;
    }
    if (name &&
        (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)) {
        print_commands(stdout);
        return EXIT_SUCCESS;
    }
    if (name)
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
