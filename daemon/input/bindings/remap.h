/*
 * The part of a step before the bindings, in which a line of [remap] makes one input act as
 * another. For each input that a remap involves, devices write to a private "physical" path, and
 * the remap writes the path under /dev from those.
 */
#pragma once

#include "remap_links.h"

struct remap;

/* Bad lines are left out, and added to the problems. It does nothing until it is installed. */
struct remap *remap_create(const struct layers *layers, const struct binding_table *table,
                           struct problems *problems);

/* Devices have to write their inputs anew after this, and after remap_destroy(). */
void remap_install(struct remap *remap, struct path_tree *tree);
void remap_destroy(struct remap *remap);

/* The files that the links name last only as long as the layers do. */
const struct link_list *remap_links(const struct remap *remap);

void remap_step(struct remap *remap);

/* Call this after the paths under /mode have changed. Returns true if that needs another step. */
bool remap_follow_modes(struct remap *remap);

/*
 * Finds the physical input of that class which acts as the target. Returns false if there is none.
 * The result borrows its path.
 */
bool remap_find_source(const struct remap *remap, const struct chord_input *target,
                       const struct device_class *device_class, struct chord_input *out_source);

/*
 * Returns what a physical input acts as, which is itself unless it is remapped. Its path is
 * borrowed.
 */
struct chord_input remap_find_target(const struct remap *remap, const struct chord_input *source);
