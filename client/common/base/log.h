/* The log: lines on standard error, after the program's name. */
#pragma once

/* Has a function called before each line. Set it before any thread starts. */
void log_set_preparation(void (*prepare)(void));

/* Control characters become "?", so that a name from outside cannot forge a line. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
