#include "dialogue.h"

#include <string.h>

#include "alloc.h"
#include "ascii.h"

static const char BAD_LOGIN[] = "has refused the login; check \"nick\" and \"token\" in chat.ini";

/* What ends a connection. The first row that fits counts. */
static const struct refusal {
    const char *command;
    const char *words; /* that its last parameter holds; NULL for any */
    const char *cause;
    bool hopeless;
    bool at_login; /* it counts only then, when no viewer can be its sender */
} refusals[] = {
    {"NOTICE", "Login authentication failed", BAD_LOGIN, .hopeless = true, .at_login = true},
    {"NOTICE", "Login unsuccessful", BAD_LOGIN, .hopeless = true, .at_login = true},
    {"NOTICE", "Improperly formatted auth",
     "has refused the login; Twitch's tokens start with \"oauth:\"", .hopeless = true,
     .at_login = true},
    {"ERROR", "password", BAD_LOGIN, .hopeless = true, .at_login = true},
    {"464", NULL, BAD_LOGIN, .hopeless = true, .at_login = true},
    {"432", NULL, "does not allow that nick", .hopeless = true, .at_login = true},
    {"433", NULL, "says that the nick is in use", .at_login = true},
    {"465", NULL, "has banned this user", .hopeless = true},
    {"403", NULL, "has no such channel", .hopeless = false},
    {"471", NULL, "says that the channel is full", .hopeless = false},
    {"473", NULL, "lets only invited users into the channel", .hopeless = false},
    {"474", NULL, "has banned this user from the channel", .hopeless = false},
    {"475", NULL, "wants a key for the channel", .hopeless = false},
    {"477", NULL, "lets only registered users into the channel", .hopeless = false},
    {"RECONNECT", NULL, "asks for a new connection", .hopeless = false},
    {"ERROR", NULL, "has closed the connection", .hopeless = false},
};

static void send_line(const struct dialogue *dialogue, const char *start, const char *argument)
{
    char line[512];
    snprintf(line, sizeof line, "%s%.*s\r\n", start,
             (int)strnlen(argument, sizeof line - sizeof "\r\n" - strlen(start)), argument);
    dialogue->listener.send(dialogue->listener.data, line);
    explicit_bzero(line, sizeof line);
}

static void enter(struct dialogue *dialogue, enum dialogue_phase phase, nanoseconds now)
{
    dialogue->phase = phase;
    dialogue->deadline = now + from_seconds(dialogue->settings->timeout);
}

void dialogue_init(struct dialogue *dialogue, const struct chat_settings *settings,
                   struct dialogue_listener listener, nanoseconds now)
{
    *dialogue = (struct dialogue){.settings = settings, .listener = listener};
    enter(dialogue, DIALOGUE_LOGIN, now);
    send_line(dialogue, "CAP REQ :", "twitch.tv/tags twitch.tv/commands");
    const char *token = settings->token;
    if (token && settings->tls) {
        bool needs_colon = *token == ':' || strchr(token, ' ');
        send_line(dialogue, needs_colon ? "PASS :" : "PASS ", token);
    }
    send_line(dialogue, "NICK ", settings->nick);
    send_line(dialogue, "USER interact 0 * :", "Interact");
    send_line(dialogue, "CAP ", "END");
}

static bool give_up(const struct dialogue *dialogue, const char *cause, struct failure *failure)
{
    return fail(failure, FAILURE_PROTOCOL, "%s %s", dialogue->settings->host, cause);
}

static bool is(const struct irc_line *line, const char *command)
{
    return strcmp(line->command, command) == 0;
}

static const struct refusal *find_refusal(const struct dialogue *dialogue,
                                          const struct irc_line *line)
{
    const char *last = "";
    if (line->parameter_count > 0)
        last = line->parameters[line->parameter_count - 1];
    for (const struct refusal *row = refusals; row < refusals + COUNT_OF(refusals); row++) {
        if (is(line, row->command) && (!row->at_login || dialogue->phase == DIALOGUE_LOGIN) &&
            (!row->words || ascii_case_find(last, row->words)))
            return row;
    }
    return NULL;
}

static void pass_on(const struct dialogue *dialogue, const struct irc_line *line)
{
    const struct chat_settings *settings = dialogue->settings;
    struct chat_message message;
    if (chat_message_read(line, &message) && !chat_settings_is_secret(settings, message.text) &&
        !chat_settings_is_secret(settings, message.viewer) &&
        !chat_settings_is_secret(settings, message.viewer_id))
        dialogue->listener.message(dialogue->listener.data, &message);
}

static bool follow_line(struct dialogue *dialogue, const struct irc_line *line, nanoseconds now,
                        struct failure *failure)
{
    const struct chat_settings *settings = dialogue->settings;
    const struct refusal *refusal = find_refusal(dialogue, line);
    if (refusal) {
        dialogue->hopeless = refusal->hopeless;
        return give_up(dialogue, refusal->cause, failure);
    }
    bool in_channel = ascii_case_equal(line->parameters[0], settings->channel);
    if (dialogue->phase >= DIALOGUE_LISTENING)
        enter(dialogue, DIALOGUE_LISTENING, now);

    if (is(line, "PING") && !strchr(line->parameters[0], '\r')) {
        send_line(dialogue, "PONG :", line->parameters[0]);
    } else if (dialogue->phase == DIALOGUE_LOGIN && is(line, "001")) {
        enter(dialogue, DIALOGUE_JOINING, now);
        send_line(dialogue, "JOIN ", settings->channel);
    } else if (dialogue->phase == DIALOGUE_JOINING && in_channel && is(line, "JOIN")) {
        enter(dialogue, DIALOGUE_LISTENING, now);
        dialogue->listener.joined(dialogue->listener.data);
    } else if (dialogue->phase == DIALOGUE_LISTENING && in_channel && is(line, "PRIVMSG")) {
        pass_on(dialogue, line);
    } else if (in_channel && is(line, "KICK") &&
               ascii_case_equal(line->parameters[1], settings->nick)) {
        return give_up(dialogue, "has put us out of the channel", failure);
    }
    return true;
}

static bool leave_out_junk(const struct dialogue *dialogue, struct failure *failure)
{
    if (dialogue->phase == DIALOGUE_LOGIN)
        return give_up(dialogue, "does not speak IRC; check \"port\" and \"tls\"", failure);
    dialogue->listener.junk(dialogue->listener.data);
    return true;
}

static bool end_line(struct dialogue *dialogue, nanoseconds now, struct failure *failure)
{
    size_t length = dialogue->length;
    bool spoilt = dialogue->spoilt;
    dialogue->length = 0;
    dialogue->spoilt = false;
    if (length > 0 && dialogue->line[length - 1] == '\r')
        length--;
    if (spoilt || length == 0)
        return true;
    dialogue->line[length] = '\0';
    struct irc_line line;
    if (!irc_line_parse(dialogue->line, &line))
        return leave_out_junk(dialogue, failure);
    return follow_line(dialogue, &line, now, failure);
}

/* A lone CR ends no line: a viewer could otherwise follow it with a line of the server's. */
bool dialogue_receive(struct dialogue *dialogue, const char *bytes, size_t size, nanoseconds now,
                      struct failure *failure)
{
    bool going = true;
    for (size_t i = 0; going && i < size; i++) {
        if (bytes[i] == '\n') {
            going = end_line(dialogue, now, failure);
        } else if (bytes[i] && dialogue->length + 1 < sizeof dialogue->line) {
            dialogue->line[dialogue->length++] = bytes[i];
        } else if (!dialogue->spoilt) {
            dialogue->spoilt = true;
            going = leave_out_junk(dialogue, failure);
        }
    }
    return going;
}

bool dialogue_tick(struct dialogue *dialogue, nanoseconds now, struct failure *failure)
{
    static const char *const causes[] = {
        [DIALOGUE_LOGIN] = "does not answer the login",
        [DIALOGUE_JOINING] = "does not let us into the channel; check its name",
        [DIALOGUE_PINGED] = "has stopped answering",
    };
    if (now < dialogue->deadline)
        return true;
    if (dialogue->phase != DIALOGUE_LISTENING)
        return give_up(dialogue, causes[dialogue->phase], failure);
    enter(dialogue, DIALOGUE_PINGED, now);
    send_line(dialogue, "PING :", "interact");
    return true;
}
