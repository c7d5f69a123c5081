#include "profile_names.h"

#include <stdio.h>

#include "ascii.h"
#include "spelling.h"
#include "stock.h"

struct search {
    struct spelling spelling;
    bool is_exact;
    char alike[MAX_NAME + 1]; /* one that differs only in letter case */
    bool has_several_alike;
};

char **profiles_list(const struct store *store)
{
    return store->list(store, "profiles");
}

static void compare(struct search *search, const char *name)
{
    search->is_exact |= strcmp(name, search->spelling.typed) == 0;
    if (!ascii_case_equal(name, search->spelling.typed))
        return;
    search->has_several_alike |= *search->alike && strcmp(search->alike, name) != 0;
    snprintf(search->alike, sizeof search->alike, "%s", name);
}

static void search_all(struct search *search, char *const *own)
{
    for (; *own; own++) {
        compare(search, *own);
        spelling_offer(&search->spelling, *own);
    }
    for (const struct stock_file *file = stock_next(STOCK_PROFILES, NULL); file;
         file = stock_next(STOCK_PROFILES, file)) {
        compare(search, file->name);
        spelling_offer(&search->spelling, file->name);
    }
    for (int player = 1; player <= MAX_PLAYERS; player++) {
        char name[MAX_NAME + 1];
        snprintf(name, sizeof name, "player%d", player);
        compare(search, name);
    }
}

bool profile_find(char *const *own, const char *typed, char out_name[MAX_NAME + 1],
                  struct failure *failure)
{
    struct search search = {.spelling.typed = typed};
    search_all(&search, own);
    snprintf(out_name, MAX_NAME + 1, "%s", typed);
    if (search.is_exact)
        return true;
    if (search.has_several_alike)
        return fail(failure, FAILURE_NOT_FOUND,
                    "\"%s\" could be several profiles that differ in letter case, such as \"%s\"",
                    typed, search.alike);
    if (*search.alike) {
        memcpy(out_name, search.alike, sizeof search.alike);
        return true;
    }
    fail(failure, FAILURE_NOT_FOUND, "there is no profile \"%s\"", typed);
    spelling_suggest(&search.spelling, failure);
    if (!search.spelling.nearest)
        failure_append(failure, "; `interactctl profile create %s` makes it", typed);
    return false;
}

bool profile_find_in(const struct store *store, const char *typed, char out_name[MAX_NAME + 1],
                     struct failure *failure)
{
    char **own = profiles_list(store);
    bool is_found = profile_find(own, typed, out_name, failure);
    store_free_list(own);
    return is_found;
}
