/* interact-chat: a stream's chat as an input device. */
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>

#include "dialogue.h"
#include "feed.h"
#include "log.h"
#include "stream.h"

struct chat {
    struct chat_settings settings; /* first, since the file is read into it */
    SSL_CTX *trust;
    struct audience *audience;
    struct feed feed;
    struct stream stream;
    struct dialogue dialogue;
    struct failure write_failure;
    bool told_of_junk;
    bool told_of_crowd;
};

static void send_line(void *data, const char *line)
{
    struct chat *chat = data;
    if (!chat->write_failure.code)
        stream_write(&chat->stream, line, &chat->write_failure);
}

/* Returns when there may be more to report. */
static nanoseconds report_state(struct chat *chat)
{
    struct audience_state state = audience_read(chat->audience, bridge_now());
    feed_state(&chat->feed, &state);
    return state.until;
}

static void on_joined(void *data)
{
    struct chat *chat = data;
    char news[512];
    snprintf(news, sizeof news, "listening to %s on %s", chat->settings.channel,
             chat->settings.host);
    bridge_announce(chat->feed.bridge, news);
    report_state(chat);
}

static void on_message(void *data, const struct chat_message *message)
{
    struct chat *chat = data;
    struct verdict verdict = audience_hear(chat->audience, message, bridge_now());
    if (verdict.passes)
        feed_message(&chat->feed, message, verdict.pressed);
    if (verdict.crowded && !chat->told_of_crowd)
        log_line("chat is past \"total\", %d messages a second; the rest count only as votes",
                 chat->settings.total);
    chat->told_of_crowd |= verdict.crowded;
}

static void on_junk(void *data)
{
    struct chat *chat = data;
    if (!chat->told_of_junk)
        log_line("%s sends lines that are not IRC, or longer than 16 KiB; they are left out",
                 chat->settings.host);
    chat->told_of_junk = true;
}

/* Each turn reads once, so a flood keeps neither a release nor a signal waiting. */
static bool take_turn(struct chat *chat, struct bridge *bridge, struct failure *failure)
{
    struct dialogue *dialogue = &chat->dialogue;
    char bytes[MAX_IRC_LINE];
    ssize_t size = stream_read(&chat->stream, bytes, sizeof bytes, failure);
    if (size < 0 || !dialogue_receive(dialogue, bytes, (size_t)size, bridge_now(), failure) ||
        !dialogue_tick(dialogue, bridge_now(), failure))
        return false;
    /* What a server said before it hung up tells more than the write that then failed. */
    if (chat->write_failure.code && (size == 0 || dialogue->phase != DIALOGUE_LOGIN)) {
        *failure = chat->write_failure;
        return false;
    }
    nanoseconds due = dialogue->deadline;
    if (dialogue->phase >= DIALOGUE_LISTENING)
        due = nanoseconds_min(due, report_state(chat));
    if (size > 0)
        due = 0; /* TLS may hold more bytes, which poll() cannot see */
    bridge_wait(bridge, chat->stream.fd, chat->stream.awaited, due);
    return !bridge_is_stopping(bridge);
}

static bool serve(struct bridge *bridge, void *data, struct failure *failure)
{
    struct chat *chat = data;
    if (!stream_open(&chat->stream, bridge, &chat->settings, chat->trust, failure))
        return true;
    chat->write_failure.code = FAILURE_NONE;
    struct dialogue_listener listener = {
        .send = send_line,
        .joined = on_joined,
        .message = on_message,
        .junk = on_junk,
        .data = chat,
    };
    dialogue_init(&chat->dialogue, &chat->settings, listener, bridge_now());
    while (take_turn(chat, bridge, failure))
        continue;
    stream_close(&chat->stream);
    feed_state(&chat->feed, NULL);
    return !chat->dialogue.hopeless;
}

static bool start(struct bridge *bridge, void *data, struct failure *failure)
{
    struct chat *chat = data;
    uint64_t seed;
    if (getentropy(&seed, sizeof seed) != 0)
        return fail(failure, FAILURE_FILE, "the system has no random numbers");
    chat->audience = audience_create(&chat->settings, seed);
    if (chat->settings.tls) {
        chat->trust = stream_create_trust(&chat->settings, failure);
        if (!chat->trust)
            return false;
    }
    return feed_init(&chat->feed, bridge, &chat->settings, failure);
}

static void hear(struct bridge *bridge, void *data, const interact_event *event)
{
    struct chat *chat = data;
    if (strcmp(interact_event_name(event), "reconnected") == 0)
        feed_forget(&chat->feed);
}

int main(int argc, char **argv)
{
    const struct bridge_program program = {
        .name = "chat",
        .summary = "Makes the commands, votes and messages of a stream's chat inputs of games.",
        .format = chat_format,
        .start = start,
        .serve = serve,
        .hear = hear,
    };
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); /* a dump would hold the token */
    static struct chat chat;
    chat.settings = chat_defaults;
    int status = bridge_main(&program, &chat, argc, argv);
    audience_destroy(chat.audience);
    stream_destroy_trust(chat.trust);
    return status;
}
