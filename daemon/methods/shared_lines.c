#include "shared_lines.h"

#include "alloc.h"
#include "ascii.h"
#include "file_check.h"
#include "line_fit.h"
#include "service_settings.h"
#include "stock.h"
#include "text_stream.h"

enum {
    MAX_LEFT_OUT = 500,
    MAX_ROUNDS = 12, /* a check names only its first mistakes, and one may cause another */
};

#define CHECKED_NAME "import"

static bool may_set(const struct binding_view *view, const struct ini_line *line)
{
    const struct setting *setting = declared_settings_find(&view->settings.declared, line->key);
    enum service_setting index = service_setting_find(line->key);
    if (index != SERVICE_SETTING_COUNT)
        setting = &service_settings[index];
    if (!setting)
        return !strchr(line->value, '/');
    bool may_name_file = setting->type == SETTING_TEXT || setting->type == SETTING_GRASP;
    return !may_name_file && !(setting->flags & (SETTING_IS_PERMISSION | SETTING_IS_USERS));
}

/* Returns why a line may not travel, or NULL. */
static const char *find_objection(const struct binding_view *view, const struct ini_line *line)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (key.kind == KEY_OF_SETTING && !may_set(view, line))
        return "a shared file may give no permission and name no file";
    if (ascii_case_starts_with(line->key, "profile/"))
        return "a shared file may not switch to one of your profiles";
    bool is_of_chat = key.device_class && strcmp(key.device_class->name, "chat") == 0;
    if (is_of_chat || ascii_case_find(line->value, "chat/"))
        return "a shared file may not let chat press anything";
    return NULL;
}

struct review {
    struct binding_view *view;
    struct writer *result;
    size_t left_out_count;
    const char **causes; /* by the number of the line; NULL for one that stays */
    int line_count;
};

static void leave_out(struct review *review, const char *line, size_t length, const char *cause)
{
    if (review->left_out_count++ >= MAX_LEFT_OUT)
        return;
    char *text = alloc_format("%.*s", (int)length, line);
    writer_begin_map(review->result, NULL);
    writer_text(review->result, "line", text);
    writer_text(review->result, "cause", cause);
    writer_end(review->result);
    free(text);
}

/* A header that is left out takes its section along. */
static char *remove_lines(struct review *review, const struct ini_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (review->causes[line->section_line])
            review->causes[line->line] = "its section is left out";
    }
    struct text_stream *stream = text_open();
    const char *line = file->text;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (review->causes[number])
            leave_out(review, line, length, review->causes[number]);
        else
            text_printf(stream, "%.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    return text_close(stream);
}

static void note_mistakes(struct review *review, const struct message_list *mistakes)
{
    for (size_t i = 0; i < mistakes->count; i++) {
        const char *message = mistakes->messages[i];
        if (strncmp(message, CHECKED_NAME ":", strlen(CHECKED_NAME ":")) != 0)
            continue;
        char *cause;
        long number = strtol(message + strlen(CHECKED_NAME ":"), &cause, 10);
        if (number > 0 && number <= review->line_count)
            review->causes[number] = cause + strspn(cause, ": ");
    }
}

/* Returns the text without the bad lines that one check finds. */
static char *review_once(struct review *review, const char *text, bool *out_is_clean)
{
    struct ini_file *file = ini_parse(CHECKED_NAME, text);
    review->line_count = 1;
    for (const char *at = text; *at; at++)
        review->line_count += *at == '\n' || *at == '\r';
    review->causes = alloc_zeroed((size_t)review->line_count + 1, sizeof *review->causes);

    struct problems problems = {0};
    file_check(review->view, file, true, &problems);
    note_mistakes(review, &problems.mistakes);
    *out_is_clean = problems.total == 0;
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        const char *objection = find_objection(review->view, line);
        if (objection)
            review->causes[line->line] = objection;
        *out_is_clean &= !objection;
    }
    char *rest = remove_lines(review, file);
    problems_finish(&problems);
    free(review->causes);
    ini_unref(file);
    return rest;
}

char *shared_lines_review(struct binding_view *view, const char *text, struct writer *result,
                          struct failure *failure)
{
    struct review review = {.view = view, .result = result};
    char *rest = alloc_text(text);
    bool is_clean = false;
    writer_begin_list(result, "left_out");
    for (int round = 0; round < MAX_ROUNDS && !is_clean; round++) {
        char *less = review_once(&review, rest, &is_clean);
        free(rest);
        rest = less;
    }
    writer_end(result);
    if (is_clean && review.left_out_count <= MAX_LEFT_OUT)
        return rest;
    free(rest);
    fail(failure, FAILURE_INVALID, "too many of these lines cannot work in %s", view->scope.app);
    return NULL;
}

static bool binds_action(const struct ini_file *file, const char *action)
{
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        struct line_key key = line_key_parse(line->section, line->key);
        if (key.kind == KEY_OF_BINDING && *line->value && strcmp(key.name, action) == 0)
            return true;
    }
    return false;
}

/* Returns the value that undoes a default line, or NULL if that is not called for. */
static const char *find_undoing(const struct ini_file *own, const struct ini_line *line)
{
    struct line_key key = line_key_parse(line->section, line->key);
    if (ini_find(own, line->section, line->key))
        return NULL;
    if (key.kind == KEY_OF_BINDING || key.kind == KEY_OF_MODE)
        return "";
    if (key.kind == KEY_OF_OPTION && binds_action(own, key.name))
        return option_setting(key.option)->initial;
    return NULL;
}

char *shared_lines_unbind_defaults(const char *text)
{
    struct text_stream *stream = text_open();
    text_put(stream, stock_find("config/bindings", "gamepad")->text);
    const struct stock_file *start = stock_next("config/starts", NULL);
    for (; start; start = stock_next("config/starts", start))
        text_put(stream, start->text);
    char *defaults = text_close(stream);
    struct ini_file *all = ini_parse("", defaults);
    struct ini_file *own = ini_parse("", text);

    stream = text_open();
    text_printf(stream, "%s\n; The rest takes away what the game's starting point would add.\n",
                text);
    const char *section = "";
    for (size_t i = 0; i < all->count; i++) {
        const struct ini_line *line = &all->lines[i];
        const char *value = line->earlier_line ? NULL : find_undoing(own, line);
        if (!value)
            continue;
        if (strcmp(section, line->section) != 0)
            text_printf(stream, "[%s]\n", line->section);
        section = line->section;
        text_printf(stream, "%s =%s%s\n", line->key, *value ? " " : "", value);
    }
    char *whole = text_close(stream);
    ini_unref(own);
    ini_unref(all);
    free(defaults);
    return whole;
}

/* A line of one of the user's files, on its way into a single one. */
struct flat_line {
    const char *section;
    const char *key;
    const char *value;
    size_t layer;
};

struct flat_lines {
    const struct binding_view *view;
    struct flat_line *lines;
    size_t count;
    size_t capacity;
};

static void add_flat(struct flat_lines *flat, struct flat_line line)
{
    flat->lines = array_reserve(flat->lines, &flat->capacity, flat->count + 1, sizeof line);
    flat->lines[flat->count++] = line;
}

static bool is_same_mode(const struct line_key *a, const struct line_key *b)
{
    if (!a->mode || !b->mode)
        return a->mode == b->mode;
    return strcmp(a->mode, b->mode) == 0;
}

/* True if the later option is for that one action too, in at least some class. */
static bool names_too(const struct flat_lines *flat, const struct line_key *later,
                      const struct line_key *earlier)
{
    if (strcmp(later->name, earlier->name) == 0)
        return true;
    const struct action *action = binding_table_find(&flat->view->table, earlier->name);
    return line_key_is_for_all(later) && action &&
           binding_takes_common_option(action, later->option);
}

/*
 * Within one file, a name beats "*" and a class beats [settings]. Between files, the later one
 * wins. So an earlier line goes, or gets an exception for the later one's class.
 */
static bool yield_to(struct flat_lines *flat, struct flat_line earlier, struct flat_line later)
{
    if (strcmp(earlier.section, later.section) == 0 && strcmp(earlier.key, later.key) == 0)
        return true;
    struct line_key old = line_key_parse(earlier.section, earlier.key);
    struct line_key new = line_key_parse(later.section, later.key);
    if (earlier.layer == later.layer || old.kind != new.kind || !is_same_mode(&old, &new))
        return false;
    if (new.kind == KEY_OF_BINDING)
        return new.part == PART_WHOLE &&old.device_class ==
               new.device_class &&strcmp(old.name, new.name) == 0;
    if (new.kind != KEY_OF_OPTION || old.option != new.option || !names_too(flat, &new, &old))
        return false;
    if (!new.device_class || new.device_class == old.device_class)
        return true;
    if (!old.device_class && line_key_rank(&old) > line_key_rank(&new))
        add_flat(flat, (struct flat_line){later.section, earlier.key, later.value, later.layer});
    return false;
}

static void lay_over(struct flat_lines *flat, struct flat_line line)
{
    for (size_t i = flat->count; i-- > 0;) {
        if (yield_to(flat, flat->lines[i], line))
            array_remove(flat->lines, &flat->count, i, sizeof line);
    }
    add_flat(flat, line);
}

static char *write_by_section(struct flat_lines *flat)
{
    struct text_stream *stream = text_open();
    for (size_t first = 0; first < flat->count; first++) {
        const char *section = flat->lines[first].section;
        if (!section)
            continue;
        text_printf(stream, "\n[%s]\n", section);
        for (struct flat_line *line = &flat->lines[first]; line < flat->lines + flat->count;
             line++) {
            if (!line->section || strcmp(line->section, section) != 0)
                continue;
            text_printf(stream, "%s =%s%s\n", line->key, *line->value ? " " : "", line->value);
            line->section = NULL;
        }
    }
    return text_close(stream);
}

char *shared_lines_flatten(const struct binding_view *view)
{
    struct flat_lines flat = {.view = view};
    struct game_names names;
    game_names_init(&names, &view->table, &view->settings, &view->layers);
    for (size_t layer = view->layers.game_count; layer < view->layers.count; layer++) {
        const struct ini_file *file = view->layers.files[layer];
        for (size_t i = 0; i < file->count; i++) {
            const struct ini_line *line = &file->lines[i];
            struct failure unused;
            enum line_fit fit = line_fit(&names, line, &unused);
            if (file == view->layers.app_file || fit == FIT_GOOD)
                lay_over(&flat, (struct flat_line){line->section, line->key, line->value, layer});
        }
    }
    game_names_finish(&names);
    char *text = write_by_section(&flat);
    free(flat.lines);
    return text;
}
