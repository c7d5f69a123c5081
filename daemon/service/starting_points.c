#include "starting_points.h"

#include "alloc.h"
#include "stock.h"
#include "text_stream.h"

static const char STOCK_NAME[] = "gamepad";

/* Files of config/starts, which are joined, and go over the stock script's own bindings. */
static const char *const parts[START_COUNT][3] = {
    [START_PAD] = {"no-keys"},
    [START_KEYS] = {"no-keys", "no-pad", "keys"},
    [START_GYRO] = {"no-keys", "gyro"},
    [START_DESKTOP] = {"no-keys", "no-pad", "desktop"},
};

char *starting_point_texts(enum starting_point start, struct game_texts *out_texts)
{
    const struct stock_file *script = stock_find("scripts/actions", STOCK_NAME);
    const struct stock_file *bindings = stock_find("config/bindings", STOCK_NAME);
    *out_texts = (struct game_texts){
        .script = {script->file, script->text},
        .bindings[0] = {bindings->file, bindings->text},
    };
    if (!parts[start][0])
        return NULL;

    struct text_stream *stream = text_open();
    for (size_t i = 0; i < COUNT_OF(parts[start]) && parts[start][i]; i++)
        text_put(stream, stock_find("config/starts", parts[start][i])->text);
    char *text = text_close(stream);
    out_texts->bindings[1] = (struct named_text){"(the starting point)", text};
    return text;
}
