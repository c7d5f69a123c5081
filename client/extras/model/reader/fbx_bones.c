/*
 * A binary file is a tree of records. Each has three numbers (where it ends, how many values it
 * has, and their size), a name, its values, and then its children. Reading stops at the first thing
 * that does not fit, since assimp has judged the file already.
 */
#include "fbx_bones.h"

#include <math.h>
#include <string.h>

static const char MAGIC[] = "Kaydara FBX Binary";

enum {
    VERSION_OFFSET = 23,
    WIDE_VERSION = 7500, /* from which a record's numbers have 8 bytes, and not 4 */
};

struct span {
    const char *start;
    const char *end;
};

struct file {
    const char *bytes;
    size_t number_size;
};

struct record {
    struct span name;
    struct span values;
    struct span children;
};

static size_t size_of(struct span span)
{
    return (size_t)(span.end - span.start);
}

static bool span_is(struct span span, const char *text)
{
    return size_of(span) == strlen(text) && memcmp(span.start, text, strlen(text)) == 0;
}

/* These four take from the front of `rest`, and return false if that is too short. */
static bool take_bytes(struct span *rest, uint64_t size, struct span *out_taken)
{
    if (size > size_of(*rest))
        return false;
    *out_taken = (struct span){rest->start, rest->start + size};
    rest->start += size;
    return true;
}

static bool take_number(struct span *rest, size_t size, uint64_t *out_number)
{
    struct span bytes;
    if (!take_bytes(rest, size, &bytes))
        return false;
    *out_number = 0;
    for (size_t i = 0; i < size; i++)
        *out_number |= (uint64_t)(unsigned char)bytes.start[i] << 8 * i;
    return true;
}

static bool take_string(struct span *rest, struct span *out_string)
{
    uint64_t type;
    uint64_t length;
    return take_number(rest, 1, &type) && type == 'S' && take_number(rest, 4, &length) &&
           take_bytes(rest, length, out_string);
}

static bool take_record(const struct file *file, struct span *rest, struct record *out_record)
{
    uint64_t numbers[3];
    uint64_t name_size;
    for (size_t i = 0; i < 3; i++) {
        if (!take_number(rest, file->number_size, &numbers[i]))
            return false;
    }
    if (!take_number(rest, 1, &name_size) || !take_bytes(rest, name_size, &out_record->name) ||
        !take_bytes(rest, numbers[2], &out_record->values))
        return false;
    uint64_t offset = (uint64_t)(rest->start - file->bytes);
    return numbers[0] >= offset && take_bytes(rest, numbers[0] - offset, &out_record->children);
}

static bool take_named(const struct file *file, struct span *rest, const char *name,
                       struct record *out_record)
{
    while (take_record(file, rest, out_record)) {
        if (span_is(out_record->name, name))
            return true;
    }
    return false;
}

/* Gives null for a value that is neither a string nor a finite number. */
static json_t *value_to_json(struct span value)
{
    struct span string;
    if (take_string(&(struct span){value.start, value.end}, &string))
        return json_stringn_nocheck(string.start, size_of(string));
    uint64_t type = 0;
    uint64_t bits;
    take_number(&value, 1, &type);
    if (type == 'I' && take_number(&value, sizeof(int32_t), &bits))
        return json_integer((int32_t)bits);
    double real = NAN;
    if (type == 'D' && take_number(&value, sizeof real, &bits))
        memcpy(&real, &bits, sizeof real);
    return isfinite(real) ? json_real(real) : json_null();
}

/* A property is its name, two names of its type, its flags, and its value. */
static json_t *read_properties(const struct file *file, struct span attribute)
{
    json_t *properties = json_object();
    struct record list;
    if (!take_named(file, &attribute, "Properties70", &list))
        return properties;
    for (struct record entry; take_named(file, &list.children, "P", &entry);) {
        struct span strings[4];
        size_t count = 0;
        while (count < 4 && take_string(&entry.values, &strings[count]))
            count++;
        if (count == 4)
            json_object_setn_new_nocheck(properties, strings[0].start, size_of(strings[0]),
                                         value_to_json(entry.values));
    }
    return properties;
}

/* An attribute's values are an id, its bone's name with a NUL and more after it, and its kind. */
static bool take_bone_name(struct span values, struct span *out_name)
{
    struct span id;
    struct span kind;
    if (!take_bytes(&values, 1 + sizeof(int64_t), &id) || !take_string(&values, out_name) ||
        !take_string(&values, &kind))
        return false;
    out_name->end = out_name->start + strnlen(out_name->start, size_of(*out_name));
    return span_is(kind, "LimbNode");
}

/* Fills a map from each name to the properties of the bones that have it, in the file's order. */
static bool list_bones(const struct file *file, struct span rest, json_t *bones)
{
    struct record objects;
    if (!take_named(file, &rest, "Objects", &objects))
        return true;
    for (struct record record; take_named(file, &objects.children, "NodeAttribute", &record);) {
        struct span name;
        if (!take_bone_name(record.values, &name))
            continue;
        if (!json_object_getn(bones, name.start, size_of(name)))
            json_object_setn_new_nocheck(bones, name.start, size_of(name), json_array());
        json_t *namesakes = json_object_getn(bones, name.start, size_of(name));
        if (json_array_append_new(namesakes, read_properties(file, record.children)) != 0)
            return false;
    }
    return true;
}

/* It goes from the last source back, since an armature comes before a bone that shares its name. */
static bool hand_out(struct loader *loader, json_t *bones)
{
    for (size_t i = loader->source_count - 1; i > ROOT; i--) {
        const struct source *source = &loader->sources[i];
        json_t *namesakes = json_object_get(bones, source->name);
        size_t count = json_array_size(namesakes);
        if (count == 0 || source->meshes->mNumMeshes > 0)
            continue;
        if (json_object_update_missing(source->properties, json_array_get(namesakes, count - 1)))
            return false;
        json_array_remove(namesakes, count - 1);
    }
    return true;
}

bool fbx_bones_add_properties(struct loader *loader)
{
    struct span rest = {loader->bytes, loader->bytes + loader->size};
    struct span header;
    uint64_t version;
    if (strncmp(loader->bytes, MAGIC, strlen(MAGIC)) != 0 ||
        !take_bytes(&rest, VERSION_OFFSET, &header) || !take_number(&rest, 4, &version))
        return true;
    struct file file = {loader->bytes, version >= WIDE_VERSION ? 8 : 4};
    json_t *bones = json_object();
    bool is_added = bones && list_bones(&file, rest, bones) && hand_out(loader, bones);
    json_decref(bones);
    return is_added || loader_out_of_memory(loader);
}
