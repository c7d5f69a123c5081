/*
 * Keeps an event node's events from every other program.
 *
 * Whoever saw a key go down before the grab would never see it come up. So a grab can wait until
 * all keys are up. One may still go down in the instant before it is taken; the event's time then
 * shows that, and the grab is given back until that key is up too.
 */
#pragma once

#include <linux/input.h>
#include <stdbool.h>
#include <stdint.h>

#include "node_facts.h"

struct input_node;

enum grab_wish {
    GRAB_NEVER,
    GRAB_AT_ONCE, /* for a device whose switches may never all be off */
    GRAB_AT_REST,
};

/* What we last wrote to the node for other programs. The kernel gives it to us as well. */
struct node_repeat {
    double start; /* in seconds, by the clock that stamps events */
    double end;
    struct code_set keys;
    struct code_set axes;
};

/* What is held lags behind the wish while the node's effects are busy. */
struct node_grab {
    /* Drops the events that wait, and hands out only what leads to the present state. */
    void (*skip_to_present)(struct input_node *node);

    /* The rest starts as zeros. */
    enum grab_wish wish;
    bool is_held;
    bool is_void;     /* it is to be given back, and then taken anew */
    bool was_refused; /* so that a refusal is met only once for each wish */
    struct backend_guard *guard;
    double time;                /* of taking it, until the node has next been read; then 0 */
    struct code_set early_keys; /* that went down before that time */
    bool has_early_keys;
    struct node_repeat repeat;
};

void node_grab_wish(struct input_node *node, enum grab_wish wish);

/* Takes or gives back the grab, if the time for that has come. */
void node_grab_follow(struct input_node *node);

/* Call with each event, before the node's readers get it. */
void node_grab_note_event(struct input_node *node, const struct input_event *event);

/*
 * Call when the node has been read to its end. Returns true if it has given a grab back, and needs
 * to know what has come in the meantime.
 */
bool node_grab_must_read_again(struct input_node *node);

/* Tells the daemon whether the node's devices are grabbed. Call after adding one. */
void node_grab_tell(const struct input_node *node);

/*
 * Gives other programs a report of movements and presses that a grab has kept from them. A press
 * becomes a click, since its release may have come already. Fails while the node is still grabbed.
 */
bool node_grab_repeat(struct input_node *node, const struct input_event *events, size_t count);

/*
 * True for a press or a movement that we have repeated, and so have had already. It is never true
 * for a release, so no key stays down.
 */
bool node_grab_is_repeat(const struct input_node *node, const struct input_event *event);

/* Sets a light, such as LED_CAPSL, if the node is grabbed and has it. Returns false otherwise. */
bool node_grab_set_light(const struct input_node *node, uint16_t code, bool is_lit);

/* Call before the node is closed. */
void node_grab_finish(struct input_node *node);

/* Finds out by grabbing it for a moment, which takes some milliseconds. */
bool node_is_grabbed_elsewhere(const struct input_node *node);
