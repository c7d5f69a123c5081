/* A text editor saves a file at each moment of the service's own save, and its text must stay. */
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "test.h"

#include "alloc.h"
#include "disk_store.h"
#include "files.h"
#include "history.h"

#define NAME "user.ini"
#define OLD "[keyboard]\njump = a\n"
#define NEW "[keyboard]\njump = b\n"
#define EDITED "[keyboard]\njump = a ; typed just now\n"

enum moment {
    NO_MOMENT,
    AT_SYNC,
    AT_RENAME,
};

static char *folder;
static char *path;
static struct disk_store disk;
static enum moment editors_moment;
static bool can_exchange;

static void put(const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void reach(enum moment moment)
{
    if (moment != editors_moment)
        return;
    editors_moment = NO_MOMENT;
    put(EDITED);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __wrap_fsync(int fd);
int __wrap_renameat2(int from_fd, const char *from, int to_fd, const char *to, unsigned flags);
int __real_renameat2(int from_fd, const char *from, int to_fd, const char *to, unsigned flags);

int __wrap_fsync(int fd)
{
    reach(AT_SYNC);
    return 0;
}

int __wrap_renameat2(int from_fd, const char *from, int to_fd, const char *to, unsigned flags)
{
    reach(AT_RENAME);
    if (can_exchange)
        return __real_renameat2(from_fd, from, to_fd, to, flags);
    errno = EINVAL;
    return -1;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static int set_up(void **state)
{
    folder = alloc_text("/tmp/interact-saves-XXXXXX");
    assert_non_null(mkdtemp(folder));
    path = alloc_format("%s/" NAME, folder);
    disk_store_init(&disk, folder, NULL);
    editors_moment = NO_MOMENT;
    can_exchange = true;
    return 0;
}

static int remove_entry(const char *entry, const struct stat *status, int kind, struct FTW *place)
{
    return remove(entry);
}

static int tear_down(void **state)
{
    int result = nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(path);
    free(folder);
    return result;
}

static bool save(const char *original, struct failure *failure)
{
    struct change change = {0};
    bool is_saved = change_write(&change, &disk.store, NAME, original, NEW, failure);
    change_finish(&change);
    return is_saved;
}

static bool undo(struct failure *failure)
{
    struct change change = {0};
    bool is_undone = change_undo(&change, &disk.store, failure);
    change_finish(&change);
    return is_undone;
}

static void assert_file(const char *expected)
{
    char *text = files_read(path);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_editor_wins(const char *original, enum moment moment)
{
    struct failure failure = {0};
    editors_moment = moment;
    assert_false(save(original, &failure));
    assert_contains(failure.message, "another program has just saved");
    assert_file(EDITED);
    assert_false(undo(&failure));
    assert_contains(failure.message, "nothing to undo");
}

static void an_edit_after_the_file_was_read_stays(void **state)
{
    put(EDITED);
    assert_editor_wins(OLD, NO_MOMENT);
}

static void an_edit_while_the_new_text_is_written_stays(void **state)
{
    for (enum moment moment = AT_SYNC; moment <= AT_RENAME; moment++) {
        put(OLD);
        assert_editor_wins(OLD, moment);
    }
}

static void a_file_that_the_editor_makes_first_stays(void **state)
{
    for (enum moment moment = AT_SYNC; moment <= AT_RENAME; moment++) {
        remove(path);
        assert_editor_wins("", moment);
    }
}

static void an_edit_during_an_undo_stays(void **state)
{
    struct failure failure = {0};
    put(OLD);
    assert_true(save(OLD, &failure));
    editors_moment = AT_RENAME;
    assert_false(undo(&failure));
    assert_file(EDITED);
}

static void a_file_system_that_cannot_exchange_files_is_served_too(void **state)
{
    can_exchange = false;
    put(OLD);
    assert_editor_wins(OLD, AT_SYNC);
    assert_true(save(EDITED, &(struct failure){0}));
    assert_file(NEW);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_edit_after_the_file_was_read_stays),
        TEST(an_edit_while_the_new_text_is_written_stays),
        TEST(a_file_that_the_editor_makes_first_stays),
        TEST(an_edit_during_an_undo_stays),
        TEST(a_file_system_that_cannot_exchange_files_is_served_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
