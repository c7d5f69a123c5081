/* Finds paths by their names as they are needed: only the first look-up of each waits. */
#pragma once

#include <SDL.h>
#include <interact.h>

__attribute__((format(printf, 2, 3))) static inline interact_path find(interact_client *input,
                                                                       const char *format, ...)
{
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return interact_find(input, name);
}
