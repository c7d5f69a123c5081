#include "outage.h"

#include "alloc.h"
#include "log.h"

static const nanoseconds FIRST_PAUSE = 250 * MILLISECOND;
static const nanoseconds LONGEST_PAUSE = 30 * SECOND;
static const nanoseconds STEADY = 30 * SECOND;

enum {
    MAX_TOLD = 8, /* a server may word its refusal anew each time */
};

static bool is_news(struct outage *outage, const char *line)
{
    size_t before = outage->told.count;
    if (before < MAX_TOLD)
        message_list_add(&outage->told, line);
    return outage->told.count > before;
}

nanoseconds outage_note_failure(struct outage *outage, const char *cause)
{
    if (is_news(outage, cause))
        log_line("%s; trying again", cause);
    free(outage->untold);
    outage->untold = NULL;
    outage->ending = 0;
    if (outage->pause == 0)
        outage->pause = FIRST_PAUSE;
    else
        outage->pause = nanoseconds_min(outage->pause * 2, LONGEST_PAUSE);
    return outage->pause;
}

void outage_note_success(struct outage *outage, const char *news, nanoseconds now)
{
    free(outage->untold);
    outage->untold = NULL;
    if (is_news(outage, news))
        log_line("%s", news);
    else
        outage->untold = alloc_text(news);
    outage->ending = now + STEADY;
}

nanoseconds outage_due(const struct outage *outage)
{
    if (outage->ending == 0)
        return NEVER;
    return outage->ending;
}

void outage_follow(struct outage *outage, nanoseconds now)
{
    if (now < outage_due(outage))
        return;
    if (outage->untold)
        log_line("%s", outage->untold);
    outage_finish(outage);
}

void outage_finish(struct outage *outage)
{
    message_list_finish(&outage->told);
    free(outage->untold);
    *outage = (struct outage){0};
}
