/*
 * What a chat server sends; or, if it starts with "[", chat.ini. Whatever comes of the first is
 * plain text without the token, and whatever is answered is one line.
 */
#include <string.h>

#include "alloc.h"
#include "audience.h"
#include "dialogue.h"
#include "fuzz.h"
#include "utf8.h"

#define SECRET "topsecret"

static const char FILE_TEXT[] = "[server]\nhost = h\nnick = bot\nchannel = show\ntoken = " SECRET
                                "\n[command jump]\n[vote way]\nnegative = l\npositive = r\n";

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_plain(const char *text)
{
    require(utf8_valid_length(text, strlen(text)) == strlen(text) && !strstr(text, SECRET));
    for (; *text; text++)
        require(utf8_control_length(text) == 0);
}

static void on_send(void *data, const char *line)
{
    require(strlen(line) <= 512 && strcmp(line + strcspn(line, "\r\n"), "\r\n") == 0);
}

static void on_message(void *audience, const struct chat_message *message)
{
    require_plain(message->text);
    require_plain(message->viewer);
    require_plain(message->viewer_id);
    audience_hear(audience, message, SECOND);
}

static void ignore(void *data)
{
}

static void talk(const struct chat_settings *settings, const char *bytes, size_t size)
{
    struct audience *audience = audience_create(settings, 1);
    struct dialogue dialogue;
    struct failure failure;
    dialogue_init(&dialogue, settings,
                  (struct dialogue_listener){on_send, ignore, on_message, ignore, audience}, 0);
    if (!dialogue_receive(&dialogue, bytes, size, 0, &failure))
        require_plain(failure.message);
    require(fabs(audience_read(audience, SECOND).levels[0]) <= 1);
    audience_destroy(audience);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bool is_file = size > 0 && bytes[0] == '[';
    char *text = is_file ? alloc_format("%.*s", (int)size, bytes) : alloc_text(FILE_TEXT);
    struct ini_file *file = bridge_file_parse("chat.ini", text);
    struct chat_settings settings = chat_defaults;
    struct problems problems = {0};
    bridge_file_read(&chat_format, file, &settings, &problems);
    for (size_t i = 0; i < problems.mistakes.count; i++)
        require_plain(problems.mistakes.messages[i]);
    if (problems.mistakes.count == 0)
        talk(&settings, is_file ? "001\n" : (const char *)bytes, is_file ? strlen("001\n") : size);
    problems_finish(&problems);
    ini_unref(file);
    free(text);
    return 0;
}
