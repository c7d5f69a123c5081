#include "data.h"

#include "checked.h"

static GPtrArray *temporaries;

static void release(void *value)
{
    json_decref(value);
}

static gboolean release_all(void *unused)
{
    g_ptr_array_unref(g_steal_pointer(&temporaries));
    return G_SOURCE_REMOVE;
}

static json_t *release_later(json_t *value)
{
    if (!temporaries) {
        temporaries = g_ptr_array_new_with_free_func(release);
        g_idle_add_full(G_PRIORITY_HIGH, release_all, NULL, NULL);
    }
    g_ptr_array_add(temporaries, value);
    return value;
}

const char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    g_autofree char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string_value(release_later(checked(json_string(valid))));
}

json_t *pack(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    json_t *value = json_vpack_ex(NULL, 0, pattern, arguments);
    va_end(arguments);
    return release_later(value);
}

json_t *merged(const json_t *object, const json_t *other)
{
    json_t *copy = pack("{}");
    json_object_update(copy, (json_t *)object);
    json_object_update(copy, (json_t *)other);
    return copy;
}

json_t *split(const char *text, const char *separator)
{
    g_auto(GStrv) pieces = g_strsplit(text, separator, 0);
    json_t *list = pack("[]");
    for (char **piece = pieces; *piece; piece++) {
        if (*g_strstrip(*piece))
            json_array_append_new(list, json_string(*piece));
    }
    return list;
}

const char *join(const json_t *texts, const char *separator)
{
    g_autoptr(GString) joined = g_string_new("");
    FOR_EACH (text, texts) {
        if (text_index > 0)
            g_string_append(joined, separator);
        g_string_append_printf(joined, "%s", json_string_value(text));
    }
    return format("%s", joined->str);
}

void hold(json_t **place, const json_t *value)
{
    json_incref((json_t *)value);
    release_later(*place); /* the caller may still be looking at it */
    *place = (json_t *)value;
}

bool list_has(const json_t *list, const json_t *value)
{
    FOR_EACH (item, list) {
        if (json_equal(item, value))
            return true;
    }
    return false;
}

struct callback *callback_copy(struct callback callback)
{
    json_incref((json_t *)callback.data);
    return g_memdup2(&callback, sizeof callback);
}

void callback_destroy(void *callback)
{
    if (callback)
        release_later((json_t *)((struct callback *)callback)->data);
    g_free(callback);
}

void callback_run(const struct callback *callback, const json_t *value)
{
    if (callback && callback->run)
        callback->run(callback->data, value);
}
