/* Tells the service when one of the user's files has been saved, by whatever means. */
#pragma once

#include "loop.h"

struct file_watch;

/* Names are relative to the root. Returns NULL, having logged why; the others accept that. */
struct file_watch *file_watch_create(struct host *host, const char *root);
void file_watch_destroy(struct file_watch *watch);

/* The files need not exist, nor their folders. With none, nothing wakes the daemon. */
void file_watch_set(struct file_watch *watch, char *const *names, size_t count);
