#include "errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct interact_error {
    char code[32];
    char message[4096];
};

static const interact_error no_memory = {"no_memory", "out of memory"};

bool error_no_memory(interact_error **out_error)
{
    if (out_error)
        *out_error = (interact_error *)&no_memory;
    return false;
}

bool error_set(interact_error **out_error, const char *code, const char *format, ...)
{
    if (!out_error)
        return false;
    interact_error *error = malloc(sizeof *error);
    if (!error)
        return error_no_memory(out_error);
    snprintf(error->code, sizeof error->code, "%s", code);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    *out_error = error;
    return false;
}

void error_clear(interact_error **out_error)
{
    if (!out_error)
        return;
    interact_error_destroy(*out_error);
    *out_error = NULL;
}

/* As "%g", but with a full stop whatever the game's locale has for a decimal point. */
static void format_number(double number, char *out_text, size_t size)
{
    snprintf(out_text, size, "%g", number);
    char *point = out_text + strspn(out_text, "-0123456789");
    const char *fraction = strpbrk(point, "0123456789");
    if (!fraction || *point == 'e')
        return;
    *point = '.';
    memmove(point + 1, fraction, strlen(fraction) + 1);
}

bool error_timeout(interact_error **out_error, double seconds)
{
    char number[32];
    format_number(seconds, number, sizeof number);
    return error_set(out_error, "timeout", "interactd has not answered for %s s", number);
}

interact_error *interact_error_create(const char *code, const char *message)
{
    interact_error *error;
    error_set(&error, code, "%s", message);
    return error;
}

const char *interact_error_code(const interact_error *error)
{
    if (!error)
        return "";
    return error->code;
}

const char *interact_error_message(const interact_error *error)
{
    if (!error)
        return "";
    return error->message;
}

void interact_error_destroy(interact_error *error)
{
    if (error != &no_memory)
        free(error);
}
