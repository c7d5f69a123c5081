/* As much of <sys/queue.h> as we use, for Windows: lists from which an item can remove itself. */
#pragma once

#include <stddef.h>

#define LIST_HEAD(name, type)                                                                      \
    struct name {                                                                                  \
        struct type *first;                                                                        \
    }

/* `place` is the pointer that points at this item. */
#define LIST_ENTRY(type)                                                                           \
    struct {                                                                                       \
        struct type *next;                                                                         \
        struct type **place;                                                                       \
    }

#define LIST_FIRST(list) ((list)->first)
#define LIST_EMPTY(list) ((list)->first == NULL)
#define LIST_NEXT(item, link) ((item)->link.next)

#define LIST_INSERT_HEAD(list, item, link)                                                         \
    do {                                                                                           \
        (item)->link.next = (list)->first;                                                         \
        (item)->link.place = &(list)->first;                                                       \
        if ((list)->first)                                                                         \
            (list)->first->link.place = &(item)->link.next;                                        \
        (list)->first = (item);                                                                    \
    } while (0)

#define LIST_REMOVE(item, link)                                                                    \
    do {                                                                                           \
        *(item)->link.place = (item)->link.next;                                                   \
        if ((item)->link.next)                                                                     \
            (item)->link.next->link.place = (item)->link.place;                                    \
    } while (0)
