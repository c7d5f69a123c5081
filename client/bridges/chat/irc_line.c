#include "irc_line.h"

#include <string.h>

#include "ascii.h"

static char *take_word(char **rest)
{
    char *word = *rest;
    char *end = strchrnul(word, ' ');
    *rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

static bool is_command(const char *word)
{
    size_t letters = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (letters > 0)
        return !word[letters];
    return strspn(word, "0123456789") == 3 && !word[3];
}

bool irc_line_parse(char *text, struct irc_line *out_line)
{
    *out_line = (struct irc_line){.tags = "", .nick = "", .address = ""};
    if (*text == '@')
        out_line->tags = take_word(&text) + 1;
    if (*text == ':') {
        char *source = take_word(&text) + 1;
        out_line->nick = strsep(&source, "!@");
        if (source)
            out_line->address = source;
    }
    char *command = take_word(&text);
    for (char *c = command; *c; c++)
        *c = ascii_to_upper(*c);
    out_line->command = command;

    for (size_t i = 0; i < MAX_IRC_PARAMETERS; i++) {
        if (*text)
            out_line->parameter_count++;
        if (*text == ':' || i + 1 == MAX_IRC_PARAMETERS) {
            out_line->parameters[i] = text + (*text == ':');
            text += strlen(text);
        } else {
            out_line->parameters[i] = take_word(&text);
        }
    }
    return is_command(command);
}

static char unescape(char letter)
{
    switch (letter) {
    case ':':
        return ';';
    case 's':
        return ' ';
    case 'r':
        return '\r';
    case 'n':
        return '\n';
    default:
        return letter;
    }
}

void irc_line_tag(const struct irc_line *line, const char *key, char *out_value, size_t size)
{
    const char *value = "";
    size_t key_length = strlen(key);
    for (const char *tag = line->tags; *tag; tag += *tag == ';') {
        if (strncmp(tag, key, key_length) == 0 && strchr("=;", tag[key_length]))
            value = tag + key_length + (tag[key_length] == '=');
        tag = strchrnul(tag, ';');
    }
    size_t used = 0;
    for (const char *end = strchrnul(value, ';'); value < end && used + 1 < size; value++) {
        if (*value != '\\') {
            out_value[used++] = *value;
            continue;
        }
        value++;
        if (value == end)
            break;
        out_value[used++] = unescape(*value);
    }
    out_value[used] = '\0';
}
