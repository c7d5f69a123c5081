#include "press_sheet.h"

#include <math.h>

#include "chords.h"
#include "rebind.h"
#include "sheet.h"

static const double USUAL_WINDOW = 0.05; /* seconds, in which inputs count as pressed together */

static json_t *draft; /* the chord as it would be saved */

static void on_change(const json_t *members, const json_t *unused)
{
    hold(&draft, merged(draft, members));
}

static void on_press(const json_t *word, const json_t *unused)
{
    if (!text_is(draft, "press", json_string_value(word)))
        on_change(pack("{sOsf}", "press", word, "seconds", 0.0), NULL);
}

/* The usual time is left out of the line. */
static void on_time(const json_t *time, const json_t *text)
{
    double seconds = g_ascii_strtod(json_string_value(text), NULL);
    if (seconds == number_at(time, "usual"))
        seconds = 0;
    on_change(pack("{sf}", member_text(time, "key"), seconds), NULL);
}

static void on_toggle(const json_t *unused, const json_t *on)
{
    on_change(pack("{sb}", "toggle", strcmp(json_string_value(on), "yes") == 0), NULL);
}

static void on_save(const json_t *line, const json_t *unused)
{
    const char *chord = chord_write(draft);
    sheet_close();
    if (!text_is(line, "chord", chord))
        rebind_to(line, chord);
}

static void show_time(const char *label, const char *key, double usual, struct scale scale)
{
    double seconds = number_at(draft, key);
    if (seconds == 0)
        seconds = usual;
    scale.lowest = fmin(scale.step, seconds);
    scale.highest = fmax(scale.highest, seconds);
    scale.factor = 1;
    scale.unit = " s";
    view_row(label, "line");
    view_label(label, "grow");
    control_slider(label, &scale, seconds,
                   CALLBACK(on_time, pack("{sssf}", "key", key, "usual", usual)));
    view_end();
}

static void show_presses(void)
{
    const struct press *chosen = chord_press(draft);
    view_row("presses", "classes centre");
    for (const struct press *press = presses; press < presses + PRESS_COUNT; press++)
        control_tab(press->label, press == chosen ? "flat pill initial" : "flat pill",
                    press == chosen, CALLBACK(on_press, pack("s", press->word)));
    view_end();
    view_label(chosen->help, "detail centre wrap");
}

static void show_order(void)
{
    bool together = flag_at(draft, "together");
    view_row("order", "classes centre");
    control_tab("Hold one, then press", "flat pill", !together,
                CALLBACK(on_change, pack("{sb}", "together", false)));
    control_tab("Pressed together", "flat pill", together,
                CALLBACK(on_change, pack("{sb}", "together", true)));
    view_end();
}

static void show(const json_t *line, const json_t *unused)
{
    const struct press *press = chord_press(draft);
    view_label(describe_chord(line_class(line), chord_write(draft)), "big centre wrap");
    show_presses();
    if (json_array_size(json_object_get(draft, "inputs")) > 1)
        show_order();
    view_column(NULL, "card");
    if (press->time_label)
        show_time(press->time_label, "seconds", press->seconds,
                  (struct scale){.highest = press->longest, .step = 0.05});
    if (flag_at(draft, "together"))
        show_time("All down within", "window", USUAL_WINDOW,
                  (struct scale){.highest = 0.3, .step = 0.01});
    view_row("toggle", "line");
    view_caption("Toggle", "It stays on until you do the same again.");
    control_switch("Toggle", flag_at(draft, "toggle"), CALLBACK(on_toggle, NULL));
    view_end();
    view_end();
    view_row(NULL, "even actions");
    control_button("save", "Save", NULL, "suggested-action", CALLBACK(on_save, line));
    sheet_cancel_button();
    view_end();
}

void press_sheet_open(const json_t *line, const json_t *unused)
{
    hold(&draft, chord_read(member_text(line, "chord")));
    sheet_open((struct sheet){.title = line_title(line), .show = CALLBACK(show, line)});
}
