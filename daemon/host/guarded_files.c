#include "guarded_files.h"

#include <linux/input.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool guarded_files_add(struct guarded_files *files, struct guarded_file file)
{
    if (file.fd < 0 || files->count == MAX_GUARDED_FILES)
        return false;
    files->items[files->count++] = file;
    return true;
}

void guarded_files_remove(struct guarded_files *files, uint64_t number)
{
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].number == number) {
            close(files->items[i].fd);
            files->items[i] = files->items[--files->count];
            return;
        }
    }
}

/* The kernel passes on only what the device has and what is a change. Every axis rests at 0. */
static bool put_to_rest(int fd)
{
    struct input_event events[KEY_CNT + ABS_MISC + 1];
    size_t count = 0;
    for (unsigned code = 0; code < KEY_CNT; code++)
        events[count++] = (struct input_event){.type = EV_KEY, .code = (__u16)code};
    for (unsigned code = 0; code < ABS_MISC; code++)
        events[count++] = (struct input_event){.type = EV_ABS, .code = (__u16)code};
    events[count] = (struct input_event){.type = EV_SYN, .code = SYN_REPORT};
    return write(fd, events, sizeof events) > 0;
}

static void end_grabs(const struct guarded_files *files, enum guard_kind kind)
{
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].kind == kind)
            ioctl(files->items[i].fd, EVIOCGRAB, NULL);
    }
}

void guarded_files_release(const struct guarded_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        if (files->items[i].kind == GUARD_DEVICE)
            put_to_rest(files->items[i].fd);
    }
    end_grabs(files, GUARD_GRAB);
    end_grabs(files, GUARD_SLOW_GRAB);
}
