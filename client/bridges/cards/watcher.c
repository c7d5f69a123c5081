#include "watcher.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bridge.h"

static const char NEW_READERS[] = "\\\\?PnP?\\Notification";

/*
 * A reader that works is in one of these states. One whose driver did not start is listed with no
 * state at all, and PC/SC would never wait if it were told that again; so it is told both of these.
 */
static const DWORD WORKING = SCARD_STATE_EMPTY | SCARD_STATE_PRESENT;

/* For a program that waits for a security key, and wants it all to itself. */
static const nanoseconds HEAD_START = 300 * MILLISECOND;

/* pcscd logs each refusal, so a card that polkit keeps from us is asked for less often. */
static const nanoseconds REFUSAL_PAUSE = 30 * SECOND;

struct reader {
    struct reader_view view;
    DWORD state;          /* as pcscd last gave it */
    nanoseconds next_try; /* to read the card's id */
};

struct watcher {
    SCARDCONTEXT context;
    bool admitted; /* so there is a context */
    struct reader readers[MAX_READERS];
    size_t count;
};

static struct reader recall(const struct watcher *watcher, const char *name)
{
    for (size_t i = 0; i < watcher->count; i++) {
        if (strcmp(watcher->readers[i].view.name, name) == 0)
            return watcher->readers[i];
    }
    struct reader reader = {.next_try = NEVER};
    snprintf(reader.view.name, sizeof reader.view.name, "%s", name);
    return reader;
}

static LONG list_readers(struct watcher *watcher)
{
    char *names = NULL;
    DWORD size = SCARD_AUTOALLOCATE;
    LONG result = SCardListReaders(watcher->context, NULL, (char *)&names, &size);
    if (result == SCARD_E_NO_READERS_AVAILABLE) {
        watcher->count = 0;
        return SCARD_S_SUCCESS;
    }
    if (result != SCARD_S_SUCCESS)
        return result;
    struct watcher before = *watcher;
    watcher->count = 0;
    for (const char *name = names; *name && watcher->count < MAX_READERS; name += strlen(name) + 1)
        watcher->readers[watcher->count++] = recall(&before, name);
    SCardFreeMemory(watcher->context, names);
    return SCARD_S_SUCCESS;
}

/*
 * A security key on USB is a reader with a chip inside. pcscd shows that as a card with contacts,
 * which it has never seen anybody put in.
 */
static bool is_built_in(const struct reader *reader, const SCARD_READERSTATE *news)
{
    return reader->view.insertion == 0 && card_kind_of(news) == CARD_CONTACT;
}

static void read_id(SCARDCONTEXT context, struct reader *reader, const SCARD_READERSTATE *news)
{
    LONG result = card_read_id(context, news, reader->view.id);
    reader->view.present = !is_built_in(reader, news);
    reader->view.refused = result == SCARD_W_SECURITY_VIOLATION;
    if (result == SCARD_S_SUCCESS)
        reader->next_try = NEVER;
    else if (reader->view.refused)
        reader->next_try = bridge_now() + REFUSAL_PAUSE;
    else
        reader->next_try = bridge_now() + SURVEY_PAUSE;
}

/* A card shows once it has been asked for its id, so that the two mostly come together. */
static void follow_card(SCARDCONTEXT context, struct reader *reader, const SCARD_READERSTATE *news)
{
    nanoseconds now = bridge_now();
    DWORD state = news->dwEventState & ~(DWORD)SCARD_STATE_CHANGED;
    bool present = (state & SCARD_STATE_PRESENT) && !(state & SCARD_STATE_MUTE);
    unsigned insertion = (unsigned)(state >> 16); /* pcscd counts there */
    if (!present || insertion != reader->view.insertion) {
        reader->view.present = false;
        reader->view.insertion = insertion;
        reader->view.id[0] = '\0';
        reader->next_try = NEVER;
    }
    if (present && !*reader->view.id && state != reader->state) {
        reader->next_try = now;
        if (card_kind_of(news) == CARD_SMART)
            reader->next_try += HEAD_START;
    }
    reader->state = state;
    if (now >= reader->next_try)
        read_id(context, reader, news);
}

static LONG await_change(struct watcher *watcher)
{
    SCARD_READERSTATE states[MAX_READERS] = {0};
    nanoseconds now = bridge_now();
    nanoseconds due = now + SURVEY_PAUSE;
    for (size_t i = 0; i < watcher->count; i++) {
        const struct reader *reader = &watcher->readers[i];
        states[i].szReader = reader->view.name;
        states[i].dwCurrentState = reader->state ? reader->state : WORKING;
        due = nanoseconds_min(due, reader->next_try);
    }
    /* PC/SC rejects more than MAX_READERS entries, and this one counts among them. */
    size_t entries = watcher->count;
    if (entries < MAX_READERS)
        states[entries++].szReader = NEW_READERS;
    DWORD milliseconds = 0;
    if (due > now)
        milliseconds = (DWORD)((due - now) / MILLISECOND) + 1;
    LONG result = SCardGetStatusChange(watcher->context, milliseconds, states, entries);
    if (result == SCARD_E_UNKNOWN_READER) /* it has gone since it was listed */
        return SCARD_S_SUCCESS;
    if (result != SCARD_S_SUCCESS && result != SCARD_E_TIMEOUT)
        return result;
    for (size_t i = 0; i < watcher->count; i++)
        follow_card(watcher->context, &watcher->readers[i], &states[i]);
    return SCARD_S_SUCCESS;
}

static void send_survey(int fd, const struct watcher *watcher, LONG error)
{
    struct survey survey = {.error = error, .admitted = watcher->admitted};
    for (size_t i = 0; i < watcher->count; i++) {
        if (watcher->readers[i].state & WORKING)
            survey.readers[survey.count++] = watcher->readers[i].view;
    }
    send(fd, &survey, sizeof survey, MSG_NOSIGNAL);
}

static void watch_once(int fd)
{
    struct watcher watcher = {0};
    LONG result = SCardEstablishContext(SCARD_SCOPE_SYSTEM, NULL, NULL, &watcher.context);
    watcher.admitted = result == SCARD_S_SUCCESS;
    while (result == SCARD_S_SUCCESS) {
        result = list_readers(&watcher);
        if (result != SCARD_S_SUCCESS)
            break;
        send_survey(fd, &watcher, SCARD_S_SUCCESS);
        result = await_change(&watcher);
    }
    if (watcher.admitted)
        SCardReleaseContext(watcher.context);
    send_survey(fd, &watcher, result);
}

static void *watch(void *data)
{
    int fd = *(const int *)data;
    while (read(fd, &(char){0}, 1) == 1)
        watch_once(fd);
    return NULL;
}

int watcher_start(void)
{
    static int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    pthread_t thread;
    errno = pthread_create(&thread, NULL, watch, &ends[1]);
    if (errno)
        return -1;
    pthread_detach(thread);
    return ends[0];
}
