#include "virtual_desk.h"

#include "assignment.h"
#include "key_names.h"

static const double STEPS_PER_NOTCH = 120;

/* No sensitivity can make one step's movement overflow the kernel's numbers. */
static const double LONGEST_MOVE = 1e6;

/* A key goes up before its modifiers do, and down after them. Lower turns come first. */
static int turn_of(struct key_change change)
{
    if (change.is_down)
        return key_is_modifier(change.code) ? 2 : 3;
    return key_is_modifier(change.code) ? 1 : 0;
}

static void add_change(struct virtual_desk *desk, struct key_change change)
{
    size_t place = desk->change_count++;
    for (; place > 0 && turn_of(desk->changes[place - 1]) > turn_of(change); place--)
        desk->changes[place] = desk->changes[place - 1];
    desk->changes[place] = change;
    if (change.is_down)
        desk->down_count++;
    else
        desk->down_count--;
}

/* A key is down while any player holds it. */
static void take_key(struct virtual_desk *desk, int player, uint16_t code, bool is_down)
{
    uint64_t before = desk->holders[code];
    desk->holders[code] &= ~only_player(player);
    if (is_down)
        desk->holders[code] |= only_player(player);
    if ((before != 0) != (desk->holders[code] != 0))
        add_change(desk, (struct key_change){code, is_down});
}

static void take_move(double spare[2], const union value *value, double scale)
{
    for (size_t axis = 0; axis < 2; axis++)
        spare[axis] += fmax(fmin(value->numbers[axis] * scale, LONGEST_MOVE), -LONGEST_MOVE);
}

void virtual_desk_take(struct virtual_desk *desk, int player, const struct action *action,
                       const union value *value)
{
    const struct input *input = action->stands_for;
    if (input->type == VALUE_BUTTON)
        take_key(desk, player, input->code, value->numbers[0] != 0);
    else if (input->flags & INPUT_NOTCHED)
        take_move(desk->spare_scroll, value, STEPS_PER_NOTCH);
    else
        take_move(desk->spare_counts, value, 1);
}

/* A sum that is a hair short of a whole number counts as that. */
static int take_whole(double *spare)
{
    double whole = trunc(*spare + copysign(1e-6, *spare));
    *spare -= whole;
    return (int)whole;
}

void virtual_desk_send(struct virtual_desk *desk, struct virtual_devices *devices)
{
    if (desk->change_count > 0)
        devices->write_keys(devices, desk->changes, desk->change_count);
    desk->change_count = 0;

    struct mouse_movement movement;
    bool has_moved = false;
    for (size_t axis = 0; axis < 2; axis++) {
        movement.counts[axis] = take_whole(&desk->spare_counts[axis]);
        movement.scroll[axis] = take_whole(&desk->spare_scroll[axis]);
        has_moved |= movement.counts[axis] != 0 || movement.scroll[axis] != 0;
    }
    if (has_moved)
        devices->move_mouse(devices, &movement);
}

void virtual_desk_release(struct virtual_desk *desk, struct virtual_devices *devices)
{
    for (uint16_t code = 0; code < KEY_CNT && desk->down_count > 0; code++) {
        if (desk->holders[code])
            add_change(desk, (struct key_change){code, false});
        desk->holders[code] = 0;
    }
    virtual_desk_send(desk, devices);
}
