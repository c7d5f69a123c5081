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
    return letters > 0 ? !word[letters] : strspn(word, "0123456789") == 3 && !word[3];
}

bool irc_line_parse(char *text, struct irc_line *out_line)
{
    *out_line = (struct irc_line){.tags = "", .nick = "", .address = ""};
    if (*text == '@')
        out_line->tags = take_word(&text) + 1;
    if (*text == ':') {
        char *source = take_word(&text) + 1;
        out_line->nick = strsep(&source, "!@");
        out_line->address = source ? source : "";
    }
    char *command = take_word(&text);
    for (char *c = command; *c; c++)
        *c = ascii_to_upper(*c);
    out_line->command = command;

    for (size_t i = 0; i < MAX_IRC_PARAMETERS; i++) {
        out_line->parameter_count += *text != '\0';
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
    static const char letters[] = ":srn";
    static const char meanings[] = "; \r\n";
    const char *known = strchr(letters, letter);
    return *(known ? &meanings[known - letters] : &letter);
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
        if (*value != '\\')
            out_value[used++] = *value;
        else if (++value < end)
            out_value[used++] = unescape(*value);
        else
            break;
    }
    out_value[used] = '\0';
}
