#include "reports.h"

#include <assert.h>

enum {
    MAX_QUEUED = 1 << 20 /* bytes */
};

/* In seconds. A player no longer expects anything from a press that is older. */
static const double MAX_AGE = 5;

struct record {
    size_t size; /* of the message that follows */
    double time;
};

/* Records lie at any alignment. */
static struct record record_at(const struct reports *reports, size_t offset)
{
    struct record record;
    memcpy(&record, reports->queue.memory + reports->queue.start + offset, sizeof record);
    return record;
}

static void drop_first(struct reports *reports)
{
    assert(reports->first < reports->next);
    buffer_consume(&reports->queue, sizeof(struct record) + record_at(reports, 0).size);
    reports->first++;
}

static void drop_old(struct reports *reports, double now)
{
    while (buffer_size(&reports->queue) > MAX_QUEUED)
        drop_first(reports);
    while (reports->first < reports->next && now - record_at(reports, 0).time > MAX_AGE)
        drop_first(reports);
}

bool reports_add(struct reports *reports, const char *message, size_t size, double now)
{
    struct record record = {.size = size, .time = now};
    drop_old(reports, now);
    if (!buffer_reserve(&reports->queue, sizeof record + size)) {
        reports->queue.failed = false;
        return false;
    }
    buffer_append(&reports->queue, &record, sizeof record);
    buffer_append(&reports->queue, message, size);
    reports->next++;
    reports->has_new = true;
    return true;
}

void reports_add_handled(struct reports *reports)
{
    assert(reports->first == reports->next && !reports_are_unanswered(reports));
    reports->next++;
    reports->first = reports->next;
    reports->answered = reports->next;
}

void reports_note_buttons(struct reports *reports, const interact_data *parameters)
{
    const char *device = data_text_of(parameters, "device");
    const interact_data *values = interact_data_get(parameters, "values");
    if (interact_data_get_type(values) != INTERACT_DATA_MAP)
        return;
    for (size_t i = 0; i < interact_data_count(values); i++) {
        const interact_data *value = interact_data_at(values, i);
        if (interact_data_bool(value)) {
            input_set_add(&reports->held, device, interact_data_key(value), reports->next - 1);
            continue;
        }
        input_set_remove(&reports->held, device, interact_data_key(value));
        if (interact_data_get_type(value) == INTERACT_DATA_BOOL)
            reports->after_release = reports->next;
    }
}

static void note_value(struct reports *reports, const char *device,
                       const struct report_value *value)
{
    struct input_member *held =
        input_set_add(&reports->held, device, value->input, reports->next - 1);
    if (held && value->type == VALUE_AXIS) {
        held->number = reports->next - 1;
        held->position = value->numbers[0];
    }
}

void reports_note_values(struct reports *reports, const struct report *report, bool is_added)
{
    for (size_t i = 0; i < report->count; i++) {
        const struct report_value *value = &report->values[i];
        if (value->type != VALUE_BUTTON && value->type != VALUE_AXIS)
            continue;
        if (value->type == VALUE_BUTTON && value->numbers[0] == 0)
            reports->after_release = reports->next;
        if (is_added && value->numbers[0] != 0)
            note_value(reports, report->device, value);
        else
            input_set_remove(&reports->held, report->device, value->input);
    }
}

void reports_forget_buttons(struct reports *reports, const interact_data *parameters)
{
    const char *device = data_text_of(parameters, "device");
    const interact_data *values = interact_data_get(parameters, "values");
    for (size_t i = 0; i < interact_data_count(values); i++)
        input_set_remove(&reports->held, device, interact_data_key(interact_data_at(values, i)));
}

void reports_take_answer(struct reports *reports)
{
    if (!reports_are_unanswered(reports))
        return;
    reports->answered++;
    if (reports->first < reports->answered)
        drop_first(reports);
}

/* A button has no position. */
static void write_held(struct writer *writer, const struct input_member *input)
{
    writer_begin_notification(writer, "device.set");
    writer_begin_map(writer, NULL);
    writer_text(writer, "device", input->device);
    writer_begin_map(writer, "values");
    if (input->position != 0)
        writer_number(writer, input->name, input->position);
    else
        writer_bool(writer, input->name, true);
    writer_end(writer);
    writer_end(writer);
}

void reports_write_held(struct reports *reports, const struct saved_calls *calls, double now,
                        struct writer *writer)
{
    drop_old(reports, now);
    reports->answered = reports->first;

    /*
     * Only a window's buttons are pressed again, because a window forwards every release. For
     * another device, the game may have sent no release while there was no daemon.
     */
    for (const struct input_member *input = reports->held.first; input; input = input->next) {
        if (input->number < reports->first && saved_calls_have_fallback(calls, input->device))
            write_held(writer, input);
    }
}

void reports_write_unanswered(const struct reports *reports, struct writer *writer)
{
    for (size_t offset = 0; offset < buffer_size(&reports->queue);) {
        size_t size = record_at(reports, offset).size;
        offset += sizeof(struct record);
        buffer_append(&writer->buffer, buffer_bytes(&reports->queue) + offset, size);
        offset += size;
    }
}

void reports_finish(struct reports *reports)
{
    buffer_finish(&reports->queue);
    input_set_clear(&reports->held);
}
