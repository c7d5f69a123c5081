#include "live_view.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "json.h"
#include "output.h"
#include "terminal.h"

enum {
    MAX_ROWS = 200,
    EVENT_LINES = 4,
    OTHER_LINES = EVENT_LINES + 3,
};

/* The second screen, no cursor, and no wrapping of long lines. */
static const char ENTER[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE[] = "\033[?7h\033[?25h\033[?1049l";

struct row {
    int player;
    char *path;
    char *value;
    bool active;
    unsigned long age; /* the count of changes when it last changed */
};

struct live_view {
    struct row rows[MAX_ROWS]; /* by player and path */
    size_t count;
    unsigned long changes;
    char *events[EVENT_LINES];
    struct muted_terminal muted;
};

struct live_view *live_view_create(void)
{
    struct live_view *view = checked(calloc(1, sizeof *view));
    view->muted = terminal_mute(STDOUT_FILENO);
    fputs(ENTER, stdout);
    return view;
}

static void drop_stalest_row(struct live_view *view)
{
    struct row *stalest = view->rows;
    for (struct row *row = view->rows; row < view->rows + view->count; row++) {
        if (row->age < stalest->age)
            stalest = row;
    }
    free(stalest->path);
    free(stalest->value);
    view->count--;
    memmove(stalest, stalest + 1, (size_t)(view->rows + view->count - stalest) * sizeof *stalest);
}

void live_view_destroy(struct live_view *view)
{
    fputs(LEAVE, stdout);
    fflush(stdout);
    terminal_unmute(&view->muted);
    for (size_t i = 0; i < view->count; i++) {
        free(view->rows[i].path);
        free(view->rows[i].value);
    }
    for (size_t i = 0; i < EVENT_LINES; i++)
        free(view->events[i]);
    free(view);
}

static struct row *find_row(struct live_view *view, int player, const char *path)
{
    if (view->count == MAX_ROWS)
        drop_stalest_row(view);
    struct row *row = view->rows;
    for (; row < view->rows + view->count; row++) {
        int order = row->player - player;
        if (order == 0)
            order = strverscmp(row->path, path);
        if (order == 0)
            return row;
        if (order > 0)
            break;
    }
    assert(view->count < MAX_ROWS);
    memmove(row + 1, row, (size_t)(view->rows + view->count - row) * sizeof *row);
    view->count++;
    *row = (struct row){.player = player, .path = make_printable(checked(strdup(path)))};
    return row;
}

void live_view_add(struct live_view *view, const json_t *line)
{
    if (json_object_get(line, "event")) {
        free(view->events[0]);
        memmove(view->events, view->events + 1, (EVENT_LINES - 1) * sizeof(char *));
        view->events[EVENT_LINES - 1] = format_happening(line);
        return;
    }
    const json_t *value = json_object_get(line, "value");
    struct row *row = find_row(view, integer_at(line, "player"), member_text(line, "path"));
    free(row->value);
    row->value = format_value(value);
    row->active = json_is_true(value);
    row->age = ++view->changes;
}

void live_view_draw(struct live_view *view)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    while (size.ws_row > OTHER_LINES && view->count > (size_t)size.ws_row - OTHER_LINES)
        drop_stalest_row(view);

    int width = (int)strlen("PATH");
    for (size_t i = 0; i < view->count; i++) {
        if ((int)strlen(view->rows[i].path) > width)
            width = (int)strlen(view->rows[i].path);
    }
    printf("\033[H\033[1mPLAYER  %-*s  VALUE\033[m\033[K\n", width, "PATH");
    for (const struct row *row = view->rows; row < view->rows + view->count; row++)
        printf("%-6d  %-*s  %s%s\033[m\033[K\n", row->player, width, row->path,
               row->active ? "\033[7m" : "", row->value);
    fputs("\033[K\n", stdout);
    for (size_t i = 0; i < EVENT_LINES; i++) {
        if (view->events[i])
            printf("%s\033[K\n", view->events[i]);
    }
    fputs("Press or move something. Ctrl+C stops.\033[J", stdout);
    fflush(stdout);
}
