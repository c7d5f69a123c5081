/*
 * A backend is the code that reads one kind of hardware, or one API, and makes devices of it. This
 * is the whole contract: the daemon calls a backend through `struct backend`, and the backend calls
 * the daemon through `struct backend_host`.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "device_description.h"
#include "value.h"

struct device;
struct backend_guard;
struct backend_watch;
struct backend_timer;
struct focus_report;

enum {
    MAX_DISPLAY_NAME = 128
};

/*
 * Where the user's display servers are. The daemon may start before them, so these can change
 * whenever a game connects. Each is empty while it is unknown.
 */
struct display {
    char x11[MAX_DISPLAY_NAME + 1]; /* as in DISPLAY */
    char authority[PATH_MAX + 1];   /* as in XAUTHORITY */
    char wayland[PATH_MAX + 1];     /* as in WAYLAND_DISPLAY */
};

/* How a pad came to be there, which decides when it gives way to another. */
enum device_origin {
    ORIGIN_CHOSEN,   /* somebody has added it in order to play, so it keeps its player */
    ORIGIN_HARDWARE, /* it is plugged in, and may never be touched */
    ORIGIN_VIRTUAL,  /* likewise, but a program has made it, and it may repeat another pad */
    ORIGIN_STEAM,    /* Steam's, which mostly does repeat one */
};

/* What says which of a pad's controls is which. */
enum mapping_source {
    MAPPING_IMPOSSIBLE, /* it is no device that could have a mapping */
    MAPPING_NONE,
    MAPPING_MISSING, /* it has none either, but looks like a pad */
    MAPPING_STOCK,
    MAPPING_OWN, /* a line of the user's */
};

/* What the user has said about the mappings of pads. It changes only right before `remap`. */
struct pad_mappings {
    const char *text;  /* of gamecontrollerdb.txt; empty if there is none */
    char raw_guid[33]; /* pads of this model are to be raw joysticks; mostly empty */
};

/* What a guarded descriptor is, in the order in which they are released. */
enum guard_kind {
    GUARD_DEVICE,    /* a virtual device on uinput, which is put to rest */
    GUARD_GRAB,      /* an event node, whose grab is ended */
    GUARD_SLOW_GRAB, /* one with force feedback, which answers nothing while it takes an effect */
};

/* Only the class is required. The daemon copies what it keeps. */
struct device_info {
    const char *class_name;
    const char *name;
    const char *guid;       /* the model, as SDL knows it */
    const char *other_guid; /* as other versions of SDL know it, if that differs */
    const char *layout;     /* what is printed on a pad: a name from config/layouts */
    const char *serial;
    const char *port;
    const char *node; /* where two backends make the same of a node, the first one's is heard */
    const char *other_node; /* the same hardware's hidraw node, if it has one */
    const char *notice;     /* what the user should know about it, such as why it has no force */
    uint16_t vendor;
    uint16_t product;
    void *handle;   /* the backend's own, which comes back with each output */
    bool aggregate; /* it stands for every device of its class, as an X server's keyboard does */
    bool is_minor;  /* a foot switch, say: it cannot stand in for the desktop's keyboard */
    bool lacks_motors;
    enum device_origin origin;
    enum mapping_source mapping;

    /* For the gyro of a pad, say: it goes to that one's player, and is to be removed before it. */
    struct device *whole;

    /* The inputs that it has, relative to the class or GUID. NULL for all of the class. */
    const char *const *inputs;
    size_t input_count;

    /* Those of its class's rows in the table of outputs that it has, relative to the class. */
    const char *const *outputs;
    size_t output_count;
};

/*
 * What the daemon does for one backend. Nothing here calls back before it returns. A watch or a
 * device that could not be made is NULL, which has been logged, and which every function accepts.
 */
struct backend_host {
    const char *config_dir; /* NULL if the user has none */
    const struct display *display;
    const struct pad_mappings *mappings;

    /*
     * When the input happened that is being set and reported, in nanoseconds of CLOCK_MONOTONIC. A
     * backend that knows this sets it first, and afterwards puts back 0, which means now.
     */
    int64_t event_time;

    /*
     * Calls back while the descriptor is readable, or just once when it has failed. A paused watch
     * only wakes for a hang-up. Unwatch before closing the descriptor.
     */
    struct backend_watch *(*watch)(struct backend_host *host, int fd, void (*callback)(void *data),
                                   void *data);
    void (*pause)(struct backend_watch *watch, bool paused);
    void (*unwatch)(struct backend_watch *watch);

    /* Calls back at an interval, until it is stopped. */
    struct backend_timer *(*start_timer)(struct backend_host *host, unsigned milliseconds,
                                         void (*callback)(void *data), void *data);
    void (*stop_timer)(struct backend_timer *timer);

    /*
     * Call before work that can hold the loop for more than a moment, such as opening a device.
     * Games then do not take the daemon for hung until the backend has returned to the loop.
     */
    void (*warn_of_delay)(struct backend_host *host);

    /*
     * Has another process release the descriptor's keys or its grab, should the daemon hang. If the
     * daemon then goes on, it calls back. Returns NULL, having logged why, if there is no such
     * process. That keeps a copy of the descriptor until a moment after it is unguarded.
     */
    struct backend_guard *(*guard)(struct backend_host *host, int fd, enum guard_kind kind,
                                   void (*on_release)(void *data), void *data);
    void (*unguard)(struct backend_guard *guard);

    /* While a device is not at rest, a hang is noticed even if no work waits for the daemon. */
    void (*set_holding)(struct backend_guard *guard, bool is_holding);

    struct device *(*add_device)(struct backend_host *host, const struct device_info *info);
    void (*remove_device)(struct backend_host *host, struct device *device);

    /*
     * Takes over the socket of a child process, and serves it as a client whose devices are this
     * backend's. Returns false, having logged why, if it cannot.
     */
    bool (*adopt)(struct backend_host *host, int fd);

    /*
     * Puts a value into the device's next report; a button is 0 or 1, and deltas add up. An input
     * that changes twice ends the report first, so no tap is lost. Unknown inputs are ignored.
     */
    void (*set)(struct backend_host *host, struct device *device, const char *input, double value);

    /* For a value of several numbers, of which the last in a report counts. */
    void (*set_value)(struct backend_host *host, struct device *device, const char *input,
                      const union value *value);

    /* Ends the report, if anything changed. */
    void (*report)(struct backend_host *host, struct device *device);

    /* The same for releases that the user did not make, as when a device is leaving. */
    void (*interrupt)(struct backend_host *host, struct device *device);

    /* Reports every input at rest, as an interruption. */
    void (*rest)(struct backend_host *host, struct device *device);

    /*
     * Says how full a device's battery is, up to 1, or 0 if that is no longer known. The daemon
     * itself reads a battery that the kernel shows, and then ignores this.
     */
    void (*estimate_battery)(struct backend_host *host, struct device *device, double level);

    /* Says that another program has grabbed a pad, which then gives way as if it was never used. */
    void (*note_silence)(struct backend_host *host, struct device *device);

    /* Says whether the daemon now holds a grab on the node, and so on all devices that it makes. */
    void (*note_grab)(struct backend_host *host, const char *node, bool is_held);

    /*
     * Says that the machine has devices of a class which this backend cannot read. Those that it
     * can read then give way to another backend's aggregate, which covers them all.
     */
    void (*set_partial)(struct backend_host *host, const char *class_name, bool partial);

    /*
     * Goes through the descriptions that match the info's class, name and USB ids, the user's
     * first, from NULL to NULL. They last until the backend returns to the loop.
     */
    const struct device_description *(*describe)(struct backend_host *host,
                                                 const struct device_info *info,
                                                 const struct device_description *previous);

    /* Says what all of the user's sections make of the description that fits a device. */
    void (*adjust)(struct backend_host *host, const struct device_info *info,
                   const struct device_description *description,
                   struct description_adjustment *out_adjustment);

    /* Whether a game with focus binds or reads what is pressed on the device. Takes NULL too. */
    bool (*is_used)(struct backend_host *host, const struct device *device);

    /* Returns any backend's device of that class on a node, whose name starts this one; or NULL. */
    const struct device *(*find_by_name)(struct backend_host *host, const char *class_name,
                                         const char *name);

    /*
     * Says what the user's keys type: XKB's lists of layouts and of variants, such as "fr" and "".
     */
    void (*set_key_layout)(struct backend_host *host, const char *layouts, const char *variants);

    /* The same from a whole keymap in XKB's text format, as a compositor gives it; or NULL. */
    void (*set_keymap)(struct backend_host *host, const char *text, size_t size);

    /* Only a desktop has this; see desktop.h. */
    void (*report_focus)(struct backend_host *host, const struct focus_report *report);

    void (*log)(struct backend_host *host, const char *format, ...)
        __attribute__((format(printf, 2, 3)));
};

struct backend {
    const char *name;

    /*
     * Finds the devices, not listening yet. Returns NULL, having logged why, if it cannot work; it
     * is then asked again when a game brings news of a display.
     */
    void *(*create)(struct backend_host *host);

    /*
     * While no game listens, a backend follows hot-plug but lets no input wake the daemon. When
     * one starts to, the backend brings its devices up to date before it returns. It is told so
     * again when there is news of a display.
     */
    void (*listen)(void *backend, bool listening);

    /* Removes its devices, watches and timers too. */
    void (*destroy)(void *backend);

    /*
     * Sets "player_led", an integer; "rumble" or "trigger_rumble", two levels from 0 to 1; or one
     * of the outputs that the device was added with. Each holds until the next. For a light, a NULL
     * value asks for what it showed before. It must not wait for the device. May be NULL; ignores
     * what it lacks.
     */
    void (*output)(void *handle, const char *output, const union value *value);

    /*
     * Asks to keep a device's input from other programs, or stops that. The grab may come later or
     * never, and note_grab says when it does. May be NULL.
     */
    void (*set_exclusive)(void *handle, bool exclusive);

    /* Says that the descriptions have changed. NULL for a backend that uses none. */
    void (*redescribe)(void *backend);

    /* Says that the pads' mappings have changed. NULL for a backend that uses none. */
    void (*remap)(void *backend, bool has_new_text);

    /* Says whether any game wants a headset. May be NULL. */
    void (*want_xr)(void *backend, bool wanted);
};
