#include "display_search.h"

#include <unistd.h>

#include "alloc.h"
#include "display.h"
#include "peer.h"
#include "processes.h"
#include "program_reader.h"

/* A desktop's programs start some time after its socket, so each wait is twice the one before. */
enum {
    FIRST_WAIT_MILLISECONDS = 125,
    LAST_WAIT_MILLISECONDS = 32000,
};

struct display_search {
    struct host *host;
    const char *runtime_dir; /* NULL if the service belongs to no login */
    bool is_lost;
    bool has_x_server;
    uint64_t wait;
    uv_timer_t timer;
    uv_fs_event_t watches[2];
    int open_handles;
};

/* A process of the desktop, and what it was told. Each text is empty if it has no such variable. */
struct witness {
    struct process process;
    char *display;
    char *authority;
    char *wayland;
};

struct survey {
    const struct display_search *search;
    struct witness best;
    int best_rank; /* 0 until one is found */
};

static void witness_finish(struct witness *witness)
{
    free(witness->display);
    free(witness->authority);
    free(witness->wayland);
}

static bool has_variable(pid_t pid, const char *name, const char *wanted)
{
    char *value = program_read_variable(pid, name);
    bool is_equal = strcmp(value, wanted) == 0;
    free(value);
    return is_equal;
}

/* A display of a sandbox's making could type into every game, so its word does not count. */
static bool shares_our_files(pid_t pid)
{
    char path[64];
    char ours[64] = "";
    char theirs[64] = "";
    snprintf(path, sizeof path, "/proc/%d/ns/mnt", pid);
    return readlink("/proc/self/ns/mnt", ours, sizeof ours - 1) > 0 &&
           readlink(path, theirs, sizeof theirs - 1) > 0 && strcmp(ours, theirs) == 0;
}

/* Empties the variables that name no running server. A compositor counts for more than X alone. */
static int rank_witness(struct witness *witness)
{
    if (!display_is_compositor_running(witness->wayland))
        *witness->wayland = '\0';
    bool lacks_authority = *witness->authority && access(witness->authority, R_OK) != 0;
    if (lacks_authority || !display_is_x_server_running(witness->display))
        *witness->display = '\0';
    return 2 * (*witness->wayland != '\0') + (*witness->display != '\0');
}

/* The oldest of the best counts, since a nested desktop's programs start later. */
static void examine(const struct process *process, void *data)
{
    struct survey *survey = data;
    pid_t pid = process->pid;
    bool is_older = process->start < survey->best.process.start;
    if ((survey->best_rank == 3 && !is_older) || pid == getpid() || !shares_our_files(pid) ||
        !has_variable(pid, "XDG_RUNTIME_DIR", survey->search->runtime_dir) ||
        !has_variable(pid, "SSH_CONNECTION", ""))
        return;
    struct witness witness = {
        .process = *process,
        .display = program_read_variable(pid, "DISPLAY"),
        .authority = program_read_variable(pid, "XAUTHORITY"),
        .wayland = program_read_variable(pid, "WAYLAND_DISPLAY"),
    };
    int rank = rank_witness(&witness);
    if (rank > survey->best_rank || (rank > 0 && rank == survey->best_rank && is_older)) {
        witness_finish(&survey->best);
        survey->best = witness;
        survey->best_rank = rank;
    } else {
        witness_finish(&witness);
    }
}

static const char *text_or_null(const char *text)
{
    return text && *text ? text : NULL;
}

/* Even an empty offer has the desktops on the session bus tried again. */
static void look(struct display_search *search)
{
    struct survey survey = {.search = search};
    if (search->is_lost || !search->has_x_server)
        processes_visit(examine, &survey);
    struct display_offer offer = {
        .pid = survey.best.process.pid,
        .wayland = text_or_null(survey.best.wayland),
    };
    if (!search->has_x_server) {
        offer.display = text_or_null(survey.best.display);
        offer.authority = text_or_null(survey.best.authority);
    }
    search->host->service.host.offer_display(search->host, &offer);
    witness_finish(&survey.best);
}

/* The series runs to its end even after a find, since XWayland or the shell may still be coming. */
static void on_wait_over(uv_timer_t *timer)
{
    struct display_search *search = timer->data;
    search->wait *= 2;
    if (search->wait <= LAST_WAIT_MILLISECONDS)
        uv_timer_start(timer, on_wait_over, search->wait, 0);
    look(search);
    host_settle(search->host);
}

static void start_series(struct display_search *search)
{
    if (search->wait == FIRST_WAIT_MILLISECONDS && uv_is_active((uv_handle_t *)&search->timer))
        return;
    search->wait = FIRST_WAIT_MILLISECONDS;
    uv_timer_start(&search->timer, on_wait_over, search->wait, 0);
}

static void on_folder_event(uv_fs_event_t *watch, const char *name, int events, int status)
{
    if (events & UV_RENAME)
        start_series(watch->data);
}

void display_search_follow(struct display_search *search, bool is_lost, bool has_x_server)
{
    search->has_x_server = has_x_server;
    if (!search->runtime_dir || is_lost == search->is_lost)
        return;
    search->is_lost = is_lost;
    const char *const folders[] = {search->runtime_dir, X_SOCKET_FOLDER};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (is_lost)
            uv_fs_event_start(&search->watches[i], on_folder_event, folders[i], 0);
        else
            uv_fs_event_stop(&search->watches[i]);
    }
    if (is_lost)
        start_series(search);
}

struct display_search *display_search_create(struct host *host)
{
    struct display_search *search = alloc_zeroed(1, sizeof *search);
    search->host = host;
    search->runtime_dir = text_or_null(getenv("XDG_RUNTIME_DIR"));
    search->timer.data = search;
    uv_timer_init(&host->loop, &search->timer);
    for (size_t i = 0; i < COUNT_OF(search->watches); i++) {
        search->watches[i].data = search;
        uv_fs_event_init(&host->loop, &search->watches[i]);
    }
    search->open_handles = 1 + COUNT_OF(search->watches);
    return search;
}

static void on_closed(uv_handle_t *handle)
{
    struct display_search *search = handle->data;
    search->open_handles--;
    if (search->open_handles == 0)
        free(search);
}

void display_search_destroy(struct display_search *search)
{
    uv_close((uv_handle_t *)&search->timer, on_closed);
    for (size_t i = 0; i < COUNT_OF(search->watches); i++)
        uv_close((uv_handle_t *)&search->watches[i], on_closed);
}
