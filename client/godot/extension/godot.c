#include "godot.h"

#include <stdlib.h>
#include <string.h>

enum {
    METHOD_TAKES_ANY_ARGUMENTS = 16,
    METHOD_IS_STATIC = 32,
    PROPERTY_HOLDS_ANY_TYPE = 1 << 17,
};

struct class_info {
    bool is_virtual;
    bool is_abstract;
    bool is_exposed;
    bool is_runtime;
    void *unused[19]; /* an icon, the hooks of instances, and their data */
};

struct property_info {
    enum variant_type type;
    godot_string *name;
    godot_string *class_name;
    uint32_t hint;
    godot_string *hint_text;
    uint32_t usage;
};

struct method_info {
    godot_string *name;
    void *data;
    godot_method *call;
    void *typed_call;
    uint32_t flags;
    bool has_result;
    struct property_info *result;
    uint32_t result_metadata;
    uint32_t argument_count;
    void *arguments;
    void *arguments_metadata;
    uint32_t default_count;
    void *defaults;
};

typedef void wrapper(variant *out_variant, const void *value);
typedef void unwrapper(void *out_value, const variant *from);
typedef void destructor(void *value);

static void *this_library;

static struct {
    void (*add_class)(void *library, const godot_string *name, const godot_string *parent,
                      const struct class_info *info);
    void (*add_method)(void *library, const godot_string *class_name,
                       const struct method_info *info);
    void (*remove_class)(void *library, const godot_string *name);
    void (*make_name)(godot_string *out_name, const char *text);
    void (*make_string)(godot_string *out_string, const char *text);
    int64_t (*read_string)(const godot_string *string, char *out_text, int64_t size);
    uint8_t *(*byte_at)(void *bytes, int64_t index);
    wrapper *(*wrapper_for)(enum variant_type type);
    unwrapper *(*unwrapper_for)(enum variant_type type);
    destructor *(*destructor_for)(enum variant_type type);
    void (*construct)(enum variant_type type, variant *out_variant, const variant *const *arguments,
                      int32_t count, struct call_status *out_status);
    void (*copy)(variant *out_copy, const variant *value);
    void (*destroy)(variant *value);
    enum variant_type (*type_of)(const variant *value);
    void (*stringify)(const variant *value, godot_string *out_string);
    void (*call)(const variant *self, const godot_string *method, const variant *const *arguments,
                 int64_t count, variant *out_result, struct call_status *out_status);
} godot;

bool godot_load(godot_lookup *lookup, void *library)
{
    const struct {
        const char *name;
        void *pointer;
    } wanted[] = {
        {"classdb_register_extension_class5", &godot.add_class},
        {"classdb_register_extension_class_method", &godot.add_method},
        {"classdb_unregister_extension_class", &godot.remove_class},
        {"string_name_new_with_utf8_chars", &godot.make_name},
        {"string_new_with_utf8_chars", &godot.make_string},
        {"string_to_utf8_chars", &godot.read_string},
        {"packed_byte_array_operator_index", &godot.byte_at},
        {"get_variant_from_type_constructor", &godot.wrapper_for},
        {"get_variant_to_type_constructor", &godot.unwrapper_for},
        {"variant_get_ptr_destructor", &godot.destructor_for},
        {"variant_construct", &godot.construct},
        {"variant_new_copy", &godot.copy},
        {"variant_destroy", &godot.destroy},
        {"variant_get_type", &godot.type_of},
        {"variant_stringify", &godot.stringify},
        {"variant_call", &godot.call},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        godot_function *function = lookup(wanted[i].name);
        if (!function)
            return false;
        memcpy(wanted[i].pointer, &function, sizeof function);
    }
    this_library = library;
    return true;
}

static godot_string name_create(const char *text)
{
    godot_string name;
    godot.make_name(&name, text);
    return name;
}

static void name_destroy(godot_string *name)
{
    godot.destructor_for(TYPE_STRING_NAME)(name);
}

void godot_add_class(const char *name)
{
    godot_string child = name_create(name);
    godot_string parent = name_create("Object");
    struct class_info info = {.is_abstract = true, .is_exposed = true};
    godot.add_class(this_library, &child, &parent, &info);
    name_destroy(&parent);
    name_destroy(&child);
}

void godot_add_method(const char *class_name, const char *name, godot_method *method, void *data)
{
    godot_string owner = name_create(class_name);
    godot_string method_name = name_create(name);
    godot_string empty = {0};
    struct property_info result = {.name = &empty,
                                   .class_name = &empty,
                                   .hint_text = &empty,
                                   .usage = PROPERTY_HOLDS_ANY_TYPE};
    struct method_info info = {
        .name = &method_name,
        .data = data,
        .call = method,
        .flags = METHOD_IS_STATIC | METHOD_TAKES_ANY_ARGUMENTS,
        .has_result = true,
        .result = &result,
    };
    godot.add_method(this_library, &owner, &info);
    name_destroy(&method_name);
    name_destroy(&owner);
}

void godot_remove_class(const char *name)
{
    godot_string class_name = name_create(name);
    godot.remove_class(this_library, &class_name);
    name_destroy(&class_name);
}

static variant wrap(enum variant_type type, const void *value)
{
    variant wrapped;
    godot.wrapper_for(type)(&wrapped, value);
    return wrapped;
}

variant variant_of_bool(bool value)
{
    return wrap(TYPE_BOOL, &value);
}

variant variant_of_int(int64_t value)
{
    return wrap(TYPE_INT, &value);
}

variant variant_of_float(double value)
{
    return wrap(TYPE_FLOAT, &value);
}

variant variant_of_text(const char *text)
{
    godot_string string;
    godot.make_string(&string, text);
    variant wrapped = wrap(TYPE_STRING, &string);
    godot.destructor_for(TYPE_STRING)(&string);
    return wrapped;
}

variant variant_of_bytes(const uint8_t *bytes, int64_t count)
{
    variant sized = variant_empty(TYPE_BYTES);
    variant size = variant_of_int(count);
    variant_call(&sized, "resize", (const variant *[]){&size}, 1);
    if (array_size(&sized) == 0)
        return sized;

    uint64_t array[2];
    godot.unwrapper_for(TYPE_BYTES)(array, &sized);
    variant_destroy(&sized);
    memcpy(godot.byte_at(array, 0), bytes, (size_t)count);
    variant filled = wrap(TYPE_BYTES, array);
    godot.destructor_for(TYPE_BYTES)(array);
    return filled;
}

variant variant_empty(enum variant_type type)
{
    variant empty;
    struct call_status status;
    godot.construct(type, &empty, NULL, 0, &status);
    return empty;
}

variant variant_copy(const variant *value)
{
    variant copy;
    godot.copy(&copy, value);
    return copy;
}

void variant_destroy(variant *value)
{
    godot.destroy(value);
    *value = VARIANT_NULL;
}

void variant_move(variant *out_variant, variant *value)
{
    godot.copy(out_variant, value);
    variant_destroy(value);
}

enum variant_type variant_type_of(const variant *value)
{
    return godot.type_of(value);
}

bool variant_bool(const variant *value)
{
    bool unwrapped;
    godot.unwrapper_for(TYPE_BOOL)(&unwrapped, value);
    return unwrapped;
}

int64_t variant_int(const variant *value)
{
    int64_t unwrapped;
    godot.unwrapper_for(TYPE_INT)(&unwrapped, value);
    return unwrapped;
}

double variant_float(const variant *value)
{
    double unwrapped;
    godot.unwrapper_for(TYPE_FLOAT)(&unwrapped, value);
    return unwrapped;
}

char *variant_text(const variant *value)
{
    godot_string string = {0};
    godot.stringify(value, &string);
    int64_t length = godot.read_string(&string, NULL, 0);
    char *text = calloc((size_t)length + 1, 1);
    if (text)
        godot.read_string(&string, text, length);
    godot.destructor_for(TYPE_STRING)(&string);
    return text;
}

variant variant_call(const variant *self, const char *method, const variant *const *arguments,
                     int64_t count)
{
    godot_string name = name_create(method);
    variant result;
    struct call_status status;
    godot.call(self, &name, arguments, count, &result, &status);
    name_destroy(&name);
    return result;
}

void array_append(variant *array, variant value)
{
    variant_call(array, "append", (const variant *[]){&value}, 1);
    variant_destroy(&value);
}

void dictionary_set(variant *dictionary, const char *key, variant value)
{
    variant name = variant_of_text(key);
    variant_call(dictionary, "set", (const variant *[]){&name, &value}, 2);
    variant_destroy(&name);
    variant_destroy(&value);
}

int64_t array_size(const variant *array)
{
    variant size = variant_call(array, "size", NULL, 0);
    return variant_int(&size);
}

variant array_at(const variant *array, int64_t index)
{
    variant position = variant_of_int(index);
    return variant_call(array, "get", (const variant *[]){&position}, 1);
}
