#include "scene_node.h"

#include <inttypes.h>

struct node *scene_node(const struct scene *scene, node_id id, struct failure *failure)
{
    struct node *node = id_map_get(&scene->nodes, id);
    if (!node && failure)
        fail(failure, FAILURE_NOT_FOUND, "there is no node %" PRId64, id);
    return node;
}

bool check_position(node_id id, vec3s position, struct failure *failure)
{
    if (largest_part(widened(position)) <= MAX_COORDINATE)
        return true;
    return fail(failure, FAILURE_LIMIT,
                "the position of node %" PRId64 " is past the limit of %d metres", id,
                MAX_COORDINATE);
}
