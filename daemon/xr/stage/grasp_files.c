#include "grasp_files.h"

#include "alloc.h"
#include "grasp_library.h"
#include "grasping.h"
#include "log.h"
#include "service.h"

static bool are_wanted(const struct service *service)
{
    for (size_t i = 0; i < service->session_count; i++) {
        if (service->sessions[i]->user_files)
            return true;
    }
    return false;
}

static void unref_library(void *library)
{
    grasp_library_unref(library);
}

/*
 * Lists the files whose changes are to be followed. Following a file also follows its folders, so a
 * made-up name such as "any" stands for a folder that may be empty.
 */
static char **list_names(const struct grasp_library *library)
{
    size_t count = 0;
    while (library->skeletons[count])
        count++;
    char **names = alloc_zeroed(count + library->count + 2, sizeof *names);
    char **name = names;
    *name++ = alloc_text("grasps/any");
    for (size_t i = 0; i < count && i < MAX_GRASP_FILES; i++)
        *name++ = grasp_file_name(library->skeletons[i], "any");
    for (size_t i = 0; i < library->count; i++) {
        if (library->entries[i].file)
            *name++ = alloc_text(library->entries[i].file);
    }
    return names;
}

static bool has_problem(const struct grasp_library *library, const char *problem)
{
    if (!library)
        return false;
    for (size_t i = 0; i < library->count; i++) {
        if (library->entries[i].problem && strcmp(library->entries[i].problem, problem) == 0)
            return true;
    }
    return false;
}

static void tell_new_problems(const struct session *session, const struct grasp_library *library,
                              nanoseconds now)
{
    const struct xr_player *first = xr_player_at(session, 1);
    /* A game without hands has no interest in a broken grasp. */
    if (!first->grasping)
        return;
    const struct observer *observer = &session->context.observer;
    for (size_t i = 0; i < library->count; i++) {
        const char *problem = library->entries[i].problem;
        if (!problem || has_problem(first->grasps, problem))
            continue;
        log_line("%s", problem);
        observer->event(observer->data, session_time(session, now), "settings.error",
                        (struct event_field[]){text_field("message", problem), {0}});
    }
}

static void hand_over(struct session *session, struct grasp_library *library, nanoseconds now)
{
    tell_new_problems(session, library, now);
    for (int number = 1; number <= session->player_count; number++)
        grasping_offer(xr_player_at(session, number), library, session->awaits_stage);
    session->awaits_stage = false;
    for (int number = 1; number <= session->player_count; number++)
        grasping_check_settings(xr_player_at(session, number), &session->problems);
    session_tell_problems(session);
    session_watch(session, NULL, 0);
}

static void load(struct job *job)
{
    struct grasp_files *files = (struct grasp_files *)job;
    files->loaded = grasp_library_load(files->service->user_files.store, files->library);
}

static void finish_loading(struct job *job, nanoseconds now)
{
    struct grasp_files *files = (struct grasp_files *)job;
    struct service *service = files->service;
    struct grasp_library *old = files->library;
    files->library = files->loaded;
    files->loading = false;
    for (size_t i = 0; i < service->session_count; i++) {
        struct session *session = service->sessions[i];
        if (session->user_files && (session->awaits_stage || files->library != old))
            hand_over(session, files->library, now);
    }
    if (files->library != old)
        user_files_follow_too(&service->user_files, list_names(files->library));
    if (old && files->library != old)
        job_dispose(service->session_host.jobs, unref_library, old);
    else
        grasp_library_unref(old);
    if (files->stale)
        grasp_files_refresh(files);
}

void grasp_files_refresh(struct grasp_files *files)
{
    struct service *service = files->service;
    files->stale = files->loading;
    if (files->loading || !are_wanted(service))
        return;
    files->job = (struct job){.work = load, .finish = finish_loading};
    files->loading = true;
    service->session_host.jobs->start(service->session_host.jobs, &files->job);
}

void grasp_files_trim(struct grasp_files *files)
{
    struct service *service = files->service;
    if (!files->library || files->loading || are_wanted(service))
        return;
    job_dispose(service->session_host.jobs, unref_library, files->library);
    files->library = NULL;
    user_files_follow_too(&service->user_files, NULL);
}
