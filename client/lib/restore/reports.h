/*
 * The reports that a game sends with interact_notify(), such as its window's keys. Each goes out as
 * a request and stays here until it is answered. So a poll knows what to wait for, and the next
 * daemon gets what the last one never handled.
 */
#pragma once

#include "input_set.h"
#include "report.h"
#include "saved_calls.h"

/* All zeros is none. Reports are numbered from 0, in the order in which they are made. */
struct reports {
    struct buffer queue; /* each is a record and its message, oldest first */
    uint64_t first;      /* the number of the oldest in the queue */
    uint64_t answered;   /* the number of the next to be answered */
    uint64_t next;
    uint64_t after_release; /* the number after that of the last one that released a button */
    /* Buttons that are down and forwarded axes that are pushed, with the report that did it. */
    struct input_set held;
    bool has_new; /* since the last poll */
};

/* Copies the message of a report. Returns false without memory. */
bool reports_add(struct reports *reports, const char *message, size_t size, double now);

/* Counts a report that needs no copy and no answer. All earlier ones must have been answered. */
void reports_add_handled(struct reports *reports);

/* Follows the buttons in the parameters of the report that was added last. */
void reports_note_buttons(struct reports *reports, const interact_data *parameters);

/* The same for a forwarded report. Without `is_added`, its inputs are not set again. */
void reports_note_values(struct reports *reports, const struct report *report, bool is_added);

/* For a report that is not kept here. The buttons that it sets are not pressed again. */
void reports_forget_buttons(struct reports *reports, const interact_data *parameters);

void reports_take_answer(struct reports *reports);

static inline bool reports_are_unanswered(const struct reports *reports)
{
    return reports->answered < reports->next;
}

static inline bool reports_have_unanswered_release(const struct reports *reports)
{
    return reports->answered < reports->after_release;
}

/* Starts on a new daemon, and writes each button and axis that the window has held all along. */
void reports_write_held(struct reports *reports, const struct saved_calls *calls, double now,
                        struct writer *writer);

/* Writes what the last daemon has not handled. Call it after reports_write_held(). */
void reports_write_unanswered(const struct reports *reports, struct writer *writer);

void reports_finish(struct reports *reports);
