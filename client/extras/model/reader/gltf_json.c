#include "gltf_json.h"

json_t *gltf_item(const struct loader *loader, const char *list, const json_t *index)
{
    if (!json_is_integer(index))
        return NULL;
    return json_array_get(json_object_get(loader->gltf, list), (size_t)json_integer_value(index));
}

const char *gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    if (!text)
        return "";
    return text;
}

const char *gltf_name(const json_t *node)
{
    return gltf_text(node, "name");
}
