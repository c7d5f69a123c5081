#include "window_program.h"

#include <string.h>

#include "alloc.h"

/* Each list of options has a space before and after every one. */
struct interpreter {
    const char *name;
    const char *with_value; /* options that take the next word */
    const char *with_code;  /* options after which no word is a script */
    const char *with_name;  /* options whose value is run, but is no path */
    bool runs_classes;      /* its first plain word is a path only after -jar */
    bool is_shell;
};

static const struct interpreter interpreters[] = {
    {"python", .with_value = " -W -X ", .with_code = " -c - ", .with_name = " -m "},
    {"pypy", .with_value = " -W -X ", .with_code = " -c - ", .with_name = " -m "},
    {"java",
     .with_value = " -cp -classpath --class-path -p --module-path --add-modules --add-opens "
                   "--add-exports --add-reads ",
     .with_name = " -m --module ", .runs_classes = true},
    {"mono", .with_value = " --config "},
    {"mono-sgen", .with_value = " --config "},
    {"dotnet", .with_value = " --runtimeconfig --depsfile --roll-forward "},
    {"love", .with_value = ""},
    {"lua", .with_value = " -l -e "},
    {"luajit", .with_value = " -l -e -j "},
    {"perl", .with_value = " -I ", .with_code = " -e -E "},
    {"ruby", .with_value = " -I -r -C ", .with_code = " -e "},
    {"node", .with_value = " -r --require ", .with_code = " -e --eval "},
    {"wish", .with_value = " -display -geometry -name "},
    {"sh", .with_value = " -o ", .with_code = " -c -s ", .is_shell = true},
    {"dash", .with_value = " -o ", .with_code = " -c -s ", .is_shell = true},
    {"bash", .with_value = " -o -O --rcfile --init-file ", .with_code = " -c -s ",
     .is_shell = true},
};

void window_program_finish(struct window_program *program)
{
    free(program->executable);
    free(program->command);
    free(program->script);
    for (size_t i = 0; i < MAX_WRAPPERS; i++)
        free(program->wrappers[i]);
    free(program->entry);
    free(program->flatpak);
    *program = (struct window_program){0};
}

const char *path_base_name(const char *path)
{
    const char *name = path;
    for (const char *at = path; *at; at++) {
        if (*at == '/' || *at == '\\')
            name = at + 1;
    }
    return name;
}

/* A version may follow the name, as in "python3.11" and "love-11.4". */
static const struct interpreter *find_interpreter(const char *executable)
{
    const char *name = path_base_name(executable);
    for (size_t i = 0; i < COUNT_OF(interpreters); i++) {
        size_t length = strlen(interpreters[i].name);
        if (strncmp(name, interpreters[i].name, length) != 0)
            continue;
        if (!name[length + strspn(name + length, "0123456789.-")])
            return &interpreters[i];
    }
    return NULL;
}

bool executable_is_shell(const char *executable)
{
    const struct interpreter *interpreter = find_interpreter(executable);
    return interpreter && interpreter->is_shell;
}

bool executable_is_wine(const char *executable)
{
    static const char *const loaders[] = {"wine", "wine64", "wine-preloader", "wine64-preloader"};
    for (size_t i = 0; i < COUNT_OF(loaders); i++) {
        if (strcmp(path_base_name(executable), loaders[i]) == 0)
            return true;
    }
    return false;
}

static bool is_among(const char *word, const char *options)
{
    if (!options || *word != '-')
        return false;
    size_t length = strlen(word);
    for (const char *at = strstr(options, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    }
    return false;
}

/* Returns NULL after the last word, and for NULL. */
static const char *next_word(const struct command_line *line, const char *word)
{
    if (!word)
        return NULL;
    word += strlen(word) + 1;
    if (word >= line->words + line->size)
        return NULL;
    return word;
}

/* Takes "." and ".." out of a path that starts with a slash, in place. */
static void remove_dots(char *path)
{
    size_t used = 0;
    for (const char *part = path + strspn(path, "/"); *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            while (used > 0 && path[--used] != '/')
                continue;
        } else if (length != 1 || *part != '.') {
            path[used++] = '/';
            memmove(path + used, part, length);
            used += length;
        }
        part += length;
    }
    path[used] = '\0';
}

static char *whole_path(const struct command_line *line, const char *path)
{
    const char *folder = line->folder;
    if (*path == '/')
        folder = "";
    char *whole = alloc_format("/%s/%s", folder, path);
    remove_dots(whole);
    return whole;
}

char *command_line_script(const struct command_line *line, const char *executable)
{
    const struct interpreter *interpreter = find_interpreter(executable);
    if (!interpreter)
        return NULL;
    bool is_path = !interpreter->runs_classes;
    for (const char *word = next_word(line, line->words); word; word = next_word(line, word)) {
        if (!*word || is_among(word, interpreter->with_code))
            return NULL;
        if (is_among(word, interpreter->with_value))
            word = next_word(line, word);
        else if (is_among(word, interpreter->with_name))
            is_path = false;
        else if (strcmp(word, "-jar") == 0)
            is_path = true;
        else if (*word != '-' && *word != '@')
            return is_path ? whole_path(line, word) : alloc_text(word);
    }
    return NULL;
}
