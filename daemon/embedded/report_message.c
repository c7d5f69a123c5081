#include "report_message.h"

static msgpack_object text_object(const char *text)
{
    return (msgpack_object){MSGPACK_OBJECT_STR, {.str = string_from(text)}};
}

static msgpack_object number_object(double number)
{
    return (msgpack_object){MSGPACK_OBJECT_FLOAT64, {.f64 = number}};
}

static msgpack_object map_object(msgpack_object_kv *pairs, size_t count)
{
    return (msgpack_object){MSGPACK_OBJECT_MAP, {.map = {(uint32_t)count, pairs}}};
}

/* A list keeps its numbers in `room`. */
static msgpack_object value_object(const struct report_value *value, msgpack_object *room)
{
    if (value->type == VALUE_BUTTON)
        return (msgpack_object){MSGPACK_OBJECT_BOOLEAN, {.boolean = value->numbers[0] != 0}};
    uint32_t width = (uint32_t)value_width(value->type);
    if (width == 1)
        return number_object(value->numbers[0]);
    for (uint32_t i = 0; i < width; i++)
        room[i] = number_object(value->numbers[i]);
    return (msgpack_object){MSGPACK_OBJECT_ARRAY, {.array = {width, room}}};
}

void report_message_init(struct report_message *built, const struct report *report, double time)
{
    for (size_t i = 0; i < report->count; i++) {
        built->values[i].key = text_object(report->values[i].input);
        built->values[i].val = value_object(&report->values[i], built->numbers[i]);
    }
    msgpack_object_kv *parameters = built->parameters;
    size_t count = 0;
    parameters[count++] = (msgpack_object_kv){text_object("device"), text_object(report->device)};
    parameters[count++] =
        (msgpack_object_kv){text_object("values"), map_object(built->values, report->count)};
    if (time != 0)
        parameters[count++] = (msgpack_object_kv){text_object("time"), number_object(time)};
    built->message = (struct message){
        .kind = MESSAGE_NOTIFICATION,
        .method = string_from("device.set"),
        .parameters = map_object(parameters, count),
    };
}
