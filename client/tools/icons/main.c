/* Writes NAME.svg for every icon into the current folder. The build runs it, and installs those. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <interact_icon.h>

/* Returns false, with errno set, if it cannot. */
static bool write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool is_written = fputs(text, file) != EOF;
    return fclose(file) == 0 && is_written;
}

static bool write_icon(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s.svg", name);
    size_t size = interact_icon_svg(name, NULL, 0) + 1;
    char *text = malloc(size);
    if (text)
        interact_icon_svg(name, text, size);
    bool is_written = text && write_text(path, text);
    if (!is_written)
        fprintf(stderr, "cannot write %s: %s\n", path, strerror(errno));
    free(text);
    return is_written;
}

int main(void)
{
    for (size_t i = 0; interact_icon_name(i); i++) {
        if (!write_icon(interact_icon_name(i)))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
