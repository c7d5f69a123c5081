/* A sheet that chooses a file of controls. Unlike GTK's dialog, a pad can work it. */
#pragma once

#include "data.h"

/* Returns the user's folder of downloads, or else their home. */
const char *downloads_folder(void);

/* The callback gets the path. */
void file_sheet_open(const char *title, struct callback on_path);
