#include "pacing.h"

static const nanoseconds INTERVAL = MILLISECOND / 2;

/* In a flood a report comes sooner than this, which spares the loop a wake-up for the timer. */
static const nanoseconds GRACE = MILLISECOND / 4;

enum {
    BURST = 16 /* sends that may follow each other at once, after a quiet time */
};

bool pacing_allows_send(struct pacing *pacing, nanoseconds now)
{
    if (now < pacing->next_send) {
        pacing->deadline = pacing->next_send + GRACE;
        return false;
    }
    if (pacing->next_send < now - BURST * INTERVAL)
        pacing->next_send = now - BURST * INTERVAL;
    pacing->next_send += INTERVAL;
    return true;
}

void pacing_follow_timer(struct pacing *pacing, nanoseconds now)
{
    if (pacing->deadline <= now)
        pacing->deadline = NEVER;
}
