#include "layout_text.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "layout_motion.h"
#include "switches.h"
#include "text.h"
#include "text_stream.h"

enum {
    MAX_SILENCED_IN_LINE = 64,
};

struct page {
    struct text_stream *stream;
    const struct layout *layout;
    const struct switching *switching;
    const char *class_name;
    char heading[3 * WORD_SIZE]; /* of a section that has no line yet; else "" */
    size_t silencing_lines;      /* the most that any mode has */
};

static void begin_section(struct page *page, const char *name, int mode)
{
    snprintf(page->heading, sizeof page->heading, "%s%s%s", name, mode == BASE_MODE ? "" : " in ",
             page->layout->modes[mode].name);
}

static struct text_stream *begin_line(struct page *page)
{
    if (*page->heading)
        text_printf(page->stream, "\n[%s]\n", page->heading);
    *page->heading = '\0';
    return page->stream;
}

static void end_line(const struct page *page, const char *comment)
{
    if (*comment)
        text_printf(page->stream, "  ; %s", comment);
    text_put_char(page->stream, '\n');
}

static void write_input(const struct page *page, const char *input, bool with_class)
{
    int sign_length = (int)strspn(input, "+-");
    text_printf(page->stream, "%.*s", sign_length, input);
    if (with_class)
        text_printf(page->stream, "%s/", page->class_name);
    if (*page->layout->joystick)
        text_printf(page->stream, "%s/", page->layout->joystick);
    text_put(page->stream, input + sign_length);
}

static void write_press(const struct page *page, const struct press *press, bool with_class)
{
    static const char *const words[] = {"", " tap", " hold", " double", " release"};
    if (*press->modifier) {
        write_input(page, press->modifier, with_class);
        text_put(page->stream, " + ");
    }
    write_input(page, press->input, with_class);
    text_put(page->stream, words[press->kind]);
    if (press->kind != PRESS_PLAIN && press->seconds > 0)
        text_printf(page->stream, " %g", fmin(fmax(press->seconds, 0.01), 60));
    if (press->toggles)
        text_put(page->stream, " toggle");
}

static bool is_on_same_line(const struct layout_binding *a, const struct layout_binding *b)
{
    return a->press.mode == b->press.mode && strcmp(a->action, b->action) == 0;
}

/* Writes nothing unless the binding is the first of its line. */
static void write_binding_line(struct page *page, const struct layout_binding *first)
{
    const struct layout *layout = page->layout;
    for (const struct layout_binding *other = layout->bindings; other < first; other++) {
        if (is_on_same_line(first, other))
            return;
    }
    text_printf(begin_line(page), "%s = ", first->action);
    const struct layout_binding *end = layout->bindings + layout->binding_count;
    for (const struct layout_binding *other = first; other < end; other++) {
        if (!is_on_same_line(first, other))
            continue;
        if (other != first)
            text_put(page->stream, ", ");
        write_press(page, &other->press, false);
    }
    end_line(page, first->label);
}

static bool is_same_option(const struct layout_option *a, const struct layout_option *b)
{
    return strcmp(a->action, b->action) == 0 && strcmp(a->name, b->name) == 0;
}

static bool is_default(const struct layout_option *option)
{
    static const char *const defaults[][2] = {
        {"outer_zone", "1"},  {"curve", "1"},     {"sensitivity", "1"},
        {"threshold", "0.5"}, {"invert_x", "no"}, {"invert_y", "no"},
    };
    if (strcmp(option->name, "dead_zone") == 0)
        return strcmp(option->value, "0") == 0 && !starts_with(option->action, "mouse/");
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        if (strcmp(option->name, defaults[i][0]) == 0)
            return strcmp(option->value, defaults[i][1]) == 0;
    }
    return false;
}

/* A value that all modes agree on is written once, outside them. */
static bool is_written_in(const struct layout *layout, const struct layout_option *option, int mode)
{
    bool is_first = true;
    bool differs = false;
    for (size_t i = 0; i < layout->option_count; i++) {
        const struct layout_option *other = &layout->options[i];
        if (!is_same_option(option, other))
            continue;
        is_first &= other >= option;
        differs |= strcmp(other->value, option->value) != 0;
    }
    bool is_of_press = strcmp(option->name, "threshold") == 0 || strcmp(option->name, "turbo") == 0;
    if (differs)
        return option->mode == mode;
    if (!is_of_press && !layout_find_option(layout, BASE_MODE, option->action, option->name))
        return option->mode == mode && !is_default(option);
    return mode == BASE_MODE && is_first && !is_default(option);
}

static void write_options(struct page *page, int mode)
{
    const struct layout *layout = page->layout;
    for (size_t i = 0; i < layout->option_count; i++) {
        const struct layout_option *option = &layout->options[i];
        bool may_be_here = mode == BASE_MODE || mode == option->mode;
        if (*option->action && may_be_here && is_written_in(layout, option, mode))
            text_printf(begin_line(page), "%s.%s = %s\n", option->action, option->name,
                        option->value);
    }
}

static bool is_control(const char *input, const char *control)
{
    char own[WORD_SIZE];
    control_of(input, own);
    return strcmp(own, control) == 0;
}

/* True if the mode must not take the control for nothing, or has no need to. */
static bool has_use_for(const struct page *page, int mode, const char *control)
{
    const struct layout *layout = page->layout;
    const struct switching *switching = page->switching;
    for (size_t i = 0; i < layout->binding_count; i++) {
        const struct press *press = &layout->bindings[i].press;
        if (press->mode == mode && !*press->modifier && is_control(press->input, control))
            return true;
    }
    for (size_t i = 0; i < switching->input_count; i++) {
        const struct mode_input *input = &switching->inputs[i];
        if (input->target == mode && is_control(input->press.input, control))
            return true;
    }
    for (size_t i = 0; i < switching->spare_count; i++) {
        if (strcmp(switching->spares[i].name, control) == 0)
            return true;
    }
    return false;
}

static bool is_hidden(const struct layout_mode *mode, const char *control)
{
    for (const char *const *hidden = mode->hidden; hidden && *hidden; hidden++) {
        if (is_control(*hidden, control))
            return true;
    }
    return mode->parent == NO_MODE;
}

static bool is_first_use(const struct layout *layout, size_t index, const char *control)
{
    for (size_t i = 0; i < index; i++) {
        if (is_control(layout->bindings[i].press.input, control))
            return false;
    }
    return true;
}

/* A mode lets through what it does not name, so it binds the rest to a macro that does nothing. */
static void write_silenced(struct page *page, int mode)
{
    const struct layout *layout = page->layout;
    size_t count = 0;
    for (size_t i = 0; i < layout->binding_count; i++) {
        char control[WORD_SIZE];
        control_of(layout->bindings[i].press.input, control);
        if (!is_hidden(&layout->modes[mode], control) || !is_first_use(layout, i, control) ||
            has_use_for(page, mode, control))
            continue;
        size_t line = count / MAX_SILENCED_IN_LINE + 1;
        if (count % MAX_SILENCED_IN_LINE == 0)
            text_printf(begin_line(page), "%smacro/unbound-%zu = ", count > 0 ? "\n" : "", line);
        else
            text_put(page->stream, ", ");
        write_input(page, control, false);
        if (starts_with(control, "gyro") || starts_with(control, "flick_") ||
            strcmp(control, "touchpad/move") == 0)
            text_put(page->stream, "/x");
        if (line > page->silencing_lines)
            page->silencing_lines = line;
        count++;
    }
    if (count > 0)
        end_line(page, "");
}

static void write_remap(struct page *page, const char *target, const char *source,
                        const char *comment)
{
    begin_line(page);
    write_input(page, target, true);
    text_put(page->stream, " = ");
    write_input(page, source, true);
    end_line(page, comment);
}

/* The input of a spare stays itself where a mode gives it another meaning, or if it is an axis. */
static bool keeps_input(const struct page *page, const struct spare_button *spare, int mode)
{
    if (spare->mode == mode)
        return input_is_analog(spare->input);
    for (size_t i = 0; i < page->switching->spare_count; i++) {
        const struct spare_button *own = &page->switching->spares[i];
        if (own->mode == mode && strcmp(own->input, spare->input) == 0)
            return false;
    }
    return switching_is_undone(page->layout, spare, mode);
}

static void write_remaps(struct page *page, int mode)
{
    const struct spare_button *spares = page->switching->spares;
    begin_section(page, "remap", mode);
    for (size_t i = 0; i < page->switching->spare_count; i++) {
        if (spares[i].mode == mode)
            write_remap(page, spares[i].name, spares[i].input, "a spare button, for [modes]");
        bool is_due = keeps_input(page, &spares[i], mode);
        for (size_t j = 0; j < i && is_due; j++)
            is_due = strcmp(spares[j].input, spares[i].input) != 0 ||
                     !keeps_input(page, &spares[j], mode);
        if (is_due)
            write_remap(page, spares[i].input, spares[i].input, "");
    }
}

static void write_mode(struct page *page, int mode)
{
    const struct layout *layout = page->layout;
    begin_section(page, page->class_name, mode);
    for (size_t i = 0; i < layout->binding_count; i++) {
        if (layout->bindings[i].press.mode == mode)
            write_binding_line(page, &layout->bindings[i]);
    }
    if (mode != BASE_MODE)
        write_silenced(page, mode);
    write_options(page, mode);
    write_remaps(page, mode);
}

static void write_mode_lines(struct page *page)
{
    begin_section(page, "modes", BASE_MODE);
    for (int mode = 1; mode < page->layout->mode_count; mode++) {
        text_printf(begin_line(page), "%s =", page->layout->modes[mode].name);
        const char *separator = " ";
        for (size_t i = 0; i < page->switching->input_count; i++) {
            if (page->switching->inputs[i].target != mode)
                continue;
            text_put(page->stream, separator);
            write_press(page, &page->switching->inputs[i].press, true);
            separator = ", ";
        }
        end_line(page, "");
    }
}

static void write_macros(struct page *page)
{
    const struct layout *layout = page->layout;
    begin_section(page, "macros", BASE_MODE);
    for (size_t i = 0; i < layout->macro_count; i++)
        text_printf(begin_line(page), "m%zu = %s\n", i + 1, layout->macros[i].steps);
    for (size_t line = 1; line <= page->silencing_lines; line++)
        text_printf(begin_line(page), "unbound-%zu = wait 0.01\n", line);
    for (size_t i = 0; i < layout->binding_count; i++) {
        if (strcmp(layout->bindings[i].action, "macro/nothing") == 0) {
            text_put(begin_line(page), "nothing = wait 0.01\n");
            return;
        }
    }
}

static void write_settings(struct page *page)
{
    begin_section(page, "settings", BASE_MODE);
    for (size_t i = 0; i < page->layout->option_count; i++) {
        const struct layout_option *option = &page->layout->options[i];
        if (!*option->action)
            text_printf(begin_line(page), "%s = %s\n", option->name, option->value);
    }
}

char *layout_to_text(struct layout *layout)
{
    layout_settle_motion(layout);
    struct switching *switching = switching_create(layout);
    struct page page = {
        .stream = text_open(),
        .layout = layout,
        .switching = switching,
        .class_name = *layout->joystick ? "sdl-joystick" : "gamepad",
    };
    for (int mode = 0; mode < layout->mode_count; mode++)
        write_mode(&page, mode);
    write_mode_lines(&page);
    write_macros(&page);
    write_settings(&page);
    char *text = text_close(page.stream);
    free(switching);
    return text;
}
