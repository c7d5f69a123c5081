/* Builds a mesh's tree from the top, cutting where the surface area heuristic is least. */
#include "mesh.h"

#include "alloc.h"

enum {
    BINS = 16,
    /* From here on ranges are just halved, and five more levels hold any mesh. */
    MAX_WEIGHED_DEPTH = MAX_TREE_HEIGHT - 5,
    BLOCK_BYTES_PER_TRIANGLE = 16,
    /* The packs of this many triangles fit one branch as a rule, though not all are full. */
    TRIANGLES_PER_BRANCH = BRANCH_WIDTH * LANES * 7 / 8,
};

/* A mesh is a few of these, so that freeing it does not hold the loop. */
struct mesh_block {
    struct mesh_block *next;
    size_t used;
    _Alignas(CACHE_LINE) char bytes[];
};

struct piece {
    struct bounds box;
    const uint32_t *indices;
};

struct range {
    struct bounds box;
    struct piece *pieces;
    size_t count;
};

struct bin {
    struct bounds box;
    size_t count;
};

struct binning {
    lanes start;
    lanes bins_per_metre;
};

struct cut {
    float cost;
    int axis;
    int bin; /* the first of the upper part */
};

static size_t whole_lines(size_t size)
{
    return (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static void *take_memory(struct mesh *mesh, size_t size)
{
    size_t capacity =
        whole_lines(mesh->triangle_count * BLOCK_BYTES_PER_TRIANGLE) + 2 * sizeof(struct branch);
    size = whole_lines(size);
    if (!mesh->blocks || mesh->blocks->used + size > capacity) {
        struct mesh_block *block = alloc_aligned(CACHE_LINE, sizeof(*block) + capacity);
        block->next = mesh->blocks;
        block->used = 0;
        mesh->blocks = block;
    }
    mesh->blocks->used += size;
    return mesh->blocks->bytes + mesh->blocks->used - size;
}

static struct range range_of(struct piece *pieces, size_t count)
{
    struct bounds box = bounds_empty();
    for (size_t i = 0; i < count; i++)
        box = bounds_union(box, pieces[i].box);
    return (struct range){box, pieces, count};
}

static struct binning binning_for(const struct range *range)
{
    struct bounds centres = bounds_empty();
    for (size_t i = 0; i < range->count; i++) {
        lanes centre = bounds_centre(range->pieces[i].box);
        centres = bounds_union(centres, (struct bounds){centre, centre});
    }
    lanes size = lanes_max(centres.high - centres.low, lanes_all(BINS * FLT_MIN));
    return (struct binning){centres.low, (BINS - 0.5F) / size};
}

static lane_truths bins_of(const struct binning *binning, const struct piece *piece)
{
    lanes place = (bounds_centre(piece->box) - binning->start) * binning->bins_per_metre;
    return __builtin_convertvector(place, lane_truths);
}

static struct bin bin_union(struct bin a, struct bin b)
{
    return (struct bin){bounds_union(a.box, b.box), a.count + b.count};
}

static float bin_cost(struct bin bin)
{
    size_t packs = (bin.count + LANES - 1) / LANES;
    if (packs == 0)
        return INFINITY;
    return bounds_area(bin.box) * (float)packs;
}

static void improve_cut(struct cut *best, const struct bin bins[BINS], int axis)
{
    float upper_costs[BINS];
    struct bin upper = {.box = bounds_empty()};
    for (int i = BINS - 1; i > 0; i--) {
        upper = bin_union(upper, bins[i]);
        upper_costs[i] = bin_cost(upper);
    }
    struct bin lower = bins[0];
    for (int i = 1; i < BINS; i++) {
        float cost = bin_cost(lower) + upper_costs[i];
        if (cost < best->cost)
            *best = (struct cut){cost, axis, i};
        lower = bin_union(lower, bins[i]);
    }
}

static struct cut choose_cut(const struct range *range, const struct binning *binning)
{
    struct bin bins[3][BINS];
    for (int i = 0; i < 3 * BINS; i++)
        bins[i / BINS][i % BINS] = (struct bin){.box = bounds_empty()};
    for (size_t i = 0; i < range->count; i++) {
        lane_truths places = bins_of(binning, &range->pieces[i]);
        for (int axis = 0; axis < 3; axis++) {
            struct bin *bin = &bins[axis][places[axis]];
            *bin = bin_union(*bin, (struct bin){range->pieces[i].box, 1});
        }
    }
    struct cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        improve_cut(&best, bins[axis], axis);
    return best;
}

/* Returns how many pieces are now in the lower part: 0 if no plane parts them. */
static size_t partition(const struct range *range)
{
    struct binning binning = binning_for(range);
    struct cut cut = choose_cut(range, &binning);
    size_t lower = 0;
    for (size_t i = 0; i < range->count; i++) {
        struct piece piece = range->pieces[i];
        if (bins_of(&binning, &piece)[cut.axis] < cut.bin) {
            range->pieces[i] = range->pieces[lower];
            range->pieces[lower++] = piece;
        }
    }
    return lower;
}

/* Returns NULL if no range has more pieces than `enough`. */
static struct range *largest_range(struct range *ranges, int count, size_t enough, bool by_area)
{
    struct range *largest = NULL;
    float most = -1;
    for (int i = 0; i < count; i++) {
        float size = (float)ranges[i].count;
        if (by_area)
            size = bounds_area(ranges[i].box);
        if (ranges[i].count > enough && size > most) {
            largest = &ranges[i];
            most = size;
        }
    }
    return largest;
}

/* Cuts the first range into as many as a branch takes, and returns how many. */
static int divide(struct range ranges[BRANCH_WIDTH], bool weighed)
{
    /* Cutting a range that fits one branch would leave two of them half empty. */
    size_t enough = LANES;
    if (ranges[0].count > TRIANGLES_PER_BRANCH)
        enough = TRIANGLES_PER_BRANCH;
    int count = 1;
    while (count < BRANCH_WIDTH) {
        struct range *range = largest_range(ranges, count, enough, weighed);
        if (!range)
            break;
        size_t lower = 0;
        if (weighed)
            lower = partition(range);
        if (lower == 0)
            lower = range->count / 2;
        ranges[count++] = range_of(range->pieces + lower, range->count - lower);
        *range = range_of(range->pieces, lower);
    }
    return count;
}

static struct pack *build_pack(struct mesh *mesh, const float *vertices, const struct range *range)
{
    struct pack *pack = take_memory(mesh, sizeof(*pack));
    for (size_t lane = 0; lane < LANES; lane++) {
        const struct piece *piece = &range->pieces[range->count - 1];
        if (lane < range->count)
            piece = &range->pieces[lane];
        for (int corner = 0; corner < 3; corner++) {
            const float *vertex = &vertices[(size_t)piece->indices[corner] * 3];
            for (int axis = 0; axis < 3; axis++)
                pack->corners[corner][axis][lane] = vertex[axis];
        }
    }
    return pack;
}

static struct branch *build_branch(struct mesh *mesh, const float *vertices, struct range whole,
                                   int depth)
{
    struct range ranges[BRANCH_WIDTH];
    ranges[0] = whole;
    int count = divide(ranges, depth < MAX_WEIGHED_DEPTH);
    struct branch *branch = take_memory(mesh, sizeof(*branch));
    branch_clear(branch);
    for (int slot = 0; slot < count; slot++) {
        branch_set(branch, slot, bounds_with_margin(ranges[slot].box));
        if (ranges[slot].count > LANES)
            branch->children[slot] = build_branch(mesh, vertices, ranges[slot], depth + 1);
        else
            branch->children[slot] = child_from_item(build_pack(mesh, vertices, &ranges[slot]));
    }
    return branch;
}

static struct piece piece_for(const float *vertices, const uint32_t indices[3])
{
    struct piece piece = {bounds_empty(), indices};
    for (int corner = 0; corner < 3; corner++) {
        const float *vertex = &vertices[(size_t)indices[corner] * 3];
        lanes point = {vertex[0], vertex[1], vertex[2], 0};
        piece.box = bounds_union(piece.box, (struct bounds){point, point});
    }
    return piece;
}

static bool check_vertices(const float *vertices, size_t count, struct failure *failure)
{
    for (size_t i = 0; i < count * 3; i++) {
        if (!(fabsf(vertices[i]) <= MAX_COORDINATE))
            return fail(failure, FAILURE_LIMIT, "vertex %zu is past the limit of %d metres", i / 3,
                        MAX_COORDINATE);
    }
    return true;
}

static bool check_triangles(const uint32_t *triangles, size_t count, size_t vertex_count,
                            struct failure *failure)
{
    if (count == 0)
        return fail(failure, FAILURE_INVALID, "a mesh needs at least one triangle");
    if (count > MAX_MESH_TRIANGLES)
        return fail(failure, FAILURE_LIMIT, "a mesh can have at most %d triangles, not %zu",
                    MAX_MESH_TRIANGLES, count);
    for (size_t i = 0; i < count * 3; i++) {
        if (triangles[i] >= vertex_count)
            return fail(failure, FAILURE_INVALID,
                        "triangle %zu has the index %u, but there are only %zu vertices", i / 3,
                        triangles[i], vertex_count);
    }
    return true;
}

struct mesh *mesh_create(const float *vertices, size_t vertex_count, const uint32_t *triangles,
                         size_t triangle_count, struct failure *failure)
{
    if (!check_triangles(triangles, triangle_count, vertex_count, failure) ||
        !check_vertices(vertices, vertex_count, failure))
        return NULL;
    struct piece *pieces = alloc_zeroed(triangle_count, sizeof(*pieces));
    for (size_t i = 0; i < triangle_count; i++)
        pieces[i] = piece_for(vertices, &triangles[i * 3]);
    struct range whole = range_of(pieces, triangle_count);
    struct mesh *mesh = alloc_zeroed(1, sizeof(*mesh));
    mesh->triangle_count = triangle_count;
    mesh->bounds = whole.box;
    mesh->root = build_branch(mesh, vertices, whole, 0);
    free(pieces);
    return mesh;
}

void mesh_destroy(struct mesh *mesh)
{
    while (mesh && mesh->blocks) {
        struct mesh_block *block = mesh->blocks;
        mesh->blocks = block->next;
        alloc_free_aligned(block);
    }
    free(mesh);
}
