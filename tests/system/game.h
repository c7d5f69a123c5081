/* What the C tests of libinteract share: a small game, and a service to run it against. */
#pragma once

#include <sys/types.h>

#include <interact.h>

enum {
    PATIENCE = 60000 /* milliseconds */
};

/* Two players with jump, move, look and back, on a manual clock and a private daemon. */
interact_options *make_options(void);

/* These must succeed. The first takes over the parameters. */
void call(interact_client *client, const char *method, interact_data *parameters);
void add_device(interact_client *client, const char *class_name);
void set_key(interact_client *client, const char *key, bool down);
void set_numbers(interact_client *client, const char *device, const char *input,
                 const double *numbers, size_t count);

interact_data *key_report(const char *key, bool down);
bool is_readable(const interact_client *client, int milliseconds);

/* Polls whenever the descriptor says so, until the poll gives that result. */
void poll_until(interact_client *client, bool connected);

/* Polls whenever the descriptor says so, until that has stayed quiet for a second. */
void poll_until_quiet(interact_client *client);

/* Of this process's first child, or 0. */
pid_t daemon_pid(void);

struct service {
    char folder[32];
    char socket[64];
    pid_t pid;
};

/* Points the environment at a new folder. */
void service_init(struct service *service);
void service_start(struct service *service);
void service_stop(struct service *service, int signal_number);
void service_finish(struct service *service);

/* That game on the real clock, for the service. It must succeed. */
interact_client *connect_on_real_clock(bool may_stand_in);

/* A client without a session. It waits for the service to listen. */
interact_client *connect_bridge(void);
