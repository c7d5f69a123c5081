#include "table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "output.h"

enum {
    MAX_COLUMNS = 12,
    GAP = 2,
};

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

/* Row 0 is the heading. */
static char *format_cell(const json_t *rows, size_t row, const char *key)
{
    if (row > 0)
        return format_value(json_object_get(json_array_get(rows, row - 1), key));
    char *heading = checked(strdup(key));
    for (char *c = heading; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return heading;
}

/* Returns 0 for a column without any text, which is left out. */
static size_t column_width(const json_t *rows, const char *key)
{
    size_t width = 0;
    for (size_t row = 1; row <= json_array_size(rows); row++) {
        char *cell = format_cell(rows, row, key);
        if (count_characters(cell) > width)
            width = count_characters(cell);
        free(cell);
    }
    if (width > 0 && width < strlen(key))
        return strlen(key);
    return width;
}

void print_table(const json_t *rows, const char *const *keys)
{
    size_t widths[MAX_COLUMNS];
    size_t columns = 0;
    for (; columns < MAX_COLUMNS && keys[columns]; columns++)
        widths[columns] = column_width(rows, keys[columns]);

    for (size_t row = 0; row <= json_array_size(rows); row++) {
        size_t padding = 0;
        for (size_t column = 0; column < columns; column++) {
            if (widths[column] == 0)
                continue;
            char *cell = format_cell(rows, row, keys[column]);
            if (*cell) {
                printf("%*s%s", (int)padding, "", cell);
                padding = 0;
            }
            padding += widths[column] - count_characters(cell) + GAP;
            free(cell);
        }
        putchar('\n');
    }
}
