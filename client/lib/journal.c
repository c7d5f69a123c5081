#include "journal.h"

#include <stdlib.h>

enum {
    MAX_OF_A_KIND = 2048, /* more than the daemon would take of any; older ones are forgotten */
};

/* A game sets it each frame. Replayed, an old one would wrench the wheel for a second. */
static const char LAPSING_OUTPUT[] = "/dev/wheel/output/force";

/* In the order of a replay. */
enum phase {
    PHASE_SEATS,
    PHASE_OPEN,
    PHASE_RELOAD,
    PHASE_STATE,
    PHASE_NONE, /* it only undoes others */
};

struct kind {
    const char *method;
    enum phase phase;
    const char *undoes; /* the method of the entries that it can replace; NULL for its own */
    bool (*replaces)(const interact_data *new, const interact_data *old);
};

struct entry {
    struct entry *next;
    const struct kind *kind;
    interact_data *parameters;
    bool accepted;
};

static bool has(const interact_data *parameters, const char *key)
{
    return interact_data_get_type(interact_data_get(parameters, key)) != INTERACT_DATA_NULL;
}

static bool same_device(const interact_data *new, const interact_data *old)
{
    const interact_data *device = interact_data_get(new, "device");
    return data_equal(device, interact_data_get(old, "device")) ||
           (device && data_equal(device, interact_data_get(old, "part_of")));
}

static bool same_player(const interact_data *new, const interact_data *old)
{
    return data_equal(interact_data_get(new, "player"), interact_data_get(old, "player"));
}

static bool covers_sets(const interact_data *new, const interact_data *old)
{
    const interact_data *sets = interact_data_get(old, "sets");
    bool covered = !has(new, "player") || same_player(new, old);
    for (size_t i = 0; covered && i < interact_data_count(sets); i++)
        covered = has(interact_data_get(new, "sets"), interact_data_key(interact_data_at(sets, i)));
    return covered;
}

static int64_t player_of(const interact_data *parameters)
{
    return has(parameters, "player")
               ? interact_data_integer(interact_data_get(parameters, "player"))
               : 1;
}

/* Whether every number in it is from 0 to 1, as with each output that is kept. */
static bool is_in_range(const interact_data *data)
{
    bool in_range = interact_data_number(data) >= 0 && interact_data_number(data) <= 1;
    for (size_t i = 0; i < interact_data_count(data); i++)
        in_range &= is_in_range(interact_data_at(data, i));
    return in_range;
}

/* Null fits any output. */
static bool fit_same_output(const interact_data *a, const interact_data *b)
{
    interact_data_type first = interact_data_get_type(a);
    interact_data_type second = interact_data_get_type(b);
    return first == INTERACT_DATA_NULL || second == INTERACT_DATA_NULL ||
           ((first == INTERACT_DATA_BOOL) == (second == INTERACT_DATA_BOOL) &&
            interact_data_count(a) == interact_data_count(b));
}

/*
 * Takes from the old call what the new one sets again. It is replaced once it has nothing left. A
 * value that the daemon may refuse leaves the one before it, and the replay has both.
 */
static bool overwrites_outputs(const interact_data *new, const interact_data *old)
{
    const interact_data *values = interact_data_get(new, "values");
    interact_data *left = (interact_data *)interact_data_get(old, "values");
    bool wins = player_of(new) == player_of(old) && (is_in_range(values) || !is_in_range(left));
    for (size_t i = 0; wins && i < interact_data_count(values); i++) {
        const interact_data *value = interact_data_at(values, i);
        if (fit_same_output(value, interact_data_get(left, interact_data_key(value))))
            data_remove(left, interact_data_key(value));
    }
    return interact_data_count(left) == 0;
}

static bool same_hand(const interact_data *new, const interact_data *old)
{
    return player_of(new) == player_of(old) &&
           data_equal(interact_data_get(new, "hand"), interact_data_get(old, "hand"));
}

static const struct kind kinds[] = {
    {"assignment.restore", PHASE_SEATS, NULL, same_device},
    {"session.open", PHASE_OPEN, NULL, NULL},
    {"session.reload", PHASE_RELOAD, NULL, NULL},
    {"session.sets", PHASE_STATE, NULL, covers_sets},
    {"session.focus", PHASE_NONE, NULL, NULL},
    {"session.exclusive", PHASE_STATE, NULL, same_player},
    {"session.headset", PHASE_STATE, NULL, same_player},
    {"session.keys", PHASE_STATE, NULL, same_player},
    {"path.watch", PHASE_STATE, NULL, data_equal},
    {"player.profile", PHASE_STATE, NULL, same_player},
    {"device.add", PHASE_STATE, NULL, data_equal},
    {"device.remove", PHASE_NONE, "device.add", same_device},
    {"output.set", PHASE_STATE, NULL, overwrites_outputs},
    {"grasp.select", PHASE_STATE, NULL, same_hand},
    {"device.record", PHASE_STATE, NULL, data_equal},
    {0},
};

bool entry_create(const char *method, const interact_data *parameters, struct entry **out_entry)
{
    const struct kind *kind = kinds;
    while (kind->method && strcmp(kind->method, method) != 0)
        kind++;
    *out_entry = NULL;
    if (!kind->method)
        return true;
    interact_data *copy = data_copy(parameters);
    if (kind->replaces == overwrites_outputs && has(copy, "values"))
        data_remove((interact_data *)interact_data_get(copy, "values"), LAPSING_OUTPUT);
    *out_entry = copy ? malloc(sizeof **out_entry) : NULL;
    if (*out_entry)
        **out_entry = (struct entry){NULL, kind, copy, false};
    else
        interact_data_destroy(copy);
    return *out_entry != NULL;
}

void entry_destroy(struct entry *entry)
{
    if (entry)
        interact_data_destroy(entry->parameters);
    free(entry);
}

static void remove_entry(struct entry **link)
{
    struct entry *entry = *link;
    *link = entry->next;
    entry_destroy(entry);
}

static const struct entry *find(const struct entry *entry, enum phase phase)
{
    while (entry && entry->kind->phase != phase)
        entry = entry->next;
    return entry;
}

static unsigned reloaded_parts(const interact_data *parameters)
{
    bool stock = has(parameters, "stock");
    bool restarts =
        !has(parameters, "restart") || interact_data_bool(interact_data_get(parameters, "restart"));
    return ((stock && restarts) || has(parameters, "script")) |
           (stock || has(parameters, "bindings")) << 1;
}

/* Bindings fit the script of their day, so a reload of one part stays while another follows it. */
static bool replaces_reload(const struct entry *new, const struct entry *old)
{
    unsigned parts = reloaded_parts(new->parameters);
    return parts == 3 ||
           (parts == reloaded_parts(old->parameters) && !find(old->next, PHASE_RELOAD));
}

static bool replaces(const struct entry *new, const struct entry *old, bool accepted)
{
    const struct kind *kind = new->kind;
    if (strcmp(old->kind->method, kind->undoes ? kind->undoes : kind->method) != 0)
        return false;
    if (kind->phase == PHASE_OPEN || kind->phase == PHASE_RELOAD)
        return accepted && (kind->phase == PHASE_OPEN || replaces_reload(new, old));
    if (kind->replaces == same_hand && old->accepted && !accepted)
        return false; /* the new name may be refused */
    return kind->replaces(new->parameters, old->parameters);
}

void journal_add(struct journal *journal, struct entry *entry, bool accepted)
{
    if (!entry)
        return;
    entry->accepted = accepted;
    const interact_data *focused = interact_data_get(entry->parameters, "focused");
    if (interact_data_get_type(focused) == INTERACT_DATA_BOOL)
        journal->unfocused = !interact_data_bool(focused);

    size_t count = 0;
    struct entry **oldest = NULL;
    struct entry **link = &journal->entries;
    while (*link) {
        if (replaces(entry, *link, accepted)) {
            remove_entry(link);
            continue;
        }
        if ((*link)->kind == entry->kind && count++ == 0)
            oldest = link;
        link = &(*link)->next;
    }
    if (entry->kind->phase == PHASE_NONE)
        entry_destroy(entry);
    else
        *link = entry;
    if (count == MAX_OF_A_KIND)
        remove_entry(oldest);
}

bool journal_has_fallback(const struct journal *journal, const char *device)
{
    for (const struct entry *entry = journal->entries; entry; entry = entry->next) {
        const char *id = interact_data_text(interact_data_get(entry->parameters, "device"));
        if (strcmp(entry->kind->method, "device.add") == 0 && strcmp(id, device) == 0)
            return interact_data_bool(interact_data_get(entry->parameters, "fallback"));
    }
    return false;
}

bool journal_has_manual_clock(const struct journal *journal)
{
    const struct entry *open = find(journal->entries, PHASE_OPEN);
    return open &&
           strcmp(interact_data_text(interact_data_get(open->parameters, "clock")), "manual") == 0;
}

/* The session starts without focus, so that nothing is pressed before its sets are back. */
static void write_open(struct writer *writer, const interact_data *parameters, uint32_t id)
{
    writer_begin_request(writer, id, "session.open");
    writer_begin_map(writer, NULL);
    for (size_t i = 0; i < interact_data_count(parameters); i++) {
        const interact_data *member = interact_data_at(parameters, i);
        if (strcmp(interact_data_key(member), "focused") != 0)
            data_write_member(writer, member);
    }
    writer_bool(writer, "focused", false);
    writer_end(writer);
}

static void write_phase(const struct journal *journal, enum phase phase, struct writer *writer)
{
    for (const struct entry *entry = find(journal->entries, phase); entry;
         entry = find(entry->next, phase)) {
        writer_begin_notification(writer, entry->kind->method);
        data_write(writer, entry->parameters);
    }
}

unsigned journal_begin_replay(const struct journal *journal, struct writer *writer, uint32_t id)
{
    const struct entry *open = find(journal->entries, PHASE_OPEN);
    write_phase(journal, PHASE_SEATS, writer);
    if (open)
        write_open(writer, open->parameters, id);
    write_phase(journal, PHASE_RELOAD, writer);
    write_phase(journal, PHASE_STATE, writer);
    return open ? 1 : 0;
}

unsigned journal_end_replay(const struct journal *journal, struct writer *writer, uint32_t id)
{
    const struct entry *open = find(journal->entries, PHASE_OPEN);
    writer_begin_request(writer, id, open ? "session.focus" : "status");
    writer_begin_map(writer, NULL);
    if (open)
        writer_bool(writer, "focused", !journal->unfocused);
    writer_end(writer);
    return 1;
}

void journal_finish(struct journal *journal)
{
    while (journal->entries)
        remove_entry(&journal->entries);
}
