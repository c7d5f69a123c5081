/* The bytes to and from the server, through TLS unless the user has turned that off. */
#pragma once

#include <openssl/types.h>
#include <sys/types.h>

#include "bridge.h"
#include "chat_settings.h"

struct stream {
    const char *host;
    int fd;
    SSL *tls;      /* NULL without */
    short awaited; /* the events of poll() after which a read may bring something */
};

/* Says whom to trust: those of "ca_file", else the system's authorities. NULL on failure. */
SSL_CTX *stream_create_trust(const struct chat_settings *settings, struct failure *failure);
void stream_destroy_trust(SSL_CTX *trust); /* accepts NULL */

/* Waits. With TLS it succeeds only if the certificate is trusted, and is for the host. */
bool stream_open(struct stream *stream, struct bridge *bridge, const struct chat_settings *settings,
                 SSL_CTX *trust, struct failure *failure);
void stream_close(struct stream *stream);

/* Neither waits. Returns how much was read, or -1 at the end. */
ssize_t stream_read(struct stream *stream, char *out_bytes, size_t size, struct failure *failure);

/* Our lines are few and short, so a socket that has no room for one has failed. */
bool stream_write(struct stream *stream, const char *text, struct failure *failure);
