/* interact-cards: each reader of NFC tags and smart cards as an input device. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "ascii.h"
#include "bridge.h"
#include "log.h"
#include "plain_text.h"
#include "watcher.h"

#define POLKIT_ADVICE                                                                              \
    "polkit allows that only in an active local session, unless you add the rule from cards.md"

struct cards {
    bool keep_id;
    int watcher;
    bool watching;      /* the watcher has a connection to pcscd, or is stuck in making one */
    struct survey told; /* to the service */
};

/* "ACS ACR122U 00 00" becomes "acs-acr122u-00-00". */
static void make_id(const struct reader_view *reader, char out_id[MAX_READERNAME])
{
    size_t used = 0;
    for (const char *c = reader->name; *c; c++) {
        if (ascii_is_alnum(*c))
            out_id[used++] = ascii_to_lower(*c);
        else if (used > 0 && out_id[used - 1] != '-')
            out_id[used++] = '-';
    }
    out_id[used] = '\0';
}

/* pcscd puts it last in parentheses, as in "Reader (0123ABC) 00 00". Gives "" if there is none. */
static void find_serial(const char *name, char out_serial[MAX_READERNAME])
{
    const char *start = strrchr(name, '(');
    out_serial[0] = '\0';
    if (start)
        snprintf(out_serial, MAX_READERNAME, "%.*s", (int)strcspn(start + 1, ")"), start + 1);
}

static void add_device(struct bridge *bridge, const struct reader_view *reader)
{
    char id[MAX_READERNAME];
    char name[MAX_READERNAME];
    char serial[MAX_READERNAME];
    make_id(reader, id);
    plain_text_copy(name, sizeof name, reader->name);
    find_serial(name, serial);
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", id);
    interact_data_add_text(device, "name", name);
    interact_data_add_text(device, "serial", serial);
    interact_data_add_text(device, "class", "insertable");
    interact_data_add_bool(device, "shared", true);
    interact_notify(bridge_client(bridge), "device.add", device);
    interact_data_destroy(device);
}

static void remove_device(struct bridge *bridge, const struct reader_view *reader)
{
    char id[MAX_READERNAME];
    make_id(reader, id);
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", id);
    interact_notify(bridge_client(bridge), "device.remove", device);
    interact_data_destroy(device);
}

static void report(struct bridge *bridge, const struct reader_view *reader, bool present)
{
    char device[MAX_READERNAME];
    make_id(reader, device);
    interact_data *values = bridge_begin_report(bridge, device);
    interact_data_add_bool(values, "present", present);
    interact_data_add_text(values, "id", reader->id);
    bridge_send_report(bridge);
}

static void log_refusal(const struct reader_view *reader)
{
    char device[MAX_READERNAME];
    make_id(reader, device);
    log_line("pcscd refuses access to the card in %s, so it has no id: " POLKIT_ADVICE, device);
}

static const struct reader_view *find(const struct survey *survey, const char *name)
{
    for (size_t i = 0; i < survey->count; i++) {
        if (strcmp(survey->readers[i].name, name) == 0)
            return &survey->readers[i];
    }
    return NULL;
}

static void follow_survey(struct bridge *bridge, struct cards *cards, struct survey *survey)
{
    static const struct reader_view empty;
    for (size_t i = 0; i < cards->told.count; i++) {
        if (!find(survey, cards->told.readers[i].name))
            remove_device(bridge, &cards->told.readers[i]);
    }
    for (size_t i = 0; i < survey->count; i++) {
        struct reader_view *reader = &survey->readers[i];
        const struct reader_view *before = find(&cards->told, reader->name);
        if (!before) {
            add_device(bridge, reader);
            before = &empty;
        }
        if (reader->refused && !before->refused)
            log_refusal(reader);
        if (cards->keep_id && !*reader->id)
            memcpy(reader->id, before->id, sizeof reader->id);
        bool swapped = before->present && reader->present && before->insertion != reader->insertion;
        if (swapped)
            report(bridge, before, false);
        if (swapped || reader->present != before->present || strcmp(reader->id, before->id) != 0)
            report(bridge, reader, reader->present);
    }
    cards->told = *survey;
}

/* Says why the connection to pcscd has ended, or never began. Always returns false. */
static bool explain_error(const struct survey *survey, struct failure *failure)
{
    switch (survey->error) {
    case SCARD_W_SECURITY_VIOLATION:
        /*
         * libpcsclite gives this for any connection that is reset. pcscd resets a new one when
         * polkit says no. One that it has admitted is reset when pcscd dies with a request unread.
         */
        if (!survey->admitted)
            return fail(failure, FAILURE_PROTOCOL, "pcscd refuses access: " POLKIT_ADVICE);
        return fail(failure, FAILURE_NOT_FOUND, "pcscd is not running");
    case SCARD_E_NO_SERVICE:
    case SCARD_F_COMM_ERROR:
        return fail(failure, FAILURE_NOT_FOUND, "pcscd is not running");
    case SCARD_E_SERVICE_STOPPED: /* pcscd's answer to another version of its protocol */
        return fail(failure, FAILURE_PROTOCOL,
                    "pcscd and libpcsclite differ in version: after an upgrade, restart pcscd and "
                    "interact-cards");
    default:
        return fail(failure, FAILURE_PROTOCOL, "pcscd has failed (%s)",
                    pcsc_stringify_error(survey->error));
    }
}

static bool await_survey(struct bridge *bridge, struct cards *cards, struct survey *out_survey,
                         struct failure *failure)
{
    /* The clock runs on while the machine sleeps, so one missed deadline proves nothing. */
    bool answered = false;
    for (int missed = 0; missed < 3 && !answered; missed++)
        answered = bridge_wait_for(bridge, cards->watcher, POLLIN, bridge_now() + SURVEY_PAUSE);
    if (!answered || read(cards->watcher, out_survey, sizeof *out_survey) != sizeof *out_survey)
        return fail(failure, FAILURE_PROTOCOL, "pcscd does not answer");
    cards->watching = out_survey->error == SCARD_S_SUCCESS;
    if (!cards->watching)
        return explain_error(out_survey, failure);
    return true;
}

static bool serve(struct bridge *bridge, void *data, struct failure *failure)
{
    struct cards *cards = data;
    if (!cards->watching)
        cards->watching = write(cards->watcher, "", 1) == 1;
    struct survey survey;
    for (bool first = true; await_survey(bridge, cards, &survey, failure); first = false) {
        if (first)
            bridge_announce(bridge, "following the readers of pcscd");
        follow_survey(bridge, cards, &survey);
    }
    follow_survey(bridge, cards, &(struct survey){0});
    return true;
}

static bool start(struct bridge *bridge, void *data, struct failure *failure)
{
    struct cards *cards = data;
    cards->watcher = watcher_start();
    if (cards->watcher < 0)
        return fail(failure, FAILURE_LIMIT, "cannot start a thread: %s", strerror(errno));
    return true;
}

static void hear(struct bridge *bridge, void *data, const interact_event *event)
{
    if (strcmp(interact_event_name(event), "reconnected") != 0)
        return;
    const struct cards *cards = data;
    const struct survey *told = &cards->told;
    for (size_t i = 0; i < told->count; i++)
        report(bridge, &told->readers[i], told->readers[i].present);
}

int main(int argc, char **argv)
{
    static const struct bridge_key keys[] = {
        {"cards", "keep_id", KEY_TYPE_BOOL, .offset = offsetof(struct cards, keep_id)},
        {0},
    };
    static const struct bridge_program program = {
        .name = "cards",
        .summary = "Makes the NFC tags and smart cards of pcscd's readers inputs of games.",
        .format = {.keys = keys, .optional = true},
        .start = start,
        .serve = serve,
        .hear = hear,
    };
    return bridge_main(&program, &(struct cards){0}, argc, argv);
}
