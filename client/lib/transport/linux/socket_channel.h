/* A channel over a connected socket that does not block. */
#pragma once

#include "interact.h"
#include "transport/channel.h"

/* Takes over the socket. Without memory, it closes that and returns NULL. */
struct channel *socket_channel_create(int fd, interact_error **out_error);
