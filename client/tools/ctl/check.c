#include "check.h"

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "commands.h"
#include "connect.h"
#include "controller_db.h"
#include "ini_file.h"
#include "installation.h"
#include "json.h"
#include "output.h"
#include "programs.h"
#include "utf8.h"

enum {
    MAX_LISTED = 50, /* as many as the service lists */
};

/* The file that is being checked. */
struct subject {
    interact_client *client;
    const char *path;
    const char *app; /* may be NULL */
    json_t *result;
};

/* Takes over the message. */
static void add_message(json_t *result, const char *list, char *message)
{
    if (!json_object_get(result, list))
        json_object_set_new(result, list, json_array());
    if (json_array_size(json_object_get(result, list)) < MAX_LISTED)
        json_array_append_new(json_object_get(result, list), any_text_to_json(message));
    free(message);
}

/* Returns NULL, having noted why, for a file that cannot be read. */
static char *read_subject(const struct subject *subject)
{
    const char *problem;
    char *text = try_read_text_file(subject->path, &problem);
    if (!text)
        add_message(subject->result, "problems", format_text("%s: %s", subject->path, problem));
    return text;
}

/* A grasp's check says more than its problems and warnings. */
static bool ask_service(const struct subject *subject, const char *method, json_t *parameters)
{
    json_t *verdict = call(subject->client, method, parameters);
    if (!verdict)
        return false;
    json_object_set(subject->result, "problems", json_object_get(verdict, "problems"));
    if (json_array_size(json_object_get(verdict, "warnings")) > 0)
        json_object_set(subject->result, "warnings", json_object_get(verdict, "warnings"));
    json_decref(verdict);
    return true;
}

/*
 * The protocol carries only UTF-8. A comment may be in any encoding, so the text is not refused:
 * each bad byte goes as U+FFFD, which the service takes for one.
 */
static json_t *text_to_json(const char *text)
{
    char *mended = checked(malloc(strlen(text) * strlen(UTF8_REPLACEMENT) + 1));
    char *end = mended;
    for (size_t length = strlen(text); length > 0;) {
        size_t valid = utf8_valid_length(text, length);
        end = mempcpy(end, text, valid);
        if (valid < length) {
            end = stpcpy(end, UTF8_REPLACEMENT);
            valid++;
        }
        text += valid;
        length -= valid;
    }
    json_t *json = json_stringn(mended, (size_t)(end - mended));
    free(mended);
    return json;
}

static bool check_text(const struct subject *subject, const char *kind)
{
    char *text = read_subject(subject);
    if (!text)
        return true;
    json_t *parameters = json_pack("{sososs}", "text", text_to_json(text), "name",
                                   text_to_json(subject->path), "kind", kind);
    if (subject->app && *subject->app)
        json_object_set_new(parameters, "app", argument_to_json(subject->app));
    free(text);
    return ask_service(subject, "settings.check", parameters);
}

static bool check_grasp(const struct subject *subject, const char *unused)
{
    char *text = read_subject(subject);
    if (!text)
        return true;
    json_t *parameters =
        json_pack("{soso}", "text", text_to_json(text), "text_name", text_to_json(subject->path));
    free(text);
    return ask_service(subject, "grasp.check", parameters);
}

static void note_bad_mapping(void *data, int line, const char *cause)
{
    const struct subject *subject = data;
    add_message(subject->result, "problems", format_text("%s:%d: %s", subject->path, line, cause));
}

static bool check_mappings(const struct subject *subject, const char *unused)
{
    FILE *file = fopen(subject->path, "re");
    if (!file) {
        add_message(subject->result, "problems",
                    format_text("%s: %s", subject->path, strerror(errno)));
        return true;
    }
    controller_db_read(file,
                       &(struct controller_db_reader){NULL, note_bad_mapping, (void *)subject});
    fclose(file);
    return true;
}

/* A bridge checks its own file, which may hold a password that the service is not to see. */
static bool check_bridge_file(const struct subject *subject, const char *bridge)
{
    char *program = installation_find_program(bridge);
    char *path = format_text("%s", subject->path);
    const char *const command[] = {program, "--check", "--config-dir", dirname(path), NULL};
    bool is_good = true;
    char *complaints = NULL;
    if (program)
        complaints = program_complaints(command, &is_good);
    if (!complaints)
        add_message(subject->result, "warnings",
                    format_text("%s: warning: %s, which reads this, is not installed",
                                subject->path, bridge));
    for (char *rest = complaints; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        const char *after_name = strstr(line, ": ");
        if (after_name)
            line = after_name + strlen(": ");
        add_message(subject->result, is_good ? "warnings" : "problems", format_text("%s", line));
    }
    free(complaints);
    free(path);
    free(program);
    return true;
}

static const char APP_SCRIPT[] = "profiles/*/apps/*.lua";
static const char USER_SCRIPT[] = "user.lua";

static const struct kind {
    const char *pattern; /* for the end of a path */
    bool (*check)(const struct subject *subject, const char *argument);
    const char *argument;
} kinds[] = {
    {"apps/*.ini", check_text, "user"},
    {APP_SCRIPT, check_text, "lua"},
    {USER_SCRIPT, check_text, "lua"},
    {"interactd.ini", check_text, "service"},
    {"devices.ini", check_text, "devices"},
    {"games.ini", check_text, "games"},
    {"gamecontrollerdb.txt", check_mappings, NULL},
    {"chat.ini", check_bridge_file, "interact-chat"},
    {"cards.ini", check_bridge_file, "interact-cards"},
    {"openrgb.ini", check_bridge_file, "interact-openrgb"},
    {"grasps/*/*.ini", check_grasp, NULL},
    {"*", check_text, "user"},
};

/* Returns the last `count` parts of a path, or all of one that has fewer. */
static const char *last_parts(const char *path, int count)
{
    const char *start = path + strlen(path);
    for (; start > path; start--) {
        if (start[-1] != '/')
            continue;
        count--;
        if (count == 0)
            break;
    }
    return start;
}

static bool is_of_kind(const char *path, const char *pattern)
{
    int parts = 1;
    for (const char *c = pattern; *c; c++)
        parts += *c == '/';
    return fnmatch(pattern, last_parts(path, parts), FNM_PATHNAME) == 0;
}

static const struct kind *kind_of(const char *path)
{
    const struct kind *kind = kinds;
    while (!is_of_kind(path, kind->pattern))
        kind++;
    return kind;
}

json_t *check_file(interact_client *client, const char *path, const char *app)
{
    struct subject subject = {client, path, app, checked(json_pack("{s[]}", "problems"))};
    const struct kind *kind = kind_of(path);
    char *own_app = NULL;
    if (!app && strstr(kind->pattern, "apps/")) {
        const char *name = last_parts(path, 1);
        own_app = format_text("%.*s", (int)(strrchr(name, '.') - name), name);
        subject.app = own_app;
    }
    bool is_checked = kind->check(&subject, kind->argument);
    free(own_app);
    if (is_checked)
        return subject.result;
    json_decref(subject.result);
    return NULL;
}

static void print_verdict(const json_t *result)
{
    bool has_findings = print_problems(result);
    has_findings |= print_warnings(result);
    if (!has_findings)
        puts("No mistakes.");
}

/*
 * Only its folders tell a player's script for one game from a game's script, and a relative path
 * may leave them out. Returns the path with those folders if it is such a script, else NULL.
 */
static char *locate_app_script(const char *path)
{
    if (is_of_kind(path, APP_SCRIPT))
        return format_text("%s", path);
    char *copy = format_text("%s", path);
    char *folder = realpath(dirname(copy), NULL);
    char *whole = format_text("%s/%s", text_or(folder, ""), last_parts(path, 1));
    free(folder);
    free(copy);
    if (is_of_kind(whole, APP_SCRIPT))
        return whole;
    free(whole);
    return NULL;
}

/* True for a file that declares actions or sets, unless it has the name of one of a player's. */
static bool is_games_bindings(const char *path)
{
    if (strcmp(kind_of(path)->pattern, "*") != 0 || is_of_kind(path, "user.ini"))
        return false;
    /* What a pipe holds can be read only once, and is left for the check itself. */
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    const char *problem;
    char *text = try_read_text_file(path, &problem);
    if (!text)
        return false;
    struct ini_file *file = ini_parse(path, text);
    bool declares = false;
    for (size_t i = 0; i < file->section_count; i++) {
        const char *name = file->sections[i].name;
        declares |= ini_section_name(name, "actions") || strcmp(name, "sets") == 0;
    }
    ini_unref(file);
    free(text);
    return declares;
}

int run_check(const struct arguments *arguments)
{
    char *app_script = locate_app_script(arguments->operands[0]);
    const char *path = text_or(app_script, arguments->operands[0]);
    struct arguments own = *arguments;
    bool is_script = ends_with(path, ".lua") && !app_script && !is_of_kind(path, USER_SCRIPT);
    if (is_script)
        own.texts[FLAG_SCRIPT] = path;
    bool is_bindings = !is_script && !own.texts[FLAG_BINDINGS] && is_games_bindings(path);
    if (is_bindings)
        own.texts[FLAG_BINDINGS] = path;
    unsigned flags = CONNECT_MANUAL_CLOCK;
    const char *app = own.texts[FLAG_APP];
    if (own.texts[FLAG_SCRIPT] || own.texts[FLAG_STOCK] || own.texts[FLAG_BINDINGS]) {
        flags |= CONNECT_SESSION;
        app = "";
    }

    /* A game's own file is checked by opening a session with it. */
    interact_client *client = connect_client(&own, flags);
    json_t *result = NULL;
    if (client && (is_script || is_bindings))
        result = json_pack("{s[]}", "problems");
    else if (client)
        result = check_file(client, path, app);
    free(app_script);
    bool is_clean = json_array_size(json_object_get(result, "problems")) == 0;
    int status = answer(arguments, client, result, print_verdict);
    if (!is_clean)
        return EXIT_FAILURE;
    return status;
}
