/* A daemon's bytes into the library: first to a call that waits, and then to polls. */
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client.h"
#include "fuzz.h"

static void read_everything(interact_client *client)
{
    for (interact_path path = 0; path <= client->values.count + 1; path++) {
        for (int player = 0; player <= 3; player++) {
            interact_pressed(client, player, path);
            interact_get_axis(client, player, path);
            interact_get_pose(client, player, path);
            if (strlen(interact_get_text(client, player, path)) > PROTOCOL_MAX_MESSAGE)
                abort();
        }
    }
    for (const interact_event *event; (event = interact_next_event(client));) {
        interact_event_player(event);
        interact_data_destroy(data_copy(interact_event_data(event)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    int ends[2];
    interact_client *client = calloc(1, sizeof *client);
    if (!client || !link_init(&client->link, NULL) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0 ||
        !link_open(&client->link, system_adopt(ends[0], NULL), NULL) ||
        write(ends[1], bytes, size) != (ssize_t)size)
        abort();
    shutdown(ends[1], SHUT_WR);
    client->timeout = 10;
    client->values.change_events = &client->events;
    client->dialer.address.problem = "none";
    client->values.player_count = 2;
    client->reconnect.restore_requests = 2;

    interact_error *error;
    interact_reload(client, "", NULL, &error);
    interact_error_destroy(error);
    interact_send(client, "status", NULL);
    for (int i = 0; i < 2; i++) {
        interact_poll(client);
        read_everything(client);
    }
    struct writer replay = {0};
    saved_session_write(&client->saved, transport_now(), &replay);
    buffer_finish(&replay.buffer);
    interact_disconnect(client);
    close(ends[1]);
    return 0;
}
