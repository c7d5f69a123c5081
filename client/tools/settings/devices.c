#include "devices.h"

#include "classes.h"

enum {
    LEAST_SHOWN_PLAYERS = 4,
    LAST_LISTED_KEY = 194, /* F24; hundreds of keys of remote controls follow it */
    GUID_LENGTH = 32,
};

const json_t *device_by_id(const char *id)
{
    return find_by(model_get("devices"), "device", id);
}

const json_t *device_of_class(const char *class_name)
{
    FOR_EACH (device, model_get("devices")) {
        if (text_is(device, "class", class_name) && device_is_of(device, model_player()))
            return device;
    }
    return find_by(model_get("devices"), "class", class_name);
}

const char *device_name(const json_t *device)
{
    return nonempty_or(member_text(device, "name"), member_text(device, "device"));
}

bool device_is_of(const json_t *device, int player)
{
    if (player == 0)
        return integer_at(device, "player") == 0;
    return list_has(json_object_get(device, "players"), pack("i", player));
}

bool device_can_be_worked(const json_t *device, const char *type)
{
    if (!device)
        return false;
    const json_t *inputs = model_inputs(device, NULL);
    FOR_EACH_MEMBER (name, inputs) {
        const json_t *input = json_object_get(inputs, name);
        if (flag_at(input, "present") && !flag_at(input, "passive") &&
            (!type || text_is(input, "type", type)))
            return true;
    }
    return false;
}

const char *device_setting(const json_t *device, const char *key)
{
    return json_string_value(json_object_get(json_object_get(device, "settings"), key));
}

int shown_player_count(void)
{
    int count = MAX(LEAST_SHOWN_PLAYERS, model_player());
    FOR_EACH (slot, model_get("slots")) {
        if (!json_object_get(slot, "app") || json_array_size(json_object_get(slot, "devices")))
            count = MAX(count, integer_at(slot, "player"));
    }
    FOR_EACH (device, model_get("devices"))
        count = MAX(count, integer_at(device, "player"));
    return MIN(count, MODEL_PLAYERS);
}

int type_width(const char *type)
{
    if (g_strv_contains((const char *[]){"button", "axis", "delta", NULL}, type))
        return 1;
    if (g_strv_contains((const char *[]){"vec2", "delta2", NULL}, type))
        return 2;
    return 0;
}

bool input_is_in_pair(const json_t *inputs, const char *name)
{
    if (!g_str_has_suffix(name, "/x") && !g_str_has_suffix(name, "/y"))
        return false;
    const json_t *parent = json_object_get(inputs, format("%.*s", (int)strlen(name) - 2, name));
    return type_width(member_text(parent, "type")) == 2;
}

/* Returns what comes before the next slash, and moves past that. */
static const char *take_segment(const char **text)
{
    int length = (int)strcspn(*text, "/");
    const char *segment = format("%.*s", length, *text);
    *text += length + ((*text)[length] == '/');
    return segment;
}

/* One input as a file spells it. */
struct term {
    const json_t *input; /* NULL if there is no such thing */
    const char *half;    /* the member of the input that describes it */
    const char *unit;    /* the user's name for the device, or "" */
    bool is_either_side; /* it is "ctrl" or the like, and the input is the left of the two keys */
};

static struct term read_term(const char *class_name, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    const char *rest = lower + strspn(lower, "+- ");
    struct term term = {.half = "description", .unit = ""};
    if (*text == '+')
        term.half = "positive";
    else if (*text == '-')
        term.half = "negative";
    if (g_str_has_prefix(rest, "/dev/")) {
        rest += strlen("/dev/");
        class_name = take_segment(&rest);
        take_segment(&rest);
    } else if (!class_name) {
        class_name = take_segment(&rest);
    }
    if (class_has(class_name, "by_guid"))
        term.unit = take_segment(&rest);
    if (strlen(term.unit) == GUID_LENGTH)
        term.unit = "";
    const json_t *inputs = model_inputs(device_of_class(class_name), class_name);
    term.input = json_object_get(inputs, rest);
    term.is_either_side = !term.input && class_has(class_name, "keys");
    if (term.is_either_side)
        term.input = json_object_get(inputs, format("left%s", rest));
    return term;
}

const json_t *find_input(const char *class_name, const char *text)
{
    return read_term(class_name, text).input;
}

const char *describe_input(const char *class_name, const char *text)
{
    struct term term = read_term(class_name, text);
    if (!term.input)
        return text;
    if (!json_object_get(term.input, term.half))
        term.half = "description";
    const char *word = member_text(term.input, term.half);
    if (term.is_either_side && g_str_has_prefix(word, "Left "))
        return word + strlen("Left ");
    if (*term.unit)
        return format("%s %s", term.unit, word);
    return word;
}

const char *input_picture(const char *class_name, const char *text)
{
    struct term term = read_term(class_name, text);
    const char *of_half = member_text(term.input, format("%s_picture", term.half));
    return nonempty_or(of_half, member_text(term.input, "picture"));
}

static void add_choice(json_t *choices, const json_t *input, const char *half, const char *inputs,
                       const char *type)
{
    json_array_append(choices, pack("{sss{ssss}}", "label", member_text(input, half), "value",
                                    "inputs", inputs, "type", type));
}

/* Single characters come first, and F2 before F10. */
static int compare_keys(const void *a, const void *b)
{
    const char *first = member_text(*(json_t *const *)a, "label");
    const char *second = member_text(*(json_t *const *)b, "label");
    int order = (g_utf8_strlen(first, -1) > 1) - (g_utf8_strlen(second, -1) > 1);
    if (order == 0)
        order = !g_ascii_isalnum(*first) - !g_ascii_isalnum(*second);
    if (order == 0)
        order = strverscmp(first, second);
    return order;
}

static json_t *sort_keys(const json_t *choices)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH (choice, choices)
        g_ptr_array_add(keys, (json_t *)choice);
    g_ptr_array_sort(keys, compare_keys);
    json_t *sorted = pack("[]");
    for (unsigned i = 0; i < keys->len; i++)
        json_array_append(sorted, keys->pdata[i]);
    return sorted;
}

/* Whether an input of one type can be bound to an action of another. NULL takes any. */
static bool type_fits(const char *input_type, const char *action_type)
{
    if (!action_type || strcmp(action_type, input_type) == 0)
        return true;
    return type_width(action_type) > 0 && type_width(action_type) == type_width(input_type);
}

json_t *input_choices(const char *class_name, const char *type)
{
    const json_t *device = device_of_class(class_name);
    const json_t *inputs = model_inputs(device, class_name);
    const char *unit = nonempty_or(member_text(device, "alias"), member_text(device, "guid"));
    bool by_guid = class_has(class_name, "by_guid");
    bool wants_button = !type || strcmp(type, "button") == 0;
    json_t *choices = pack("[]");
    FOR_EACH_MEMBER (name, inputs) {
        const json_t *input = json_object_get(inputs, name);
        const char *own = member_text(input, "type");
        if (!type_fits(own, type) || integer_at(input, "code") > LAST_LISTED_KEY ||
            (by_guid && !flag_at(input, "present")))
            continue;
        /* Nobody presses a button with one axis of the gyro, or of the touchpad as a stick. */
        if (wants_button && flag_at(input, "passive") && input_is_in_pair(inputs, name))
            continue;
        const char *path = name;
        if (by_guid)
            path = format("%s/%s", unit, name);
        bool has_halves = json_object_get(input, "positive");
        if (!has_halves)
            add_choice(choices, input, "description", path, type_width(own) == 1 ? "button" : own);
        else if (!wants_button || (!type && !input_is_in_pair(inputs, name)))
            add_choice(choices, input, "description", path, own);
        if (has_halves && wants_button) {
            add_choice(choices, input, "negative", format("-%s", path), "button");
            add_choice(choices, input, "positive", format("+%s", path), "button");
        }
    }
    if (class_has(class_name, "keys"))
        return sort_keys(choices);
    return choices;
}
