#include "test.h"

#include "frame.h"
#include "reader.h"
#include "utf8.h"
#include "writer.h"

/* Packs with msgpack-c itself, so every format that it knows comes up. */
static void pack_random(msgpack_packer *packer, uint64_t *seed, int depth)
{
    static const char filler[70000];
    static const size_t sizes[] = {0, 1, 2, 4, 8, 16, 31, 32, 255, 256, sizeof filler};
    size_t size = sizes[random_below(seed, sizeof sizes / sizeof sizes[0])];
    size_t count = random_below(seed, depth < 2 ? 20 : 3);
    switch (depth == 0 ? 7 : random_below(seed, depth < 6 ? 9 : 7)) {
    case 0:
        msgpack_pack_nil(packer);
        break;
    case 1:
        msgpack_pack_int64(packer,
                           (int64_t)random_below(seed, UINT64_MAX) >> random_below(seed, 64));
        break;
    case 2:
        msgpack_pack_float(packer, 1.5F);
        break;
    case 3:
        msgpack_pack_double(packer, 1.5);
        break;
    case 4:
        msgpack_pack_str_with_body(packer, filler, size);
        break;
    case 5:
        msgpack_pack_bin_with_body(packer, filler, size);
        break;
    case 6:
        msgpack_pack_ext_with_body(packer, filler, size, 1);
        break;
    case 7:
        msgpack_pack_array(packer, count);
        for (size_t i = 0; i < count; i++)
            pack_random(packer, seed, depth + 1);
        break;
    default:
        msgpack_pack_map(packer, count);
        for (size_t i = 0; i < 2 * count; i++)
            pack_random(packer, seed, depth + 1);
    }
}

static void a_frame_ends_where_msgpack_ended_it_however_it_arrives(void **state)
{
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        msgpack_sbuffer bytes = {0};
        msgpack_packer packer = {&bytes, msgpack_sbuffer_write};
        pack_random(&packer, &seed, 0);
        size_t size = bytes.size;
        msgpack_pack_nil(&packer);

        struct frame frame = {0};
        for (size_t arrived = 0; arrived < size; arrived += 1 + random_below(&seed, 40))
            assert_int_equal(frame_scan(&frame, bytes.data, arrived), FRAME_PARTIAL);
        assert_int_equal(frame_scan(&frame, bytes.data, bytes.size), FRAME_COMPLETE);
        assert_int_equal(frame.size, size);
        msgpack_sbuffer_destroy(&bytes);
    }
}

static void nesting_is_refused_just_past_the_limit(void **state)
{
    char bytes[PROTOCOL_MAX_NESTING + 2] = {0};
    memset(bytes, 0x91, PROTOCOL_MAX_NESTING + 1);
    assert_int_equal(frame_scan(&(struct frame){0}, bytes + 1, sizeof bytes - 1), FRAME_COMPLETE);
    assert_int_equal(frame_scan(&(struct frame){0}, bytes, sizeof bytes), FRAME_TOO_DEEP);
}

static void a_size_is_refused_from_its_header_alone(void **state)
{
    /* The headers take 6 bytes of the 64 MiB. */
    assert_int_equal(frame_scan(&(struct frame){0}, "\x91\xdb\x03\xff\xff\xfa", 6), FRAME_PARTIAL);
    assert_int_equal(frame_scan(&(struct frame){0}, "\x91\xdb\x03\xff\xff\xfb", 6),
                     FRAME_TOO_LARGE);
    assert_int_equal(frame_scan(&(struct frame){0}, "\xdd\x01\x00\x00\x01", 5),
                     FRAME_TOO_MANY_VALUES);
}

static void only_well_formed_utf8_passes(void **state)
{
    static const char *const good[] = {"a", "\xc3\xa9", "\xe2\x82\xac", "\xf4\x8f\xbf\xbf"};
    static const char *const bad[] = {"\x80",         "\xc0\xaf",         "\xe2\x82",
                                      "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe0\x9f\xbf"};
    for (size_t i = 0; i < sizeof good / sizeof good[0]; i++)
        assert_int_equal(utf8_valid_length(good[i], strlen(good[i])), strlen(good[i]));
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++)
        assert_int_equal(utf8_valid_length(bad[i], strlen(bad[i])), 0);
}

static void every_type_survives_the_wire(void **state)
{
    static const union value values[] = {
        [VALUE_BUTTON] = {{1}},
        [VALUE_AXIS] = {{-0.25}},
        [VALUE_VEC2] = {{0.1, -1}},
        [VALUE_VEC3] = {{1, 2, 3}},
        [VALUE_DELTA] = {{7}},
        [VALUE_DELTA2] = {{-3, 4}},
        [VALUE_POSE] = {{1, 2, 3, 0, 0, 0, 1}},
        [VALUE_INTEGER] = {.integer = INT64_MIN},
        [VALUE_TEXT] = {.text = "caf\xc3\xa9"},
    };
    struct writer writer = {0};
    writer_begin_notification(&writer, "changes");
    writer_begin_map(&writer, NULL);
    for (enum value_type type = 0; type <= VALUE_TEXT; type++)
        writer_value(&writer, value_type_names[type], type, &values[type]);
    writer_end(&writer);

    msgpack_zone zone;
    msgpack_zone_init(&zone, 1024);
    struct message message;
    assert_null(
        message_read(buffer_bytes(&writer.buffer), buffer_size(&writer.buffer), &zone, &message));
    for (enum value_type type = 0; type <= VALUE_TEXT; type++) {
        union value value;
        assert_true(object_to_value(object_get(&message.parameters, value_type_names[type]), type,
                                    &zone, &value));
        assert_true(value_equal(type, &value, &values[type]));
        assert_false(value_at_rest(type, &value));
    }
    msgpack_zone_destroy(&zone);
    buffer_finish(&writer.buffer);
}

static void a_buffer_is_a_queue(void **state)
{
    uint64_t seed = 2;
    struct buffer buffer = {0};
    unsigned char written = 0;
    unsigned char read = 0;
    for (int round = 0; round < 2000; round++) {
        for (size_t count = random_below(&seed, 900); count > 0; count--, written++)
            buffer_append(&buffer, &written, 1);
        size_t count = random_below(&seed, buffer_size(&buffer) + 1);
        for (size_t i = 0; i < count; i++, read++)
            assert_int_equal((unsigned char)buffer_bytes(&buffer)[i], read);
        buffer_consume(&buffer, count);
    }
    assert_true(buffer.capacity <= 16384);
    buffer_finish(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_ends_where_msgpack_ended_it_however_it_arrives),
        cmocka_unit_test(nesting_is_refused_just_past_the_limit),
        cmocka_unit_test(a_size_is_refused_from_its_header_alone),
        cmocka_unit_test(only_well_formed_utf8_passes),
        cmocka_unit_test(every_type_survives_the_wire),
        cmocka_unit_test(a_buffer_is_a_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
