/*
 * The stock files are the action scripts, bindings, layouts and other files of scripts/ and config/
 * that come with Interact. They are compiled into the daemon, and looked up here.
 */
#pragma once

#include "failure.h"
#include "ini_file.h"

struct stock_file {
    const char *folder; /* "scripts/actions" */
    const char *name;   /* "platformer" */
    const char *file;   /* "platformer.lua" */
    const char *text;
};

/* Returns NULL if the folder has no such file. */
const struct stock_file *stock_find(const char *folder, const char *name);

/* Returns a folder's first file for NULL, else the one after `previous`; NULL after the last. */
const struct stock_file *stock_next(const char *folder, const struct stock_file *previous);

/* As stock_find(), with a failure that calls the file a `noun` and lists those that exist. */
const struct stock_file *stock_require(const char *folder, const char *name, const char *noun,
                                       struct failure *failure);

/* Returns a stock INI file, or NULL. It is parsed once, and lasts without a reference. */
struct ini_file *stock_ini(const char *folder, const char *name);
