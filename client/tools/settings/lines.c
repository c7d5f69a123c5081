#include "lines.h"

#include "chords.h"
#include "classes.h"
#include "model.h"
#include "output_names.h"
#include "scope.h"

static const char IN[] = " in ";

const char *section_in_mode(const char *head, const char *mode)
{
    if (!mode)
        return head;
    return format("%s%s%s", head, IN, mode);
}

json_t *make_line(const char *section, const char *key)
{
    return pack("{ssss}", "class", section, "action", key);
}

json_t *make_mode_line(const char *mode, const char *class_name)
{
    return merged(make_line(SECTION_MODES, mode), pack("{ss}", "source", class_name));
}

static json_t *listed(const char *list)
{
    return json_object_get(model_get("game"), list);
}

json_t *all_bindings(void)
{
    json_t *all = pack("[]");
    json_array_extend(all, listed("bindings"));
    json_array_extend(all, listed("commands"));
    return all;
}

static const json_t *find_line(const char *list, const json_t *line)
{
    FOR_EACH (item, listed(list)) {
        if (lines_are_same(item, line))
            return item;
    }
    return NULL;
}

static const json_t *mode_binding(const char *name)
{
    const json_t *mode = find_by(listed("modes"), "name", name);
    if (!mode)
        return NULL;
    json_t *chords = pack("[]");
    FOR_EACH (slot, json_object_get(mode, "slots"))
        json_array_append(chords, pack("s", chord_of_slot(slot)));
    json_t *binding = merged(mode, make_line(SECTION_MODES, name));
    json_object_set(binding, "inputs", pack("s", join(chords, ", ")));
    return binding;
}

const json_t *line_binding(const json_t *line)
{
    if (text_is(line, "class", SECTION_MODES))
        return mode_binding(member_text(line, "action"));
    const json_t *binding = find_line("bindings", line);
    if (binding)
        return binding;
    return find_line("commands", line);
}

json_t *binding_chords(const json_t *binding)
{
    return split(member_text(binding, "inputs"), ",");
}

bool binding_offers_gyro(const json_t *binding)
{
    const json_t *chords = binding_chords(binding);
    FOR_EACH (chord, chords) {
        if (!chord_is_gyro(line_class(binding), json_string_value(chord)))
            return false;
    }
    return json_array_size(chords) > 0 && !flag_at(binding, "custom");
}

json_t *line_chords(const json_t *line)
{
    return binding_chords(line_binding(line));
}

static const char *action_name(const json_t *line)
{
    const char *key = member_text(line, "action");
    return format("%.*s", (int)strcspn(key, "."), key);
}

/* Returns "" for a whole action. */
static const char *part_name(const json_t *line)
{
    const char *dot = strchr(member_text(line, "action"), '.');
    if (!dot)
        return "";
    return dot + 1;
}

bool line_is_of_action(const json_t *line)
{
    if (text_is(line, "class", SECTION_MODES) || text_is(line, "class", SECTION_MACROS))
        return false;
    return game_action(action_name(line)) != NULL;
}

/* "items" becomes "Items mode". */
static const char *own_title(const char *name, const char *noun)
{
    return format("%c%s %s", g_ascii_toupper(*name), name + (*name != '\0'), noun);
}

static const char *command_title(const json_t *line)
{
    const char *key = member_text(line, "action");
    if (text_is(line, "class", SECTION_MODES))
        return own_title(key, "mode");
    if (text_is(line, "class", SECTION_MACROS))
        return own_title(key, "macro");
    if (g_str_has_prefix(key, MACRO_PREFIX))
        return own_title(key + strlen(MACRO_PREFIX), "macro");
    if (g_str_has_prefix(key, PROFILE_PREFIX))
        return format("Switch to %s", key + strlen(PROFILE_PREFIX));
    if (g_str_has_prefix(key, GYRO_PREFIX))
        return format("Gyro %s", key + strlen(GYRO_PREFIX));
    return key;
}

const char *line_title(const json_t *line)
{
    if (!line_is_of_action(line))
        return command_title(line);
    const char *label = member_text(game_action(action_name(line)), "label");
    const char *class_name = output_class(action_name(line));
    if (class_name && strcmp(class_name, CLASS_GAMEPAD) != 0)
        label = output_title(action_name(line));
    if (!*part_name(line))
        return label;
    return format("%s %s", label, part_name(line));
}

const char *line_type(const json_t *line)
{
    const char *part = part_name(line);
    if (!*part && line_is_of_action(line))
        return member_text(game_action(action_name(line)), "type");
    if (strcmp(part, "x") == 0 || strcmp(part, "y") == 0)
        return "axis";
    return "button";
}

const char *line_class(const json_t *line)
{
    const char *section = member_text(line, "class");
    if (strcmp(section, SECTION_MODES) == 0)
        return NULL;
    return format("%.*s", (int)strcspn(section, " "), section);
}

const char *line_mode(const json_t *line)
{
    const char *in = strstr(member_text(line, "class"), IN);
    if (!in)
        return NULL;
    return in + strlen(IN);
}

json_t *line_whole(const json_t *line)
{
    return make_line(member_text(line, "class"), action_name(line));
}

bool lines_are_same(const json_t *a, const json_t *b)
{
    return text_is(a, "class", member_text(b, "class")) &&
           text_is(a, "action", member_text(b, "action"));
}

bool line_is_part_of(const json_t *part, const json_t *whole)
{
    return text_is(part, "class", member_text(whole, "class")) &&
           g_str_has_prefix(member_text(part, "action"),
                            format("%s.", member_text(whole, "action")));
}

const json_t *line_options(const json_t *line)
{
    return find_line("options", line);
}
