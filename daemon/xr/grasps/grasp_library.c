#include "grasp_library.h"

#include <limits.h>
#include <stdatomic.h>

#include "alloc.h"
#include "ascii.h"
#include "mirror.h"
#include "spelling.h"
#include "stock.h"

static const char ENDING[] = ".ini";

char *grasp_file_name(const char *skeleton, const char *name)
{
    return alloc_format("grasps/%s/%s%s", skeleton, name, ENDING);
}

static struct grasp_library *create(void)
{
    struct grasp_library *library = alloc_zeroed(1, sizeof *library);
    library->references = 1;
    return library;
}

/* Takes over the grasp. */
static struct grasp_entry *add(struct grasp_library *library, const char *skeleton,
                               const char *name, struct grasp *grasp)
{
    library->entries = array_reserve(library->entries, &library->capacity, library->count + 1,
                                     sizeof *library->entries);
    struct grasp_entry *entry = &library->entries[library->count++];
    *entry = (struct grasp_entry){
        .name = alloc_text(name),
        .skeleton = alloc_text(skeleton),
        .mirrored_skeleton = mirror_name(skeleton),
        .grasp = grasp,
        .side = 1,
    };
    if (grasp)
        entry->side = grasp_side(grasp);
    return entry;
}

static int compare_entries(const void *first, const void *second)
{
    const struct grasp_entry *a = first;
    const struct grasp_entry *b = second;
    int order = ascii_case_compare(a->name, b->name, SIZE_MAX);
    if (order == 0)
        order = strcmp(a->name, b->name);
    if (order != 0)
        return order;
    if (a->file && b->file)
        return strcmp(a->file, b->file);
    return !a->file - !b->file; /* the user's come before a stock one */
}

static struct grasp_library *read_stock(void)
{
    struct grasp_library *stock = create();
    for (const struct stock_file *file = stock_next("config/grasps", NULL); file;
         file = stock_next("config/grasps", file)) {
        struct problems none = {0};
        struct grasp *grasp = grasp_read(file->file, file->text, &none);
        add(stock, grasp->skeleton, file->name, grasp);
    }
    qsort(stock->entries, stock->count, sizeof *stock->entries, compare_entries);
    return stock;
}

/* If two threads read it at once, the first to finish wins. */
static struct grasp_library *find_stock(void)
{
    static struct grasp_library *_Atomic stock;
    if (stock)
        return stock;
    struct grasp_library *own = read_stock();
    struct grasp_library *none = NULL;
    if (!atomic_compare_exchange_strong(&stock, &none, own))
        grasp_library_unref(own);
    return stock;
}

struct grasp_library *grasp_library_stock(void)
{
    return grasp_library_ref(find_stock());
}

static struct grasp *earlier_grasp(const struct grasp_library *old, const char *file)
{
    for (size_t i = 0; old && i < old->count; i++) {
        if (old->entries[i].file && strcmp(old->entries[i].file, file) == 0)
            return old->entries[i].grasp;
    }
    return NULL;
}

/* Returns NULL on failure, and with FAILURE_NONE if the file has gone. */
static struct grasp *read_file(const struct store *store, const char *file, struct grasp *earlier,
                               struct failure *failure)
{
    char *text = store->read(store, file, failure);
    if (!text)
        return NULL;
    if (earlier && strcmp(earlier->source->text, text) == 0) {
        free(text);
        return grasp_ref(earlier);
    }
    char *path = alloc_format("%s/%s", store->root, file);
    struct problems problems = {0};
    struct grasp *grasp = grasp_read(path, text, &problems);
    if (!grasp)
        fail(failure, FAILURE_INVALID, "%s", problems.mistakes.messages[0]);
    problems_finish(&problems);
    free(path);
    free(text);
    return grasp;
}

static void load_file(struct grasp_library *library, const struct store *store,
                      const char *skeleton, const char *listed, const struct grasp_library *old)
{
    size_t length = strlen(listed) - strlen(ENDING);
    if (strlen(listed) <= strlen(ENDING) || !ascii_case_equal(listed + length, ENDING) ||
        library->count > MAX_GRASP_FILES)
        return;
    char *file = alloc_format("grasps/%s%s%s", skeleton, *skeleton ? "/" : "", listed);
    char name[FILENAME_MAX];
    snprintf(name, sizeof name, "%.*s", (int)length, listed);
    struct failure failure = {.code = FAILURE_NONE};
    struct grasp *earlier = earlier_grasp(old, file);
    struct grasp *grasp = NULL;
    if (library->count == MAX_GRASP_FILES)
        fail(&failure, FAILURE_LIMIT, "%s/%s and those after it are past the limit of %d grasps",
             store->root, file, MAX_GRASP_FILES);
    else if (!*skeleton)
        fail(&failure, FAILURE_INVALID, "%s/%s belongs in the folder of its skeleton, below that",
             store->root, file);
    else if (!name_is_file_name(name))
        fail(&failure, FAILURE_LIMIT, "%s/%s: a grasp's name must be " FILE_NAME_RULE, store->root,
             file);
    else
        grasp = read_file(store, file, earlier, &failure);
    if (!grasp && failure.code == FAILURE_NONE) {
        free(file);
        return;
    }
    struct grasp_entry *entry;
    if (grasp) {
        entry = add(library, skeleton, name, grasp);
    } else {
        entry = add(library, skeleton, name, grasp_ref(earlier));
        entry->problem = alloc_text(failure.message);
    }
    entry->file = file;
}

static bool same_text(const char *a, const char *b)
{
    if (!a || !b)
        return a == b;
    return strcmp(a, b) == 0;
}

static bool libraries_agree(const struct grasp_library *a, const struct grasp_library *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const struct grasp_entry *ours = &a->entries[i];
        const struct grasp_entry *theirs = &b->entries[i];
        if (ours->grasp != theirs->grasp || !same_text(ours->file, theirs->file) ||
            !same_text(ours->problem, theirs->problem))
            return false;
    }
    for (size_t i = 0; same_text(a->skeletons[i], b->skeletons[i]); i++) {
        if (!a->skeletons[i])
            return true;
    }
    return false;
}

struct grasp_library *grasp_library_load(const struct store *store, struct grasp_library *old)
{
    struct grasp_library *library = create();
    library->skeletons = store->list(store, "grasps");
    for (char **skeleton = library->skeletons; *skeleton; skeleton++) {
        load_file(library, store, "", *skeleton, old); /* in case it is a grasp that has strayed */
        char *folder = alloc_format("grasps/%s", *skeleton);
        char **names = store->list(store, folder);
        for (char **name = names; *name; name++)
            load_file(library, store, *skeleton, *name, old);
        store_free_list(names);
        free(folder);
    }
    const struct grasp_library *stock = find_stock();
    for (const struct grasp_entry *entry = stock->entries; entry < stock->entries + stock->count;
         entry++)
        add(library, entry->skeleton, entry->name, grasp_ref(entry->grasp));
    qsort(library->entries, library->count, sizeof *library->entries, compare_entries);
    if (!old || !libraries_agree(library, old))
        return library;
    grasp_library_unref(library);
    return grasp_library_ref(old);
}

struct grasp_library *grasp_library_ref(struct grasp_library *library)
{
    library->references++;
    return library;
}

void grasp_library_unref(struct grasp_library *library)
{
    if (!library || --library->references > 0)
        return;
    for (struct grasp_entry *entry = library->entries; entry < library->entries + library->count;
         entry++) {
        free(entry->name);
        free(entry->skeleton);
        free(entry->mirrored_skeleton);
        free(entry->file);
        free(entry->problem);
        grasp_unref(entry->grasp);
    }
    if (library->skeletons)
        store_free_list(library->skeletons);
    free(library->entries);
    free(library);
}

const struct grasp_entry *grasp_library_find(const struct grasp_library *library, const char *name,
                                             struct failure *failure)
{
    const char *slash = strchr(name, '/');
    struct spelling spelling = {.typed = name};
    if (slash)
        spelling.typed = slash + 1;
    const struct grasp_entry *found = NULL;
    for (const struct grasp_entry *entry = library->entries;
         entry < library->entries + library->count; entry++) {
        if (slash && (strncmp(entry->skeleton, name, (size_t)(slash - name)) != 0 ||
                      entry->skeleton[slash - name]))
            continue;
        spelling_offer(&spelling, entry->name);
        if (strcmp(entry->name, spelling.typed) != 0 || (found && !entry->file))
            continue;
        if (found) {
            fail(failure, FAILURE_INVALID, "\"%s\" could be %s/%s or %s/%s; say which", name,
                 found->skeleton, found->name, entry->skeleton, entry->name);
            return NULL;
        }
        found = entry;
    }
    if (!found) {
        fail(failure, FAILURE_NOT_FOUND, "there is no grasp \"%s\"", name);
        spelling_suggest(&spelling, failure);
    }
    return found;
}
