#include "starts.h"

#include "pictures.h"
#include "sheet.h"

static const struct start {
    const char *name;
    const char *title;
    const char *help; /* NULL if it is not offered for a game */
    const char *held; /* these two are pictures */
    const char *given;
} starts[] = {
    {"pad", "A pad as it is", "For a game that takes a pad. Any pad becomes an Xbox pad.", "pad",
     "pad"},
    {"keys", "A pad as keyboard and mouse",
     "For a game that knows no pads. The keys for walking are on the left stick, and the mouse on "
     "the right.",
     "pad", "keyboard"},
    {"keyboard", "A keyboard as a pad", "For a game that takes only pads.", "keyboard", "pad"},
    {"gyro", "Gyro aim",
     "A pad as it is, and turning it aims while you pull the left trigger. It takes a pad with a "
     "gyro.",
     "pad", "pad"},
    {"desktop", "A pad as a pointer", NULL, NULL, NULL},
};

static struct callback *answer;

const char *start_title(const char *start)
{
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (strcmp(starts[i].name, start) == 0)
            return starts[i].title;
    }
    return start;
}

static void on_chosen(const json_t *name, const json_t *unused)
{
    sheet_close();
    callback_run(answer, name);
}

static void show(const json_t *question, const json_t *unused)
{
    view_label("This is where its bindings start. You can change each of them later.",
               "detail centre wrap");
    view_column(NULL, "groups");
    for (const struct start *start = starts; start->help; start++) {
        control_tile(start->name, start->title,
                     text_is(question, "current", start->name) ? "start choice chosen initial"
                                                               : "start choice",
                     CALLBACK(on_chosen, pack("s", start->name)));
        picture_icon(start->held, "middle");
        view_label("→", "detail");
        picture_icon(start->given, "middle");
        view_column(NULL, "grow middle lines apart");
        view_label(start->title, "grow strong");
        view_label(start->help, "detail wrap");
        view_end();
        view_end();
    }
    view_end();
    if (json_object_get(question, "footnote"))
        view_label(member_text(question, "footnote"), "detail centre wrap");
    sheet_cancel_button();
}

void choose_start(const char *game_name, const char *current, const char *footnote,
                  struct callback on_start)
{
    callback_destroy(answer);
    answer = callback_copy(on_start);
    sheet_open((struct sheet){
        .title = format("How do you want to play %s?", game_name),
        .show = CALLBACK(show, pack("{ss*ss*}", "current", current, "footnote", footnote)),
    });
}
