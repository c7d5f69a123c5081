/* Splits one line of IRC into its sender, command and parameters, and reads its IRCv3 tags. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_IRC_LINE = 16 << 10, /* bytes; 8 KiB may be tags */
    MAX_IRC_PARAMETERS = 15,
};

/* The texts lie in the line that was parsed. What it lacks is "", parameters too. */
struct irc_line {
    const char *tags;    /* still escaped */
    const char *nick;    /* of the sender, or a server's name */
    const char *address; /* of the sender: user@host */
    const char *command; /* in upper case, or three digits */
    const char *parameters[MAX_IRC_PARAMETERS];
    size_t parameter_count;
};

/* Takes a line without its ending, and cuts it up in place. Returns false if it is not IRC. */
bool irc_line_parse(char *text, struct irc_line *out_line);

/* Copies as much of a tag's value as fits, unescaped; "" if there is none. The last one counts. */
void irc_line_tag(const struct irc_line *line, const char *key, char *out_value, size_t size);
