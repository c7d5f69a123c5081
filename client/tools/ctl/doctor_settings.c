#include "doctor_settings.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"
#include "findings.h"
#include "json.h"
#include "output.h"

/* Every file that something reads, relative to the settings folder. */
static const char *const read_files[] = {
    "interactd.ini",
    "devices.ini",
    "games.ini",
    "user.ini",
    "profiles/*/user.ini",
    "profiles/*/apps/*.ini",
    "chat.ini",
    "cards.ini",
    "openrgb.ini",
    "gamecontrollerdb.txt",
    "grasps/*/*.ini",
    "profiles/*/user.lua",
    "profiles/*/apps/*.lua",
    NULL,
};

/* Files that look as if something should read them, as "Devices.ini" and "user.ini.txt" do. */
static const char *const likely_files[] = {
    "{,profiles/,profiles/*/,profiles/*/apps/,apps/,grasps/}*.{ini,INI,ini.txt}",
    "{,profiles/,profiles/*/,profiles/*/apps/,apps/}*.{lua,LUA,lua.txt}",
    NULL,
};

/* The patterns are relative to the current folder. */
static glob_t find_files(const char *const *patterns)
{
    glob_t files = {0};
    int flags = GLOB_BRACE;
    for (size_t i = 0; patterns[i]; i++) {
        glob(patterns[i], flags, NULL, &files);
        flags |= GLOB_APPEND;
    }
    return files;
}

static void add_each(json_t *findings, const json_t *messages, enum level level, const char *fix)
{
    for (size_t i = 0; i < json_array_size(messages); i++)
        add_finding(findings, "settings", level, fix, "%s",
                    json_string_value(json_array_get(messages, i)));
}

static void examine_file(json_t *findings, interact_client *client, const char *path)
{
    json_t *result = check_file(client, path, NULL);
    if (!result)
        add_finding(findings, "settings", LEVEL_PROBLEM, NULL, "%s cannot be checked", path);
    add_each(findings, json_object_get(result, "problems"), LEVEL_PROBLEM,
             "correct that, or take it out");
    add_each(findings, json_object_get(result, "warnings"), LEVEL_NOTE, NULL);
    json_decref(result);
}

static bool has_path(const glob_t *files, const char *path)
{
    for (size_t i = 0; i < files->gl_pathc; i++) {
        if (strcmp(files->gl_pathv[i], path) == 0)
            return true;
    }
    return false;
}

static void examine_files(json_t *findings, interact_client *client, const char *folder)
{
    glob_t files = find_files(read_files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char *path = format_text("%s/%s", folder, files.gl_pathv[i]);
        examine_file(findings, client, path);
        free(path);
    }
    glob_t likely = find_files(likely_files);
    for (size_t i = 0; i < likely.gl_pathc; i++) {
        if (!has_path(&files, likely.gl_pathv[i]))
            add_finding(findings, "settings", LEVEL_NOTE,
                        "rename it or move it; `man interact-user-file` has the names that count",
                        "nothing reads %s/%s", folder, likely.gl_pathv[i]);
    }
    globfree(&likely);
    globfree(&files);
}

static void add_new_problems(json_t *findings, const json_t *holder)
{
    const json_t *problems = json_object_get(holder, "problems");
    for (size_t i = 0; i < json_array_size(problems); i++) {
        const char *message = json_string_value(json_array_get(problems, i));
        if (!find_by(findings, "message", message))
            add_finding(findings, "settings", LEVEL_PROBLEM, "correct that, and save the file",
                        "%s", message);
    }
}

/* A check of the files cannot see an error that a script runs into while a game is played. */
static void examine_script_errors(json_t *findings, const json_t *status)
{
    add_new_problems(findings, status);
    const json_t *sessions = json_object_get(status, "sessions");
    for (size_t i = 0; i < json_array_size(sessions); i++)
        add_new_problems(findings, json_array_get(sessions, i));
}

void examine_settings(json_t *findings, interact_client *client, const json_t *status)
{
    const char *folder = member_text(status, "config_dir");
    size_t before = json_array_size(findings);
    if (!*folder) {
        add_finding(findings, "settings", LEVEL_PROBLEM, "start the service with HOME set",
                    "the service has no folder for settings");
    } else if (access(folder, F_OK) == 0 && access(folder, R_OK | W_OK | X_OK) != 0) {
        char *word = shell_word(folder);
        char *fix =
            format_text("sudo chown -R %u %s && chmod -R u+rwX %s", (unsigned)getuid(), word, word);
        add_finding(findings, "settings", LEVEL_PROBLEM, fix, "you cannot save in %s", folder);
        free(fix);
        free(word);
    }
    if (chdir(folder) == 0)
        examine_files(findings, client, folder);
    examine_script_errors(findings, status);
    if (json_array_size(findings) == before)
        add_finding(findings, "settings", LEVEL_OK, NULL, "no mistakes in %s", folder);
}

void examine_notices(json_t *findings, const json_t *devices)
{
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (*member_text(device, "notice"))
            add_finding(findings, "devices", LEVEL_PROBLEM, NULL, "%s: %s",
                        member_text(device, "name"), member_text(device, "notice"));
    }
}
