/* A tool cannot go on without memory, so it ends with a message when an allocation fails. */
#pragma once

/* Returns the memory. If that is NULL, it exits instead. */
void *checked(void *memory) __attribute__((returns_nonnull));
