/*
 * A game that only counts. It runs at about 60 frames a second until its standard input ends, and
 * then prints each path's presses, releases and summed movement.
 *
 * Usage: counting-game SCRIPT BINDINGS PATH..., with the texts themselves as arguments.
 */
#include <poll.h>
#include <stdio.h>

#include <interact.h>

enum {
    FIRST_PATH = 3,
    MAX_PATHS = 32,
    FRAME_MILLISECONDS = 16,
};

struct tally {
    interact_path path;
    unsigned presses;
    unsigned releases;
    double x;
    double y;
};

static void count_frame(interact_client *input, struct tally *tallies, int count)
{
    interact_poll(input);
    for (struct tally *tally = tallies; tally < tallies + count; tally++) {
        tally->presses += interact_pressed(input, 1, tally->path);
        tally->releases += interact_released(input, 1, tally->path);
        tally->x += interact_get_vec2(input, 1, tally->path).x;
        tally->y += interact_get_vec2(input, 1, tally->path).y;
    }
}

int main(int argc, char **argv)
{
    int count = argc - FIRST_PATH;
    if (count < 1 || count > MAX_PATHS)
        return 2;
    interact_options *options = interact_options_create("counting-game");
    interact_options_set_script(options, argv[1]);
    interact_options_set_bindings(options, argv[2]);
    interact_error *error;
    interact_client *input = interact_connect(options, &error);
    interact_options_destroy(options);
    if (!input) {
        fprintf(stderr, "%s\n", interact_error_message(error));
        return 1;
    }

    struct tally tallies[MAX_PATHS] = {0};
    for (int i = 0; i < count; i++)
        tallies[i].path = interact_find(input, argv[FIRST_PATH + i]);
    puts("ready");
    fflush(stdout);

    while (poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, FRAME_MILLISECONDS) == 0)
        count_frame(input, tallies, count);
    interact_call(input, "status", NULL, NULL, NULL); /* its reply follows all that is on its way */
    count_frame(input, tallies, count);

    for (int i = 0; i < count; i++)
        printf("%s %u %u %.15g %.15g\n", argv[FIRST_PATH + i], tallies[i].presses,
               tallies[i].releases, tallies[i].x, tallies[i].y);
    interact_disconnect(input);
    return 0;
}
