#include "capture.h"

#include "classes.h"
#include "devices.h"
#include "sheet.h"
#include "status.h"

enum {
    SECONDS = 8,
    LINGER_MILLISECONDS = 400, /* in which the window gets the key that the service has heard */
    KEYCODE_OFFSET = 8,        /* from the kernel's codes to those of X and Wayland */
};

/*
 * A capture has a session of its own, with the game's remaps. Closing that ends the capture.
 */
static struct {
    json_t *request; /* NULL while there is no capture */
    struct link *link;
    struct callback *on_input;
    json_t *reply;
    int seconds_left; /* 0 until the service listens */
    unsigned timer;
} capture;

static void on_close(const json_t *unused, const json_t *value)
{
    link_close(&capture.link);
    g_clear_handle_id(&capture.timer, g_source_remove);
    g_clear_pointer(&capture.on_input, callback_destroy);
    hold(&capture.request, NULL);
    hold(&capture.reply, NULL);
}

static gboolean conclude(void *unused)
{
    capture.timer = 0;
    struct callback *on_input = g_steal_pointer(&capture.on_input);
    const json_t *reply = capture.reply;
    sheet_close();
    if (reply_problem(reply))
        status_complain(reply_problem(reply));
    else if (json_is_object(json_object_get(reply, "result")))
        callback_run(on_input, json_object_get(reply, "result"));
    else
        status_say("Nothing has changed.");
    callback_destroy(on_input);
    return G_SOURCE_REMOVE;
}

static void on_captured(const json_t *unused, const json_t *reply)
{
    hold(&capture.reply, reply);
    link_close(&capture.link);
    g_clear_handle_id(&capture.timer, g_source_remove);
    capture.timer = g_timeout_add(LINGER_MILLISECONDS, conclude, NULL);
    view_invalidate();
}

static gboolean count_down(void *unused)
{
    capture.seconds_left = MAX(capture.seconds_left - 1, 1);
    view_invalidate();
    return G_SOURCE_CONTINUE;
}

static void on_listening(const json_t *unused, const json_t *reply)
{
    capture.seconds_left = SECONDS;
    capture.timer = g_timeout_add(1000, count_down, NULL);
    view_invalidate();
}

static void on_list_wanted(const json_t *request, const json_t *unused)
{
    struct callback *on_input = g_steal_pointer(&capture.on_input);
    choose_input(request, *on_input);
    callback_destroy(on_input);
}

static const char *instruction(const json_t *request)
{
    bool wants_button = text_is(request, "type", "button");
    if (text_is(request, "class", CLASS_KEYBOARD))
        return "Press a key";
    if (text_is(request, "class", CLASS_MOUSE))
        return wants_button ? "Click, or turn the wheel" : "Move the mouse";
    if (type_width(member_text(request, "type")) == 2)
        return "Move a stick";
    if (wants_button)
        return "Press a button";
    return "Move an axis";
}

static const char *prompt_text(const json_t *request)
{
    const json_t *result = json_object_get(capture.reply, "result");
    if (json_is_object(result))
        return member_text(result, "prompt");
    if (capture.reply)
        return "Cancelled";
    if (capture.seconds_left == 0)
        return "One moment…";
    return instruction(request);
}

static void show(const json_t *request, const json_t *unused)
{
    bool has_heard = json_is_object(json_object_get(capture.reply, "result"));
    view_column(NULL, has_heard ? "prompt heard" : "prompt");
    view_label(prompt_text(request), "big centre wrap");
    view_end();

    view_label(format("To cancel, press Escape or wait %d s.",
                      capture.seconds_left ? capture.seconds_left : SECONDS),
               "detail centre wrap");
    if (capture_takes(CLASS_MOUSE))
        return;
    view_row(NULL, "even actions");
    control_button("list", "Choose from a list", NULL, "", CALLBACK(on_list_wanted, request));
    sheet_cancel_button();
    view_end();
}

static void add_window_device(const char *class_name)
{
    GdkDisplay *display = gdk_display_get_default();
    link_call(capture.link, "device.add",
              pack("{sssssbsb}", "device", format("window-%s", class_name), "class", class_name,
                   "fallback", true, "wayland",
                   strcmp(G_OBJECT_TYPE_NAME(display), "GdkWaylandDisplay") == 0),
              NO_CALLBACK);
}

void capture_input(const json_t *request, struct callback on_input)
{
    const char *class_name = json_string_value(json_object_get(request, "class"));
    if (type_width(member_text(request, "type")) == 0 ||
        (class_name && !class_has(class_name, "window") && !device_of_class(class_name))) {
        choose_input(request, on_input);
        return;
    }
    sheet_close();
    const char *problem;
    capture.link = link_open(NO_CALLBACK, &problem);
    if (!capture.link) {
        status_complain(problem);
        return;
    }
    hold(&capture.request, request);
    capture.on_input = callback_copy(on_input);
    capture.seconds_left = 0;
    link_open_session(capture.link, json_object_get(request, "scope"), "auto");
    add_window_device(CLASS_KEYBOARD);
    add_window_device(CLASS_MOUSE);
    link_call(capture.link, "binding.capture",
              pack("{ss*sssO*si}", "class", class_name, "type", member_text(request, "type"),
                   "remaps", json_object_get(request, "remaps"), "timeout", SECONDS),
              CALLBACK(on_captured, NULL));
    link_call(capture.link, "status", NULL, CALLBACK(on_listening, NULL));
    sheet_open((struct sheet){.title = member_text(request, "title"),
                              .show = CALLBACK(show, request),
                              .on_close = CALLBACK(on_close, NULL)});
}

void choose_input(const json_t *request, struct callback on_input)
{
    const char *class_name = member_text(request, "class");
    const json_t *choices =
        input_choices(class_name, json_string_value(json_object_get(request, "type")));
    FOR_EACH (choice, choices)
        json_object_set_new(json_object_get(choice, "value"), "class", json_string(class_name));
    sheet_choose(member_text(request, "title"), choices, NULL, on_input);
}

void capture_cancel(void)
{
    if (capture.link)
        on_captured(NULL, pack("{}"));
}

bool capture_takes(const char *class_name)
{
    if (!capture.request)
        return false;
    const char *wanted = member_text(capture.request, "class");
    if (!*wanted || strcmp(wanted, class_name) == 0)
        return true;
    /* A capture of the mouse hears keys too, since they can be its modifiers. */
    return strcmp(wanted, CLASS_MOUSE) == 0 && class_has(class_name, "window");
}

static void forward(const char *device, const char *input, const json_t *value)
{
    link_call(capture.link, "device.set",
              pack("{sss{sO}}", "device", device, "values", input, value), NO_CALLBACK);
}

void capture_forward_key(unsigned keycode, bool down)
{
    if (!capture.link)
        return;
    const json_t *keys = model_inputs(NULL, CLASS_KEYBOARD);
    FOR_EACH_MEMBER (name, keys) {
        if (integer_at(json_object_get(keys, name), "code") + KEYCODE_OFFSET == (int)keycode)
            forward("window-" CLASS_KEYBOARD, name, json_boolean(down));
    }
}

void capture_forward_mouse(const char *input, const json_t *value)
{
    forward("window-" CLASS_MOUSE, input, value);
}
