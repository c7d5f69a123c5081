/* Reading the user's files. */
#pragma once

/*
 * Returns the text, which is the caller's; NULL with errno 0 where there is no such file. It stops
 * just past MAX_FILE_SIZE, which is enough for a parser to refuse it. A NUL byte is EILSEQ.
 */
char *files_read(const char *path);

/* Makes the folders above a path, for the user alone. */
void files_make_parents(const char *path);
