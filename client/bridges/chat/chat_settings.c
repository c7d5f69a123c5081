#include "chat_settings.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "alloc.h"
#include "ascii.h"
#include "log.h"
#include "plain_text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

enum {
    TLS_PORT = 6697,
    PLAIN_PORT = 6667,
    MAX_NICK = 64,
    MAX_TOKEN = 400,     /* it has to fit a line of 512 bytes */
    SHORTEST_SECRET = 8, /* a shorter password could be anybody's word */
};

static const char TOKEN_PREFIX[] = "oauth:";

const struct chat_settings chat_defaults = {
    .tls = true, .timeout = 30, .interval = 1, .burst = 3, .total = 100};
static const struct command command_defaults = {.hold = 0.1};
static const struct vote vote_defaults = {.seconds = 10, .quorum = 1};

#define AT(member) offsetof(struct chat_settings, member)
static const struct bridge_key keys[] = {
    {"server", "host", KEY_TYPE_HOST, AT(host), .required = true},
    {"server", "port", KEY_TYPE_WHOLE, AT(port), .lowest = 1, .highest = 65535},
    {"server", "tls", KEY_TYPE_BOOL, AT(tls), .required = false},
    {"server", "ca_file", KEY_TYPE_TEXT, AT(ca_file), .required = false},
    {"server", "nick", KEY_TYPE_TEXT, AT(nick), .required = true},
    {"server", "token", KEY_TYPE_TEXT, AT(token), .required = false},
    {"server", "channel", KEY_TYPE_TEXT, AT(typed_channel), .required = true},
    {"server", "timeout", KEY_TYPE_NUMBER, AT(timeout), .lowest = 1, .highest = 600},
    {"limits", "interval", KEY_TYPE_NUMBER, AT(interval), .highest = 3600},
    {"limits", "burst", KEY_TYPE_WHOLE, AT(burst), .lowest = 1, .highest = 1000},
    {"limits", "total", KEY_TYPE_WHOLE, AT(total), .lowest = 1, .highest = 1000},
    {0},
};

static const struct bridge_key command_keys[] = {
    {"command", "words", KEY_TYPE_TEXT, .offset = offsetof(struct command, words)},
    {"command", "role", KEY_TYPE_TEXT, .offset = offsetof(struct command, control.role_name)},
    {"command", "hold", KEY_TYPE_NUMBER, offsetof(struct command, hold), .highest = 3600},
    {"command", "cooldown", KEY_TYPE_NUMBER, offsetof(struct command, cooldown), .highest = 86400},
    {0},
};

static const struct bridge_key vote_keys[] = {
    {"vote", "negative", KEY_TYPE_TEXT, .offset = offsetof(struct vote, negative)},
    {"vote", "neutral", KEY_TYPE_TEXT, .offset = offsetof(struct vote, neutral)},
    {"vote", "positive", KEY_TYPE_TEXT, .offset = offsetof(struct vote, positive)},
    {"vote", "role", KEY_TYPE_TEXT, .offset = offsetof(struct vote, control.role_name)},
    {"vote", "seconds", KEY_TYPE_NUMBER, offsetof(struct vote, seconds), 0.1, .highest = 86400},
    {"vote", "quorum", KEY_TYPE_WHOLE, offsetof(struct vote, quorum), 1, .highest = 10000},
    {0},
};

struct reading {
    struct chat_settings *settings;
    const struct ini_file *file;
    struct problems *problems;
};

bool chat_settings_is_secret(const struct chat_settings *settings, const char *text)
{
    const char *secret = settings->token;
    if (!secret)
        return false;
    if (ascii_case_starts_with(secret, TOKEN_PREFIX))
        secret += strlen(TOKEN_PREFIX);
    return strlen(secret) >= SHORTEST_SECRET && ascii_case_find(text, secret);
}

static void refuse(const struct reading *reading, const char *section, const char *key,
                   const char *cause)
{
    problems_add(reading->problems, reading->file->file,
                 ini_find(reading->file, section, key)->line, cause);
}

/* Whether it can stand in a line of IRC, and be nothing but one parameter there. */
static bool is_plain(const char *text, size_t longest, const char *forbidden)
{
    char plain[MAX_TOKEN + 1];
    plain_text_copy(plain, longest + 1, text);
    return *text && strcmp(plain, text) == 0 && !strpbrk(text, forbidden);
}

static void read_server(const struct reading *reading)
{
    struct chat_settings *settings = reading->settings;
    if (!settings->port)
        settings->port = settings->tls ? TLS_PORT : PLAIN_PORT;
    if (settings->token && !settings->tls)
        refuse(reading, "server", "token", "a token is sent only with TLS; remove \"tls = no\"");
    if (settings->token && !is_plain(settings->token, MAX_TOKEN, ""))
        refuse(reading, "server", "token", "a token is 400 bytes at most, all of them printable");
    if (settings->ca_file && (*settings->ca_file != '/' || access(settings->ca_file, R_OK) != 0))
        refuse(reading, "server", "ca_file",
               "\"ca_file\" must be the full path of a file that you can read");
    if (settings->host && chat_settings_is_secret(settings, settings->host) &&
        !strchr(settings->host, '.'))
        refuse(reading, "server", "host", "the token is in this line too");
    if (settings->nick && !is_plain(settings->nick, MAX_NICK, " ,:!@#*?"))
        refuse(reading, "server", "nick",
               "a nick is one word of 64 bytes at most, without ,:!@#*?");

    const char *channel = settings->typed_channel;
    if (!channel)
        return;
    if (*channel == '#')
        channel++;
    if (!is_plain(channel, MAX_CHANNEL, " ,:"))
        refuse(reading, "server", "channel",
               "\"channel\" is the name of one channel, of 64 bytes at most, and no link");
    else if (chat_settings_is_secret(settings, channel))
        refuse(reading, "server", "channel", "the token is in this line too");
    snprintf(settings->channel, sizeof settings->channel, "#%s", channel);
    ini_lower(settings->channel);
}

/* Checks that a new command or vote has a good name, and that there is room for it. */
static bool check_new_control(const struct reading *reading, const struct ini_section *section,
                              const char *name, size_t count)
{
    const char *cause;
    if (!*name || name[strspn(name, LETTERS "0123456789_-")] || strlen(name) > MAX_CONTROL_NAME)
        cause = "the section needs a name of up to 64 letters, digits, \"_\" and \"-\", as in "
                "[command jump]; what viewers type goes in a line below it";
    else if (count == MAX_CONTROLS)
        cause = "past the limit of 64 commands, or 64 votes";
    else
        return true;
    problems_add(reading->problems, reading->file->file, section->line, cause);
    return false;
}

/* Returns a new command, unless an earlier section has that name. Returns NULL for a bad one. */
static struct control *find_or_add_command(const struct reading *reading,
                                           const struct ini_section *section, const char *name)
{
    struct chat_settings *settings = reading->settings;
    for (size_t i = 0; i < settings->command_count; i++) {
        if (strcmp(settings->commands[i].control.name, name) == 0)
            return &settings->commands[i].control;
    }
    if (!check_new_control(reading, section, name, settings->command_count))
        return NULL;
    struct command *command = &settings->commands[settings->command_count++];
    *command = command_defaults;
    command->control = (struct control){.name = name, .line = section->line};
    return &command->control;
}

/* The same for a vote. */
static struct control *find_or_add_vote(const struct reading *reading,
                                        const struct ini_section *section, const char *name)
{
    struct chat_settings *settings = reading->settings;
    for (size_t i = 0; i < settings->vote_count; i++) {
        if (strcmp(settings->votes[i].control.name, name) == 0)
            return &settings->votes[i].control;
    }
    if (!check_new_control(reading, section, name, settings->vote_count))
        return NULL;
    struct vote *vote = &settings->votes[settings->vote_count++];
    *vote = vote_defaults;
    vote->control = (struct control){.name = name, .line = section->line};
    return &vote->control;
}

/* A control is the first member of its command or vote, so the table's offsets hold for it. */
static void read_control_line(const struct reading *reading, struct control *control,
                              const struct bridge_key *table, const struct ini_line *line)
{
    bridge_file_read_line(table, table->section, reading->file, line, control, reading->problems);
    if (strcmp(line->key, "role") != 0 || !control->role_name)
        return;
    for (control->role = 0; role_names[control->role]; control->role++) {
        if (ascii_case_equal(role_names[control->role], control->role_name))
            return;
    }
    problems_add(reading->problems, reading->file->file, line->line,
                 "\"role\" is one of: viewer, subscriber, vip, moderator, broadcaster");
}

static void read_controls(const struct reading *reading)
{
    const struct ini_file *file = reading->file;
    size_t next = 0;
    for (size_t i = 0; i < file->section_count; i++) {
        const struct ini_section *section = &file->sections[i];
        const char *vote = ini_section_name(section->name, "vote");
        const char *command = ini_section_name(section->name, "command");
        const struct bridge_key *table = command_keys;
        struct control *control = NULL;
        if (vote) {
            table = vote_keys;
            control = find_or_add_vote(reading, section, vote);
        } else if (command) {
            control = find_or_add_command(reading, section, command);
        }
        for (; next < file->count && file->lines[next].section == section->name; next++) {
            if (control)
                read_control_line(reading, control, table, &file->lines[next]);
        }
    }
    for (size_t i = 0; i < reading->settings->vote_count; i++) {
        const struct vote *vote = &reading->settings->votes[i];
        if (!vote->negative && !vote->positive)
            problems_add(reading->problems, file->file, vote->control.line,
                         "a vote needs words for \"negative\" or \"positive\"");
    }
}

/*
 * Editors make files that everybody can read. Where the mode cannot be changed, a group may have
 * been given the file on purpose, but all users may not have it.
 */
static void make_private(const struct ini_file *file, struct problems *problems)
{
    struct stat status;
    if (stat(file->file, &status) != 0 || !(status.st_mode & (S_IRWXG | S_IRWXO)))
        return;
    if (chmod(file->file, status.st_mode & S_IRWXU) == 0) {
        log_line("%s has a token, so now only you can read it", file->file);
        return;
    }
    if (!(status.st_mode & S_IROTH))
        return;
    struct failure failure;
    fail(&failure, FAILURE_FILE,
         "%s: every user can read the token, and the file's mode cannot be changed (%s); "
         "replace it with a file that only you can read",
         file->file, strerror(errno));
    problems_add_message(problems, failure.message);
}

static void read_rest(void *settings, const struct ini_file *file, struct problems *problems)
{
    struct reading reading = {.settings = settings, .file = file, .problems = problems};
    read_server(&reading);
    read_controls(&reading);
    if (reading.settings->token)
        make_private(file, problems);
}

const struct bridge_format chat_format = {
    .keys = keys,
    .read = read_rest,
    .own_sections = (const char *const[]){"command", "vote", NULL},
};
