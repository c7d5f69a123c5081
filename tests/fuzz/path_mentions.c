/* The text of a player's script. Whatever is found in it is a path, on a line that the text has. */
#include <string.h>

#include "alloc.h"
#include "fuzz.h"
#include "path_mentions.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = alloc_zeroed(size + 1, 1);
    memcpy(text, bytes, size);
    struct path_mentions mentions;
    path_mentions_init(&mentions, text);
    for (size_t i = 0; i < mentions.count; i++) {
        const struct path_mention *mention = &mentions.list[i];
        if (mention->path[0] != '/' || mention->line < 1 || (size_t)mention->line > size)
            abort();
    }
    path_mentions_finish(&mentions);
    free(text);
    return 0;
}
