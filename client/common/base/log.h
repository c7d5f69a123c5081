/* The log: lines on standard error, after the program's name. */
#pragma once

/* Control characters become "?", so that a name from outside cannot forge a line. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
