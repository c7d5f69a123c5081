#include "viewer_table.h"

static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15; /* odd, and with its bits well mixed */

uint64_t viewer_hash(uint64_t seed, const char *sender)
{
    uint64_t hash = seed;
    do {
        hash = (hash ^ (unsigned char)*sender) * GOLDEN_RATIO;
        hash ^= hash >> 32;
    } while (*sender++);
    return hash;
}

struct viewer_entry *viewer_table_get(struct viewer_table *table, uint64_t hash)
{
    struct viewer_entry *row = table->rows[hash % VIEWER_ROWS];
    struct viewer_entry *first_to_end = row;
    uint32_t key = (uint32_t)(hash >> 32);
    for (struct viewer_entry *entry = row; entry < row + VIEWERS_IN_ROW; entry++) {
        if (entry->key == key)
            return entry;
        if (entry->until < first_to_end->until)
            first_to_end = entry;
    }
    *first_to_end = (struct viewer_entry){.key = key};
    return first_to_end;
}

struct viewer_sum viewer_table_sum(const struct viewer_table *table, nanoseconds now)
{
    struct viewer_sum total = {.until = NEVER};
    for (size_t row = 0; row < VIEWER_ROWS; row++) {
        for (size_t i = 0; i < VIEWERS_IN_ROW; i++) {
            const struct viewer_entry *entry = &table->rows[row][i];
            if (entry->until <= now)
                continue;
            total.count++;
            total.sum += entry->value;
            total.until = nanoseconds_min(total.until, entry->until);
        }
    }
    return total;
}
