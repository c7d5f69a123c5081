#include "definitions.h"

#include "edits.h"
#include "model.h"
#include "navigation.h"
#include "sheet.h"
#include "status.h"
#include "text_sheet.h"

enum {
    LONGEST_NAME = 64
};

static const struct kind {
    const char *noun;
    const char *example;
    size_t limit; /* of the service */
} MODE = {"mode", "items", 16}, MACRO = {"macro", "combo", 64};

static json_t *opened;
static json_t *last_closed; /* whose button gets the focus back */
static bool is_shown;       /* the one that is open has been on the screen */
static struct callback *on_new_name;

static const struct kind *kind_of(const json_t *definition)
{
    if (text_is(definition, "class", SECTION_MODES))
        return &MODE;
    return &MACRO;
}

/* The lists of binding.list have the names of the sections. */
static const json_t *siblings_of(const json_t *definition)
{
    return json_object_get(model_get("game"), member_text(definition, "class"));
}

const json_t *definition_find(const json_t *definition)
{
    return find_by(siblings_of(definition), "name", member_text(definition, "action"));
}

/* Returns a definition like the other, with the name as a file takes it; or complains. */
static const json_t *with_name(const json_t *other, const json_t *typed)
{
    g_autofree char *name = g_strdelimit(g_ascii_strdown(json_string_value(typed), -1), " ", '-');
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    if (length == 0 || length > LONGEST_NAME || name[length] || *name == '-') {
        status_complain(format("A name has 1 to %d letters from a to z, digits, “-” and “_”, and "
                               "does not start with “-”.",
                               LONGEST_NAME));
        return NULL;
    }
    const json_t *definition = make_line(member_text(other, "class"), name);
    if (definition_find(definition)) {
        status_complain(format("There is already a %s called %s.", kind_of(other)->noun, name));
        return NULL;
    }
    status_say("");
    return definition;
}

static void ask_for_name(const json_t *definition, const char *button, handler *on_answer)
{
    const struct kind *kind = kind_of(definition);
    struct text_question question = {
        .title = format("Name the %s", kind->noun),
        .detail = format("A short word will do, such as “%s”.", kind->example),
        .field = "Name",
        .text = member_text(definition, "action"),
        .button = button,
    };
    text_sheet_open(question, CALLBACK(on_answer, definition));
}

static void on_first_name(const json_t *nameless, const json_t *typed)
{
    const json_t *definition = with_name(nameless, typed);
    if (!definition)
        return;
    sheet_close();
    callback_run(on_new_name, definition);
}

void definition_name_new(const char *section, struct callback on_named)
{
    const json_t *nameless = make_line(section, "");
    const struct kind *kind = kind_of(nameless);
    if (json_array_size(siblings_of(nameless)) >= kind->limit) {
        status_complain(format("A game can have %zu %ss at most.", kind->limit, kind->noun));
        return;
    }
    callback_destroy(on_new_name);
    on_new_name = callback_copy(on_named);
    ask_for_name(nameless, "Create", on_first_name);
}

static const char *macro_key(const json_t *definition)
{
    return format(MACRO_PREFIX "%s", member_text(definition, "action"));
}

static bool belongs_to(const json_t *line, const json_t *definition)
{
    if (lines_are_same(line, definition))
        return true;
    if (kind_of(definition) == &MODE)
        return text_is(definition, "action", line_mode(line));
    return text_is(line_whole(line), "action", macro_key(definition));
}

/* The definition comes first, since the other lines need it. Parts follow their whole actions. */
static json_t *lines_of(const json_t *definition, const char *listing)
{
    json_t *lines = pack("[]");
    json_t *parts = pack("[]");
    FOR_EACH (line, saved_lines(model_get(listing), model_scope(listing))) {
        if (lines_are_same(line, definition))
            json_array_insert(lines, 0, (json_t *)line);
        else if (belongs_to(line, definition))
            json_array_append(lines_are_same(line, line_whole(line)) ? lines : parts,
                              (json_t *)line);
    }
    json_array_extend(lines, parts);
    return lines;
}

static void add_renamed(json_t *lines, const json_t *line, const json_t *old, const json_t *new)
{
    const char *section = member_text(line, "class");
    const char *key = member_text(line, "action");
    if (lines_are_same(line, old))
        key = member_text(new, "action");
    else if (kind_of(old) == &MODE)
        section = section_in_mode(line_class(line), member_text(new, "action"));
    else
        key = format("%s%s", macro_key(new), key + strlen(macro_key(old)));
    lines_add(lines, section, key, member_text(line, "inputs"));
}

/*
 * Moves all lines of a definition to another name, or takes them away if `new` is NULL. The old
 * ones go last, so that a line which the service refuses loses nothing.
 */
static void replace(const char *title, const json_t *old, const json_t *new)
{
    static const char *const listings[] = {"common", "game"};
    enum edit_kind kind = EDIT_STEP;
    for (size_t i = 0; i < G_N_ELEMENTS(listings); i++) {
        const json_t *old_lines = lines_of(old, listings[i]);
        if (json_array_size(old_lines) == 0)
            continue;
        json_t *lines = pack("[]");
        FOR_EACH (line, old_lines) {
            if (new)
                add_renamed(lines, line, old, new);
        }
        FOR_EACH (line, old_lines)
            lines_add(lines, member_text(line, "class"), member_text(line, "action"), NULL);
        edit_lines(title, kind, model_scope(listings[i]), lines, NO_CALLBACK);
        kind = EDIT_FOLLOW_UP;
    }
}

static void on_other_name(const json_t *old, const json_t *typed)
{
    if (text_is(old, "action", json_string_value(typed))) {
        sheet_close();
        return;
    }
    const json_t *new = with_name(old, typed);
    if (!new)
        return;
    sheet_close();
    replace(format("%s is now %s", line_title(old), member_text(new, "action")), old, new);
    hold(&opened, merged(new, pack("{sO}", "before", old)));
}

static void on_rename(const json_t *definition, const json_t *unused)
{
    ask_for_name(definition, "Rename", on_other_name);
}

static void on_remove(const json_t *definition, const json_t *unused)
{
    replace(format("%s is removed", line_title(definition)), definition, NULL);
    definition_close();
}

void definition_open(const json_t *definition, const json_t *unused)
{
    hold(&opened, definition);
    hold(&last_closed, NULL);
    is_shown = false;
}

/* It stays open under its earlier name until a new one is saved, and if that is undone. */
const json_t *definition_opened(void)
{
    const json_t *definition = opened;
    while (definition && !definition_find(definition))
        definition = json_object_get(definition, "before");
    return definition;
}

bool definition_close(void)
{
    if (!definition_opened())
        return false;
    hold(&last_closed, definition_opened());
    hold(&opened, NULL);
    navigation_enter_page();
    return true;
}

void definition_forget(void)
{
    hold(&opened, NULL);
    hold(&last_closed, NULL);
}

static void on_back(const json_t *data, const json_t *value)
{
    definition_close();
}

void show_edit_button(const json_t *definition)
{
    control_button("edit", "Edit", format("Edit %s", line_title(definition)),
                   lines_are_same(definition, last_closed) ? "initial" : "",
                   CALLBACK(definition_open, definition));
}

static bool is_the_players_own(const json_t *definition)
{
    return json_array_size(lines_of(definition, "game")) > 0 ||
           json_array_size(lines_of(definition, "common")) > 0;
}

void show_definition_heading(const json_t *definition, const char *detail)
{
    const char *title = line_title(definition);
    if (!is_shown)
        navigation_enter_page();
    is_shown = true;
    view_row("definition", "heading-row");
    control_button("back", "Back", NULL, "initial", CALLBACK(on_back, NULL));
    view_column(NULL, "grow middle lines");
    view_label(title, "grow section");
    view_label(detail, "detail wrap");
    view_end();
    if (is_the_players_own(definition)) {
        control_button("rename", "Rename", format("Rename %s", title), "",
                       CALLBACK(on_rename, definition));
        control_button("remove", "Remove", format("Remove %s", title), "",
                       CALLBACK(on_remove, definition));
    }
    view_end();
}
