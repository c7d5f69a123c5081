/* The socket to the daemon, with what waits to be sent and to be understood. */
#pragma once

#include "frame.h"
#include "interact.h"
#include "reader.h"
#include "writer.h"

enum link_alarm {
    ALARM_RECOVERY,
    ALARM_LIVENESS,
    ALARM_COUNT,
};

struct link {
    int socket; /* -1 while there is no connection */
    int epoll;  /* what the game waits on: the socket, the flag and the alarms */
    int flag;   /* an eventfd, raised while something has been read that no poll has seen */
    int alarms[ALARM_COUNT]; /* timerfds */
    bool flag_raised;
    bool awaits_room; /* the epoll also tells when the socket can take more */
    bool has_drained; /* the socket was full and has taken more; its reader resets this */
    struct writer output;
    struct buffer input;
    size_t offset; /* in the input, of the next message */
    struct frame frame;
    msgpack_zone zone;
    bool has_zone;
};

/* The link is to be finished even after a failure. */
bool link_init(struct link *link, interact_error **out_error);
void link_finish(struct link *link);

/* Takes over a connected socket, and forgets what was on its way over the last. */
bool link_open(struct link *link, int fd, interact_error **out_error);

/* What has arrived stays for the next poll. */
void link_close(struct link *link);

/* These two never wait. A failure of either loses the connection. */
void link_send(struct link *link);
void link_receive(struct link *link);

/* True if link_receive() would get something, or would find the connection closed. */
bool link_has_input(const struct link *link);

/* Waits until there is a point in sending or receiving. Returns false at the deadline. */
bool link_wait(const struct link *link, double deadline);

/* Seconds on the clock of deadlines. */
double link_now(void);

/* Reads the message at the offset, if all of it is there. It is good until the next read. */
bool link_read(struct link *link, struct message *out_message);

/* After a read: go on to the next message, and keep this one in the input or drop it. */
void link_keep(struct link *link);
void link_drop(struct link *link);

/* Goes back to the first message that was kept. */
void link_rewind(struct link *link);

void link_set_flag(struct link *link, bool raised);

/* Has the epoll wake the game after so many seconds; with 0, never. */
void link_set_alarm(const struct link *link, enum link_alarm alarm, double seconds);
bool link_alarm_has_rung(const struct link *link, enum link_alarm alarm);
