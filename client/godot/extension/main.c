/* The entry point of the extension, and the checking of what GDScript passes to it. */
#include <stdlib.h>
#include <string.h>

#include "data.h"
#include "functions.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const char CLASS_NAME[] = "InteractExtension";

/* Godot starts in several levels, and tells us of each. Nodes and scripts come with this one. */
enum {
    SCENE_LEVEL = 2
};

struct lifetime {
    int lowest_level;
    void *data;
    void (*start)(void *data, int level);
    void (*stop)(void *data, int level);
};

static enum variant_type type_of_letter(char letter)
{
    static const enum variant_type types[] = {
        ['a'] = TYPE_ARRAY, ['b'] = TYPE_BOOL, ['c'] = TYPE_CALLABLE, ['d'] = TYPE_DICTIONARY,
        ['f'] = TYPE_FLOAT, ['i'] = TYPE_INT,  ['s'] = TYPE_STRING,
    };
    return types[(unsigned char)letter];
}

/* Returns false if the value is of another type, or cannot be converted. */
static bool read_argument(const variant *value, enum variant_type type,
                          struct argument *out_argument)
{
    if (variant_type_of(value) != type)
        return false;
    switch (type) {
    case TYPE_BOOL:
        out_argument->flag = variant_bool(value);
        return true;
    case TYPE_INT:
        out_argument->integer = variant_int(value);
        return true;
    case TYPE_FLOAT:
        out_argument->number = variant_float(value);
        return true;
    case TYPE_STRING:
        out_argument->text = variant_text(value);
        return out_argument->text != NULL;
    case TYPE_DICTIONARY:
        out_argument->map = data_of_dictionary(value);
        return out_argument->map != NULL;
    default:
        out_argument->held = value;
        return true;
    }
}

static struct call_status read_arguments(const char *signature, const variant *const *values,
                                         int64_t count, struct argument *out_arguments)
{
    int32_t wanted = (int32_t)strlen(signature);
    if (count < wanted)
        return (struct call_status){.kind = CALL_TOO_FEW, .expected = wanted};
    if (count > wanted)
        return (struct call_status){.kind = CALL_TOO_MANY, .expected = wanted};
    for (int32_t i = 0; i < wanted; i++) {
        enum variant_type type = type_of_letter(signature[i]);
        if (!read_argument(values[i], type, &out_arguments[i]))
            return (struct call_status){CALL_BAD_ARGUMENT, i, (int32_t)type};
    }
    return (struct call_status){.kind = CALL_OK};
}

/* Without a session, a function that needs one does nothing, and gives null. */
static void call_function(void *data, void *object, const variant *const *values, int64_t count,
                          variant *out_result, struct call_status *out_status)
{
    const struct function *function = data;
    struct argument arguments[MAX_ARGUMENTS] = {0};
    *out_status = read_arguments(function->signature, values, count, arguments);
    if (out_status->kind == CALL_OK && (function->needs_no_client || functions_have_client())) {
        variant result = function->run(arguments);
        variant_move(out_result, &result);
    }
    for (size_t i = 0; i < MAX_ARGUMENTS; i++) {
        free(arguments[i].text);
        interact_data_destroy(arguments[i].map);
    }
}

static void start(void *data, int level)
{
    if (level != SCENE_LEVEL)
        return;
    godot_add_class(CLASS_NAME);
    for (const struct function *function = functions; function->name; function++)
        godot_add_method(CLASS_NAME, function->name, call_function, (void *)function);
}

static void stop(void *data, int level)
{
    if (level != SCENE_LEVEL)
        return;
    functions_finish();
    godot_remove_class(CLASS_NAME);
}

EXPORTED bool interact_godot_init(godot_lookup *lookup, void *library,
                                  struct lifetime *out_lifetime);

bool interact_godot_init(godot_lookup *lookup, void *library, struct lifetime *out_lifetime)
{
    *out_lifetime = (struct lifetime){.lowest_level = SCENE_LEVEL, .start = start, .stop = stop};
    return godot_load(lookup, library);
}
