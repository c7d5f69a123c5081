#include "stream.h"

#include <arpa/inet.h>
#include <errno.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <string.h>
#include <unistd.h>

#include "tcp.h"

static const char *tls_cause(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    if (!reason)
        return "the connection was closed";
    return reason;
}

static bool load_certificates(SSL_CTX *trust, const char *ca_file)
{
    if (ca_file)
        return SSL_CTX_load_verify_file(trust, ca_file);
    return SSL_CTX_set_default_verify_paths(trust);
}

SSL_CTX *stream_create_trust(const struct chat_settings *settings, struct failure *failure)
{
    SSL_CTX *trust = SSL_CTX_new(TLS_client_method());
    if (!trust || !SSL_CTX_set_min_proto_version(trust, TLS1_2_VERSION) ||
        !load_certificates(trust, settings->ca_file)) {
        const char *source = "the system's certificates";
        if (settings->ca_file)
            source = "\"ca_file\", which must be PEM";
        fail(failure, FAILURE_FILE, "cannot load %s: %s", source, tls_cause());
        SSL_CTX_free(trust);
        return NULL;
    }
    SSL_CTX_set_verify(trust, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_options(trust, SSL_OP_NO_RENEGOTIATION);
    return trust;
}

void stream_destroy_trust(SSL_CTX *trust)
{
    SSL_CTX_free(trust);
}

/* Takes what a call of OpenSSL's returned, and tells whether that only has to be repeated. */
static bool is_pending(struct stream *stream, int result)
{
    int error = SSL_get_error(stream->tls, result);
    stream->awaited = error == SSL_ERROR_WANT_WRITE ? POLLOUT : POLLIN;
    return error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE;
}

static bool name_host(SSL *tls, const char *host)
{
    bool is_address = strchr(host, ':') || inet_pton(AF_INET, host, &(struct in_addr){0}) == 1;
    if (is_address)
        return X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host);
    return SSL_set1_host(tls, host) && SSL_set_tlsext_host_name(tls, host);
}

static bool shake_hands(struct stream *stream, struct bridge *bridge, SSL_CTX *trust,
                        nanoseconds deadline, struct failure *failure)
{
    ERR_clear_error();
    stream->tls = SSL_new(trust);
    if (!stream->tls || !SSL_set_fd(stream->tls, stream->fd) ||
        !name_host(stream->tls, stream->host))
        return fail(failure, FAILURE_PROTOCOL, "cannot start TLS: %s", tls_cause());
    int result = SSL_connect(stream->tls);
    while (result != 1 && is_pending(stream, result)) {
        if (!bridge_wait_for(bridge, stream->fd, stream->awaited, deadline))
            return fail(failure, FAILURE_PROTOCOL, "%s does not answer in TLS; check \"port\"",
                        stream->host);
        result = SSL_connect(stream->tls);
    }
    long verdict = SSL_get_verify_result(stream->tls);
    if (verdict != X509_V_OK)
        return fail(failure, FAILURE_PROTOCOL, "the certificate of %s is not to be trusted: %s",
                    stream->host, X509_verify_cert_error_string(verdict));
    if (result != 1)
        return fail(failure, FAILURE_PROTOCOL, "TLS with %s has failed (%s); check \"port\"",
                    stream->host, tls_cause());
    return true;
}

bool stream_open(struct stream *stream, struct bridge *bridge, const struct chat_settings *settings,
                 SSL_CTX *trust, struct failure *failure)
{
    nanoseconds timeout = from_seconds(settings->timeout);
    *stream = (struct stream){
        .host = settings->host,
        .fd = tcp_connect(bridge, settings->host, settings->port, bridge_now() + timeout, failure),
        .awaited = POLLIN,
    };
    if (stream->fd < 0)
        return false;
    if (!settings->tls || shake_hands(stream, bridge, trust, bridge_now() + timeout, failure))
        return true;
    stream_close(stream);
    return false;
}

void stream_close(struct stream *stream)
{
    SSL_free(stream->tls);
    close(stream->fd);
}

static bool note_end(const struct stream *stream, struct failure *failure)
{
    return fail(failure, FAILURE_PROTOCOL, "%s has closed the connection", stream->host);
}

ssize_t stream_read(struct stream *stream, char *out_bytes, size_t size, struct failure *failure)
{
    ssize_t count;
    bool must_wait;
    if (stream->tls) {
        ERR_clear_error();
        count = SSL_read(stream->tls, out_bytes, (int)size);
        must_wait = count <= 0 && is_pending(stream, (int)count);
    } else {
        count = read(stream->fd, out_bytes, size);
        must_wait = count < 0 && errno == EAGAIN;
    }
    if (count > 0)
        return count;
    if (must_wait)
        return 0;
    note_end(stream, failure);
    return -1;
}

bool stream_write(struct stream *stream, const char *text, struct failure *failure)
{
    ssize_t size = (ssize_t)strlen(text);
    ssize_t count;
    bool is_full;
    if (stream->tls) {
        ERR_clear_error();
        count = SSL_write(stream->tls, text, (int)size);
        is_full = count != size && is_pending(stream, (int)count);
    } else {
        count = write(stream->fd, text, (size_t)size);
        is_full = count >= 0 || errno == EAGAIN;
    }
    if (count == size)
        return true;
    if (is_full)
        return fail(failure, FAILURE_PROTOCOL, "%s does not read what it is sent", stream->host);
    return note_end(stream, failure);
}
