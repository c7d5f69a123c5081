/* The order in which people expect names: "player2" comes before "player10". */
#pragma once

/* Returns what strcmp() does, but runs of digits compare as the numbers that they are. */
int name_compare(const char *a, const char *b);

/* The same for qsort(), of an array of pointers to names. */
int name_compare_items(const void *a, const void *b);
