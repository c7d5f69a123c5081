#include "output_sheet.h"

#include "capture.h"
#include "chords.h"
#include "classes.h"
#include "devices.h"
#include "outputs.h"
#include "sheet.h"

enum {
    KEY_WIDTH = 42, /* pixels */
    KEY_GAP = 4,    /* as in style.css */
    CHOICES_IN_A_ROW = 4,
};

/*
 * The keys by their places, each shown with its label in the user's layout. After a colon comes a
 * key's width in keys, and after a second one a legend that is short enough to fit.
 */
static const char *const main_keys[] = {
    "esc :1 f1 f2 f3 f4 :0.5 f5 f6 f7 f8 :0.5 f9 f10 f11 f12 :0.3 sysrq:1:Prt scrolllock:1:Scr "
    "pause:1:Pse",
    "grave 1 2 3 4 5 6 7 8 9 0 minus equal backspace:2 :0.3 insert:1:Ins home pageup:1:PgUp",
    "tab:1.5 q w e r t y u i o p leftbrace rightbrace backslash:1.5 :0.3 delete:1:Del end "
    "pagedown:1:PgDn",
    "capslock:1.75 a s d f g h j k l semicolon apostrophe enter:2.25",
    "leftshift:2.25 z x c v b n m comma dot slash rightshift:2.75:Shift :1.3 up:1:↑",
    "leftctrl:1.25 leftmeta:1.25 leftalt:1.25 space:6.25 rightalt:1.25:Alt rightmeta:1.25:Super "
    "compose:1.25 rightctrl:1.25:Ctrl :0.3 left:1:← down:1:↓ right:1:→",
};

static const char mouse_outputs[] =
    "mouse/button/left mouse/button/right mouse/button/middle - "
    "mouse/button/back mouse/button/forward - - "
    "mouse/scroll.up mouse/scroll.down mouse/scroll.left mouse/scroll.right "
    "mouse/relative_move.up mouse/relative_move.down mouse/relative_move.left "
    "mouse/relative_move.right";

static const char pad_outputs[] =
    "a b x y shoulder_left shoulder_right trigger_left trigger_right "
    "dpad/up dpad/down dpad/left dpad/right "
    "thumbstick_left.up thumbstick_left.down thumbstick_left.left thumbstick_left.right "
    "thumbstick_right.up thumbstick_right.down thumbstick_right.left thumbstick_right.right "
    "thumbstick_left/click thumbstick_right/click select start guide - - -";

static struct {
    json_t *question; /* "title", "current" and "may_be_nothing" */
    json_t *class_name;
    json_t *modifiers;
    struct callback *on_outputs;
} picker;

static void answer(const json_t *outputs, const json_t *unused)
{
    sheet_close();
    callback_run(picker.on_outputs, outputs);
}

static void on_output(const json_t *key, const json_t *unused)
{
    json_t *outputs = pack("o", json_copy(picker.modifiers));
    if (!list_has(outputs, key))
        json_array_append(outputs, (json_t *)key);
    answer(outputs, NULL);
}

/* A capture calls either Ctrl key "ctrl", and the left one stands in for that. */
static void on_keys(const json_t *unused, const json_t *input)
{
    json_t *outputs = pack("o", json_copy(picker.modifiers));
    FOR_EACH (name, json_object_get(chord_read(member_text(input, "inputs")), "inputs")) {
        const json_t *key = find_input(CLASS_KEYBOARD, json_string_value(name));
        json_t *output = pack("s+", CLASS_KEYBOARD "/", member_text(key, "input"));
        if (key && !list_has(outputs, output))
            json_array_append(outputs, output);
    }
    answer(outputs, NULL);
}

static json_t *key_request(void)
{
    return pack("{sssssssOsb}", "title", member_text(picker.question, "title"), "class",
                CLASS_KEYBOARD, "type", "button", "scope", model_scope("game"), "remaps", false);
}

static void on_press_wanted(const json_t *data, const json_t *value)
{
    capture_input(key_request(), CALLBACK(on_keys, NULL));
}

static void on_list_wanted(const json_t *data, const json_t *value)
{
    choose_input(key_request(), CALLBACK(on_keys, NULL));
}

/* The focus starts on a key that the input has, or else on the space bar. */
static const char *style_of(const json_t *key)
{
    const json_t *current = json_object_get(picker.question, "current");
    if (list_has(current, key))
        return "chosen initial";
    const char *class_name =
        output_class(text_or(json_string_value(json_array_get(current, 0)), ""));
    bool is_space = strcmp(json_string_value(key), "keyboard/space") == 0;
    return is_space && g_strcmp0(class_name, CLASS_KEYBOARD) != 0 ? "initial" : "";
}

static void show_key(const char *description)
{
    g_auto(GStrv) words = g_strsplit(description, ":", 3);
    double keys = words[1] ? g_ascii_strtod(words[1], NULL) : 1;
    GtkWidget *widget;
    if (*words[0]) {
        const json_t *key = pack("s+", CLASS_KEYBOARD "/", words[0]);
        const char *legend = describe_input(CLASS_KEYBOARD, words[0]);
        if (words[1] && words[2])
            legend = words[2];
        widget = control_tile(words[0], output_title(json_string_value(key)),
                              format("key %s", style_of(key)), CALLBACK(on_output, key));
        view_label(legend, "grow centre");
        view_end();
    } else {
        widget = view_label("", "");
    }
    gtk_widget_set_size_request(widget, (int)(keys * (KEY_WIDTH + KEY_GAP) + 0.5) - KEY_GAP, -1);
}

static void show_keyboard(void)
{
    view_column("keyboard", "keyboard centre");
    for (size_t row = 0; row < G_N_ELEMENTS(main_keys); row++) {
        view_row(format("%zu", row), "");
        FOR_EACH (key, split(main_keys[row], " "))
            show_key(json_string_value(key));
        view_end();
    }
    view_end();
}

/* A "-" leaves a gap. */
static void show_grid(const char *class_name, const char *outputs)
{
    const json_t *keys = split(outputs, " ");
    view_column(class_name, "choices");
    FOR_EACH (key, keys) {
        const char *name = json_string_value(key);
        if (key_index % CHOICES_IN_A_ROW == 0)
            view_row(NULL, "even");
        if (strcmp(name, "-") == 0)
            view_label("", "");
        else
            control_button(name, describe_outputs(pack("[O]", key)), NULL,
                           format("output %s", style_of(key)), CALLBACK(on_output, key));
        if (key_index % CHOICES_IN_A_ROW == CHOICES_IN_A_ROW - 1)
            view_end();
    }
    view_end();
}

static void on_modifier(const json_t *key, const json_t *unused)
{
    FOR_EACH (held, picker.modifiers) {
        if (json_equal(held, key)) {
            json_array_remove(picker.modifiers, held_index);
            return;
        }
    }
    json_array_append(picker.modifiers, (json_t *)key);
}

static void show_modifiers(void)
{
    view_label("Together with", "detail");
    FOR_EACH (name, split("leftctrl leftshift leftalt leftmeta", " ")) {
        const json_t *key = pack("s+", CLASS_KEYBOARD "/", json_string_value(name));
        const char *text = describe_outputs(pack("[O]", key));
        view_name(
            control_tab(text, "pill", list_has(picker.modifiers, key), CALLBACK(on_modifier, key)),
            format("Together with %s", text));
    }
}

static void on_class(const json_t *name, const json_t *unused)
{
    hold(&picker.class_name, name);
    if (strcmp(json_string_value(name), CLASS_GAMEPAD) == 0)
        json_array_clear(picker.modifiers);
}

static void show_classes(const char *chosen)
{
    static const char *const tabs[][2] = {
        {CLASS_KEYBOARD, "A key"}, {CLASS_MOUSE, "The mouse"}, {CLASS_GAMEPAD, "A pad's button"}};
    view_row(NULL, "classes");
    for (size_t i = 0; i < G_N_ELEMENTS(tabs); i++)
        control_tab(tabs[i][1], "flat pill", strcmp(tabs[i][0], chosen) == 0,
                    CALLBACK(on_class, pack("s", tabs[i][0])));
    view_label("", "grow");
    if (strcmp(chosen, CLASS_GAMEPAD) != 0)
        show_modifiers();
    view_end();
}

static void show(const json_t *data, const json_t *value)
{
    const char *chosen = json_string_value(picker.class_name);
    bool shows_keys = strcmp(chosen, CLASS_KEYBOARD) == 0;
    show_classes(chosen);
    view_column("outputs", "outputs");
    if (shows_keys)
        show_keyboard();
    else
        show_grid(chosen, strcmp(chosen, CLASS_MOUSE) == 0 ? mouse_outputs : pad_outputs);
    view_end();
    view_row(NULL, "actions");
    if (shows_keys) {
        control_button("press", "Press the key…", NULL, "suggested-action",
                       CALLBACK(on_press_wanted, NULL));
        control_button("list", "Other keys…", NULL, "", CALLBACK(on_list_wanted, NULL));
    }
    view_label("", "grow");
    if (flag_at(picker.question, "may_be_nothing"))
        control_button("nothing", "Nothing", NULL, "", CALLBACK(answer, pack("[]")));
    sheet_cancel_button();
    view_end();
}

/* Whoever changes what a pad's button does most often wants a key. */
static const char *first_class(const json_t *current)
{
    FOR_EACH (key, current) {
        if (g_strcmp0(output_class(json_string_value(key)), CLASS_MOUSE) == 0)
            return CLASS_MOUSE;
    }
    return CLASS_KEYBOARD;
}

void output_sheet_open(const char *title, const json_t *current, bool may_be_nothing,
                       struct callback on_outputs)
{
    hold(&picker.question,
         pack("{sssO*sb}", "title", title, "current", current, "may_be_nothing", may_be_nothing));
    hold(&picker.class_name, pack("s", first_class(current)));
    hold(&picker.modifiers, pack("[]"));
    callback_destroy(picker.on_outputs);
    picker.on_outputs = callback_copy(on_outputs);
    sheet_open((struct sheet){.title = title, .wide = true, .show = CALLBACK(show, NULL)});
}
