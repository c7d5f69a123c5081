#include "node_facts.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *property;
    const char *value;
    enum udev_tag tag;
} tag_rows[] = {
    {"ID_INPUT_KEY", "1", TAG_KEY},
    {"ID_INPUT_MOUSE", "1", TAG_MOUSE},
    {"ID_INPUT_JOYSTICK", "1", TAG_JOYSTICK},
    {"ID_INPUT_JOYSTICK", "0", TAG_NO_JOYSTICK},
    {"ID_INPUT_TOUCHPAD", "1", TAG_TOUCHPAD},
    {"ID_INPUT_TOUCHSCREEN", "1", TAG_TOUCHSCREEN},
    {"ID_INPUT_TABLET", "1", TAG_TABLET},
    {"ID_INPUT_TABLET_PAD", "1", TAG_TABLET_PAD},
    {"ID_INPUT_ACCELEROMETER", "1", TAG_ACCELEROMETER},
};

unsigned code_set_count(const struct code_set *set, unsigned first, unsigned last)
{
    unsigned count = 0;
    for (unsigned code = first; code <= last; code++)
        count += code_set_has(set, code);
    return count;
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static const char *read_attribute(struct udev_device *device, const char *name)
{
    return or_empty(udev_device_get_sysattr_value(device, name));
}

static __u16 read_id(struct udev_device *input, const char *name)
{
    return (__u16)strtoul(read_attribute(input, name), NULL, 16);
}

/* The attribute holds words in hexadecimal, the highest first. */
static void read_code_set(struct udev_device *input, const char *name, struct code_set *out_set)
{
    const char *text = read_attribute(input, name);
    for (;;) {
        char *end;
        unsigned long word = strtoul(text, &end, 16);
        if (end == text)
            return;
        memmove(out_set->words + 1, out_set->words, sizeof out_set->words - sizeof word);
        out_set->words[0] = word;
        text = end;
    }
}

static struct hardware_identity make_identity(const char *serial, const char *port)
{
    struct hardware_identity identity = {0};
    snprintf(identity.serial, sizeof identity.serial, "%s", or_empty(serial));
    snprintf(identity.port, sizeof identity.port, "%s", or_empty(port));
    /* Later interfaces keep their number, since a wireless receiver has one for each pad. */
    char *interface = strrchr(identity.port, '/');
    if (interface && strcmp(interface, "/input0") == 0)
        *interface = '\0';
    return identity;
}

static void find_hidraw(struct udev_device *hid, char out_path[NODE_PATH_SIZE])
{
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/hidraw/hidraw*", udev_device_get_syspath(hid));
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0)
        snprintf(out_path, NODE_PATH_SIZE, "/dev/%s", basename(found.gl_pathv[0]));
    globfree(&found);
}

static void read_tags(struct udev_device *node, struct node_facts *facts)
{
    facts->is_processed = udev_device_get_is_initialized(node) > 0;
    for (size_t i = 0; i < sizeof tag_rows / sizeof tag_rows[0]; i++) {
        const char *value = or_empty(udev_device_get_property_value(node, tag_rows[i].property));
        if (strcmp(value, tag_rows[i].value) == 0)
            facts->tags |= tag_rows[i].tag;
    }
}

static bool read_from_sysfs(struct udev_device *node, struct node_facts *facts)
{
    struct udev_device *input = udev_device_get_parent(node);
    if (!input)
        return false;
    snprintf(facts->name, sizeof facts->name, "%s", read_attribute(input, "name"));
    facts->id.bustype = read_id(input, "id/bustype");
    facts->id.vendor = read_id(input, "id/vendor");
    facts->id.product = read_id(input, "id/product");
    facts->id.version = read_id(input, "id/version");
    facts->identity = make_identity(read_attribute(input, "uniq"), read_attribute(input, "phys"));
    read_code_set(input, "capabilities/key", &facts->keys);
    read_code_set(input, "capabilities/abs", &facts->absolute_axes);
    read_code_set(input, "capabilities/rel", &facts->relative_axes);
    read_code_set(input, "properties", &facts->properties);
    read_tags(node, facts);

    struct udev_device *hid = udev_device_get_parent_with_subsystem_devtype(input, "hid", NULL);
    facts->is_hid = hid != NULL;
    if (hid)
        find_hidraw(hid, facts->hidraw);
    bool claims_hardware = *facts->identity.serial || strncmp(facts->identity.port, "usb-", 4) == 0;
    facts->is_virtual = !udev_device_get_parent(input) && !claims_hardware;
    return true;
}

/* A sandbox may show /dev without /sys. A request that the node refuses leaves its fact empty. */
static bool read_from_node(struct node_facts *facts)
{
    int fd = open(facts->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct hardware_identity raw = {0};
    ioctl(fd, EVIOCGNAME(sizeof facts->name - 1), facts->name);
    ioctl(fd, EVIOCGUNIQ(sizeof raw.serial - 1), raw.serial);
    ioctl(fd, EVIOCGPHYS(sizeof raw.port - 1), raw.port);
    ioctl(fd, EVIOCGBIT(EV_KEY, sizeof(struct code_set)), &facts->keys);
    ioctl(fd, EVIOCGBIT(EV_ABS, sizeof(struct code_set)), &facts->absolute_axes);
    ioctl(fd, EVIOCGBIT(EV_REL, sizeof(struct code_set)), &facts->relative_axes);
    ioctl(fd, EVIOCGPROP(sizeof(struct code_set)), &facts->properties);
    facts->identity = make_identity(raw.serial, raw.port);
    bool answered = ioctl(fd, EVIOCGID, &facts->id) == 0;
    close(fd);
    return answered;
}

struct udev_device *node_find_in_udev(struct udev *udev, const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISCHR(status.st_mode))
        return NULL;
    return udev_device_new_from_devnum(udev, 'c', status.st_rdev);
}

bool node_facts_read(struct udev *udev, const char *path, struct node_facts *out_facts)
{
    *out_facts = (struct node_facts){0};
    snprintf(out_facts->path, sizeof out_facts->path, "%s", path);
    struct udev_device *node = node_find_in_udev(udev, path);
    if (!node)
        return read_from_node(out_facts);
    bool found = read_from_sysfs(node, out_facts);
    udev_device_unref(node);
    return found;
}

struct hardware_identity hidraw_identify(struct udev *udev, const char *path)
{
    struct udev_device *node = node_find_in_udev(udev, path);
    struct hardware_identity identity = {0};
    if (!node)
        return identity;
    struct udev_device *hid = udev_device_get_parent(node);
    if (hid)
        identity = make_identity(udev_device_get_property_value(hid, "HID_UNIQ"),
                                 udev_device_get_property_value(hid, "HID_PHYS"));
    udev_device_unref(node);
    return identity;
}

bool nodes_share_hardware(const struct node_facts *a, const struct node_facts *b)
{
    if (*a->hidraw && strcmp(a->hidraw, b->hidraw) == 0)
        return true;
    if (a->id.vendor != b->id.vendor || a->id.product != b->id.product)
        return false;
    if (strcmp(a->identity.serial, b->identity.serial) != 0)
        return false;
    /* What follows the slash is the number of a USB interface. */
    size_t length = strcspn(a->identity.port, "/");
    if (length == 0 && *a->hidraw && *b->hidraw && !*a->identity.serial)
        return false;
    return strcspn(b->identity.port, "/") == length &&
           strncmp(a->identity.port, b->identity.port, length) == 0;
}
