/* The stock scripts that a game names, such as "shooter, menu", and their bindings. */
#pragma once

#include "stock.h"

enum {
    MAX_STOCK_SCRIPTS = 8, /* of one game */
};

/* In the order in which they run. All zeros is none. */
struct stock_scripts {
    const struct stock_file *files[MAX_STOCK_SCRIPTS];
    size_t count;
};

/* Reads names with commas, spaces or "+" between them. Fails for an unknown or repeated one. */
bool stock_scripts_parse(const char *names, struct stock_scripts *out_scripts,
                         struct failure *failure);

/* Returns their bindings as one file, which is not read yet. There must be a script. */
struct ini_file *stock_scripts_bindings(const struct stock_scripts *scripts);

/*
 * Returns the set that a stock script's actions go into when a game has other actions too, and
 * which then starts off. Returns NULL for a script whose actions work along with the others.
 */
const char *stock_script_own_set(const struct stock_file *script);
