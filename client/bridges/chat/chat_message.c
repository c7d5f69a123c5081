#include "chat_message.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "alloc.h"
#include "ascii.h"
#include "ini_file.h"
#include "plain_text.h"

const char *const role_names[] = {"viewer", "subscriber", "vip", "moderator", "broadcaster", NULL};

static const char ACTION[] = "\001ACTION "; /* what "/me" sends */
static const char COLOUR = '\003';

static enum role read_role(const struct irc_line *line)
{
    static const struct {
        const char *name;
        enum role role;
    } known[] = {
        {"subscriber", ROLE_SUBSCRIBER},
        {"founder", ROLE_SUBSCRIBER},
        {"vip", ROLE_VIP},
        {"moderator", ROLE_MODERATOR},
        {"lead_moderator", ROLE_MODERATOR},
        {"broadcaster", ROLE_BROADCASTER},
    };
    char badges[1024]; /* as in "moderator/1,subscriber/12" */
    irc_line_tag(line, "badges", badges, sizeof badges);
    enum role role = ROLE_VIEWER;
    for (char *rest = badges; rest;) {
        char *badge = strsep(&rest, ",");
        const char *name = strsep(&badge, "/");
        if (!badge)
            continue;
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            if (strcmp(name, known[i].name) == 0 && known[i].role > role)
                role = known[i].role;
        }
    }
    return role;
}

static void read_name(const struct irc_line *line, const char *tag, char out_name[MAX_VIEWER + 1])
{
    char value[2 * MAX_VIEWER];
    irc_line_tag(line, tag, value, sizeof value);
    plain_text_copy(out_name, MAX_VIEWER + 1, value);
}

static const char *skip_colour_number(const char *text)
{
    size_t digits = strspn(text, "0123456789");
    return text + MIN(digits, 2);
}

/* The numbers that follow the mark of a colour would otherwise be left standing. */
static void copy_without_colours(char out_text[MAX_IRC_LINE], const char *text)
{
    size_t used = 0;
    while (*text && used + 1 < MAX_IRC_LINE) {
        if (*text != COLOUR) {
            out_text[used++] = *text++;
            continue;
        }
        text++;
        const char *end = skip_colour_number(text);
        bool has_background = end > text && end[0] == ',' && ascii_is_digit(end[1]);
        if (has_background)
            end = skip_colour_number(end + 1);
        text = end;
    }
    out_text[used] = '\0';
}

bool chat_message_read(const struct irc_line *line, struct chat_message *out_message)
{
    const char *said = line->parameters[1];
    if (strncmp(said, ACTION, strlen(ACTION)) == 0)
        said += strlen(ACTION);
    else if (*said == *ACTION)
        return false;
    char text[MAX_IRC_LINE];
    copy_without_colours(text, said);
    plain_text_copy(out_message->text, sizeof out_message->text, text);

    read_name(line, "display-name", out_message->viewer);
    if (!*out_message->viewer)
        plain_text_copy(out_message->viewer, sizeof out_message->viewer, line->nick);
    read_name(line, "user-id", out_message->viewer_id);
    const char *sender = out_message->viewer_id;
    if (!*sender)
        sender = line->address;
    if (!*sender)
        sender = line->nick;
    snprintf(out_message->sender, sizeof out_message->sender, "%s", sender);
    if (!*out_message->viewer_id) {
        plain_text_copy(out_message->viewer_id, sizeof out_message->viewer_id, line->nick);
        ini_lower(out_message->viewer_id);
    }
    out_message->role = read_role(line);
    return *out_message->text && *out_message->viewer;
}
