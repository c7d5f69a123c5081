#include "audience.h"

#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "viewer_table.h"

static const nanoseconds COUNT_PAUSE = 50 * MILLISECOND;

struct command_state {
    nanoseconds release;
    nanoseconds ready;
};

struct vote_state {
    struct viewer_table *ballots;
    double level;
    nanoseconds counted;
    nanoseconds due; /* of the next count */
};

struct audience {
    const struct chat_settings *settings;
    uint64_t seed;
    struct viewer_table allowances;
    nanoseconds text_allowance;
    nanoseconds command_allowance; /* apart, so that chatter crowds out no command */
    struct command_state commands[MAX_CONTROLS];
    struct vote_state votes[MAX_CONTROLS];
};

struct audience *audience_create(const struct chat_settings *settings, uint64_t seed)
{
    struct audience *audience = alloc_zeroed(1, sizeof *audience);
    audience->settings = settings;
    audience->seed = seed;
    for (size_t i = 0; i < settings->vote_count; i++)
        audience->votes[i] = (struct vote_state){
            .ballots = alloc_zeroed(1, sizeof(struct viewer_table)), .due = NEVER};
    return audience;
}

void audience_destroy(struct audience *audience)
{
    if (!audience)
        return;
    for (size_t i = 0; i < MAX_CONTROLS; i++)
        free(audience->votes[i].ballots);
    free(audience);
}

/*
 * A rate limit that lets `burst` messages through at once, and then one in each interval. The
 * allowance is kept as the time at which it will be whole again. Returns false past the limit.
 */
static bool spend(nanoseconds *allowance, nanoseconds interval, int burst, nanoseconds now)
{
    nanoseconds whole = nanoseconds_max(*allowance, now) + interval;
    if (whole - now > interval * burst)
        return false;
    *allowance = whole;
    return true;
}

static bool starts_with_word(const char *text, const char *word, size_t length)
{
    return ascii_case_compare(text, word, length) == 0 && (!text[length] || text[length] == ' ');
}

static bool starts_with_any(const char *text, const char *words)
{
    if (!words)
        return false;
    char copy[MAX_INI_LINE + 1];
    memcpy(copy, words, strlen(words) + 1);
    char *rest = copy;
    for (const char *word = ini_next_item(&rest, ", \t"); word;
         word = ini_next_item(&rest, ", \t")) {
        if (starts_with_word(text, word, strlen(word)))
            return true;
    }
    return false;
}

static bool calls(const struct command *command, const char *text)
{
    const char *name = command->control.name;
    if (command->words)
        return starts_with_any(text, command->words);
    return *text == '!' && starts_with_word(text + 1, name, strlen(name));
}

static command_set find_commands(const struct audience *audience,
                                 const struct chat_message *message, nanoseconds now)
{
    command_set found = 0;
    for (size_t i = 0; i < audience->settings->command_count; i++) {
        const struct command *command = &audience->settings->commands[i];
        if (message->role >= command->control.role && now >= audience->commands[i].ready &&
            calls(command, message->text))
            found |= (command_set)1 << i;
    }
    return found;
}

static void press(struct audience *audience, command_set commands, nanoseconds now)
{
    for (; commands; commands &= commands - 1) {
        int i = __builtin_ctzll(commands);
        const struct command *command = &audience->settings->commands[i];
        audience->commands[i] = (struct command_state){
            .release = now + from_seconds(command->hold),
            .ready = now + from_seconds(command->cooldown),
        };
    }
}

static void cast_votes(struct audience *audience, const struct chat_message *message, uint64_t hash,
                       nanoseconds now)
{
    for (size_t i = 0; i < audience->settings->vote_count; i++) {
        const struct vote *vote = &audience->settings->votes[i];
        struct vote_state *state = &audience->votes[i];
        int choice = starts_with_any(message->text, vote->positive) -
                     starts_with_any(message->text, vote->negative);
        if (message->role < vote->control.role ||
            (choice == 0 && !starts_with_any(message->text, vote->neutral)))
            continue;
        struct viewer_entry *ballot = viewer_table_get(state->ballots, hash);
        ballot->value = choice;
        ballot->until = now + from_seconds(vote->seconds);
        state->due = nanoseconds_min(state->due, state->counted + COUNT_PAUSE);
    }
}

static bool fits_total(struct audience *audience, bool is_command, nanoseconds now)
{
    int total = audience->settings->total;
    if (is_command)
        return spend(&audience->command_allowance, SECOND / total, total, now);
    return spend(&audience->text_allowance, SECOND / total, total, now);
}

struct verdict audience_hear(struct audience *audience, const struct chat_message *message,
                             nanoseconds now)
{
    const struct chat_settings *settings = audience->settings;
    uint64_t hash = viewer_hash(audience->seed, message->sender);
    if (!spend(&viewer_table_get(&audience->allowances, hash)->until,
               from_seconds(settings->interval), settings->burst, now))
        return (struct verdict){0};

    cast_votes(audience, message, hash, now);
    command_set commands = find_commands(audience, message, now);
    /* Moderators get through a crowd, which is when they are needed. */
    if (message->role < ROLE_MODERATOR && !fits_total(audience, commands != 0, now))
        return (struct verdict){.crowded = true};
    press(audience, commands, now);
    return (struct verdict){.passes = true, .pressed = commands};
}

static void count_ballots(const struct vote *vote, struct vote_state *state, nanoseconds now)
{
    struct viewer_sum ballots = viewer_table_sum(state->ballots, now);
    state->level = ballots.sum / fmax(ballots.count, vote->quorum);
    state->counted = now;
    state->due = nanoseconds_max(ballots.until, now + COUNT_PAUSE);
}

struct audience_state audience_read(struct audience *audience, nanoseconds now)
{
    const struct chat_settings *settings = audience->settings;
    struct audience_state state = {.until = NEVER};
    for (size_t i = 0; i < settings->command_count; i++) {
        if (audience->commands[i].release > now) {
            state.held |= (command_set)1 << i;
            state.until = nanoseconds_min(state.until, audience->commands[i].release);
        }
    }
    for (size_t i = 0; i < settings->vote_count; i++) {
        struct vote_state *vote = &audience->votes[i];
        if (vote->due <= now)
            count_ballots(&settings->votes[i], vote, now);
        state.levels[i] = vote->level;
        state.until = nanoseconds_min(state.until, vote->due);
    }
    return state;
}
